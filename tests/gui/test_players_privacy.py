import pytest
from driver import click, drag, named, press, settle
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from core.card_draft import CardDraft
from core.views.players import Exhibit, PublicView
from gui.features.own_rules.editor import Editor
from gui.features.players import painting
from gui.features.players.actions import projector
from gui.widgets.choosers import Switch


@pytest.fixture
def shown(fight, monkeypatch):
    """Every text that reaches the players' window."""
    found, texts = projector(fight.session, fight.window), []
    show_view = found.window.show_view
    monkeypatch.setattr(found.window, "show_view", lambda view: (texts.append(view.text), show_view(view)))
    found.open()
    fight.window.activateWindow()
    settle()
    return texts


def tick(parent, words):
    next(one for one in parent.findChildren(Switch) if one.text() == words).click()


@pytest.mark.parametrize("name", ["Blizzard", "Ice"])
def test_a_drop_can_be_hidden_before_it_is_ever_seen(fight, shown, name):
    drag(fight.tile(name), fight.scene)
    tick(fight.popover, "Hidden from the players")
    press("Escape")
    assert name in fight.chips("Whole scene")
    assert not [text for text in shown if name in text]


@pytest.mark.parametrize("key", ["Escape", "Space"])
def test_a_drop_shows_once_its_popover_closes(fight, shown, key):
    drag(fight.tile("Ice"), fight.scene)
    press(key)
    assert "Ice" in shown[-1]


def test_the_header_names_their_scene_and_shows_this_one(fight, shown):
    assert fight.header.show_scene.isHidden()
    fight.given("new scene Ambush", "add Lurker")
    assert fight.header.players_scene.accessibleName() == "The players see The Loading Dock"
    assert "Lurker" not in shown[-1]
    click(fight.header.show_scene)
    assert fight.header.players_scene.text() == "Ambush"
    assert "Lurker" in shown[-1]


def test_one_click_reveals_a_ghost(fight, shown):
    fight.given("add Widow kind=ghost")
    assert "Widow" not in shown[-1]
    click(fight.header.players)
    click(named(fight.window, "Reveal Widow"))
    assert "Widow" in shown[-1]


def test_the_editor_says_whether_onlookers_perceive_a_card(fight):
    editor = Editor(fight.session, fight.window, CardDraft.blank(fight.session.table))
    editor.open()
    assert not editor.perceived.isChecked()
    editor.perceived.click()
    click(editor.save)
    assert fight.session.table.state.card(editor.draft.entry["id"]).perceived


def test_text_without_spaces_is_paged_at_full_size(fight):
    words = "x" * 3000
    plan = painting.ScreenLayout(QRectF(0, 0, 1920, 1080), PublicView(exhibit=Exhibit("Long", (words,))))
    lines = [line for page in plan.pages for line in page]
    assert "".join(lines) == words
    assert len(plan.pages) > 1
    assert plan.size >= 50
    assert max(map(QFontMetricsF(painting._font(plan.size)).horizontalAdvance, lines)) <= plan.words.width()
