"""The child process that plays a share of a forecast's fights."""

import gc
from collections.abc import Iterator
from typing import NoReturn

from core import child_process, error_log
from core.forecast import garbage
from core.forecast.fight import Outcome, play_fights
from core.forecast.setup import Setup


def _play(setup: Setup, seed: int, numbers: range) -> Iterator[Outcome | str]:
    """Yields each outcome, or what went wrong."""
    try:
        yield from play_fights(setup, seed, numbers)
    except Exception as error:
        where = error_log.record("In a forecast", error)
        yield f"The forecast failed ({type(error).__name__}: {error}). Details are in {where}."


def main() -> NoReturn:
    gc.freeze()
    with garbage.collected_seldom():
        child_process.serve(_play)


if __name__ == "__main__":
    main()
