"""Starts Qt and the window, and keeps an unexpected error from ending the fight."""

import gc
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from core import __version__, error_log
from gui.app.single_instance import Instance
from gui.shell.window import Window
from gui.theme import style

# At Python's own 700, the collector would run in every other gesture, and find next to nothing.
NEW_OBJECTS_PER_COLLECTION = 10_000


def start() -> QApplication:
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        # Passing the style as an argument spares PySide loading the QStyle class.
        application = QApplication([*sys.argv[:1], "-style", style.BASE])
    else:
        application.setStyle(style.BASE)
    application.setApplicationName("Nightscreen")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("nightscreen")
    application.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "nightscreen.svg")))
    # By default, Tab on a Mac stops only at text fields and lists.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    style.apply(application)
    return application


def report_error(window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    where = error_log.record("In the window", error)
    window.toast.say(
        f"Something went wrong ({kind.__name__}: {error}). The chronicle is safe, and you can play on. "
        f"Details are in {where}.",
        refusal=True,
    )


class AfterFirstPaint(QObject):
    def __init__(self, window: Window, run: Callable[[], object]) -> None:
        super().__init__(window)
        self._run = run
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            # The window is painted first and its children in the same pass, which ends before this timer fires.
            QTimer.singleShot(0, self, self._run)
        return False


class FileOpener(QObject):
    """macOS tells the running program of a file that was opened in the Finder."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.come_forward(event.file())
            return True
        return False


def run(path: Path | None, quit_after_paint: bool = False) -> int:
    application, instance = start(), Instance()
    if not quit_after_paint and instance.hand_over(path):
        return 0
    window = Window()
    instance.asked.connect(window.come_forward)
    if sys.platform == "darwin":
        application.installEventFilter(FileOpener(window))
    sys.excepthook = partial(report_error, window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.open_first(path, tracker_only=True)
    if quit_after_paint and path and window.table_screen is None:
        print(window.toast.words.text(), file=sys.stderr)
        return 2
    AfterFirstPaint(window, QApplication.quit if quit_after_paint else window.complete_screen)
    window.appear()
    instance.listen()
    gc.freeze()
    gc.enable()
    status = application.exec()
    window.close()
    instance.close()
    return status
