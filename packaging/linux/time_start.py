"""Times the frozen program's start against the source install's, and fails if it is over 1.3 times as long.

python3 packaging/linux/time_start.py [FROZEN_PROGRAM]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / ".venv" / "bin" / "nightscreen"
FROZEN = ROOT / "build" / "linux" / "frozen" / "Nightscreen" / "nightscreen"
STARTS = 21
SLOWEST = 1.3


def seconds_to_paint(program: Path, chronicle: Path) -> float:
    # In one data folder, each program would replace the other's card cache at every start.
    home = chronicle.with_name("source" if program == SOURCE else "frozen")
    environment = {**os.environ, "NIGHTSCREEN_HOME": str(home)}
    started = time.perf_counter()
    subprocess.run([program, chronicle, "--quit-after-paint"], check=True, capture_output=True, env=environment)
    return time.perf_counter() - started


def main(frozen: Path) -> int:
    # Otherwise the source install compiles itself at every start, which flatters the frozen program.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NIGHTSCREEN_HOME"] = scratch
        chronicle = Path(scratch) / "Sample.chronicle"
        lines = (ROOT / "resources" / "games" / "cofd" / "sample.txt").read_bytes().partition(b"\n\n")[2]
        subprocess.run([SOURCE, "play", chronicle], input=lines, check=True, stdout=subprocess.DEVNULL)
        # In turns, so that a busy spell slows both. The first pair fills the caches.
        pairs = [[seconds_to_paint(program, chronicle) for program in (SOURCE, frozen)] for _ in range(STARTS + 1)]
    source, ours = (statistics.median(times) for times in zip(*pairs[1:], strict=True))
    print(f"Median of {STARTS}: frozen {ours * 1000:.0f} ms; source {source * 1000:.0f} ms; {ours / source:.2f}×")
    return int(ours > source * SLOWEST)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else FROZEN))
