"""Chips, tray tiles, and what a drop would do."""

from typing import Literal, NamedTuple

from core.chronicle import OpenChronicle
from core.commands import ApplyEffect
from core.commands.effects import effect_card
from core.engine.effects import active_effects, effects
from core.engine.effects.chip_text import chip_text
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.game_list import HAZARD_GAME
from core.model.records import Combatant, Effect, Params, Zone
from core.packs.library import is_playable
from core.packs.pages import without_links
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import Param
from core.packs.schema.steps import EndStep, WeakenStep
from core.packs.schema.vocabulary import TAGS
from core.packs.wording import Wording
from core.text.english import counted, joined_with_commas

BORROWED_SHELVES = ("Tilts", "Hazards")


class Chip(NamedTuple):
    """`holders` are the combatants or the place that it is drawn for. A "reached" chip belongs to their place."""

    text: str
    style: Literal["personal", "place", "reached", "counter", "state", "note", "gear"]
    holders: tuple[int, ...] = ()
    card: str = ""
    effects: tuple[int, ...] = ()
    counter: str = ""
    stacks: int = 1
    most_stacks: int = 0
    # The part of the text that still shows when the chip is cut short: a timer, or the rounds in a gun.
    tail: str = ""

    @property
    def removable(self) -> bool:
        return self.style in ("personal", "place") and bool(self.effects)


class PlaceView(NamedTuple):
    id: int
    name: str
    is_zone: bool
    sheltered: bool
    present: int
    chips: tuple[Chip, ...]


class TrayTile(NamedTuple):
    card: str
    label: str
    name: str
    icon: str
    tray: str
    summary: str


class DropPreview(NamedTuple):
    title: str
    lines: list[str]
    reached: frozenset[int]
    icon: str


class Strength(NamedTuple):
    """The form of an effect's popover."""

    card: str
    page: str
    title: str
    params: list[Param]
    values: Params
    stacks: int | None
    most_stacks: int
    stacks_label: str
    timer: str
    instant: bool
    note: str
    lines: list[str]
    actions: list[tuple[str, str]]


def timer_of(play: GameState, effect: Effect) -> str:
    """The countdown on an effect's chip, if it has one."""
    if effect.delay:
        return f"in {counted(effect.delay, 'turn')}"
    return (
        effects.timer_text(play, effect.timer) if effect.timer and effect.timer.kind not in ("scene", "fight") else ""
    )


def places(table: OpenChronicle) -> list[PlaceView]:
    return table.state.cached("places", lambda: _places(table.state))


def _places(play: GameState) -> list[PlaceView]:
    found = []
    for place in roster.all_places(play):
        chips = tuple(
            Chip(
                chip_text(play, play.card(effect.card, effect.name), active_effects.context_of(effect, None)),
                "place",
                (place.id,),
                effect.card,
                (effect.id,),
                stacks=effect.stacks,
                most_stacks=play.card(effect.card, effect.name).rules.stacks,
                tail=timer_of(play, effect),
            )
            for effect in play.effects_on(place.id)
        )
        if isinstance(place, Zone):
            present = sum(who.zone == place.id for who in play.combatants)
            found.append(PlaceView(place.id, place.name, True, place.sheltered, present, chips))
        else:
            found.append(PlaceView(place.id, "Whole scene", False, False, len(play.combatants), chips))
    return found


def tiles(table: OpenChronicle) -> list[TrayTile]:
    return table.state.cached("tiles", lambda: _tiles(table.state))


def tray_names(table: OpenChronicle) -> list[str]:
    return list(dict.fromkeys(tile.tray for tile in tiles(table)))


def _tiles(play: GameState) -> list[TrayTile]:
    found = [
        TrayTile(
            entry["id"],
            entry.get("tile") or entry["name"],
            entry["name"],
            entry.get("icon", "sparkles"),
            entry["tray"],
            without_links(entry.get("summary", "")),
        )
        for game in dict.fromkeys((play.rules.id, HAZARD_GAME, "own"))
        for entry in play.library.outline(game).values()
        if "tray" in entry
        and is_playable(entry)
        and (game != HAZARD_GAME or game == play.rules.id or entry["shelf"] in BORROWED_SHELVES)
    ]
    first_of_each_name: dict[str, TrayTile] = {}
    for tile in found:
        first_of_each_name.setdefault(tile.card if tile.card.startswith("own/") else tile.name, tile)
    return list(first_of_each_name.values())


def _explained(play: GameState, card: Card, params: Params) -> list[str]:
    wording = Wording(card, lambda card_id: play.card(card_id).name, {**card.rules.defaults(), **params})
    rows = "\n".join(f"{label} {value}".strip() for label, value in wording.modifier_rows())
    lines = [f"{label}: {text}" for label, text in wording.trigger_lines()]
    return [without_links(line) for line in (rows, *lines) if line] or (
        [without_links(card.summary)] if card.summary else []
    )


def _target_names(play: GameState, targets: list[Combatant | roster.Place]) -> str:
    names = [play.name(one) if isinstance(one, Combatant) else roster.place_name(one) for one in targets]
    return joined_with_commas(names) if len(names) <= 3 else f"{len(names)} combatants"


def drop_preview(table: OpenChronicle, command: ApplyEffect) -> DropPreview:
    play = table.state
    card, targets = effect_card(play, command.effect), roster.targets(play, command.targets)
    reached = {
        who.id
        for one in targets
        for who in roster.reached_by(play, one)
        if not active_effects.is_immune(play, who, card)
    }
    params = {**card.rules.defaults(), **command.params}
    settings = ", ".join(effects.shown_parameters(card, params))
    lines = ([settings[:1].upper() + settings[1:]] if settings else []) + _explained(play, card, params)
    outcome = table.preview(command)
    lines += outcome.text.splitlines()[1:5] if outcome.ok else [outcome.text]
    if not isinstance(targets[0], Combatant):
        lines.append(f"Reaches {len(reached)} now, and whoever comes in.")
    title = f"{card.name}{' (adapted)' if card.adapted else ''} on {_target_names(play, targets)}"
    return DropPreview(title, lines, frozenset(reached), card.icon or "sparkles")


def usable_params(table: OpenChronicle, card_id: str, remembered: Params) -> Params:
    """Those of some remembered parameters that the card still takes."""
    rules = table.state.card(card_id).rules
    usable = {}
    for name, value in remembered.items():
        param = rules.named(name)
        if param and (param.choice({name: value}) if param.choices else value in range(param.min, param.max + 1)):
            usable[name] = value
    return usable


def strength(
    table: OpenChronicle,
    card_id: str,
    holders: tuple[int, ...],
    params: Params | None = None,
    effect_id: int | None = None,
) -> Strength:
    """For the card as it is on the first holder; `params` stand in if it has left no effect.

    `effect_id` says which is meant, where the holder has the card from several sources.
    """
    play = table.state
    targets = roster.targets(play, holders)
    who = targets[0] if isinstance(targets[0], Combatant) else None
    effect = play.find(Effect, effect_id) or effects.find_on(play, targets[0], card_id)
    sources = [one for one in active_effects.trigger_sources(play, who) if one.card.id == card_id] if who else []
    active = next((one for one in sources if effect_id in (None, one.frame.effect)), None)
    card = play.card(card_id, effect.name if effect else "")
    values = {**card.rules.defaults(), **(effect.params if effect else active.frame.params if active else params or {})}
    frame = active.frame if active else active_effects.context_of(effect, None) if effect else None
    actions = [
        (action.id, action.label)
        for action in (card.rules.action if frame else ())
        if not action.hidden and (who or all(isinstance(step, WeakenStep | EndStep) for step in action.steps))
    ]
    return Strength(
        card=card.id,
        page=card.page,
        title=f"{card.name} on {_target_names(play, targets)}",
        params=[param for param in card.rules.param if param.only in ("", "personal" if who else "place")],
        values=values,
        stacks=effect.stacks if effect and (card.rules.stacks > 1 or effect.stacks > 1) else None,
        most_stacks=card.rules.stacks or 99,
        stacks_label=card.rules.stacks_label or "Stacks",
        timer=effects.timer_text(play, effect.timer) if effect else "",
        instant=frame is None,
        note=effect.note if effect else "",
        lines=_explained(play, card, values),
        actions=actions,
    )


def held(table: OpenChronicle, card_id: str, holders: tuple[int, ...]) -> tuple[int, ...]:
    """The ids of a card's effects on some combatants or places."""
    play = table.state
    return tuple(one.id for target in roster.targets(play, holders) if (one := effects.find_on(play, target, card_id)))


def people_at(table: OpenChronicle, targets: tuple[int, ...]) -> tuple[int, ...]:
    """The combatants named, and those standing in the zones named."""
    return tuple(who.id for who in table.state.combatants if who.id in targets or who.zone in targets)


def spared_from(table: OpenChronicle, who_id: int) -> list[tuple[int, str]]:
    play = table.state
    who = play.get(Combatant, who_id)
    here = [effect for place in roster.places_of(play, who) for effect in play.effects_on(place.id)]
    return [(effect.id, effect.name) for effect in here if who.character in effect.spared]


def improvised_subjects(table: OpenChronicle) -> list[tuple[str, str]]:
    """What an effect made on the spot can change."""
    rules = table.state.rules
    tags = ("physical", "mental", "social", "attack", "ranged", "perception", "sight", "hearing", "movement")
    subjects = [("all", "all rolls"), *((tag, f"{TAGS[tag]} rolls") for tag in tags)]
    subjects += [("difficulty", "difficulty")] if rules.default_difficulty is not None else []
    derived = [one for one in rules.traits if one.assumed is None or one.category]
    return subjects + [(one.name, one.name) for one in derived if one.key not in rules.resources]
