"""A grapple binds both sides. Its contest comes once a turn, and is the action of both."""

from core.engine.effects import active_effects, effects
from core.engine.procedures import actions, card_actions
from core.engine.procedures.attacks import Strike
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import ActionStep, HandlerStep

GRAPPLING = "cofd/grappling"
UPPER_HAND = "cofd/upper-hand"
# Set once they have grabbed, been grabbed or struggled in this turn, and if the struggle took their action.
CONTESTED = "round/grappled"
STRUGGLED = "round/struggled"
# Set once the contest of this turn has been rolled.
DECIDED = "round/grapple decided"


def partner_of(play: GameState, who: Combatant) -> Combatant | None:
    active = active_effects.find_active(play, who, GRAPPLING)
    return play.find(Combatant, active.frame.source) if active else None


def binding(play: GameState, who: Combatant) -> str:
    """Why they are not free to move about, or nothing."""
    if not active_effects.find_active(play, who, GRAPPLING):
        return ""
    partner = partner_of(play, who)
    return (
        f"{play.name(who)} is grappling{f' with {play.name(partner)}' if partner else ''}, and must break free first."
    )


def obstacle(play: GameState, strike: Strike) -> str:
    """Only a bite or a head-butt reaches the other side, and nothing reaches anybody else."""
    partner = partner_of(play, strike.attacker) or strike.target
    is_close = strike.has("bite") or card_actions.attacks_bought(play, strike.attacker)
    return "" if is_close and partner.id == strike.target.id else binding(play, strike.attacker)


def is_a_move(play: GameState, strike: Strike) -> bool:
    """The winner of the contest may bite as their move."""
    return strike.has("bite") and active_effects.find_active(play, strike.attacker, UPPER_HAND) is not None


def shields_somebody(play: GameState, strike: Strike) -> bool:
    """Whether a shot at the target must avoid the one whom they grapple."""
    partner = partner_of(play, strike.target)
    return partner is not None and partner.id != strike.attacker.id


def note_contest(play: Transaction, *sides: Combatant) -> None:
    for who in sides if play.fighting else ():
        round_actions.set_count(play, who, CONTESTED, 1)


def begin(play: Transaction, attacker: Combatant, target: Combatant) -> None:
    for one, other in ((attacker, target), (target, attacker)):
        effects.apply(play, play.card(GRAPPLING), one, source=other.id)
    note_contest(play, attacker, target)


def _turn_comes(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who = play.find(Combatant, frame.who)
    other = play.find(Combatant, frame.source)
    if who and other and not (play.count(who, CONTESTED) or play.count(other, CONTESTED)):
        play.run_steps(frame, [ActionStep(name="struggle")])


def _struggle(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    card_actions.withdraw(play, frame, step)
    for who in filter(None, (play.find(Combatant, one) for one in (frame.who, frame.source))):
        if play.count(who, DECIDED):
            play.refuse_unless_forced(f"{play.name(who)} has already struggled this turn.")
        note_contest(play, who)
        if play.fighting and not (verdict := actions.check(play, who, "other")).reason:
            actions.take(play, who, verdict)
            play.add_count(who, STRUGGLED)


def _decided(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    for who in filter(None, (play.find(Combatant, one) for one in (frame.who, frame.source) if play.fighting)):
        round_actions.set_count(play, who, DECIDED, 1)


def _break_free(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Whoever breaks free can still act."""
    if (who := play.find(Combatant, frame.who)) and play.count(who, STRUGGLED):
        round_actions.set_count(play, who, STRUGGLED, 0)
        round_actions.give_back(play, who)


HANDLERS = {
    "grapple-turn": _turn_comes,
    "grapple-struggle": _struggle,
    "grapple-decided": _decided,
    "grapple-escape": _break_free,
    "withdraw": card_actions.withdraw,
}
