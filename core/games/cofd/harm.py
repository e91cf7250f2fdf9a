"""The damage of a hit, after cover and armor, and the sum that gives it."""

from typing import NamedTuple

from core.dice.again import EXCEPTIONAL
from core.engine.procedures.attacks import Strike
from core.engine.state.game_state import GameState
from core.engine.values import derive, sums
from core.games.cofd import attack_pool, kinds, objects, physical_disciplines
from core.games.cofd.attack_pool import Choices
from core.games.cofd.kind_rules import Hit

BODY_PARTS = {"torso": "torso", "heart": "torso", "arm": "arms", "hand": "arms", "leg": "legs"}


class Harm(NamedTuple):
    """Damage of the weapon's own kind, and the part of it that armor has made bashing."""

    full: int
    softened: int
    worked_out: str

    @property
    def total(self) -> int:
        return self.full + self.softened


def _misses_armor(play: GameState, strike: Strike) -> bool:
    chosen = Choices.of(strike)
    worn = play.card(play.sheet(strike.target).worn).armor if play.sheet(strike.target).worn else None
    spot = chosen.at
    bare = worn and worn.covers and spot in attack_pool.SPOTS and BODY_PARTS.get(spot, "head") not in worn.covers
    return bool(bare) or chosen.to == "kill"


def _armor(play: GameState, strike: Strike) -> tuple[int, int]:
    if _misses_armor(play, strike):
        return 0, 0
    general, ballistic = (
        derive.trait(play, strike.target, name).total for name in ("general armor", "ballistic armor")
    )
    ballistic *= strike.weapon.style == "firearm"
    piercing = strike.weapon.piercing
    return max(0, general - max(0, piercing - ballistic)), max(0, ballistic - piercing)


def left_to_the_player(play: GameState, strike: Strike) -> str:
    """Armor that is only on a paper sheet has not been taken off."""
    sheet = play.character(strike.target)
    if sheet.worn or "general armor" in sheet.traits or _misses_armor(play, strike):
        return ""
    piercing = strike.weapon.piercing
    return f"less any armor (piercing {piercing})" if piercing else "less any armor"


def _before_cover(strike: Strike, successes: int) -> str:
    rating = strike.weapon.damage
    if strike.has("flat-damage"):
        return f"{rating} weapon"
    if Choices.of(strike).to == "kill":
        return f"{successes} whole pool{sums.term(rating, 'weapon')}"
    rolled = max(strike.state.rolled, successes)
    return sums.successes(rolled) + sums.term(successes - rolled, "dodged") + sums.term(rating, "weapon")


def harm(play: GameState, strike: Strike, successes: int) -> Harm:
    dealt = _past_resilience(play, strike, successes)
    is_ordinary = successes < EXCEPTIONAL and not Choices.of(strike).bane
    hit = Hit(dealt.total, dealt.worked_out, is_ordinary)
    hit = kinds.rules_of(play, strike.target).withstands(play, strike.target, hit)
    softened = hit.amount if hit.made_bashing else min(hit.amount, dealt.softened)
    return Harm(hit.amount - softened, softened, hit.worked_out)


def _past_resilience(play: GameState, strike: Strike, successes: int) -> Harm:
    dealt = _past_armor(play, strike, successes)
    stopped = physical_disciplines.stopped(play, strike.target, strike.card.id, bool(Choices.of(strike).bane))
    if not (stopped and dealt.total):
        return dealt
    full = max(0, dealt.full - stopped)
    return Harm(full, max(0, dealt.total - stopped) - full, dealt.worked_out + sums.term(-stopped, "Resilience"))


def _past_armor(play: GameState, strike: Strike, successes: int) -> Harm:
    chosen, weapon = Choices.of(strike), strike.weapon
    vigor = physical_disciplines.added_rating(play, strike.attacker, weapon)
    cover = max(0, chosen.cover - weapon.piercing)
    if successes < 1:
        return Harm(0, 0, "")
    if cover > weapon.damage + vigor:
        return Harm(0, 0, f"cover {cover} stops a weapon of {weapon.damage + vigor}")
    cover = cover // 2 if chosen.see_through else cover
    amount = weapon.damage + vigor + (successes if not strike.has("flat-damage") else 0) - cover
    told = _before_cover(strike, successes) + sums.term(vigor, "Vigor") + sums.term(-cover, "cover")
    if chosen.to == "knockdown":
        amount, told = amount // 2, f"{told}, halved to {amount // 2}"
    if 0 < chosen.pull < amount:
        amount, told = chosen.pull, f"{told}, pulled to {chosen.pull}"
    amount = max(0, amount)
    if kinds.of(play, strike.target).inanimate:
        stopped = objects.durability_against(play, strike.target, strike.attacker, strike.card)
        return Harm(max(0, amount - stopped), 0, told + sums.term(-stopped, "Durability"))
    general, ballistic = _armor(play, strike)
    turned = min(amount, ballistic) if weapon.kind == "lethal" else 0
    full, softened = max(0, amount - turned - general), max(0, turned - max(0, general - amount + turned))
    told += sums.term(-general, "armor") + (f", {softened} made bashing by armor" if softened else "")
    if amount and not full and not softened and weapon.kind != "bashing":
        return Harm(0, 1, f"{told}, at least 1")
    return Harm(full, softened, told)
