"""The choices of an attack, and the pools of its stages."""

from functools import cache
from typing import Literal

from core.engine.effects import active_effects
from core.engine.procedures import gear
from core.engine.procedures.attacks import AttackChoices, QuickChoice, Strike, choice
from core.engine.state.game_state import GameState
from core.engine.turns import round_actions
from core.engine.turns.round_actions import Need
from core.engine.values import derive
from core.games.vtm import grapples, kinds, traits
from core.model.damage import DamageKind
from core.model.records import Combatant
from core.packs.schema.amounts import Formula
from core.packs.schema.cards import Weapon
from core.packs.schema.effect_rules import Param
from core.packs.schema.steps import RollPart, RollStep

CARD = "vtm/attacking"
BURST_CARD = "vtm/automatic-fire"
MANEUVER_CARD = "vtm/combat-maneuvers"
RANGE_CARD = "vtm/range-and-cover"
POOLS = {"unarmed": "Brawl", "melee": "Melee", "thrown": "Athletics", "firearm": "Firearms"}
# Difficulty, and extra dice of damage.
SPOTS = {"arm": (1, 0), "leg": (1, 0), "hand": (2, 1), "head": (2, 1), "eye": (3, 2), "ear": (3, 2), "heart": (3, 2)}
# Dice and difficulty.
BURSTS = {"single": (0, 0), "three-round": (2, 1), "full-auto": (10, 2), "strafe": (10, 2)}
RANGE_SHIFTS = {"short": 0, "close": -2, "medium": 2, "long": 2}
QUICK_CHOICES = (
    *(QuickChoice("at", spot, spot.capitalize()) for spot in ("head", "heart", "arm")),
    QuickChoice("actions", 2, "Split in 2"),
    QuickChoice("actions", 3, "3"),
    QuickChoice("range", "close", "Close"),
    QuickChoice("range", "long", "Long"),
    QuickChoice("burst", "three-round", "Burst"),
    QuickChoice("burst", "full-auto", "Auto"),
    QuickChoice("burst", "strafe", "Strafe", spreads=True),
    QuickChoice("abort", "willpower", "Abort to dodge"),
    QuickChoice("abort", "roll", "by roll"),
    QuickChoice("from", "flank", "Flank"),
    QuickChoice("from", "rear", "Rear"),
    QuickChoice("to", "disarm", "Disarm"),
)
# The count of their attacks in this turn, for a gun's rate of fire.
SHOTS = "round/shots"
GRIPS = ("vtm/held", "vtm/tackled")
BITING_SHAPES = ("vtm/form-of-the-cobra", "vtm/shape-of-the-beast")


class Choices(AttackChoices):
    at: Literal["body", "arm", "leg", "hand", "head", "eye", "ear", "heart"] = "body"
    to: Literal["harm", "sweep", "disarm"] = "harm"
    defense: Literal["as-declared", "dodge", "none", "block", "parry"] = "as-declared"
    abort: Literal["no", "willpower", "roll"] = "no"
    from_: Literal["front", "flank", "rear"] = "front"
    range: Literal["short", "close", "medium", "long"] = "short"
    burst: Literal["single", "three-round", "full-auto", "strafe"] = "single"
    actions: int = 1
    off_hand: int = 0
    foes: int = 0
    yards: int = 0
    cover: int = 0
    from_cover: int = 0
    scope: int = 0


def choices(weapon: Weapon) -> list[Param]:
    return list(_choices(weapon.ranged, weapon.features, weapon.style))


@cache
def _choices(is_ranged: bool, features: tuple[str, ...], style: str) -> list[Param]:
    at = choice(
        "at",
        "Aimed at",
        ("body", "anywhere", 0),
        *((spot, f"{spot} (+{shift})", shift) for spot, (shift, _) in SPOTS.items()),
    )
    guards = [
        ("as-declared", "defends as declared", 0),
        ("dodge", "dodges", 0),
        ("none", "does not defend", 0),
        *([("block", "blocks", 0), ("parry", "parries", 0)] if not is_ranged else []),
    ]
    shared = [
        choice(
            "abort",
            "To defend, they",
            ("no", "had planned to", 0),
            ("willpower", "abort, for 1 Willpower", 0),
            ("roll", "abort, on a Willpower roll", 0),
        ),
        choice(
            "from", "Comes from", ("front", "the front", 0), ("flank", "a flank (+1)", 1), ("rear", "behind (+2)", 2)
        ),
        Param(name="actions", label="Actions this turn", default=1, min=1, max=10),
        Param(name="off-hand", label="Off hand (+1 difficulty)", switch=True),
    ]
    guard = choice("defense", "The target", *guards)
    if not is_ranged:
        moves = [
            choice("to", "Meant to", ("harm", "harm", 0), ("sweep", "sweep (+1)", 1), ("disarm", "disarm (+1)", 1))
        ]
        return [
            at,
            guard,
            *(moves if style == "melee" else []),
            *shared,
            Param(name="foes", label="Other close opponents", max=4),
        ]
    bands = [
        ("short", "its listed range", 0),
        ("close", "within 2 yards (4)", 0),
        ("medium", "beyond it (8)", 0),
        ("long", "up to double (8)", 0),
    ]
    return [
        at,
        guard,
        choice("range", "Range", *bands),
        *(
            [choice("burst", "Fire", *((name, name.replace("-", " "), 0) for name in BURSTS))]
            if "autofire" in features
            else []
        ),
        Param(name="yards", label="Yards (sets the range)", max=9999),
        Param(name="cover", label="Their cover (prone 1, wall 2, head 3)", max=3),
        Param(name="from-cover", label="The shooter's own cover", max=3),
        Param(name="scope", label="A scope (+2 after aiming)", switch=True),
        *shared,
    ]


def under(play: GameState, who: Combatant, *card_ids: str) -> bool:
    return bool([active for active in active_effects.modifier_sources(play, who) if active.card.id in card_ids])


def armed_by(play: GameState, who: Combatant, *card_ids: str) -> bool:
    """Whether one of these cards gives them its weapon. Of a beast's shapes, only the wolf has any."""
    actives = (active_effects.find_active(play, who, card_id) for card_id in card_ids)
    return any(active and active.frame.params.get("form", "wolf") == "wolf" for active in actives)


def helpless(play: GameState, who: Combatant) -> bool:
    return (
        play.rules.state(play, who) != "ok"
        or under(play, who, "vtm/staked")
        or derive.flag_source(play, who, "helpless") is not None
    )


def _band(strike: Strike) -> str:
    chosen = Choices.of(strike)
    yards, listed = chosen.yards, strike.weapon.yards
    if not (yards and listed):
        return chosen.range
    return "close" if yards <= 2 else "short" if yards <= listed[0] else "long" if yards <= 2 * listed[0] else "beyond"


def need(strike: Strike) -> Need:
    """Each target takes an action of its own, except in a strafe."""
    chosen = Choices.of(strike)
    return Need(parts=1 if chosen.burst == "strafe" else strike.state.target_count, split=chosen.actions)


def _share_of_the_turn(play: GameState, strike: Strike) -> tuple[int, int]:
    needed = need(strike)
    if max(needed.split, needed.parts, play.count(strike.attacker, round_actions.SPLIT)) == 1:
        # It is the same whoever is up and whatever is used, so the stat card can keep its pools.
        return 1, 1
    claim = round_actions.claim(play, strike.attacker, needed)
    return claim._replace(nth=claim.nth + min(strike.state.nth, needed.parts) - 1).share


def roll(play: GameState, strike: Strike) -> RollStep:
    chosen = Choices.of(strike)
    weapon, target, burst = strike.weapon, strike.target, chosen.burst
    aim = active_effects.find_active(play, strike.attacker, "vtm/aiming")
    perception = derive.trait(play, strike.attacker, "perception")
    blinded = active_effects.find_active(play, target, "cofd/blinded")
    turns_aimed = aim.frame.stacks if aim and weapon.ranged else 0
    scope = 2 * chosen.scope if turns_aimed else 0
    cap_unknown = turns_aimed > 1 and derive.is_unknown(play, strike.attacker, perception)
    aimed = scope if cap_unknown else min(turns_aimed, perception.total) + scope
    dice = [
        ("weapon", strike.card.name, weapon.dice, CARD),
        ("burst", burst.replace("-", " ").capitalize(), BURSTS[burst][0], BURST_CARD),
        ("from", f"From the {chosen.from_}", ("front", "flank", "rear").index(chosen.from_), CARD),
        ("aim", "Aim", aimed, "vtm/taking-aim"),
        ("held", "A held target", 2 if under(play, target, "vtm/held", "cofd/immobilized") else 0, CARD),
        ("blind", "A blind target", 2 if blinded and blinded.frame.params.get("sides") == "2" else 0, CARD),
    ]
    shifts = [
        ("weapon-difficulty", f"{strike.card.name}, harder", weapon.difficulty, MANEUVER_CARD),
        ("burst-difficulty", "Automatic fire", BURSTS[burst][1], BURST_CARD),
        ("at", f"At the {chosen.at}", SPOTS.get(chosen.at, (0, 0))[0], "vtm/targeting"),
        ("to", chosen.to.capitalize(), int(chosen.to in ("sweep", "disarm")), MANEUVER_CARD),
        ("range", "Range", RANGE_SHIFTS.get(_band(strike), 2) if weapon.ranged else 0, RANGE_CARD),
        ("cover", "Their cover", chosen.cover, RANGE_CARD),
        ("from-cover", "Shooting from cover", max(0, chosen.from_cover - 1), RANGE_CARD),
        ("off-hand", "Off hand", chosen.off_hand, CARD),
        ("foes", "Other opponents", chosen.foes, CARD),
    ]
    parts = [RollPart(id=part_id, label=label, add=add, card=card) for part_id, label, add, card in dice if add]
    if cap_unknown:
        capped = Formula(base=turns_aimed, at_most=("trait.perception",))
        parts.append(RollPart(id="capped-aim", label=f"{turns_aimed} turns of aim", add=capped, card="vtm/taking-aim"))
    parts += [
        RollPart(id=part_id, label=label, add=add, to="difficulty", card=card)
        for part_id, label, add, card in shifts
        if add
    ]
    return RollStep(
        pool=weapon.pool or ("Dexterity", POOLS[weapon.style]),
        parts=tuple(parts),
        tags=("attack", *(["ranged"] if weapon.ranged else [])),
        about=("attack",),
        range={"medium": 1, "long": 2, "beyond": 2}.get(_band(strike), 0) if weapon.ranged else 0,
        yards=chosen.yards or (weapon.yards[0] + 1 if weapon.yards and chosen.range in ("medium", "long") else 0),
        actions=_share_of_the_turn(play, strike),
    )


def damage(play: GameState, strike: Strike, net: int) -> RollStep:
    chosen = Choices.of(strike)
    weapon, attacker = strike.weapon, strike.attacker
    sweeping = chosen.to == "sweep"
    dice = {
        strike.card.name: weapon.damage if not sweeping else 0,
        "Extra successes": net - 1,
        f"At the {chosen.at}": SPOTS.get(chosen.at, (0, 0))[1],
    }
    about = (["brawl"] if weapon.style == "unarmed" else []) + (["skin-of-the-adder"] if strike.has("bite") else [])
    about += ["bone-quills"] if strike.has("grips") or strike.has("tackle") else []
    strong = weapon.adds_strength or sweeping
    return RollStep(
        pool=("Strength",) if strong else (str(dice.pop(strike.card.name)),),
        parts=tuple(RollPart(label=label, add=add, card="vtm/damage-rolls") for label, add in dice.items() if add),
        tags=("damage",),
        about=tuple(about),
        text=f"rolls {kind(play, attacker, strike)} damage on {{source}}",
    )


def envenomed(play: GameState, strike: Strike) -> bool:
    """Baal's Caress coats blades and claws."""
    weapon = strike.weapon
    blade = weapon.style in ("melee", "thrown") and weapon.kind != "bashing" and not strike.has("stake")
    return (blade or "vtm/feral-claws" in weapon.needs) and under(play, strike.attacker, "vtm/baals-caress")


def kind(play: GameState, attacker: Combatant, strike: Strike) -> DamageKind:
    weapon, spot = strike.weapon, Choices.of(strike).at
    to_the_head = spot in ("head", "eye", "ear")
    if weapon.style == "unarmed" and under(play, attacker, "vtm/acidic-touch"):
        return "aggravated"
    if envenomed(play, strike):
        return "aggravated"
    if strike.has("bite") and kinds.of(play, attacker).bite_is_lethal:
        return "lethal"
    if (
        "vtm/bone-spikes" in weapon.needs
        and under(play, attacker, "vtm/bone-spikes")
        and not armed_by(play, attacker, "vtm/feral-claws", "vtm/shape-of-the-beast")
    ):
        return "lethal"
    if strike.has("blunt") and to_the_head:
        return "lethal"
    vital = to_the_head or (spot == "heart" and strike.has("stake"))
    shot = strike.has("bullets") or (weapon.style == "firearm" and strike.card.game == "own")
    return "bashing" if shot and not vital and kinds.of(play, strike.target).undead else weapon.kind


def rounds(play: GameState, strike: Strike) -> int:
    left = gear.rounds_left(play, strike.attacker, strike.card) or 0
    burst = Choices.of(strike).burst
    if burst in ("full-auto", "strafe"):
        return max(left, (strike.weapon.clip + 1) // 2)
    return (3 if burst == "three-round" else 1) * strike.state.target_count


def powers_unknown(play: GameState, who: Combatant) -> bool:
    sheet = play.sheet(who)
    return sheet.pc and not any(name.casefold() in sheet.traits for name in traits.DISCIPLINES)


def obstacle(play: GameState, strike: Strike) -> str:
    chosen = Choices.of(strike)
    attacker, target, weapon = strike.attacker, strike.target, strike.weapon
    further = need(strike).parts - 1
    if weapon.needs and not armed_by(play, attacker, *weapon.needs) and not powers_unknown(play, attacker):
        return f"{strike.card.name} takes {play.card(weapon.needs[0]).name} or the like."
    gripped = under(play, target, *GRIPS) or helpless(play, target)
    if strike.has("bite") and not (gripped or armed_by(play, attacker, *BITING_SHAPES)):
        return "A bite comes only after a clinch, a hold or a tackle."
    if _band(strike) == "beyond":
        return f"{strike.card.name} reaches {2 * weapon.yards[0]} yards at most."
    if chosen.burst in ("full-auto", "strafe") and chosen.at != "body":
        return "Full automatic fire cannot be aimed at one spot."
    if chosen.burst == "full-auto" and further:
        return "Full automatic fire empties the clip at one target. Strafe to hit several."
    if weapon.rate and play.count(attacker, SHOTS) + further >= weapon.rate and play.option("v20"):
        return f"{strike.card.name} fires {weapon.rate} times in a turn at most."
    return grapples.obstacle(play, strike)
