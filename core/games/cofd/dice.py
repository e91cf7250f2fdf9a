"""How this game reads a pool."""

from functools import lru_cache

from core.dice.again import AgainPool
from core.engine.values.parts import Pool

AGAIN = {"no-again": 11, "8-again": 8, "9-again": 9}


def reader(pool: Pool) -> AgainPool:
    return _reader(pool.dice.total, pool.tags)


@lru_cache(maxsize=256)
def _reader(dice: int, tags: frozenset[str]) -> AgainPool:
    threshold = next((face for tag, face in AGAIN.items() if tag in tags), 10)
    return AgainPool(dice, threshold, "rote" in tags)
