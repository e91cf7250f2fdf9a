"""Keeps offers from nagging: some are made once in a fight, and any is withdrawn when it no longer applies."""

from core.engine.procedures import prompts, questions, scene_rolls
from core.engine.state import roster
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import derive, health
from core.model.records import Combatant, EffectContext, PendingPrompt
from core.packs.schema.steps import ActionStep, OfferStep


def once_in_a_fight(play: Transaction, frame: EffectContext, step: OfferStep) -> None:
    """Offers a card to the frame's combatant, unless it has been offered to them in this fight."""
    who, count = play.get(Combatant, frame.who or 0), f"fight/offered {step.card}"
    if play.fighting:
        if play.count(who, count):
            return
        play.add_count(who, count)
    prompts.offer(play, frame, step)


def withdraw_stale(play: Transaction) -> None:
    for prompt in play.in_scene(PendingPrompt):
        who = play.find(Combatant, prompt.frame.who)
        if prompt.kind == "offer" and who and not _still_applies(play, who, prompt):
            play.drop(prompt)


def _still_applies(play: Transaction, who: Combatant, prompt: PendingPrompt) -> bool:
    """Of the offer's conditions, those about the bearer's state must go on holding. The rest told of one moment."""
    if scene_rolls.PASSING in prompt.frame.params and _is_overtaken(play, who, prompt):
        return False
    if round_actions.has_acted(play, who) and not round_actions.is_up(play, who) and _is_for_their_turn(play, prompt):
        return False
    lasting = [clause for clause in prompt.step.get("when", ()) if clause == "conscious" or clause.startswith("!has.")]
    is_in_place = prompt.frame.place in (None, *(place.id for place in roster.places_of(play, who)))
    return is_in_place and not health.is_out(play, who) and derive.conditions_met(play, prompt.frame, lasting)


def _is_for_their_turn(play: Transaction, prompt: PendingPrompt) -> bool:
    """Whether it offers a card's action that is for one's own turn, and is owed no answer."""
    offer, card = questions.offer_of(prompt), play.card(prompt.frame.card)
    return not offer.skipped and any(
        action.own_turn and action.id == step.name
        for step in offer.then
        if isinstance(step, ActionStep)
        for action in (play.card(card.sibling(step.card)) if step.card else card).rules.action
    )


def _is_overtaken(play: Transaction, who: Combatant, prompt: PendingPrompt) -> bool:
    """What may come of a plain roll gives way to a fight, and to any later offer, unless it is owed an answer."""
    if prompt.step.get("skipped"):
        return False
    return play.fighting or any(other.id > prompt.id for other in prompts.of(play, who, offers=True))
