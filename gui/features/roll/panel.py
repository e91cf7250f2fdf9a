from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from core.commands import PoolRequest
from core.views import Preset, numbers, scene
from gui.features.players.actions import show_to_players
from gui.features.roll import situation
from gui.features.roll.form import Mode, RollForm
from gui.features.roll.terms import Rival, TermButton
from gui.state.changes import Change, ChangeSet
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker, Stepper
from gui.widgets.controls import Button, Menu
from gui.widgets.layout import Flow, clear, column, frame, row, scrolling
from gui.widgets.panel import Panel
from gui.widgets.roll_controls import RollControls

NOBODY = 0
NO_DICE = "Roll at the table. Say what kind of roll it is, and what their conditions add or take shows here."
MODES = {
    Mode.SIMPLE: "Simple",
    Mode.CONTESTED: "Contested",
    Mode.EXTENDED: "Extended",
    Mode.LONG_CONTEST: "Long contest",
    Mode.TEAMWORK: "Teamwork",
}


class RollPanel(Panel):
    depends_on = Change.CHRONICLE | Change.SELECTION

    def __init__(self, session: Session) -> None:
        super().__init__(session, drawn=True)
        self.form = form = session.form(RollForm)
        self._shown_boosts: object = None
        self.setProperty("look", "card")

        self.who = Picker("Who rolls")
        self.who.picked.connect(self._pick_who)
        self.mode = Picker("Kind of action", [(mode.value, label) for mode, label in MODES.items()])
        self.mode.picked.connect(self._pick_mode)
        self.presets = Button("", self._open_presets, "small", "list", "Common pools, and their own")
        self.situation = Button("", self._open_situation, "small", hint="What kind of roll it is, and at what range")
        self._term_buttons = [TermButton(form, index) for index in (0, 1)]
        for button in self._term_buttons:
            button.picked.connect(self._terms_changed)
        self.rival: Rival | None = None
        self.goal: Stepper | None = None
        self.foot = RollControls(session, form.dice, "Roll", self.roll)
        self.foot.changed.connect(self.refresh)

        self.share = Button("", self._share, "small", "monitor", "Show the last roll to the players")

        heading = row(self.who, self.mode, self.share)
        heading.setStretch(0, 1)
        heading.setStretch(1, 1)
        self._traits = frame(Flow(self.presets, *self._term_buttons, self.situation))
        self._mode_rows, self._tallies, self._boosts = column(), column(gap=0), Flow(gap=3)
        upper = column(heading, self._traits, self._mode_rows, self._tallies, self._boosts, self.foot.parts, None)
        self.setLayout(column(scrolling(frame(upper)), self.foot, margins=10))
        if not session.heading.has_dice:
            upper.insertWidget(2, text.label(NO_DICE, "muted", 12, wrap=True))
            for widget in (self.mode, self.share, *self._term_buttons):
                widget.hide()
        self.refresh()
        session.navigation.roll_requested.connect(self._set_up)

    def on_change(self, change: ChangeSet) -> None:
        if not self.isVisible():
            self.form.follow_roller()
        super().on_change(change)

    def _set_up(self, who: int, request: PoolRequest) -> None:
        self.form.set_up(who, request)
        self.refresh()
        self.foot.result.setFocus()

    def _set_situation(self, request: PoolRequest) -> None:
        self.form.situation = request
        self.refresh()

    def _terms_changed(self) -> None:
        self.form.terms_changed()
        self.refresh()

    def _pick_who(self) -> None:
        self.form.set_roller(self.who.currentData() or None)
        self.refresh()

    def _pick_mode(self) -> None:
        self.form.set_mode(Mode(self.mode.currentData()))
        self.refresh()

    def _set_goal(self, goal: int) -> None:
        self.form.goal = goal

    def _use_preset(self, preset: Preset) -> None:
        self.form.use_preset(preset)
        self.refresh()

    def _toggle(self, tag: str) -> None:
        self.form.toggle_tag(tag)
        self.refresh()

    def _open_presets(self) -> None:
        menu = Menu(self)
        presets = self.form.choices.presets
        for preset, before in zip(presets, presets[:1] + presets, strict=False):
            if preset.group != before.group:
                menu.addSeparator()
            terms = " + ".join(preset.terms) if len(preset.terms) > 1 else ""
            menu.add(preset.name, partial(self._use_preset, preset), keys=terms)
        menu.open_at(self.presets.below())

    def _open_situation(self) -> None:
        menu = Menu(self)
        situation.fill(menu, self.form.choices, self.form.situation, self._set_situation)
        menu.open_at(self.situation.below())

    def _share(self) -> None:
        if self.form.last_roll:
            show_to_players(self._session, self, self.form.last_roll)

    def roll(self) -> None:
        if self.goal:
            # Reading `value` commits a number that is still being typed.
            self.form.goal = self.goal.value
        if self.form.submit():
            self.refresh()

    def refresh(self) -> None:
        session, form = self._session, self.form
        form.update()
        nobody = "Just dice" if session.heading.has_dice else "Nobody"
        self.who.offer([*scene.people(session.table).items(), (NOBODY, nobody)], form.who or NOBODY)
        self.share.setEnabled(form.last_roll is not None)
        self._show_mode()
        self._show_choices()
        view = numbers.pool(session.table, form.who, form.request)
        self.foot.show_pool(form.who, view if form.who is not None else view._replace(parts=()))

    def _add_mode_rows(self) -> None:
        """Built when first wanted, which spares start-up a tenth of its widgets."""
        self.rival = rival = Rival(self.form)
        self.goal = goal = Stepper("Successes needed", self.form.goal, 1, 999)
        goal.changed.connect(self._set_goal)
        self._goal_row = frame(row(text.label("Successes needed", "muted", 12), None, goal))
        self._mode_rows.addWidget(rival)
        self._mode_rows.addWidget(self._goal_row)
        stops = self.situation, rival.who, rival.difficulty, *rival.term_buttons, goal.less, goal.spin_box, goal.more
        for earlier, later in pairwise(stops):
            self.setTabOrder(earlier, later)

    def _show_mode(self) -> None:
        mode = self.form.mode
        self.mode.setCurrentIndex(self.mode.findData(mode.value))
        if self.rival is None and mode is not Mode.SIMPLE:
            self._add_mode_rows()
        if self.rival:
            self.rival.refresh()
            self._goal_row.setHidden(not mode.has_goal)

    def _show_choices(self) -> None:
        request, choices = self.form.situation, self.form.choices
        self._traits.setHidden(self.form.who is None)
        for button in self._term_buttons:
            button.refresh()
        self.situation.setText(f"{situation.summary(choices, request)}  ▾")
        shown = (choices.boosts, [tag in request.tags for tag, _ in choices.boosts], choices.tallies)
        if shown != self._shown_boosts:
            self._shown_boosts = shown
            clear(self._boosts)
            clear(self._tallies)
            for tag, label in choices.boosts:
                self._boosts.addWidget(self._boost(tag, label))
            for tally, told in choices.tallies:
                drop = Button("", partial(self._give_up, tally), "flat", "x", "Give it up")
                self._tallies.addLayout(row(text.label(told, size=12, wrap=True), drop))

    def _give_up(self, progress: int) -> None:
        from core.commands.progress import DropProgress

        self._session.do(DropProgress(progress=progress))

    def _boost(self, tag: str, label: str) -> QWidget:
        button = Button(
            label.removeprefix("Spend ").replace("-again", "s"), partial(self._toggle, tag), "small", hint=label
        )
        button.setCheckable(True)
        button.setChecked(tag in self.form.situation.tags)
        return button
