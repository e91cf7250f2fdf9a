"""The control for how long an effect lasts."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.commands import EffectDuration
from core.views import scene
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker, Stepper
from gui.widgets.layout import column, row

COUNTED = ("turns", "minutes", "hours", "days")
TIED = ("start-of", "end-of")


class TimerPicker(QWidget):
    changed = Signal()

    def __init__(self, session: Session, current: str = "") -> None:
        """`current` describes a timer that is already running; keeping it is then the first choice."""
        super().__init__()
        choices = [
            *([("", current)] if current else []),
            ("always", "until ended"),
            *((unit, unit) for unit in COUNTED),
            ("round", f"this {session.heading.round_word}"),
            ("fight", "the fight"),
            ("scene", "the scene"),
            ("start-of", "to the start of a turn"),
            ("end-of", "to the end of a turn"),
        ]
        self.unit = Picker("How long it lasts", choices)
        self.amount = Stepper("Length", 3, 1, 9999)
        self.who = Picker("Whose turn", scene.people(session.table).items(), session.selection.subject)
        line = row(text.label("Lasts", "muted", 12), self.amount, self.unit)
        line.setStretch(2, 1)
        self.setLayout(column(line, self.who))
        self.amount.hide()
        self.who.hide()
        self.unit.picked.connect(self._changed)
        self.who.picked.connect(self._changed)
        self.amount.changed.connect(self._changed)
        self._touched = False

    def _changed(self) -> None:
        self._touched = True
        self.amount.setVisible(self.unit.currentData() in COUNTED)
        self.who.setVisible(self.unit.currentData() in TIED)
        self.changed.emit()

    @property
    def lasts(self) -> EffectDuration | None:
        unit = self.unit.currentData()
        return EffectDuration(unit, self.amount.value, self.who.currentData() or "") if unit and self._touched else None
