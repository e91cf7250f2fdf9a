"""Labels, tooltips and markup. Users' text is escaped here, so it is never read as HTML."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from core.views import LogLine
from gui import theme

CARD = "card:"


def tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(tip_text(text))


def tip_text(text: str) -> str:
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Escapes ampersands, which mark a shortcut in menus and buttons."""
    return text.replace("&", "&&").replace("\t", " ")


def link(text: str, card: str) -> str:
    style = f"color:{theme.colors.link};text-decoration:none"
    return f'<a href="{address_of(card)}" style="{style}">{escape(text)}</a>'


def address_of(card: str) -> str:
    return CARD + card.encode().hex()


def card_of(address: str) -> str:
    return bytes.fromhex(address.removeprefix(CARD)).decode()


def colored(text: str, color: str) -> str:
    return f'<span style="color:{color}">{escape(text)}</span>'


def markup(line: LogLine) -> str:
    strong = f'<span style="color:{theme.colors.text};font-weight:600">{{}}</span>'
    return "".join(
        link(span.text, span.card)
        if span.card
        else strong.format(escape(span.text))
        if span.strong
        else escape(span.text)
        for span in line
    )


def label(text: str = "", look: str = "", size: int = 13, strong: bool = False, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("look", look)
    made.setFont(theme.font(size, strong))
    made.setWordWrap(wrap)
    return made


def caption(text: str) -> QLabel:
    return label(text.upper(), "muted", 10, strong=True)


class LinkLabel(QLabel):
    """Shows markup made by this module, and opens its links as cards."""

    def __init__(self, html: str, show_card: Callable[[str], None], size: int = 13) -> None:
        super().__init__()
        self._show_card = show_card
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setFont(theme.font(size))
        self.setText(html)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.linkActivated.connect(self._follow)

    def _follow(self, address: str) -> None:
        self._show_card(card_of(address))
