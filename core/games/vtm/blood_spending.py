"""What blood is spent on: healing, Attributes and the blush of life."""

from collections.abc import Callable
from functools import partial

from core.commands import Command, Ref
from core.engine.effects import active_effects, effects
from core.engine.procedures import actions, prompts
from core.engine.state import roster
from core.engine.state.transaction import Transaction
from core.engine.turns.round_actions import WHOLE_TURN
from core.engine.values import derive, health, points
from core.errors import BadInput, Rejected
from core.games.vtm import kinds, thin_blood, traits
from core.model.records import Combatant, Effect, EffectContext, Params, Timer
from core.packs.schema.steps import DamageStep, HandlerStep, LoseStep, RollStep
from core.text.checks import whole_number
from core.text.english import counted
from core.text.matching import pick

USES = ("healing", "aggravated", "strength", "dexterity", "stamina", "blush")
PAYING = "vtm/paying-blood"
AGGRAVATED_PRICE = 5
HIGHEST_ATTRIBUTE = 10
# Set once the turn has gone to healing, so that more blood can follow.
RESTING = "round/resting"


# Takes the blood for a purpose. False if it is being paid over several turns, and the rest must wait for that.
Pay = Callable[[int, str], bool]


class SpendBlood(Command):
    """For "aggravated", `amount` is still blood: five for each level. For "blush", 0 pays whatever it costs."""

    who: Ref
    amount: int | str
    use: str
    acting: bool = False

    def run(self, play: Transaction) -> None:
        self.carry_out(play, is_paid=False)

    def _pay(self, play: Transaction, who: Combatant, use: str, amount: int, purpose: str) -> bool:
        """The blush, and what thin blood doubles, may take more than a turn's blood."""
        if not kinds.of(play, who).spends_blood:
            play.refuse_unless_forced(f"{play.name(who)} has no vitae to spend.")
        price = amount if use == "blush" else amount * thin_blood.of(play, who).cost
        if use != "blush" and (reason := thin_blood.shortfall(play, who, price)):
            play.refuse_unless_forced(reason)
        most, left = points.allowance(play, who, "blood") or (price, price)
        may_wait = use == "blush" or (price > amount and amount <= most and use != "aggravated")
        if price <= left or not may_wait or play.force:
            points.spend(play, who, "blood", price, f" on {purpose}", past_limit=use == "aggravated")
            return True
        points.require(play, who, "blood", price)
        if effects.find_on(play, who, PAYING):
            raise BadInput(f"{play.name(who)} is still paying for another use of blood.")
        params: Params = {"owed": price, "purpose": purpose, "use": use, "amount": amount, "acting": int(self.acting)}
        effects.apply(play, play.card(PAYING), who, params)
        return False

    def carry_out(self, play: Transaction, is_paid: bool) -> None:
        who, use = roster.find_combatant(play, self.who), pick(self.use, [(use, use) for use in USES], "use for blood")
        amount = whole_number(self.amount, "The blood", int(use != "blush"), 99)
        state = play.rules.state(play, who)
        if state != "ok" and not (state == "incapacitated" and use in ("healing", "aggravated") and not self.acting):
            told = health.STATE_WORDS.get(state, state)
            play.refuse_unless_forced(f"{play.name(who)} cannot spend blood on that while {told}.")
        pay: Pay = (lambda *_: True) if is_paid else partial(self._pay, play, who, use)
        if use == "healing":
            self._heal(play, who, amount, pay)
        elif use == "aggravated":
            _heal_aggravated(play, who, amount, pay)
        elif use == "blush":
            _blush(play, who, amount, pay)
        else:
            _boost(play, who, amount, use, pay)

    def _heal(self, play: Transaction, who: Combatant, amount: int, pay: Pay) -> None:
        sheet = play.character(who)
        normal = sum(wound.kind != "aggravated" for wound in sheet.wounds)
        if amount > normal and not sheet.paper:
            play.refuse_unless_forced(
                f"{sheet.name} has {counted(normal, 'level')} of bashing or lethal damage, and blood heals one each."
            )
        if not self.acting:
            _rest(play, who)
        if not pay(amount, "healing"):
            return
        frame = EffectContext(card="vtm/healing", who=who.id, params={"levels": amount})
        mend = HandlerStep(name="blood-heals", text=f"heals {amount}")
        if not self.acting:
            heals(play, frame, mend)
            return
        botch = (LoseStep(name="blood", amount=1), DamageStep(kind="lethal", amount=1, soak="none"))
        roll = RollStep(pool=("Stamina", "Survival"), difficulty=8, tags=("reflexive",), text="heals while acting")
        prompts.ask(play, frame, roll.replace(success=(mend,), botch=botch))


def _rest(play: Transaction, who: Combatant) -> None:
    """Healing without a roll takes the whole turn. The Incapacitated have none to give."""
    if play.fighting and play.rules.state(play, who) == "ok" and not play.count(who, RESTING):
        verdict = actions.check(play, who, "other", need=WHOLE_TURN)
        advice = verdict.reason and f"{verdict.reason} Healing while acting takes a roll instead."
        actions.take(play, who, verdict._replace(reason=advice))
        play.add_count(who, RESTING)


def keep_up(play: Transaction, who: Combatant, amount: int, purpose: str) -> None:
    """Pays thin blood for a power that is already at work. What doubling puts past this turn's limit is owed."""
    price = amount * thin_blood.of(play, who).cost
    if reason := thin_blood.shortfall(play, who, price):
        play.refuse_unless_forced(reason)
    left = (points.allowance(play, who, "blood") or (price, price))[1]
    may_owe = not play.force and not effects.find_on(play, who, PAYING)
    now = max(amount, min(price, left)) if may_owe else price
    points.spend(play, who, "blood", now, f" on {purpose}")
    if now < price:
        effects.apply(play, play.card(PAYING), who, {"owed": price - now, "purpose": purpose})


def pay_on(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Pays this turn's part. With the last of it, the blood does its work."""
    who, effect = play.find(Combatant, frame.who), play.find(Effect, frame.effect)
    if who is None or effect is None or "owed" not in effect.params:
        return
    params, owed = effect.params, int(effect.params["owed"])
    part = min(owed, (points.allowance(play, who, "blood") or (owed, owed))[1])
    try:
        points.spend(play, who, "blood", part, f" on {params['purpose']}")
        if part < owed:
            play.update(effect, params={**params, "owed": owed - part})
            return
        if use := str(params.get("use", "")):
            spending = SpendBlood(who=who.id, amount=params["amount"], use=use, acting=bool(params["acting"]))
            spending.carry_out(play, is_paid=True)
    except Rejected as error:
        play.log(who, f" cannot finish it. {error}")
    play.drop(effect)


def heals(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who, levels = play.get(Combatant, frame.who or 0), int(frame.params["levels"])
    health.heal_by_rule(play, who, levels, ("bashing", "lethal"))


def _heal_aggravated(play: Transaction, who: Combatant, amount: int, pay: Pay) -> None:
    levels, rest = divmod(amount, AGGRAVATED_PRICE)
    sheet = play.character(who)
    if rest:
        raise BadInput(f"An aggravated level takes {AGGRAVATED_PRICE} blood.")
    if play.fighting:
        play.refuse_unless_forced("Aggravated damage heals only with a day's rest.")
    if levels > sum(wound.kind == "aggravated" for wound in sheet.wounds) and not sheet.paper:
        play.refuse_unless_forced(f"{sheet.name} does not have that much aggravated damage.")
    pay(amount, "aggravated wounds, over a day's rest")
    points.spend(play, who, "willpower", levels - (not play.count(who, "night/aggravated")))
    play.add_count(who, "night/aggravated", levels)
    health.heal_by_rule(play, who, levels, ("aggravated",))


def _blush(play: Transaction, who: Combatant, offered: int, pay: Pay) -> None:
    humanity = derive.trait(play, who, "humanity")
    if road := play.character(who).words.get("road"):
        play.refuse_unless_forced(f"{play.name(who)} follows {road}, and only those with Humanity can pass for living.")
    if derive.is_unknown(play, who, humanity) and not offered:
        raise BadInput(f"It costs 8 − Humanity. Write {play.name(who)}'s Humanity on the sheet, or give the amount.")
    price = offered if derive.is_unknown(play, who, humanity) else max(0, 8 - humanity.total)
    if offered not in (0, price):
        play.refuse_unless_forced(f"With Humanity {humanity.total} it costs {price} blood.")
    if pay(offered or price, "the blush of life"):
        effects.apply(play, play.card("vtm/flushed"), who)


def _boost(play: Transaction, who: Combatant, amount: int, attribute: str, pay: Pay) -> None:
    current = derive.trait(play, who, attribute)
    if current.total + amount > HIGHEST_ATTRIBUTE and not derive.is_unknown(play, who, current):
        play.refuse_unless_forced(
            f"No Attribute goes above {HIGHEST_ATTRIBUTE}, and {play.name(who)}'s is {current.total}."
        )
    if pay(amount, attribute.capitalize()):
        _raise(play, who, amount, attribute)


def _raise(play: Transaction, who: Combatant, amount: int, attribute: str) -> None:
    """Dots up to one above the generation's limit last the scene; the rest, three turns from the last spend."""
    current, surge = derive.trait(play, who, attribute), play.card(f"vtm/{attribute}-surge")
    surging = active.frame.stacks if (active := active_effects.find_active(play, who, surge.id)) else 0
    room = traits.generation(play, who).highest_trait + 1 - (current.total - surging)
    lasting = amount if derive.is_unknown(play, who, current) else max(0, min(amount, room))
    if lasting:
        effects.apply(play, play.card(f"vtm/{attribute}-boost"), who, stacks=lasting)
    if amount > lasting:
        effects.apply(play, surge, who, stacks=amount - lasting, timer=Timer(kind="turns", left=3))


def force(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """A power's step: the bearer spends blood as they are made to, past their limit for a turn."""
    if (who := play.find(Combatant, frame.who)) is None:
        return
    amount, use = derive.evaluate_amount(play, frame, step.amount), str(step.params.get("use", ""))
    left = points.remaining(play, who, "blood")
    amount = amount if points.is_unknown(play, who, "blood") else min(amount, left)
    points.set_remaining(play, who, "blood", left - amount)
    play.log(who, f" is made to spend {amount} blood.")
    if use == "healing":
        heals(play, frame.replace(params={"levels": amount}), step)
    elif use in ("strength", "dexterity", "stamina"):
        current = derive.trait(play, who, use)
        room = amount if derive.is_unknown(play, who, current) else HIGHEST_ATTRIBUTE - current.total
        _raise(play, who, min(amount, room), use)
