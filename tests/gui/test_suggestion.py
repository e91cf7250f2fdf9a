"""The action bar's suggested turn, and the temperament in the window."""

import pytest
from driver import choose, click, named, pick, press, right_click, settle

from gui.state.navigation import Tab
from gui.widgets.choosers import Picker

GANG = (
    "add Thug x3 group strength=3 weaponry=3",
    "equip Thug crowbar",
    "add Mara pc stamina=5 health=20 defense=1",
    "init Thug 12",
    "init Mara 8",
    "start",
)


def suggested(fight):
    button = fight.action_bar.suggestion
    button.catch_up()
    return button.accessibleName() if button.isVisible() else None


def test_one_key_plays_a_group_in_one_step_and_nothing_moves(empty):
    empty.given(*GANG)
    bar, table = empty.action_bar, empty.session.table
    assert suggested(empty) == "Suggested: Crowbar at Mara, the only foe standing · 2 more follow"
    places, position = (bar.go.geometry(), bar.geometry()), table.position
    bar.field.setFocus()
    press("P")
    assert table.position == position + 1
    assert suggested(empty) is None
    assert (bar.go.geometry(), bar.geometry()) == places
    press("Ctrl+Z")
    assert "Crowbar at Mara" in suggested(empty)
    click(bar.suggestion)
    assert bar.result.accessibleName().count("Thug") >= 3


def test_a_player_gets_no_suggestion_and_the_key_says_why(empty):
    empty.given(*GANG, "next")
    assert suggested(empty) is None
    press("Ctrl+Return")
    assert "Mara is a player character" in empty.action_bar.result.accessibleName()


def test_the_temperament_is_chosen_in_the_menu_or_the_editor(empty):
    empty.given("add Thug", "add Mara pc", "damage Thug 3 bashing", "init Thug 9", "init Mara 1", "start")
    right_click(empty.spot("Thug"))
    choose("Temperament", "Cowardly: runs at the first wounds")
    assert "Flee" in suggested(empty)
    empty.session.navigation.show_tab(Tab.SHEET)
    settle()
    picker = next(one for one in empty.window.findChildren(Picker) if one.accessibleName() == "Temperament")
    assert picker.currentData() == "cowardly"
    click(named(empty.side.pages["Sheet"], "Fold or unfold At the table"))
    pick(picker, "Fearless: never flees")
    assert "at Mara" in suggested(empty)


@pytest.mark.parametrize(("by_hand", "waits"), [("off", False), ("on", True)])
def test_the_turn_goes_on_once_a_paper_players_defense_is_given(empty, by_hand, waits):
    empty.given(*GANG[:2], "add Mara pc paper=yes", f"option ask-storyteller={by_hand}", *GANG[3:])
    bar = empty.action_bar
    bar.field.setFocus()
    press("P")
    assert bar.go.accessibleName() == "Set"
    press("2")
    press("Return")
    assert (bar.form.stage.prompt is not None) == waits


def test_the_menu_shows_the_key_that_the_bar_shows(empty):
    menu = empty.window.menu_bar.menus["Scene"]
    menu.aboutToShow.emit()
    assert "Play the suggested turn\tP" in [one.text() for one in menu.actions()]
