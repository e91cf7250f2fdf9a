"""Gauru's limit: once a scene, and for a few turns. The counter of its card says how far past that they are."""

from core.engine.effects import active_effects, effects
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import derive
from core.games.cofd.werewolf import forms, rage
from core.model.records import Combatant, Effect, EffectContext, Timer
from core.packs.schema.amounts import Formula
from core.packs.schema.steps import HandlerStep

CARD = "cofd/gauru"
TIME_IS_UP, LAST_TURN = 1, 2


def _taken(play: GameState) -> str:
    return f"scene/gauru in {play.scene.id}"


def is_used(play: GameState, who: Combatant) -> bool:
    return bool(play.count(who, _taken(play)))


def overstay(play: GameState, who: Combatant) -> int:
    return active_effects.exposure(play, who, CARD).count if forms.current(play, who) == forms.GAURU else 0


def start_limit(play: Transaction, who: Combatant) -> None:
    effect = effects.find_on(play, who, CARD)
    if effect and effect.timer is None and not overstay(play, who) and rage.stage(play, who) != rage.HARD:
        play.add_count(who, _taken(play))
        turns = Formula(of=("trait.stamina", "trait.primal urge"), base=-forms.bonus(play.card(CARD), "stamina"), min=1)
        play.run_steps(active_effects.context_of(effect, who), [HandlerStep(name="werewolf.time-gauru", amount=turns)])


def _start_timer(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """The turn of the change counts if they can still act in it."""
    who, effect = play.find(Combatant, frame.who), play.find(Effect, frame.effect)
    if who and effect and rage.stage(play, who) != rage.HARD:
        running = round_actions.is_up(play, who) and not derive.is_spent(play, who)
        timer = Timer(kind="turns", left=derive.evaluate_amount(play, frame, step.amount), running=running)
        play.update(effect, timer=timer)
        play.log(who, f" can hold Gauru for {effects.timer_text(play, timer)}.")


def keep_past_timer(play: Transaction, who: Combatant, effect: Effect) -> bool:
    """In a fight, the choice waits for their next turn."""
    if effect.card != CARD:
        return False
    if overstay(play, who) == LAST_TURN:
        rage.begin_soft(play, who)
    elif play.fighting:
        play.update(effect, timer=None)
        active_effects.set_count(play, who, CARD, TIME_IS_UP)
        play.log(who, "'s time in ", play.card(CARD), " is up.")
    else:
        forms.take(play, who, forms.DALU)
    return True


def settle(play: Transaction, who: Combatant) -> None:
    if not play.fighting and overstay(play, who) == TIME_IS_UP:
        forms.take(play, who, forms.DALU)


def _drop_out(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) and overstay(play, who):
        forms.take(play, who, forms.DALU)


def _one_more_turn(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """If the roll comes in after that turn, they have had it."""
    who, effect = play.find(Combatant, frame.who), play.find(Effect, frame.effect)
    if who is None or effect is None or not overstay(play, who):
        return
    if round_actions.is_up(play, who):
        play.update(effect, timer=Timer(kind="turns", left=1, running=True))
        active_effects.set_count(play, who, CARD, LAST_TURN)
        play.log(who, " holds Gauru for this turn, and then falls into Wasu-Im.")
    else:
        rage.begin_soft(play, who)


HANDLERS = {"time-gauru": _start_timer, "leave-gauru": _drop_out, "overstay": _one_more_turn}
