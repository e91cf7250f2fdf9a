"""Beside the board: what a search found, a shelf, or one whole card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from core import Table
from core.views import reference
from gui import theme
from gui.theme import px
from gui.widgets import cards, text
from gui.widgets.controls import Button
from gui.widgets.layout import column, row


class Reader(QFrame):
    def __init__(self, table: Table, holds: Callable[[str], bool], toggle: Callable[[str], None]) -> None:
        super().__init__()
        self._table, self._holds = table, holds
        self._trail: list[Callable[[], None]] = []
        self.card = ""
        self.setProperty("look", "popover")
        self.setFixedWidth(px(330))
        self.title = text.label(wrap=True)
        self.title.setFont(theme.font(24, display=True))
        self.back = Button("", self._go_back, "flat", "arrow-left", "Back")
        self.pin = Button("Pin to the board", lambda: toggle(self.card), icon="pin")
        self.browser = text.Browser("Card beside the board", self.show_card)
        heading = row(self.title, self.back, Button("", self.hide, "flat", "x", "Close the card"), gap=0)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.browser, self.pin, gap=4, margins=(12, 6, 8, 10)))
        self.hide()

    def show_results(self, words: str) -> None:
        self._trail.clear()
        self._visit(lambda: self._draw("Found", cards.results(reference.find(self._table, words))))

    def show_shelf(self, name: str) -> None:
        self._trail.clear()
        self._visit(lambda: self._draw(name, cards.shelf(reference.shelf(self._table, name))))

    def show_card(self, card: str) -> None:
        self._visit(partial(self._draw_card, card))

    def refresh(self) -> None:
        if self._trail:
            self._trail[-1]()

    def _visit(self, draw: Callable[[], None]) -> None:
        self._trail.append(draw)
        draw()
        self.show()

    def _go_back(self) -> None:
        self._trail.pop()
        self.refresh()

    def _draw_card(self, card: str) -> None:
        view = reference.card(self._table, card)
        self._draw(view.name, cards.card(view), view.id)

    def _draw(self, title: str, html: str, card: str = "") -> None:
        self.card = card
        self.title.setText(title)
        self.browser.show_html(html)
        self.back.setVisible(len(self._trail) > 1)
        self.pin.setVisible(bool(card))
        words = "Take off the board" if self._holds(card) else "Pin to the board"
        self.pin.setText(f" {words}")
        self.pin.setAccessibleName(words)
