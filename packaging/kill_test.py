"""Kills a playing process at random moments. The chronicle must hold every acknowledged step and no half of one.

python packaging/kill_test.py [KILLS] [SEED]
"""

import multiprocessing
import random
import sys
import tempfile
import time
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from core import Table
from core.storage.file import ChronicleFile

KILLS_PER_FILE = 10


def line(step: int) -> str:
    """Each step writes several records, so that half of one would show."""
    return f"add Crew{step}x x3"


def play(path: Path, acknowledge: Connection) -> None:
    table = Table(path)
    acknowledge.send(table.position)
    for step in count(table.position + 1):
        reply = table.do(line(step))
        assert reply.ok, reply.text
        acknowledge.send(step)


def kill_once(path: Path, delay: float) -> int:
    """Returns the last step that was acknowledged."""
    context = multiprocessing.get_context("fork" if sys.platform == "linux" and __name__ == "__main__" else "spawn")
    heard, said = context.Pipe(duplex=False)
    child = context.Process(target=play, args=(path, said))  # type: ignore[attr-defined]
    child.start()
    said.close()
    with heard:
        try:
            step: int = heard.recv()
            time.sleep(delay)
            assert child.is_alive(), "the player stopped by itself"
        finally:
            child.kill()
            child.join()
        try:
            while True:
                step = heard.recv()
        except (EOFError, OSError):
            return step


def check(path: Path, acknowledged: int) -> None:
    with Table(path) as table:
        steps = table.position
        assert steps in (acknowledged, acknowledged + 1), f"{acknowledged} steps acknowledged, {steps} found"
        stored = table.stored()
        assert len(stored.get("character", ())) == len(stored.get("combatant", ())) == 3 * steps
        assert (table.undo_label is not None, table.redo_label) == (steps > 0, None)
    ChronicleFile.verify(path)


def main(kills: int = 500, seed: int = 1) -> None:
    chance = random.Random(seed)
    interrupted = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(kills):
            path = Path(folder) / f"{number // KILLS_PER_FILE}.chronicle"
            if not path.exists():
                Table.create(path).close()
            acknowledged = kill_once(path, chance.uniform(0, 0.03))
            journal = Path(f"{path}-journal")
            interrupted += journal.exists() and any(journal.read_bytes()[:8])
            check(path, acknowledged)
    print(f"{kills} kills, {interrupted} in the middle of a write: nothing lost.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
