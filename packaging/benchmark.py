"""Times start-up against a bare PySide6 window, and a gesture from click to saved and repainted.

Run it on a quiet machine with a screen (Xvfb will do): .venv/bin/python packaging/benchmark.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from core.commands import Damage, Heal, Next
from core.samples import create_sample
from gui import application
from gui.window import Window

STARTS = 15
GESTURES = 300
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


def seconds_to_run(arguments: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True)
    return time.perf_counter() - started


def time_start_up(sample: Path) -> None:
    calls = (["-c", BARE_WINDOW], ["-m", "gui.launch", str(sample), "--quit-after-paint"])
    runs = [[seconds_to_run(call) for call in calls] for _ in range(STARTS + 1)][1:]
    bare, ours = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"Start-up, median of {STARTS}: {ours * 1000:.0f} ms; bare window {bare * 1000:.0f} ms; {ours / bare:.2f}×")


def time_gestures(sample: Path) -> None:
    qt = application.start()
    window = Window()
    window.open(sample)
    window.show()
    assert window.table_screen
    session = window.table_screen.session
    for line in ("apply ice to Ramp", "end poisoned on Mara", "option beaten-down=off"):
        session.do(line)
    times = []
    for command in (Damage(("Dee",), 1), Heal(("Dee",), 1), Next()) * (GESTURES // 3):
        qt.processEvents()
        started = time.perf_counter()
        session.do(command)
        qt.processEvents()
        times.append((time.perf_counter() - started) * 1000)
    window.close()
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"Gesture: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NIGHTSCREEN_HOME"] = scratch
        path = Path(scratch) / "sample.chronicle"
        create_sample(path, "cofd").close()
        time_start_up(path)
        time_gestures(path)
