"""Spending blood, and getting it."""

from core.commands import Command, Ref
from core.engine import bearing, derive, effects, health, points, prompts, roster
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.names import counted, key, matches, pick, whole_number
from core.model.records import Combatant, Counter, Frame, Timer
from core.packs.rules import Step
from core.rulesets.vtm import traits

USES = ("healing", "aggravated", "strength", "dexterity", "stamina", "blush")
MOST_IN_A_TURN = 3
AGGRAVATED_PRICE = 5
HIGHEST_ATTRIBUTE = 10


def guess_pool(play: Play, who: Combatant, size: int) -> None:
    play.edit(who, traits={**play.sheet(who).traits, "blood pool": size})
    play.add_count(who, traits.POOL_GUESSED)


def forget_guess(play: Play, who: Combatant) -> None:
    """The points were a fact, and they stay."""
    if guesses := play.count(who, traits.POOL_GUESSED):
        sheet, left = play.sheet(who), points.left(play, who, "blood")
        kept = {name: dots for name, dots in sheet.traits.items() if name != "blood pool"}
        play.edit(who, traits=kept, points={**sheet.points, "blood": left})
        play.add_count(who, traits.POOL_GUESSED, -guesses)


def _room(play: Play, who: Combatant) -> int | None:
    """None if only the player knows."""
    if points.unknown(play, who, "blood") or (play.sheet(who).pc and play.count(who, traits.POOL_GUESSED)):
        return None
    return points.most(play, who, "blood") - points.left(play, who, "blood")


def _make_room(play: Play, who: Combatant, amount: int) -> int:
    """Widens a pool that was guessed for a player, and returns the blood with `amount` added."""
    after = points.left(play, who, "blood") + amount
    if play.sheet(who).pc and play.count(who, traits.POOL_GUESSED) and after > points.most(play, who, "blood"):
        guess_pool(play, who, after)
        points.write(play, who, "blood", after - amount)
    return after


def _receive(play: Play, who: Combatant, amount: int) -> None:
    points.write(play, who, "blood", _make_room(play, who, amount))


class GainBlood(Command):
    who: tuple[Ref, ...]
    amount: int | str

    def run(self, play: Play) -> None:
        amount = whole_number(self.amount, "The amount", 1)
        for who in roster.everyone(play, self.who):
            _make_room(play, who, amount)
            points.gain(play, who, "blood", amount)


def _add_vitae(play: Play, who: Combatant, amount: int) -> None:
    counters = play.sheet(who).counters
    held = counters[traits.VITAE].value if traits.VITAE in counters else 0
    play.edit(who, counters={**counters, traits.VITAE: Counter(value=max(0, held + amount))})


def _given_vitae(play: Play, who: Combatant) -> Counter | None:
    return play.sheet(who).counters.get(traits.VITAE) if traits.kind(play, who) == "ghoul" else None


def settle(play: Play, who: Combatant) -> None:
    if (vitae := _given_vitae(play, who)) and not vitae.value:
        sheet = play.sheet(who)
        counters = {name: one for name, one in sheet.counters.items() if name != traits.VITAE}
        play.edit(who, counters=counters, words={**sheet.words, "kind": "mortal"})
        play.say(who, " has used up the vitae, and is mortal again.")


def _pay(play: Play, who: Combatant, amount: int, purpose: str, past_limit: bool = False) -> None:
    if traits.kind(play, who) not in ("vampire", "ghoul"):
        play.forbid(f"{play.name(who)} has no vitae to spend.")
    if vitae := _given_vitae(play, who):
        if amount > vitae.value:
            play.forbid(f"{play.name(who)} has {vitae.value} vitae left, and this takes {amount}.")
        _add_vitae(play, who, -amount)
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


def transfer(play: Play, giver: Combatant, drinker: Combatant, amount: int) -> None:
    """Moves blood, with what follows: a step of the bond for a vampire's, and the danger to a living vessel."""
    unknown = points.unknown(play, giver, "blood")
    amount = amount if unknown else min(amount, points.left(play, giver, "blood"))
    if not amount:
        play.say(giver, " has no blood to give.")
        return
    points.write(play, giver, "blood", points.left(play, giver, "blood") - amount)
    play.say(drinker, f" takes {amount} blood from ", giver, ".")
    _receive(play, drinker, amount)
    if traits.kind(play, giver) == "vampire" and (
        traits.kind(play, drinker) == "mortal" or _given_vitae(play, drinker)
    ):
        _add_vitae(play, drinker, amount)
        play.edit(drinker, words={**play.sheet(drinker).words, "kind": "ghoul"})
        play.say(drinker, " is a ghoul while it lasts.")
    if traits.kind(play, giver) != "vampire":
        _warn(play, giver)
    elif not play.count(drinker, drinking := f"fight/drank from {giver.character}"):
        # In a fight one drink can run over several turns.
        if play.fight:
            play.add_count(drinker, drinking)
        effects.apply(play, play.card("vtm/bound"), drinker, stacks=1, source=giver.id)


def _danger(taken: int, full: int) -> str:
    if taken >= full:
        return "is drained, and dies"
    if 2 * taken >= full:
        return "has lost half their blood, and needs a hospital"
    return "has lost more than the fifth that is safe" * (5 * taken > full)


def _warn(play: Play, vessel: Combatant) -> None:
    left, full = points.left(play, vessel, "blood"), points.most(play, vessel, "blood")
    if danger := _danger(full - left, full):
        play.say(vessel, f" {danger}.")
        play.data["warning"] = danger
    if not left:
        play.edit(vessel, status="dead")


class Feed(Command):
    """`vessel` is a combatant, or a line of the vessel chart. Nobody drinks more than there is room for."""

    who: Ref
    amount: int | str
    vessel: Ref

    def run(self, play: Play) -> None:
        who, amount = roster.one(play, self.who), whole_number(self.amount, "The blood", 1, 99)
        if traits.kind(play, who) != "vampire":
            play.forbid(f"{play.name(who)} is not a vampire.")
        _must_exist(play, who)
        if play.fight and play.count(who, "round/drunk") + amount > MOST_IN_A_TURN:
            play.forbid(f"Nobody can drink more than {MOST_IN_A_TURN} blood in a turn.")
        room = _room(play, who)
        if room == 0:
            play.forbid(f"{play.name(who)} is full.")
        if room and not play.force:
            amount = min(amount, room)
        if play.fight:
            play.add_count(who, "round/drunk", amount)
        if charted := self._charted(play):
            self._from_chart(play, who, amount, charted)
        else:
            _from_combatant(play, roster.one(play, self.vessel), who, amount)

    def _charted(self, play: Play) -> str:
        """An exact name wins, and otherwise a combatant comes before the chart."""
        names, chart = [play.name(one) for one in play.combatants], [(name, name) for name in traits.VESSELS]
        if isinstance(self.vessel, int) or key(self.vessel) in map(key, names):
            return ""
        if key(self.vessel) not in traits.VESSELS and matches(self.vessel, [(name, name) for name in names]):
            return ""
        return pick(self.vessel, chart, "vessel") if matches(self.vessel, chart) else ""

    @staticmethod
    def _from_chart(play: Play, who: Combatant, amount: int, vessel: str) -> None:
        full = traits.VESSELS[vessel]
        if amount > full:
            play.forbid(f"A {vessel} holds {full or 'less than one'} blood.")
        _receive(play, who, amount)
        if danger := "" if vessel == "plasma bag" else _danger(amount, full):
            play.data["warning"] = danger
        play.say(who, f" takes {amount} blood from a {vessel}", f", who {danger}" * bool(danger), ".")


def _must_exist(play: Play, drinker: Combatant) -> None:
    if play.rules.state(play, drinker) == "dead":
        play.forbid(f"{play.name(drinker)} is dead, and cannot drink.")


def _from_combatant(play: Play, giver: Combatant, drinker: Combatant, amount: int) -> None:
    if giver.id == drinker.id:
        raise BadInput("That needs two different combatants.")
    left = points.left(play, giver, "blood")
    if amount > left and not points.unknown(play, giver, "blood"):
        play.forbid(f"{play.name(giver)} has only {left} blood.")
    transfer(play, giver, drinker, amount)


class Give(Command):
    who: Ref
    amount: int | str
    to: Ref

    def run(self, play: Play) -> None:
        giver = roster.one(play, self.who)
        if traits.kind(play, giver) != "vampire":
            raise BadInput(f"{play.name(giver)} has no vitae to give. A vampire can feed from them instead.")
        drinker, amount = roster.one(play, self.to), whole_number(self.amount, "The blood", 1, 99)
        _must_exist(play, drinker)
        room = _room(play, drinker) if traits.kind(play, drinker) == "vampire" else None
        if room is not None and amount > room:
            play.forbid(f"{play.name(drinker)} has room for {room} blood.")
        _from_combatant(play, giver, drinker, amount)


def take(play: Play, frame: Frame, step: Step) -> None:
    """A power's step: the source takes blood from the bearer."""
    giver, drinker = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if giver and drinker and giver.id != drinker.id:
        transfer(play, giver, drinker, derive.amount(play, frame, step.amount))


def wake(play: Play) -> None:
    """Each night costs every vampire a point, or a health level if they have none."""
    for who in {who.character: who for who in (*play.all(Combatant), *play.combatants)}.values():
        if traits.kind(play, who) != "vampire" or play.rules.state(play, who) == "dead":
            continue
        if points.left(play, who, "blood") or points.unknown(play, who, "blood"):
            points.write(play, who, "blood", points.left(play, who, "blood") - 1)
            play.say(who, " loses 1 blood to the night.")
        elif play.rules.state(play, who) != "torpor":
            health.damage(play, who, 1, "lethal", play.card("vtm/blood-pool"))
