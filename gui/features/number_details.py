"""Popovers that show how a number is made up."""

from PySide6.QtWidgets import QWidget

from core.commands import SetPoints, SetSheetEntries, TunePrompt
from core.views import numbers, prompts, scene
from core.views.tracker import Cell
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper
from gui.widgets.controls import Button, Field
from gui.widgets.layout import row, rule
from gui.widgets.parts import Parts
from gui.widgets.popover import Popover


class TraitPopover(Popover):
    """Shows a trait's parts, and takes the value that is printed on the sheet."""

    def __init__(self, session: Session, near: QWidget, who: tuple[int, ...], trait: str) -> None:
        super().__init__(session, near, trait, 290)
        self._who, self._trait = who, trait
        self._parts = Parts(session, switchable=False)
        self.field = Field("Printed value", width=50)
        self.field.returnPressed.connect(self._write)
        self.body.addWidget(self._parts)
        self.body.addWidget(rule())
        self.body.addLayout(row(text.label("On the sheet", "muted", 12), None, self.field, Button("Set", self._write)))
        self.refresh()

    def refresh(self) -> None:
        view = numbers.trait(self.session.table, self._who[0], self._trait)
        self.title.setText(f"{view.owner}: {view.name} {view.shown}")
        self._parts.show_parts(self._who[0], view.parts)
        self.field.show_text(view.printed)

    def changed_elsewhere(self) -> None:
        if self._who[0] in scene.people(self.session.table):
            self.refresh()
            self.refit()
        else:
            self.dismiss()

    def _write(self) -> None:
        self.finish(SetSheetEntries(who=self._who, entries={self._trait: self.field.text()}))


class QuestionPopover(Popover):
    """The pool of a question that is waiting."""

    def __init__(self, session: Session, near: QWidget, prompt: int) -> None:
        super().__init__(session, near, "Pool", 310)
        self._prompt = prompt
        self._flipped: frozenset[str] = frozenset()
        self._parts = Parts(session)
        self._parts.flipped.connect(self._flip)
        self._bonus = Stepper("Extra dice", 0, -50, 50)
        self._shift = Stepper("Change to the difficulty", 0, -8, 8)
        self.body.addWidget(self._parts)
        self.body.addWidget(rule())
        by_hand = "More or fewer dice" if session.heading.has_dice else "Other modifiers"
        self.body.addLayout(row(text.label(by_hand, "muted", 12), None, self._bonus))
        tuning = prompts.tuning(session.table, prompt)
        if tuning and tuning.pool.difficulty is not None:
            self.body.addLayout(row(text.label("Harder or easier", "muted", 12), None, self._shift))
        self._bonus.changed.connect(self._send_changes)
        self._shift.changed.connect(self._send_changes)
        self.refresh()

    def refresh(self) -> None:
        tuning = prompts.tuning(self.session.table, self._prompt)
        if tuning is None:
            self.dismiss()
            return
        self._flipped = tuning.flipped
        self.title.setText("  ·  ".join(filter(None, [tuning.pool.size.capitalize(), tuning.pool.chance])))
        self._parts.show_parts(tuning.who, tuning.pool.parts)
        self._bonus.show_value(tuning.bonus)
        self._shift.show_value(tuning.shift)

    def changed_elsewhere(self) -> None:
        self.refresh()

    def _flip(self, key: str) -> None:
        self._flipped ^= {key}
        self._send_changes()

    def _send_changes(self) -> None:
        self.do(
            TunePrompt(prompt=self._prompt, flipped=self._flipped, bonus=self._bonus.value, shift=self._shift.value)
        )


class PointsPopover(Popover):
    def __init__(self, session: Session, near: QWidget, who: int, cell: Cell) -> None:
        super().__init__(session, near, cell.column.title, 220)
        self._who, self._resource, self._amend = who, cell.column.trait, False
        self.stepper = Stepper(cell.column.title, cell.left, 0, cell.most)
        self.stepper.changed.connect(self._write)
        self.body.addLayout(row(self.stepper, text.label(f"of {cell.most}", "muted"), None))

    def _write(self, value: int) -> None:
        self._amend |= self.do(SetPoints(who=self._who, resource=self._resource, value=value), self._amend).ok
