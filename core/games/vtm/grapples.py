"""A clinch or a hold binds both sides, and each turn the one who is held tries to break free."""

from core.engine.effects import active_effects, effects
from core.engine.procedures import card_actions, prompts
from core.engine.procedures.attacks import Strike
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep, LoseActionStep, RollStep

HELD = "vtm/held"
FORMLESS = ("vtm/mist-form", "vtm/tenebrous-form", "vtm/bloodform", "vtm/incorporeal-passage")


def is_formless(play: GameState, who: Combatant) -> bool:
    return any(active_effects.find_active(play, who, card_id) for card_id in FORMLESS)


def _can_hold(play: GameState, who: Combatant) -> bool:
    is_limp = active_effects.find_active(play, who, "vtm/staked") or derive.flag_source(play, who, "helpless")
    return not (is_limp or is_formless(play, who))


def settle(play: Transaction, who: Combatant) -> None:
    """Ends a hold that has no body left to close on, or none to keep it."""
    if held := effects.find_on(play, who, HELD):
        holder = play.find(Combatant, held.source)
        if is_formless(play, who) or (holder and not _can_hold(play, holder)):
            effects.end(play, held)


def victim_of(play: GameState, who: Combatant) -> Combatant | None:
    hosts = {effect.host for effect in play.effects_from(who) if effect.card == HELD}
    people = (play.get(Combatant, one) for one in play.combatant_ids()) if hosts else ()
    return next((one for one in people if one.character in hosts), None)


def binding(play: GameState, who: Combatant) -> str:
    """Why they are not free to move about, or nothing."""
    if active_effects.find_active(play, who, HELD):
        return f"{play.name(who)} is held, and must break free first."
    if victim := victim_of(play, who):
        return f"{play.name(who)} is holding {play.name(victim)}, and must let go first."
    return ""


def obstacle(play: GameState, strike: Strike) -> str:
    """The held can only bite or grip their holder, who can only reach them."""
    if held := active_effects.find_active(play, strike.attacker, HELD):
        is_allowed = held.frame.source in (None, strike.target.id) and (strike.has("grips") or strike.has("bite"))
    else:
        victim = victim_of(play, strike.attacker)
        is_allowed = victim is not None and victim.id == strike.target.id
    return "" if is_allowed else binding(play, strike.attacker)


def struggle(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Asks for the roll to break free. The action goes only if that roll is made."""
    if play.find(Combatant, frame.source) is None:
        return
    for opening in card_actions.of_frame(play, frame):
        if opening.action.id == "escape" and not (verdict := card_actions.verdict(play, opening)).reason:
            card_actions.withdraw(play, frame, step)
            for roll in (one for one in opening.action.steps if isinstance(one, RollStep)):
                spend = LoseActionStep(when=("!acted",), text="-")
                prompts.ask(play, frame, roll.replace(then=(spend,), actions=verdict.claim.share, no="Does not try"))
