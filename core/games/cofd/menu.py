"""What a combatant's menu offers."""

from core import commands
from core.commands.attacks import SpendActionOn
from core.commands.effects import TakeAction
from core.engine.effects import active_effects
from core.engine.game import ExperienceShop, MenuEntry
from core.engine.procedures import card_actions, gear
from core.engine.state.game_state import GameState
from core.engine.turns import order
from core.games.cofd import (
    anchors,
    beats,
    grapples,
    kinds,
    objects,
    vehicles,
    vitae_essence,
)
from core.games.cofd.beats import TakeBeat
from core.model.records import Combatant

CONDITIONS_SHELF = "Core Conditions"
RESOLVE = "resolve"
AMOUNTS = range(1, 6)


def _fuel(play: GameState, who: Combatant) -> list[MenuEntry]:
    if (own := kinds.of(play, who).fuel) is None:
        return []
    entries = [
        MenuEntry(
            "Spend",
            submenu=[MenuEntry(str(amount), vitae_essence.Burn(who=who.id, amount=amount)) for amount in AMOUNTS],
        ),
        MenuEntry(
            "Gain",
            submenu=[MenuEntry(str(amount), vitae_essence.TakeVitae(who=who.id, amount=amount)) for amount in AMOUNTS],
        ),
    ]
    entries += kinds.rules_of(play, who).fuel_entries(play, who)
    return [MenuEntry(own.name, submenu=entries)]


def _conditions(play: GameState, who: Combatant) -> MenuEntry:
    from core.games.cofd import breaking_points

    held = [
        MenuEntry(f"Resolve {active.card.name}", TakeAction(target=who.id, action=RESOLVE, card=active.card.id))
        for active in active_effects.applied_effects(play, who)
        if any(action.id == RESOLVE and not action.hidden for action in active.card.rules.action)
    ]
    offered = [
        MenuEntry(entry["name"], commands.ApplyEffect(effect=card_id, targets=(who.id,)))
        for card_id, entry in play.library.entries("cofd").items()
        if entry.get("shelf") == CONDITIONS_SHELF and entry["kind"] == "condition"
    ]
    entries = [MenuEntry("Give a Condition", submenu=offered), MenuEntry("Take a Beat", TakeBeat(who=(who.id,)))]
    entries += breaking_points.entries(play, "Breaking point", [who]) + held + beats.wound_entries(play, who)
    return MenuEntry("Conditions and Beats", submenu=entries)


def story_buttons(play: GameState, who: Combatant) -> list[MenuEntry]:
    kind = kinds.of(play, who)
    if kind.carries:
        from core.games.cofd import vehicle_menu

        return [vehicle_menu.speed_entry(play, who), vehicle_menu.crash_entry(play, who)]
    if kind.inanimate:
        return [objects.hit_entry(play, who)]
    return [*anchors.buttons(play, who), *beats.wound_entries(play, who)]


def story_entries(play: GameState) -> list[MenuEntry]:
    from core.games.cofd import breaking_points, vehicle_menu

    players = [who for who in play.combatants if play.sheet(who).pc]
    beat = [MenuEntry("A Beat for each player", TakeBeat(who=tuple(who.id for who in players)))] if players else []
    return [
        *beat,
        *breaking_points.entries(play, "Breaking point for the players", players),
        objects.add_entry(play),
        vehicle_menu.add_entry(play),
    ]


def moves(play: GameState, who: Combatant) -> list[MenuEntry]:
    from core.games.cofd import clashes, vehicle_menu

    if (kind := kinds.of(play, who)).inanimate:
        return [objects.hit_entry(play, who), *(vehicle_menu.moves(play, who) if kind.carries else ())]
    actions = [
        MenuEntry("Dodge this turn", SpendActionOn(who=(who.id,), card="cofd/dodging")),
        MenuEntry("Aim", SpendActionOn(who=(who.id,), card="cofd/aiming")),
        MenuEntry("Drop prone", commands.ApplyEffect(effect="cofd/knocked-down", targets=(who.id,))),
    ]
    if kinds.SUN not in kinds.of(play, who).ignores:
        actions.append(MenuEntry("Step into the sun", commands.ApplyEffect(effect=kinds.SUN, targets=(who.id,))))
    return [
        MenuEntry("Action", submenu=actions),
        *_fuel(play, who),
        *clashes.entries(play, who),
        _conditions(play, who),
        anchors.menu(play, who),
        MenuEntry("Experience…", opens=ExperienceShop(who.id)),
    ]


def _winners_moves(play: GameState, who: Combatant) -> list[MenuEntry]:
    """A contest comes on one side's turn, but the other side may win it, as may another member of their group."""
    grapplers = [
        side
        for one in order.slot_of(play, who).members
        if (other := grapples.partner_of(play, one))
        for side in (one, other)
    ]
    return [
        MenuEntry(
            f"{play.name(winner)}: {action.label}", TakeAction(target=winner.id, action=action.id, card=frame.card)
        )
        for winner in {one.id: one for one in grapplers if one.id != who.id}.values()
        for frame, action in card_actions.open_to(play, winner)
        if frame.card == grapples.UPPER_HAND
    ]


def turn_actions(play: GameState, who: Combatant) -> list[MenuEntry]:
    entries = _winners_moves(play, who)
    if not grapples.binding(play, who):
        entries.append(MenuEntry("Dodge", SpendActionOn(who=(who.id,), card="cofd/dodging")))
        if any(card.weapon and card.weapon.ranged for card in gear.in_hand(play, who)):
            entries.append(MenuEntry("Aim", SpendActionOn(who=(who.id,), card="cofd/aiming")))
    if vehicle := vehicles.ridden_by(play, who, vehicles.DRIVING):
        from core.games.cofd import vehicle_menu

        entries.append(MenuEntry(f"Drive {play.name(vehicle)}", submenu=vehicle_menu.maneuvers(play, vehicle)))
    return entries
