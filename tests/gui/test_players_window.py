from driver import choose, click, drag, fill, named, press, right_click, settle, write
from PySide6.QtGui import QColor, QImage

from core.views import effects
from gui.features.effects.popover import open_chip
from gui.features.players import painting
from gui.features.players.projector import Projector
from gui.widgets.choosers import Switch
from gui.widgets.popover import on_screen


def opened(fight):
    press("Shift+F3")
    click(named(fight.window, "Open it"))
    fight.window.activateWindow()
    settle()
    press("Escape")
    return fight.window.findChild(Projector)


def test_it_follows_the_fight_blanks_and_closes_with_the_main_window(fight):
    window = opened(fight).window
    assert window.view.up == "Up: Mara Voss"
    press("Space")
    assert window.view.next != window.view.up != "Up: Mara Voss"
    press("F3")
    assert window.grab().toImage().pixelColor(60, 200) == QColor("black")
    assert window.accessibleDescription() == ""
    fight.window.close()
    assert not window.isVisible()


def test_hiding_and_naming_by_mouse(fight):
    window = opened(fight).window
    right_click(fight.spot("Mara Voss"))
    choose("Name for the players…")
    fight.window.activateWindow()
    settle()
    fill(fight.popover.field, "The nurse")
    press("Return")
    assert window.view.up == "Up: The nurse"
    fight.given("apply earthquake to scene")
    assert "Earthquake" in window.view.text

    session = fight.window.table_screen.session
    open_chip(session, fight.window, effects.places(session.table)[0].chips[-1], on_screen(fight.search))
    settle()
    next(one for one in fight.popover.findChildren(Switch) if one.text() == "Hidden from the players").click()
    assert "Earthquake" not in window.view.text


def test_showing_a_card_a_roll_and_a_picture(fight, tmp_path):
    projector = opened(fight)
    window = projector.window
    fight.window.table_screen.session.navigation.show_card("cofd/blinded")
    click(named(fight.window, "Show this card to the players"))
    assert window.view.exhibit.title == "Blinded"
    panel = fight.tab("Roll")
    fill(panel.foot.result, "3")
    click(panel.foot.go)
    click(panel.share)
    assert window.view.exhibit[:2] == ("Mara Voss rolls", ("3 successes",))
    (tmp_path / "bad.png").write_text("words")
    projector.show_picture(tmp_path / "bad.png")
    assert "“bad.png” cannot be shown" in fight.message
    picture = QImage(40, 40, QImage.Format.Format_RGB32)
    picture.fill(QColor("green"))
    picture.save(str(tmp_path / "map.png"))
    projector.show_picture(tmp_path / "map.png")
    assert window.grab().toImage().pixelColor(window.width() * 7 // 10, window.height() * 6 // 10) == QColor("green")
    projector.put_away()
    assert (window.picture, window.view.exhibit) == (None, None)


def test_it_follows_a_new_screen_and_comes_back_from_a_lost_display(fight):
    projector = opened(fight)
    fight.window.chronicles.create_chronicle("cofd", "Other")
    settle()
    fight.window.table_screen.session.do("add Ivo")
    assert projector.window.blank
    assert projector.window.view.text == "Ivo"
    projector.window.move(9000, 9000)
    projector.unplugged()
    settle()
    assert fight.window.screen().geometry().intersects(projector.window.geometry())


def test_a_long_card_is_paged_rather_than_shrunk(fight):
    window = opened(fight).window
    fight.session.navigation.show_card("cofd/grappling")
    click(fight.reference.share)
    plan = painting.ScreenLayout(window.rect().toRectF(), window.view)
    assert window.pages > 1
    assert " ".join(line for page in plan.pages for line in page).split() == " ".join(window.view.exhibit.lines).split()
    click(fight.reference.share)
    assert (window.page, fight.message.startswith("The players see page 2")) == (1, True)
    press(*["Ctrl+F3"] * (window.pages - 1))
    assert window.page == 0


def test_the_answer_to_a_question_can_be_shown(fight):
    window = opened(fight).window
    press("Ctrl+J")
    write("2\n")
    click(fight.header.players)
    click(fight.popover.rolls)
    choose(fight.session.recent_rolls[0].told)
    assert window.view.exhibit[:2] == ("Mara Voss rolls", ("2 successes",))


def test_drops_can_start_hidden(fight):
    window = opened(fight).window
    before = window.view
    click(fight.header.players)
    next(one for one in fight.popover.findChildren(Switch) if "start hidden" in one.text()).click()
    press("Escape")
    drag(fight.tile("Blizzard"), fight.scene)
    click(fight.popover.controls["inches"].more)
    assert "Blizzard" in fight.chips("Whole scene")
    assert window.view == before
