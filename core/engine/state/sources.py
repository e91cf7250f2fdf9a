"""What a derived value can read, and which of those things a change to a record outdates."""

from core.model.damage import DamageKind
from core.model.records import Character, Chronicle, Combatant, Effect, Fight, OwnCard, Scene, Sheet, Wound
from core.model.saved import Record

# A record by its id, all records of a kind by its name, TIME, HOUR, EXTRA_ACTION, or a part of what has an id: its
# "effects" or "effects caused", or a character's "sheet", "arms", one of their fields, one "count", whether they have
# so many "wounds", their "damage" and "wound kinds", the cards they are "exposed" to, or the "hours" of one.
Source = int | str | tuple[int, str] | tuple[int, str, str | int]

EVERYTHING = "everything"
# The clock moves these fields in every record at once, and few values depend on them. Those that do must read TIME.
TIME = "time"
HOUR = "hour"
# Which extra action is under way, if any. Most turns leave that as it was.
EXTRA_ACTION = "extra action"
TIME_FIELDS = frozenset({"exposures", "seconds", "clock"})
ORDER_FIELDS = frozenset({"initiative", "initiative_change", "initiative_typed", "tiebreak", "action_lost"})
ARMS_FIELDS = frozenset({"weapons", "last_weapon", "last_weapon_dice"})
SHEET_FIELDS = frozenset(Sheet.field_names())


def changed_fields(before: Record | None, after: Record | None) -> set[str]:
    """None for a record that comes or goes."""
    if not (before and after):
        return set()
    old = vars(before)
    return {name for name, value in vars(after).items() if value is not old.get(name) and value != old.get(name)}


def outdated(before: Record | None, after: Record | None, fields: set[str]) -> list[Source]:
    if type(before) is Character and type(after) is Character:
        return _of_character(before, after, fields)
    if type(before) is Fight and type(after) is Fight and "scene" not in fields:
        is_extra = "+" in before.active or "+" in after.active
        return [after.KIND, after.id, EXTRA_ACTION] if is_extra else [after.KIND, after.id]
    if before and after:
        if fields <= TIME_FIELDS:
            is_new_hour = isinstance(before, Scene) and isinstance(after, Scene) and hour(before) != hour(after)
            return [TIME, HOUR] if is_new_hour else [TIME]
        if fields == {"serial"}:
            return []
        if fields == {"last_action"}:
            # No kept value reads it. The slots hold the record, so it must be read from the current one.
            return []
        if isinstance(after, Combatant) and fields <= ORDER_FIELDS:
            return [after.KIND, after.id, after.character]
        if isinstance(after, Combatant) and fields == {"out"}:
            return [after.KIND, after.id, after.character, (after.character, "sheet")]
    sources: list[Source] = []
    for record in filter(None, (before, after)):
        # These are read everywhere without a trace: the options, the scene's id, cards, and whether a fight is on.
        if isinstance(record, (Chronicle, Combatant, OwnCard, Fight)) and EVERYTHING not in sources:
            sources += [EVERYTHING, EXTRA_ACTION, HOUR]
        sources += [record.KIND, record.id]
        if isinstance(record, Effect):
            sources.append((record.host, "effects"))
            sources += [(cause, "effects caused") for cause in (record.source, record.by) if cause]
        elif isinstance(record, Character):
            sources += [(record.id, part) for part in ("sheet", "points", "counts", "arms", "damage", "wound kinds")]
    return sources


def hour(scene: Scene) -> int:
    return scene.clock // 3600


def extra_action(fight: Fight) -> str:
    """The id of the slot that is under way, if that is an extra action."""
    return fight.active if "+" in fight.active else ""


def wound_kinds(wounds: tuple[Wound, ...]) -> tuple[tuple[DamageKind, str], ...]:
    """Each kind of damage on a track, worst first, with the card that caused the last wound of that kind."""
    return tuple({wound.kind: wound.card for wound in wounds}.items())


def exposure_in_hours(sheet: Character, card: str) -> tuple[int, int]:
    """The whole hours under a card, and that card's own counter."""
    found = sheet.exposures.get(card)
    return (found.seconds // 3600, found.count) if found else (0, 0)


def _of_counts(before: Character, after: Character) -> list[Source]:
    old, new = before.counts, after.counts
    sources: list[Source] = [Character.KIND, (after.id, "counts")]
    for name in old | new:
        if old.get(name) != new.get(name):
            sources.append((after.id, "count", name))
    return sources


def _of_character(before: Character, after: Character, fields: set[str]) -> list[Source]:
    sources = _of_counts(before, after) if "counts" in fields else []
    if sources and len(fields) == 1:
        return sources
    if "exposures" in fields:
        sources.append(TIME)
        if before.exposures.keys() != after.exposures.keys():
            sources.append((after.id, "exposed"))
        for card in before.exposures | after.exposures:
            if exposure_in_hours(before, card) != exposure_in_hours(after, card):
                sources.append((after.id, "hours", card))
    if fields <= TIME_FIELDS:
        return sources
    sources.append(after.KIND)
    for field in fields:
        sources.append((after.id, field))
    sources.append(after.id)
    if "wounds" in fields:
        fewer, more = sorted((len(before.wounds), len(after.wounds)))
        for number in range(fewer, more):
            sources.append((after.id, "wounds", number + 1))
        sources.append((after.id, "damage"))
        if wound_kinds(before.wounds) != wound_kinds(after.wounds):
            sources.append((after.id, "wound kinds"))
    if not ARMS_FIELDS.isdisjoint(fields):
        sources.append((after.id, "arms"))
    if not SHEET_FIELDS.isdisjoint(fields):
        sources.append((after.id, "sheet"))
    return sources
