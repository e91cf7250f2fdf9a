"""The version, the licences and where the chronicle is."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QPlainTextEdit, QWidget

import resources
from core import __version__
from gui import theme
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.layout import row
from gui.widgets.popover import Popover

LICENCES = resources.ROOT / "licenses"
ABOUT = """An offline storyteller screen. Free software under the MIT licence.

An unofficial fan tool. Chronicles of Darkness, Vampire: The Masquerade and World of Darkness are trademarks of \
Paradox Interactive AB, which has no part in it.

It uses Qt {qt} and Qt for Python under the GNU LGPL, version 3."""


class AboutPopover(Popover):
    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, f"Nightscreen {__version__}", 600)
        names = sorted((path.stem for path in LICENCES.glob("*.txt")), key=lambda name: (name != "Qt", name.casefold()))
        self.licence = Picker("Licence", [(name, name) for name in names])
        self.licence.picked.connect(self._show_licence)
        self.wording = QPlainTextEdit(readOnly=True)
        self.wording.setAccessibleName("Text of the licence")
        self.wording.setFont(theme.font(12))
        self.wording.setFixedHeight(px(210))
        line = row(text.label("Licences", "muted", 12), self.licence)
        line.setStretch(1, 1)
        self.body.addWidget(text.label(ABOUT.format(qt=qVersion()), wrap=True))
        self.body.addWidget(text.label(f"This chronicle is the file {session.table.path}", "muted", 12, wrap=True))
        self.body.addLayout(line)
        self.body.addWidget(self.wording)
        self._show_licence()

    def _show_licence(self) -> None:
        self.wording.setPlainText((LICENCES / f"{self.licence.currentData()}.txt").read_text("utf-8", "replace"))
