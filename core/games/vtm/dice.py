"""What this game does to a pool, and how it reads the dice."""

from core.dice.cancelling import CancellingPool
from core.dice.sources import Throw
from core.engine.effects import active_effects
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import nights
from core.engine.values import derive, health, points
from core.engine.values.parts import Circumstances, Part, Pool, PoolRequest, Value
from core.games.vtm import kinds, traits, vehicles
from core.model.records import Combatant

REFLEXIVE = frozenset({"reflexive", "soak", "resist", "no-wounds", "frenzy", "rotschreck"})


def reader(play: GameState, pool: Pool) -> CancellingPool:
    harmless = bool(pool.tags & {"soak", "damage"})
    return CancellingPool(
        dice=pool.dice.total,
        difficulty=pool.difficulty.total if pool.difficulty else 6,
        tens=("double" if play.option("v20") else "reroll") if "specialty" in pool.tags else "plain",
        ones_cancel=not harmless or play.option("ones-on-damage"),
        can_botch=not harmless or "reflexive" in pool.tags,
        automatic=pool.automatic.total,
    )


def _untrained(play: GameState, who: Combatant | None, roll: Circumstances, group: str, part: Part) -> list[Part]:
    """For a player whose sheet is on paper it is listed, but left to them."""
    for name in sorted(roll.traits):
        trait = play.rules.trait_by_key.get(name)
        if who and trait and trait.group == group and not (value := derive.trait(play, who, name)).total:
            unsure = derive.is_unknown(play, who, value)
            return [
                part._replace(
                    key="untrained", card="vtm/untrained", on=not unsure, reason="if it applies" if unsure else ""
                )
            ]
    return []


def _several_actions(play: GameState, request: PoolRequest) -> list[Part]:
    if request.actions < 2 or play.option("v20"):
        return []
    label = f"Action {request.nth} of {request.actions}"
    return [Part(label, 1 - request.actions - request.nth, key="actions", card="vtm/multiple-actions")]


def pool_parts(play: GameState, who: Combatant | None, request: PoolRequest, roll: Circumstances) -> list[Part]:
    parts = _untrained(play, who, roll, "Knowledges", Part("Untrained Knowledge", 0, "set"))
    parts += _several_actions(play, request)
    if request.moved:
        parts.append(Part(f"Moving {request.moved} yards", -request.moved, key="moved", card="vtm/movement"))
    if request.vehicle:
        parts.append(vehicles.limit_part(play, request.vehicle))
    if who is None:
        return parts
    virtue = bool(roll.traits) and roll.traits <= {*traits.VIRTUES, "humanity"}
    mechanical = "damage" in roll.tags and "strength" not in roll.traits
    exempt = "not on this roll" if roll.tags & REFLEXIVE or virtue or mechanical else ""
    parts += health.penalty_part(play, who, "vtm/health-levels", exempt)
    hungry = roll.traits & {"self control", "instinct"} and kinds.of(play, who).kindred
    if hungry and (virtue or "frenzy" in roll.tags) and not points.is_unknown(play, who, "blood"):
        blood = points.remaining(play, who, "blood")
        if blood < 10:
            parts.append(Part("Blood left", blood, "cap", "hunger", "vtm/blood-pool"))
    return parts


def difficulty_parts(play: GameState, who: Combatant | None, request: PoolRequest, roll: Circumstances) -> list[Part]:
    retry = [Part("Trying again", request.retries, key="retry", card="vtm/trying-again")] if request.retries else []
    dark = [Part("Darkness", 2, key="darkness")] if "darkness" in roll.tags else []
    return _untrained(play, who, roll, "Skills", Part("Untrained Skill", 1)) + retry + dark


def _with_unknown_potence(play: GameState, who: Combatant, pool: Pool) -> Pool:
    """A player who has paid for Potence has it, though the sheet does not say how much."""
    sheet = play.sheet(who)
    if not sheet.pc or "potence" in sheet.traits or not active_effects.find_active(play, who, "vtm/potence"):
        return pool
    uses_strength = any(part.trait == "strength" for part in pool.dice.parts)
    if not uses_strength or ("attack" in pool.tags and "damage" not in pool.tags):
        return pool
    potence = Part("Potence", 0, "base", card="vtm/potence", assumed=True, rating_of="potence")
    return pool._replace(automatic=pool.automatic._replace(parts=(*pool.automatic.parts, potence)))


def _is_sluggish(play: GameState, who: Combatant, pool: Pool, rolled: set[str]) -> bool:
    """Whether daylight hours hold this pool down. Noticing a disturbance comes before waking."""
    is_not_theirs = "damage" in pool.tags and "strength" not in rolled
    if "soak" in pool.tags or is_not_theirs or rolled == {"perception", "auspex"}:
        return False
    return nights.is_day(play) and not active_effects.find_active(play, who, "vtm/freshly-woken")


def _within_humanity(play: GameState, who: Combatant, request: PoolRequest, pool: Pool) -> Pool:
    """A vampire rolls no more dice than their Humanity or Path for a Virtue, nor for anything by day."""
    if not kinds.of(play, who).kindred:
        return pool
    rolled = {part.trait for part in pool.dice.parts if part.operation == "base"}
    by_day = _is_sluggish(play, who, pool, rolled)
    if not (by_day or rolled <= set(traits.VIRTUES)):
        return pool
    humanity = derive.trait(play, who, "humanity")
    # Damage gains dice with the successes, so its cap is listed before it bites.
    is_idle = pool.dice.total <= humanity.total and not pool.unknown and "damage" not in pool.tags
    if is_idle or derive.is_unknown(play, who, humanity):
        return pool
    label, is_on = "Humanity, by day" if by_day else "Humanity", "humanity" not in request.flipped
    cap = Part(label, humanity.total, "cap", "humanity", "vtm/humanity", on=is_on)
    size = min(pool.dice.total, humanity.total) if is_on else pool.dice.total
    return pool._replace(dice=Value(size, (*pool.dice.parts, cap)))


def finished(play: GameState, who: Combatant | None, request: PoolRequest, pool: Pool) -> Pool:
    if who:
        pool = _with_unknown_potence(play, who, pool)
    dice = pool.dice
    if request.actions > 1 and play.option("v20"):
        share = dice.total // request.actions + (request.nth <= dice.total % request.actions)
        split = Part(
            f"Split {request.actions} ways", share - dice.total, card="vtm/multiple-actions", assumed=dice.assumed
        )
        pool = pool._replace(dice=dice._replace(total=share, parts=(*dice.parts, split)))
    if who:
        pool = _within_humanity(play, who, request, pool)
    if "damage" in pool.tags:
        return pool._replace(dice=pool.dice._replace(total=max(1, pool.dice.total)))
    state = play.rules.state(play, who) if who else "ok"
    if who and state != "ok" and "soak" not in pool.tags:
        return pool._replace(barred=f"{play.name(who)} cannot act while {health.STATE_WORDS.get(state, state)}.")
    buying_calm = {"frenzy", "willpower"} <= pool.tags
    if who and buying_calm and play.option("v20") and traits.of_clan(play, who, "Brujah"):
        return pool._replace(barred="A Brujah cannot spend Willpower to avoid frenzy.")
    starved = any(part.key == "hunger" for part in pool.dice.parts)
    if not pool.dice.total and not pool.tags & REFLEXIVE and not starved:
        return pool._replace(barred="With no dice in the pool, the action cannot be tried.")
    return pool


def without_rolling(play: Transaction, pool: Pool) -> Throw:
    difficulty = reader(play, pool).difficulty
    if play.fighting:
        play.refuse_unless_forced("There is no automatic success in a fight.")
    if pool.dice.total < difficulty and not pool.rests_on_a_guess:
        play.refuse_unless_forced(
            f"An automatic success takes as many dice as the difficulty: {difficulty}, not {pool.dice.total}."
        )
    return Throw(1, "success")
