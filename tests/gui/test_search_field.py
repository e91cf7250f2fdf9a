from unittest.mock import Mock, patch

import pytest
from driver import LEFT, PLAIN, named, press, settle
from feature_stage import heard, staged
from PySide6.QtTest import QTest

from core import commands as c
from core.search.documents import Note, Passage
from core.views import scene, search
from core.views.completion import complete
from core.views.search import SearchHit
from gui.features.reference import Reference
from gui.features.search.indexing import IdleIndexer
from gui.features.search.panel import SearchField
from gui.features.search.results import Hit, ResultList
from gui.state.navigation import Tab
from gui.widgets.actions import Action

LINE = Passage("Title", "Line")
CARDS = [SearchHit(name, "Core", "Summary", (LINE,), (), f"cofd/{name}") for name in ("ice", "blizzard", "combat")]
NAMES = [one.name for one in CARDS]


@pytest.fixture
def stage(started, table):
    with staged(table) as made:
        yield made


@pytest.fixture
def found(monkeypatch):
    """What any search finds."""
    hits = list(CARDS)
    monkeypatch.setattr(search, "find", lambda *_, **__: hits)
    return hits


@pytest.fixture
def actions():
    return []


@pytest.fixture
def panel(stage):
    return stage.put(Reference(stage.session), 400)


@pytest.fixture
def field(stage, panel, found, actions):
    made = stage.put(SearchField(stage.session, actions), 400, 32)
    made.begin()
    return made


def typed(field, words):
    """The titles that are listed, without the completions."""
    field.setText(words)
    field.textEdited.emit(words)
    settle()
    return [hit.title for hit in field.hits if not hit.completes]


def test_three_enabled_actions_match_by_the_start_of_a_word(stage, field, found, actions):
    run = Mock()
    actions.append(Action("off", "Zebra off", run, enabled=lambda: False))
    actions += [Action(str(n), f"The Zebra {n}", run) for n in range(4)]
    titles = [f"The Zebra {n}" for n in range(3)]
    assert [typed(field, words) for words in ("ze", "ebra", "ZEB")] == [NAMES, NAMES, NAMES + titles]
    assert typed(field, "the zeb") == titles + NAMES
    released = heard(stage.navigation.focus_released)
    press("Return")
    assert (run.call_count, field.text(), field.hits, bool(released)) == (1, "", [], True)
    press("Return")
    assert run.call_count == 1


def test_a_command_comes_first_unless_the_line_is_a_question(stage, field, found):
    stage.given("add Ann")
    with patch.object(complete, "complete", return_value=[]):
        assert typed(field, "DAMAGE Ann 1") == ["Run", *NAMES[:2]]
        assert typed(field, "spend Ann 99 willpower") == ["Run", *NAMES[:2]]
        assert typed(field, "damage Ann zzz") == typed(field, "damage zzz=1") == ["", *NAMES[:2]]
        assert field.hits[0].detail != stage.table.verbs["damage"].usage
        press("Return")
        assert (field.text(), len(stage.notices)) == ("damage zzz=1", 1)
        assert typed(field, "damage") == [NAMES[0], "", *NAMES[1:]]
        assert field.hits[1].detail == stage.table.verbs["damage"].usage
        assert typed(field, "attack from behind, how does it work?") == NAMES
        found.clear()
        assert typed(field, "attack from behind, how does it work?") == [""]
        for line, told in (("damage Ann 1", 0), ("get Ann defense", 1), ("spend Ann 99 willpower", 1)):
            stage.notices.clear()
            typed(field, line)
            press("Return")
            assert (field.text(), len(stage.notices)) == ("", told)


def test_six_completions_leave_three_answers_and_tab_takes_the_marked_one(field, found):
    found *= 2
    words = [Mock(word=f"w{n}", detail="", line=f"zz {n}") for n in range(7)]
    with patch.object(complete, "complete", return_value=words):
        assert typed(field, "zz") == NAMES
        assert [hit.badge for hit in field.hits[3:]] == ["Tab", "", "", "", "", ""]
        press(*["Down"] * 4, "Tab")
        assert (field.text(), field.current) == ("zz 1", 0)
        del words[2:]
        assert len(typed(field, "zz")) == 4
        words.clear()
        typed(field, "zz")
        press("Tab")
        assert (field.text(), field.hasFocus()) == ("zz", True)
        typed(field, "")
        press("Tab")
        assert not field.hasFocus()


def test_a_hit_says_how_sure_it_is(field, found):
    marked = LINE, Passage("Title", "Two"), Passage("", "Three"), Passage("Other", "Four")
    found[:2] = CARDS[0]._replace(marked=marked), CARDS[1]._replace(doubtful=True, answer=marked)
    found[2] = CARDS[2]._replace(answer=())
    typed(field, "zz")
    assert [(hit.detail, hit.badge, hit.lines) for hit in field.hits] == [
        ("Title · Other", "Core", ("Line", "Two", "Three", "Four")),
        ("", "not sure · Core", ("Line",)),
    ]
    assert field.accessibleDescription() == "ice Title · Other Line Two Three Four"
    del found[:2]
    typed(field, "zz")
    assert [hit[2:4] for hit in field.hits] == [("These come nearest.", ""), ("Summary", "a guess · Core")]
    found.clear()
    typed(field, "zz")
    assert [hit.detail for hit in field.hits] == ["Try other words."]


def test_arrows_stop_at_the_ends_and_the_list_follows_the_focus(stage, field, panel):
    stage.given("add Ann", "add Bartholomew")
    typed(field, "zz")
    for key, card in (("Up", "ice"), ("Down", "blizzard"), ("Down", "combat"), ("Down", "combat"), ("Up", "blizzard")):
        press(key)
        assert (panel.view.id, field.hits[field.current].title) == (f"cofd/{card}", card)
    results = named(stage, "Search results")
    field.clearFocus()
    assert not results.isVisible()
    field.begin()
    assert (results.isVisible(), field.selectedText()) == (True, "zz")
    press("Escape")
    assert (panel.view.id, field.text(), results.isVisible()) == ("cofd/ice", "", False)
    stage.resize(500, 150)
    assert typed(field, "zz Bartholomew") == NAMES[:1]
    assert stage.rect().contains(results.geometry())
    press("Return")
    assert stage.session.selection.ids == (list(scene.people(stage.table))[1],)


def test_a_command_puts_back_the_card_that_back_had_led_to(stage, field, panel):
    stage.given("add Ann")
    for card in ("cofd/blinded", "cofd/grappling"):
        stage.navigation.show_card(card)
    panel.back.click()
    typed(field, "zz")
    typed(field, "damage Ann 1")
    assert panel.view.id == "cofd/blinded"
    press("Down", "Up", "Return")
    assert panel.view.id == "cofd/blinded"


def test_a_note_opens_where_it_was_written_unless_that_would_pause_a_fight(stage, field, found):
    session, docks = stage.session, stage.session.heading.scene_id
    stage.given("add Ann", "add Bo", "init Ann 5", "init Bo 3")
    bo = stage.table.state.combatants[1]
    character = stage.table.state.character(bo).id

    def opened(scene_id, who=None):
        stage.navigation.tab = Tab.ROLL
        found[:] = [CARDS[0]._replace(card="", note=Note(scene_id, who, "A note", "Words"))]
        typed(field, "zz")
        field.accept()
        assert field.text() == ""
        return session.heading.scene_id, stage.navigation.tab

    stage.given(c.NewScene(name="Roof"))
    roof = session.heading.scene_id
    assert opened(None, character) == (roof, Tab.ROLL)
    assert (opened(docks, character), session.selection.ids) == ((docks, Tab.SHEET), (bo.id,))
    stage.given("start")
    assert (opened(roof), opened(docks)) == ((docks, Tab.ROLL), (docks, Tab.NOTES))


def test_only_the_first_answer_wraps_and_only_whole_rows_are_listed(stage):
    results = stage.put(ResultList(stage))
    plain, short, long = (Hit("search", "T", "", "B", print, lines=lines) for lines in ((), ("a",), ("word " * 200,)))

    def heights(*hits):
        assert results.show_hits(list(hits), 400, 700) == len(hits)
        return [row.height for row in results.rows]

    bare, wrapped, elided = heights(plain, long, long._replace(title="U"))
    assert elided == heights(short)[0]
    assert round((wrapped - bare - 4) / (elided - bare - 4)) == 3
    assert [results.show_hits([plain] * 3, 400, 4 + 2 * bare - less) for less in (1, 0)] == [1, 2]
    assert results.model().index(0).data() == "T, B"
    pointed = heard(results.pointed_at)
    settle()
    QTest.mouseClick(results.viewport(), LEFT, PLAIN, results.visualRect(results.model().index(1)).center())
    assert pointed[-1] == (1,)


def test_the_index_is_built_in_slices_until_it_is_ready(stage):
    with patch.object(search, "prepare", side_effect=[False, False, True]) as prepare:
        indexer = IdleIndexer(stage.session, stage)
        assert prepare.call_count == 0
        indexer.resume()
        for _ in range(4):
            settle()
    assert prepare.call_count == 3
