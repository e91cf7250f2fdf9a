"""One book in the list of books."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QLineEdit, QProgressBar, QSizePolicy

from core.commands.books import ChooseBook
from core.views.shelf import BookRow
from gui.features.shelf.actions import FILES
from gui.features.shelf.keeper import BookKeeper
from gui.theme import px
from gui.widgets import elided_text, file_dialogs, text
from gui.widgets.choosers import Switch
from gui.widgets.controls import Button, Field, Menu
from gui.widgets.layout import column, row
from gui.widgets.popover import Popover

TITLE_WIDTH = 310
STEPS = 1000


class BookLine(QFrame):
    """It is updated in place, so that progress elsewhere does not disturb a password that is being typed."""

    def __init__(self, manager: Popover, keeper: BookKeeper, book: BookRow) -> None:
        super().__init__()
        self._manager, self._keeper, self._shelf = manager, keeper, keeper.shelf
        self.book = book
        self.setProperty("look", "sheet")
        self.switch = Switch("", book.is_used, self._choose)
        self.new_title = Field("The book's title", width=TITLE_WIDTH, look="small")
        self.new_title.editingFinished.connect(self._rename)
        self.status = text.label(size=12, wrap=True)
        self.status.setContentsMargins(px(22), 0, 0, 0)
        self.bar = QProgressBar(maximum=STEPS, textVisible=False)
        self.bar.setAccessibleName("Pages read")
        self.bar.setFixedSize(px(140), px(6))
        self.password = Field("Password", "Password", 120)
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.password.returnPressed.connect(self._unlock)
        self.unlock = Button("Unlock", self._unlock, "small")
        self.find_file = Button("Find…", self._find, "small", hint="Show where the file is now")
        self.more = Button("", self._open_menu, "flat", "ellipsis-vertical", "Rename, index again or remove")
        words = column(self.switch, self.new_title, self.status, gap=1)
        line = row(words, self.bar, self.password, self.unlock, self.find_file, self.more, margins=(10, 6, 4, 6))
        line.setStretch(0, 1)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.new_title.hide()
        self.show_book(book)

    def show_book(self, book: BookRow) -> None:
        self.book = book
        self.switch.setText(text.literal(elided_text.cut(book.title, self.switch.font(), px(TITLE_WIDTH))))
        self.switch.setAccessibleName(f"Use {book.title} in this chronicle")
        self.switch.setChecked(book.is_used)
        text.tip(self.switch, book.file)
        self.status.setText(book.status)
        if (look := "warning" if book.has_problem else "muted") != self.status.property("look"):
            self.status.setProperty("look", look)
            self.status.style().polish(self.status)
        self.bar.setHidden(book.share_done is None)
        self.bar.setValue(round(STEPS * (book.share_done or 0)))
        self.password.setHidden(not book.needs_password)
        self.unlock.setHidden(not book.needs_password)
        self.find_file.setHidden(not book.is_missing)

    def _choose(self, is_used: bool) -> None:
        if not self._manager.do(ChooseBook(name=self.book.id, is_used=is_used)).ok:
            self.show_book(self.book)

    def _change(self, edit: Callable[[], object]) -> None:
        if refusal := self._keeper.change(edit):
            self._manager.session.tell(refusal, refusal=True)

    def _open_menu(self) -> None:
        menu = Menu(self._manager)
        menu.add("Rename", self._begin_renaming)
        menu.add("Choose its file…", self._find)
        menu.add("Index again", partial(self._change, partial(self._shelf.index_again, self.book.id)))
        menu.addSeparator()
        menu.add(
            "Remove from your books", partial(self._change, partial(self._shelf.remove, self.book.id, purge=False))
        )
        menu.open_at(self.more.below())

    def _begin_renaming(self) -> None:
        self.new_title.setFixedHeight(self.switch.height())
        self.new_title.setText(self.book.title)
        self.switch.hide()
        self.new_title.show()
        self.new_title.setFocus()
        self.new_title.selectAll()

    def _rename(self) -> None:
        typed = self.new_title.take_edit()
        self.switch.show()
        self.new_title.hide()
        # Escape has closed the list, and keeps the old title.
        if typed is not None and self._manager.isVisible():
            self._change(partial(self._shelf.rename, self.book.id, typed))

    def _unlock(self) -> None:
        if typed := self.password.text():
            self.password.clear()
            self._change(partial(self._shelf.give_password, self.book.id, typed))

    def _find(self) -> None:
        near = Path(self.book.file).parent
        if chosen := file_dialogs.file_to_open(self.window(), f"Find {self.book.title}", near, FILES):
            self._change(partial(self._shelf.locate, self.book.id, chosen))
