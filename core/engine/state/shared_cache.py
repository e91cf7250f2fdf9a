"""Lets many runs from one state work a derived value out once, for all of them that come to the same situation.

Each source has a stamp, which says how it differs from the state that all began with. A value is filed under the stamps
of what it read. Stamps leave out the ids of wounds and the numbers of initiative: a value that needs those must read
them through `GameState.wounds` and `GameState.combatants`. A value that holds no ids is also filed without those of
new effects.
"""

from collections.abc import Callable, Hashable, Iterable

from core.engine.state.cache import NOT_KEPT, Kept, ValueCache
from core.engine.state.sources import EVERYTHING, SHEET_FIELDS, TIME, Source
from core.engine.values.parts import Pool, Value
from core.model.records import Character, Combatant, Effect
from core.model.saved import Record
from core.packs.schema.steps import RollStep

MOST_VALUES = 40_000
# The stamp of a source that is unlikely to be the same twice. What reads one is not filed.
VARIED = frozenset({"varied"})
UNSTAMPED_FIELDS = frozenset(
    {"initiative", "initiative_change", "initiative_typed", "tiebreak", "last_action", "counts", "exposures"}
)

Stamp = frozenset[Hashable]


class SharedValues:
    """What the runs from one state have worked out so far: by name, then by the sources read, then by their stamps."""

    def __init__(self) -> None:
        self.by_name: dict[Hashable, dict[tuple[Source, ...], dict[tuple[Stamp | None, ...], Kept]]] = {}
        # One copy of each stamp, since comparing by identity is quick.
        self.stamps: dict[Stamp, Stamp] = {}
        self.orders: dict[frozenset[Source], tuple[Source, ...]] = {}
        self._size = 0

    def add(self, name: Hashable, sources: tuple[Source, ...], stamps: tuple[Stamp | None, ...], kept: Kept) -> None:
        if self._size == MOST_VALUES:
            self.by_name, self.stamps, self.orders, self._size = {}, {}, {}, 0
        self.by_name.setdefault(name, {}).setdefault(sources, {})[stamps] = kept
        self._size += 1


class SharingCache(ValueCache):
    """The cache of one run."""

    def __init__(self, shared: SharedValues) -> None:
        super().__init__()
        self._shared = shared
        self._stamps: dict[Source, Stamp] = {}
        # By host and id, what each effect that has changed is now, and the ids that this run has made.
        self._effects: dict[int, dict[int, str]] = {}
        self._new_effects: set[int] = set()

    def _work_out(self, name: Hashable, compute: Callable[[], object]) -> Kept:
        stamp_of = self._stamps.get
        if shapes := self._shared.by_name.get(name):
            for sources, values in shapes.items():
                if kept := values.get(tuple(map(stamp_of, sources))):
                    return kept
        value, read = kept = super()._work_out(name, compute)
        if value is not NOT_KEPT and VARIED not in map(stamp_of, read):
            filed = frozenset(map(_whatever_the_ids, read) if _holds_no_ids(value) else read)
            sources = self._shared.orders.setdefault(filed, (EVERYTHING, *filed))
            self._shared.add(name, sources, tuple(map(stamp_of, sources)), kept)
        return kept

    def note(self, before: Record | None, after: Record | None, fields: set[str]) -> list[Source]:
        sources = super().note(before, after, fields)
        if isinstance(before, Character) and isinstance(after, Character):
            for source in sources:
                if self._stamps.get(source) is not VARIED:
                    self._toggle(source, _character_facts(source, before, after, fields))
        elif before and isinstance(after, Combatant):
            self._stamps[after.KIND] = VARIED
            if lasting := fields - UNSTAMPED_FIELDS:
                for source in sources:
                    self._toggle(source, _facts(before, after, lasting))
        else:
            is_effect = isinstance(before or after, Effect)
            for source in set(sources):
                if source == EVERYTHING or (is_effect and isinstance(source, tuple)):
                    self._toggle(source, {repr(one) for one in (before, after) if one})
                else:
                    self._stamps[source] = VARIED
            if is_effect and TIME not in sources:
                self._note_effect(before, after)
        return sources

    def _note_effect(self, before: Record | None, after: Record | None) -> None:
        """Every run gives its new effects other ids, so this stamp has only their order."""
        if before is None and after:
            self._new_effects.add(after.id)
        for effect, is_current in ((before, False), (after, True)):
            if isinstance(effect, Effect):
                changed = self._effects.setdefault(effect.host, {})
                changed[effect.id] = repr(effect.replace(id=0, seconds=0)) if is_current else ""
                old = [(one, now) for one, now in changed.items() if one not in self._new_effects]
                new = tuple(now for one, now in sorted(changed.items()) if now and one in self._new_effects)
                source = _whatever_the_ids((effect.host, "effects"))
                self._stamps.pop(source, None)
                self._toggle(source, {*old, new} if new else {*old})

    def _toggle(self, source: Source, facts: set[Hashable] | Stamp) -> None:
        """What was true before a change and what is true after it both toggle, so changing back restores a stamp."""
        stamp = self._stamps.pop(source, frozenset())
        if stamp is VARIED or facts is VARIED:
            self._stamps[source] = VARIED
        elif stamp := stamp ^ facts:
            self._stamps[source] = self._shared.stamps.setdefault(stamp, stamp)


def _whatever_the_ids(source: Source) -> Source:
    return (source[0], "effects", "alike") if isinstance(source, tuple) and source[1] == "effects" else source


def _holds_no_ids(value: object) -> bool:
    """A bare number could be an id."""
    if value is None or isinstance(value, (Value, Pool, RollStep, str, bool, float)):
        return True
    return isinstance(value, (tuple, list, set)) and all(map(_holds_no_ids, value))


def _facts(before: Record, after: Record, fields: Iterable[str]) -> set[Hashable]:
    facts: set[Hashable] = set()
    for field in fields:
        for record in (before, after):
            value = getattr(record, field)
            plain = tuple([(wound.kind, wound.card) for wound in value]) if field == "wounds" else repr(value)
            facts ^= {(record.id, field, plain)}
    return facts


def _character_facts(source: Source, before: Character, after: Character, fields: set[str]) -> set[Hashable] | Stamp:
    match source:
        case (_, "count", str(name)):
            return {before.counts.get(name, 0)} ^ {after.counts.get(name, 0)}
        case (_, "counts"):
            return set(before.counts.items() ^ after.counts.items())
        case (_, "wounds", _):
            return {True}
        case (_, "exposed"):
            return set(before.exposures.keys() ^ after.exposures.keys())
        case (_, "sheet"):
            return _facts(before, after, fields & SHEET_FIELDS)
        case (_, str(field)) if field != "wounds":
            return _facts(before, after, [field])
        case int():
            return _facts(before, after, fields - UNSTAMPED_FIELDS)
    return VARIED
