"""The window: it joins the pages, the chronicles, the menus and the theme."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent

from gui.features.help import actions as guide
from gui.features.importing.actions import files_in
from gui.shell.books import Books
from gui.shell.chronicle_screen import ChronicleScreen
from gui.shell.chronicles import Chronicles
from gui.shell.menus import MenuBar
from gui.shell.pages import Pages
from gui.shell.recovery import Recovery
from gui.shell.theme_controller import ThemeController
from gui.state.session import Notice, Session
from gui.state.settings import WINDOW_GEOMETRY, Settings
from gui.theme import style
from gui.widgets.actions import Action, Section, bind
from gui.widgets.layout import discard
from gui.widgets.toast import Toast

USUAL_SIZE = QSize(1366, 768)
FRAME_HEIGHT = 40


def _accept_as_copy(event: QDropEvent) -> bool:
    """A file manager deletes the original of a drop that is accepted as a move."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(bool(files_in(event.mimeData())) and event.dropAction() == Qt.DropAction.CopyAction)
    return event.isAccepted()


class Window(Pages):
    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self._builds_tracker_only = False
        self.theme_controller = ThemeController(self, self.settings)
        self.theme_controller.changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self.theme_controller.noticed.connect(self._notice)
        self.chronicles = Chronicles(self, self.settings, self._build_screen)
        self.recovery = Recovery(self, self.chronicles)
        self.chronicles.opened.connect(self._follow)
        self.chronicles.open_failed.connect(self.recovery.tell_of)
        self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
        self._was_placed = self.restoreGeometry(QByteArray.fromBase64(self.settings.get(WINDOW_GEOMETRY).encode()))
        self.theme_controller.use()
        self._actions = [
            Action("new", "New chronicle, or a sample…", self.show_welcome, "Ctrl+N", "plus", Section.CHRONICLE),
            Action("open", "Open a chronicle…", self.chronicles.browse, "Ctrl+O", "folder-open", Section.CHRONICLE),
            *self.recovery.actions,
            Action("quit", "Quit", self.close, "Ctrl+Q", section=Section.QUIT),
            *self.theme_controller.actions,
            guide.manual_action(self),
        ]
        self.menu_bar = MenuBar(self, self.chronicles, self.settings, bind(self._actions, self), self.recovery.actions)
        self.set_menu_bar(self.menu_bar)
        self.books = Books(self, self.menu_bar)
        self.setWindowTitle("Nightscreen")
        self.setAcceptDrops(True)

    def _rebuild(self, message: str) -> None:
        """Builds the pages again in the chosen theme and zoom, from the same session."""
        old, welcoming = self.table_screen, self.welcome is not None
        self.discard_screen()
        self.theme_controller.use()
        style.apply_stylesheet(self)
        discard(self.toast)
        self.toast = Toast(self)
        if old:
            self.table_screen = self._build_screen(old.session)
            self.show_page(self.table_screen)
        if welcoming:
            self.show_welcome()
        if message:
            self.toast.say(message)

    def _build_screen(self, session: Session) -> ChronicleScreen:
        screen = ChronicleScreen(session, self._actions)
        if not self._builds_tracker_only:
            screen.complete()
        return screen

    def _follow(self, session: Session) -> None:
        session.noticed.connect(self._notice)
        session.changed.connect(self._changed)
        session.navigation.import_requested.connect(self._receive)
        self.books.follow(session)
        self._changed()

    def open_first(self, path: Path | None, *, tracker_only: bool = False) -> None:
        """Opens the file named, or else the last one. After `tracker_only`, `complete_screen` builds the rest."""
        wanted = path or next(iter(self.settings.recent), None)
        self._builds_tracker_only = tracker_only
        is_open = wanted is not None and self.chronicles.open(wanted, recaps=not tracker_only)
        self._builds_tracker_only = False
        if not is_open:
            self.show_welcome()

    def complete_screen(self) -> None:
        if self.table_screen:
            self.chronicles.tell_recap()
            self.table_screen.complete_gradually()

    def appear(self) -> None:
        """Shows the window, maximized if its title bar would push it off a small display."""
        if not self._was_placed and self.height() + FRAME_HEIGHT > self.screen().availableSize().height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def come_forward(self, path: str) -> None:
        """Raises the window and opens the file, if any, when the program is started a second time."""
        if path:
            self.chronicles.open(Path(path))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def show_welcome(self) -> None:
        from gui.features.welcome import Welcome, WelcomeCallbacks

        back = partial(self.show_page, self.table_screen) if self.table_screen else None
        callbacks = WelcomeCallbacks(
            self.chronicles.open_sample,
            self.chronicles.create_chronicle,
            self.chronicles.open,
            self.chronicles.browse,
            partial(guide.show_manual, self),
            back,
        )
        welcome = Welcome(callbacks, [path for path in self.settings.recent if os.path.exists(path)])
        self.show_page(welcome, is_welcome=True)

    def _changed(self) -> None:
        self.toast.hide()
        if self.table_screen:
            self.chronicles.backup_scheduler.note(self.table_screen.session.heading.fighting)
            # Qt gives "[*]" a meaning in a title, unless it is doubled.
            self.setWindowTitle(f"{self.table_screen.session.heading.chronicle.replace('[*]', '[*][*]')} – Nightscreen")

    def _notice(self, notice: Notice) -> None:
        if notice.unsaved:
            self.recovery.offer_elsewhere(notice.text)
            return
        anyway = None
        if notice.retry is not None and self.table_screen:
            anyway = partial(self.table_screen.session.do, notice.retry, force=True)
        self.toast.say(notice.text, notice.refusal, anyway)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.styleSheet():
            style.apply_stylesheet(self)
        super().setVisible(visible)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if _accept_as_copy(event):
            self._receive(files_in(event.mimeData()))

    def _receive(self, sources: list[Path | str], expects_characters: bool = False) -> None:
        from gui.shell import incoming_files

        incoming_files.receive(self, self.chronicles, self.books, sources, expects_characters)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.books.check_soon()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.chronicles.may_close():
            event.ignore()
            return
        self.settings.set(WINDOW_GEOMETRY, bytes(self.saveGeometry().toBase64().data()).decode())
        self.books.close()
        self.chronicles.close()
