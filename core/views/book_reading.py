"""A chronicle's books as the window finds and reads them."""

import re
from contextlib import closing

from core.books.catalog import Book
from core.books.page_records import PageSize, Pixels
from core.books.page_server import PageServer
from core.books.records import FEWEST_BOOKMARKS, WHOLE_PAGE, OutlineEntry, PageHit
from core.books.shelf import Shelf
from core.chronicle import OpenChronicle
from core.packs.pages import without_links
from core.views import book_marks, reference
from core.views.book_marks import BookPlace
from core.views.book_words import SOFT_HYPHEN, Box, PageWords
from core.views.reference import ShelfEntry

MOST_HITS = 4
MOST_HEADINGS = 4
SHORTEST_QUESTION = 3
PINNED_PAGES = "Your books"
GONE = "A book that was removed"
PAGE_WORD = re.compile(r"^(page|pp?\.?)\s*", re.IGNORECASE)


class BookReading:
    """`words`, `sketch`, `draw` and `outline` wait for the child process. The rest is quick."""

    def __init__(self, table: OpenChronicle, shelf: Shelf) -> None:
        self._table, self._shelf = table, shelf
        self.server = PageServer(shelf)
        self._books: dict[str, Book] = {}
        self._question = ""
        self._printed: dict[Book, list[str]] = {}
        self._sizes: dict[Book, list[PageSize]] = {}
        self._headings: dict[Book, list[OutlineEntry]] = {}
        self._usual_lines: dict[str, float] = {}
        # The columns of the left and the right page that were last read in each book.
        self._columns: dict[str, dict[int, list[Box]]] = {}

    def titles(self) -> dict[str, str]:
        """The books that this chronicle uses now, by id."""
        before, self._books = self._books, {book.id: book for book in self._shelf.books()}
        if before.keys() - self._books.keys():
            # On Windows, a file that is held open cannot be deleted.
            self.server.close()
        return self._used()

    def _used(self) -> dict[str, str]:
        game, choices = self._table.ruleset, self._table.state.chronicle.books
        return {book.id: book.title for book in self._books.values() if book.is_used_by(game, choices)}

    def title(self, book_id: str) -> str:
        return book.title if (book := self._books.get(book_id)) else GONE

    def _printed_numbers(self, book_id: str) -> list[str]:
        if (book := self._books.get(book_id)) is None:
            return []
        if len(self._printed.get(book, ())) < (book.pages or 1_000_000):
            self._printed[book] = self._shelf.query(lambda index: index.printed_numbers(book_id))
        return self._printed[book]

    def page_count(self, book_id: str) -> int:
        return (book.pages or len(self._printed_numbers(book_id))) if (book := self._books.get(book_id)) else 0

    def printed(self, place: BookPlace) -> str:
        if place.hit:
            return place.hit.printed
        return next(iter(self._printed_numbers(place.book)[place.page - 1 : place.page]), str(place.page))

    def citation(self, place: BookPlace) -> str:
        return f"{self.title(place.book)}, p. {self.printed(place)}"

    def page_printed(self, book_id: str, typed: str) -> int | None:
        """The page that bears this number, or else the one with that number in the file."""
        wanted = PAGE_WORD.sub("", typed.strip()).casefold()
        numbers = [one.casefold() for one in self._printed_numbers(book_id)]
        if wanted in numbers:
            # A cover without a number is called by its place in the file, which a later page may bear in print.
            return len(numbers) - numbers[::-1].index(wanted)
        is_in_file = wanted.isdecimal() and len(wanted) < 7 and 1 <= int(wanted) <= self.page_count(book_id)
        return int(wanted) if is_in_file else None

    def search(self, question: str) -> list[PageHit]:
        # Listing the books reads their folder, which one more letter is no reason to do again.
        if not self._question or question[:-1] != self._question:
            self.titles()
        self._question = question
        if len(question.strip()) < SHORTEST_QUESTION:
            return []
        return self._shelf.search(question, list(self._used()), MOST_HITS)

    def pages_about(self, card_id: str, only_in: str = "") -> list[BookPlace]:
        card, ids = self._table.state.card(card_id), [only_in] if only_in else list(self.titles())
        words = (*card.aka, *card.words, without_links(card.summary))
        hits = self._shelf.query(lambda index: index.best_pages(card.name, words, ids))
        return [BookPlace(hit.book, hit.page, hit) for hit in hits]

    def page_of_card(self, card_id: str) -> BookPlace | None:
        """The page that was chosen for it, the one whose number is noted on it, or else the best that is no guess."""
        found, used = self.pages_about(card_id), self.titles()
        chosen = book_marks.chosen_page(self._table, card_id)
        if chosen and chosen.book not in self._books:
            chosen = None
        noted = reference.card(self._table, card_id).book_page
        book = next(iter(used)) if len(used) == 1 else found[0].book if found else ""
        if not chosen and noted and (page := self.page_printed(book, noted)):
            chosen = BookPlace(book, page)
        if chosen:
            return self.at_clipping(chosen, card_id) or next((one for one in found if one[:2] == chosen[:2]), chosen)
        return next((one for one in found if one.hit and one.hit.answers), None)

    def at_clipping(self, place: BookPlace, card_id: str = "") -> BookPlace | None:
        """The page, marked at the text that was clipped from it for that card."""
        for one in book_marks.clippings(self._table):
            if one.card == card_id and one.source[:2] == place[:2]:
                hit = PageHit(*place[:2], self.printed(place), "", one.text, frozenset(), (WHOLE_PAGE,), True, 0)
                return place._replace(hit=hit)
        return None

    def pinned_pages(self) -> list[ShelfEntry]:
        self.titles()
        return [
            ShelfEntry(one.link, " · ".join([self.citation(one), *self._headings_on(one)]), "", PINNED_PAGES, "")
            for one in book_marks.pins(self._table)
        ]

    def _headings_on(self, place: BookPlace) -> list[str]:
        """Those that begin on the page, or else the one that it continues."""
        if (book := self._books.get(place.book)) is None:
            return []
        if book not in self._headings:
            self._headings[book] = self._shelf.query(lambda index: index.headings(place.book))
        begun = [one for one in self._headings[book] if one.page <= place.page]
        return [one.title for one in [one for one in begun if one.page == place.page] or begun[-1:]][:MOST_HEADINGS]

    def _size(self, place: BookPlace) -> PageSize:
        if (book := self._shelf.book(place.book)) not in self._sizes:
            self._sizes[book] = self.server.sizes(place.book)
        sizes = self._sizes[book]
        return sizes[min(place.page, len(sizes)) - 1]

    def words(self, place: BookPlace) -> PageWords:
        found = self.server.words(place.book, place.page)
        texts = [word.text + SOFT_HYPHEN if word.is_hyphenated else word.text for word in found]
        words = PageWords(*self._size(place), texts, [Box(*word[1:5]) for word in found])
        self._columns.setdefault(place.book, {})[place.page % 2] = words.columns
        self._usual_lines[place.book] = words.usual_line
        return words

    def sketch(self, place: BookPlace) -> PageWords:
        """A page without words, laid out like the last one read, so that its picture need not wait for them."""
        if not (known := self._columns.get(place.book)):
            return self.words(place)
        sketch = PageWords(*self._size(place), (), (), is_sketch=True)
        sketch.columns = known.get(place.page % 2) or known[1 - place.page % 2]
        sketch.usual_line = self._usual_lines[place.book]
        return sketch

    def draw(self, place: BookPlace, scale: float) -> Pixels:
        return self.server.draw(place.book, place.page, scale)

    def outline(self, book_id: str) -> list[OutlineEntry]:
        """The book's bookmarks, or else the headings that were found in it."""
        if len(bookmarks := self.server.outline(book_id)) >= FEWEST_BOOKMARKS:
            return bookmarks
        with closing(self._shelf):
            return self._shelf.query(lambda index: index.headings(book_id)) or bookmarks
