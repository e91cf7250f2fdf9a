"""The field in which initiative is typed straight down the list."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from core.commands import Init
from gui.theme import px
from gui.widgets.controls import ENTER, Field

if TYPE_CHECKING:
    from gui.panels.tracker.view import TrackerView


class InitiativeField(Field):
    """It walks the rows in the order that they had when typing began, however they sort meanwhile."""

    def __init__(self, view: "TrackerView") -> None:
        super().__init__("Initiative", look="small")
        self.setParent(view.viewport())
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._view = view
        self._queue: list[int] = []
        self.hide()

    def begin(self, position: int) -> None:
        first, *later = self._view.rows[position:]
        # Filling in a blank goes on to the other blanks only.
        others = (
            later if first.initiative else [row for row in later + self._view.rows[:position] if not row.initiative]
        )
        self._queue = [row.ref for row in (first, *others) if not row.is_extra]
        self._open()

    def _position(self) -> int | None:
        found = [
            index for index, row in enumerate(self._view.rows) if [row.ref] == self._queue[:1] and not row.is_extra
        ]
        return found[0] if found else None

    def _open(self) -> None:
        position = self._position()
        if position is None:
            self._queue = []
            self._view.setFocus()
            self.hide()
            return
        self._view.reveal(position)
        self.setText(self._view.rows[position].initiative)
        self.follow()
        self.selectAll()
        self.show()
        self.setFocus()

    def follow(self) -> None:
        if (position := self._position()) is not None:
            area = self._view.spot_area(position, self._view.shape(position).spots[0])
            self.setGeometry(area.adjusted(0, px(3), 0, -px(3)))

    def _commit(self) -> bool:
        typed = (self.take_edit() or "").strip().casefold()
        if not typed or not self._queue:
            return True
        ref = self._queue[0]
        command = Init(ref, die=typed[1:] or None) if typed.startswith("d") else Init(ref, typed)
        accepted = self._view.session.do(command).ok
        self.setModified(not accepted)
        return accepted

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Down):
            if self._commit():
                self._queue = self._queue[1:]
                self._open()
        elif event.key() == Qt.Key.Key_Escape:
            self._queue = []
            self._open()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._commit()
            self._queue = []
            self.hide()
