"""What a card lets somebody do about it, such as standing up or breaking free."""

from typing import NamedTuple

from core.engine.effects import active_effects
from core.engine.procedures import actions, prompts
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import derive
from core.model.records import Combatant, EffectContext, PendingPrompt
from core.packs.schema.effect_rules import CardAction
from core.packs.schema.steps import HandlerStep, RollStep, Step

# Followed by a card's id, it counts the attack that has been bought in spite of that card.
BOUGHT = "round/attack despite "


class Opening(NamedTuple):
    frame: EffectContext
    action: CardAction

    @property
    def doer(self) -> int | None:
        return self.frame.source if self.action.by == "source" else self.frame.who

    @property
    def effects(self) -> tuple[int, ...]:
        """The id of its effect, if it has one."""
        return () if self.frame.effect is None else (self.frame.effect,)


def of_frame(play: GameState, frame: EffectContext) -> list[Opening]:
    return [Opening(frame, action) for action in play.card(frame.card).rules.action if not action.hidden]


def concerning(play: GameState, who: Combatant) -> list[Opening]:
    """The actions of the cards that they are under, and those that are theirs as the source of another's effect."""
    found = [one for active in active_effects.borne(play, who) for one in of_frame(play, active.frame)]
    for effect in play.effects_from(who):
        for bearer in play.where(Combatant, "character", effect.host):
            if bearer.scene == who.scene and bearer.id != who.id:
                theirs = of_frame(play, active_effects.context_of(effect, bearer))
                found += [one for one in theirs if one.action.by == "source"]
    return found


def open_to(play: GameState, who: Combatant) -> list[Opening]:
    """What they can do, as things stand, about effects that are on people."""
    return [
        one
        for one in concerning(play, who)
        if one.doer == who.id and one.frame.place is None and derive.conditions_met(play, one.frame, one.action.when)
    ]


def attacks_bought(play: GameState, who: Combatant) -> list[str]:
    """The ids of the cards in spite of which they may make an attack."""
    return [card for card in play.cached_for(who, _cards_that_sell_attacks) if play.count(who, BOUGHT + card)]


def _cards_that_sell_attacks(play: GameState, who: Combatant) -> list[str]:
    cards = [active.card for active in active_effects.modifier_sources(play, who)]
    cards += [play.card(effect.card) for effect in play.effects_from(who)]
    return list({card.id: card for card in cards if any(action.buys_attack for action in card.rules.action)})


def verdict(play: GameState, opening: Opening) -> actions.Verdict:
    """A card does not hinder its own actions."""
    frame, action = opening
    objection = ""
    if not derive.conditions_met(play, frame, action.when):
        objection = f"“{action.label}” is not possible as things stand."
    if (who := play.find(Combatant, opening.doer)) is None:
        return actions.Verdict(objection, {})
    if action.own_turn and play.fighting and not round_actions.is_up(play, who):
        objection = objection or f"“{action.label}” is for {play.name(who)}'s own turn."
    if action.buys_attack:
        if frame.card in attacks_bought(play, who):
            objection = objection or f"{play.name(who)} has yet to make the attack that they paid for."
        objection = objection or actions.check(play, who, "attack", despite=[frame.card]).reason
    if action.takes == "nothing":
        return actions.Verdict(objection, {})
    return actions.check(play, who, "other", objection, need=actions.NEEDS.get(action.takes), despite=[frame.card])


def perform(play: Transaction, opening: Opening) -> None:
    frame, action = opening
    ruling, who = verdict(play, opening), play.find(Combatant, opening.doer)
    actions.enforce(play, ruling)
    steps = action.steps
    if who:
        if action.takes in actions.NEEDS and action.by == "bearer":
            steps = tuple(_as_an_action(play, frame, step, ruling.claim) for step in steps)
        actions.take(play, who, ruling)
        if action.buys_attack:
            round_actions.set_count(play, who, BOUGHT + frame.card, 1)
    play.run_steps(frame, steps)


def _as_an_action(play: Transaction, frame: EffectContext, step: Step, claim: round_actions.Claim) -> Step:
    """The bearer's roll takes its share of a split turn, and cannot be tried with no dice."""
    if not isinstance(step, RollStep) or step.on != "bearer" or not derive.conditions_met(play, frame, step.when):
        return step
    step = step.replace(actions=claim.share)
    actions.require_dice(play, prompts.pool_for(play, frame, step))
    return step


def withdraw(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Takes back the rolls that a card is waiting for from its bearer and its source."""
    sides = {frame.who, frame.source}
    for prompt in play.in_scene(PendingPrompt):
        if (
            prompt.kind == "roll"
            and prompt.frame.card == frame.card
            and {prompt.frame.who, prompt.frame.source} == sides
        ):
            play.drop(prompt)
