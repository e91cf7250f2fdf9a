"""Keeps derived values for as long as nothing that they were worked out from has changed.

What a value read is a set of bits in one integer. Two records may share a bit, which only forgets a value sooner.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from core.model.records import Chronicle, Combatant, Effect, Fight, OwnCard, Record
from core.model.state import KINDS

T = TypeVar("T")

EVERYTHING = -1
# The clock moves these fields in every record at once, and few values depend on them. Those that do must read TIME.
TIME = 1
TIME_FIELDS = frozenset({"exposures", "seconds", "clock"})
KIND_BITS = {kind: 2 << index for index, kind in enumerate(KINDS)}
BUCKETS = 251
RECORD_BITS = [2 << (len(KINDS) + index) for index in range(BUCKETS)]


class Memo:
    def __init__(self) -> None:
        # What the value that is being worked out has read so far.
        self.reading = 0
        self._values: dict[Hashable, tuple[Any, int]] = {}
        self._watched = 0

    def copy(self) -> "Memo":
        memo = Memo()
        memo._values, memo._watched = dict(self._values), self._watched
        return memo

    def recall(self, name: Hashable, compute: Callable[[], T]) -> T:
        value: T
        if kept := self._values.get(name):
            value, read = kept
            self.reading |= read
            return value
        outer, self.reading = self.reading, 0
        try:
            value = compute()
            self._values[name] = value, self.reading
            self._watched |= self.reading
        finally:
            self.reading |= outer
        return value

    def note(self, before: Record | None, after: Record | None) -> None:
        """Forgets what a change to one record outdates."""
        changed = _bits_changed(before, after)
        if changed == EVERYTHING:
            self._values, self._watched = {}, 0
        elif changed & self._watched:
            self._values = {name: kept for name, kept in self._values.items() if not kept[1] & changed}
            self._watched &= ~changed


def _bits_changed(before: Record | None, after: Record | None) -> int:
    if before and after:
        old = vars(before)
        fields = {name for name, value in vars(after).items() if value is not old.get(name) and value != old.get(name)}
        if fields <= TIME_FIELDS:
            return TIME
        if fields == {"serial"}:
            return 0
    bits = 0
    for record in filter(None, (before, after)):
        # These are read everywhere without a trace: the options, the scene's id, cards, and whether a fight is on.
        if isinstance(record, Chronicle | Combatant | OwnCard) or (
            isinstance(record, Fight) and not (before and after)
        ):
            return EVERYTHING
        bits |= KIND_BITS[record.KIND] | RECORD_BITS[record.id % BUCKETS]
        if isinstance(record, Effect):
            bits |= RECORD_BITS[record.host % BUCKETS]
    return bits
