"""Start-up and peak memory, against a bare window."""

import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.timing import milliseconds, report

STARTS = 41
BARE_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

class Bare(QLabel):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, application.quit)

application = QApplication([])
window = Bare("Bare")
window.resize(1366, 768)
window.show()
application.exec()
"""
# The usual start, which goes on to build the other panels, until the last is painted.
WHOLE_SCREEN = """
from gui.app import launch, pyside

def load_and_watch(load=pyside.load):
    load()
    from PySide6.QtWidgets import QApplication
    from gui.shell.screen_panels import ScreenPanels

    def build_or_quit(screen, build=ScreenPanels._build_next_part):
        if screen.missing_parts:
            return build(screen)
        QApplication.processEvents()
        QApplication.quit()

    ScreenPanels._build_next_part = build_or_quit

pyside.load = load_and_watch
launch.main()
"""
# Run from a small process of its own, because a child's peak starts from its parent's size.
PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def start_up(sample: Path) -> None:
    tracker = ["-m", "gui.app.launch", str(sample), "--quit-after-paint"]
    calls = (tracker, ["-c", WHOLE_SCREEN, str(sample)], ["-c", BARE_WINDOW])
    starts = [partial(subprocess.run, [sys.executable, *call], check=True) for call in calls]
    runs = [[milliseconds(start) for start in starts] for _ in range(STARTS + 1)][1:]
    usable, whole, bare = map(statistics.median, zip(*runs, strict=True))
    report("Start to a usable tracker of twelve", usable, bare)
    report("Start to the whole screen", whole, bare)
    ours, bare = (int(subprocess.check_output([sys.executable, "-c", PEAK, *call])) / 1024 for call in calls[1:])
    report("Peak memory, with the whole screen", ours, bare, "MB")
