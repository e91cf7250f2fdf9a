"""What happens in a scene while the Storyteller is in another: wounds heal and timers run, and no hazard strikes."""

from core.engine.effects import effects, triggers
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import intervals, nights
from core.model.records import Combatant, Scene
from core.packs.schema.steps import GainStep, HealStep, ResetClockStep

RESTFUL_STEPS = (HealStep, GainStep, ResetClockStep)


def catch_up(play: Transaction) -> None:
    """Brings this scene to the chronicle's time, unless it has a fight to finish."""
    now, then = nights.chronicle_time(play), play.scene.clock
    if play.fighting or now == then:
        return
    for place in roster.all_places(play):
        for effect in play.effects_on(place.id):
            # A timer that has not begun to run was prepared for the players' arrival.
            if effect.seconds and effect.timer and effect.timer.kind == "seconds":
                effects.count_down(play, effect, now - then)
    for who in play.combatants:
        last_seen = max(play.get(Scene, row.scene).clock for row in play.where(Combatant, "character", who.character))
        if now > last_seen:
            _rest(play, who, now - last_seen)
    play.update(play.scene, clock=now, waiting=0)


def _rest(play: Transaction, who: Combatant, seconds: int) -> None:
    for effect in play.effects_on(who.character):
        if effect.timer and effect.timer.kind == "seconds":
            effects.count_down(play, effect, seconds)
    while seconds and (recovering := _recoveries(play, who)):
        span = min(seconds, *(interval.due_in for interval in recovering))
        intervals.expose(play, who, [interval.frame.card for interval in recovering], span)
        triggers.run(play, [(one.frame, one.trigger) for one in recovering if one.due_in == span])
        intervals.forget_exposures(play, who)
        seconds -= span


def _recoveries(play: GameState, who: Combatant) -> list[intervals.Interval]:
    return [
        interval
        for interval in intervals.on(play, who)
        if interval.frame.effect is None and all(isinstance(step, RESTFUL_STEPS) for step in interval.trigger.steps)
        if intervals.matters(play, interval)
    ]
