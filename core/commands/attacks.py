"""Attacking, and handling weapons."""

from collections.abc import Mapping

from core.commands.base import Command, Ref, ReportedResult, result_of
from core.engine.effects import effects
from core.engine.procedures import actions, attack_action, gear
from core.engine.procedures.attack_action import AttackRequest
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns.round_actions import WHOLE_TURN
from core.engine.values import health
from core.errors import BadInput
from core.model.records import Combatant, OwnCard, RollAdjustments
from core.packs.schema.cards import Armor, Card
from core.packs.schema.vocabulary import OWN_SHELF, slug
from core.text.checks import checked_name, whole_number
from core.text.matching import name_key, pick


class Attack(Command):
    """Several attackers share the targets out; one attacker takes them all.

    `weapon` is a card, a named pool, or a bare rating such as "+1L". `pool` stands in for the weapon's traits.
    With `at_once`, the program rolls even for a player, and `flipped`, `bonus` and `shift` tune the roll.
    With `asks_further`, `result` is for the first roll alone, and any others are asked.
    """

    who: tuple[Ref, ...]
    targets: tuple[Ref, ...]
    weapon: str = ""
    choices: Mapping[str, int | str] = {}
    pool: tuple[str, ...] = ()
    result: ReportedResult | str = ReportedResult()
    tags: tuple[str, ...] = ()
    at_once: bool = False
    asks_further: bool = False
    flipped: frozenset[str] = frozenset()
    bonus: int = 0
    shift: int = 0

    def request(self, play: GameState) -> AttackRequest:
        """The same, with its combatants looked up."""
        return AttackRequest(
            attackers=roster.find_combatants(play, self.who),
            targets=roster.find_combatants(play, self.targets),
            weapon=self.weapon,
            choices=self.choices,
            pool=self.pool,
            tags=self.tags,
            at_once=self.at_once,
            asks_further=self.asks_further,
            adjustments=RollAdjustments.of(self.flipped, self.bonus, self.shift),
        )

    def run(self, play: Transaction) -> None:
        # A game without attacks says so before any name is looked up.
        attack_action.attack_rules(play)
        attack_action.perform(play, self.request(play), result_of(self.result))


class AttackInTurn(Command):
    """A group's attacks, one after another. A member whose target has just fallen keeps their action."""

    attacks: tuple[Attack, ...]

    def run(self, play: Transaction) -> None:
        once = attack_action.attack_rules(play).first_attack_choices
        attackers: list[Combatant] = []
        for number, attack in enumerate(self.attacks):
            if number and all(health.is_out(play, who) for who in roster.find_combatants(play, attack.targets)):
                continue
            is_first = all(earlier.targets != attack.targets for earlier in self.attacks[:number])
            choices = {name: value for name, value in attack.choices.items() if is_first or name not in once}
            attack.replace(choices=choices).run(play)
            attackers += roster.find_combatants(play, attack.who)
        play.label_for_several(attackers, "attack")


class SpendActionOn(Command):
    """Gives this turn's action to a card, such as Dodge or Aim."""

    who: tuple[Ref, ...]
    card: str

    def run(self, play: Transaction) -> None:
        for who in roster.find_combatants(play, self.who):
            actions.take(play, who, actions.check(play, who, "maneuver", need=WHOLE_TURN))
            effects.apply(play, play.card(self.card), who)


class HandleWeapon(Command):
    """`how` is ready (as a second weapon too), stow, drop, reload or strip. With no weapon, the one in hand."""

    who: tuple[Ref, ...]
    how: str
    weapon: str = ""

    def run(self, play: Transaction) -> None:
        if self.how not in ("ready", "stow", "drop", "reload", "strip"):
            raise BadInput(f"“{self.how}” is not one of ready, stow, drop, reload and strip.")
        people = roster.find_combatants(play, self.who)
        play.label_for_several(people, "reload" if self.how == "reload" else "change their gear")
        for who in people:
            if self.how == "strip" or (self.how == "drop" and name_key(self.weapon) in ("armor", "armour")):
                play.rules.set_armor(play, who, "")
                play.update_character(who, worn="")
                play.log(who, " has no armor on.")
            else:
                self._handle(play, who, self._chosen(play, who))

    def _chosen(self, play: GameState, who: Combatant) -> Card:
        if self.weapon:
            return gear.weapon_named(play, self.weapon)
        held = gear.in_hand(play, who) or [play.card(card_id) for card_id in play.character(who).weapons]
        if not held:
            raise BadInput(f"{play.name(who)} has no weapon.")
        return held[0]

    def _handle(self, play: Transaction, who: Combatant, card: Card) -> None:
        sheet = play.character(who)
        others = tuple(one for one in sheet.ready if one != card.id)
        if self.how == "drop":
            gear.lose(play, who, card)
            return
        if self.how == "reload" and gear.rounds_left(play, who, card) is None:
            raise BadInput(f"{card.name} takes no ammunition.")
        if play.fight and self.how != "stow":
            actions.take(play, who, actions.check(play, who, "maneuver"))
        rounds = 0 if self.how == "reload" else sheet.weapons.get(card.id, 0)
        play.update_character(who, weapons={**sheet.weapons, card.id: rounds})
        if self.how != "reload":
            gear.hold(play, who, others if self.how == "stow" else (*others, card.id))
        if self.how == "ready" and others and not gear.is_shield(card):
            play.update_character(who, last_weapon=card.id)
        play.log(who, {"ready": " draws ", "stow": " puts away ", "reload": " reloads "}[self.how], card, ".")


class CreateGear(Command):
    """Makes a weapon or armor of the Storyteller's own, and hands it to somebody."""

    who: tuple[Ref, ...]
    name: str
    rating: str
    style: str = "melee"
    numbers: Mapping[str, int | str] = {}

    def run(self, play: Transaction) -> None:
        attack_action.attack_rules(play)
        name, record_id = checked_name(self.name), play.new_id()
        style = pick(
            self.style, [(one, one) for one in ("melee", "thrown", "firearm", "unarmed", "armor")], "kind of gear"
        )
        card = Card(
            id=f"own/{slug(name).replace('/', '-')}-{record_id}",
            name=name,
            kind="weapon",
            shelf=OWN_SHELF,
            tray="Gear",
            icon="sword",
        )
        limits = {"initiative": (-10, 0), "strength": (0, 10), "piercing": (0, 10), "clip": (0, 999)}
        numbers = {}
        for typed, value in self.numbers.items():
            known = pick(typed, [(one, one) for one in limits], "number of a weapon")
            numbers[known] = whole_number(value, known.capitalize(), *limits[known])
        if style == "armor":
            card = card.replace(kind="armor", icon="shield", armor=Armor(rating=self.rating))
        else:
            card = card.replace(weapon=gear.rated(self.rating, style).replace(**numbers))
        play.put(OwnCard(id=record_id, card=card.id, entry=card.to_data()))
        for who in roster.find_combatants(play, self.who):
            gear.equip(play, who, card)
