"""A pane of rich text, and writing log lines into one."""

import re
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QFont, QPixmap, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from core.views import LogLine
from gui import theme
from gui.widgets.text import address_of, card_of

BLOCK_BREAKS = re.compile("[\n\r\u2029\ufdd0\ufdd1]")


def write_line(cursor: QTextCursor, line: LogLine, color: str) -> None:
    """As `text.markup`, straight into a document, and within one block of it."""
    for span in line:
        ink = theme.colors.link if span.card else theme.colors.text if span.strong else color
        cursor.insertText(BLOCK_BREAKS.sub(" ", span.text), _look(ink, span.card, span.strong))


@lru_cache(maxsize=100)
def _look(ink: str, card: str, is_strong: bool) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(ink))
    if card:
        look.setAnchor(True)
        look.setAnchorHref(address_of(card))
    elif is_strong:
        look.setFontWeight(QFont.Weight.DemiBold)
    return look


class Browser(QTextBrowser):
    """Opens nothing and loads nothing by itself."""

    def __init__(self, name: str, show_card: Callable[[str], None]) -> None:
        super().__init__()
        self._show_card = show_card
        self._html = ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setFont(theme.font())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A scroll bar that came and went would have the text laid out again each time. One with no use is not drawn.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        self.document().setDocumentMargin(0)
        self.setAcceptDrops(False)
        self.anchorClicked.connect(self._follow)

    def _range_changed(self, _least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > 0)

    def show_html(self, html: str, keep_place: bool = False) -> None:
        if html != self._html:
            place = self.verticalScrollBar().value() if keep_place else 0
            self._html = html
            self.setHtml(html)
            self.verticalScrollBar().setValue(place)

    def _follow(self, address: QUrl) -> None:
        self._show_card(card_of(address.toString()))

    def loadResource(self, kind: int, name: QUrl | str) -> QPixmap:
        return QPixmap(1, 1)
