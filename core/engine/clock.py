"""The one clock. Time jumps from one due moment to the next, and stops when the Storyteller is needed."""

from collections.abc import Iterator

from core.engine import bearing, derive, effects, prompts, roster, triggers
from core.engine.play import Play
from core.model.records import Character, Combatant, Effect, Frame, Prompt, Scope
from core.packs.rules import Trigger

# Turn-by-turn time is the only slow kind, so one wait runs at most this many such turns.
MOST_TURNS = 2400
NESTED_SCOPES: tuple[Scope, ...] = ("round", "fight", "scene", "night", "story")
BRIEF_TIMERS = ("start-of", "end-of", "round")
TURN_EVENTS = ("first-turn", "turn-start", "turn-end")


def _intervals(play: Play) -> Iterator[tuple[Frame, Trigger, int]]:
    """Each interval trigger at work, with the seconds that it has run."""
    for who in play.combatants:
        for active in triggers.ticking(play, who):
            for trigger in active.card.rules.trigger:
                if trigger.on == "interval" and not trigger.whole:
                    yield active.frame, trigger, bearing.exposure(play, who, active.card.id).seconds
    for place in roster.all_places(play):
        for effect in play.effects_on(place.id):
            for trigger in play.card(effect.card).rules.trigger:
                if trigger.on == "interval" and trigger.whole:
                    yield bearing.frame_of(effect, None), trigger, effect.seconds


def _period(play: Play, frame: Frame, trigger: Trigger) -> int:
    return max(play.rules.turn_seconds, derive.amount(play, frame, trigger.every))


def _could_run(play: Play, frame: Frame, trigger: Trigger) -> bool:
    """Whether a trigger runs now, or will once enough time has passed."""
    return derive.holds(play, frame, [when for when in trigger.when if not when.startswith(("turns>", "hours>"))])


def _only_offers_again(play: Play, frame: Frame, trigger: Trigger) -> bool:
    return all(
        step.do == "offer" and step.on == "bearer" and prompts.is_offered(play, frame, step) for step in trigger.steps
    )


def _needs_turns(play: Play) -> bool:
    return any(
        trigger.on in TURN_EVENTS and _could_run(play, active.frame, trigger)
        for who in play.combatants
        for active in triggers.ticking(play, who)
        for trigger in active.card.rules.trigger
    )


def _until_next_moment(play: Play) -> int | None:
    waits = []
    for frame, trigger, seconds in _intervals(play):
        if _could_run(play, frame, trigger) and not _only_offers_again(play, frame, trigger):
            period = _period(play, frame, trigger)
            waits.append(period - seconds % period)
    for effect in effects.present(play):
        if effect.timer and effect.timer.kind in ("turns", "seconds"):
            waits.append(effect.timer.left * (play.rules.turn_seconds if effect.timer.kind == "turns" else 1))
    return min(waits, default=None)


def advance(play: Play, seconds: int, with_turns: bool = False) -> None:
    """Moves the clock by a span that holds no due moment before its end."""
    reached = [
        (frame, trigger)
        for frame, trigger, before in _intervals(play)
        if (before + seconds) // (period := _period(play, frame, trigger)) > before // period
    ]
    timed = [effect for effect in effects.present(play) if effect.timer]
    for who in play.combatants:
        exposures = dict(play.sheet(who).exposures)
        for active in triggers.ticking(play, who):
            so_far = bearing.exposure(play, who, active.card.id)
            exposures[active.card.id] = so_far.but(seconds=so_far.seconds + seconds)
        play.edit(who, exposures=exposures)
    for place in roster.all_places(play):
        for effect in play.effects_on(place.id):
            play.update(effect, seconds=effect.seconds + seconds)
    play.update(play.scene, clock=play.scene.clock + seconds)

    if with_turns:
        waiting = len(play.here(Prompt))
        for who in play.combatants:
            triggers.fire(play, who, "first-turn", "turn-start")
            triggers.fire(play, who, "turn-end")
        play.halted |= len(play.here(Prompt)) > waiting
    triggers.run(play, [(frame, trigger) for frame, trigger in reached if derive.holds(play, frame, trigger.when)])
    for effect in timed:
        current = play.find(Effect, effect.id)
        if current and current.timer and current.timer.kind == "seconds":
            effects.count_down(play, current, seconds)
        elif current and current.timer and current.timer.kind == "turns" and not play.fight:
            effects.count_down(play, current, -(-seconds // play.rules.turn_seconds))
    settle(play)


def pass_time(play: Play, seconds: int) -> int:
    """Passes time outside a fight, and returns the seconds that are left if it had to stop."""
    turns = 0
    prompts.lapse_offers(play)
    while seconds > 0 and not play.halted and turns < MOST_TURNS:
        with_turns = _needs_turns(play)
        turns += with_turns
        # What was to end with somebody's turn cannot outlast the next turn's worth of time.
        brief = any(one.timer and one.timer.kind in BRIEF_TIMERS for one in effects.present(play))
        span = play.rules.turn_seconds if with_turns or brief else _until_next_moment(play) or seconds
        span = min(span, seconds)
        advance(play, span, with_turns)
        effects.expire(play, BRIEF_TIMERS)
        seconds -= span
    return seconds


def end_span(play: Play, scope: Scope) -> None:
    """Ends all that lasts for this span of the story or a shorter one."""
    ended = NESTED_SCOPES[: NESTED_SCOPES.index(scope) + 1]
    for who in play.combatants if "scene" in ended else []:
        triggers.fire(play, who, "scene-end")
    effects.expire(play, ended)
    sheets = play.all(Character) if scope in ("night", "story") else [play.sheet(who) for who in play.combatants]
    for sheet in sheets:
        play.update(sheet, counts={name: n for name, n in sheet.counts.items() if name.partition("/")[0] not in ended})
    if scope in ("night", "story"):
        for effect in play.all(Effect):
            if effect.timer and effect.timer.kind in ended and play.find(Character, effect.host):
                effects.end(play, effect)
    play.rules.span_ended(play, scope)


def settle(play: Play) -> None:
    """Forgets exposure to cards that no longer reach a combatant, so that coming back starts afresh."""
    for who in play.combatants:
        play.rules.settle(play, who)
        effects.loosen_ties(play, who)
        _forget_exposures(play, who)


def _forget_exposures(play: Play, who: Combatant) -> None:
    if exposures := play.sheet(who).exposures:
        current = {active.card.id for active in bearing.running(play, who)}
        play.edit(who, exposures={card: exposure for card, exposure in exposures.items() if card in current})
