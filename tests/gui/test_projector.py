from unittest.mock import Mock, patch

import pytest
from driver import LEFT, choose, named, settle, shown
from feature_stage import heard, labels, menu_of, staged
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter
from PySide6.QtTest import QTest

from core import commands as c
from core.chronicle import OpenChronicle
from core.views import players
from core.views.players import Exhibit, Health, PublicRow, PublicView
from gui import theme
from gui.features.players import actions, painting
from gui.features.players.controls import PlayersPopover
from gui.features.players.projector import bring_back
from gui.state.session import Session
from gui.state.settings import DROPS_HIDDEN
from gui.widgets import file_dialogs
from gui.widgets.choosers import Switch
from gui.widgets.controls import Button

WHOLE = QRectF(0, 0, 960, 540)
LONG = c.ShowCard(card="cofd/grappling")


@pytest.fixture
def stage(started, table):
    with staged(table) as made:
        yield made


@pytest.fixture
def projector(stage):
    return actions.projector(stage.session, stage)


@pytest.fixture
def picture(tmp_path):
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    image.fill(QColor("green"))
    image.save(str(tmp_path / "map.png"))
    return tmp_path / "map.png"


def controls(stage, projector):
    PlayersPopover(stage.session, stage, projector).open_at(QRect())
    return stage.popover


def row(name, up=False, gone=False, health=(), effects=()):
    return PublicRow(name, up, gone, health, effects)


def painted(view, picture=None, page=0):
    """The lines that are written, each with its area, size and color."""
    canvas = QImage(960, 540, QImage.Format.Format_RGB32)
    with patch.object(painting, "_line") as line, QPainter(canvas) as painter:
        painting.paint(painter, WHOLE, view, picture, page)
    return {call.args[2]: (call.args[1], *call.args[3:5]) for call in line.call_args_list if call.args[2]}


@pytest.mark.parametrize(
    ("count", "up", "names"),
    [
        (12, 5, [*range(12)]),
        (13, 5, [*range(5, 13), *range(4), "and 1 more"]),
        (14, None, [*range(12), "and 2 more"]),
    ],
)
def test_more_than_twelve_rows_are_shown_from_whoever_is_up(started, count, up, names):
    lines = painted(PublicView(rows=tuple(row(str(n), n == up) for n in range(count))))
    assert list(lines) == list(map(str, names))
    assert all(area.height() > 20 and WHOLE.contains(area) for area, *_ in lines.values())


def test_the_screen_writes_the_round_the_rows_and_one_page(started):
    hurt = Health(words="hurt"), Health(words="down")
    rows = row("Ann", health=hurt, effects=("Prone", "Blind")), row("Bo", gone=True)
    view = PublicView("Round 2", "Up: Ann", "Next: Bo", ("Ice", "Fog"), rows)
    lines, colors = painted(view), theme.colors
    assert [" ".join(one.split()) for one in lines] == [
        *("Up: Ann", "Next: Bo", "Round 2", "Ice · Fog", "Ann", "hurt, down", "Prone, Blind", "Bo")
    ]
    assert (lines["Ann"][2], lines["Bo"][2]) == (colors.text, colors.muted)
    assert lines["Prone, Blind"][0].left() > 480
    assert "Up: Ann" not in painted(view._replace(round=""))
    card = view._replace(exhibit=Exhibit("Title", ("HEAD", *(f"line {n}" for n in range(14)))))
    first, second = painted(card), painted(card, page=3)
    assert ("1 of 2" in first, "2 of 2" in second, "line 13" in second, "HEAD" in second) == (True, True, True, False)
    assert (first["HEAD"][2], first["line 0"][2]) == (colors.link, colors.text)
    assert first["Prone, Blind"][0].right() < first["Title"][0].left()
    assert list(painted(PublicView(exhibit=Exhibit("Title", ("one",))))) == ["Title", "one"]
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    assert "Title" not in painted(card, image)
    assert painted(view, image)["Prone, Blind"][0].right() < 480


def test_pages_break_between_paragraphs_and_never_after_a_heading(started):
    def plan(*lines, is_roll=False):
        return painting.ScreenLayout(WHOLE, PublicView(exhibit=Exhibit("Title", lines, is_roll)))

    def lengths(*lines):
        with patch.object(painting, "_wrapped", lambda text, *_: text.split()):
            return [len(page) for page in plan(*lines).pages]

    room = int(plan().words.height() / (plan().size * painting.LEADING))
    assert lengths("a " * (room - 2), "b b") == [room]
    assert lengths("a " * (room - 1), "b b") == [room - 1, 2]
    assert lengths("a " * (room - 1), "HEAD", "b") == [room - 1, 2]
    assert lengths("a", "b " * room) == [1, room]
    assert lengths("a", "b " * (room + 1)) == [room, 2]
    assert lengths("a", "LAST") == [2]
    assert plan(is_roll=True).size > 2 * plan().size
    assert plan().stage == plan().body
    assert (plan().top.height(), plan().strip.height(), plan().unit) == (0, 0, 20)
    assert painting.ScreenLayout(QRectF(0, 0, 360, 540), PublicView()).unit == 10


@pytest.mark.parametrize(("wrapped", "kept"), [("ab", ["a", "b"]), ("abc", [*"abc"]), ("abcd", ["a", "b", "c d"])])
def test_hazards_take_three_lines_at_most(started, wrapped, kept):
    with patch.object(painting, "_wrapped", return_value=[*wrapped]):
        assert painting.ScreenLayout(WHOLE, PublicView(hazards=("Ice",))).hazards == kept


def test_words_are_wrapped_and_one_longer_than_a_line_is_broken(started):
    width = QFontMetricsF(painting._font(20)).horizontalAdvance
    assert painting._wrapped("mm mm mm", width("mm mm"), 20) == ["mm mm", "mm"]
    assert painting._wrapped("m" * 7, width("mmm"), 20) == ["mmm", "mmm", "m"]
    assert painting._wrapped("mm", 1, 20) == ["m", "m"]


def test_a_long_line_shrinks_a_little_before_it_is_cut(started):
    canvas, sizes = QImage(9, 9, QImage.Format.Format_RGB32), []
    wide = QFontMetricsF(painting._font(40)).horizontalAdvance("m" * 10)
    with QPainter(canvas) as painter:
        for share in (1.1, 0.8, 0.1):
            painting._line(painter, QRectF(0, 0, wide * share, 50), "m" * 10, 40, "red")
            sizes.append(painter.font().pixelSize())
    assert sizes == [40, 30, 26]


def test_health_boxes_fit_with_a_gap_between_members_and_only_wounds_are_marked(started):
    painter = Mock()
    with patch.object(painting.wounds, "paint") as mark:
        painting._health(painter, QRectF(0, 0, 40, 20), (Health(("lethal", "")), Health(("",))), 99)
    assert [call.args[0].left() for call in painter.drawRect.call_args_list] == [0, 10, 30]
    assert [call.args[2] for call in mark.call_args_list] == ["lethal"]


def test_the_screen_follows_only_while_open_and_not_held(stage, projector):
    window = projector.window
    stage.given("add Ann")
    assert (window.view.text, actions.watching_projector(stage)) == ("", None)
    projector.open()
    assert (window.view.text, window.isFullScreen(), actions.watching_projector(stage)) == ("Ann", False, projector)
    projector.hold()
    projector.hold()
    stage.given("add Bo")
    projector.release()
    assert window.view.text == "Ann"
    projector.release()
    assert window.accessibleDescription() == "Ann\nBo"
    for key, full in ((Qt.Key.Key_F11, True), (Qt.Key.Key_F11, False), (Qt.Key.Key_F11, True)):
        QTest.keyClick(window, key)
        assert window.isFullScreen() is full
    projector.open()
    assert window.isFullScreen()
    QTest.keyClick(window, Qt.Key.Key_Escape)
    assert not window.isFullScreen()
    QTest.mouseDClick(window, LEFT)
    assert window.isFullScreen()
    projector.unplugged()
    settle()
    assert not window.isFullScreen()
    window.move(30, 40)
    bring_back(window)
    assert (window.x(), window.y()) == (30, 40)
    stage.move(9000, 9000)
    window.close()
    window.move(9000, 9000)
    projector.unplugged()
    settle()
    assert stage.screen().availableGeometry().size().expandedTo(stage.size()) == stage.screen().availableSize()
    assert (stage.x() < 100, window.isVisible()) == (True, False)


@pytest.mark.parametrize(("is_open", "blank"), [(True, True), (True, False), (False, False)])
def test_only_another_chronicle_takes_the_picture_away_and_blanks(stage, projector, picture, tmp_path, is_open, blank):
    window = projector.window
    projector.show_picture(picture)
    projector.follow(Session(stage.table, stage.session.settings, stage))
    assert (window.picture is not None, window.blank) == (True, False)
    window.setVisible(is_open)
    window.set_blank(blank)
    with OpenChronicle.create(tmp_path / "other.chronicle", "cofd", seed=1) as other:
        projector.follow(Session(other, stage.session.settings, stage))
        assert (window.picture, window.blank) == (None, is_open)


def test_only_showing_the_same_card_again_turns_its_page(stage, projector, picture):
    window = projector.window
    for before, page in (
        (lambda: None, 0),
        (lambda: None, 1),
        (projector.close, 1),
        (lambda: projector.show_picture(picture), 1),
        (lambda: projector.show_exhibit(c.ShowCard(card="cofd/combat")), 0),
    ):
        before()
        projector.show_exhibit(LONG)
        assert (window.page, window.picture, window.isVisible()) == (page, None, True)
    projector.toggle_blank()
    assert stage.notices[-1].text == "The players' screen is blank."
    projector.show_picture(picture)
    projector.turn_page()
    assert (window.pages, window.blank) == (1, True)
    assert stage.notices[-1].text == "The players will see it once their screen is no longer blank."
    with patch.object(stage.session, "do") as do:
        do.return_value.ok = False
        projector.show_exhibit(LONG)
    assert window.picture is not None
    projector.show_picture(picture.with_name("gone.png"))
    assert (stage.notices[-1].refusal, window.picture is not None) == (True, True)


def test_the_controls_show_and_change_the_screens_state(stage, projector, picture):
    stage.session.settings.set(DROPS_HIDDEN, True)
    popover, window = controls(stage, projector), projector.window
    assert (popover.rolls.isEnabled(), popover.page.isEnabled()) == (False, False)
    assert [one.isChecked() for one in shown(popover, Switch)] == [False, True]
    named(popover, "Open it").click()
    named(popover, "Close it").click()
    assert (window.isVisible(), popover.power.text()) == (False, "Open it")
    projector.toggle_blank()
    assert popover.blank.isChecked()
    popover.blank.click()
    assert (window.blank, stage.notices[-1].text) == (False, "The players' screen is no longer blank.")
    for group, style in (("Players' health", "words"), ("Others' health", "none")):
        named(popover, group).chosen.emit(style)
    assert [players.health_style(stage.table, side) for side in (True, False)] == ["words", "none"]
    (display,) = menu_of(popover.displays)
    assert (display[:3], display.endswith(" (this one)")) == ("1: ", True)
    projector.open()
    popover.displays.click()
    choose(display)
    assert window.isFullScreen()
    changes = heard(projector.changed)
    for chosen in (None, picture):
        with patch.object(file_dialogs, "file_to_open", return_value=chosen):
            named(popover, "Show a picture…").click()
        assert (window.picture is None, not changes) == (chosen is None, chosen is None)
    projector.show_exhibit(LONG)
    controls(stage, projector).page.click()
    assert window.page == 1


@pytest.mark.parametrize(("count", "more"), [(0, []), (8, []), (9, ["and 1 more"])])
def test_eight_of_the_unseen_are_listed_each_with_a_way_to_reveal_them(stage, projector, count, more):
    found = [players.Concealed(str(n), "Cloak", c.RenameScene(name=f"Seen {n}")) for n in range(count)]
    with patch.object(players, "concealed", return_value=found):
        popover = controls(stage, projector)
    reveals = [one for one in shown(popover, Button) if one.text() == "Reveal"]
    assert (len(reveals), [one for one in labels(popover) if one.startswith("and ")]) == (min(count, 8), more)
    assert ("unseen or disguised" in map(str.lower, labels(popover))) is bool(count)
    if reveals:
        reveals[1].click()
        assert (stage.session.heading.scene, stage.popover) == ("Seen 1", None)
