import operator

from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy

from core.views import LogLine
from gui import theme
from gui.features.effects.drop_site import DropSite
from gui.features.help import hints
from gui.state.session import Session
from gui.theme import px
from gui.widgets import dragging
from gui.widgets.browser import Browser, write_line

Move = QTextCursor.MoveOperation
FIRST_LINES = 4
MORE_LINES = 200
HINT_WIDTH, HINT_HEIGHT = 410, 40
# It gives way to a tall question, which would otherwise push the action bar up.
LEAST_HEIGHT = 12
ONE_LINE = 20
EMPTY = "Nothing has happened yet. Add combatants above and press Start fight; the story is kept here."


class Log(Browser):
    """Newest first. Older lines are read as the list is scrolled. A drop here is a drop on the whole scene."""

    def __init__(self, session: Session) -> None:
        super().__init__("Log", session.navigation.show_card)
        self._session = session
        self._wanted = FIRST_LINES
        self._lines: list[LogLine] = []
        self._site = DropSite(session, self)
        self.setAcceptDrops(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(px(LEAST_HEIGHT))
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.setPlaceholderText(EMPTY)
        self.hint = hints.HintBar(session, self) if hints.is_sample(session) else None
        if self.hint:
            self.hint.changed.connect(self._place_hint)
        self._show_lines()
        session.changed.connect(self._refresh)

    def _place_hint(self) -> None:
        """A hint stands beside the lines, so that it takes no height from them or from the tracker."""
        if self.hint:
            wide = min(px(HINT_WIDTH), self.width() * 62 // 100)
            self.hint.setGeometry(self.width() - wide - px(12), 0, wide, px(HINT_HEIGHT))
            self.setViewportMargins(0, 0, 0 if self.hint.isHidden() else wide + px(8), 0)

    def _refresh(self) -> None:
        self._wanted = max(FIRST_LINES, self.height() // px(18) + 2)
        self._show_lines()
        self.verticalScrollBar().setValue(0)

    def showEvent(self, event: QShowEvent) -> None:
        """At first Qt would scroll to the cursor, which writing has pushed down among older lines."""
        if not event.spontaneous():
            self.moveCursor(Move.Start)
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.height() < px(ONE_LINE):
            # Nothing shows, rather than half a line.
            self.setMask(QRegion(-1, -1, 1, 1))
        else:
            self.clearMask()
        self._place_hint()
        if self.height() // px(18) > self._wanted:
            self._refresh()

    def _scrolled(self, value: int) -> None:
        if value and value == self.verticalScrollBar().maximum() and self.document().blockCount() >= self._wanted:
            self._wanted += MORE_LINES
            self._show_lines()

    def _show_lines(self) -> None:
        """Lines that are there already stay, because laying text out is slow."""
        old, new = self._lines, self._session.table.log(self._wanted)
        if new == old:
            return
        self._lines = new
        added = next(n for n in range(len(new) + 1) if all(map(operator.eq, new[n:], old))) if old else len(new)
        kept = min(len(old), len(new) - added)
        # The two ends are two edits. As one, all that lies between them would be laid out again.
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for line in new[:added]:
            self._write(cursor, line)
            cursor.insertBlock()
        cursor.endEditBlock()
        cursor.beginEditBlock()
        if new:
            cursor = QTextCursor(self.document().findBlockByNumber(added + kept - 1))
            cursor.movePosition(Move.EndOfBlock)
        cursor.movePosition(Move.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for line in new[added + kept :]:
            cursor.insertBlock()
            self._write(cursor, line)
        cursor.endEditBlock()

    @staticmethod
    def _write(cursor: QTextCursor, line: LogLine) -> None:
        spacing = QTextBlockFormat()
        spacing.setLeftMargin(px(4))
        spacing.setBottomMargin(px(4))
        cursor.setBlockFormat(spacing)
        write_line(cursor, line, theme.colors.muted)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        payload = dragging.payload_of(event)
        if payload and (payload.card or payload.cast):
            self._site.hover(event, (self._session.heading.scene_id,))
        else:
            event.ignore()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._site.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        self._site.drop(event, (self._session.heading.scene_id,))
