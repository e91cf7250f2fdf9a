import driver
import pytest
from driver import click, named
from PySide6.QtGui import QColor

from gui import theme
from gui.features.forecast.window import OUTDATED, ForecastWindow


@pytest.fixture
def brawl(empty):
    empty.given("add Ana pc strength=3 brawl=3", "add Thug x3")
    return empty


def typed_forecast(brawl, fights):
    driver.look_up(f"forecast fights={fights}")
    driver.press("Return")
    return brawl.window.findChild(ForecastWindow)


def test_a_foe_fewer_is_tried_beside_the_old_result_and_then_made_real(brawl, qtbot):
    table = brawl.session.table
    position, window = table.position, typed_forecast(brawl, 4)
    click(named(window, "Try without Thug 3"))
    qtbot.waitUntil(lambda: not window.comparison.is_running, timeout=60_000)
    assert (window.old.result.status, window.new.result.status) == ("4 fights", "4 fights")
    assert window.new.title == "Without Thug 3"
    assert "Thug 3" in window.old.result.fates.keys() - window.new.result.fates.keys()
    assert table.position == position
    tried = window.new.result
    click(window.keep)
    assert table.do("get names").data["value"] == ["Ana", "Thug 1", "Thug 2"]
    assert (table.position, window.old.result, window.new.result) == (position + 1, tried, None)
    link = brawl.tracker.add_bar.forecast
    assert link.text() == f"Forecast: players win {tried.win}"
    brawl.session.undo()
    assert link.text() == "Forecast"
    assert window.notice.text() == OUTDATED


def test_cancel_and_closing_end_the_fights(brawl):
    click(brawl.tracker.add_bar.forecast)
    window = brawl.window.findChild(ForecastWindow)
    assert window.again.text() == "Cancel"
    click(window.again)
    assert window.old.result.status.startswith("Stopped at")
    click(window.again)
    assert window.comparison.is_running
    window.close()
    assert not window.comparison.is_running


def test_closing_the_chronicle_ends_the_fights(brawl):
    comparison = typed_forecast(brawl, 2000).comparison
    brawl.window.chronicles.open_sample("vtm")
    driver.settle()
    assert not comparison.is_running


def test_a_change_that_leaves_no_fight_is_refused_and_a_foe_can_be_put_back(brawl):
    window = typed_forecast(brawl, 400)
    click(named(window, "Try without Ana"))
    assert window.notice.text().startswith("Nobody on the players' side")
    click(named(window, "Try without Thug 1"))
    assert window.keep.isEnabled()
    click(named(window, "Put Thug 1 back"))
    assert (window.keep.isEnabled(), window.new.result, window.notice.text()) == (False, None, "")


def test_the_generated_foe_who_is_added_is_the_one_who_was_tried(brawl):
    window = typed_forecast(brawl, 400)
    window.newcomer.setText("veteran detective")
    window.newcomer.returnPressed.emit()
    play = window.comparison.new.play
    tried = play.sheet(play.combatants[-1])
    click(window.keep)
    play = brawl.session.table.state
    added = play.sheet(play.combatants[-1])
    assert added.origin
    assert (added.name, added.traits) == (tried.name, tried.traits)


def test_an_empty_scene_says_what_is_missing(empty):
    click(empty.tracker.add_bar.forecast)
    assert "Add a player" in empty.window.findChild(ForecastWindow).notice.text()


def test_paper_players_have_a_level_and_a_crowd_does_not_hide_the_boss(brawl):
    brawl.given("add Cy pc paper=yes", "add Boss strength=4")
    window = typed_forecast(brawl, 4)
    assert "5 dice to attack" in window.assumed.text()
    driver.pick(window.level, "Paper players: veterans")
    assert "7 dice to attack" in window.assumed.text()
    for name in ("Thug 2", "Thug 3", "Boss"):
        click(named(window, f"Try without {name}"))
    assert window.new.title == "Without Boss and Thug ×2"
    window.close()


@pytest.mark.parametrize(("typed", "level"), [("", "bystanders"), ("players=vet", "veterans")])
def test_the_level_of_paper_players_follows_the_scene_unless_one_is_typed(brawl, typed, level):
    window = typed_forecast(brawl, f"2 {typed}")
    assert window.level.currentText() == f"Paper players: {level}"
    window.close()


def test_paper_players_are_armed_by_a_typed_word_or_the_list(brawl):
    brawl.given("add Cy pc paper=yes")
    window = typed_forecast(brawl, "2 arms=knives")
    assert (window.arms.currentText(), "Given a Knife" in window.assumed.text()) == ("with knives", True)
    driver.pick(window.arms, "with pistols")
    assert "Given a Light Pistol" in window.assumed.text()
    window.close()


def test_a_long_change_takes_two_lines(brawl):
    names = ("Vampire Enforcer of the Docks", "Gang Leader of the Hill", "Detective of the Ninth Precinct")
    brawl.given(*(f'add "{name}"' for name in names))
    window = typed_forecast(brawl, 2)
    for name in names:
        click(named(window, f"Try without {name}"))
    first, second = window.new.title_lines()
    assert f"{first} {second}".strip() == window.new.title
    window.close()


def test_a_pickers_selected_item_has_the_color_of_text(brawl):
    window = typed_forecast(brawl, 2)
    window.fights.showPopup()
    assert window.fights.view().palette().highlightedText().color() == QColor(theme.colors.text)
    window.fights.hidePopup()
    window.close()
