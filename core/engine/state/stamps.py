"""Tells when two runs from one state agree about a source.

A stamp is a number for the way in which a source differs from the start. Stamps leave out the ids of wounds and the
numbers of initiative: a value that needs those must read them through `GameState.wounds` and `GameState.combatants`.
"""

from collections.abc import Hashable, Iterable
from typing import Any

from core.engine.state.game_state import NO_ROWS, GameState
from core.engine.state.sources import (
    ARMS_FIELDS,
    EVERYTHING,
    EXTRA_ACTION,
    HOUR,
    SHEET_FIELDS,
    TIME,
    TIME_FIELDS,
    Source,
    changed_fields,
    exposure_in_hours,
    extra_action,
    hour,
    wound_kinds,
)
from core.model.records import RECORDS, Character, Combatant, Effect, Fight, Scene
from core.model.saved import Record
from core.model.state import Rows

UNCHANGED = 0
# The number of the source EVERYTHING.
UPHEAVALS = 0
# The stamp of a source that is unlikely to be the same twice.
VARIED = -1
EFFECT_PARTS = ("effects", "effects caused")
BODY_FIELDS = sorted(set(Character.field_names()) - SHEET_FIELDS - {"wounds", "counts", "exposures"})
COMBATANT_FIELDS = ("out", "action_lost")


class Differences(dict[Hashable, int]):
    """Numbers each difference from 1."""

    def __missing__(self, difference: Hashable) -> int:
        number = self[difference] = len(self) + 1
        return number


class SourceNumbers(dict[Source, int]):
    """Numbers each source, since a number is much quicker to look up."""

    def __init__(self) -> None:
        super().__init__({EVERYTHING: UPHEAVALS})
        self.sources: list[Source] = [EVERYTHING]

    def __missing__(self, source: Source) -> int:
        number = self[source] = len(self.sources)
        self.sources.append(source)
        return number


class Stamps(dict[int, int]):
    """One run's, by the source's number. One that is missing is worked out from the records, so a change removes it."""

    def __init__(self, start: Rows, now: GameState, numbers: SourceNumbers, differences: Differences) -> None:
        super().__init__({UPHEAVALS: UNCHANGED})
        self._start, self._now, self._numbers, self._differences = start, now, numbers, differences

    def copy_for(self, state: GameState) -> "Stamps":
        twin = Stamps(self._start, state, self._numbers, self._differences)
        twin |= self
        return twin

    def note_upheaval(self, before: Record | None, after: Record | None) -> None:
        """Notes a change that outdates everything."""
        self[UPHEAVALS] = self._differences[self[UPHEAVALS], repr(before), repr(after)]

    def __missing__(self, number: int) -> int:
        source = self._numbers.sources[number]
        if isinstance(source, tuple):
            difference = self._of_part(source)
        else:
            difference = self._of_record(source) if isinstance(source, int) else self._of_name(source)
        stamp = self[number] = (
            VARIED if difference is None else self._differences[difference] if difference else UNCHANGED
        )
        return stamp

    # Each of these gives something false if the source is as it was, and None if it is VARIED.

    def _of_name(self, name: str) -> Hashable:
        if name == EXTRA_ACTION:
            was, now = (_extra_actions(rows) for rows in (self._start, self._now.rows))
            return was != now and (now,)
        if name == HOUR:
            earlier, later = self._versions(Scene.KIND, self._now.chronicle.scene)
            return hour(later) - hour(earlier) if earlier else None
        if name == TIME:
            return None
        records = self._now.rows.get(name, NO_ROWS)
        return () if records == self._start.get(name, NO_ROWS) else None if records else "none left"

    def _versions(self, kind: str, record_id: int) -> tuple[Any, Any]:
        return self._start.get(kind, NO_ROWS).get(record_id), self._now.rows.get(kind, NO_ROWS).get(record_id)

    def _of_record(self, record_id: int) -> Hashable:
        for kind in (Character.KIND, Combatant.KIND, *RECORDS):
            if record_id in self._start.get(kind, NO_ROWS):
                break
        was, now = self._versions(kind, record_id)
        if was is None or now is None:
            return None
        if kind == Combatant.KIND:
            return _changes(was, now, COMBATANT_FIELDS)
        if kind != Character.KIND:
            return () if changed_fields(was, now) <= TIME_FIELDS else None
        wounds, body = _plain_wounds(now), _changes(was, now, BODY_FIELDS)
        sheet = self[self._numbers[record_id, "sheet"]]
        return (sheet, wounds, body) if sheet or body or wounds != _plain_wounds(was) else ()

    def _of_part(self, source: tuple[Any, ...]) -> Hashable:
        owner, part = source[0], source[1]
        if part in EFFECT_PARTS:
            return self._of_effects(owner, part, with_new_ids=len(source) == 2)
        try:
            was: Any = self._start[Character.KIND][owner]
            now: Any = self._now.rows[Character.KIND][owner]
        except KeyError:
            return None
        if part == "count":
            return now.counts.get(source[2], 0) - was.counts.get(source[2], 0)  # type: ignore[no-any-return]
        if part == "damage":
            kinds = [wound.kind for wound in now.wounds]
            return kinds != [wound.kind for wound in was.wounds] and (*kinds, "")
        if part == "counts":
            return frozenset(was.counts.items() ^ now.counts.items())
        if part == "wounds":
            if len(source) == 2:
                return () if was.wounds == now.wounds else None
            return (len(was.wounds) >= source[2]) != (len(now.wounds) >= source[2])  # type: ignore[no-any-return]
        if part == "wound kinds":
            return (told := wound_kinds(now.wounds)) != wound_kinds(was.wounds) and (told,)
        if part == "hours":
            return (hours := exposure_in_hours(now, source[2])) != exposure_in_hours(was, source[2]) and hours
        if part == "exposed":
            return frozenset(was.exposures.keys() ^ now.exposures.keys())
        if part == "sheet":
            return _changes(was, now, SHEET_FIELDS)
        return _changes(was, now, ARMS_FIELDS if part == "arms" else [part])

    def _of_effects(self, owner: int, part: str, with_new_ids: bool) -> Hashable:
        old = self._start.get(Effect.KIND, NO_ROWS)

        def told(rows: Rows) -> list[str]:
            effects: Any = rows.get(Effect.KIND, NO_ROWS).values()
            return [
                repr(one.replace(id=one.id if with_new_ids or one.id in old else 0, seconds=0))
                for one in effects
                if owner in ((one.host,) if part == "effects" else (one.source, one.by))
            ]

        return (now := told(self._now.rows)) != told(self._start) and (len(now), *now)


def whatever_the_ids(source: Source) -> Source:
    """Every run gives its new effects other ids. A value that holds none can do with a stamp that leaves them out."""
    return (
        (*source, "alike") if isinstance(source, tuple) and len(source) == 2 and source[1] in EFFECT_PARTS else source
    )


def _extra_actions(rows: Rows) -> tuple[str, ...]:
    fights: Any = rows.get(Fight.KIND, NO_ROWS).values()
    return tuple(filter(None, map(extra_action, fights)))


def _plain_wounds(sheet: Character) -> tuple[tuple[str, str], ...]:
    return tuple([(wound.kind, wound.card) for wound in sheet.wounds])


def _changes(was: Record, now: Record, fields: Iterable[str]) -> tuple[tuple[str, str], ...]:
    old, new = vars(was), vars(now)
    return tuple([(name, repr(new[name])) for name in fields if new[name] is not old[name] and new[name] != old[name]])
