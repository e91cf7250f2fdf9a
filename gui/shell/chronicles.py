"""Opens, creates and closes the window's chronicle."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core import StorageError, paths
from core.chronicle import SUFFIX, OpenChronicle, free_path
from core.views import scene
from gui.features.backups.scheduler import BackupScheduler
from gui.shell.chronicle_screen import ChronicleScreen
from gui.shell.pages import Pages
from gui.state.session import Session
from gui.state.settings import Settings
from gui.widgets import file_dialogs


class Chronicles(QObject):
    # A chronicle did not open: the `StorageError`, and its path if known.
    open_failed = Signal(object, object)
    opened = Signal(Session)

    def __init__(self, pages: Pages, settings: Settings, build_screen: Callable[[Session], ChronicleScreen]) -> None:
        super().__init__(pages)
        self._pages, self._settings, self._build_screen = pages, settings, build_screen
        self._warned_of = ""
        self.backup_scheduler = BackupScheduler(pages)
        self.backup_scheduler.failed.connect(self._warn)

    def open(self, path: Path, *, recaps: bool = True) -> bool:
        if self._pages.table_screen and os.path.realpath(path) == os.path.realpath(
            self._pages.table_screen.session.table.path
        ):
            self._pages.show_page(self._pages.table_screen)
            return True
        opened = self.adopt(partial(OpenChronicle, path), path)
        if opened and recaps:
            self.tell_recap()
        return opened

    def tell_recap(self) -> None:
        if self._pages.table_screen and (recap := scene.recap(self._pages.table_screen.session.table)):
            self._pages.toast.say(recap)

    def open_sample(self, game: str) -> None:
        from core.samples import create_sample

        self.adopt(partial(create_sample, free_path("Sample"), game))

    def create_chronicle(self, game: str, name: str) -> None:
        edition = scene.editions()[game]
        create = partial(OpenChronicle.create, free_path(name), edition.ruleset, name, options=edition.options)
        if self.adopt(create) and self._pages.table_screen:
            self._pages.table_screen.begin_adding()

    def browse(self) -> None:
        kinds = f"Chronicles (*{SUFFIX});;All files (*)"
        if chosen := file_dialogs.file_to_open(self._pages, "Open a chronicle", paths.folder("chronicles"), kinds):
            self.open(chosen)

    def _warn(self, words: str) -> None:
        self._pages.toast.say(words, refusal=True)

    def adopt(self, open_table: Callable[[], OpenChronicle], path: Path | None = None) -> bool:
        """Replaces the open chronicle with the one that `open_table` returns. If that fails, the old one stays."""
        if not self.may_close():
            return False
        try:
            table = open_table()
        except StorageError as error:
            self.open_failed.emit(error, path)
            return False
        session = Session(table, self._settings, self)
        screen = self._build_screen(session)
        self.close()
        self._pages.table_screen = screen
        self._settings.opened(table.path)
        self.backup_scheduler.watch(table)
        self._pages.show_page(screen)
        self.opened.emit(session)
        return True

    def may_close(self) -> bool:
        """False the first time that there is a warning about closing, so that the user can read it."""
        if not self._pages.table_screen:
            return True
        warning = self._pages.table_screen.session.prepare_to_close()
        if warning in ("", self._warned_of):
            return True
        self._warned_of = warning
        self._pages.show_page(self._pages.table_screen)
        self._warn(warning)
        return False

    def close(self) -> None:
        if screen := self._pages.table_screen:
            self._pages.discard_screen()
            self.backup_scheduler.release()
            screen.session.table.close()
            screen.session.deleteLater()
