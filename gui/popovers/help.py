"""The list of keys, and About."""

from collections.abc import Mapping

from PySide6.QtWidgets import QGridLayout, QWidget

from core import __version__
from gui.popovers.base import Popover
from gui.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.layout import column, row

ABOUT = """An offline storyteller screen. Free software under the MIT licence.

An unofficial fan tool. Chronicles of Darkness, Vampire: The Masquerade and World of Darkness are trademarks of \
Paradox Interactive AB, which has no part in it.

Built with Qt for Python (LGPL 3), Lucide icons (ISC), and the Inter and Cormorant Garamond fonts (OFL)."""


class KeysPopover(Popover):
    def __init__(self, session: Session, near: QWidget, groups: Mapping[str, list[tuple[str, str]]]) -> None:
        super().__init__(session, near, "Keys", 760)
        sides = row(gap=24)
        for title, keys in groups.items():
            grid = QGridLayout()
            grid.setHorizontalSpacing(px(12))
            for index, (key, meaning) in enumerate(keys):
                grid.addWidget(text.label(key, size=12, strong=True), index, 0)
                grid.addWidget(text.label(meaning, size=12), index, 1)
            sides.addLayout(column(text.caption(title), grid, None))
        self.body.addLayout(sides)


class AboutPopover(Popover):
    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, f"Nightscreen {__version__}", 460)
        self.body.addWidget(text.label(ABOUT, wrap=True))
        self.body.addWidget(text.label(f"This chronicle is the file {session.table.path}", "muted", 12, wrap=True))
