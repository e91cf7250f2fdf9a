"""What somebody has to attack with, for the action bar's buttons and for `auto`."""

from typing import NamedTuple

from core.engine.procedures import gear
from core.engine.state.game_state import GameState
from core.model.records import Combatant


class WeaponChoice(NamedTuple):
    """`weapon` is a card's id or a named pool. Without one, the attack is a `rating`, with its `dice` if not 0."""

    weapon: str = ""
    dice: int = 0
    rating: str = ""

    @property
    def typed(self) -> str:
        return self.weapon or self.rating


def last_used(play: GameState, who: Combatant) -> WeaponChoice | None:
    last = play.arms(who).last_weapon
    if last in play.sheet(who).pools or (last and play.card(last).weapon):
        return WeaponChoice(last)
    if gear.BARE.fullmatch(last):
        return WeaponChoice("", play.arms(who).last_weapon_dice, last)
    return None


def to_hand(play: GameState, who: Combatant) -> list[WeaponChoice]:
    """What they carry, their named attacks, what they last used, and what they have by nature."""
    sheet, rules = play.sheet(who), play.rules.attacks
    if rules is None:
        return []
    named = [*play.arms(who).weapons, *(name for name, pool in sheet.pools.items() if pool.damage)]
    body = [card.id for card in rules.body_weapons(play, who)] or rules.natural_weapons
    natural = (rules.default_weapon(play, who).id, *body)
    found = [*map(WeaponChoice, named), last_used(play, who), *map(WeaponChoice, natural)]
    return list(dict.fromkeys(filter(None, found)))
