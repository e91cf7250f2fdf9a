"""A group's weapons and turn in the window: the row, the bar and Undo agree."""

import pytest
from driver import choose, click, named, press, write
from PySide6.QtCore import Qt

from core.views.action_bar.choices import Choice

GANG = (
    "add Thug x3 group strength=3 weaponry=3",
    "equip Thug knife",
    "equip Thug crowbar",
    "add Mara pc stamina=9 health=30 defense=1",
    "add Bo pc stamina=9 health=30 defense=1",
    "init Thug 12",
    "init Mara 8",
    "init Bo 1",
    "start",
)


@pytest.fixture
def gang(empty):
    empty.given(*GANG)
    return empty


def sides(fight):
    return fight.action_bar.actor.accessibleName(), fight.action_bar.target.accessibleName().removeprefix("Target: ")


def test_a_shared_chip_acts_for_all_its_holders(gang):
    click(gang.spot("Thug ×3", "chip"))
    choose("Knife", "Draw (an action)")
    assert (gang.chips("Thug ×3"), gang.row("Thug ×3").initiative) == (["Crowbar", "Knife"], "11")


@pytest.mark.parametrize("member", ["Thug 1", "Thug 2"])
def test_one_members_weapon_does_not_slow_the_group(gang, member):
    gang.given(f'ready "{member}" knife')
    assert gang.row("Thug ×3").initiative == "12"


def test_an_attack_brings_its_weapon_to_hand_and_undo_sets_the_bar_back(gang):
    bar = gang.action_bar
    click(gang.spot("Mara"))
    click(named(bar, "Knife"))
    assert "free draw" in bar.pool.accessibleName()
    before = bar.form.intent
    write("\n")
    assert (gang.chips("Thug ×3"), gang.row("Thug ×3").initiative) == (["Knife"], "13")
    press("Ctrl+Z")
    assert (bar.form.intent, gang.message) == (before, "Undone: Thug 1 and 2 others attack.")
    press("P")
    press("Ctrl+Z")
    assert (bar.form.intent, gang.message) == (before, "Undone: Thug 1 and 2 others take their turns.")
    click(named(bar, "Draw (an action)"))
    assert gang.row("Thug ×3").spent
    gang.given("next", "next", "next")
    assert bar.form.intent.weapon == before.weapon


def test_the_heading_names_the_attack_that_is_asked_about(empty):
    empty.given(*GANG[:3], "add Mara pc paper=yes", "add Bo pc paper=yes", *GANG[5:])
    empty.action_bar.field.setFocus()
    press("P")
    attacker, target = sides(empty)
    assert attacker == "Thug 1" and f"{target}'s Defense?" in empty.action_bar.pool.accessibleName()
    assert empty.session.selection.targets == set(empty.row(target).ids)


def test_a_surrender_is_told_first_and_ends_being_the_target(empty):
    empty.given("add Mara pc", "add Cop", "init Mara 9", "init Cop 5", "start", "attack Mara Cop successes=0")
    empty.given("apply beaten-down to Cop", "next")
    click(named(empty.action_bar, "Surrender"))
    assert empty.action_bar.result.accessibleName().startswith("Cop surrenders.")
    empty.given("next")
    assert sides(empty) == ("Mara", "none")


def test_an_unknown_number_stays_unknown_under_a_modifier(empty):
    empty.given("add Mara pc paper=yes", "apply ice to scene")
    assert empty.row("Mara").cells[-1].text == "? −2"


def test_starting_a_fight_leaves_undo_where_it_is(empty):
    empty.given(*GANG[:-1])
    left = empty.header.undo.x()
    empty.given("start")
    assert empty.header.undo.x() == left


def test_a_button_that_moves_from_under_the_pointer_is_not_lit(gang):
    knife = named(gang.action_bar, "Knife")
    knife.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    gang.action_bar.buttons.show_choices([Choice("Light Revolver"), Choice("Unarmed")])
    assert not knife.underMouse()
