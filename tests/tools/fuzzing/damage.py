"""Random changes to a good input."""

import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
WORDS = (
    *"\"'\\,=+-/()[]{}:;|#\n\t\0 ²٣½−•ßİ\u202e\ufeff\ud800🦇",
    *("", "0", "-1", "999", "1e9", "nan", "9" * 30, "9" * 5000, "x" * 300, "<b>", "{0}", "%s", "none", "scene"),
)
VALUES: tuple[object, ...] = (
    *(True, False, 0, -1, 99, 10**8, 2**63, 1.5, float("inf")),
    *("", "x", "²", "x" * 300, [], {}, [[]], [""], {"": 1}),
)

Case = tuple[object, Callable[[], bool]]


def garbled(text: str, other: str, chance: random.Random) -> str:
    pieces, spare = (re.findall(r"\w+|\W", one) or [""] for one in (text, other))
    for _ in range(chance.choice((1, 1, 2, 6))):
        at = chance.randrange(len(pieces) + 1)
        new = chance.choice(([], [chance.choice(WORDS)], [chance.choice(spare)], pieces[at : at + 4] * 2))
        pieces[at : at + chance.choice((0, 1, 1, 3))] = new
    return "".join(pieces)


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for name in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, name
        yield from _places(value[name])


def reshaped(document: Any, chance: random.Random) -> Any:
    """A copy with a few values dropped, swapped or made the wrong type."""
    copy = json.loads(json.dumps(document))
    for _ in range(chance.choice((1, 1, 3))):
        if places := list(_places(copy)):
            (holder, name), (donor, given) = chance.choice(places), chance.choice(places)
            if chance.random() < 0.2:
                del holder[name]
            else:
                holder[name] = json.loads(json.dumps(chance.choice((donor[given], chance.choice(VALUES)))))
    return copy
