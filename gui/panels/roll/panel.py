from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from core.commands import DropTally, PoolRequest, Roll
from core.views import Preset, numbers, scene
from gui.session import Session
from gui.widgets import text
from gui.widgets.controls import DICE_HINT, Button, Field, Menu, Picker, Stepper
from gui.widgets.layout import Flow, Item, clear, column, frame, row, rule, scrolling
from gui.widgets.parts import Parts

NOBODY = 0
MODES = (("simple", "Simple"), ("contested", "Contested"), ("extended", "Extended"))


class TermButton(Button):
    """One trait of a pool, picked from a menu by group."""

    def __init__(self, panel: "RollPanel", terms: list[str], index: int) -> None:
        super().__init__("", self._open, "small", hint="Choose a trait")
        self._panel, self._terms, self._index = panel, terms, index

    def refresh(self) -> None:
        term = self._terms[self._index]
        self.setText(text.literal(f"{term}  ▾" if term else "+"))
        self.setAccessibleName(f"Trait {self._index + 1}: {term or 'none'}")

    def _open(self) -> None:
        menu = Menu(self)
        for group, names in self._panel.choices.traits:
            traits = menu.sub(group)
            for name in names:
                traits.add(name, partial(self._pick, name))
        dice = menu.sub("A number of dice")
        for count in range(1, 16):
            dice.add(str(count), partial(self._pick, str(count)))
        if self._index:
            menu.add("Nothing", partial(self._pick, ""))
        menu.open_at(self.below())

    def _pick(self, term: str) -> None:
        self._terms[self._index] = term
        self._panel.refresh()


class RollPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._who = self._followed = session.subject
        self.choices = numbers.roll_choices(session.table, self._who)
        first = self.choices.presets[0]
        self._terms, self._rival_terms = [*first.terms, ""][:2], [*first.terms, ""][:2]
        self._request = PoolRequest((), frozenset(first.tags))
        self._bare_dice = 5
        self._shown_boosts: object = None
        self.setProperty("look", "card")

        self.who = Picker("Who rolls")
        self.who.picked.connect(self._pick_who)
        self.presets = Button("", self._open_presets, "small", "list", "Common pools, and their own")
        self.situation = Button("", self._open_situation, "small", hint="What kind of roll it is, and at what range")
        self._term_buttons = [
            TermButton(self, terms, index) for terms in (self._terms, self._rival_terms) for index in (0, 1)
        ]
        self._traits = frame(Flow(self.presets, *self._term_buttons[:2], self.situation))
        self.parts = Parts(session)
        self.parts.flipped.connect(self._flip)
        self._boosts = Flow(gap=3)
        self.total = text.label(size=19, strong=True)
        self.chance = text.label("", "muted", 12)
        self._problem = text.label("", "warning", 12, wrap=True)
        self.fewer = Button("−", partial(self._add_dice, -1), hint="One die fewer")
        self.more = Button("+", partial(self._add_dice, 1), hint="One die more")
        self.shift = Stepper("Change to the difficulty", 0, -8, 8)
        self.shift.changed.connect(self.refresh)
        self._shift_line = frame(row(text.label("Harder or easier", "muted", 12), None, self.shift))
        self.result = Field("Real dice", "successes, or faces")
        text.tip(self.result, DICE_HINT)
        self.result.returnPressed.connect(self.roll)
        self.go = Button("Roll", self.roll, icon="dices", hint="Roll it, or take what is typed")
        self.outcome = text.label("", size=12, wrap=True)
        self.outcome.hide()
        self.mode = Picker("Kind of action", MODES)
        self.mode.picked.connect(self.refresh)
        self.rival = Picker("Against whom")
        self.goal = Stepper("Successes needed", 5, 1, 999)
        self._contest = frame(
            column(row(text.label("Against", "muted", 12), self.rival), Flow(*self._term_buttons[2:]))
        )
        self._tallies = column(gap=0)
        self._extended = frame(row(text.label("Successes needed", "muted", 12), None, self.goal))

        heading = row(self.who, self.mode)
        heading.setStretch(0, 3)
        heading.setStretch(1, 2)
        upper = column(
            heading, self._traits, self._contest, self._extended, self._tallies, self.parts, self._boosts, None
        )
        lower: list[Item] = [
            rule(),
            row(self.total, self.chance, None, self.fewer, self.more),
            self._shift_line,
            self._problem,
        ]
        self.setLayout(column(scrolling(frame(upper)), *lower, row(self.result, self.go), self.outcome, margins=10))
        self.refresh()
        session.changed.connect(self.refresh)
        session.selected.connect(self.refresh)

    @property
    def request(self) -> PoolRequest:
        terms = (str(self._bare_dice),) if self._who is None else tuple(filter(None, self._terms))
        return replace(self._request, terms=terms, shift=self.shift.value)

    def _change(self, request: PoolRequest) -> None:
        self._request = request
        self.refresh()

    def _forget_adjustments(self) -> None:
        """Switches, extra dice and Willpower are for one roll."""
        tags = self._request.tags - {"willpower"}
        self._request = replace(self._request, tags=tags, flipped=frozenset(), bonus=0)
        self.shift.show_value(0)

    def _turn_to(self, who: int | None) -> None:
        named_before = {preset.name for preset in self.choices.presets if preset.terms == (preset.name,)}
        self._who = who
        self._forget_adjustments()
        self.outcome.hide()
        self.choices = numbers.roll_choices(self._session.table, who)
        first = self.choices.presets[0]
        if self._terms[0] in named_before or first.terms == (first.name,):
            self._use(first)

    def _pick_who(self) -> None:
        self._turn_to(self.who.currentData() or None)
        self.refresh()

    def _use(self, preset: Preset) -> None:
        self._terms[:] = [*preset.terms, ""][:2]
        self._request = PoolRequest((), frozenset(preset.tags))

    def _use_preset(self, preset: Preset) -> None:
        self._use(preset)
        self.refresh()

    def _open_presets(self) -> None:
        menu = Menu(self)
        for preset in self.choices.presets:
            menu.add(
                preset.name, partial(self._use_preset, preset), keys=" + ".join(preset.terms) * (len(preset.terms) > 1)
            )
        menu.open_at(self.presets.below())

    def _toggle(self, tag: str) -> None:
        self._change(replace(self._request, tags=self._request.tags ^ {tag}))

    def _open_situation(self) -> None:
        menu, request = Menu(self), self._request
        for tag, label in self.choices.situations:
            menu.add(label, partial(self._toggle, tag), tag in request.tags)
        menu.addSeparator()
        for band, name in enumerate(self.choices.ranges):
            menu.add(
                f"{name.capitalize()} range", partial(self._change, replace(request, range=band)), band == request.range
            )
        distances = menu.sub("Distance")
        for yards in (0, 10, 20, 30, 40, 50, 75, 100):
            label = f"{yards} yards" if yards else "Close by"
            distances.add(label, partial(self._change, replace(request, yards=yards)), yards == request.yards)
        menu.open_at(self.situation.below())

    def _flip(self, key: str) -> None:
        self._change(replace(self._request, flipped=self._request.flipped ^ {key}))

    def _add_dice(self, count: int) -> None:
        if self._who is None:
            self._bare_dice = max(0, min(100, self._bare_dice + count))
        else:
            self._request = replace(self._request, bonus=max(-50, min(50, self._request.bonus + count)))
        self.refresh()

    def roll(self) -> None:
        mode = self.mode.currentData()
        contested = mode == "contested" and self._who is not None
        command = Roll(
            self._who,
            self.request,
            self.result.text(),
            goal=self.goal.value if mode == "extended" else None,
            rival=self.rival.currentData() if contested else None,
            rival_terms=tuple(filter(None, self._rival_terms)),
        )
        reply = self._session.do(command)
        if reply.ok:
            self.result.setText("")
            self._forget_adjustments()
            self.outcome.setText("\n".join(reply.text.splitlines()[-3:]))
            self.outcome.show()
            self.refresh()

    def refresh(self) -> None:
        session = self._session
        people = scene.people(session.table)
        if session.subject != self._followed or (self._who is not None and self._who not in people):
            self._followed = session.subject
            self._turn_to(session.subject)
        self.choices = numbers.roll_choices(session.table, self._who)
        self.who.offer([*people.items(), (NOBODY, "Just dice")], self._who or NOBODY)
        self.rival.offer([one for one in people.items() if one[0] != self._who], self.rival.currentData())
        self._show_choices()
        view = numbers.pool(session.table, self._who, self.request)
        self.parts.show_parts(self._who, view.parts if self._who is not None else ())
        self.total.setText(view.size[:1].upper() + view.size[1:])
        self.chance.setText(view.chance)
        text.tip(self.chance, view.odds)
        self._shift_line.setHidden(not view.has_difficulty)
        self._problem.setText(view.problem)
        self._problem.setHidden(not view.problem)

    def _show_choices(self) -> None:
        request, mode = self._request, self.mode.currentData()
        self._traits.setHidden(self._who is None)
        self._contest.setHidden(mode != "contested" or self._who is None)
        self._extended.setHidden(mode != "extended")
        for button in self._term_buttons:
            button.refresh()
        words = [label.lower() for tag, label in self.choices.situations if tag in request.tags]
        words += [self.choices.ranges[request.range]] * bool(request.range) + [f"{request.yards} yd"] * bool(
            request.yards
        )
        self.situation.setText(f"{', '.join(words) or 'kind of roll'}  ▾")
        shown = (self.choices.boosts, [tag in request.tags for tag, _ in self.choices.boosts], self.choices.tallies)
        if shown != self._shown_boosts:
            self._shown_boosts = shown
            clear(self._boosts)
            clear(self._tallies)
            for tag, label in self.choices.boosts:
                self._boosts.addWidget(self._boost(tag, label))
            for tally, told in self.choices.tallies:
                drop = Button("", partial(self._session.do, DropTally(tally)), "flat", "x", "Give it up")
                self._tallies.addLayout(row(text.label(told, size=12, wrap=True), drop))

    def _boost(self, tag: str, label: str) -> QWidget:
        button = Button(
            label.removeprefix("Spend ").replace("-again", "s"), partial(self._toggle, tag), "small", hint=label
        )
        button.setCheckable(True)
        button.setChecked(tag in self._request.tags)
        return button
