"""Installed packs, and text pasted from the Storyteller's own books."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.exchange.exporting import files
from core.file_actions import packs
from core.views.reference import CardView
from gui import theme
from gui.state.session import Session
from gui.theme import px
from gui.widgets import file_dialogs, text
from gui.widgets.choosers import Switch
from gui.widgets.controls import Button
from gui.widgets.layout import clear, column, frame, row, scrolling
from gui.widgets.popover import Popover

FILES = "Packs (*.toml);;All files (*)"
SHOWN_PROBLEMS = 20


class PacksPopover(Popover):
    sticky = True

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, "Packs", 520)
        self._list = column(gap=4)
        area = scrolling(frame(column(self._list, None)))
        area.setFixedHeight(px(220))
        self.body.addWidget(
            text.label(
                "A pack is a file of cards and rulings. Drop one on the window to install it.", "muted", 12, wrap=True
            )
        )
        self.body.addWidget(area)
        self.body.addLayout(
            row(Button("Install a pack…", self._install), Button("Export this chronicle's cards…", self._export), None)
        )
        self.changed_elsewhere()

    def changed_elsewhere(self) -> None:
        clear(self._list)
        found = packs.installed(self.session.table)
        for pack in found:
            self._list.addWidget(
                Switch(f"{pack.name}  ({len(pack.entries)})", pack.on, partial(self._switch, pack.file))
            )
            for problem in pack.problems[:SHOWN_PROBLEMS]:
                self._list.addWidget(text.label(problem, "warning", 12, wrap=True))
        if not found:
            self._list.addWidget(text.label("None is installed.", "muted"))

    def _switch(self, file: str, on: bool) -> None:
        self.session.report(packs.switch(self.session.table, file, on))

    def _install(self) -> None:
        if chosen := file_dialogs.file_to_open(self, "Install a pack", Path.home(), FILES):
            self.session.report(packs.install(self.session.table, chosen))

    def _export(self) -> None:
        if chosen := file_dialogs.file_to_save(self, "Export cards", Path.home() / "House rules.toml", FILES):
            self.session.report(packs.export(self.session.table, files.with_suffix(chosen, ".toml")))


class BookPopover(Popover):
    sticky = True

    def __init__(self, session: Session, near: QWidget, card: CardView) -> None:
        super().__init__(session, near, f"{card.name}, from your book", 480)
        self._card = card.id
        self.words = QPlainTextEdit(card.book_text)
        self.words.setAccessibleName("Text from your book")
        self.words.setPlaceholderText(
            "Paste here. It is searchable, and stays on this computer: no chronicle or pack carries it."
        )
        self.words.setFont(theme.font())
        self.words.setFixedHeight(px(240))
        self.body.addWidget(self.words)
        self.body.addLayout(row(None, Button("Keep", self._keep, "primary")))

    def _keep(self) -> None:
        if self.session.report(packs.paste(self.session.table, self._card, self.words.toPlainText())):
            self.dismiss()
