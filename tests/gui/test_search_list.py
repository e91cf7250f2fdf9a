"""The edges of the list under the search field, and of the cards that it shows."""

from driver import follow, look_up, press, settle

from core.commands import WriteNotes
from core.search.documents import Note, Passage
from core.views.search import SearchHit
from gui.features.search.results import Hit, ResultList
from gui.widgets import cards


def test_the_arrows_stop_at_both_ends_and_escape_empties_the_field(fight):
    look_up("damage from fire")
    press("Up")
    assert fight.search.current == 0
    press(*["Down"] * 12)
    assert fight.search.current == len(fight.search.hits) - 1 > 0
    assert fight.search.hits[-1].title in fight.search.accessibleDescription()
    press("Escape")
    assert (fight.search.text(), fight.search.hits) == ("", [])


def test_a_refused_line_stays_and_one_that_runs_puts_the_card_back(fight):
    look_up("blizzard\n")
    look_up("damage Nobodyatall 3 foo=1\n")
    assert fight.search.text() == "damage Nobodyatall 3 foo=1"
    press("Escape")
    look_up("blizzard\n")
    look_up("damage Dee 1")
    assert fight.search.hits[0].title == "Run"
    assert len([hit for hit in fight.search.hits if hit.show]) <= 2
    press("Return")
    assert (fight.search.text(), fight.reference.title.text()) == ("", "Blizzard")


def test_a_note_opens_where_it_was_written(fight):
    fight.session.do(WriteNotes(text="The quixl is in the safe."))
    fight.given('set Dee secret="Owes Zorblat"')
    settle()
    look_up("quixl\n")
    assert fight.side.pages["Notes"].isVisible()
    look_up("zorblat\n")
    assert fight.side.pages["Sheet"].isVisible()
    play = fight.session.table.state
    assert [play.name(who)[:3] for who in play.combatants if who.id == fight.session.selection.subject] == ["Dee"]


def test_rulings_fold_again_and_do_not_stay_open_on_the_next_card(fight):
    look_up("falling\n")
    browser = fight.reference.browser
    for arrow in "▾▸▾":
        follow(browser, "ruling")
        assert arrow in browser.toPlainText()
    look_up("grappling\n")
    assert "▾" not in browser.toPlainText()


def test_the_list_holds_the_rows_that_fit_and_wraps_only_the_first_answer(started, qtbot):
    results = ResultList(None)
    qtbot.addWidget(results)
    hit = Hit("search", "Title", "", "", print, lines=("word " * 200,))
    assert results.show_hits([hit._replace(lines=()), hit, hit._replace(title="Next")], 400, 1000) == 3
    bare, wrapped, elided = results.rows
    assert 2.5 < wrapped.line_heights[0] / elided.line_heights[0] < 3.5
    results.show_hits([bare.hit], 400, 1000)
    needed = results.rows[0].bottom
    assert [results.show_hits([bare.hit], 400, room) for room in (needed, needed - 1)] == [1, 0]


def test_a_note_is_shown_from_the_line_before_its_answer(started):
    lines = [f"<{number}>" for number in range(20)]
    marked = (Passage("", "<3>"),)
    html = cards.note(SearchHit("Docks", "", "", marked, marked, note=Note(1, None, "Docks", "\n".join(lines))))
    assert [number for number in range(20) if f"&lt;{number}&gt;" in html] == list(range(2, 15))
    assert html.count(cards.ANSWER_MARK) == 1
