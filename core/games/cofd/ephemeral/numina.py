"""The Numina that take more than a card's steps, and the touch of a bane."""

from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.procedures import attacks, prompts
from core.engine.procedures.powers import RESISTED
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health
from core.games.cofd import kinds, merits
from core.games.cofd.attacks import wound_with
from core.games.cofd.ephemeral import essence, twilight
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep, RollStep

REGENERATED = "round/regenerate numen"


def passives(play: GameState, who: Combatant) -> list[ActiveEffect]:
    is_innocuous = merits.dots(play, who, "innocuous")
    return [active_effects.implicit_effect(play, who, "cofd/numen-innocuous")] if is_innocuous else []


def _blast(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """It lands as a weapon does, so that armor, kinds of damage and Tilts count."""
    target, user = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if target and user:
        weapon = attacks.rated_weapon(play, f"+{derive.evaluate_amount(play, frame, step.amount)}L", True).weapon
        card = play.card(frame.card).replace(weapon=weapon and weapon.replace(style="thrown"))
        wound_with(play, user, target, card, frame.successes)


def _drain(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Either side can win, so the target rolls even after the user has failed."""
    target, user, card = play.find(Combatant, frame.who), play.find(Combatant, frame.source), play.card(frame.card)
    if target is None or user is None or card.power is None or target.id == user.id:
        return
    if play.rules.is_inanimate(play, target):
        play.log(card, " finds nothing to take in ", target, ".")
    elif RESISTED in frame.params:
        _settle_drain(play, frame, user, target, int(frame.params[RESISTED]))
    elif step.params:
        _settle_drain(play, frame, user, target, frame.successes)
    else:
        pool = (*card.power.versus, *filter(None, [play.rules.tolerance_trait(play, target)]))
        answered = step.replace(params={"answered": 1})
        prompts.ask(play, frame, RollStep(pool=pool, tags=("resist",), text="drains {source} back", then=(answered,)))


def _settle_drain(play: Transaction, frame: EffectContext, user: Combatant, target: Combatant, theirs: int) -> None:
    rolled = int(frame.params["rolled"])
    if rolled == theirs:
        play.log(play.card(frame.card), " is a tie, and takes nothing.")
        return
    winner, loser = (user, target) if rolled > theirs else (target, user)
    is_essence = frame.params.get("takes") == essence.ESSENCE and essence.holds_essence(play, loser)
    resource = essence.ESSENCE if is_essence else "willpower"
    taken = essence.lose(play, loser, max(rolled, theirs), resource)
    if not is_essence or essence.holds_essence(play, winner):
        essence.gain(play, winner, taken, resource)


def _regenerate(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) is None:
        return
    sheet = play.character(who)
    if not sheet.paper and all(wound.kind == "aggravated" for wound in sheet.wounds):
        play.refuse_unless_forced(f"{play.name(who)} has no bashing or lethal damage to heal.")
    if play.fighting:
        if play.count(who, REGENERATED):
            play.refuse_unless_forced(f"{play.name(who)} has already regenerated in this turn.")
        play.add_count(who, REGENERATED)
    health.heal_by_rule(play, who, derive.evaluate_amount(play, frame, step.amount), ["bashing", "lethal"])


def _bane(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """The step `damage` would be lowered to bashing, as for any weapon."""
    if who := play.find(Combatant, frame.who):
        amount = derive.evaluate_amount(play, frame, step.amount)
        is_solid = twilight.is_solid(play, who) or not kinds.of(play, who).ephemeral
        health.damage(play, who, amount, "aggravated" if is_solid else "lethal", play.card(frame.card))


HANDLERS = {"blast": _blast, "drain": _drain, "regenerate": _regenerate, "bane": _bane}
