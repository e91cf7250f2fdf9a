"""The editor of cards and table rulings. The card beside it follows every change."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPlainTextEdit, QVBoxLayout, QWidget

from core import card_draft
from core.card_draft import CardDraft, Piece
from core.commands import Batch, Command, GivePower
from core.power_draft import PowerDraft
from core.views import effects
from gui import theme
from gui.features.own_rules.power_lines import PowerLines
from gui.state.session import Session
from gui.theme import px
from gui.widgets import cards, text
from gui.widgets.browser import Browser
from gui.widgets.choosers import Picker, Stepper, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import Flow, clear, column, frame, row, scrolling
from gui.widgets.popover import Popover, on_screen

Path = tuple[str | int, ...]
DURATIONS = ("always", "turns", "minutes", "hours", "days", "fight", "scene")
LIMIT = 10**6


class Editor(Popover):
    """It stays open until it is saved or closed, so that no click loses the work."""

    sticky = True

    def __init__(self, session: Session, near: QWidget, draft: CardDraft) -> None:
        super().__init__(
            session, near, f"Table ruling: {draft.entry['name']}" if draft.is_ruling else "Your own card", 1000
        )
        self.draft = draft
        self._labels: list[QLabel] = []
        self._form = column(gap=5, margins=(0, 0, 8, 0))
        self._pieces = column(gap=2)
        self.card_title = text.label()
        self.card_title.setFont(theme.font(24, display=True))
        self.browser = Browser("The card as it will read", lambda card: None)
        self.problem = text.label("", "warning", 12, wrap=True)
        self.save = Button("Save", self._save, "primary")
        preview = frame(column(self.card_title, self.browser, self.problem, row(None, self.save), margins=10), "panel")
        preview.setFixedWidth(px(320))
        area = scrolling(frame(self._form))
        area.setFixedHeight(min(px(590), self.window().height() - px(120)))
        self.body.addLayout(row(area, preview))
        self._build()

    def open(self) -> None:
        window = self.window()
        anchor = on_screen(window).translated((window.width() - self.width()) // 2, px(44))
        anchor.setHeight(1)
        self.open_at(anchor, None if self.draft.is_ruling else self.name)
        self.name.selectAll()

    def _line(self, label: str, *controls: QWidget) -> None:
        title = text.label(label, "muted", 12)
        title.setFixedWidth(px(70))
        line = row(title, *controls, gap=4)
        for index, control in enumerate(controls, 1):
            line.setStretch(index, isinstance(control, Field | Picker | QPlainTextEdit))
        self._form.addLayout(line)

    def _bound(self, name: str, path: Path) -> Field:
        field = Field(name)
        field.setText(self.draft.get(path))
        field.textEdited.connect(partial(self._set, path))
        return field

    def _picker(self, name: str, path: Path, choices: list[str], default: str = "") -> Picker:
        picker = Picker(name, [(one, one or "none") for one in choices], self.draft.get(path, default))
        picker.picked.connect(lambda: self._set(path, picker.currentData()))
        return picker

    def _build(self) -> None:
        draft, form = self.draft, self._form
        clear(form)
        self.name = self._bound("Name", ("name",))
        kinds = {
            **card_draft.KINDS,
            draft.entry["kind"]: card_draft.KINDS.get(draft.entry["kind"], draft.entry["kind"].title()),
        }
        self.kind = Picker("Kind of card", kinds.items(), draft.entry["kind"])
        self.kind.picked.connect(self._set_kind)
        self.name.setEnabled(not draft.is_ruling)
        self.kind.setEnabled(not draft.is_ruling)
        self._line("Name", self.name, self.kind)
        self._line("In a line", self._bound("Summary", ("summary",)))
        self.words = QPlainTextEdit(draft.get(("note",)))
        self.words.setAccessibleName("Text")
        self.words.setFont(theme.font())
        self.words.setFixedHeight(px(58))
        self.words.setTabChangesFocus(True)
        self.words.textChanged.connect(self._set_words)
        self._line("Ruling" if draft.is_ruling else "Text", self.words)
        if "weapon" in draft.entry:
            style = self._picker("Style", ("weapon", "style"), ["melee", "firearm", "thrown", "unarmed"])
            self._line(
                "Weapon",
                style,
                self._picker("Damage", ("weapon", "kind"), ["bashing", "lethal", "aggravated"], "lethal"),
            )
        self.power: PowerLines | None = None
        if "power" in draft.entry and card_draft.has_contests(self.session.table):
            power = PowerDraft(draft)
            pool = self._trait_pickers("Trait of the power", power.traits)
            self.power = PowerLines(self.session.table, power, pool, self._show_pieces)
            for label, controls in self.power.lines().items():
                self._line(label, *controls)
        elif "power" in draft.entry:
            self._power_line()
        if draft.has_effect and draft.entry["kind"] not in ("weapon", "armor"):
            self._onlookers_line()
        form.addWidget(text.caption("Its rules"))
        self._pieces = column(gap=2)
        form.addLayout(self._pieces)
        if draft.has_effect:
            form.addWidget(text.caption("Add a rule"))
            self._adders()
        form.addStretch(1)
        self._show_pieces()

    def _onlookers_line(self) -> None:
        draft = self.draft
        self.perceived = Switch("Perceive it", draft.get(("perceived",), False), partial(self._set, ("perceived",)))
        unseen = Switch("Cannot see its bearer", draft.conceals("presence"), partial(draft.set_conceals, "presence"))
        masked = Switch(
            "Cannot recognize its bearer", draft.conceals("identity"), partial(draft.set_conceals, "identity")
        )
        self._line("Onlookers", frame(row(self.perceived, unseen, masked, None, gap=12)))

    def _trait_pickers(self, name: str, chosen: list[str]) -> list[Picker]:
        traits = [(one, one) for one in card_draft.trait_names(self.session.table)]
        blanks = ("no roll", "+ nothing")
        return [Picker(f"{name} {n + 1}", [("", blanks[n]), *traits], [*chosen, "", ""][n]) for n in (0, 1)]

    def _power_line(self) -> None:
        pickers = self._trait_pickers("Trait of the power", self.draft.get(("power", "pool"), []))
        for picker in pickers:
            picker.picked.connect(
                lambda: self._set(("power", "pool"), [one.currentData() for one in pickers if one.currentData()])
            )
        disciplines = ["", *card_draft.trait_names(self.session.table, "Disciplines")]
        self._line("Power", self._picker("Discipline", ("power", "discipline"), disciplines), *pickers)

    def _adders(self) -> None:
        table, draft = self.session.table, self.draft
        self.subject = Picker("What it changes", effects.improvised_subjects(table))
        self.how, self.by = (
            Picker("How", [("add", "by"), ("set", "to"), ("halve", "halved")]),
            Stepper("Modifier", -2, -50, 50),
        )
        self._per = [Picker(f"Scales the {what}") for what in ("modifier", "damage")]
        self.add_modifier = self._adder(
            "modifier",
            lambda: draft.add_modifier(
                self.subject.currentData(), self.how.currentData(), self.by.value, self._per[0].currentData()
            ),
        )
        self._line("Modifier", self.subject, self.how, self.by, self._per[0], self.add_modifier)
        self.when, self.pool = Picker("When", card_draft.EVENTS.items()), self._trait_pickers("Trait to roll", [])
        self.amount, self.outcome = Stepper("Damage", 1, 1, 50), Picker("What happens", card_draft.outcomes(table))
        self.add_trigger = self._adder("trigger", self._add_trigger)
        self._line("Trigger", self.when, *self.pool)
        self._line("… or else", self.amount, self.outcome, self._per[1], self.add_trigger)
        label, highest = Field("Name of a parameter", "Thickness, Depth…"), Stepper("Its highest value", 5, 1, 999)
        add_param = self._adder("parameter", lambda: draft.add_param(label.text().strip(), highest.value))
        self._line("Parameter", label, text.label("up to", "muted", 12), highest, add_param)
        unit, length = (
            Picker("Lasts", [(one, "until ended" if one == "always" else one) for one in DURATIONS]),
            Stepper("Length", 3, 1, 999),
        )
        self._line(
            "Duration",
            length,
            unit,
            self._adder("duration", lambda: draft.set_duration(unit.currentData(), length.value)),
        )

    def _adder(self, what: str, add: Callable[[], None]) -> Button:
        def run() -> None:
            add()
            self._show_pieces()

        return Button("Add", run, "small", hint=f"Add this {what}")

    def _add_trigger(self) -> None:
        pool = [picker.currentData() for picker in self.pool if picker.currentData()]
        self.draft.add_trigger(
            self.when.currentData(), pool, self.outcome.currentData(), self.amount.value, self._per[1].currentData()
        )

    def _set(self, path: Path, value: object) -> None:
        self.draft.set(path, value)
        for label, piece in zip(self._labels, self.draft.pieces(), strict=False):
            label.setText(piece.text)
        self._show_card()

    def _set_words(self) -> None:
        self._set(("note",), self.words.toPlainText())

    def _set_kind(self) -> None:
        self.draft.set_kind(self.kind.currentData())
        self._build()

    def _remove(self, path: Path) -> None:
        self.draft.remove(path)
        self._show_pieces()

    def _show_pieces(self) -> None:
        clear(self._pieces)
        pieces = self.draft.pieces()
        self._labels = [self._add_piece(self._pieces, piece) for piece in pieces]
        if not pieces:
            self._pieces.addWidget(text.label("None: it is only read, or only a reminder.", "muted", 12))
        for picker in self._per if self.draft.has_effect else []:
            picker.offer(
                [("", "flat"), *((name, f"× {label}") for name, label in self.draft.params())], picker.currentData()
            )
        self._show_card()

    def _add_piece(self, lines: QVBoxLayout, piece: Piece) -> QLabel:
        label, cells = text.label(piece.text, size=12, wrap=True), []
        for number in piece.numbers:
            stepper = Stepper(f"{piece.text.partition(':')[0]} {number.label}".strip(), number.value, -LIMIT, LIMIT)
            stepper.changed.connect(partial(self._set, number.path))
            cells.append(frame(row(text.label(number.label, "muted", 11), stepper, gap=3)))
        line = row(label, *cells[: len(cells) == 1])
        line.setStretch(0, 1)
        if piece.path:
            line.addWidget(Button("", partial(self._remove, piece.path), "flat", "x", f"Remove: {piece.text}"))
        lines.addLayout(line)
        if len(cells) > 1:
            lines.addLayout(Flow(*cells, gap=8))
        return label

    def _show_card(self) -> None:
        view, problem = self.draft.preview()
        if view:
            self.card_title.setText(view.name)
            self.browser.show_html(cards.card(view), keep_place=True)
        self.problem.setText(problem)
        self.save.setEnabled(view is not None)

    def _save(self) -> None:
        command: Command = self.draft.command()
        if self.power and (owner := self.power.owner.currentData()):
            command = Batch(commands=(command, GivePower(who=owner, power=self.draft.entry["id"])))
        self.finish(command)
        self.session.navigation.show_card(self.draft.entry["id"])
