"""The foot of every panel that rolls: the pool's size and odds, more or fewer dice, and the field for real dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.views.numbers import PoolView
from gui.state.dice_entry import DiceEntry
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper
from gui.widgets.controls import DICE_HINT, Button, Field
from gui.widgets.layout import column, frame, row, rule
from gui.widgets.parts import Parts


class RollControls(QWidget):
    """Edits a `DiceEntry`. Its `parts` list is for the owner to place."""

    changed = Signal()

    def __init__(self, session: Session, entry: DiceEntry, verb: str, go: Callable[[], object]) -> None:
        super().__init__()
        self._entry = entry
        self._shown_difficulty = 0
        self.parts = Parts(session)
        self.parts.flipped.connect(self._flip)
        self.total = text.label(size=19, strong=True)
        self.chance = text.label("", "muted", 12)
        self.fewer = Button("−", partial(self._add_dice, -1), "small", hint="One die fewer")
        self.more = Button("+", partial(self._add_dice, 1), "small", hint="One die more")
        self.difficulty = Stepper("Difficulty", 6, 2, 10)
        self.difficulty.changed.connect(self._set_difficulty)
        self._risk = text.label("", "muted", 12)
        self._problem = text.label("", "warning", 12, wrap=True)
        self.result = Field("Real dice", "successes, or faces")
        self.result.yields_to_questions = True
        self.result.textChanged.connect(self._keep_result)
        text.tip(self.result, DICE_HINT.format(botch=session.heading.botch))
        self.go = Button(verb, go, icon="dices", hint="Roll it, or take what is typed")
        self.result.returnPressed.connect(self.go.click)
        self.outcome = text.label("", size=12, wrap=True)
        self._size_line = frame(row(self.total, self.chance, None, self.fewer, self.more, gap=4))
        self._difficulty_line = frame(row(self._risk, None, text.label("Difficulty", "muted", 12), self.difficulty))
        lines = self._size_line, self._difficulty_line, self._problem
        self.setLayout(column(rule(), *lines, row(self.result, self.go), self.outcome, gap=4))
        self.outcome.hide()
        self._has_dice = session.heading.has_dice
        for widget in () if self._has_dice else (self.go, self.fewer, self.more):
            widget.hide()

    def show_pool(self, who: int | None, view: PoolView, rolls: bool = True) -> None:
        self.parts.show_parts(who, view.parts)
        self.total.setText(view.size[:1].upper() + view.size[1:])
        self.chance.setText(view.chance)
        text.tip(self.chance, view.odds)
        self._size_line.setHidden(not rolls)
        self.result.setHidden(not (rolls and self._has_dice))
        self._difficulty_line.setHidden(view.difficulty is None)
        self._shown_difficulty = view.difficulty or 0
        self.difficulty.show_value(self._shown_difficulty, view.difficulty_unknown)
        self.difficulty.setEnabled(not view.difficulty_unknown)
        self._risk.setText(view.risk)
        self._problem.setText(view.problem)
        self._problem.setHidden(not view.problem)
        if self.result.text() != self._entry.result:
            self.result.setText(self._entry.result)
        self.outcome.setText(self._entry.outcome)
        self.outcome.setHidden(not self._entry.outcome)

    def _keep_result(self, typed: str) -> None:
        self._entry.result = typed

    def _flip(self, key: str) -> None:
        self._entry.flipped ^= {key}
        self.changed.emit()

    def _add_dice(self, count: int) -> None:
        self._entry.add_dice(count)
        self.changed.emit()

    def _set_difficulty(self, value: int) -> None:
        self._entry.shift += value - self._shown_difficulty
        self.changed.emit()
