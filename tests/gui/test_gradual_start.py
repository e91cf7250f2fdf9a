"""The moments between the tracker's first painting and the whole screen."""

import pytest
from driver import settle
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from core.samples import create_sample
from gui.state.settings import FOLDED_PANELS, SHOWS_STORY, TRAY_FOLDED, TRAY_WIDTH, ZOOM, Settings

PANELS = ("header", "tray", "places", "tracker", "action_bar", "prompts", "log", "side", "reference")


def sample(tmp_path, game="cofd"):
    create_sample(tmp_path / "Sample.chronicle", game).close()
    return tmp_path / "Sample.chronicle"


def place_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size()) if widget.isVisible() else None


def finish(window, qtbot):
    window.complete_screen()
    qtbot.waitUntil(lambda: not window.table_screen.missing_parts)
    settle()


def layout_of(screen):
    return {name: place_of(getattr(screen, name)) for name in PANELS}


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("cofd", {}),
        ("ap", {}),
        ("vtm", {TRAY_FOLDED: True, FOLDED_PANELS: ["log", "reference"]}),
        ("cofd", {TRAY_WIDTH: 240, ZOOM: 90, FOLDED_PANELS: ["side"]}),
    ],
)
def test_the_rows_never_move_and_the_screen_ends_as_one_built_at_once(launch, qtbot, tmp_path, game, settings):
    for key, value in settings.items():
        Settings().set(key, value)
    path = sample(tmp_path, game)
    at_once = layout_of(launch(path).table_screen)
    window = launch(path, tracker_only=True)
    screen = window.table_screen
    assert place_of(screen.tracker) == at_once["tracker"]
    finish(window, qtbot)
    assert layout_of(screen) == at_once
    assert screen.action_bar.field.hasFocus()


def test_the_story_view_ends_as_one_built_at_once(launch, qtbot, table):
    table.close()
    Settings().set(SHOWS_STORY, True)
    at_once = layout_of(launch(table.path).table_screen)
    window = launch(table.path, tracker_only=True)
    finish(window, qtbot)
    assert at_once["tracker"] is None
    assert layout_of(window.table_screen) == at_once


def test_a_row_clicked_before_the_action_bar_is_there_becomes_its_target(launch, qtbot, tmp_path):
    window = launch(sample(tmp_path), tracker_only=True)
    view = window.table_screen.tracker.view
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(70, 10))
    finish(window, qtbot)
    assert window.table_screen.action_bar.form.intent.targets == view.rows[0].ids


def test_a_name_being_typed_keeps_the_keyboard(launch, qtbot, tmp_path):
    window = launch(sample(tmp_path), tracker_only=True)
    window.table_screen.begin_adding()
    finish(window, qtbot)
    assert window.table_screen.tracker.add_bar.name.hasFocus()


def test_a_menu_opened_early_has_all_its_entries(launch, tmp_path):
    menu = launch(sample(tmp_path), tracker_only=True).menu_bar.menus["Scene"]
    menu.aboutToShow.emit()
    assert "End the fight" in [action.text() for action in menu.actions()]


def test_another_chronicle_opened_early_ends_the_building_of_the_first(launch, tmp_path):
    window = launch(sample(tmp_path), tracker_only=True)
    window.complete_screen()
    window.chronicles.open_sample("vtm")
    settle()
    assert window.table_screen.missing_parts == []
