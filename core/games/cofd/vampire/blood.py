"""Spending Vitae: rising, healing, Physical Intensity and the Blush of Life."""

from core.commands.base import Command, Ref
from core.engine.effects import effects
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import nights
from core.engine.values import health, points
from core.errors import BadInput
from core.games.cofd import traits, vitae_essence
from core.games.cofd.vampire import kindred
from core.model.damage import DamageKind
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep
from core.text.checks import whole_number
from core.text.matching import pick

INTENSITY, BLUSH = "cofd/physical-intensity", "cofd/blush-of-life"
# The Vitae that it takes, and the boxes that it clears.
MENDING: dict[DamageKind, tuple[int, int]] = {"bashing": (1, 2), "lethal": (1, 1), "aggravated": (5, 1)}
INTENSITY_DICE = 2
# The count of the wounds that have been paid for, to be kept through the next day.
KEPT_WOUNDS = "wounds kept"


class Mend(Command):
    """Heals the mildest wound with Vitae."""

    who: Ref

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who, or_ghoul=True)
        if play.character(who).paper and not play.character(who).wounds:
            vitae_essence.spend(play, who, 1, " to heal 2 bashing or 1 lethal")
            return
        if not (marked := play.character(who).wounds):
            raise BadInput(f"{play.name(who)} has nothing to heal.")
        kind = marked[-1].kind
        if kind == "aggravated" and play.fighting:
            play.refuse_unless_forced("An aggravated wound heals only over a day's sleep.")
        cost, boxes = MENDING[kind]
        vitae_essence.spend(play, who, cost, " over a day's sleep" if kind == "aggravated" else " to heal")
        health.heal_by_rule(play, who, boxes, [kind])


class Intensify(Command):
    """Physical Intensity: 1 Vitae for two dice on one Physical Attribute."""

    who: Ref
    attribute: str

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who, or_ghoul=True)
        name = pick(self.attribute, [(one, one.casefold()) for one in traits.ATTRIBUTES["physical"]], "attribute")
        earlier = effects.find_on(play, who, INTENSITY)
        dice = int(earlier.params.get(name, 0)) if earlier else 0
        vitae_essence.spend(play, who, 1)
        effects.apply(play, play.card(INTENSITY), who, {name: dice + INTENSITY_DICE})


class Blush(Command):
    who: Ref

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        kindred.require_awake(play, who)
        if effects.find_on(play, who, BLUSH):
            play.refuse_unless_forced(f"{play.name(who)} already has the Blush of Life for this scene.")
        vitae_essence.spend(play, who, 1)
        effects.apply(play, play.card(BLUSH), who)


class KeepWound(Command):
    """Pays for one box of damage to stay through the next day's sleep."""

    who: Ref

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        if play.count(who, KEPT_WOUNDS) >= len(play.character(who).wounds):
            raise BadInput(f"{play.name(who)} has no further wound to keep.")
        points.spend(play, who, "willpower", 1, " to keep a wound through the day")
        play.add_count(who, KEPT_WOUNDS)


class RollStartingVitae(Command):
    """`die` is the face that was rolled at the table, or 0 for the program's."""

    who: Ref
    die: int | str = 0

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        if (counter := vitae_essence.held(play, who)) is None:
            raise BadInput(f"Write {play.name(who)}'s Blood Potency on the sheet first.")
        face, grounds = whole_number(self.die, "The die", 0, 10), kindred.dots(play, who, "feeding grounds")
        face = face or play.dice.face()
        points.change(play, who, "vitae", face + grounds - counter.value)
        worked_out = f" + Feeding Grounds {grounds}" if grounds else ""
        play.log(who, f" starts with {points.remaining(play, who, 'vitae')} Vitae (a die of {face}{worked_out}).")


def _healing_by_day(play: GameState, who: Combatant) -> list[tuple[DamageKind, int, int]]:
    """The kind, boxes and cost of what a day's sleep would heal. The mildest goes first, and the worst is kept."""
    counter = vitae_essence.held(play, who)
    left = nights.upkeep_paid(play, who, counter.value, counter.value, vitae_essence.HUNGRY_BELOW) if counter else 0
    marked = [wound.kind for wound in play.character(who).wounds][play.count(who, KEPT_WOUNDS) :]
    found = []
    for kind, (cost, boxes) in MENDING.items():
        wanted = min(marked.count(kind), 1) if kind == "aggravated" else marked.count(kind)
        if payments := min(-(-wanted // boxes), left // cost):
            found.append((kind, min(wanted, payments * boxes), payments * cost))
            left -= payments * cost
    return found


def nights_provided_for(play: GameState, who: Combatant) -> int | None:
    """While there is healing to pay for, the nights are taken one at a time."""
    left = vitae_essence.vitae_while_awake(play, who)
    return min(left, 1) if left and play.character(who).wounds else left


def pass_nights(play: Transaction, who: Combatant, count: int) -> None:
    while count and kindred.is_vampire(play, who) and play.rules.state(play, who) == "ok":
        healing, kept = _healing_by_day(play, who), play.count(who, KEPT_WOUNDS)
        for kind, boxes, cost in healing:
            vitae_essence.spend(play, who, cost, " healing by day", past_limit=True)
            health.heal_by_rule(play, who, boxes, [kind])
        if kept:
            play.add_count(who, KEPT_WOUNDS, -kept)
        passed = 1 if healing or kept else count
        _rise(play, who, passed)
        count -= passed


def _rise(play: Transaction, who: Combatant, count: int) -> None:
    """Each night costs 1 Vitae. A player character with none left falls into torpor."""
    counter = vitae_essence.held(play, who)
    spent = nights.upkeep_paid(play, who, count, counter.value, vitae_essence.HUNGRY_BELOW) if counter else count
    if spent:
        vitae_essence.spend(play, who, spent, " to rise", past_limit=True)
    if counter and spent == counter.value and play.character(who).pc:
        if spent < count:
            play.update_character(who, status="torpor")
        play.log(who, " has no Vitae to rise with, and is in torpor." if spent < count else " has no Vitae left.")
        play.halted = True


def _mend(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if frame.who:
        Mend(who=frame.who).run(play)


HANDLERS = {"mend": _mend}
