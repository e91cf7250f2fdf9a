import random
import sqlite3
from contextlib import closing

import pypdfium2
import pytest
from made_books import rulebook

from core.books.finding.bitmaps import heaviest
from core.books.index import BookIndex
from core.books.records import BookPage, BookPassage
from core.books.text import read_pages


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    with pypdfium2.PdfDocument(rulebook(tmp_path_factory.mktemp("books") / "codex.pdf")) as document:
        return list(read_pages(document))


@pytest.fixture
def index(tmp_path, pages):
    with closing(BookIndex(tmp_path / "index.sqlite")) as index:
        index.add_pages("codex", pages[:3])
        index.add_pages("codex", pages[3:])
        yield index


def page(number, heading, text):
    return BookPage(number, str(number), (BookPassage(heading, text),))


@pytest.mark.parametrize(
    ("question", "printed", "heading"),
    [
        ("how long can she hold her breath", "11", "Drowning"),
        ("permanent", "11", "Drowning"),
        ("drowning", "11", "Drowning"),
        ("three-quarters cover", "12", "Barricades"),
        ("what does a bridge cost", "12", "Tolls"),
        ("barri", "12", "Barricades"),
        ("quiksand ", "11", "Quicksand"),
        ("quick sand", "11", "Quicksand"),
        ("ferryman stats", "14", "The Ferryman"),
    ],
)
def test_a_question_finds_its_page_and_not_the_contents(index, question, printed, heading):
    hit = index.search(question, ["codex"])[0]
    assert (hit.printed, hit.heading) == (printed, heading)


def test_a_hit_has_the_matching_lines_and_the_words_to_mark(index):
    hit = index.search("scorched yards", ["codex"])[0]
    assert hit.answers and hit.page == 3 and hit.lines.startswith("Everyone within ten yards")
    assert [word for word in hit.lines.split() if hit.marks(word)] == ["yards", "scorched,"]


@pytest.mark.parametrize(
    "question", ["wifi password of the bridge", "autofire", "", "the", '" OR * ', "\0", "x" * 9999, "é漢 9"]
)
def test_a_chance_meeting_of_words_is_no_answer(index, question):
    assert not any(hit.answers for hit in index.search(question, ["codex"]))


def test_only_the_chosen_books_are_searched(index):
    index.add_pages("other", [page(1, "Drowning", "Nobody drowns in the desert.")])
    assert {hit.book for hit in index.search("drowning", ["other"])} == {"other"}
    assert {hit.book for hit in index.search("drowning", ["other", "codex"])} == {"other", "codex"}
    assert index.search("drowning", []) == index.search("drowning", ["unknown"]) == []


def test_the_section_on_a_common_word_is_found_among_all_its_mentions(index):
    mentions = [page(number, "Damage Notes", "It deals damage. The damage is great.") for number in range(1, 200)]
    index.add_pages("long", [*mentions, page(200, "Damage", "Mark one box for each point.")])
    assert index.search("damage", ["long"])[0].page == 200


def test_a_cards_best_page_is_the_one_about_it(index):
    (hit, *_) = index.best_pages("Drowning", ["hold breath", "underwater"], ["codex"])
    assert (hit.printed, hit.answers) == ("11", True)
    assert not any(hit.answers for hit in index.best_pages("Rope Trick", ["illusion", "climb"], ["codex"]))


def test_a_reader_sees_what_another_connection_adds_and_removes(tmp_path, index):
    assert index.search("zeppelin", ["other"]) == []
    with closing(BookIndex(tmp_path / "index.sqlite")) as writer:
        writer.add_pages("other", [page(1, "Airships", "A zeppelin floats.")])
        assert index.search("zeppelin", ["other"])
        writer.remove("other")
    assert index.search("zeppelin", ["other"]) == [] and index.book_ids() == ["codex"]


def test_pages_are_added_once_and_removal_leaves_nothing(tmp_path, index, pages):
    before = index.search("lantern", ["codex"])
    index.add_pages("codex", pages)
    assert index.search("lantern", ["codex"]) == before and index.pages_done("codex") == 6
    assert index.printed_numbers("codex") == ["i", "ii", "11", "12", "13", "14"]
    index.remove("codex")
    with closing(sqlite3.connect(tmp_path / "index.sqlite")) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert not [name for name in tables if database.execute(f"SELECT * FROM {name}").fetchone()]


def test_an_index_of_another_format_is_emptied(tmp_path, index):
    with closing(sqlite3.connect(tmp_path / "index.sqlite")) as database:
        database.execute("PRAGMA user_version=1")
    with closing(BookIndex(tmp_path / "index.sqlite")) as again:
        assert again.pages_done("codex") == 0


def test_adding_sets_as_integers_agrees_with_adding_one_by_one():
    rng = random.Random(1)
    for _ in range(50):
        weighted = [(rng.getrandbits(90) & rng.getrandbits(90), rng.randrange(14)) for _ in range(rng.randrange(9))]
        sums = [sum(weight for members, weight in weighted if members >> place & 1) for place in range(90)]
        best = sorted((place for place in range(90) if sums[place]), key=lambda place: -sums[place])[:12]
        assert sorted(heaviest(weighted, 12)) == sorted(best)


def test_the_exact_phrase_comes_first_and_legal_pages_last(index):
    pages = [
        page(1, "Guard", "Use a reaction to spoil the roll. The reaction comes before the roll."),
        page(2, "Meetings", "Strangers who meet the party make reaction rolls, unless they were sent for."),
        page(3, "Copyright Notice", "Cover by the author. Cover design too."),
        page(4, "Cover", "A wall protects."),
    ]
    index.add_pages("other", pages)
    assert index.search("reaction rolls", ["other"])[0].page == 2
    assert [hit.page for hit in index.search("cover", ["other"]) if hit.answers] == [4]
    assert index.search("copyright", ["other"])[0].answers
    (hit,) = index.best_pages("Shooting: Cover and Concealment", [], ["other"])
    assert (hit.page, hit.answers) == (4, True)


def test_a_word_at_the_end_of_a_long_table_is_in_its_lines(tmp_path):
    table = "\n".join([*(f"Sword {number} gold" for number in range(40)), "Zweihander 90 gold"])
    with closing(BookIndex(tmp_path / "table.sqlite")) as index:
        index.add_pages("book", [page(1, "Prices", table)])
        assert "Zweihander 90" in index.search("zweihander ", ["book"])[0].lines


def test_a_heading_that_recurs_is_shown_with_the_one_above_it(index):
    def beast(number, name):
        return BookPage(number, str(number), (BookPassage("Actions", f"The {name} bites.", parents=(name,)),))

    index.add_pages("one", [beast(1, "Wyvern")])
    index.add_pages("other", [beast(1, "Basilisk")])
    assert index.search("wyvern", ["one"])[0].heading == "Actions"
    assert index.search("wyvern", ["one", "other"])[0].heading == "Wyvern › Actions"
