"""Holding out against frenzy and Rötschreck: each success buys a turn before the next roll."""

from core.engine.state.transaction import Transaction
from core.engine.turns import order
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import ActionStep, HandlerStep


def _turns_left(frame: EffectContext) -> str:
    return f"scene/respite from {frame.card}"


def buy_time(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """A turn of their own that is under way is the first of those bought."""
    if who := play.find(Combatant, frame.who):
        slot, name = order.active(play), _turns_left(frame)
        under_way = not play.fighting or (slot is not None and slot.id == order.slot_id(who))
        play.add_count(who, name, max(0, frame.successes - under_way) - play.count(who, name))


def hold_on(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) and play.count(who, _turns_left(frame)):
        play.add_count(who, _turns_left(frame), -1)
    else:
        play.run_steps(frame, [ActionStep(name="resist")])
