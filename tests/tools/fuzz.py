"""Feeds damaged input to a parser, of which only a clean refusal may come.

python tests/tools/fuzz.py PARSER SECONDS SEED

Each case is a good input with a few random changes. What is accepted is also put to use.
"""

import argparse
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from fuzzing import books, files, typed

from core import game_list
from core.errors import Rejected
from core.samples import create_sample
from core.storage.errors import StorageError

SLOW_SECONDS = 5
PARSERS = {
    "lines": typed.lines,
    "words": typed.generator_words,
    "queries": typed.queries,
    "fields": typed.fields,
    "blocks": files.stat_blocks,
    "packs": files.packs,
    "imports": files.imports,
    "actors": files.actors,
    "sheets": files.sheets,
    "pages": books.book_pages,
}

Failures = dict[tuple[object, ...], tuple[str, int, str, object]]


def run(
    parser: str, seconds: float, seed: int, folder: Path, most: float = float("inf")
) -> tuple[Counter[str], Failures]:
    """How the cases ended, and the first case of each distinct failure."""
    counts: Counter[str] = Counter()
    failures: Failures = {}
    for game in game_list.GAMES:
        with create_sample(folder / f"{game}.chronicle", game) as table:
            end = time.monotonic() + seconds / len(game_list.GAMES)
            for number, (case, attempt) in enumerate(PARSERS[parser](table, random.Random(f"{seed} {game}"))):
                if (began := time.monotonic()) > end or number >= most:
                    break
                try:
                    counts["accepted" if attempt() else "refused"] += 1
                except (Rejected, StorageError):
                    counts["refused"] += 1
                except Exception as error:
                    counts["failed"] += 1
                    where = [str(one) for one in traceback.extract_tb(error.__traceback__)[-3:]]
                    failures.setdefault((type(error).__name__, *where), (game, number, ascii(error)[:300], case))
                if time.monotonic() - began > SLOW_SECONDS:
                    failures["slow", game, number] = (game, number, "Too slow", case)
    return counts, failures


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parser", choices=PARSERS)
    options.add_argument("seconds", type=float)
    options.add_argument("seed", type=int)
    asked, began = options.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NIGHTSCREEN_HOME"] = folder
        counts, failures = run(asked.parser, asked.seconds, asked.seed, Path(folder))
    for where, (game, number, error, case) in failures.items():
        print(f"{game}, case {number}: {error}", *where, ascii(case)[:1500], sep="\n  ")
    print(f"{asked.parser}, seed {asked.seed}, {time.monotonic() - began:.0f} s: {dict(counts)}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
