"""The one clock. Time jumps from one due moment to the next, and stops when the Storyteller is needed."""

from collections.abc import Callable

from core.engine.effects import effects, events, triggers
from core.engine.procedures import offers, prompts
from core.engine.state import reports, roster
from core.engine.state.cache import NOT_KEPT
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import intervals, nights
from core.engine.turns.intervals import Interval
from core.engine.turns.routine_rolls import Routine
from core.engine.values import derive
from core.model.records import Character, Combatant, Effect, PendingPrompt, Scope

# One wait stops after this much work, so that it never holds up the window.
MOST_MOMENTS = 2400
MOST_ROLLS = 2400
NESTED_SCOPES: tuple[Scope, ...] = ("round", "fight", "scene", "night", "story")
BRIEF_TIMERS = ("start-of", "end-of", "round")
TURN_EVENTS = ("first-turn", "turn-start", "turn-end")


def _needs_turns(play: GameState) -> bool:
    return any(
        trigger.on in TURN_EVENTS and intervals.could_run(play, active.frame, trigger)
        for who in play.combatants
        for active in triggers.running_effects(play, who)
        for trigger in active.card.rules.trigger
    )


def _until_timers_end(play: GameState) -> list[int]:
    waits = nights.until_next_moment(play)
    for timer in (effect.timer for effect in effects.in_scene(play) if effect.timer):
        if effects.is_paused(play, timer):
            continue
        if timer.kind == "seconds":
            waits.append(timer.left)
        elif timer.kind == "turns":
            waits.append(timer.left * play.rules.turn_seconds)
        elif timer.kind in BRIEF_TIMERS:
            # What was to end with somebody's turn cannot outlast the next turn's worth of time.
            waits.append(play.rules.turn_seconds)
    return waits


def advance(
    play: Transaction, seconds: int, with_turns: bool = False, is_spared: Callable[[Interval], bool] = lambda _: False
) -> None:
    """Moves the clock by a span that holds no due moment before its end."""
    reached = [interval for interval in intervals.in_scene(play) if interval.due_in <= seconds]
    timed = [effect for effect in effects.in_scene(play) if effect.timer]
    for who in play.combatants:
        intervals.expose(play, who, intervals.running_cards(play, who), seconds)
    for place in roster.all_places(play):
        for effect in play.effects_on(place.id):
            play.update(effect, seconds=effect.seconds + seconds)
    # A paused fight may be behind the chronicle, which has had those nights already.
    start, end = nights.chronicle_time(play), play.scene.clock + seconds
    play.update(play.scene, clock=end)

    if with_turns:
        waiting = len(play.in_scene(PendingPrompt))
        for who in play.combatants:
            triggers.fire(play, who, "first-turn", "turn-start")
            triggers.fire(play, who, "turn-end")
        play.halted |= len(play.in_scene(PendingPrompt)) > waiting
    reached = [one for one in reached if derive.conditions_met(play, one.frame, one.trigger.when)]
    triggers.run(play, [(one.frame, one.trigger) for one in reached if not is_spared(one)])
    for effect in timed:
        current = play.find(Effect, effect.id)
        if current and current.timer and current.timer.kind == "seconds":
            effects.count_down(play, current, seconds)
        elif current and current.timer and current.timer.kind == "turns" and not play.fighting:
            effects.count_down(play, current, -(-seconds // play.rules.turn_seconds))
    for who in [] if play.fighting else play.combatants:
        # A change can outlast its fight, if that fight's scene was deleted.
        effects.shorten_delays(play, who, -(-seconds // play.rules.turn_seconds))
    if not play.fighting and any(nights.crossed(hour, start, end) for hour in (nights.DAWN, nights.NIGHTFALL)):
        end_span(play, "scene")
    nights.mark(play, start, end)
    enforce_invariants(play)


def pass_time(play: Transaction, seconds: int) -> int:
    """Passes time outside a fight, and returns the seconds that are left if it had to stop."""
    routine, most_rolls = Routine(play, seconds), len(play.rolled) + MOST_ROLLS
    for _ in range(MOST_MOMENTS):
        if not seconds or play.halted or len(play.rolled) >= most_rolls or routine.is_exhausted:
            break
        seconds -= _pass_to_next_moment(play, seconds, routine)
        effects.expire(play, BRIEF_TIMERS)
    routine.finish()
    return seconds


def _pass_to_next_moment(play: Transaction, seconds: int, routine: Routine) -> int:
    if _needs_turns(play):
        span = min(seconds, play.rules.turn_seconds)
        advance(play, span, with_turns=True)
        return span
    due = [interval for interval in intervals.in_scene(play) if intervals.matters(play, interval)]
    limit = min([seconds, *_until_timers_end(play)])
    if skipped := routine.skip(due, limit):
        advance(play, skipped, is_spared=lambda _: True)
        return skipped
    span = min([limit, *(interval.due_in for interval in due)])
    advance(play, span, is_spared=routine.spares)
    return span


def end_span(play: Transaction, scope: Scope) -> None:
    """Ends all that lasts for this span of the story or a shorter one."""
    ended = NESTED_SCOPES[: NESTED_SCOPES.index(scope) + 1]
    for who in play.combatants if "scene" in ended else []:
        triggers.fire(play, who, "scene-end")
    effects.expire(play, ended)
    sheets = play.all(Character) if scope == "story" else [play.character(who) for who in play.combatants]
    spans = tuple(f"{one}/" for one in ended)
    for sheet in sheets:
        if sheet.counts:
            play.update(sheet, counts={name: n for name, n in sheet.counts.items() if not name.startswith(spans)})
    if scope == "story":
        nights.end_timers(play, *ended, "day")
    play.rules.span_ended(play, scope)


def _settle(play: Transaction, who: Combatant) -> object:
    writes = play.writes
    play.rules.enforce_invariants(play, who)
    intervals.forget_exposures(play, who)
    return None if play.writes == writes else NOT_KEPT


def enforce_invariants(play: Transaction) -> None:
    events.settle(play)
    writes = play.writes
    # A check that found nothing to do is not repeated until something that it read has changed.
    play.cached_for_all(_settle)
    prompts.follow_stacks(play)
    if play.writes != writes or play.wounds_dealt:
        # The game's own rules may have felled somebody.
        events.settle(play)
    if play.in_scene(PendingPrompt):
        offers.withdraw_stale(play)
        reports.carry_over(play)
