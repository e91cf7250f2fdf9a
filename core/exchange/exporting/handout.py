"""What a scene needs on paper, with every number and word worked out."""

from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.engine.effects import active_effects
from core.engine.effects.chip_text import chip_text
from core.engine.procedures import gear
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.turns import order
from core.engine.values import derive, health, own_traits, points
from core.model.damage import DAMAGE_KINDS
from core.model.records import Combatant, Zone
from core.model.state import plain_text
from core.packs import pages
from core.packs.schema.cards import Card
from core.packs.schema.vocabulary import TAGS
from core.text.english import signed

Pairs = tuple[tuple[str, str], ...]
PRINTED = "Printed values"


class Points(NamedTuple):
    """`most` is None where only the player's sheet could say."""

    name: str
    left: int
    most: int | None


class Track(NamedTuple):
    """One combatant's part of an entry. `boxes` holds each box's penalty; without any, health is written in."""

    name: str
    label: str
    boxes: tuple[str, ...]
    points: tuple[Points, ...]
    now: str


class HandoutEntry(NamedTuple):
    """A combatant, or the members of a group who have the same sheet. An empty number is one to write in."""

    name: str
    byline: str
    initiative: str
    numbers: Pairs
    lines: Pairs
    tracks: tuple[Track, ...] = ()


def entries(table: OpenChronicle) -> list[HandoutEntry]:
    play, found = table.state, []
    for slot in order.slots(play):
        if slot.extra:
            continue
        alike: dict[HandoutEntry, list[Combatant]] = {}
        for who in slot.members:
            alike.setdefault(_entry(play, who), []).append(who)
        for entry, members in alike.items():
            name = f"{order.slot_name(play, slot)} ×{len(members)}" if members[1:] else play.name(members[0])
            found.append(entry._replace(name=name, tracks=tuple(_track(play, who) for who in members)))
    return found


def setting(table: OpenChronicle) -> Pairs:
    """The places with what lies on them, and the scene's notes."""
    play, found = table.state, []
    for place in roster.all_places(play):
        told = [
            chip_text(play, play.card(effect.card, effect.name), active_effects.context_of(effect, None))
            for effect in play.effects_on(place.id)
        ]
        if isinstance(place, Zone):
            found.append((place.name, "; ".join((["sheltered"] if place.sheltered else []) + told) or "clear"))
        else:
            found.append(("Whole scene", "; ".join(told)))
    return tuple(pair for pair in (*found, ("Notes", play.scene.notes.strip())) if pair[1])


def _entry(play: GameState, who: Combatant) -> HandoutEntry:
    sheet, zone = play.character(who), play.find(Zone, who.zone)
    byline = [
        "player" if sheet.pc else "",
        play.rules.byline(play, who),
        zone.name if zone else "",
        "hidden" if who.hidden else "",
    ]
    return HandoutEntry(
        name="",
        byline=" · ".join(filter(None, byline)),
        initiative="" if who.initiative is None else str(order.total_of(who)),
        numbers=_numbers(play, who),
        lines=_lines(play, who),
    )


def _meters(play: GameState) -> dict[str, str]:
    return {column.trait: column.title for column in play.rules.columns if column.style != "number"}


def _numbers(play: GameState, who: Combatant) -> Pairs:
    rules, written = play.rules, play.character(who).traits
    in_columns = [column.trait for column in rules.columns]
    elsewhere = {"health", rules.health_resource, *_meters(play)}
    found = []
    for trait in rules.traits:
        if trait.key in elsewhere or trait.group not in (PRINTED, "") or not play.in_edition(trait.only):
            continue
        value = derive.trait(play, who, trait.key)
        unknown = derive.is_unknown(play, who, value)
        derived = trait.group == PRINTED and trait.assumed is None and value.total and not unknown
        if trait.key in in_columns or written.get(trait.key) or derived:
            found.append((trait.name, "" if unknown else str(value.total)))
    return tuple(found)


def _lines(play: GameState, who: Combatant) -> Pairs:
    sheet = play.character(who)
    groups: dict[str, list[str]] = {}
    for trait in (*play.rules.traits, *own_traits.of(play, who)):
        if trait.key in sheet.traits and trait.group not in (PRINTED, "") and trait.key not in _meters(play):
            groups.setdefault(trait.group, []).append(f"{trait.name}\u00a0{sheet.traits[trait.key]}")
    pools = [
        " ".join(filter(None, [name, str(pool.dice), pool.damage, *(TAGS.get(tag, tag).lower() for tag in pool.tags)]))
        for name, pool in sheet.pools.items()
    ]
    byline = play.rules.byline(play, who).casefold()
    words = {name: play.rules.shown_word(play, who, name) for name in sheet.words}
    found = [
        *((name.capitalize(), word) for name, word in words.items() if word.casefold() not in byline),
        *((group, ", ".join(ratings)) for group, ratings in groups.items()),
        ("Pools", "; ".join(pools)),
        *((card.name, _figures(play, card)) for card in map(play.card, filter(None, (*sheet.weapons, sheet.worn)))),
        ("Immune to", ", ".join(sheet.immunities)),
        ("Notes", sheet.notes.strip()),
    ]
    return tuple(pair for pair in found if pair[1])


def _figures(play: GameState, card: Card) -> str:
    page = pages.page(card, play.library, play.house_rules)
    rows = next((block.rows for block in page.blocks if block.rows), [])
    return ", ".join("\u00a0".join(map(plain_text, row)) for row in rows) or plain_text(page.summary) or "carried"


def _track(play: GameState, who: Combatant) -> Track:
    sheet, rules = play.character(who), play.rules
    meters = {rules.health_resource: ""} if rules.health_resource else {}
    found = []
    for resource in {**meters, **_meters(play)}:
        value = derive.trait(play, who, resource)
        most = None if derive.is_unknown(play, who, value) else value.total
        if most != 0:
            found.append(Points(points.label(play, resource), points.remaining(play, who, resource), most))
    found += [Points(name, counter.value, counter.most) for name, counter in sheet.counters.items()]
    penalties = [] if sheet.paper else health.felt_penalties(play, who)
    return Track(
        name=sheet.name,
        label="" if rules.health_resource else sheet.track or "Health",
        boxes=tuple(signed(penalty) if penalty and not sheet.painless else "" for penalty in penalties),
        points=tuple(found),
        now="; ".join(filter(None, _state(play, who, found))),
    )


def _state(play: GameState, who: Combatant, meters: list[Points]) -> list[str]:
    kinds, state = [wound.kind for wound in play.character(who).wounds], play.rules.state(play, who)
    return [
        "out" if who.out else (state if state != "ok" else ""),
        ", ".join(f"{kinds.count(kind)} {kind}" for kind in reversed(DAMAGE_KINDS) if kind in kinds),
        *(f"{one.name} {one.left} of {one.most}" for one in meters if one.most not in (None, one.left)),
        *(f"{name} {one.value}" for name, one in play.character(who).counters.items() if one.most is None),
        *(
            f"{left} in the {card.name}"
            for card in gear.in_hand(play, who)
            if (left := gear.rounds_left(play, who, card)) is not None and play.character(who).weapons.get(card.id)
        ),
        *(
            chip_text(play, play.card(effect.card, effect.name), active_effects.context_of(effect, who))
            for effect in play.effects_on(who.character)
        ),
    ]
