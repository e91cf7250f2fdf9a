"""Weapons in hand and armor on the body."""

import re
from collections.abc import Sequence

from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import order
from core.engine.values import derive, health
from core.errors import BadInput
from core.model.damage import DAMAGE_KINDS
from core.model.records import Combatant
from core.packs.schema.cards import Card, Weapon
from core.text.checks import whole_number
from core.text.english import counted
from core.text.matching import matches, name_key, pick

BARE = re.compile(r"(\+?)([0-9]{1,2}) ?([bla])[a-z]*", re.IGNORECASE)


def rated(text: str, style: str = "melee") -> Weapon:
    """A weapon from a rating such as "+1L"."""
    found = BARE.fullmatch(text.strip())
    if found is None:
        raise BadInput(f"“{text[:20]}” is not a damage rating. Write it as +1L, 2B or 3A.")
    kind = next(kind for kind in DAMAGE_KINDS if kind[0] == found[3].lower())
    damage = whole_number(found[2], "The damage", 0, 30)
    return Weapon.from_data({"style": style, "damage": damage, "kind": kind, "adds_strength": bool(found[1])})


def armory(play: GameState) -> list[Card]:
    entries = {**play.library.outline(play.rules.id), **play.library.outline("own")}
    return [play.card(card_id) for card_id, entry in entries.items() if "weapon" in entry and entry.get("shelf")]


def weapon_named(play: GameState, typed: str) -> Card:
    return play.cached(("weapon named", typed), lambda: _search_armory(play, typed))


def _search_armory(play: GameState, typed: str) -> Card:
    cards = armory(play)
    named = [(name, card) for card in cards for name in (card.name, card.id)]
    nicknames = [card for card in cards if name_key(typed) in map(name_key, card.aka)]
    return nicknames[0] if nicknames and len(matches(typed, named)) != 1 else pick(typed, named, "weapon")


def in_hand(play: GameState, who: Combatant) -> list[Card]:
    return [card for card_id in play.sheet(who).ready if (card := play.card(card_id)).weapon]


def rounds_left(play: GameState, who: Combatant, card: Card) -> int | None:
    return card.weapon.clip - play.arms(who).weapons.get(card.id, 0) if card.weapon and card.weapon.clip else None


def fire(play: Transaction, who: Combatant, card: Card, rounds: int) -> None:
    left = rounds_left(play, who, card)
    if left is not None:
        if rounds > left:
            play.refuse_unless_forced(
                f"{play.name(who)}'s {card.name} has {counted(left, 'round')} left, and this takes {rounds}. Reload it."
            )
        weapons = play.character(who).weapons
        play.update_character(who, weapons={**weapons, card.id: weapons.get(card.id, 0) + min(rounds, left)})


def _best_initiative_change(play: GameState, people: Sequence[Combatant]) -> int:
    return max(sum(part.amount for part in derive.trait(play, who, "initiative").changes) for who in people)


def hold(play: Transaction, who: Combatant, ready: tuple[str, ...], *, arming: bool = False) -> None:
    """What is in hand counts toward initiative for as long as it is held. A group goes by its quickest member."""
    members = (who,) if play.current(who).initiative is None else order.slot_of(play, who).members
    standing = [one for one in members if not health.is_out(play, one)] or members
    before = _best_initiative_change(play, standing)
    play.update_character(who, ready=ready[-2:], last_weapon="", last_weapon_dice=0)
    move_in_order(play, members[0], _best_initiative_change(play, standing) - before, "what is in hand", arming=arming)


def is_shield(card: Card) -> bool:
    return card.weapon is not None and "shield" in card.weapon.features


def is_put_away(play: GameState, who: Combatant, card: Card) -> bool:
    """A gun is listed once it has been fired, to count its rounds. With empty hands, that says nothing more."""
    ready = play.sheet(who).ready
    if card.id in ready or card.id not in play.arms(who).weapons:
        return False
    return bool(ready) or rounds_left(play, who, card) is None


def switch_to(play: Transaction, who: Combatant, card: Card) -> None:
    """It takes the place of what they held, but for a shield."""
    play.log(who, " switches to ", card, ".")
    hold(play, who, (card.id, *[one.id for one in in_hand(play, who) if is_shield(one)][:1]))


def move_in_order(play: Transaction, who: Combatant, shift: int, cause: str, *, arming: bool = False) -> None:
    """A typed total already counts what they start with, which the Storyteller may still be `arming` them with."""
    current = play.current(who)
    if not shift or current.initiative is None or (slot := order.slot_of(play, who)).lead.id != who.id:
        return
    fight = play.fight
    is_setting_up = fight is None or (fight.round == 1 and (slot.id not in fight.done if arming else not fight.begun))
    if not (current.initiative_typed and is_setting_up):
        order.change_initiative(play, slot, shift, f", for {cause}")


def equip(play: Transaction, who: Combatant, card: Card, *, arming: bool = True) -> None:
    sheet = play.character(who)
    if card.game not in (play.rules.id, "own"):
        raise BadInput(f"{card.name} belongs to another game.")
    if card.armor:
        play.rules.set_armor(play, who, card.armor.rating)
        play.update_character(who, worn=card.id)
        play.log(who, " wears ", card, ".")
        return
    play.update_character(who, weapons={**sheet.weapons, card.id: sheet.weapons.get(card.id, 0)})
    play.log(who, " has ", card, " in hand.")
    hold(play, who, (card.id,), arming=arming)


def lose(play: Transaction, who: Combatant, card: Card) -> None:
    sheet = play.character(who)
    play.log(who, " lets go of ", card, ".")
    hold(play, who, tuple(one for one in sheet.ready if one != card.id))
    play.update_character(who, weapons={one: rounds for one, rounds in sheet.weapons.items() if one != card.id})


def disarm(play: Transaction, who: Combatant, taker: Combatant | None = None) -> None:
    held = in_hand(play, who)
    if not held:
        play.log(who, " drops whatever they held.")
        return
    rounds = play.character(who).weapons.get(held[0].id, 0)
    lose(play, who, held[0])
    if taker:
        equip(play, taker, held[0], arming=False)
        play.update_character(taker, weapons={**play.character(taker).weapons, held[0].id: rounds})
