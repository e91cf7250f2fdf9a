"""Weapons, and an attack as it would go."""

from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.commands import Attack, HandleWeapon
from core.engine.game import MenuEntry
from core.engine.procedures import actions, attack_action, gear, weapon_choices
from core.engine.procedures.attack_action import AttackRequest
from core.engine.procedures.weapon_choices import WeaponChoice as WeaponChoice
from core.engine.state.game_state import GameState
from core.errors import Rejected
from core.model.records import Combatant
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import Param
from core.views import numbers
from core.views.numbers import PoolView


class AttackPlan(NamedTuple):
    """The first strike of an attack. `forecast` is the damage to expect."""

    pool: PoolView
    forecast: str = ""


def _own_weapons(play: GameState, who: Combatant) -> dict[WeaponChoice, str]:
    return {weapon: _caption(play, who, weapon) for weapon in weapon_choices.to_hand(play, who)}


def _caption(play: GameState, who: Combatant, weapon: WeaponChoice) -> str:
    if not weapon.weapon:
        return f"{weapon.dice} dice, {weapon.rating}" if weapon.dice else weapon.rating
    if pool := play.sheet(who).pools.get(weapon.weapon):
        return f"{weapon.weapon} {pool.dice}"
    card = play.card(weapon.weapon)
    left = gear.rounds_left(play, who, card) if card.id in play.character(who).weapons else None
    return card.name if left is None else f"{card.name} · {left}"


def weapons_to_hand(table: OpenChronicle, who_id: int, chosen: WeaponChoice) -> list[tuple[WeaponChoice, str]]:
    """What they carry, last used or have by nature, and the one that is chosen, each with its caption."""
    play = table.state
    who = play.get(Combatant, who_id)
    own = play.cached(("own weapons", who_id), lambda: _own_weapons(play, play.get(Combatant, who_id)))
    if own and chosen.typed and chosen not in own:
        return [*own.items(), (chosen, _caption(play, who, chosen))]
    return list(own.items())


def weapon_called(table: OpenChronicle, who_id: int, typed: str) -> WeaponChoice:
    """A rating that they last attacked with brings its dice along."""
    to_hand = (weapon for weapon, _ in weapons_to_hand(table, who_id, WeaponChoice()))
    return next((weapon for weapon in to_hand if weapon.typed == typed), WeaponChoice(typed))


def usual_weapon(table: OpenChronicle, who_id: int) -> WeaponChoice:
    """What they last attacked with, unless they have since drawn or put away a weapon."""
    play, rules = table.state, table.state.rules.attacks
    if rules is None:
        return WeaponChoice()
    who = play.get(Combatant, who_id)
    sheet = play.character(who)
    pools = [] if sheet.ready else [name for name, pool in sheet.pools.items() if pool.damage]
    return weapon_choices.last_used(play, who) or WeaponChoice(
        next(iter(pools), None) or rules.default_weapon(play, who).id
    )


def choices(table: OpenChronicle, who_id: int, weapon: str) -> list[Param]:
    return table.state.cached(("attack choices", who_id, weapon), lambda: _choices(table.state, who_id, weapon))


def _choices(play: GameState, who_id: int, weapon: str) -> list[Param]:
    if play.rules.attacks is None:
        return []
    try:
        who = play.get(Combatant, who_id)
        card = attack_action.chosen_weapon(play, AttackRequest([who], [], weapon), who).card
    except Rejected:
        return []
    return play.rules.attacks.choices(play, card.weapon) if card.weapon else []


def plan(table: OpenChronicle, command: Attack) -> AttackPlan:
    play, rules = table.state, table.state.rules.attacks
    if rules is None or not command.targets:
        return AttackPlan(PoolView(""))
    try:
        request = command.request(play)
        volleys = attack_action.volleys(play, request)
        strike = volleys[0][0]
        _, pool = attack_action.attack_roll(play, request, strike)
    except Rejected as error:
        return AttackPlan(PoolView("", problem=str(error)))
    view = numbers.view_of(play, strike.attacker, pool)
    view = view._replace(problem=attack_action.verdict_on(play, volleys[0]).reason or view.problem)
    forecast = None if pool.rests_on_a_guess or view.problem else rules.forecast(play, strike, pool)
    if forecast is None:
        return AttackPlan(view)
    # What a paper sheet can dodge or soak is not known here.
    guess = "about " if play.character(strike.target).paper and play.rules.default_difficulty is not None else ""
    chance = f"{guess}{min(forecast.hit, 0.99) if forecast.hit < 1 else 1:.0%} to hit"
    expected = f"{guess}{forecast.damage:.1f} damage" if forecast.damage > 0 else ""
    return AttackPlan(view._replace(chance=chance), expected)


def _handling(play: GameState, people: list[Combatant], how: str, card: Card) -> HandleWeapon:
    """One who cannot act does not hold up the rest."""
    if len(people) > 1 and how in ("ready", "reload"):
        people = [who for who in people if not actions.check(play, who, "maneuver").reason] or people
    return HandleWeapon(who=tuple(who.id for who in people), how=how, weapon=card.id)


def drawing(table: OpenChronicle, ids: tuple[int, ...], weapon: WeaponChoice) -> HandleWeapon | None:
    """For those of them who have the weapon put away."""
    play = table.state
    people = [play.get(Combatant, one) for one in ids]
    carriers = [who for who in people if weapon.weapon in play.arms(who).weapons]
    without = [who for who in carriers if gear.is_put_away(play, who, play.card(weapon.weapon))]
    return _handling(play, without, "ready", play.card(weapon.weapon)) if without else None


def gear_moves(table: OpenChronicle, *ids: int) -> list[MenuEntry]:
    """Each move is for all of them who can make it."""
    play, moves = table.state, []
    people = [play.get(Combatant, one) for one in ids]
    for card in map(play.card, dict.fromkeys(one for who in people for one in play.character(who).weapons)):
        carriers = [who for who in people if card.id in play.character(who).weapons]
        holders = [who for who in carriers if card.id in play.character(who).ready]
        ways = (
            ("Put away", "stow", holders),
            ("Draw (an action)", "ready", [who for who in carriers if who not in holders]),
            ("Reload (an action)", "reload", carriers if card.weapon and card.weapon.clip else []),
            ("Drop", "drop", carriers),
        )
        submenu = [MenuEntry(label, _handling(play, able, how, card)) for label, how, able in ways if able]
        moves.append(MenuEntry(card.name + (" (in hand)" if holders else ""), submenu=submenu))
    for worn in filter(None, dict.fromkeys(play.character(who).worn for who in people)):
        wearers = tuple(who.id for who in people if play.character(who).worn == worn)
        moves.append(MenuEntry(f"Take off {play.card(worn).name}", HandleWeapon(who=wearers, how="strip")))
    return moves
