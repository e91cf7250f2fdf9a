"""The window's pages, of which one shows at a time, and the message that floats over them."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from gui.shell.chronicle_screen import ChronicleScreen
from gui.widgets.layout import discard
from gui.widgets.popover import Popover
from gui.widgets.toast import Toast


class Pages(QWidget):
    page_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.table_screen: ChronicleScreen | None = None
        self.welcome: QWidget | None = None
        self._stack = QStackedLayout(self)
        self.toast = Toast(self)

    def set_menu_bar(self, bar: QWidget) -> None:
        self._stack.setMenuBar(bar)

    def show_page(self, page: QWidget, *, is_welcome: bool = False) -> None:
        """Shows a page. The welcome page is discarded whenever it is left."""
        self._stack.addWidget(page)
        self._stack.setCurrentWidget(page)
        if self.welcome:
            discard(self.welcome)
        self.welcome = page if is_welcome else None
        self.setFocusProxy(page)
        page.setFocus()
        self.toast.raise_()
        self.page_changed.emit()

    def discard_screen(self) -> None:
        """Saves what is being typed on the chronicle's screen, then removes the screen and its popovers."""
        if self.table_screen is None:
            return
        if focused := QApplication.focusWidget():
            focused.clearFocus()
        screen, self.table_screen = self.table_screen, None
        screen.stop_building()
        screen.session.save_edits()
        discard(screen)
        for popover in self.findChildren(Popover):
            popover.dismiss()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.toast.isVisible():
            self.toast.settle()
