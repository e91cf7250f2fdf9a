"""Getting blood: gaining, drinking, giving and taking it."""

from core.commands import Command, Ref
from core.engine.effects import effects
from core.engine.procedures import actions
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import journal
from core.engine.values import derive, health, points
from core.errors import BadInput
from core.games.vtm import ghouls, kinds, kiss, thin_blood, traits
from core.games.vtm.blood import make_room, receive, room_left
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep
from core.text.checks import whole_number
from core.text.matching import matches, name_key, pick

MOST_IN_A_TURN = 3


class GainBlood(Command):
    who: tuple[Ref, ...]
    amount: int | str

    def run(self, play: Transaction) -> None:
        amount = whole_number(self.amount, "The amount", 1)
        for who in roster.find_combatants(play, self.who):
            make_room(play, who, amount)
            points.gain(play, who, "blood", amount)


def transfer(play: Transaction, giver: Combatant, drinker: Combatant, amount: int, *, new_drink: bool = False) -> None:
    """Moves blood, with what follows: a step of the bond for a vampire's, and the danger to a living vessel.

    Only a night's first drink from one vampire is a step, unless this is a `new_drink`.
    """
    unknown = points.is_unknown(play, giver, "blood")
    amount = amount if unknown else min(amount, points.remaining(play, giver, "blood"))
    if not amount:
        play.log(giver, " has no blood to give.")
        return
    points.change(play, giver, "blood", -amount)
    play.log(drinker, f" takes {amount} blood from ", giver, ".")
    receive(play, drinker, amount)
    is_potent = thin_blood.of(play, giver).makes_ghouls_and_bonds
    if kinds.of(play, giver).kindred and is_potent and ghouls.takes_vitae(play, drinker):
        if kinds.of(play, drinker) is kinds.MORTAL:
            journal.note(play, giver, " makes a ghoul of ", drinker, ".")
        ghouls.add_vitae(play, drinker, amount)
        play.update_character(drinker, words={**play.character(drinker).words, "kind": kinds.GHOUL.name})
        play.log(drinker, " is a ghoul while it lasts.")
    if not kinds.of(play, giver).kindred:
        _warn(play, giver)
    elif not is_potent:
        play.log(giver, "'s blood is too thin to make a ghoul or a bond.")
    elif not play.count(drinker, drinking := f"night/drank from {giver.character}") or new_drink:
        play.add_count(drinker, drinking)
        effects.apply(play, play.card("vtm/bound"), drinker, stacks=1, source=giver.id)
    if play.option("v20") and kinds.of(play, giver).kindred and traits.of_clan(play, drinker, "Assamite"):
        health.damage(play, drinker, amount, "lethal", play.card("vtm/assamite"))


def danger_to_vessel(taken: int, full: int) -> str:
    if taken >= full:
        return "is drained, and dies"
    if 2 * taken >= full:
        return "has lost half their blood, and needs a hospital"
    return "has lost more than the fifth that is safe" if 5 * taken > full else ""


def _warn(play: Transaction, vessel: Combatant) -> None:
    left, full = points.remaining(play, vessel, "blood"), points.maximum(play, vessel, "blood")
    if danger := danger_to_vessel(full - left, full):
        play.log(vessel, f" {danger}.")
        play.data["warning"] = danger
    if not left:
        play.update_character(vessel, status="dead")


class Feed(Command):
    """`vessel` is a combatant, or a line of the vessel chart. Nobody drinks more than there is room for."""

    who: Ref
    amount: int | str
    vessel: Ref

    def run(self, play: Transaction) -> None:
        who, amount = roster.find_combatant(play, self.who), whole_number(self.amount, "The blood", 1, 99)
        if not kinds.of(play, who).kindred:
            play.refuse_unless_forced(f"{play.name(who)} is not a vampire.")
        _must_exist(play, who)
        if cause := derive.flag_source(play, who, "no-feeding"):
            play.refuse_unless_forced(f"{play.name(who)} cannot feed under {cause.card.name}.")
        if play.fighting and play.count(who, "round/drunk") + amount > MOST_IN_A_TURN:
            play.refuse_unless_forced(f"Nobody can drink more than {MOST_IN_A_TURN} blood in a turn.")
        room = room_left(play, who)
        if room == 0:
            play.refuse_unless_forced(f"{play.name(who)} is full.")
        if room and not play.force:
            amount = min(amount, room)
        if play.fighting:
            if not play.count(who, "round/drunk"):
                actions.take(play, who, actions.check(play, who, "other"))
            play.add_count(who, "round/drunk", amount)
        if charted := self._charted(play):
            self._from_chart(play, who, amount, charted)
        else:
            vessel = roster.find_combatant(play, self.vessel)
            _from_combatant(play, vessel, who, amount)
            kiss.give(play, who, vessel)

    def _charted(self, play: GameState) -> str:
        """An exact name wins, and otherwise a combatant comes before the chart."""
        names, chart = [play.name(one) for one in play.combatants], [(name, name) for name in traits.VESSELS]
        if isinstance(self.vessel, int) or name_key(self.vessel) in map(name_key, names):
            return ""
        if name_key(self.vessel) not in traits.VESSELS and matches(self.vessel, [(name, name) for name in names]):
            return ""
        return pick(self.vessel, chart, "vessel") if matches(self.vessel, chart) else ""

    @staticmethod
    def _from_chart(play: Transaction, who: Combatant, amount: int, vessel: str) -> None:
        full = traits.VESSELS[vessel]
        if amount > full:
            play.refuse_unless_forced(f"A {vessel} holds {full or 'less than one'} blood.")
        receive(play, who, amount)
        if danger := "" if vessel == "plasma bag" else danger_to_vessel(amount, full):
            play.data["warning"] = danger
        play.log(who, f" takes {amount} blood from a {vessel}", f", who {danger}" if danger else "", ".")


def _must_exist(play: Transaction, drinker: Combatant) -> None:
    if play.rules.state(play, drinker) == "dead":
        play.refuse_unless_forced(f"{play.name(drinker)} is dead, and cannot drink.")


def _from_combatant(play: Transaction, giver: Combatant, drinker: Combatant, amount: int) -> None:
    if giver.id == drinker.id:
        raise BadInput("That needs two different combatants.")
    left = points.remaining(play, giver, "blood")
    if amount > left and not points.is_unknown(play, giver, "blood"):
        play.refuse_unless_forced(f"{play.name(giver)} has only {left} blood.")
    transfer(play, giver, drinker, amount)


class Give(Command):
    who: Ref
    amount: int | str
    to: Ref

    def run(self, play: Transaction) -> None:
        giver = roster.find_combatant(play, self.who)
        if not kinds.of(play, giver).kindred:
            raise BadInput(f"{play.name(giver)} has no vitae to give. A vampire can feed from them instead.")
        drinker, amount = roster.find_combatant(play, self.to), whole_number(self.amount, "The blood", 1, 99)
        _must_exist(play, drinker)
        room = room_left(play, drinker) if kinds.of(play, drinker).kindred else ghouls.room_left(play, drinker)
        if room is not None and amount > room:
            play.refuse_unless_forced(f"{play.name(drinker)} has room for {room} blood.")
        _from_combatant(play, giver, drinker, amount)


def take(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """A power's step: the source takes blood from the bearer. Each use is a drink of its own."""
    giver, drinker = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if giver and drinker and giver.id != drinker.id:
        transfer(play, giver, drinker, derive.evaluate_amount(play, frame, step.amount), new_drink=True)
