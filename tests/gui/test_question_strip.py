"""The one strip for questions and offers."""

import pytest
from driver import choose, click, named, press, settle, shown, write
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

PLAYERS = ("Ana", "Bo", "Cy")


def title(fight):
    return fight.prompts.shown.accessibleName()


def test_the_oldest_is_shown_with_a_count_of_the_rest(empty):
    empty.given("add Ann", "add Bo", "init Ann 9", "init Bo 1", "start", "apply blizzard to scene", "damage Bo 1L")
    first, second = (strip.title for strip in empty.prompts.strips)
    assert (empty.prompts.shown.strip.title, empty.prompts.shown.strip.moment) == (first, "Turn 1")
    click(named(empty.prompts, "1 more waiting"))
    choose("".join(span.text for span in second))
    assert empty.prompts.shown.strip.title == second
    click(named(empty.prompts, "No"))
    assert (empty.prompts.shown.strip.title, empty.prompts.shown.more.isEnabled()) == (first, False)


def test_a_question_comes_forward_for_its_answer_and_gives_the_keyboard_back(empty):
    empty.given("add Ann", "add Bo pc stamina=2 resolve=2", "init Ann 9", "init Bo 1", "start", "damage Ann 1L")
    empty.given("apply poisoned to Bo")
    press("Space")
    assert title(empty).startswith("Poisoned")
    write("1\n")
    assert title(empty).startswith("Beaten Down") and empty.action_bar.field.hasFocus()


def test_boxes_keep_their_places_as_they_are_filled_and_undo_opens_one_again(empty):
    empty.given(*(f"add {name} pc" for name in PLAYERS), "start")
    fields = empty.prompts.fields
    places = [field.mapTo(empty.window, field.rect().center()) for field in fields]
    write("5\n6\n")
    assert [field.mapTo(empty.window, field.rect().center()) for field in fields] == places
    assert [(field.text(), field.isEnabled()) for field in fields] == [("5", False), ("6", False), ("", True)]
    press("Ctrl+Z")
    assert (fields[1].text(), fields[1].isEnabled()) == ("", True)


@pytest.mark.parametrize(("who", "in_story"), [("Ana", False), ("Ana,Bo,Cy", False), ("Ana,Bo,Cy", True)])
def test_every_outcome_of_a_breaking_point_is_in_view(empty, who, in_story):
    empty.given(*(f"add {name} pc resolve=2 composure=2 integrity=7" for name in PLAYERS))
    empty.session.navigation.show_story(in_story)
    settle()
    corner = empty.action_bar.mapToGlobal(QPoint())
    empty.given(f"apply breaking-point to {who}")
    settle()
    assert empty.action_bar.mapToGlobal(QPoint()) == corner
    (outcomes,) = (one for one in shown(empty.prompts, QLabel) if one.text().endswith("a persistent Condition"))
    assert outcomes.heightForWidth(outcomes.width()) <= outcomes.height()
    assert outcomes.visibleRegion().boundingRect() == outcomes.rect()
