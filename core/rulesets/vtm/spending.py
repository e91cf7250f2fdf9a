"""What blood is spent on: healing, Attributes and the blush of life."""

from core.commands import Command, Ref
from core.engine import bearing, derive, effects, health, points, prompts, roster
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.names import counted, pick, whole_number
from core.model.records import Combatant, Frame, Timer
from core.packs.rules import Step
from core.rulesets.vtm import traits
from core.rulesets.vtm.blood import add_vitae, given_vitae

USES = ("healing", "aggravated", "strength", "dexterity", "stamina", "blush")
AGGRAVATED_PRICE = 5
HIGHEST_ATTRIBUTE = 10


def _pay(play: Play, who: Combatant, amount: int, purpose: str, past_limit: bool = False) -> None:
    if traits.kind(play, who) not in ("vampire", "ghoul"):
        play.forbid(f"{play.name(who)} has no vitae to spend.")
    if vitae := given_vitae(play, who):
        if amount > vitae.value:
            play.forbid(f"{play.name(who)} has {vitae.value} vitae left, and this takes {amount}.")
        add_vitae(play, who, -amount)
    points.spend(play, who, "blood", amount, f" on {purpose}", past_limit)


class SpendBlood(Command):
    """For "aggravated", `amount` is still blood: five for each level. For "blush", 0 pays whatever it costs."""

    who: Ref
    amount: int | str
    use: str
    acting: bool = False

    def run(self, play: Play) -> None:
        who, use = roster.one(play, self.who), pick(self.use, [(use, use) for use in USES], "use for blood")
        amount = whole_number(self.amount, "The blood", int(use != "blush"), 99)
        state = play.rules.state(play, who)
        if state != "ok" and not (state == "incapacitated" and use in ("healing", "aggravated") and not self.acting):
            play.forbid(f"{play.name(who)} cannot spend blood on that: their state is {state}.")
        if use == "healing":
            self._heal(play, who, amount)
        elif use == "aggravated":
            _heal_aggravated(play, who, amount)
        elif use == "blush":
            _blush(play, who, amount)
        else:
            _boost(play, who, amount, use)

    def _heal(self, play: Play, who: Combatant, amount: int) -> None:
        sheet = play.sheet(who)
        normal = sum(wound.kind != "aggravated" for wound in sheet.wounds)
        if amount > normal and not sheet.paper:
            play.forbid(
                f"{sheet.name} has {counted(normal, 'level')} of bashing or lethal damage, and blood heals one each."
            )
        _pay(play, who, amount, "healing")
        frame = Frame(card="vtm/healing", who=who.id, params={"levels": amount})
        mend = Step(do="handler", name="blood-heals", text=f"heals {amount}")
        if not self.acting:
            heals(play, frame, mend)
            if play.fight and not derive.holds(play, frame, ["acted"]):
                play.update(who, action_lost=True)
            return
        botch = (Step(do="lose", name="blood", amount=1), Step(do="damage", kind="lethal", amount=1, soak="none"))
        roll = Step(
            do="roll", pool=("Stamina", "Survival"), difficulty=8, tags=("reflexive",), text="heals while acting"
        )
        prompts.ask(play, frame, roll.but(success=(mend,), botch=botch))


def heals(play: Play, frame: Frame, step: Step) -> None:
    who, levels = play.get(Combatant, frame.who or 0), int(frame.params["levels"])
    if play.sheet(who).paper:
        play.say("Call out: ", who, f" heals {counted(levels, 'level')}.")
    health.heal(play, who, levels, ("bashing", "lethal"))


def _heal_aggravated(play: Play, who: Combatant, amount: int) -> None:
    levels, rest = divmod(amount, AGGRAVATED_PRICE)
    sheet = play.sheet(who)
    if rest:
        raise BadInput(f"An aggravated level takes {AGGRAVATED_PRICE} blood.")
    if play.fight:
        play.forbid("Aggravated damage heals only with a day's rest.")
    if levels > sum(wound.kind == "aggravated" for wound in sheet.wounds) and not sheet.paper:
        play.forbid(f"{sheet.name} does not have that much aggravated damage.")
    _pay(play, who, amount, "aggravated wounds, over a day's rest", past_limit=True)
    points.spend(play, who, "willpower", levels - (not play.count(who, "night/aggravated")))
    play.add_count(who, "night/aggravated", levels)
    if sheet.paper:
        play.say("Call out: ", who, f" heals {counted(levels, 'aggravated level')}.")
    health.heal(play, who, levels, ("aggravated",))


def _blush(play: Play, who: Combatant, offered: int) -> None:
    humanity = derive.trait(play, who, "humanity")
    if road := play.sheet(who).words.get("road"):
        play.forbid(f"{play.name(who)} follows {road}, and only those with Humanity can pass for living.")
    if derive.unknown(play, who, humanity) and not offered:
        raise BadInput(f"It costs 8 − Humanity. Write {play.name(who)}'s Humanity on the sheet, or give the amount.")
    price = offered if derive.unknown(play, who, humanity) else max(0, 8 - humanity.total)
    if offered not in (0, price):
        play.forbid(f"With Humanity {humanity.total} it costs {price} blood.")
    _pay(play, who, offered or price, "the blush of life", past_limit=True)
    effects.apply(play, play.card("vtm/flushed"), who)


def _boost(play: Play, who: Combatant, amount: int, attribute: str) -> None:
    """Dots up to one above the generation's limit last the scene; the rest, three turns from the last spend."""
    current, surge = derive.trait(play, who, attribute), play.card(f"vtm/{attribute}-surge")
    if current.total + amount > HIGHEST_ATTRIBUTE and not derive.unknown(play, who, current):
        play.forbid(f"No Attribute goes above {HIGHEST_ATTRIBUTE}, and {play.name(who)}'s is {current.total}.")
    _pay(play, who, amount, attribute.capitalize())
    surging = active.frame.stacks if (active := bearing.under(play, who, surge.id)) else 0
    room = traits.generation(play, who).highest_trait + 1 - (current.total - surging)
    lasting = amount if derive.unknown(play, who, current) else max(0, min(amount, room))
    if lasting:
        effects.apply(play, play.card(f"vtm/{attribute}-boost"), who, stacks=lasting)
    if amount > lasting:
        effects.apply(play, surge, who, stacks=amount - lasting, timer=Timer(kind="turns", left=3))
