"""Shows a card: scrolled to the lines that answer, its pools as buttons, and its rulings folded."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QUrl, Signal
from PySide6.QtGui import QMouseEvent

from core.views.reference import CardView
from gui.theme import px
from gui.widgets import cards, dragging, text
from gui.widgets.browser import Browser

if TYPE_CHECKING:
    from core.search.documents import Passage
    from core.views.card_pools import CardPool

# Room above the first marked line, for its block's title or the line before it.
CONTEXT_HEIGHT = 44


class CardBrowser(Browser):
    pool_clicked = Signal(object)
    link_pulled = Signal(str)

    def __init__(self, name: str, show_card: Callable[[str], None], *, links_books: bool = False) -> None:
        super().__init__(name, show_card)
        self._links_books = links_books
        self._view: CardView | None = None
        self.marked: tuple[Passage, ...] = ()
        self.pools: tuple[CardPool, ...] = ()
        self._unfolded = False
        self._pressed: QPoint | None = None
        self._held_link = ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        link = self.anchorAt(self._pressed)
        self._held_link = "" if link == cards.UNFOLD_LINK or link.startswith(cards.POOL_LINK) else link
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._held_link and event.buttons()):
            super().mouseMoveEvent(event)
        elif dragging.has_left(self._pressed, event):
            self._pressed = None
            self.link_pulled.emit(text.card_of(self._held_link))

    def show_card(self, view: CardView, marked: "tuple[Passage, ...]" = (), pools: "tuple[CardPool, ...]" = ()) -> None:
        self._view, self.marked, self.pools = view, marked, pools
        self._unfolded = any(passage.folded for passage in marked)
        self.show_html(cards.card(view, marked, pools, self._unfolded, self._links_books))
        if marked:
            self._scroll_to_answer()

    def refresh_card(self, view: CardView, pools: "tuple[CardPool, ...]") -> None:
        if (view, pools) != (self._view, self.pools):
            self._view, self.pools = view, pools
            self._redraw()

    def _redraw(self) -> None:
        if self._view:
            self.show_html(
                cards.card(self._view, self.marked, self.pools, self._unfolded, self._links_books), keep_place=True
            )

    def _scroll_to_answer(self) -> None:
        """An answer near the top stays where it is, under the card's first lines."""
        anchor = self.document().find(cards.ANSWER_MARK)
        top = int(self.document().documentLayout().blockBoundingRect(anchor.block()).top())
        self.verticalScrollBar().setValue(top - px(CONTEXT_HEIGHT) if top > self.height() * 0.45 else 0)

    def _follow(self, address: QUrl) -> None:
        link = address.toString()
        if link == cards.UNFOLD_LINK:
            self._unfolded = not self._unfolded
            self._redraw()
            if self._unfolded:
                self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        elif link.startswith(cards.POOL_LINK):
            self.pool_clicked.emit(self.pools[int(link.removeprefix(cards.POOL_LINK))])
        else:
            super()._follow(address)
