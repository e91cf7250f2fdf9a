"""Keeps derived values for as long as nothing that they were worked out from has changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from core.engine.state.sources import EVERYTHING, Source, outdated
from core.model.saved import Record

T = TypeVar("T")
# A value, and what it read.
Kept = tuple[Any, set[Source]]

# A computation that returns this is run again the next time.
NOT_KEPT = object()


class ValueCache:
    # Whether other runs from the same state can use what is worked out here.
    is_shared = False

    def __init__(self) -> None:
        # What the value that is being worked out has read so far.
        self.reading: set[Source] = set()
        # How many values are being worked out, one inside another.
        self.depth = 0
        self.values: dict[Hashable, Kept] = {}
        # By function, the value of each combatant, for as long as all of them are kept.
        self.for_all: dict[Hashable, list[Any]] = {}
        # The cards as they work in this chronicle, by id.
        self.cards: dict[str, Any] = {}
        self._readers: defaultdict[Source, set[Hashable]] = defaultdict(set)

    def copy(self) -> "ValueCache":
        memo = ValueCache()
        memo.values, memo.for_all, memo.cards = dict(self.values), dict(self.for_all), self.cards
        # The sets can be shared: they only grow, and a name too many costs no more than working a value out again.
        memo._readers = self._readers.copy()
        return memo

    def copy_for(self, state: Any) -> "ValueCache":
        """A copy for a `GameState` that branches off this cache's."""
        return self.copy()

    def keep(self, name: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        """Works out a value that is not kept yet."""
        value: T
        value, read = kept = self._work_out(compute, arguments)
        if value is not NOT_KEPT:
            self.values[name], readers = kept, self._readers
            for source in read:
                readers[source].add(name)
        if self.depth:
            self.reading |= read
        return value

    def share(self, name: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        """For a value that is outdated too soon to be worth keeping, but which other runs may come to as well.

        `name` must hold all that matters of the arguments, and the value no id of a wound, an effect or a prompt.
        """
        return compute(*arguments)

    def _work_out(self, compute: Callable[..., object], arguments: tuple[Any, ...]) -> Kept:
        outer, self.reading = self.reading, set()
        self.depth += 1
        try:
            return compute(*arguments), self.reading
        except BaseException:
            # Whoever catches it depends on what led to it.
            outer |= self.reading
            raise
        finally:
            self.depth -= 1
            self.reading = outer

    def note(self, before: Record | None, after: Record | None, fields: set[str]) -> None:
        """Forgets what a change to these fields of one record outdates."""
        for source in outdated(before, after, fields):
            if source is EVERYTHING:
                self.values, self.for_all, self.cards, self._readers = {}, {}, {}, defaultdict(set)
            for name in self._readers.pop(source, ()):
                self._forget(name)

    def _forget(self, name: Hashable) -> None:
        if self.values.pop(name, None) and type(name) is tuple:
            self.for_all.pop(name[0], None)
