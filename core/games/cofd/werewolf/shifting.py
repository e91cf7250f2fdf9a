"""Choosing to change form, and what Harmony makes that cost."""

from core.commands.base import Command, Ref
from core.engine.procedures import actions
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import points
from core.errors import BadInput, Rejected
from core.games.cofd.werewolf import charts, forms, gauru, lunacy, rage
from core.games.cofd.werewolf.finding import find_werewolf, find_werewolves
from core.games.cofd.werewolf_traits import FORMS
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep
from core.text.matching import pick

CARD = "cofd/werewolf-forms"
# From these dots of Harmony, a change takes an action or Essence, and then both. As far below 5, staying put does.
EITHER, BOTH = 7, 9
TOOK_THE_ACTION = "round/action for shifting"


def _price(harmony: int) -> str:
    return "action and 1 Essence" if harmony >= BOTH else "action or 1 Essence" if harmony >= EITHER else "free"


def cost_text(play: GameState, who: Combatant) -> str:
    if gauru.overstay(play, who):
        return "free"
    return "cost by Harmony" if (harmony := charts.dots(play, who, charts.HARMONY)) is None else _price(harmony)


def resisting_cost_text(play: GameState, who: Combatant) -> str:
    return _price(charts.HIGHEST - (charts.dots(play, who, charts.HARMONY) or 0))


def _pay(play: Transaction, who: Combatant, harmony: int, purpose: str, reflexive: bool = False) -> bool:
    """Returns whether the action was taken in place of Essence, which it is on their own turn while they have one."""
    if harmony < EITHER:
        return False
    verdict = actions.check(play, who, "other", need=actions.NEEDS["action"])
    is_at_hand = not play.fighting or (round_actions.is_up(play, who) and not verdict.reason)
    takes_action = harmony >= BOTH or (is_at_hand and not reflexive)
    if harmony >= BOTH and reflexive:
        play.refuse_unless_forced(f"At {play.name(who)}'s Harmony, Essence cannot make it reflexive.")
    if takes_action and play.fighting:
        actions.take(play, who, verdict)
        play.log(who, f" uses their action{purpose}.")
    if harmony >= BOTH or not takes_action:
        points.spend(play, who, "essence", 1, purpose)
    return takes_action and harmony < BOTH and play.fighting


def _pay_for_shift(play: Transaction, who: Combatant, harmony: int, reflexive: bool) -> None:
    if _pay(play, who, harmony, " to shift", reflexive):
        play.add_count(who, TOOK_THE_ACTION)


def _pay_late(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """The change has been made, so the answer stands even if they cannot pay."""
    who, reflexive = play.find(Combatant, frame.who), bool(step.params["reflexive"])
    if who and (harmony := charts.dots(play, who, charts.HARMONY)) is not None:
        try:
            _pay_for_shift(play.rehearsal(), who, harmony, reflexive)
        except Rejected as refusal:
            play.log(who, f"'s change is not paid for. {refusal}")
        else:
            _pay_for_shift(play, who, harmony, reflexive)


def objection(play: GameState, who: Combatant, form: str) -> str:
    name, stage = play.name(who), rage.stage(play, who)
    if stage == rage.HARD:
        return f"{name} is held in Gauru by Basu-Im."
    if stage == rage.SOFT and form not in (*rage.SOFT_FORMS, forms.GAURU):
        return f"{name} is in Wasu-Im, which allows only Dalu, Urshul or Gauru."
    if form == forms.GAURU and not stage and gauru.is_used(play, who):
        return f"{name} has already taken Gauru in this scene."
    if gauru.overstay(play, who) and form not in rage.SOFT_FORMS:
        return f"{name}'s time in Gauru is up, which leaves Dalu or Urshul."
    return ""


def _shift(play: Transaction, who: Combatant, form: str, reflexive: bool) -> None:
    actions.enforce(play, actions.check(play, who, "other", objection(play, who, form), need=None))
    stage, overstay = rage.stage(play, who), gauru.overstay(play, who)
    if stage == rage.SOFT and form == forms.GAURU:
        rage.begin_hard(play, who)
        return
    if stage == rage.HARD or form not in rage.SOFT_FORMS:
        rage.calm(play, who)
    if (harmony := charts.dots(play, who, charts.HARMONY)) is None and not overstay:
        step = HandlerStep(name="werewolf.pay-for-shift", params={"reflexive": int(reflexive)})
        charts.ask_once(play, who, charts.HARMONY, CARD, step)
    elif harmony is not None and not overstay:
        _pay_for_shift(play, who, harmony, reflexive)
    forms.take(play, who, form)
    gauru.start_limit(play, who)
    if overstay == gauru.LAST_TURN:
        rage.begin_soft(play, who)
    if form == forms.GAURU and not play.fighting:
        rage.offer_roll(play, who, "has taken Gauru outside a fight")
    lunacy.offer(play, who)


class Shift(Command):
    """`reflexive` pays Essence where Harmony gives a choice."""

    who: tuple[Ref, ...]
    form: str = forms.HISHU
    reflexive: bool = False

    def run(self, play: Transaction) -> None:
        form = pick(self.form, [(one, one) for one in FORMS], "form")
        named = find_werewolves(play, self.who)
        if not (changing := [who for who in named if forms.current(play, who) != form]):
            raise BadInput(f"{play.name(named[0])} is in {form.capitalize()} already.")
        for who in changing:
            _shift(play, who, form, self.reflexive)


class KeepAction(Command):
    """Pays Essence after all for a change that took this turn's action."""

    who: Ref

    def run(self, play: Transaction) -> None:
        who = find_werewolf(play, self.who)
        if not play.count(who, TOOK_THE_ACTION):
            raise BadInput(f"{play.name(who)} has not used this turn's action to shift.")
        points.spend(play, who, "essence", 1, " to shift reflexively, and keeps their action")
        round_actions.set_count(play, who, TOOK_THE_ACTION, 0)
        round_actions.give_back(play, who)
        if (effect := forms.effect_of(play, who)) and effect.timer and round_actions.is_up(play, who):
            play.update(effect, timer=effect.timer.replace(running=True))


def must_resist(play: GameState, who: Combatant) -> bool:
    harmony = charts.dots(play, who, charts.HARMONY)
    return harmony is not None and charts.HIGHEST - harmony >= EITHER


class HoldForm(Command):
    """At low Harmony, pays for not changing."""

    who: Ref
    reflexive: bool = False

    def run(self, play: Transaction) -> None:
        who = find_werewolf(play, self.who)
        if not must_resist(play, who):
            raise BadInput(f"Keeping a form costs {play.name(who)} nothing, unless their sheet has Harmony 3 or less.")
        harmony = charts.dots(play, who, charts.HARMONY) or 0
        _pay(play, who, charts.HIGHEST - harmony, " to resist the change", self.reflexive)
        play.log(who, " stays in ", forms.card_of(play, forms.current(play, who)), ".")


HANDLERS = {"pay-for-shift": _pay_late}
