"""The fields in which initiative is typed down the list, and declarations up it."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from core.commands import Command, Declare, SetInitiative
from core.views.tracker import TrackerRow
from gui.features.tracker import geometry
from gui.features.tracker.row_list import RowList
from gui.theme import px
from gui.widgets.controls import ENTER, Button, Field, is_left_for_good
from gui.widgets.layout import row as laid_in_a_row


class RowField(Field):
    """It walks the rows in the order that they had when typing began, however they sort meanwhile."""

    walking = Signal(bool)

    def __init__(self, view: RowList, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder, look="small")
        self.setParent(view.viewport())
        self._view = view
        self._queue: list[int] = []
        self.hide()

    def stored(self, row: TrackerRow) -> str:
        raise NotImplementedError

    def area(self, position: int) -> QRect:
        raise NotImplementedError

    def command(self, ref: int, typed: str) -> Command | None:
        raise NotImplementedError

    def walk(self, rows: list[TrackerRow]) -> None:
        self._queue = [row.ref for row in rows]
        self._open()

    def _position(self) -> int | None:
        wanted = self._queue[:1]
        return next((index for index, row in enumerate(self._view.rows) if [row.ref] == wanted), None)

    def _open(self) -> None:
        position = self._position()
        if position is None:
            self._queue = []
            self._view.setFocus()
            self.hide()
        else:
            self._view.reveal(position)
            self.setText(self.stored(self._view.rows[position]))
            self.follow()
            self.selectAll()
            self.show()
            self.setFocus()
        self.walking.emit(position is not None)

    def follow(self) -> None:
        if (position := self._position()) is not None:
            self.setGeometry(self.area(position).adjusted(0, px(2), 0, -px(2)))

    def _commit(self) -> bool:
        typed = self.take_edit()
        command = self.command(self._queue[0], typed.strip()) if typed is not None and self._queue else None
        accepted = command is None or self._view.session.do(command).ok
        self.setModified(not accepted)
        return accepted

    def go_on(self) -> None:
        if self._commit():
            self._queue = self._queue[1:]
            self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.go_on()
        elif event.key() == Qt.Key.Key_Escape:
            self.walk([])
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if is_left_for_good(event):
            self._commit()
            self._queue = []
            self.hide()
            self.walking.emit(False)


class InitiativeField(RowField):
    def __init__(self, view: RowList) -> None:
        super().__init__(view, "Initiative")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def begin(self, position: int) -> None:
        """Filling in a blank goes on to the other blanks only."""
        first, *later = self._view.rows[position:]
        blanks = [row for row in later + self._view.rows[:position] if not row.initiative]
        self.walk([first, *(later if first.initiative else blanks)])

    def stored(self, row: TrackerRow) -> str:
        return row.initiative

    def area(self, position: int) -> QRect:
        return self._view.spot_area(position, self._view.shape(position).spots[0])

    def command(self, ref: int, typed: str) -> Command | None:
        if typed[:1] in ("d", "D"):
            return SetInitiative(who=ref, die=typed[1:] or None)
        return SetInitiative(who=ref, total=typed) if typed else None


class DeclarationField(RowField):
    def __init__(self, view: RowList) -> None:
        super().__init__(view, "Declaration", "What will they do? Enter goes on")
        self._ready_made: QWidget | None = None

    def _declare(self, text: str) -> None:
        self.setText(text)
        self.setModified(True)
        self.go_on()

    def _add_ready_made(self) -> None:
        """They lie under the field, which is too narrow to hold them, or over it at the foot of the list."""
        bar = self._ready_made = QWidget(self._view.viewport())
        buttons = [
            Button(text, partial(self._declare, text), "small") for text in self._view.session.heading.declarations
        ]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar.setLayout(laid_in_a_row(*buttons, gap=2))
        # Otherwise a click gives the focus to the list, which ends the walk.
        bar.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        bar.setFocusProxy(self)
        bar.setAutoFillBackground(True)
        bar.adjustSize()
        self.walking.connect(bar.setVisible)

    def follow(self) -> None:
        super().follow()
        if bar := self._ready_made:
            room, below = self._view.viewport().rect(), self.geometry().bottom() + px(2)
            top = below if below + bar.height() <= room.height() else self.y() - px(2) - bar.height()
            bar.move(max(0, min(self.x(), room.width() - bar.width())), top)

    def begin(self, position: int | None = None) -> None:
        """From a row, or the lowest, up to the top."""
        if self._ready_made is None:
            self._add_ready_made()
        rows = self._view.rows[: None if position is None else position + 1]
        self.walk([row for row in reversed(rows) if not row.gone])

    def stored(self, row: TrackerRow) -> str:
        return next((chip.text for chip in row.chips if chip.style == "note"), "")

    def area(self, position: int) -> QRect:
        top, edges = self._view.spot_area(position, self._view.shape(position).spots[0]).top(), self._view.columns
        return QRect(edges.effects, top, edges.effects_end - edges.effects, geometry.line_height())

    def command(self, ref: int, typed: str) -> Command | None:
        return Declare(who=ref, text=typed)
