import json

import pytest
from driver import Fight, choose_in_bar, click, named, press, settle
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from core import paths as folders
from gui import theme
from gui.features.tracker import painting
from gui.shell.window import Window
from gui.state.settings import Settings
from gui.theme.palettes import THEMES
from gui.theme.preferences import Preferences

SURFACES = ("ground", "panel", "raised", "hover", "active", "selected", "aimed", "question")
PAIRS = [
    *((ink, fill) for ink in ("text", "muted", "faint", "link", "gold", "lethal", "aim") for fill in SURFACES),
    *((ink, fill) for ink in ("text", "muted") for fill in ("place", "state", "personal")),
    *((f"on_{fill}", fill) for fill in ("accent", "place", "state", "personal")),
    ("on_accent", "accent_hover"),
    ("ground", "aim"),
    ("ground", "link"),
]


@pytest.fixture(autouse=True)
def usual_look():
    yield
    theme.use("Dark", 100)


def channels(color):
    return QColor(color).getRgbF()[:3]


def contrast(*colors):
    def light(color):
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color)
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(light, colors))
    return (lighter + 0.05) / (darker + 0.05)


def from_menu(fight, *path):
    choose_in_bar(fight.window, *path)


@pytest.mark.parametrize("name", THEMES)
def test_all_text_has_contrast(name):
    assert contrast(channels("#767676"), channels("#ffffff")) == pytest.approx(4.54, abs=0.01)
    c = {role: channels(color) for role, color in THEMES[name]._asdict().items()}
    ratios = {(ink, fill): contrast(c[ink], c[fill]) for ink, fill in PAIRS}
    for ink, share in (("text", painting.BAR_ALPHA / 255), ("muted", painting.BAR_ALPHA / 255 * painting.DIMMED)):
        for bar in ("link", "lethal"):
            for row in ("panel", "active", "selected", "aimed"):
                mixed = [top * share + under * (1 - share) for top, under in zip(c[bar], c[row], strict=True)]
                ratios[ink, f"{bar} on {row}"] = contrast(c[ink], mixed)
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_the_words_of_a_dimmed_row_are_opaque(fight):
    fight.given("next", "next")
    drawn = {}

    class Noting(QPainter):
        def drawStaticText(self, left, top, words):
            drawn[words.text()] = self.pen().color().name(), self.opacity()

    image = QImage(900, 200, QImage.Format.Format_ARGB32)
    lit = painting.Highlights(frozenset(), frozenset(), None, "bashing")
    with Noting(image) as painter:
        for position, row in enumerate(fight.rows):
            painting.RowPainter(painter, row, fight.tracker.view.shape(position), lit).paint(900)
    assert drawn["Mara Voss"] == (theme.colors.faint, 1)
    assert {opacity for _, opacity in drawn.values()} == {1}


def test_wounds_differ_by_shape(started):
    covered = []
    for kind in ("bashing", "lethal", "aggravated"):
        image = QImage(17, 17, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painting.paint_wound(painter, QRectF(image.rect()), kind)
        covered.append(sum(image.pixelColor(x, y).alpha() > 0 for x in range(17) for y in range(17)))
    assert covered[0] * 1.3 < covered[1] < covered[2] / 1.3


def test_a_theme_is_switched_live_and_remembered(fight, launch):
    fight.given("next")
    fight.tab("Notes")
    up = fight.up
    from_menu(fight, "Theme", "Light theme")
    assert fight.header.grab().toImage().pixelColor(2, 2).name() == THEMES["Light"].panel
    assert (fight.up, fight.side.tabs.value) == (up, "Notes")
    press("Ctrl+Z")
    assert fight.up == "Mara Voss"
    for name in ("High contrast", "Dark", "Light"):
        from_menu(fight, "Theme", f"{name} theme")
        assert fight.window.grab().toImage().pixelColor(800, 766).name() == THEMES[name].ground
    theme.use("Dark", 100)
    assert Fight(launch()).header.grab().toImage().pixelColor(2, 2).name() == THEMES["Light"].panel


def test_zoom_stops_where_the_window_would_not_fit(fight):
    press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    assert fight.message == "125% is the largest text that fits this display."
    assert fight.header.next.font().pixelSize() == 16
    assert fight.window.size() == QSize(1366, 768)
    assert Preferences(Settings()).zoom_within(QSize(3840, 2160)) == 125
    assert Preferences(Settings()).zoom_within(QSize(1200, 700)) == 110
    press("Ctrl+0")
    assert fight.header.next.font().pixelSize() == 13


def test_a_card_being_written_is_not_lost_to_a_theme(fight):
    from_menu(fight, "Make your own card…")
    press("Ctrl+-")
    assert fight.message.startswith("Finish or close")
    assert fight.popover and theme.zoom == 100


def test_a_popover_with_no_work_to_lose_lets_the_text_size_change(fight):
    press("Ctrl+T")
    assert fight.popover
    press("Ctrl+=")
    assert fight.message == "Text size 110%"


def test_panels_are_remembered_and_reset(fight, launch):
    fight.main_split.moveSplitter(fight.main_split.width() - 404, 1)
    from_menu(fight, "Panels", "Fold or unfold the log")
    fight = Fight(launch())
    assert (fight.main_split.sizes()[1], fight.log.isVisible()) == (400, False)
    click(fight.header.fold)
    assert not fight.side.isVisible()
    fight.session.navigation.show_card("cofd/ice")
    settle()
    assert fight.reference.isVisible()
    from_menu(fight, "Panels", "Reset the panels")
    assert (fight.main_split.sizes()[1], fight.log.isVisible()) == (336, True)


def test_the_tray_and_the_log_resize(fight, launch):
    fight.given("add Extra x20")
    fight.tray_split.moveSplitter(230, 1)
    fight.fight_view.split.moveSplitter(fight.fight_view.split.sizes()[0] + fight.log.height() - 200, 1)
    fight = Fight(launch())
    assert (fight.tray.width(), fight.log.height()) == (230, 200)
    assert named(fight.tray, "Fire").y() == named(fight.tray, "Falling").y()
    press("Ctrl+B")
    assert fight.main_split.x() < 50
    from_menu(fight, "Panels", "Reset the panels")
    assert (fight.tray.width() < 160, fight.log.height() < 100) == (True, True)


def test_the_board_stays_up_through_a_change_of_size(fight):
    click(fight.header.views.buttons["Board"])
    press("Ctrl+-")
    assert not fight.tracker.isVisible()
    press("F4")
    assert fight.tracker.isVisible()


def test_every_menu_fits_a_small_display(fight):
    for menu in fight.window.menu_bar.menus.values():
        menu.aboutToShow.emit()
        assert 0 < menu.sizeHint().height() < 560


def test_damaged_settings_give_the_usual_look(launch):
    folder = folders.folder("settings")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps({"theme": "Mauve", "zoom": -3, "side width": 10**30}))
    window = launch()
    window.chronicles.open_sample("cofd")
    settle()
    assert (theme.colors, theme.zoom, window.table_screen.main_split.sizes()[1]) == (THEMES["Dark"], 100, 336)


@pytest.mark.parametrize(("spare", "maximised"), [(0, True), (100, False)])
def test_a_first_window_that_leaves_no_room_for_its_title_is_maximised(started, home, qtbot, spare, maximised):
    qtbot.addWidget(window := Window())
    window.resize(600, window.screen().availableSize().height() - spare)
    window.appear()
    assert window.isMaximized() == maximised


def test_the_welcome_pages_buttons_stay_put_as_the_recent_list_grows(window):
    def place():
        settle()
        button = window.welcome.new["cofd"]
        return button.mapTo(window, button.rect().center())

    first = place()
    for _ in range(4):
        window.chronicles.create_chronicle("cofd", "Another")
    window.show_welcome()
    assert place() == first


def test_the_trays_fold_button_stays_under_the_pointer(fight):
    def place():
        settle()
        return fight.tray._fold.mapTo(fight.tray.window(), fight.tray._fold.rect().center())

    first = place()
    fight.tray.fold()
    assert place() == first
