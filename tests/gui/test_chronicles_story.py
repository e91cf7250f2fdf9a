"""Virtue, Vice, breaking points, objects and vehicles in the Story view, with the mouse."""

import pytest
from driver import choose, click, named, pick, right_click, settle, shown
from lone_panels import close_menu, entries

from gui.features.people.panel import TableButton
from gui.features.people.view import PeopleView


@pytest.fixture
def story(empty):
    empty.given(*(f"add {name} pc resolve=3 composure=3 integrity=7 dexterity=3 drive=3" for name in ("Ann", "Bo")))
    empty.session.navigation.show_story(True)
    settle()
    return empty


def get(story, words):
    return story.session.table.do(f"get {words}").data["value"]


def spot(story, name, kind, number=0):
    (view,) = shown(story.window, PeopleView)
    position = [row.name for row in view.rows].index(name)
    spots = sorted((one for one in view.shape(position).spots if one.kind == kind), key=lambda one: one.index)
    return view.viewport(), view.spot_area(position, spots[number]).center()


def for_the_table(story, label):
    click(shown(story.window, TableButton)[0].button)
    choose(label)


def test_a_vice_and_a_virtue_are_one_click_each(story):
    story.given("spend Ann 4 willpower")
    click(spot(story, "Ann", "button"))
    assert get(story, "Ann willpower") == 3
    click(spot(story, "Ann", "button", 1))
    assert get(story, "Ann willpower") == 6


def test_all_the_players_face_a_breaking_point(story):
    for_the_table(story, "Breaking point for the players…")
    pick(named(story.popover, "Cause"), "Seeing a murder (−3)")
    click(story.popover.go)
    replies = [story.session.do(f"answer {name} successes=0") for name in ("Ann", "Bo")]
    assert [reply.data["dice"] for reply in replies] == [4, 4]
    assert get(story, "Bo integrity") == 6


def test_a_car_is_added_driven_and_run_into_a_door(story):
    for label in ("Add a vehicle…", "Add an object…"):
        for_the_table(story, label)
        click(story.popover.go)
    right_click(spot(story, "Family car", "name"))
    choose("Driver", "Ann")
    story.given('set "Family car" speed=20')
    right_click(spot(story, "Family car", "name"))
    choose("Run over…")
    click(named(story.popover, "Door"))
    story.popover.params.controls["deliberate"].click()
    click(story.popover.go)
    assert get(story, "Door state") == "destroyed"
    story.given("undo")
    assert get(story, "Door structure") == 6


def test_a_rows_menu_keeps_its_entries_in_place(story):
    def listed():
        right_click(spot(story, "Ann", "name"))
        found = list(entries()), list(entries("Conditions and Beats"))
        close_menu()
        return found

    before = listed()
    story.given("spend Ann 4 willpower", "damage Ann 6 lethal", "apply shaken to Ann")
    after = listed()
    assert (after[0], after[1][: len(before[1])]) == before


def test_a_further_button_leaves_the_first_where_it_was(story):
    story.given("add Ulf kind=werewolf")
    shift = spot(story, "Ulf", "button")
    story.given("shift Ulf dalu")
    assert spot(story, "Ulf", "button") == shift != spot(story, "Ulf", "button", 1)
