"""The one question before any action: may this character do this now, and what does it use up?"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.game import ActionKind
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.turns.round_actions import ONE_ACTION, Claim, Need
from core.engine.values import derive, health, points
from core.engine.values.parts import Pool
from core.model.records import Combatant
from core.packs.schema.effect_rules import Takes

VERBS = {"attack": "attack", "power": "use a power", "defense": "defend", "maneuver": "act", "other": "act"}
NEEDS: Mapping[Takes, Need] = {"action": Need(physical=False), "physical-action": ONE_ACTION}


class Cost(NamedTuple):
    """An amount of one resource. `purpose` ends the log line, and `past_limit` lifts the limit for a round."""

    amount: int
    purpose: str = ""
    past_limit: bool = False


# By resource, in the order in which they are paid.
Costs = Mapping[str, Cost]


class Verdict(NamedTuple):
    """`reason` is empty if the action is allowed. A forbidden one can be forced, so it has costs and a claim."""

    reason: str
    costs: Costs
    claim: Claim = Claim()


def check(
    play: GameState,
    who: Combatant,
    kind: ActionKind,
    objection: str = "",
    costs: Costs | None = None,
    target: Combatant | None = None,
    *,
    need: Need | None = ONE_ACTION,
    despite: Collection[str] = (),
) -> Verdict:
    """Asks the rules that all games share, the game, and the round's account about a character's action.

    `objection` and `costs` are what the weapon, power or card itself adds. Whether the costs can be met shows in `pay`.
    With no `need` it is reflexive. The cards in `despite` do not hinder it.
    """
    all_costs = dict(costs or {})
    if kind == "attack" and derive.flag_source(play, who, "violence-costs"):
        all_costs["willpower"] = Cost(all_costs.get("willpower", Cost(0)).amount + 1, " to fight on")
    claim = round_actions.claim(play, who, need) if need else Claim()
    reason = _unfit(play, who, kind, target) or play.cached(
        ("hindered", who.id, kind, need is None, *despite),
        lambda: (
            _hindered(play, who, kind, despite, takes_action=need is not None) or play.rules.forbids(play, who, kind)
        ),
    )
    return Verdict(reason or objection or claim.reason, all_costs, claim)


def enforce(play: Transaction, verdict: Verdict) -> None:
    """Refuses a forbidden action, unless it is forced."""
    if verdict.reason:
        play.refuse_unless_forced(verdict.reason)


def pay(play: Transaction, who: Combatant, costs: Costs) -> None:
    """Spends the costs, and refuses one that cannot be met unless the action is forced."""
    for resource, cost in costs.items():
        points.spend(play, who, resource, cost.amount, cost.purpose, cost.past_limit)


def take(play: Transaction, who: Combatant, verdict: Verdict) -> None:
    """Refuses the action, or pays for it and uses it up."""
    enforce(play, verdict)
    pay(play, who, verdict.costs)
    round_actions.use(play, who, verdict.claim)


def require_dice(play: Transaction, pool: Pool) -> None:
    """Refuses an action that has no dice, unless that is for want of a trait that nobody has entered."""
    if pool.barred and not pool.size_unknown and not (pool.dice.assumed and pool.dice.fixed):
        play.refuse_unless_forced(pool.barred)


def _unfit(play: GameState, who: Combatant, kind: ActionKind, target: Combatant | None) -> str:
    if target and target.id == who.id:
        return f"{play.name(who)} would be attacking themselves."
    is_out = play.current(who).out and (kind == "attack" or play.fighting)
    if (state := play.rules.state(play, who)) != "ok" or is_out:
        told = "out of the fight" if state == "ok" else health.STATE_WORDS.get(state, state)
        return f"{play.name(who)} cannot {VERBS[kind]}: they are {told}."
    if target and play.rules.state(play, target) == "dead":
        return f"{play.name(target)} is dead."
    return ""


def _hindered(play: GameState, who: Combatant, kind: ActionKind, despite: Collection[str], takes_action: bool) -> str:
    flags = {"attack": ["no-attacks"], "defense": ["no-defense"], "power": ["no-powers"]}.get(kind, [])
    for flag in [*flags, "no-action"] if takes_action else flags:
        if cause := _barring(play, who, flag, despite):
            return f"{play.name(who)} cannot {VERBS[kind]} under {cause.card.name}."
    return ""


def _barring(play: GameState, who: Combatant, flag: str, despite: Collection[str]) -> ActiveEffect | None:
    first = derive.flag_source(play, who, flag)
    if first is None or first.card.id not in despite:
        return first
    for active in active_effects.modifier_sources(play, who):
        flagging = (one for one in active.card.rules.modifier if one.flag == flag and active.card.id not in despite)
        if any(derive.conditions_met(play, active.frame, one.when) for one in flagging):
            return active
    return None
