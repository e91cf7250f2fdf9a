"""Reads from a power's steps whether it wounds, hinders or heals, so that one of the table's own is judged too."""

from collections.abc import Callable, Iterator, Sequence

from core.engine.procedures import powers
from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.engine.values.parts import Circumstances
from core.model.records import Combatant, EffectContext
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import EffectRules, Modifier
from core.packs.schema.steps import ActionStep, ApplyStep, DamageStep, HealStep, LoseActionStep, RollStep, Step
from core.packs.schema.vocabulary import predicates_of
from core.tactics.game_tactics import CombatPower

USUAL_SUCCESSES = 2
DEEPEST = 3
HINDERING_FLAGS = ("no-action", "no-attacks", "no-defense", "helpless", "rolls-fail")
AN_ATTACK = Circumstances(frozenset({"attack", "physical"}))
# Terms that count what an earlier use, or another power, has left on somebody.
GROUNDWORK = ("has.", "from.", "source-has.")


def frame_of(card: Card, user: Combatant, target: Combatant, successes: int = USUAL_SUCCESSES) -> EffectContext:
    """With every choice at its default."""
    params = EffectRules(param=card.use.param if card.use else ()).defaults()
    return powers.frame_on(powers.Attempt(card, user, [target], params), target, successes=successes)


def on_the_target(play: GameState, frame: EffectContext) -> list[Step]:
    """The steps that a success would run on this target, if they fail any roll to resist."""
    return list(_running(play, frame, _success(play.card(frame.card)), derive.conditions_met))


def _success(card: Card) -> Sequence[Step]:
    return card.use.success if card.use else ()


def _running(
    play: GameState,
    frame: EffectContext,
    steps: Sequence[Step],
    holds: Callable[[GameState, EffectContext, Sequence[str]], bool],
    depth: int = 0,
) -> Iterator[Step]:
    card = play.card(frame.card)
    for step in steps if depth < DEEPEST else ():
        if step.on != "bearer" or not holds(play, frame, step.when):
            continue
        if isinstance(step, RollStep):
            yield from _running(play, frame.replace(successes=0), (*step.then, *step.failure), holds, depth + 1)
        elif isinstance(step, ActionStep):
            for action in (play.card(card.sibling(step.card)) if step.card else card).rules.action:
                if action.id == step.name:
                    yield from _running(play, frame, action.steps, holds, depth + 1)
        else:
            yield step


def _may_hold(play: GameState, frame: EffectContext, when: Sequence[str]) -> bool:
    """Whether the conditions can hold for a fresh target, whoever that is."""
    for clause in when:
        tests = predicates_of(clause)
        if all(test.subject.startswith(GROUNDWORK) and not test.negated for test in tests):
            return False
        is_about_the_use = all(
            test.subject.startswith(("param.", "successes")) and "left." not in test.other for test in tests
        )
        if is_about_the_use and not derive.conditions_met(play, frame, [clause]):
            return False
    return True


def hindrances(play: GameState, frame: EffectContext, steps: Sequence[Step]) -> list[str]:
    """The ids of the cards which these steps put on, and under which the target fights worse or is hurt each turn."""
    found = []
    for step in (one for one in steps if isinstance(one, ApplyStep)):
        card = play.card(play.card(frame.card).sibling(step.card))
        params = {
            name: one if isinstance(one, str) else derive.evaluate_amount(play, frame, one)
            for name, one in step.params.items()
        }
        own = frame.replace(card=card.id, params={**card.rules.defaults(), **frame.params, **params})
        each_turn = [one for trigger in card.rules.trigger if trigger.on == "turn-start" for one in trigger.steps]
        wears_down = any(isinstance(one, (DamageStep, LoseActionStep)) and one.on == "bearer" for one in each_turn)
        if wears_down or any(_weakens(play, own, modifier) for modifier in card.rules.modifier):
            found.append(card.id)
    return found


def _weakens(play: GameState, frame: EffectContext, modifier: Modifier) -> bool:
    if modifier.opponent or not derive.conditions_met(play, frame, modifier.when, AN_ATTACK):
        return False
    added = derive.evaluate_amount(play, frame, modifier.add, AN_ATTACK)
    is_harder = added < 0 or modifier.halve if modifier.to == "dice" else modifier.to == "difficulty" and added > 0
    return is_harder or modifier.flag in HINDERING_FLAGS


def _changes_the_user(play: GameState, card: Card) -> bool:
    """Whether that is worth it cannot be told."""
    applied = (one.card for one in _success(card) if isinstance(one, ApplyStep) and one.on == "source")
    return any(play.card(card.sibling(name)).rules.modifier for name in applied)


def judged(play: GameState, user: Combatant, card: Card) -> CombatPower | None:
    """None if its use in a fight is not plain from its steps."""
    frame, aim = frame_of(card, user, user).replace(who=None), powers.target_kind(card)
    steps = list(_running(play, frame, _success(card), _may_hold))
    if aim != "self" and any(isinstance(step, DamageStep) for step in steps):
        return CombatPower(card.id, "harm", "hits hardest", is_read=True)
    if aim != "one" and any(isinstance(step, HealStep) and not step.when for step in steps):
        return CombatPower(card.id, "heal", "hurt")
    if aim != "self" and (left := hindrances(play, frame, steps)) and not _changes_the_user(play, card):
        return CombatPower(card.id, "hinder", "to hinder them", tuple(left), is_read=True)
    return None
