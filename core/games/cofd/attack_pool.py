"""The choices of an attack, and what each does to its pool."""

from functools import cache
from typing import Literal

from core.engine.effects import active_effects
from core.engine.procedures import actions, gear
from core.engine.procedures.attacks import AttackChoices, QuickChoice, Strike, choice
from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.engine.values.parts import RANGES
from core.games.cofd import changed_bodies, grapples, kinds, merits, physical_disciplines
from core.packs.schema.amounts import Formula
from core.packs.schema.cards import Weapon
from core.packs.schema.effect_rules import Param
from core.packs.schema.steps import RollPart, RollStep

CARD = "cofd/attacking"
POOLS = {
    "unarmed": ("Strength", "Brawl"),
    "melee": ("Strength", "Weaponry"),
    "thrown": ("Dexterity", "Athletics"),
    "firearm": ("Dexterity", "Firearms"),
}
SPOTS = {"torso": -1, "arm": -2, "leg": -2, "head": -3, "heart": -3, "hand": -4, "ear": -4, "eye": -5}
# Rounds fired, dice gained, and the most targets.
BURSTS = {"single": (1, 0, 1), "short": (3, 1, 1), "medium": (10, 2, 3), "long": (20, 3, 200), "covering": (10, 0, 200)}
# Somebody in a grapple is as hard to avoid as this many people.
GRAPPLER = 2
THROWING_TRAITS = ("strength", "dexterity", "athletics")
INJECTIONS = ("drug", "hallucinogen", "poison", "grave-poison")
# Aims that bring a pool and a penalty of their own.
SPECIAL = {
    "blind": (("Dexterity", "Athletics"), -3),
    "grapple": (("Strength", "Brawl"), 0),
    "disarm": (("Strength", "Brawl"), 0),
    **dict.fromkeys(INJECTIONS, (("Dexterity", "Weaponry"), -1)),
}


DEFENSE_PART = "defense"
QUICK_CHOICES = (
    *(QuickChoice("at", spot, spot.capitalize()) for spot in ("head", "arm", "leg")),
    QuickChoice("style", "all-out", "All-out"),
    QuickChoice("style", "charge", "Charge"),
    QuickChoice("to", "grapple", "Grapple"),
    QuickChoice("to", "disarm", "Disarm"),
    *(QuickChoice("range", band, band.capitalize()) for band in ("close", "medium", "long")),
    QuickChoice("burst", "short", "Burst 3"),
    QuickChoice("burst", "medium", "10", spreads=True),
    QuickChoice("burst", "long", "20", spreads=True),
    QuickChoice("concealment", 1, "Cover −1"),
    QuickChoice("concealment", 2, "−2"),
    QuickChoice("concealment", 3, "−3"),
    QuickChoice("silver", "yes", "Silver", against="werewolf"),
)


class Choices(AttackChoices):
    at: Literal["body", "torso", "arm", "leg", "head", "heart", "hand", "ear", "eye"] = "body"
    to: Literal[
        "harm", "knockdown", "kill", "grapple", "disarm", "touch", "blind",
        "drug", "hallucinogen", "poison", "grave-poison",
    ] = "harm"  # fmt: skip
    style: Literal["plain", "all-out", "charge"] = "plain"
    range: Literal["short", "medium", "long", "beyond", "close"] = "short"
    burst: Literal["single", "short", "medium", "long", "covering"] = "single"
    withhold: int = 0
    braced: int = 0
    off_hand: int = 0
    one_handed: int = 0
    pull: int = 0
    bane: int = 0
    silver: Literal["no", "yes", "plated"] = "no"
    yards: int = 0
    concealment: int = 0
    cover: int = 0
    see_through: int = 0
    from_cover: int = 0
    crowd: int = 0


def choices(weapon: Weapon) -> list[Param]:
    return list(_choices(weapon.ranged, weapon.features))


@cache
def _choices(is_ranged: bool, features: tuple[str, ...]) -> list[Param]:
    at = choice(
        "at",
        "Aimed at",
        ("body", "anywhere", 0),
        *((spot, f"{spot} ({dice})".replace("-", "−"), dice) for spot, dice in SPOTS.items()),
    )
    aims = [("harm", "harm", 0), ("knockdown", "knock down", 0), ("kill", "killing blow", 0)]
    shared = [
        Param(name="withhold", label="The target withholds Defense", switch=True),
        Param(name="braced", label="The target spends Willpower (+2 Defense)", switch=True),
        Param(name="off-hand", label="Off hand (−2)", switch=True),
        *([Param(name="one-handed", label="In one hand", switch=True)] if "two-handed" in features else []),
        Param(name="pull", label="Pull the blow: most damage", max=20),
        Param(name="bane", label="It is the target's bane", switch=True),
        choice("silver", "Silver", ("no", "none", 0), ("yes", "silver", 0), ("plated", "plated (one wound)", 0)),
    ]
    if not is_ranged:
        aims += [
            ("grapple", "grapple", 0),
            ("disarm", "disarm", 0),
            ("touch", "touch", 0),
            ("blind", "blind for a turn", 0),
        ]
        aims += [(name, f"inject: {name.replace('-', ' ')}", 0) for name in INJECTIONS]
        style = choice(
            "style",
            "Style",
            ("plain", "plain", 0),
            ("all-out", "all-out (+2, no Defense)", 2),
            ("charge", "charge (no Defense)", 0),
        )
        return [at, choice("to", "Meant to", *aims), style, *shared]
    bands = [(band, band, 0) for band in RANGES] + [("beyond", "beyond long", 0), ("close", "close combat", 0)]
    bursts = [
        ("single", "one shot", 0),
        *((name, f"{name} ({BURSTS[name][0]} rounds)", 0) for name in list(BURSTS)[1:]),
    ]
    return [
        at,
        choice("range", "Range", *bands),
        *([choice("burst", "Autofire", *bursts)] if "autofire" in features else []),
        choice("to", "Meant to", *aims),
        Param(name="yards", label="Yards (sets the range)", max=9999),
        Param(name="concealment", label="Their concealment", max=3),
        Param(name="cover", label="Durability of their full cover", max=20),
        Param(name="see-through", label="The cover is see-through", switch=True),
        Param(name="from-cover", label="The shooter's own concealment", max=3),
        Param(name="crowd", label="People to avoid (a grappler is 2)", max=10),
        *shared,
    ]


def _reach_unknown(play: GameState, strike: Strike) -> bool:
    """Whether the range of a throw over so many yards depends on a paper sheet."""
    if strike.weapon.style != "thrown" or strike.weapon.yards or not Choices.of(strike).yards:
        return False
    who = strike.attacker
    return any(derive.is_unknown(play, who, derive.trait(play, who, name)) for name in THROWING_TRAITS)


def _limits(play: GameState, strike: Strike) -> tuple[int, ...]:
    """Where each range band ends."""
    limits = strike.weapon.yards
    if strike.weapon.style == "thrown" and not limits and not _reach_unknown(play, strike):
        arm = sum(derive.trait(play, strike.attacker, name).total for name in THROWING_TRAITS)
        return tuple(max(1, arm - strike.weapon.size) * factor for factor in (1, 2, 4))
    return limits


def _yards(play: GameState, strike: Strike) -> int:
    """A range band alone stands for the least distance that is in it."""
    chosen = Choices.of(strike)
    starts = dict(zip(("medium", "long", "beyond"), (limit + 1 for limit in _limits(play, strike)), strict=False))
    return chosen.yards or starts.get(chosen.range, 0)


def band(play: GameState, strike: Strike) -> str:
    chosen = Choices.of(strike)
    yards, limits = chosen.yards, _limits(play, strike)
    if yards and limits:
        return next((name for name, limit in zip(RANGES, limits, strict=False) if yards <= limit), "beyond")
    return chosen.range


def defense_verdict(play: GameState, strike: Strike) -> actions.Verdict:
    """Whether the target can defend at all, and the Willpower that they put into it."""
    costs = {"willpower": actions.Cost(Choices.of(strike).braced, " on Defense")}
    return actions.check(play, strike.target, "defense", costs=costs, need=None)


def defense_applies(play: GameState, strike: Strike) -> bool:
    chosen = Choices.of(strike)
    at_a_distance = strike.weapon.style == "firearm" and band(play, strike) != "close"
    at_a_distance &= not kinds.of(play, strike.target).ephemeral
    at_a_distance &= not derive.flag_source(play, strike.target, "defense-against-guns")
    helpless = defense_verdict(play, strike).reason
    return not (at_a_distance or helpless or chosen.withhold or chosen.to in ("disarm", "kill"))


def dodged(play: GameState, strike: Strike) -> bool:
    return active_effects.find_active(play, strike.target, "cofd/dodging") is not None and defense_applies(play, strike)


def _shield(play: GameState, strike: Strike) -> int:
    if play.count(strike.target, "round/bashed"):
        return 0
    return max(
        (
            card.weapon.size
            for card in gear.in_hand(play, strike.target)
            if card.weapon and "shield" in card.weapon.features
        ),
        default=0,
    )


def _defense(play: GameState, strike: Strike) -> list[RollPart]:
    chosen = Choices.of(strike)
    if not defense_applies(play, strike) or dodged(play, strike):
        return []
    value, weapon = derive.trait(play, strike.target, "defense"), strike.weapon
    reach = any(card.weapon and "reach" in card.weapon.features for card in gear.in_hand(play, strike.target))
    unknown = derive.is_unknown(play, strike.target, value)
    return [
        RollPart(id=DEFENSE_PART, label="Defense", theirs="defense", card="cofd/defense")
        if unknown
        else RollPart(id=DEFENSE_PART, label="Defense", add=-value.total, card="cofd/defense"),
        *kinds.rules_of(play, strike.attacker).against_defense(play, strike),
        RollPart(id="braced", label="Their Willpower", add=-2 * chosen.braced, card="cofd/willpower"),
        RollPart(
            id="reach",
            label="Their reach",
            add=-int(reach and not weapon.ranged and (weapon.style == "unarmed" or weapon.size == 1)),
        ),
        RollPart(id="pull", label="Pulled blow", add=-bool(chosen.pull), card="cofd/pulling-blows"),
        RollPart(
            id="close-gun",
            label="Gun in close combat",
            add=-(weapon.size + 1) if weapon.style == "firearm" and weapon.size > 1 else 0,
            card="cofd/shooting-into-close-combat",
        ),
    ]


def _celerity(play: GameState, strike: Strike) -> int:
    """The dice that gunfire loses where Defense does not count, against somebody who is aware and free to move."""
    dots, chosen = physical_disciplines.dots(play, strike.target, "celerity"), Choices.of(strike)
    if not dots or strike.weapon.style != "firearm" or chosen.withhold or chosen.to == "kill":
        return 0
    is_caught = defense_verdict(play, strike).reason or derive.trait(play, strike.target, "defense").fixed
    return 0 if is_caught or defense_applies(play, strike) else dots


def _shooting(play: GameState, strike: Strike) -> list[RollPart]:
    chosen = Choices.of(strike)
    burst = chosen.burst
    several = strike.state.target_count if strike.state.target_count > 1 and burst != "covering" else 0
    # A grappler whom the Storyteller has counted among the people to avoid is not counted twice.
    grappler = GRAPPLER if burst == "single" and grapples.shields_somebody(play, strike) else 0
    crowd = max(0, chosen.crowd - grappler) if burst == "single" else 0
    dice = (
        ("concealment", "Concealment", -min(3, max(chosen.concealment, _shield(play, strike))), "cofd/cover"),
        ("celerity", "Their Celerity", -_celerity(play, strike), physical_disciplines.CARDS["celerity"]),
        ("from-cover", "Shooting from cover", -max(0, chosen.from_cover - 1), "cofd/cover"),
        ("crowd", "Into a melee", -2 * crowd, "cofd/shooting-into-close-combat"),
        ("grapple", "Into a grapple", -2 * grappler, "cofd/shooting-into-close-combat"),
        ("burst", f"{burst.capitalize()} burst", BURSTS[burst][1], "cofd/autofire"),
        ("targets", f"{several} targets", -several, "cofd/autofire"),
    )
    parts = [RollPart(id=part_id, label=label, add=add, card=card) for part_id, label, add, card in dice]
    if band(play, strike) == "beyond":
        parts.append(RollPart(id="beyond", label="Beyond long range", fixed=True, card="cofd/shooting"))
    return parts


def roll(play: GameState, strike: Strike) -> RollStep:
    chosen = Choices.of(strike)
    weapon, aim, attacker = strike.weapon, chosen.to, strike.attacker
    pool: tuple[str, ...]
    pool, penalty = SPECIAL.get(aim, (weapon.pool or POOLS[weapon.style], 0))
    pool = merits.with_finesse(play, attacker, pool)
    if aim == "touch":
        pool = ("Dexterity", pool[1])
    if kinds.of(play, attacker).ephemeral:
        pool = ("Power", "Finesse")
    strength = derive.trait(play, attacker, "strength")
    wielded = aim not in SPECIAL
    weak = wielded and strength.total < weapon.strength + chosen.one_handed
    manual = wielded and weapon.style != "unarmed"
    # Arm Wrack brings the off hand's penalty with it.
    wracked = manual and active_effects.find_active(play, attacker, "cofd/arm-wrack") is not None
    aiming = active_effects.find_active(play, attacker, "cofd/aiming")
    autofire = chosen.burst != "single"
    ambidextrous = derive.trait(play, strike.attacker, "ambidextrous").total > 0
    # Knocked Down gives 2 dice to every close attack on its bearer, but they are for a foe who stands.
    both_down = all(active_effects.find_active(play, who, "cofd/knocked-down") for who in (attacker, strike.target))
    dice = (
        ("prone", "Not standing over them", -2 if both_down and not weapon.ranged else 0, "cofd/knocked-down"),
        ("at", f"At the {chosen.at}", SPOTS.get(chosen.at, 0), "cofd/specified-targets"),
        ("trick", "Dirty trick", penalty, CARD)
        if aim == "blind"
        else ("improvised", "Improvised weapon", penalty, "cofd/improvised-weapons"),
        ("weapon", strike.card.name, weapon.dice, CARD),
        ("all-out", "All-out attack", 2 if chosen.style == "all-out" else 0, "cofd/all-out-attack"),
        ("off-hand", "Off hand", 0 if wracked or ambidextrous else -2 * chosen.off_hand, "cofd/wielding-weapons"),
        ("aim", "Aim", aiming.frame.stacks if aiming and weapon.ranged and not autofire else 0, "cofd/aiming"),
    )
    parts = [RollPart(id=part_id, label=label, add=add, card=card) for part_id, label, add, card in dice]
    if weak:
        is_known = not derive.is_unknown(play, attacker, strength)
        parts.append(RollPart(id="weak", label="Too weak for it", add=-1, on=is_known, card=strike.card.page))
    parts += _defense(play, strike)
    if weapon.ranged:
        parts += _shooting(play, strike)
    if _reach_unknown(play, strike):
        # It adds nothing, but has the pool ask for the traits that set the range.
        reach = Formula(of=tuple(f"trait.{name}" for name in THROWING_TRAITS), times=0)
        parts.append(RollPart(id="throw", label="Range of the throw", add=reach, card=CARD))
    distance = band(play, strike)
    return RollStep(
        pool=pool,
        parts=tuple(part for part in parts if part.add or part.fixed or part.theirs),
        tags=(
            "attack",
            *(["ranged"] if weapon.ranged else []),
            *(["manual"] if manual else []),
            *(["full-speed"] if chosen.style == "charge" else []),
            *(["9-again"] if wielded and strike.has("9-again") else []),
        ),
        about=("attack", *(["grappling"] if aim == "grapple" else [])),
        range=RANGES.index(distance) if distance in RANGES else (2 if distance == "beyond" else 0),
        yards=_yards(play, strike),
    )


def obstacle(play: GameState, strike: Strike) -> str:
    chosen = Choices.of(strike)
    attacker, weapon, aim = strike.attacker, strike.weapon, chosen.to
    name, most = play.name(attacker), BURSTS[chosen.burst][2]
    if reason := grapples.obstacle(play, strike) or kinds.rules_of(play, attacker).attack_obstacle(play, strike):
        return reason
    if reason := changed_bodies.obstacle(play, strike, bool(chosen.bane)):
        return reason
    if reason := kinds.rules_of(play, strike.target).target_obstacle(play, strike):
        return reason
    if strike.state.target_count > most:
        return f"This attack takes {most} target{'s' if most > 1 else ''} at most. More need a longer burst."
    if chosen.style in ("all-out", "charge") and play.count(attacker, "round/defended"):
        return f"{name} has used Defense this turn, and so cannot give it up."
    if chosen.pull and not strike.state.pool:
        traits = [derive.trait(play, attacker, one) for one in weapon.pool or POOLS[weapon.style]]
        highest = max(value.total for value in traits)
        if chosen.pull > highest and not any(derive.is_unknown(play, attacker, value) for value in traits):
            return f"{name} can pull a blow to {highest} damage at most: the higher trait in the pool."
    if (
        strike.has("bite")
        and kinds.of(play, attacker).bites_only_in_a_grapple
        and not active_effects.find_active(play, attacker, "cofd/grappling")
    ):
        return "A human can bite only in a grapple."
    heavy = weapon.damage >= (3 if weapon.style == "firearm" else 2)
    if aim == "knockdown" and not (heavy or (chosen.at == "leg" and not weapon.ranged)):
        return "A knockdown takes a melee weapon of +2, a gun of +3, or a close attack on the legs."
    helpless = play.rules.state(play, strike.target) != "ok" or derive.flag_source(play, strike.target, "no-action")
    return (
        f"A killing blow takes a helpless target, and {play.name(strike.target)} is not."
        if aim == "kill" and not helpless and not play.character(strike.target).paper
        else ""
    )
