"""The menu of a row: everything that can be done to a combatant."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from core import commands as c
from core.views import effects, powers, tracker
from core.views.tracker import TrackerRow
from gui.features.cast import actions
from gui.features.effects import drop_actions
from gui.features.tracker import clicks
from gui.features.tracker.row_list import RowList
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.widgets.actions import IN_TRACKER, keys_of
from gui.widgets.controls import Menu
from gui.widgets.game_menu import add_moves
from gui.widgets.keyboard import with_native_keys
from gui.widgets.popover import at_point

SIDES = {"players": "Friend: on the players' side", "foes": "Foe", "neither": "Neither"}
KINDS = ("bashing", "lethal", "aggravated")


def rename(session: Session, near: QWidget, row: TrackerRow, who: tuple[int, ...], position: QPoint) -> None:
    from gui.widgets.name_popover import NamePopover

    member = next((one for one in row.members if (one.id,) == who), None)
    ref, name = (member.id, member.name) if member else (row.ref, row.plain_name)
    NamePopover(session, near, "Rename", name, lambda typed: c.RenameCombatant(who=ref, name=typed)).ask(
        at_point(position)
    )


def name_in_public(session: Session, near: QWidget, who: tuple[int, ...], position: QPoint) -> None:
    from core.views import players
    from gui.widgets.name_popover import NamePopover

    title, name = "The name that the players see (empty: the true one)", players.public_name(session.table, who[0])
    NamePopover(session, near, title, name, lambda typed: c.SetSheetEntries(who=who, entries={"public": typed})).ask(
        at_point(position)
    )


def add_sides(menu: Menu, session: Session, row: TrackerRow, who: tuple[int, ...]) -> None:
    for side, caption in SIDES.items():
        menu.add(caption, partial(session.do, c.SetSheetEntries(who=who, entries={"side": side})), side == row.side)


def _add_temperaments(menu: Menu, session: Session, who: tuple[int, ...]) -> None:
    from core.views import temperaments

    chosen, choices = temperaments.written(session.table, who[0]), menu.sub("Temperament")
    for name, caption in temperaments.CAPTIONS.items():
        choices.add(
            caption, partial(session.do, c.SetSheetEntries(who=who, entries={"temperament": name})), name == chosen
        )


def open_menu(session: Session, near: RowList, row: TrackerRow, who: tuple[int, ...], position: QPoint) -> None:
    menu = Menu(near)
    near.add_own_entries(menu, row)

    def add(target: Menu, text: str, command: c.Command, checked: bool | None = None, keys: str = "") -> None:
        target.add(text, partial(session.do, command), checked, keys)

    def letter(name: str) -> str:
        return keys_of(near, IN_TRACKER + name)

    plain = bool(session.heading.health_resource)
    for kind in KINDS[:1] if plain else KINDS:
        amounts = menu.sub("Damage" if plain else f"{kind.capitalize()} damage")
        key = letter("points" if plain else kind)
        for amount in range(1, 9):
            add(amounts, str(amount), c.Damage(who=who, amount=amount, kind=kind), keys=key and f"{amount} {key}")
    healing, key = menu.sub("Heal"), letter("heal")
    for amount in range(1, 6):
        add(healing, str(amount), c.Heal(who=who, amount=amount), keys=key and f"{amount} {key}")
    add(healing, "Everything", c.Heal(who=who, amount=999))
    add(healing, "Wake them up", c.SetSheetEntries(who=who, entries={"state": "ok"}))
    add_moves(menu, session, powers.shared_moves(session.table, who))
    menu.addSeparator()
    open_chips = partial(clicks.open_all_chips, session, near, row, at_point(position), by_key=True)
    menu.add("Their effects…", open_chips, enabled=bool(row.chips))
    drop_actions.add_cards(menu, session, near, who, position)
    places = effects.places(session.table)
    if len(places) > 1:
        zones = menu.sub("Move to")
        for place in places:
            add(zones, place.name if place.is_zone else "No zone", c.MoveCombatants(who=who, to=place.id))
    menu.addSeparator()
    _add_turn_entries(menu, session, row, who)
    menu.addSeparator()
    menu.add("Open the sheet", partial(session.navigation.show_tab, Tab.SHEET), keys=letter("sheet"))
    menu.add("Rename…", partial(rename, session, near, row, who, position), keys=letter("rename"))
    add_sides(menu.sub("Side"), session, row, who)
    _add_temperaments(menu, session, who)
    add(menu, "Add another like this", c.DuplicateCombatant(who=who[0]))
    menu.add("Keep in the library", partial(actions.keep, session, who))
    if row.is_group and set(who) <= set(row.ids):
        add(menu, "Split off from the group", c.SplitOff(who=who))
    out = all(member.out for member in row.members if member.id in who)
    add(menu, "Out of the fight", c.SetSheetEntries(who=who, entries={"out": int(not out)}), out, letter("out"))
    add(
        menu, "Hidden from the players", c.SetSheetEntries(who=who, entries={"hidden": int(not row.hidden)}), row.hidden
    )
    menu.add("Name for the players…", partial(name_in_public, session, near, who, position))
    add(
        menu,
        "Spared the scene's effects",
        c.SetSheetEntries(who=who, entries={"exempt": int(not row.exempt)}),
        row.exempt,
    )
    add(menu, "Remove", c.RemoveCombatants(who=who), keys=with_native_keys("Del"))
    # What comes and goes is last, so that the rest keep their places.
    menu.addSeparator()
    for effect, name in effects.spared_from(session.table, who[0]):
        add(menu, f"Put back under {name}", c.ExemptFromEffect(effect=effect, who=who, spared=False))
    menu.open_at(position)


def _add_turn_entries(menu: Menu, session: Session, row: TrackerRow, who: tuple[int, ...]) -> None:
    if session.heading.has_dice:
        menu.add("Roll initiative", partial(session.do, c.RollInitiative(who=who)))
    if not session.heading.fighting:
        return
    menu.add("Act now", partial(session.do, c.CutIn(who=row.ref)), enabled=row.standing != "active")
    delays = menu.sub("Delay")
    delays.menuAction().setEnabled(row.standing in ("", "active"))
    if delays.menuAction().isEnabled():
        delays.add("Yield: hold until they say", partial(session.do, c.Hold(who=row.ref)))
        rows = tracker.rows(session.table)
        for later in rows[rows.index(row) + 1 :] if row in rows else []:
            if later.initiative:
                delays.add(f"After {later.name}", partial(session.do, c.Delay(who=row.ref, after=later.ref)))
