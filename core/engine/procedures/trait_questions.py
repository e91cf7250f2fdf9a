"""Asks for a trait that is only on a player's paper sheet. The steps that need it wait until it is written down."""

from collections.abc import Iterable, Sequence

from core.engine.effects import active_effects
from core.engine.procedures import questions
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.engine.values.derive import MissingTrait
from core.model.records import Combatant, Effect, EffectContext, PendingPrompt
from core.packs.schema.steps import ApplyStep, AskStep, HandlerStep, RollStep, Step
from core.text.english import joined_with_commas
from core.text.matching import name_key

# The parameter of a frame whose question was skipped. Its steps that need the answer are left out.
SKIPPED = "trait skipped"


def trait_name(play: GameState, trait: str) -> str:
    known = play.rules.trait_by_key.get(trait)
    return known.name if known else trait.title()


def require(play: Transaction, missing: Sequence[MissingTrait], subject: str, otherwise: str = "") -> None:
    """Refuses a result that would rest on a guess, and names the traits that it needs."""
    names: dict[int, list[str]] = {}
    for who, trait in dict.fromkeys(missing):
        name = trait_name(play, trait)
        names.setdefault(who, []).append(f"dots in {name}" if name == subject else name)
    if names:
        wanted = [
            f"{play.name(play.get(Combatant, who))}'s {joined_with_commas(traits)}" for who, traits in names.items()
        ]
        play.refuse_unless_forced(
            f"{subject} needs {joined_with_commas(wanted)}. Fill in the ? or the sheet{otherwise}."
        )


def needed_by(play: GameState, frame: EffectContext, step: Step) -> list[MissingTrait]:
    """What decides whether a step runs, or by how much. A roll's pool asks for its own traits."""
    amounts = step.amounts()
    if (
        isinstance(step, (ApplyStep, HandlerStep))
        and step.lasts
        and derive.conditions_met(play, frame, step.lasts.when)
    ):
        amounts += [step.lasts.amount, *(rung.amount for rung in step.lasts.ladder)]
    missing = derive.missing_traits(play, frame, step.when, amounts)
    if (
        isinstance(step, AskStep)
        and not missing
        and SKIPPED not in frame.params
        and derive.conditions_met(play, frame, step.when)
    ):
        who = play.find(Combatant, frame.who)
        if who and play.character(who).pc and not is_answered(play, who, name_key(step.name)):
            return [MissingTrait(who.id, name_key(step.name))]
    return missing


def is_answered(play: GameState, who: Combatant, trait: str) -> bool:
    known = play.rules.trait_by_key.get(trait)
    if known and known.assumed is None:
        return not derive.trait(play, who, trait).assumed
    return play.rules.written(play.character(who), trait) is not None


def ask(play: Transaction, frame: EffectContext, missing: MissingTrait, waiting: Iterable[Step] = ()) -> None:
    """The question goes to the trait's owner, so its frame is turned around if that is the source."""
    name, is_source = trait_name(play, missing.trait), missing.who != frame.who
    step = RollStep(
        pool=("0",),
        asks=name,
        on="source" if is_source else "bearer",
        text=f"has no {name} on the sheet. What is it?",
        then=tuple(waiting),
    )
    asked = _turned(frame) if is_source else frame
    questions.save_question(play, asked, step, play.card(frame.card).name, trait=missing.trait)
    play.log(play.card(frame.card), " needs ", play.get(Combatant, missing.who), f"'s {name}.")


def _turned(frame: EffectContext) -> EffectContext:
    return frame.replace(who=frame.source, source=frame.who)


def _run_waiting(play: Transaction, prompt: PendingPrompt, is_skipped: bool) -> None:
    play.drop(prompt)
    step = questions.roll_of(prompt)
    frame = _turned(prompt.frame) if step.on == "source" else prompt.frame
    play.run_steps(frame.replace(params={**frame.params, SKIPPED: 1}) if is_skipped else frame, step.then)


def skip(play: Transaction, prompt: PendingPrompt) -> None:
    if who := play.find(Combatant, prompt.frame.who):
        play.add_count(who, _skip_count(prompt.trait))
    _run_waiting(play, prompt, is_skipped=True)


def was_skipped(play: GameState, missing: MissingTrait) -> bool:
    return bool(play.count(play.get(Combatant, missing.who), _skip_count(missing.trait)))


def _skip_count(trait: str) -> str:
    return f"scene/skipped {trait}"


def settle(play: Transaction, who: Combatant) -> None:
    """Runs the steps whose trait has been written down, and asks for those that the cards at work are waiting on."""
    if derive.may_assume(play, who):
        return
    for prompt in _questions(play, who):
        if play.find(PendingPrompt, prompt.id) and is_answered(play, who, prompt.trait):
            _run_waiting(play, prompt, is_skipped=False)
    if not play.cached(("watches a trait", who.id), lambda: _watches_any(play, who)):
        return
    for active in active_effects.applied_effects(play, who):
        for missing in _watched_by(play, active)[:1]:
            owner = play.get(Combatant, missing.who)
            is_open = any(prompt.trait == missing.trait for prompt in _questions(play, owner))
            if not is_open and not was_skipped(play, missing):
                ask(play, active.frame, missing)


def _questions(play: GameState, who: Combatant) -> list[PendingPrompt]:
    return [prompt for prompt in play.where(PendingPrompt, "frame.who", who.id) if prompt.trait]


def _watches_any(play: GameState, who: Combatant) -> bool:
    return any(_watched_by(play, active) for active in active_effects.applied_effects(play, who))


def _watched_by(play: GameState, active: active_effects.ActiveEffect) -> list[MissingTrait]:
    """The traits that decide when a card's triggers run, and what its modifiers add."""
    missing = []
    for trigger in active.card.rules.trigger:
        # A trigger that holds off until a trait is known still needs it for its period.
        when = [clause for clause in trigger.when if not clause.startswith("known.")]
        missing += derive.missing_traits(play, active.frame, trigger.when)
        if not isinstance(trigger.every, int):
            missing += derive.missing_traits(play, active.frame, when, [trigger.every])
    for modifier in active.card.rules.modifier:
        amounts = [modifier.add, modifier.set, modifier.cap, modifier.floor]
        missing += derive.missing_traits(play, active.frame, derive.apart_from_the_roll(modifier.when), amounts)
    return missing


def withdraw(play: Transaction, effect: Effect) -> None:
    """Drops the questions that an effect asked, now that it has ended."""
    for prompt in play.where(PendingPrompt, "frame.effect", effect.id):
        if prompt.trait:
            play.drop(prompt)
