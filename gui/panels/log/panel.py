from PySide6.QtCore import QSize
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gui import dragging, theme
from gui.guide import hints
from gui.session import Session
from gui.theme import px
from gui.widgets import text

FIRST_LINES = 4
MORE_LINES = 200
HINT_HEIGHT = 26
EMPTY = "Nothing has happened yet. Add combatants above and press Start fight; the story is kept here."


class Log(text.Browser):
    """Newest first. Older lines are read as the list is scrolled. A drop here is a drop on the whole scene."""

    def __init__(self, session: Session) -> None:
        super().__init__("Log", session.show_card)
        self._session = session
        self._wanted = FIRST_LINES
        self._site = dragging.DropSite(session, self.viewport())
        self.setAcceptDrops(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.setPlaceholderText(EMPTY)
        self.hint = hints.HintBar(session, self) if hints.is_sample(session) else None
        if self.hint:
            self.hint.changed.connect(self._place_hint)
        self._show_lines()
        session.changed.connect(self._refresh)

    def _place_hint(self) -> None:
        """A hint takes its room from the log, never from the tracker."""
        if self.hint:
            self.hint.setGeometry(0, 0, self.viewport().width(), min(self.height(), px(HINT_HEIGHT)))
            self.setViewportMargins(0, 0 if self.hint.isHidden() else px(HINT_HEIGHT + 3), 0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(22))

    def _refresh(self) -> None:
        self._wanted = max(FIRST_LINES, self.height() // px(18) + 2)
        self._show_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_hint()
        if self.height() // px(18) > self._wanted:
            self._refresh()

    def _scrolled(self, value: int) -> None:
        if value and value == self.verticalScrollBar().maximum() and self.document().blockCount() >= self._wanted:
            self._wanted += MORE_LINES
            self._show_lines(keep_place=True)

    def _show_lines(self, keep_place: bool = False) -> None:
        opening = f'<p style="color:{theme.colors.muted};margin:0 0 {px(4)}px {px(4)}px">'
        lines = self._session.table.log(self._wanted)
        self.show_html("".join(f"{opening}{text.markup(line)}</p>" for line in lines), keep_place)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        cargo = dragging.cargo_of(event)
        if cargo and (cargo.card or cargo.cast):
            self._site.hover(event, (self._session.heading.scene_id,))
        else:
            event.ignore()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._site.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        self._site.drop(event, (self._session.heading.scene_id,))
