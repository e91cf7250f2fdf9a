"""Progress and clues in the Tonight column, with the mouse and the keyboard."""

import pytest
from driver import Fight, choose, click, fill, named, pick, press, settle, shown, write
from PySide6.QtWidgets import QLabel

from core.engine.players_screen import public_view
from core.views import progress
from gui import theme
from gui.features.progress.panel import ProgressPanel
from gui.widgets import elided_text

ANN = "add Ann intelligence=3 occult=2 investigation=2 manipulation=3 persuasion=2 strength=2 athletics=2"


@pytest.fixture
def story(empty):
    empty.given(ANN, "add Bo resolve=2 composure=3 strength=2 athletics=1")
    empty.session.navigation.show_tonight()
    settle()
    return empty


def panel(story):
    return story.window.findChild(ProgressPanel)


def latest(story):
    return progress.listed(story.session.table)[-1]


def totals(story):
    return [side.total for side in latest(story).sides]


def begin(story, kind, title):
    click(panel(story).start)
    click(named(story.popover, kind))
    write(title)


def players_see(story):
    return public_view.view(story.session.table.state).text


def test_a_countdown_is_moved_by_its_dots_and_is_private_until_shown(story):
    begin(story, "Countdown", "<b>Dawn\n")
    tile = named(panel(story), "<b>Dawn")
    click((tile, tile.pips()[3].center()))
    assert (totals(story), story.popover) == ([4], None)
    click((tile, tile.pips()[3].center()))
    assert totals(story) == [3]
    story.session.undo()
    assert "Dawn" not in players_see(story)
    click(tile.eye)
    assert "<b>Dawn: 4 of 6" in players_see(story)


def test_a_bad_goal_is_refused_and_the_form_is_kept(story):
    begin(story, "Countdown", "Dawn")
    fill(named(story.popover, "Goal"), "0\n")
    assert "goal" in story.message
    assert (story.popover.name.text(), progress.listed(story.session.table)) == ("Dawn", [])


def test_an_extended_action_takes_helpers_a_condition_time_and_edits(story):
    begin(story, "Extended action", "Rite")
    pick(named(story.popover, "Who"), "Ann")
    fill(named(story.popover, "Pool"), "int + occult")
    fill(named(story.popover, "Time for a roll"), "90 min\n")
    click(named(panel(story), "Rite"))
    box = story.popover.box
    fill(box.helpers, "x\n")
    write("3\n")
    assert (totals(story), "helper" in story.message) == ([0], True)
    fill(box.helpers, "2, 1\n")
    assert box.foot.total.text() == "8 dice"
    write("\n")
    assert (totals(story), box.foot.total.text()) == ([3], "5 dice")
    write("0\n")
    assert "is due in" in story.message
    click(named(story.popover, "Pass that time"))
    fill(box.foot.result, "0\n")
    click(named(story.popover, "Take a Condition and go on"))
    choose("Shaken")
    assert "Shaken" in story.session.do("get Ann effects").text
    click(named(story.popover, "Pass that time"))
    assert latest(story).wait is None
    click(story.popover.more)
    choose("Edit…")
    fill(named(story.popover, "Goal"), "4\n")
    assert (latest(story).interval, latest(story).allowed) == ("90 minutes", 5)
    click(named(panel(story), "Rite"))
    write("1\n")
    assert latest(story).has_ended
    story.session.undo()
    settle()
    assert story.popover.box.isVisible()


def test_doors_are_counted_and_forced(story):
    begin(story, "Doors", "The key")
    click(story.popover._given["virtue"])
    click(story.popover.go)
    assert latest(story).sides[0].goal == 3
    click(named(panel(story), "The key"))
    click(story.popover.more)
    choose("Force the Doors with the next roll")
    fill(story.popover.box.foot.result, "2")
    fill(story.popover.theirs, "1\n")
    assert latest(story).details == "Ann persuades Bo"


def test_the_sides_of_a_chase_roll_in_turn(story):
    begin(story, "Chase", "Roofs\n")
    click(named(panel(story), "Roofs"))
    write("2\n1\n")
    assert (totals(story), story.popover.box.who.currentText()) == ([1, 2], "Bo")
    click(named(story.popover, "One on: Ann"))
    assert totals(story) == [2, 2]


def test_a_clue_is_found_shown_spent_and_solved(story):
    click(panel(story).add_clue)
    write("Ash")
    fill(story.popover.note, "The ghoul did it")
    click(named(story.popover, "Roll to find…"))
    write("5\n")
    tile = named(panel(story), "Ash")
    assert tile.view.elements == 2
    click(tile.eye)
    assert ("Ash" in players_see(story), "ghoul" in players_see(story)) == (True, False)
    click(tile)
    click(named(story.popover, "Spend…"))
    assert story.popover.box.foot.total.text() == "6 dice"
    write("2\n")
    assert (tile.view.elements, "(6 dice): 2 successes" in story.message) == (1, True)
    story.session.undo()
    settle()
    assert tile.view.elements == 2
    click(tile)
    click(named(story.popover, "Spend…"))
    click(named(story.popover, "Spend without rolling"))
    assert (tile.view.elements, "+1 die" in story.message) == (1, True)
    click(panel(story).solve)
    press("Return")
    assert panel(story).clues == {}


@pytest.mark.parametrize("game", ["vtm", "ap"])
def test_other_games_roll_for_an_extended_action(launch, game):
    window = launch()
    window.chronicles.open_sample(game)
    story = Fight(window)
    story.session.navigation.show_tonight()
    settle()
    begin(story, "Extended action", "Dig\n")
    click(named(panel(story), "Dig"))
    write("3\n")
    assert totals(story) == [3]
    assert "3 of 10 after 1 roll" in [label.text() for label in shown(story.popover, QLabel)]


def test_doors_against_a_selected_group_count_its_best_traits(story):
    story.given("add Cy resolve=4 composure=1")
    story.session.selection.select(who.id for who in story.session.table.state.combatants)
    begin(story, "Doors", "The board")
    click(story.popover.go)
    assert latest(story).sides[0].goal == 3


def test_tiles_wrap_all_that_they_say_and_their_dots_stay_put(story):
    title = "Decipher the harbormaster's second manifest"
    story.given(f'progress "{title}" goal=6 by=Ann pool=Intelligence+Occult interval=hour', f'clue "{title} too"')
    tile, clue = named(panel(story), title), named(panel(story), f"{title} too")
    assert (" ".join(tile.title_lines), " ".join(clue.title_lines)) == (title, f"{title} too")
    assert " · ".join(tile.detail_lines) == "Ann · 5 of 5 rolls left · a roll an hour"
    for lines, font in ((tile.title_lines, theme.font(strong=True)), (tile.detail_lines, theme.font(11))):
        assert max(elided_text.width(line, font) for line in lines) <= tile.width() - 18
    dots = tile.pips()
    assert tile.rect().contains(dots[0])
    story.given("advance Decipher successes=6")
    assert tile.pips()[0].top() == dots[0].top()
