"""A fight's rounds and turns. Each turn's triggers run once, however the order is edited."""

from collections.abc import Iterator

from core.engine.effects import effects, triggers
from core.engine.procedures import prompts
from core.engine.state import reports, roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import clock, offstage, order, round_actions
from core.engine.turns.order import Slot
from core.engine.values import health
from core.errors import BadInput
from core.model.records import Combatant, Fight, PendingPrompt
from core.model.state import Span


def current(play: GameState) -> Fight:
    if (fight := play.fight) is None:
        raise BadInput("No fight is running. Start one first.")
    return fight


def takes_turns(play: GameState, who: Combatant) -> bool:
    return not (health.is_out(play, who) or play.rules.is_inanimate(play, who))


def can_act(play: GameState, slot: Slot) -> bool:
    for who in slot.members:  # noqa: SIM110
        if play.cached_for(who, takes_turns):
            return True
    return False


def start(play: Transaction) -> None:
    if play.fight:
        raise BadInput("A fight is already running.")
    if not any(can_act(play, slot) for slot in order.slots(play)):
        raise BadInput("A fight needs somebody in it. Add a combatant first.")
    play.put(Fight(id=play.new_id(), scene=play.scene.id))
    play.update(play.scene, waiting=0)
    order.roll_missing(play)
    _open_round(play)
    _go_on(play)


def stop(play: Transaction) -> None:
    play.drop(current(play))
    play.log("The fight is over.")
    for prompt in play.in_scene(PendingPrompt):
        if prompt.kind != "roll":
            play.drop(prompt)
    for who in play.combatants:
        play.update(who, initiative=None, initiative_change=0, tiebreak=0, action_lost=False)
        effects.shorten_delays(play, who, turns=99)
    effects.expire(play, effects.TURN_TIED)
    clock.end_span(play, "fight")
    offstage.catch_up(play)


def step(play: Transaction) -> None:
    """Finishes the turn under way and begins the next."""
    current(play)
    if slot := order.active(play):
        _finish(play, slot)
    else:
        play.patient = False
    _go_on(play)


def step_to_next_round(play: Transaction) -> None:
    """The order is worked out once for all the turns that are left: doing so for each would grow with the square."""
    number = current(play).round
    step(play)
    while current(play).round == number:
        under_way = order.active(play)
        for slot in upcoming(play) if under_way else []:
            if under_way:
                _finish(play, under_way)
            under_way = _as_it_stands(play, slot)
            if under_way:
                begin(play, under_way)
        if under_way:
            _finish(play, under_way)
        play.patient = False
        _go_on(play)


def _as_it_stands(play: GameState, slot: Slot) -> Slot | None:
    """None if the turns before it have left nobody in it who can act."""
    members = tuple(filter(None, (play.find(Combatant, who.id) for who in slot.members)))
    slot = slot._replace(members=members)
    return slot if can_act(play, slot) else None


def upcoming(play: GameState) -> list[Slot]:
    """The slots that have a turn still to come in this round."""
    return list(_upcoming(play))


def _upcoming(play: GameState) -> Iterator[Slot]:
    fight = current(play)
    passed_active = not fight.done and order.active(play) is None
    late, out_of_line = set(fight.late), {*fight.done, *fight.holding}
    for slot in order.slots(play):
        if (name := slot.id) == fight.active:
            passed_active = True
        elif name not in out_of_line and (passed_active or name not in late) and can_act(play, slot):
            yield slot


def _go_on(play: Transaction) -> None:
    order.apply_waiting_changes(play, current(play).begun)
    if (slot := next(_upcoming(play), None)) is None:
        _close_round(play)
        _open_round(play)
        slot = next(_upcoming(play), None)
    if slot and not (play.patient and not current(play).begun and order.awaited(play)):
        begin(play, slot)


def resume(play: Transaction) -> None:
    """Begins a turn if none is under way, unless the round is still waiting for initiative."""
    if play.fight and order.active(play) is None and (play.fight.begun or not order.awaited(play)):
        _go_on(play)


def begin(play: Transaction, slot: Slot) -> None:
    fight = current(play)
    is_new = slot.id not in fight.begun
    begun = (*fight.begun, slot.id) if is_new else fight.begun
    play.update(fight, active=slot.id, holding=fight.holding and _without(fight.holding, slot), begun=begun)
    if not play.is_silent:
        label = f" ({slot.label})" if slot.label else ""
        play.log(Span(order.slot_name(play, slot), strong=True), " is up", label, ".")
    if is_new:
        _start(play, slot)


def _start(play: Transaction, slot: Slot) -> None:
    if slot.extra:
        if slot.full:
            play.rules.begin_turn(play, slot.lead)
            triggers.fire(play, slot.lead, "turn-start")
        return
    for who in slot.members:
        effects.expire(play, ["start-of"], tied_to=who)
        effects.start_turn_timers(play, who.character)
        play.rules.begin_turn(play, who)
        triggers.fire(play, who, "first-turn", "turn-start")


def _finish(play: Transaction, slot: Slot) -> None:
    done = current(play).done
    again = slot.id in done
    play.update(current(play), done=(*(_without(done, slot) if again else done), slot.id))
    reports.clear(play)
    if again:
        # Somebody who cut in after their turn has had its end already, but an action lost since then is spent.
        for who in slot.members:
            round_actions.settle_loss(play, who)
        return
    if slot.extra:
        if slot.full:
            triggers.fire(play, slot.lead, "turn-end")
        return
    for who in slot.members:
        triggers.fire(play, who, "turn-end")
        if play.effects_on(who.character):
            effects.finish_turn_timers(play, who.character)
            effects.shorten_delays(play, who)
        effects.expire(play, ["end-of"], tied_to=who)
        round_actions.settle_loss(play, who)


def _open_round(play: Transaction) -> None:
    number = current(play).round
    play.log(f"{play.rules.round_word} {number} begins.")
    order.apply_waiting_changes(play)
    play.rules.begin_round(play, number)
    for place in roster.all_places(play):
        effects.start_turn_timers(play, place.id)


def _close_round(play: Transaction) -> None:
    fight = current(play)
    unfinished = set(fight.begun) - set(fight.done)
    for slot in order.slots(play):
        if slot.id in fight.holding and can_act(play, slot):
            play.log(Span(order.slot_name(play, slot), strong=True), " held too long, and that action is lost.")
            # Holding from before the turn came is no escape from what the turn brings.
            if slot.id not in current(play).begun:
                play.update(fight, begun=(*current(play).begun, slot.id))
                _start(play, slot)
            if slot.id not in fight.done:
                unfinished.add(slot.id)
        if slot.id in unfinished:
            _finish(play, slot)
        elif not can_act(play, slot):
            # Their turn will not come, so what waits for it ends now.
            for who in slot.members:
                effects.expire(play, effects.TURN_TIED, tied_to=who)
    prompts.lapse_offers(play)
    for place in roster.all_places(play):
        effects.finish_turn_timers(play, place.id)
    clock.end_span(play, "round")
    clock.advance(play, play.rules.turn_seconds)
    play.update(fight, round=fight.round + 1, active="", begun=(), done=(), late=(), holding=(), declared={})


def _without(ids: tuple[str, ...], slot: Slot) -> tuple[str, ...]:
    return tuple(one for one in ids if one != slot.id)


def give_way(play: Transaction) -> None:
    """Leaves the turn under way unfinished, and lets whoever is now first go."""
    order.apply_waiting_changes(play, current(play).begun)
    fight, leaving = current(play), order.active(play)
    waiting = upcoming(play)
    if leaving and leaving.id not in fight.holding:
        ids = {slot.id for slot in (*waiting, leaving)}
        waiting = [slot for slot in order.slots(play) if slot.id in ids]
    if waiting:
        begin(play, waiting[0])
    else:
        _go_on(play)


def hold(play: Transaction, slot: Slot) -> None:
    play.update(current(play), holding=(*_without(current(play).holding, slot), slot.id))
    play.log(Span(order.slot_name(play, slot), strong=True), " holds their action.")
    if slot.id == current(play).active:
        give_way(play)


def cut_in(play: Transaction, slot: Slot) -> None:
    """A slot acts now; the turn that it interrupts comes back afterwards. One that was holding keeps the new place."""
    fight, interrupted = current(play), order.active(play)
    if interrupted and slot.id in fight.holding and not interrupted.extra:
        order.put_beside(play, slot, interrupted, after=False)
    play.update(fight, late=_without(fight.late, slot))
    begin(play, slot)


def join(play: Transaction, slot_ids: list[str]) -> None:
    """Newcomers whose initiative has already gone by wait for the next round."""
    if play.fight:
        if play.fight.begun:
            play.update(play.fight, late=(*play.fight.late, *slot_ids))
        order.roll_missing(play)
        resume(play)


def carry_over(play: Transaction, old: str, new: str) -> None:
    """Gives a slot that was split off another the same standing in this round."""
    if fight := play.fight:
        lists = {name: getattr(fight, name) for name in ("begun", "done", "late", "holding")}
        play.update(fight, **{name: (*ids, new) for name, ids in lists.items() if old in ids})
