"""Lets many runs from one state work a derived value out once, for all of them that come to the same situation.

A value is filed under the stamps of what it read (`stamps.py`).
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from copy import copy
from operator import itemgetter
from typing import Any

from core.engine.state.cache import NOT_KEPT, Kept, T, ValueCache
from core.engine.state.game_state import NO_ROWS, GameState
from core.engine.state.sources import EVERYTHING, Source, outdated
from core.engine.state.stamps import (
    COMBATANT_FIELDS,
    UNCHANGED,
    UPHEAVALS,
    VARIED,
    Differences,
    SourceNumbers,
    Stamps,
    whatever_the_ids,
)
from core.engine.values.parts import Pool, Value
from core.model.records import Combatant, Effect
from core.model.saved import Record
from core.model.state import Rows
from core.packs.schema.steps import RollStep

MOST_VALUES = 40_000

# Picks the stamps of some sources.
Picker = Callable[[Stamps], Hashable]


class _Files:
    def __init__(self) -> None:
        self.numbers, self.differences = SourceNumbers(), Differences()
        # By name, then by the sources read, then by their stamps.
        self.values: dict[Hashable, dict[Picker, dict[Hashable, Kept]]] = {}
        self.count = 0
        # The names of the values that have read each source in any run.
        self.readers: defaultdict[Source, set[Hashable]] = defaultdict(set)
        # What a run can begin with: its stamps, and by the stamp of EVERYTHING, the values that read no change.
        self.first_stamps: dict[int, int] = {}
        self.first_values: defaultdict[int, dict[Hashable, Kept]] = defaultdict(dict)
        # One copy of each set of sources.
        self.reads: dict[frozenset[Source], set[Source]] = {}
        self._pickers: dict[frozenset[Source], Picker] = {}

    @property
    def is_full(self) -> bool:
        return max(self.count, len(self.differences), len(self.numbers)) >= MOST_VALUES

    def add(self, name: Hashable, sources: frozenset[Source], stamps: Stamps, kept: Kept) -> None:
        if (pick := self._pickers.get(sources)) is None:
            numbers = [self.numbers[source] for source in sources]
            pick = self._pickers[sources] = itemgetter(UPHEAVALS, *numbers)
            self.first_stamps |= dict.fromkeys(numbers, UNCHANGED)
        self.values.setdefault(name, {}).setdefault(pick, {})[pick(stamps)] = kept
        self.count += 1


class SharedValues:
    """What the runs from one state have worked out so far. Once it is full, the next run begins it afresh."""

    def __init__(self) -> None:
        self._files = _Files()

    def for_a_run(self) -> _Files:
        if self._files.is_full:
            self._files = _Files()
        return self._files


class SharingCache(ValueCache):
    """The cache of one run, which began with the records in `start`."""

    is_shared = True

    def __init__(self, shared: SharedValues, start: Rows, run: GameState) -> None:
        super().__init__()
        self._files = files = shared.for_a_run()
        self._run, self._readers = run, files.readers
        self._stamps = Stamps(start, run, files.numbers, files.differences)
        self._stamps |= files.first_stamps
        self.values = dict(files.first_values[UNCHANGED])
        self._is_untouched = True

    def copy_for(self, state: GameState) -> "SharingCache":
        memo = copy(self)
        memo.values, memo.for_all, memo.reading = dict(self.values), dict(self.for_all), set()
        memo._run, memo._stamps = state, self._stamps.copy_for(state)
        return memo

    def share(self, name: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        kept = self._filed(name) or self._file(name, compute, arguments, is_kept=False)
        if self.depth:
            self.reading |= kept[1]
        return kept[0]  # type: ignore[no-any-return]

    def keep(self, name: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        kept = self._filed(name) or self._file(name, compute, arguments, is_kept=True)
        if kept[0] is not NOT_KEPT:
            self.values[name] = kept
        if self.depth:
            self.reading |= kept[1]
        return kept[0]  # type: ignore[no-any-return]

    def _filed(self, name: Hashable) -> Kept | None:
        if shapes := self._files.values.get(name):
            for pick, values in shapes.items():
                if kept := values.get(pick(self._stamps)):
                    return kept
        return None

    def _file(self, name: Hashable, compute: Callable[..., object], arguments: tuple[Any, ...], is_kept: bool) -> Kept:
        value, read = kept = self._work_out(compute, arguments)
        if value is NOT_KEPT:
            return kept
        files = self._files
        stamps = set(map(self._stamps.__getitem__, map(files.numbers.__getitem__, read)))
        if is_kept:
            for source in read:
                if name not in (readers := files.readers[source]):
                    readers.add(name)
                    files.count += 1
        if VARIED not in stamps and not files.is_full:
            kept = value, files.reads.setdefault(frozenset(read), read)
            is_alike = not is_kept or _holds_no_ids(value, self._run.rows.get(Effect.KIND, NO_ROWS))
            files.add(name, frozenset(map(whatever_the_ids, read) if is_alike else read), self._stamps, kept)
            if is_kept and stamps <= {UNCHANGED}:
                files.first_values[self._stamps[UPHEAVALS]][name] = kept
        return kept

    def note(self, before: Record | None, after: Record | None, fields: set[str]) -> None:
        sources, kind = outdated(before, after, fields), type(after or before)
        if kind is Combatant and after and sources and EVERYTHING not in sources:
            # Unlike the views, the rules read `out` and `action_lost` only from the current record.
            sources = [after.id if field in COMBATANT_FIELDS else after.KIND for field in fields]
        elif kind is Effect:
            sources += map(whatever_the_ids, list(sources))
        numbers, stamps, readers = self._files.numbers, self._stamps, self._readers
        for source in sources:
            if (number := numbers.get(source)) is None:
                continue
            if source is EVERYTHING:
                self._note_upheaval(before, after)
                continue
            stamps.pop(number, None)
            for name in readers.get(source, ()):
                if (kept := self.values.get(name)) and source in kept[1]:
                    self._forget(name)
        self._is_untouched = False

    def _note_upheaval(self, before: Record | None, after: Record | None) -> None:
        """A fight's start is one, and it is often the first change of a run."""
        self._stamps.note_upheaval(before, after)
        self.values = dict(self._files.first_values[self._stamps[UPHEAVALS]]) if self._is_untouched else {}
        self.for_all, self.cards = {}, {}


def _holds_no_ids(value: object, effects: dict[int, Record]) -> bool:
    if value is None or isinstance(value, (Value, Pool, RollStep, str, bool, float)):
        return True
    if isinstance(value, int):
        return value not in effects
    return isinstance(value, (tuple, list, set)) and all(_holds_no_ids(one, effects) for one in value)
