"""Questions and offers: steps of a card that wait, as saved records, for the Storyteller."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.dice.sources import ReportedResult, Throw
from core.engine.effects import active_effects
from core.engine.procedures import questions, rolls, trait_questions
from core.engine.state import reports, roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Speech, Transaction
from core.engine.values import derive, pools
from core.engine.values.parts import Part, Pool, PoolRequest, total
from core.errors import BadInput
from core.model.records import NO_ADJUSTMENTS, Combatant, Effect, EffectContext, Params, PendingPrompt, RollAdjustments
from core.packs.schema.amounts import Amount
from core.packs.schema.steps import OfferStep, RollStep, Step
from core.text.checks import whole_number
from core.text.english import counted
from core.text.matching import name_key

# What a step `asks` for when it wants the face of one die, on which 0 means 10.
ONE_DIE = "d10"
NOT_ROLLED = ReportedResult()
ATTACK_PURPOSES = {"soak": " to soak", "damage": " for damage", "dodge": " to defend", "attack": " to hit"}


def of(play: GameState, who: Combatant, offers: bool) -> list[PendingPrompt]:
    """Oldest first. An offer to a place belongs to all whom that place reaches."""
    places = [place.id for place in roster.places_of(play, who)]
    return [
        prompt
        for prompt in play.in_scene(PendingPrompt)
        if prompt.kind in (("offer",) if offers else ("roll", "initiative"))
        and (prompt.frame.place in places if prompt.frame.who is None else prompt.frame.who == who.id)
    ]


def _offer_name(play: GameState, frame: EffectContext, step: OfferStep) -> str:
    """An offer goes by the name of the card that `step` names, or else of the card that makes it."""
    card = play.card(frame.card)
    return play.card(card.sibling(step.card)).name if step.card else card.name


def _open_offer(play: GameState, frame: EffectContext, step: OfferStep) -> PendingPrompt | None:
    wanted = ("offer", _offer_name(play, frame, step), step.text)
    for other in play.where(PendingPrompt, "frame.who", frame.who):
        same_place = frame.who is not None or other.frame.place == frame.place
        if same_place and (other.kind, other.name, other.step.get("text")) == wanted:
            return other
    return None


def is_offered(play: GameState, frame: EffectContext, step: OfferStep) -> bool:
    return _open_offer(play, frame, step) is not None


def offer_stacking(play: Transaction, frame: EffectContext, step: OfferStep) -> None:
    """Made again, the offer adds its stacks to the open one's."""
    if earlier := _open_offer(play, frame, step):
        play.update(earlier, frame=earlier.frame.replace(stacks=earlier.frame.stacks + frame.stacks))
    else:
        offer(play, frame, step)


def offer(play: Transaction, frame: EffectContext, step: OfferStep) -> None:
    if not is_offered(play, frame, step):
        questions.save_offer(play, frame, step, _offer_name(play, frame, step))


def _facts(play: GameState, frame: EffectContext, step: RollStep) -> Params:
    return {
        name: one if isinstance(one, str) else derive.evaluate_amount(play, frame, one)
        for name, one in step.params.items()
    }


def follow_stacks(play: Transaction) -> None:
    """Brings each waiting question in line with its effect's stacks."""
    for prompt in play.in_scene(PendingPrompt):
        who = play.find(Combatant, prompt.frame.who) if prompt.kind == "roll" and prompt.frame.effect else None
        active = active_effects.find_active(play, who, prompt.frame.card) if who else None
        if active and active.frame.effect == prompt.frame.effect and active.frame.stacks != prompt.frame.stacks:
            frame = prompt.frame.replace(stacks=active.frame.stacks)
            facts = _facts(play, frame, questions.roll_of(prompt))
            play.update(prompt, frame=frame.replace(params={**frame.params, **facts}))


@contextmanager
def closing_with_the_last_stack(play: Transaction, prompt: PendingPrompt) -> Iterator[None]:
    """If dealing with a question takes its effect's last stack, that effect's other questions have nothing to ask."""
    effect = play.find(Effect, prompt.frame.effect)
    yield
    if effect and play.card(effect.card).rules.stacks and play.find(Effect, effect.id) is None:
        for other in play.where(PendingPrompt, "frame.effect", effect.id):
            if other.kind == "roll" and not play.is_new(other):
                play.drop(other)


def ask(play: Transaction, frame: EffectContext, step: RollStep, name: str = "", given: int | None = None) -> None:
    """Rolls at once for a combatant who is not asked, and takes successes that were `given` beforehand."""
    who = play.find(Combatant, frame.who)
    if who is None:
        return
    frame = frame.replace(params={**frame.params, **_facts(play, frame, step), "earlier": frame.successes})
    pool = pool_for(play, frame, step)
    if given is not None:
        resolve(play, frame, step, pool, ReportedResult(successes=given))
    elif step.asks or rolls.asks(play, who) or pool.rests_on_a_guess:
        questions.save_question(play, frame, step, name or play.card(frame.card).name)
    else:
        resolve(play, frame, step, pool, play.drawn_ahead.pop((who.id, frame.card), ReportedResult()))


def ask_or_take(play: Transaction, frame: EffectContext, step: RollStep, result: ReportedResult = NOT_ROLLED) -> None:
    """Takes a result that came with the command. Without one the roll is asked for, or made by the program."""
    pool = pool_for(play, frame, step)
    if result == NOT_ROLLED:
        rolls.report(play, pool)
        ask(play, frame, step)
    else:
        rolls.report(play, pool, resolve(play, frame, step, pool, result))


def _marked_if_guessed(play: GameState, frame: EffectContext, part: Part, amount: Amount | None) -> Part:
    if isinstance(amount, int | None) or not (missing := derive.missing_traits(play, frame, amounts=[amount])):
        return part
    who, trait = missing[0]
    return part._replace(assumed=True, lacks=trait, owner=None if who == frame.who else (who, trait))


def part_key(part_id: str) -> str:
    """The key, in a pool, of one of the roll's own parts."""
    return f"step {part_id}"


def request_for(play: GameState, frame: EffectContext, step: RollStep) -> PoolRequest:
    """`difficulty_from` names traits of the frame's source, who is the opponent too if the roll is `about` a thing."""
    card = play.card(frame.card)
    other = play.find(Combatant, frame.source)
    own: dict[str, list[Part]] = {"dice": [], "difficulty": []}
    for index, part in enumerate(step.parts):
        made = Part(
            part.label,
            derive.evaluate_amount(play, frame, part.add),
            key=part_key(part.id or f"#{index}"),
            card=part.card or card.page,
            on=part.on,
        )
        made = _marked_if_guessed(play, frame, made, part.add)
        if part.theirs and other:
            value = derive.trait(play, other, part.theirs)
            made = made._replace(
                amount=-value.total, assumed=derive.is_unknown(play, other, value), owner=(other.id, part.theirs)
            )
        if made.amount or made.assumed or part.fixed:
            own[part.to].append(made._replace(operation="set") if part.fixed else made)
    theirs = [
        trait._replace(label=f"{play.name(other)}'s {trait.label}", owner=(other.id, name_key(name)))
        for name in (step.difficulty_from if other else ())
        if other and (trait := derive.trait_part(play, other, name))
    ]
    difficulty = None if step.difficulty is None else derive.evaluate_amount(play, frame, step.difficulty)
    base = _marked_if_guessed(play, frame, Part("Its difficulty", difficulty or 0, "base"), step.difficulty)
    if base.assumed:
        theirs.append(base)
    who = play.find(Combatant, frame.who) if step.tolerance else None
    tolerance = play.rules.tolerance_trait(play, who) if who else ""
    # Merely opposing somebody is not acting on them.
    is_aimed = bool(set(step.about) - {"contest"})
    return PoolRequest(
        about=frozenset(step.about),
        difficulty_parts=(*theirs, *own["difficulty"]),
        range=step.range,
        yards=step.yards,
        actions=step.actions[0],
        nth=step.actions[1],
        target=other.id if other and is_aimed and other.id != frame.who else None,
        terms=(*step.pool, tolerance) if tolerance else step.pool,
        tags=frozenset(step.tags),
        lowest=step.lowest,
        parts=tuple(own["dice"]),
        difficulty=difficulty,
    )


def pool_for(
    play: GameState, frame: EffectContext, step: RollStep, adjustments: RollAdjustments = NO_ADJUSTMENTS
) -> Pool:
    """The pool of a roll step, as the frame's combatant would roll it now."""
    request = request_for(play, frame, step)
    if adjustments is not NO_ADJUSTMENTS:
        request = request._replace(
            flipped=frozenset(adjustments.flipped), bonus=adjustments.bonus, shift=adjustments.shift
        )
    return pools.build(play, play.find(Combatant, frame.who), request)


def _purpose(play: GameState, frame: EffectContext, pool: Pool) -> tuple[Speech, ...]:
    """What the log says that a roll is for. An attack's weapon has been named already."""
    if frame.attack:
        return (next((words for tag, words in ATTACK_PURPOSES.items() if tag in pool.tags), ""),)
    if not frame.card:
        return ()
    lead = " to soak " if "soak" in pool.tags else " for the damage of " if "damage" in pool.tags else " for "
    return lead, play.card(frame.card)


def resolve(play: Transaction, frame: EffectContext, step: RollStep, pool: Pool, result: ReportedResult) -> Throw:
    who = play.find(Combatant, frame.who)
    # A roll that falls due is made even with no dice to make it with.
    allowed = pool._replace(barred="") if pool.barred else pool
    thrown = rolls.throw(play, who, allowed, result, *(() if play.is_silent else _purpose(play, frame, pool)))
    won = thrown.successes > 0
    if step.against is not None:
        dice = total([Part("Dice", derive.evaluate_amount(play, frame, step.against), "base")])
        opposing = play.rules.read_faces(play, Pool("", dice, frozenset(), pool.difficulty), play.dice)
        play.log(f"Against it, {counted(dice.total, 'die', 'dice')}: {rolls.result_text(opposing)}.")
        won = thrown.successes > opposing.successes
    play.run_steps(frame.replace(successes=thrown.successes), branch(step, thrown, won))
    return thrown


def branch(step: RollStep, thrown: Throw, won: bool) -> tuple[Step, ...]:
    """What follows a roll."""
    if thrown.botched and step.botch is not None:
        return (*step.then, *step.botch)
    if won and thrown.outcome == "exceptional" and step.exceptional is not None:
        return (*step.then, *step.exceptional)
    return (*step.then, *(step.success if won else step.failure))


def answer(play: Transaction, prompt: PendingPrompt, result: ReportedResult) -> None:
    play.drop(prompt)
    if prompt.kind == "offer":
        play.run_steps(prompt.frame, questions.offer_of(prompt).then)
        return
    step = questions.roll_of(prompt)
    if step.asks:
        if result.successes is None or result.botched:
            raise BadInput(f"{prompt.name} needs a number: the {step.asks}.")
        if step.asks == ONE_DIE:
            result = ReportedResult(successes=whole_number(result.successes or 10, "A die", 1, 10))
        if not result.successes and (who := play.find(Combatant, prompt.frame.who)):
            play.log(play.card(prompt.frame.card), " on ", who, f": no {step.asks}.")
        play.run_steps(prompt.frame.replace(successes=result.successes or 0), step.then)
    else:
        pool = pool_for(play, prompt.frame, step, prompt.adjustments)
        rolls.report(play, pool, resolve(play, prompt.frame, step, pool, result))


def skip(play: Transaction, prompt: PendingPrompt) -> None:
    if prompt.trait:
        trait_questions.skip(play, prompt)
        return
    play.drop(prompt)
    if prompt.kind == "offer":
        play.run_steps(prompt.frame, questions.offer_of(prompt).skipped)
    elif prompt.kind == "roll":
        play.run_steps(prompt.frame, questions.roll_of(prompt).skipped)


def lapse_offers(play: Transaction) -> None:
    """An offer that nobody took up counts as declined."""
    for prompt in play.in_scene(PendingPrompt):
        if prompt.kind == "offer":
            skip(play, prompt)
    reports.clear(play)
