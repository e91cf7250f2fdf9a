"""Runs the steps of triggers and actions."""

from collections.abc import Callable, Iterable

from core.engine import bearing, derive, effects, health, points, prompts, roster
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.records import Combatant, Effect, Frame, Params
from core.packs.rules import Step

DEEPEST = 20


def run(play: Play, frame: Frame, steps: Iterable[Step]) -> None:
    if play.depth > DEEPEST:
        raise BadInput(f"{play.card(frame.card).name} sets itself off without end.")
    play.depth += 1
    for step in steps:
        own = frame if step.on == "bearer" else frame.but(who=frame.source, source=frame.who, effect=None)
        who = play.find(Combatant, own.who)
        if not derive.holds(play, own, step.when):
            continue
        if step.do in ANYWHERE:
            ANYWHERE[step.do](play, own, step)
        elif who:
            ON_A_COMBATANT[step.do](play, who, own, step)
    play.depth -= 1


def _apply(play: Play, frame: Frame, step: Step) -> None:
    card = play.card(play.card(frame.card).sibling(step.card))
    target = play.find(Combatant, frame.who) or roster.target_of(play, frame.place or 0)
    params: Params = dict(frame.params) if card.id == frame.card else {}
    for name, value in step.params.items():
        params[name] = value if isinstance(value, str) else derive.amount(play, frame, value)
    if target:
        timer = effects.timer_for(play, frame, step.lasts) if step.lasts else None
        stacks = None if step.amount is None else derive.amount(play, frame, step.amount)
        effects.apply(play, card, target, params, timer=timer, stacks=stacks, source=frame.source)


def _end(play: Play, frame: Frame, step: Step) -> None:
    who = play.find(Combatant, frame.who)
    if who and step.card:
        active = bearing.under(play, who, play.card(frame.card).sibling(step.card))
        frame = active.frame if active else Frame()
    if effect := play.find(Effect, frame.effect):
        effects.end_for(play, effect, who)


def _weaken(play: Play, frame: Frame, step: Step) -> None:
    """Steps a parameter down to its next choice; below the first, the effect ends."""
    effect, card = play.find(Effect, frame.effect), play.card(frame.card)
    param = card.rules.named(step.name)
    if effect and param and (choice := param.choice(effect.params)):
        position = param.choices.index(choice)
        if position == 0:
            effects.end(play, effect)
        else:
            play.update(effect, params={**effect.params, param.name: param.choices[position - 1].id})
            play.say(card, f" is down to {param.choices[position - 1].label}.")


def _halve_timer(play: Play, frame: Frame, step: Step) -> None:
    effect = play.find(Effect, frame.effect)
    if effect and effect.timer:
        play.update(effect, timer=effect.timer.but(left=max(1, effect.timer.left // 2)))
        play.say(play.card(frame.card), " will last half as long.")


def _action(play: Play, frame: Frame, step: Step) -> None:
    for action in play.card(frame.card).rules.action:
        if action.id == step.name:
            run(play, frame, action.steps)


def _handler(play: Play, frame: Frame, step: Step) -> None:
    if handler := {**SHARED_HANDLERS, **play.rules.handlers}.get(step.name):
        handler(play, frame, step)


def _say(play: Play, frame: Frame, step: Step) -> None:
    who = play.find(Combatant, frame.who)
    play.say(who or play.card(frame.card), f" {step.text}")


def _damage(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    amount = derive.amount(play, frame, step.amount)
    if amount > 0 and not play.rules.harm(play, who, amount, step, frame):
        health.damage(play, who, amount, step.kind, play.card(frame.card))


def _heal(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    health.heal(play, who, derive.amount(play, frame, step.amount))


def _count(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    count = bearing.exposure(play, who, frame.card).count + derive.amount(play, frame, step.amount)
    bearing.set_count(play, who, frame.card, max(0, count) if step.do == "count" else 0)


def _set_action(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    if play.fight:
        play.update(who, action_lost=step.do == "lose-action")


def _spend(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    points.spend(play, who, step.name, derive.amount(play, frame, step.amount))


def _gain(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    points.gain(play, who, step.name, derive.amount(play, frame, step.amount))


def _status(play: Play, who: Combatant, frame: Frame, step: Step) -> None:
    play.edit(who, status=step.name)
    play.say(who, f" is {health.STATE_WORDS.get(step.name or 'ok', step.name)}.")


def _settle_contest(play: Play, frame: Frame, step: Step) -> None:
    """The second roll of a contest is in; the first is in the frame."""
    second, first = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    to_beat = int(frame.params["to beat"])
    if first and second:
        score = f"{max(to_beat, frame.successes)} to {min(to_beat, frame.successes)}"
        winner = None if to_beat == frame.successes else first if to_beat > frame.successes else second
        play.say(*((winner, f" wins the contest, {score}.") if winner else (f"The contest is tied, {score}.",)))
        play.data["winner"] = play.name(winner) if winner else ""


SHARED_HANDLERS = {"settle-contest": _settle_contest}

ANYWHERE: dict[str, Callable[[Play, Frame, Step], None]] = {
    # These two are looked up late, because prompts in turn run steps.
    "roll": lambda play, frame, step: prompts.ask(play, frame, step),
    "offer": lambda play, frame, step: prompts.offer(play, frame, step),
    "apply": _apply,
    "end": _end,
    "weaken": _weaken,
    "halve-timer": _halve_timer,
    "action": _action,
    "handler": _handler,
    "say": _say,
}
ON_A_COMBATANT: dict[str, Callable[[Play, Combatant, Frame, Step], None]] = {
    "damage": _damage,
    "heal": _heal,
    "count": _count,
    "reset-count": _count,
    "lose-action": _set_action,
    "regain-action": _set_action,
    "spend": _spend,
    "gain": _gain,
    "status": _status,
}
