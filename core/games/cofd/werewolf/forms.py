"""The five forms. Each but Hishu is an effect, whose card holds its numbers."""

from core.engine.effects import active_effects, effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.procedures import gear, trait_questions
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import health
from core.games.cofd import wounds
from core.games.cofd.werewolf_traits import FORM, FORMS
from core.model.records import Combatant, Effect, EffectContext, PendingPrompt
from core.packs.schema.cards import Card
from core.packs.schema.steps import AskStep, HandlerStep

HISHU, DALU, GAURU, URSHUL, URHAN = FORMS
WOLVES = (URSHUL, URHAN)
WEAPONS = {
    DALU: ("claws", "bite"),
    GAURU: ("claws", "bite"),
    URSHUL: ("bite", "claws"),
    URHAN: ("bite",),
}
TEETH_AND_CLAWS = "cofd/teeth-and-claws"
_BY_CARD = {f"cofd/{form}": form for form in FORMS if form != HISHU}


def card_of(play: GameState, form: str) -> Card:
    return play.card(f"cofd/{form}")


def _worn(play: GameState, who: Combatant) -> list[Effect]:
    return [effect for effect in play.effects_on(who.character) if effect.card in _BY_CARD]


def effect_of(play: GameState, who: Combatant) -> Effect | None:
    return next(reversed(_worn(play, who)), None)


def current(play: GameState, who: Combatant) -> str:
    effect = effect_of(play, who)
    return _BY_CARD[effect.card] if effect else HISHU


def weapons(form: str) -> list[str]:
    return [f"cofd/{form}-{part}" for part in WEAPONS.get(form, ())]


def bonus(card: Card, trait: str) -> int:
    return sum(one.add for one in card.rules.modifier if one.trait == trait and isinstance(one.add, int))


def _fights_bare(play: GameState, who: Combatant, form: str) -> bool:
    return form == GAURU and not gear.in_hand(play, who)


def _initiative(play: GameState, who: Combatant, form: str) -> int:
    claws = bonus(play.card(TEETH_AND_CLAWS), "initiative") if _fights_bare(play, who, form) else 0
    return bonus(card_of(play, form), "initiative") + claws


def passives(play: GameState, who: Combatant) -> list[ActiveEffect]:
    form, found = current(play, who), []
    if form == HISHU:
        found.append(active_effects.implicit_effect(play, who, "cofd/hishu"))
    if _fights_bare(play, who, form):
        found.append(active_effects.implicit_effect(play, who, TEETH_AND_CLAWS))
    if "defense" in play.sheet(who).traits and (dots := bonus(card_of(play, form), "dexterity")):
        found.append(active_effects.implicit_effect(play, who, "cofd/form-defense", {"dots": dots}))
    return found


def remove(play: Transaction, effect: Effect) -> None:
    """Takes an effect off with its questions and offers, and runs nothing for its end."""
    play.drop(effect)
    for prompt in play.where(PendingPrompt, "frame.effect", effect.id):
        play.drop(prompt)


def take(play: Transaction, who: Combatant, form: str) -> None:
    """Changes the body, whatever that costs or sets off."""
    before, card = current(play, who), card_of(play, form)
    if form == before:
        return
    for effect in _worn(play, who):
        remove(play, effect)
    if form != HISHU:
        play.put(Effect(id=play.new_id(), card=card.id, name=card.name, host=who.character))
        active_effects.set_count(play, who, card.id, 0)
    play.log(who, " shifts to ", card, ".")
    gear.move_in_order(play, who, _initiative(play, who, form) - _initiative(play, who, before), "the new form")
    if form in WOLVES and (held := gear.in_hand(play, who)):
        play.log(who, " has no hands for ", held[0], ", and puts it away.")
    gear.hold(play, who, () if form in WOLVES else play.sheet(who).ready)
    _carry_wounds(play, who, shrinks=bonus(card, "health") < bonus(card_of(play, before), "health"))
    _ask_for_defense(play, who, card)


def _carry_wounds(play: Transaction, who: Combatant, *, shrinks: bool) -> None:
    if (lost := len(health.marked(play, who)) - health.boxes(play, who)) > 0:
        wounds.settle(play, who)
        state = play.rules.state(play, who)
        ending = ", and kills them" if state == "dead" else ""
        play.log(who, f" had {lost} damage in boxes that are gone. It worsens their other wounds{ending}.")
    elif shrinks and play.sheet(who).paper and play.character(who).wounds:
        play.log(who, " keeps their wounds. Any in boxes that are gone worsen the others.")
    else:
        wounds.healed(play, who)


def _ask_for_defense(play: Transaction, who: Combatant, card: Card) -> None:
    """A printed Defense rises with Dexterity only as far as Wits allows."""
    if "defense" in play.sheet(who).traits and bonus(card, "dexterity") and (effect := effect_of(play, who)):
        frame = active_effects.context_of(effect, who)
        steps = [AskStep(name=name) for name in ("wits", "dexterity")]
        asked = [one for step in steps for one in trait_questions.needed_by(play, frame, step)]
        if not any(trait_questions.was_skipped(play, one) for one in asked):
            play.run_steps(frame, steps)


def take_written(play: Transaction, who: Combatant) -> bool:
    """A form that was typed or imported as a sheet entry is taken at no cost. Returns whether there was one."""
    words = play.sheet(who).words
    if form := play.rules.word(play.sheet(who), FORM):
        play.update_character(who, words={name: text for name, text in words.items() if name != FORM})
        take(play, who, form)
    return bool(form)


def keep_one(play: Transaction, who: Combatant) -> None:
    """A chip that was dragged from another row replaces their own."""
    for effect in _worn(play, who)[:-1]:
        effects.end(play, effect)


def _chip_removed(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) and frame.card in _BY_CARD:
        gear.move_in_order(play, who, -_initiative(play, who, _BY_CARD[frame.card]), "the new form")
        gear.hold(play, who, play.sheet(who).ready)


HANDLERS = {"form-removed": _chip_removed}
