"""Finds the triggers that an event sets off, and runs them."""

from collections.abc import Iterable

from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health
from core.model.records import Combatant, EffectContext
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import Event, Trigger

Due = list[tuple[EffectContext, Trigger]]


def of_card(play: GameState, card: Card, frame: EffectContext, event: Event, whole: bool = False) -> Due:
    return [
        (frame, trigger)
        for trigger in card.rules.trigger
        if trigger.on == event and trigger.whole == whole and derive.conditions_met(play, frame, trigger.when)
    ]


def running_effects(play: GameState, who: Combatant) -> list[ActiveEffect]:
    return (
        []
        if health.is_out(play, who)
        else [active for active in active_effects.trigger_sources(play, who) if not active.paused]
    )


def run(play: Transaction, due: Iterable[tuple[EffectContext, Trigger]]) -> None:
    """Conditions are read before any step runs, so that one trigger does not set off the next."""
    for frame, trigger in list(due):
        who = play.find(Combatant, frame.who)
        if who is None or trigger.on in ("end", "expire") or not health.is_out(play, who):
            play.run_steps(frame, trigger.steps)


def fire(play: Transaction, who: Combatant, *events: Event) -> None:
    if play.cached_for(who, active_effects.awaited_events).isdisjoint(events):
        return
    actives = running_effects(play, who)
    due = [one for active in actives for event in events for one in of_card(play, active.card, active.frame, event)]
    run(play, sorted(due, key=lambda one: one[1].order))
