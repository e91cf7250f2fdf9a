"""Questions and offers: steps of a card that wait, as saved records, for the Storyteller."""

from dataclasses import replace
from typing import Literal

from core.dice.sources import Result, Throw
from core.engine import derive, pools, rolls, roster, steps
from core.engine.play import Play
from core.engine.values import Part, Pool, PoolRequest, total
from core.model.names import counted, key
from core.model.records import Combatant, Frame, Prompt
from core.packs.rules import Step


def step_of(prompt: Prompt) -> Step:
    return Step.from_data(prompt.step)


def of(play: Play, who: Combatant, offers: bool) -> list[Prompt]:
    """Oldest first. An offer to a place belongs to all whom that place reaches."""
    places = [place.id for place in roster.places_of(play, who)]
    return [
        prompt
        for prompt in play.here(Prompt)
        if (prompt.kind == "offer") == offers
        and (prompt.frame.place in places if prompt.frame.who is None else prompt.frame.who == who.id)
    ]


def _save(play: Play, kind: Literal["roll", "offer"], name: str, frame: Frame, step: Step) -> None:
    play.put(Prompt(id=play.new_id(), scene=play.scene.id, kind=kind, name=name, frame=frame, step=step.to_data()))


def offer(play: Play, frame: Frame, step: Step) -> None:
    """The offer goes by the name of the card that `step` names, or else of the card that makes it."""
    card = play.card(frame.card)
    name = play.card(card.sibling(step.card)).name if step.card else card.name
    for other in play.here(Prompt):
        same_subject = other.frame.who == frame.who and (frame.who is not None or other.frame.place == frame.place)
        if other.kind == "offer" and same_subject and (other.name, other.step.get("text")) == (name, step.text):
            return
    _save(play, "offer", name, frame, step)


def ask(play: Play, frame: Frame, step: Step, name: str = "") -> None:
    """Rolls at once for a combatant who is not asked."""
    who = play.find(Combatant, frame.who)
    if who is None:
        return
    pool = pool_for(play, frame, step)
    if rolls.asks(play, who) or rests_on_a_guess(play, pool):
        _save(play, "roll", name or play.card(frame.card).name, frame, step)
        play.halted = True
    else:
        resolve(play, frame, step, pool, Result())


def rests_on_a_guess(play: Play, pool: Pool) -> bool:
    """Whether the difficulty needs a trait from a player's paper sheet."""
    owners = [
        part.owner[0] for part in (pool.difficulty.parts if pool.difficulty else ()) if part.assumed and part.owner
    ]
    return any(play.sheet(play.get(Combatant, owner)).pc for owner in owners)


def request_for(play: Play, frame: Frame, step: Step) -> PoolRequest:
    """`difficulty_from` names traits of the frame's source, who is the opponent too if the roll is `about` a thing."""
    card = play.card(frame.card)
    parts = tuple(
        Part(part.label, number, key=f"step#{index}", card=card.page, on=part.on)
        for index, part in enumerate(step.parts)
        if (number := derive.amount(play, frame, part.add))
    )
    other = play.find(Combatant, frame.source)
    theirs = [
        replace(part, label=f"{play.name(other)}'s {part.label}", owner=(other.id, key(name)))
        for name in (step.difficulty_from if other else ())
        if other and (part := derive.trait_part(play, other, name))
    ]
    return PoolRequest(
        about=frozenset(step.about),
        difficulty_parts=tuple(theirs),
        target=other.id if other and step.about and other.id != frame.who else None,
        terms=step.pool,
        tags=frozenset(step.tags),
        lowest=step.lowest,
        parts=parts,
        difficulty=None if step.difficulty is None else derive.amount(play, frame, step.difficulty),
    )


def pool_for(play: Play, frame: Frame, step: Step, prompt: Prompt | None = None) -> Pool:
    request = request_for(play, frame, step)
    if prompt:
        request = replace(request, flipped=frozenset(prompt.flipped), bonus=prompt.bonus, shift=prompt.shift)
    return pools.build(play, play.find(Combatant, frame.who), request)


def resolve(play: Play, frame: Frame, step: Step, pool: Pool, result: Result) -> Throw:
    who = play.find(Combatant, frame.who)
    about = (" for ", play.card(frame.card)) if frame.card else ()
    # A roll that falls due is made even with no dice to make it with.
    thrown = rolls.throw(play, who, replace(pool, barred=""), result, *about)
    won = thrown.successes > 0
    if step.against is not None:
        dice = total([Part("Dice", derive.amount(play, frame, step.against), "base")])
        opposing = play.rules.read(play, Pool("", dice, frozenset(), pool.difficulty), play.dice)
        play.say(f"Against it, {counted(dice.total, 'die', 'dice')}: {rolls.result_text(opposing)}.")
        won = thrown.successes > opposing.successes
    branch = step.success if won else step.failure
    if won and thrown.outcome == "exceptional" and step.exceptional is not None:
        branch = step.exceptional
    if thrown.botched and step.botch is not None:
        branch = step.botch
    steps.run(play, frame.but(successes=thrown.successes), (*step.then, *branch))
    return thrown


def answer(play: Play, prompt: Prompt, result: Result) -> None:
    play.drop(prompt)
    step = step_of(prompt)
    if prompt.kind == "offer":
        steps.run(play, prompt.frame, step.then)
    else:
        pool = pool_for(play, prompt.frame, step, prompt)
        rolls.report(play, pool, resolve(play, prompt.frame, step, pool, result))


def skip(play: Play, prompt: Prompt) -> None:
    play.drop(prompt)
    if prompt.step:
        steps.run(play, prompt.frame, step_of(prompt).skipped)


def lapse_offers(play: Play) -> None:
    """An offer that nobody took up counts as declined."""
    for prompt in play.here(Prompt):
        if prompt.kind == "offer":
            skip(play, prompt)
