"""Builds a dice pool, with every part that counts and those that were left out."""

import re
from typing import get_args

from core.engine.game import Trait
from core.engine.state.game_state import GameState
from core.engine.values import derive, own_traits, teamwork
from core.engine.values.derive import MissingTrait
from core.engine.values.parts import Circumstances, Part, PartRole, Pool, PoolRequest, Value, total
from core.errors import BadInput
from core.model.records import Combatant, NamedPool
from core.packs.schema.vocabulary import RollFlag
from core.text.checks import whole_number
from core.text.matching import in_reach, matches, name_key, pick

MOST_DICE = 100
CATEGORIES = frozenset({"physical", "mental", "social"})
IMPLIED = {"ranged": "attack", "full-speed": "movement"}
ROLL_FLAGS = get_args(RollFlag)
# Work with these takes hands, unless it is only a matter of knowing.
HANDIWORK = frozenset({"firearms", "weaponry", "melee", "larceny", "security", "crafts", "medicine"})


def trait_named(play: GameState, typed: str, who: Combatant | None = None) -> Trait:
    if exact := play.rules.trait_by_key.get(name_key(typed)):
        return exact
    return pick(typed, trait_names(play, typed, who), "trait")


def trait_names(play: GameState, typed: str, who: Combatant | None) -> list[tuple[str, Trait]]:
    """The traits that a typed name is matched against. Somebody else's own trait is one that `who` has no dots in."""
    named = [(name, trait) for trait in play.rules.traits for name in (trait.name, *trait.aka)]
    own = [(trait.name, trait) for trait in (own_traits.of(play, who) if who else ())]
    first, later = [one for one in named if not one[1].gives_way], [one for one in named if one[1].gives_way]
    found = in_reach(typed, first, later + own)
    if who and not matches(typed, found):
        found += [(trait.name, trait) for trait in own_traits.of_the_table(play) if (trait.name, trait) not in own]
    return found


def _named_pool(play: GameState, who: Combatant, typed: str) -> tuple[str, NamedPool] | None:
    """A pool of the character's own wins over a trait, unless only the trait is named exactly."""
    found = matches(typed, [(name, (name, pool)) for name, pool in play.sheet(who).pools.items()])
    if len(found) == 1 and (name_key(found[0][0]) == name_key(typed) or name_key(typed) not in play.rules.trait_by_key):
        return found[0]
    return None


def _base(play: GameState, who: Combatant | None, request: PoolRequest) -> tuple[list[Part], set[str], list[Trait]]:
    parts: list[Part] = []
    tags = set(request.tags)
    traits: list[Trait] = []
    for typed in request.terms:
        if re.fullmatch(r"[-−]?\d+", typed.strip()):
            parts.append(Part("Dice", whole_number(typed, "A pool", 0, MOST_DICE), "base", role=PartRole.NUMBER))
        elif who is None:
            raise BadInput(f"With nobody to roll it, the pool must be a number, not “{typed}”.")
        elif named := _named_pool(play, who, typed):
            parts.append(Part(named[0], named[1].dice, "base"))
            tags.update(named[1].tags)
        elif len(request.terms) == 1 and (own := play.rules.own_pool(play, who, name_key(typed))):
            parts += own[0]
            tags.update(own[1])
            traits.append(Trait(typed, ""))
        else:
            # A power of one's own may roll a trait that nobody has yet.
            is_own = name_key(typed) in map(name_key, request.about) and name_key(typed) not in play.rules.trait_by_key
            traits.append(own_traits.trait(name_key(typed)) if is_own else trait_named(play, typed, who))
            parts.append(derive.trait_part(play, who, traits[-1].key))
    if not parts:
        raise BadInput("A pool needs a trait or a number of dice.")
    if play.rules.has_dice and not request.lowest:
        # What cards add to a rating never makes a valid sheet unplayable.
        asked = sum(
            min(part.amount, play.rules.highest_stored(part.rating_of)) if part.rating_of else part.amount
            for part in parts
            if part.operation == "base"
        )
        whole_number(max(0, asked), "A pool", 0, MOST_DICE)
    if request.lowest:
        lowest = min(parts, key=lambda part: part.amount)
        label = f"Lower of {' and '.join(part.label for part in parts)}"
        lacks = next((part.trait for part in parts if part.assumed), "")
        parts = [lowest._replace(label=label, assumed=bool(lacks), lacks=lacks, rating_of="", role=PartRole.ORDINARY)]
    return parts, tags, traits


def _with_implied(tags: set[str], traits: list[Trait]) -> frozenset[str]:
    tags |= {IMPLIED[tag] for tag in tags if tag in IMPLIED}
    keys = {trait.key for trait in traits}
    if ("perception" in tags or keys >= {"perception", "alertness"}) and "hearing" not in tags:
        tags.add("sight")
    tags |= keys & {"perception", "dodge"}
    is_throw = "ranged" in tags and "athletics" in keys
    if is_throw or (keys & HANDIWORK and ("attack" in tags or "dexterity" in keys)):
        tags.add("manual")
    if not tags & {*CATEGORIES, "resist", "soak", "damage"}:
        category = next((trait.category for trait in traits if trait.category), "")
        tags.update([category] if category else (["physical"] if tags & {"attack", "movement"} else []))
    return frozenset(tags)


def build(play: GameState, who: Combatant | None, request: PoolRequest) -> Pool:
    return play.cached_or_shared(("built pool", who.id if who else None, request), lambda: _build(play, who, request))


def _build(play: GameState, who: Combatant | None, request: PoolRequest) -> Pool:
    base, tags, traits = _base(play, who, request)
    if request.vehicle and not play.rules.vehicles(play):
        raise BadInput(f"{play.rules.name} has no vehicles that limit a pool. Use bonus= to change the dice.")
    keys = frozenset(trait.key for trait in traits)
    roll = Circumstances(
        _with_implied(tags, traits),
        frozenset(map(name_key, request.about)) | keys | (play.rules.also_about(play, who, keys) if who else set()),
        request.yards,
        request.range,
    )
    if who and (own := play.rules.pool_base(play, who, roll)):
        base = [*own, *(part for part in base if part.role is PartRole.NUMBER)]
    target = play.find(Combatant, request.target)

    def from_cards(to: str) -> list[Part]:
        own = derive.modifier_parts(play, who, to, roll) if who else []
        theirs = derive.modifier_parts(play, target, to, roll, opponent=True) if target else []
        return own + [part._replace(key=f"their {part.key}", origin="target") for part in theirs if part.on]

    parts = [*base, *play.rules.pool_parts(play, who, request, roll), *request.parts, *from_cards("dice")]
    parts += teamwork.parts(play.rules, request.helpers, "dice")
    if request.bonus:
        parts.append(Part("By hand", request.bonus, role=PartRole.BY_HAND))
    dice = total(parts, request.flipped, floor=0 if play.rules.has_dice else None)
    difficulty = None
    if play.rules.default_difficulty is not None:
        start = play.rules.default_difficulty if request.difficulty is None else request.difficulty
        shifts = [
            *request.difficulty_parts,
            *play.rules.difficulty_parts(play, who, request, roll),
            *from_cards("difficulty"),
        ]
        if request.shift:
            shifts.append(Part("By hand", request.shift, role=PartRole.BY_HAND))
        if not any(part.operation == "base" for part in shifts):
            shifts.insert(0, Part("Difficulty", start, "base", role=PartRole.STARTING_DIFFICULTY))
        difficulty = total(shifts, request.flipped)
        difficulty = difficulty._replace(total=min(max(difficulty.total, 2), 10))
    helped = teamwork.parts(play.rules, request.helpers, "successes")
    pool = Pool(
        name=" + ".join(
            str(part.amount) if part.role is PartRole.NUMBER else part.label
            for part in base
            if part.operation == "base"
        ),
        dice=dice,
        tags=roll.tags,
        traits=roll.traits,
        flagged=tuple(
            (flag, cause.card.name)
            for flag in ROLL_FLAGS
            if who and (cause := derive.flag_source(play, who, flag, roll))
        ),
        difficulty=difficulty,
        automatic=total(play.rules.automatic_parts(roll) + from_cards("successes") + helped, request.flipped),
        unknown=who is not None
        and derive.is_unknown(play, who, dice._replace(parts=tuple(p for p in dice.parts if not p.owner))),
    )
    pool = play.rules.finish_pool(play, who, request, pool)
    return pool._replace(
        dice_guessed=bool(missing_traits(play, who, pool.dice)),
        difficulty_guessed=bool(missing_traits(play, who, pool.difficulty)),
        automatic_guessed=bool(missing_traits(play, who, pool.automatic)),
    )


def missing_traits(play: GameState, roller: Combatant | None, *values: Value | None) -> list[MissingTrait]:
    """The traits on paper sheets that these numbers of a roll depend on."""
    missing = []
    is_assumed = roller is None or derive.may_assume(play, roller)
    for value in values:
        for part in value.parts if value else ():
            if part.assumed and part.on and (part.owner or not is_assumed) and part.trait:
                owner = play.find(Combatant, part.owner[0]) if part.owner else roller
                if owner and not derive.may_assume(play, owner) and not (value and value.fixed):
                    missing.append(MissingTrait(owner.id, part.trait))
    return missing
