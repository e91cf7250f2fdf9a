"""Triggers that run every so many seconds, and when each is next due."""

from collections.abc import Iterator
from typing import NamedTuple

from core.engine.effects import active_effects, triggers
from core.engine.effects.active_effects import NO_EXPOSURE
from core.engine.procedures import prompts
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.model.records import Combatant, EffectContext
from core.packs.schema.effect_rules import Trigger
from core.packs.schema.steps import OfferStep


class Interval(NamedTuple):
    """An interval trigger at work, with the seconds that it has run."""

    frame: EffectContext
    trigger: Trigger
    period: int
    elapsed: int

    @property
    def due_in(self) -> int:
        return self.period - self.elapsed % self.period


def _interval(play: GameState, frame: EffectContext, trigger: Trigger, elapsed: int) -> Interval:
    return Interval(
        frame, trigger, max(play.rules.turn_seconds, derive.evaluate_amount(play, frame, trigger.every)), elapsed
    )


class _Running(NamedTuple):
    """The ids of the cards for which time passes, and their interval triggers."""

    cards: list[str]
    triggers: list[tuple[EffectContext, Trigger]]


def _running(play: GameState, who: Combatant) -> _Running:
    actives = triggers.running_effects(play, who)
    found = [(active.frame, one) for active in actives for one in active.card.rules.trigger if one.on == "interval"]
    return _Running([active.card.id for active in actives], [(frame, one) for frame, one in found if not one.whole])


def running_cards(play: GameState, who: Combatant) -> list[str]:
    return play.cached_for(who, _running).cards


def on(play: GameState, who: Combatant) -> list[Interval]:
    return [
        _interval(play, frame, trigger, active_effects.exposure(play, who, frame.card).seconds)
        for frame, trigger in play.cached_for(who, _running).triggers
    ]


def in_scene(play: GameState) -> Iterator[Interval]:
    for who in play.combatants:
        yield from on(play, who)
    for place in [] if play.is_deserted else roster.all_places(play):
        for effect in play.effects_on(place.id):
            for trigger in play.card(effect.card).rules.trigger:
                if trigger.on == "interval" and trigger.whole:
                    yield _interval(play, active_effects.context_of(effect, None), trigger, effect.seconds)


def could_run(play: GameState, frame: EffectContext, trigger: Trigger) -> bool:
    """Whether a trigger runs now, or will once enough time has passed."""
    return derive.conditions_met(
        play, frame, [when for when in trigger.when if not when.startswith(("turns>", "hours>"))]
    )


def matters(play: GameState, interval: Interval) -> bool:
    """One that would only repeat an open offer need not stop the clock."""
    frame, trigger = interval.frame, interval.trigger
    return could_run(play, frame, trigger) and not all(
        isinstance(step, OfferStep) and step.on == "bearer" and prompts.is_offered(play, frame, step)
        for step in trigger.steps
    )


def expose(play: Transaction, who: Combatant, cards: list[str], seconds: int) -> None:
    if not cards:
        return
    exposures = dict(play.character(who).exposures)
    for card in cards:
        so_far = exposures.get(card, NO_EXPOSURE)
        exposures[card] = so_far.replace(seconds=so_far.seconds + seconds)
    play.update_character(who, exposures=exposures)


def forget_exposures(play: Transaction, who: Combatant) -> None:
    """Those to cards that no longer reach a combatant, so that coming back starts afresh."""
    if exposed := play.exposed_to(who):
        current = {active.card.id for active in active_effects.trigger_sources(play, who)}
        if not exposed <= current:
            exposures = play.character(who).exposures
            play.update_character(who, exposures={card: one for card, one in exposures.items() if card in current})
