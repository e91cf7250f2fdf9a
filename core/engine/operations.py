"""What each pack operation does. The rest of the engine gets here through `Transaction.run_steps`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, assert_never, cast

from core.engine.effects import active_effects, effects, events
from core.engine.procedures import (
    attacks,
    extended_rolls,
    power_targets,
    power_use,
    prompts,
    scene_rolls,
    trait_questions,
)
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import milestones
from core.engine.values import derive, health, points, sums
from core.errors import BadInput
from core.model.damage import DAMAGE_KINDS
from core.model.records import Combatant, Effect, EffectContext, Params
from core.packs.schema.amounts import terms_of
from core.packs.schema.effect_rules import HIDES_EFFECTS
from core.packs.schema.steps import (
    ActionStep,
    ApplyStep,
    AskStep,
    ChangeStep,
    CountStep,
    DamageStep,
    DropStackStep,
    EndStep,
    GainStep,
    HalveTimerStep,
    HandlerStep,
    HealStep,
    LoseActionStep,
    LoseStep,
    OfferStep,
    Operation,
    RegainActionStep,
    RememberStep,
    ResetClockStep,
    ResetCountStep,
    RollStep,
    SayStep,
    SpendStep,
    StatusStep,
    Step,
    WeakenStep,
)
from core.text.matching import name_key

if TYPE_CHECKING:
    from core.engine.game import Handler, Ruleset

DEEPEST = 20
MOST_REPEATS = 99


def run_steps(play: Transaction, frame: EffectContext, steps: Sequence[Step]) -> None:
    """Runs steps in order. One that needs a trait from a paper sheet waits for it, with all that follow."""
    if play.depth > DEEPEST:
        raise BadInput(f"{play.card(frame.card).name} sets itself off without end.")
    play.depth += 1
    for index, step in enumerate(steps):
        if type(step) is HandlerStep and _is_plain(step):
            _handler(play, frame, step)
            continue
        if step.on == "others":
            _run_on_others(play, frame, step)
            continue
        actor = frame.other if step.on == "other" else frame.source
        own = frame if step.on == "bearer" else frame.replace(who=actor, source=frame.who, effect=None)
        who = play.find(Combatant, own.who)
        if missing := trait_questions.needed_by(play, own, step):
            if trait_questions.SKIPPED in frame.params:
                continue
            trait_questions.ask(play, frame, missing[0], steps[index:])
            break
        if step.when and not derive.conditions_met(play, own, step.when):
            continue
        for _ in range(min(derive.evaluate_amount(play, own, step.repeat), MOST_REPEATS)):
            _run_step(play, who, own, cast(Operation, step))
    play.depth -= 1


def _is_plain(step: HandlerStep) -> bool:
    """Whether it runs just once, on the bearer, with nothing to work out first. Each stage of an attack does."""
    return step.on == "bearer" and step.repeat == 1 and not (step.when or step.lasts or terms_of(step.amount))


def _run_on_others(play: Transaction, frame: EffectContext, step: Step) -> None:
    if bearer := play.find(Combatant, frame.who):
        for who in power_targets.bystanders(play, bearer):
            run_steps(play, frame.replace(who=who.id, source=bearer.id, effect=None), [step.replace(on="bearer")])


def _run_step(play: Transaction, who: Combatant | None, frame: EffectContext, step: Operation) -> None:
    match step:
        case HandlerStep():
            _handler(play, frame, step)
        case RollStep():
            prompts.ask(play, frame, step)
        case OfferStep():
            prompts.offer(play, frame, step)
        case ApplyStep():
            _apply(play, frame, step)
        case EndStep():
            _end(play, frame, step)
        case WeakenStep():
            _weaken(play, frame, step)
        case DropStackStep():
            _drop_stack(play, frame, step)
        case HalveTimerStep():
            _halve_timer(play, frame)
        case ActionStep():
            _action(play, frame, step)
        case SayStep():
            _say(play, frame, step)
        case AskStep():
            # Waiting for the trait is all that it does, and `run_steps` has seen to that.
            return
        case _ if who is None:
            # The operations below act on a combatant.
            return
        case DamageStep():
            _damage(play, who, frame, step)
        case HealStep():
            _heal(play, who, frame, step)
        case CountStep():
            _count(play, who, frame, step)
        case RememberStep():
            _remember(play, who, frame, step)
        case ResetCountStep():
            active_effects.set_count(play, who, frame.card, 0)
        case ResetClockStep():
            _reset_clock(play, who, frame)
        case LoseActionStep() | RegainActionStep():
            if play.fighting:
                play.update(who, action_lost=isinstance(step, LoseActionStep))
        case SpendStep():
            _spend(play, who, frame, step)
        case GainStep():
            points.gain(play, who, step.name, derive.evaluate_amount(play, frame, step.amount))
        case LoseStep():
            _lose(play, who, frame, step)
        case ChangeStep():
            _change(play, who, frame, step)
        case StatusStep():
            _status(play, who, step)
        case _:
            assert_never(step)


def _apply(play: Transaction, frame: EffectContext, step: ApplyStep) -> None:
    card = play.card(play.card(frame.card).sibling(step.card))
    target = play.find(Combatant, frame.who) or roster.target_of(play, frame.place or 0)
    params: Params = dict(frame.params) if card.id == frame.card else {}
    for name, value in step.params.items():
        params[name] = value if isinstance(value, str) else derive.evaluate_amount(play, frame, value)
    if target:
        timer = effects.timer_for(play, frame, step.lasts) if step.lasts else None
        stacks = None if step.amount is None else derive.evaluate_amount(play, frame, step.amount)
        if stacks is not None and stacks < 1:
            return
        # Outside a fight nobody counts the turns of a change.
        delay = derive.evaluate_amount(play, frame, step.after) if play.fighting else 0
        hidden = _hidden(play, frame, is_new=effects.find_on(play, target, card.id) is None)
        params.pop(HIDES_EFFECTS, None)
        params.pop(events.BEFORE_AN_ATTACK, None)
        params.pop(trait_questions.SKIPPED, None)
        effects.apply(
            play, card, target, params, timer=timer, stacks=stacks, source=frame.source, delay=delay, hidden=hidden
        )


def _hidden(play: GameState, frame: EffectContext, is_new: bool) -> bool | None:
    """What a hidden effect brings about is hidden too."""
    if HIDES_EFFECTS in frame.params:
        return bool(frame.params[HIDES_EFFECTS])
    cause = play.find(Effect, frame.effect)
    return True if is_new and cause and cause.hidden else None


def _end(play: Transaction, frame: EffectContext, step: EndStep) -> None:
    who = play.find(Combatant, frame.who)
    if who and step.card:
        active = active_effects.find_active(play, who, play.card(frame.card).sibling(step.card))
        card_id = play.card(frame.card).sibling(step.card)
        pending = effects.find_on(play, who, card_id)
        if play.card(card_id).rules.per_source and (source := play.find(Combatant, frame.source)):
            alike = [one for one in play.effects_on(who.character) if one.card == card_id]
            if theirs := next((one for one in alike if one.by == source.character), None):
                active, pending = None, theirs
        frame = active.frame if active else EffectContext(effect=pending.id if pending else None)
    if effect := play.find(Effect, frame.effect):
        effects.end_for(play, effect, who)


def _weaken(play: Transaction, frame: EffectContext, step: WeakenStep) -> None:
    """Steps a parameter down to its next choice; below the first, the effect ends."""
    effect, card = play.find(Effect, frame.effect), play.card(frame.card)
    param = card.rules.named(step.name)
    if effect and param and (choice := param.choice(effect.params)):
        position = param.choices.index(choice)
        if position == 0:
            effects.end(play, effect)
        else:
            play.update(effect, params={**effect.params, param.name: param.choices[position - 1].id})
            play.log(card, f" is down to {param.choices[position - 1].label}.")


def _drop_stack(play: Transaction, frame: EffectContext, step: DropStackStep) -> None:
    amount = 1 if step.amount is None else derive.evaluate_amount(play, frame, step.amount)
    if amount > 0 and (effect := play.find(Effect, frame.effect)):
        effects.drop_stack(play, effect, amount)
        if step.amount is not None and effect.stacks > amount and (target := roster.target_of(play, effect.host)):
            card = play.card(frame.card)
            left = effects.stacks_text(card, effect.stacks - amount)
            play.log(card, " on ", effects.log_name(target), f" is down to {left}.")


def _halve_timer(play: Transaction, frame: EffectContext) -> None:
    effect = play.find(Effect, frame.effect)
    if effect and effect.timer:
        play.update(effect, timer=effect.timer.replace(left=max(1, effect.timer.left // 2)))
        play.log(play.card(frame.card), " will last half as long.")


def _action(play: Transaction, frame: EffectContext, step: ActionStep) -> None:
    card = play.card(frame.card)
    for action in play.card(card.sibling(step.card)).rules.action if step.card else card.rules.action:
        if action.id == step.name:
            run_steps(play, frame, action.steps)


@lru_cache(maxsize=256)
def _handler_named(rules: "Ruleset", name: str) -> "Handler | None":
    shared = {**extended_rolls.HANDLERS, **power_use.HANDLERS, **attacks.HANDLERS, **effects.HANDLERS}
    return rules.handler(name) or {**shared, **scene_rolls.HANDLERS}.get(name)


def _handler(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if handler := _handler_named(play.rules, step.name):
        handler(play, frame, step)


def _say(play: Transaction, frame: EffectContext, step: SayStep) -> None:
    who = play.find(Combatant, frame.who)
    play.log(who or play.card(frame.card), f" {derive.render_template(play, frame, step.text)}")


def _damage(play: Transaction, who: Combatant, frame: EffectContext, step: DamageStep) -> None:
    amount = derive.evaluate_amount(play, frame, step.amount)
    if amount > 0 and not play.rules.intercept_damage(play, who, amount, step, frame):
        worked_out = sums.of_amount(play, frame, step.amount)
        health.damage(play, who, amount, step.kind, play.card(frame.card), worked_out=worked_out)


def _heal(play: Transaction, who: Combatant, frame: EffectContext, step: HealStep) -> None:
    amount = derive.evaluate_amount(play, frame, step.amount)
    cause = play.card(play.card(frame.card).sibling(step.card)) if step.card else None
    health.heal_by_rule(play, who, amount, (step.kind,) if step.kind else DAMAGE_KINDS, cause)


def _count(play: Transaction, who: Combatant, frame: EffectContext, step: CountStep) -> None:
    count = active_effects.exposure(play, who, frame.card).count + derive.evaluate_amount(play, frame, step.amount)
    active_effects.set_count(play, who, frame.card, max(0, count))


def _remember(play: Transaction, who: Combatant, frame: EffectContext, step: RememberStep) -> None:
    if source := play.find(Combatant, frame.source):
        key = derive.memory_key(step.name, source)
        play.add_count(who, key, max(0, derive.evaluate_amount(play, frame, step.amount)) - play.count(who, key))


def _reset_clock(play: Transaction, who: Combatant, frame: EffectContext) -> None:
    exposures = play.character(who).exposures
    play.update_character(
        who, exposures={**exposures, frame.card: active_effects.exposure(play, who, frame.card).replace(seconds=0)}
    )


def _spend(play: Transaction, who: Combatant, frame: EffectContext, step: SpendStep) -> None:
    amount = derive.evaluate_amount(play, frame, step.amount)
    if not play.rules.intercept_payment(play, who, step.name, amount, play.card(frame.card)):
        points.spend(play, who, step.name, amount)


def _lose(play: Transaction, who: Combatant, frame: EffectContext, step: LoseStep) -> None:
    """Points that go with no payment, and so past any limit."""
    lost = derive.evaluate_amount(play, frame, step.amount)
    if not points.is_unknown(play, who, step.name):
        lost = min(lost, points.remaining(play, who, step.name))
    points.change(play, who, step.name, -lost)
    play.log(who, f" loses {lost} {points.label(play, step.name)}.")


def _change(play: Transaction, who: Combatant, frame: EffectContext, step: ChangeStep) -> None:
    """A lasting change to the sheet. One that a player holds is only called out."""
    rating, amount = derive.rating(play, who, step.name), derive.evaluate_amount(play, frame, step.amount)
    if not derive.is_unknown(play, who, rating):
        play.update_character(
            who, traits={**play.character(who).traits, name_key(step.name): max(0, rating.total + amount)}
        )
    else:
        milestones.note_change_on_paper(play, who, name_key(step.name), amount)
    play.log(who, f" {'gains' if amount > 0 else 'loses'} {abs(amount)} {step.name.title()}, for good.")


def _status(play: Transaction, who: Combatant, step: StatusStep) -> None:
    play.update_character(who, status=step.name)
    play.log(who, f" is {health.STATE_WORDS.get(step.name or 'ok', step.name)}.")
