"""The action bar's menus: who acts, on whom, and with what."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from core.views import MenuEntry, attacks, powers, scene
from core.views.action_bar import choices
from core.views.action_bar import intent as intents
from core.views.action_bar.choices import Choice
from core.views.action_bar.intent import Intent
from gui.state.session import Session
from gui.widgets.controls import Menu
from gui.widgets.game_menu import run_from_menu

Choose = Callable[[Choice], None]
MOST_POWERS_UNFOLDED = 18


def _add(menu: Menu, choose: Choose, choice: Choice, keys: str = "") -> None:
    menu.add(choice.caption, partial(choose, choice), choice.is_on if choice.intent else None, keys)


def _add_entries(menu: Menu, session: Session, choose: Choose, entries: list[MenuEntry]) -> None:
    for entry in entries:
        if entry.submenu:
            _add_entries(menu.sub(entry.label), session, choose, list(entry.submenu))
        elif entry.opens:
            menu.add(entry.label, partial(run_from_menu, session, menu, entry))
        else:
            run = partial(choose, Choice(entry.label, command=entry.command))
            menu.add(entry.label, run, enabled=entry.command is not None)


def fill_actors(menu: Menu, session: Session, intent: Intent, pick: Callable[[tuple[int, ...]], None]) -> None:
    for ids, name in choices.actors(session.table):
        menu.add(name, partial(pick, ids), ids == intent.actors)


def fill_targets(menu: Menu, session: Session, intent: Intent, choose: Choose) -> None:
    table = session.table

    def aimed(caption: str, targets: tuple[int, ...], is_on: bool) -> Choice:
        return Choice(caption, is_on, intent=partial(intents.with_targets, table, intent, targets))

    people = {who: name for who, name in scene.people(table).items() if intent.power or who not in intent.actors}
    if intent.power and powers.form(table, intent.power).targets != "one":
        nobody = "Everybody here" if powers.form(table, intent.power).takes_everybody else "Nobody in the tracker"
        _add(menu, choose, aimed(nobody, (), not intent.targets))
    for who, name in people.items():
        _add(menu, choose, aimed(name, (who,), who in intent.targets))
    if intent.targets and (not intent.power or intents.takes_several(table, intent)):
        menu.addSeparator()
        more = menu.sub("Add a target")
        for who, name in people.items():
            if who not in intent.targets:
                _add(more, choose, aimed(name, (*intent.targets, who), False))


def fill_opponents(menu: Menu, session: Session, intent: Intent, choose: Choose) -> None:
    from core.views.action_bar import common_rolls

    for who, name in scene.people(session.table).items():
        if who not in intent.actors:
            _add(menu, choose, Choice(name, who in intent.targets, intent=partial(intent.edited, targets=(who,))))
    if pools := common_rolls.opposing_pools(session.table, intent):
        menu.addSeparator()
        theirs = menu.sub("The opponent rolls")
        for choice in pools:
            _add(theirs, choose, choice)


def fill_weapons(menu: Menu, session: Session, intent: Intent, choose: Choose, ask_bare: Callable[[], None]) -> None:
    table, who = session.table, intents.still_to_act(session.table, intent)[0]
    for weapon, caption in attacks.weapons_to_hand(table, who, intent.weapon):
        _add(
            menu,
            choose,
            Choice(caption, weapon == intent.weapon, intent=partial(intents.with_weapon, table, intent, weapon)),
        )
    menu.add("Just dice and a rating…", ask_bare)
    menu.addSeparator()
    for style, weapons in choices.weapon_menu(table, intent).items():
        submenu = menu.sub(style)
        for choice in weapons:
            _add(submenu, choose, choice)
    if moves := attacks.gear_moves(table, *intent.actors):
        menu.addSeparator()
        _add_entries(menu.sub("Draw, reload or drop"), session, choose, moves)


def fill_powers(menu: Menu, session: Session, intent: Intent, choose: Choose) -> None:
    """Their own powers come first, then their kind's by Discipline, and last those of other kinds."""
    table = session.table
    entries = powers.entries(table, intents.still_to_act(table, intent)[0])

    def add_groups(holder: Menu, listed: list[powers.PowerEntry]) -> None:
        for group, found in groupby(listed, lambda entry: entry.group):
            members = list(found)
            submenu = holder.sub(group) if len(members) > 1 else holder
            for entry in members:
                add_power(submenu, entry)

    def add_power(holder: Menu, entry: powers.PowerEntry) -> None:
        choice = Choice(
            entry.name, entry.card == intent.power, intent=partial(intents.with_power, table, intent, entry.card)
        )
        _add(holder, choose, choice, "●" * entry.level)

    known = [entry for entry in entries if entry.known]
    if len(known) > MOST_POWERS_UNFOLDED:
        add_groups(menu, known)
    else:
        for entry in known:
            add_power(menu, entry)
    _add_entries(
        menu, session, choose, [MenuEntry(note) for note in powers.notes(table, intents.still_to_act(table, intent)[0])]
    )
    menu.addSeparator()
    theirs = [entry for entry in entries if not entry.is_for_other_kinds]
    is_on_paper = not known or any(entry.known is None for entry in theirs)
    add_groups(menu if is_on_paper and len(known) <= MOST_POWERS_UNFOLDED // 2 else menu.sub("Any power"), theirs)
    if others := [entry for entry in entries if entry.is_for_other_kinds]:
        add_groups(menu.sub("Other kinds"), others)


def fill_other_actions(menu: Menu, session: Session, intent: Intent, choose: Choose) -> None:
    for section in choices.other_actions(session.table, intents.still_to_act(session.table, intent)[0]):
        _add_entries(menu, session, choose, section)
        menu.addSeparator()
