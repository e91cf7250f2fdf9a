"""Pools and traits with their parts. For a player character, a guess is never shown as a fact."""

from collections.abc import Iterable
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.engine.game import Preset
from core.engine.state.game_state import GameState
from core.engine.values import derive, health, own_traits, pools, sums
from core.engine.values.parts import RANGES, Part, PartRole, Pool, PoolRequest, Value, total
from core.errors import Rejected
from core.model.progress import Progress
from core.model.records import Combatant
from core.packs.schema.vocabulary import TAGS

SITUATION_TAGS = ("attack", "ranged", "perception", "sight", "hearing", "movement", "full-speed", "manual")
CATEGORY_TAGS = ("physical", "mental", "social")


MOST_LIKELY_SUCCESSES = 20
# Beside a modifier that depends on a paper sheet, such as Unskilled.
IF_IT_APPLIES = "if it applies"


class PartView(NamedTuple):
    """`ask` is the trait to write on the sheet if the Storyteller fills this part in; `owner`'s, if it is set."""

    label: str
    shown: str
    note: str = ""
    card: str = ""
    key: str = ""
    on: bool = True
    ask: str = ""
    owner: int | None = None
    # Only the player's paper sheet has its value.
    is_unknown: bool = False


class PoolView(NamedTuple):
    size: str
    chance: str = ""
    odds: str = ""
    parts: tuple[PartView, ...] = ()
    difficulty: int | None = None
    difficulty_unknown: bool = False
    risk: str = ""
    problem: str = ""
    # `size` without the difficulty.
    dice: str = ""
    # A larger count of successes is more likely a slip, such as two faces typed without a space.
    most_likely: int = MOST_LIKELY_SUCCESSES


class TraitView(NamedTuple):
    name: str
    owner: str
    shown: str
    printed: str
    parts: tuple[PartView, ...]


class RollChoices(NamedTuple):
    traits: list[tuple[str, list[str]]]
    presets: list[Preset]
    boosts: list[tuple[str, str]]
    situations: list[tuple[str, str]]
    ranges: tuple[str, ...]
    splits: bool
    tallies: list[tuple[int, str]]
    vehicles: dict[str, int]


def part_view(play: GameState, who: Combatant | None, part: Part) -> PartView:
    who = play.find(Combatant, part.owner[0]) if part.owner else who
    secret = part.assumed and who is not None and not derive.may_assume(play, who)
    note = part.reason if not part.on else "assumed" if part.assumed and not secret else part.origin
    label, trait = part.label, play.rules.trait_by_key.get(part.trait)
    is_rating = bool(part.trait) or part.operation == "base"
    if secret and not is_rating:
        note = IF_IT_APPLIES
    elif part.assumed and part.lacks and trait:
        label, note = trait.name, f"for {part.label}"
    return PartView(
        label=label,
        shown="?" if secret and is_rating else part.shown,
        note=note,
        card=part.card,
        key=part.key,
        on=part.on,
        ask=trait.key if part.assumed and trait else "",
        owner=part.owner[0] if part.owner else None,
        is_unknown=secret and is_rating,
    )


def shown(play: GameState, who: Combatant, value: Value) -> str:
    is_unknown = derive.is_unknown(play, who, value) and not value.fixed
    return f"? {value.relative()}".strip() if is_unknown else str(value.total)


def _dice_text(play: GameState, pool: Pool) -> str:
    size = f"their pool {pool.dice.relative()}".strip() if pool.unknown else play.rules.pool_size_text(pool)
    missing = [part for part in pool.dice.parts if part.owner and part.assumed and part.on]
    if missing and pool.dice_guessed:
        known = total(part for part in pool.dice.parts if part not in missing).total
        return f"{size if pool.unknown else known} − {missing[0].label}"
    return size


def size_text(play: GameState, pool: Pool) -> str:
    """A pool's size and difficulty, with a question mark for what only a player knows."""
    if "rolls-fail" in pool.flags:
        return play.rules.size_text(pool)
    text = _dice_text(play, pool)
    if pool.difficulty_guessed:
        text += " at ?"
    elif pool.difficulty:
        text += f" at {pool.difficulty.total}"
        if pool.automatic.total:
            text += f", +{sums.successes(pool.automatic.total)}"
    return f"{text}, +? successes" if pool.automatic_guessed else text


def view_of(play: GameState, who: Combatant | None, pool: Pool) -> PoolView:
    """A pool with its odds and parts. The parts that only other rolls get come last."""
    parts = [(part, part_view(play, who, part)) for part in pool.dice.parts]
    if not play.rules.has_dice:
        changes = sorted((view for part, view in parts if part.operation != "base"), key=lambda view: not view.on)
        return PoolView(size_text(play, pool), parts=tuple(changes), dice=_dice_text(play, pool))
    for value, one, many in ((pool.difficulty, "difficulty", "difficulty"), (pool.automatic, "success", "successes")):
        for part in value.parts if value else ():
            if part.role not in (PartRole.STARTING_DIFFICULTY, PartRole.BY_HAND):
                view = part_view(play, who, part)
                unit = "" if part.operation == "base" else f" {one if part.amount == 1 else many}"
                note = view.note or ("difficulty" if part.owner else "")
                parts.append((part, view._replace(shown=view.shown + unit, note=note)))
    parts.sort(key=lambda pair: not pair[0].on and pair[0].role is PartRole.FOR_OTHER_ROLLS)
    odds, guessed = play.rules.odds(play, pool), pool.rests_on_a_guess
    details = " · ".join(f"{name} {chance:.1%}" for name, chance in {"success": odds.success, **odds.others}.items())
    return PoolView(
        size=size_text(play, pool),
        chance="" if guessed else ">99%" if 0.995 <= odds.success < 1 else f"{odds.success:.0%}",
        odds="" if guessed else details,
        parts=tuple(view for _, view in parts),
        dice=_dice_text(play, pool),
        difficulty=pool.difficulty.total if pool.difficulty else None,
        difficulty_unknown=pool.difficulty_guessed,
        risk=f"{odds.others['botch']:.1%} botch" if odds.others.get("botch") and not guessed else "",
        problem="" if pool.size_unknown else pool.barred,
        most_likely=MOST_LIKELY_SUCCESSES if pool.size_unknown else max(9, 2 * pool.dice.total),
    )


def pool(table: OpenChronicle, who_id: int | None, request: PoolRequest) -> PoolView:
    return table.state.cached(("pool", who_id, request), lambda: _pool(table.state, who_id, request))


def _pool(play: GameState, who_id: int | None, request: PoolRequest) -> PoolView:
    who = play.find(Combatant, who_id)
    try:
        return view_of(play, who, pools.build(play, who, request))
    except Rejected as error:
        return PoolView("no pool", problem=str(error))


def trait(table: OpenChronicle, who_id: int, name: str) -> TraitView:
    play = table.state
    who = play.get(Combatant, who_id)
    value = health.penalty(play, who) if name == "wounds" else derive.trait(play, who, name)
    known, printed = play.rules.trait_by_key.get(name), play.character(who).traits.get(name)
    return TraitView(
        name=known.name if known else name.title(),
        owner=play.name(who),
        shown=shown(play, who, value),
        printed="" if printed is None else str(printed),
        parts=tuple(part_view(play, who, part) for part in value.parts),
    )


def roll_choices(table: OpenChronicle, who_id: int | None) -> RollChoices:
    return table.state.cached(("roll choices", who_id), lambda: _roll_choices(table.state, who_id))


def _roll_choices(play: GameState, who_id: int | None) -> RollChoices:
    who = play.find(Combatant, who_id)
    groups: dict[str, list[str]] = {}
    for one in (*play.rules.traits, *(own_traits.of(play, who) if who else ())):
        has = who is None or play.rules.sheet_name(play, who, one)
        if has and one.group not in ("", "Printed values") and play.in_edition(one.only):
            groups.setdefault(one.group, []).append(one.name)
    own = [Preset(name, (name,)) for name in play.character(who).pools] if who else []
    owners = (None, who_id, who.character if who else None)
    return RollChoices(
        traits=list(groups.items()),
        presets=[*own, *(one for one in play.rules.presets if play.in_edition(one.only))],
        boosts=[(tag, TAGS[tag]) for tag in play.rules.boost_tags if who or tag != "willpower"],
        situations=[(tag, TAGS[tag]) for tag in (*SITUATION_TAGS, *play.rules.situation_tags, *CATEGORY_TAGS)],
        ranges=RANGES if play.rules.attacks else (),
        splits=play.rules.default_difficulty is not None,
        tallies=[(one.id, _tally_text(one)) for one in play.where(Progress, "titled", False) if one.who in owners],
        vehicles=dict(play.rules.vehicles(play)),
    )


def turn(table: OpenChronicle) -> tuple[int, int, str]:
    """Tells one turn from the next, even when the same combatant has both."""
    fight = table.state.fight
    return (table.state.scene.id, fight.round, fight.active) if fight else (table.state.scene.id, 0, "")


def tags_for(choices: RollChoices, terms: Iterable[str]) -> frozenset[str]:
    """What kind of roll these traits make: all that the common pools made of them agree on."""
    chosen = set(filter(None, terms))
    kinds = [frozenset(preset.tags) for preset in choices.presets if set(preset.terms) == chosen]
    return frozenset.intersection(*kinds) if kinds else frozenset()


def pool_against(table: OpenChronicle, terms: Iterable[str]) -> tuple[str, ...]:
    """What an opponent would roll against these traits, if a common roll says."""
    chosen = set(filter(None, terms))
    return next((one.against for one in table.state.rules.presets if one.against and set(one.terms) == chosen), ())


def usual_presets(table: OpenChronicle) -> tuple[Preset, Preset]:
    """What a roll and a contest outside a fight start on."""
    rules = table.state.rules
    named = {preset.name: preset for preset in rules.presets}
    return named.get(rules.usual_roll, rules.presets[0]), named.get(rules.usual_contest, rules.presets[0])


def _tally_text(tally: Progress) -> str:
    limit = "" if tally.allowed is None else f" of {tally.allowed}"
    return f"{tally.name}: {tally.total} of {tally.goal}, roll {tally.rolls}{limit}"
