"""The field in which what somebody wants is typed, over their row."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from core.commands import SetSheetEntries
from core.views import subjects
from core.views.tracker import TrackerRow
from gui.features.people import rows
from gui.features.tracker.row_list import RowList
from gui.theme import px
from gui.widgets.controls import ENTER, is_left_for_good
from gui.widgets.saved_text import WritingField


def _wanting(who: tuple[int, ...], typed: str) -> SetSheetEntries:
    return SetSheetEntries(who=who, entries={"motive": typed})


class WantsField(WritingField):
    """Enter saves and Escape does not. Tab and the arrows save, and go on to the next person."""

    def __init__(self, view: RowList) -> None:
        super().__init__(view.session, "What they want", "What do they want? Tab goes on")
        self.setProperty("look", "small")
        self.setParent(view.viewport())
        self._view = view
        self._ref = 0
        self.hide()

    def _position(self) -> int | None:
        return next((index for index, row in enumerate(self._view.rows) if row.ref == self._ref), None)

    def begin(self, row: TrackerRow) -> None:
        self.save()
        self._ref = row.ref
        if (position := self._position()) is None:
            return
        row = self._view.rows[position]
        self.turn_to(
            subjects.of_sheet(self._view.session.table, row.ids[0], "motive"),
            row.wants or "",
            partial(_wanting, row.ids),
        )
        self.setAccessibleName(f"What {row.name} wants")
        self._view.reveal(position)
        self.show()
        self.follow()
        self.selectAll()
        self.setFocus()

    def follow(self) -> None:
        if self.isHidden():
            return
        if (position := self._position()) is None:
            self._view.setFocus()
            return
        top = self._view.spot_area(position, self._view.shape(position).spots[0]).top()
        self.setGeometry(rows.wants_column(self._view.columns).translated(0, top).adjusted(-px(4), px(3), 0, -px(3)))

    def focusNextPrevChild(self, forward: bool) -> bool:
        position = self._position()
        following = -1 if position is None else position + (1 if forward else -1)
        if 0 <= following < len(self._view.rows):
            self.begin(self._view.rows[following])
        else:
            self._view.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        elif event.key() in (*ENTER, Qt.Key.Key_Escape):
            if event.key() == Qt.Key.Key_Escape:
                self.take_edit()
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if is_left_for_good(event):
            self.save()
            self.hide()
