"""What a derived value can read, and which of those things a change to a record outdates."""

from core.model.records import Character, Chronicle, Combatant, Effect, Fight, OwnCard, Scene, Sheet
from core.model.saved import Record

# A record by its id, all records of a kind by its name, TIME, HOUR, or a part of what has an id: its "effects", or a
# character's "sheet", one of their fields, one "count", whether they have so many "wounds", or the cards they are
# "exposed" to.
Source = int | str | tuple[int, str] | tuple[int, str, str | int]

EVERYTHING = "everything"
# The clock moves these fields in every record at once, and few values depend on them. Those that do must read TIME.
TIME = "time"
HOUR = "hour"
TIME_FIELDS = frozenset({"exposures", "seconds", "clock"})
ORDER_FIELDS = frozenset({"initiative", "initiative_change", "initiative_typed", "tiebreak", "action_lost"})
SHEET_FIELDS = frozenset(Sheet.field_names())


def changed_fields(before: Record | None, after: Record | None) -> set[str]:
    """None for a record that comes or goes."""
    if not (before and after):
        return set()
    old = vars(before)
    return {name for name, value in vars(after).items() if value is not old.get(name) and value != old.get(name)}


def outdated(before: Record | None, after: Record | None, fields: set[str]) -> list[Source]:
    if isinstance(before, Character) and isinstance(after, Character):
        return _of_character(before, after, fields)
    if before and after:
        if fields <= TIME_FIELDS:
            is_new_hour = isinstance(before, Scene) and isinstance(after, Scene) and hour(before) != hour(after)
            return [TIME, HOUR] if is_new_hour else [TIME]
        if fields == {"serial"}:
            return []
        if fields == {"last_action"}:
            # No kept value reads it, though the slots hold the record.
            return [after.KIND]
        if isinstance(after, Combatant) and fields <= ORDER_FIELDS:
            return [after.KIND, after.id, after.character]
        if isinstance(after, Combatant) and fields == {"out"}:
            return [after.KIND, after.id, after.character, (after.character, "sheet")]
    sources: list[Source] = []
    for record in filter(None, (before, after)):
        # These are read everywhere without a trace: the options, the scene's id, cards, and whether a fight is on.
        starts_or_ends_a_fight = isinstance(record, Fight) and not (before and after)
        if isinstance(record, (Chronicle, Combatant, OwnCard)) or starts_or_ends_a_fight:
            return [EVERYTHING]
        sources += [record.KIND, record.id]
        if isinstance(record, Effect):
            sources.append((record.host, "effects"))
        elif isinstance(record, Character):
            sources += [(record.id, part) for part in ("sheet", "points", "counts")]
    return sources


def hour(scene: Scene) -> int:
    return scene.clock // 3600


def _of_character(before: Character, after: Character, fields: set[str]) -> list[Source]:
    sources: list[Source] = []
    if "exposures" in fields and before.exposures.keys() != after.exposures.keys():
        sources.append((after.id, "exposed"))
    if fields <= TIME_FIELDS:
        return [TIME, *sources]
    if "exposures" in fields:
        sources.append(TIME)
    sources.append(after.KIND)
    sources += [(after.id, field) for field in fields]
    if "counts" in fields:
        sources += {(after.id, "count", name) for name, _ in before.counts.items() ^ after.counts.items()}
        if len(fields) == 1:
            return sources
    sources.append(after.id)
    if "wounds" in fields:
        fewer, more = sorted((len(before.wounds), len(after.wounds)))
        sources += [(after.id, "wounds", number + 1) for number in range(fewer, more)]
    if fields & SHEET_FIELDS:
        sources.append((after.id, "sheet"))
    return sources
