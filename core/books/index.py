"""The one index file of all books."""

import sqlite3
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import resources
from core.books.finding import hits, stemming
from core.books.finding.chosen_books import ChosenBooks
from core.books.finding.questions import BookQueryReader
from core.books.found_outline import found_outline
from core.books.records import BookPage, BookPassage, Box, OutlineEntry, PageHit
from core.search.english import english
from core.search.query import KEPT_QUERIES, Query

# `add_pages` is quickest with about this many at a time.
PAGES_AT_A_TIME = 64
# Raise it when pages are read or filed differently. An index of another format is emptied, to be made again.
FORMAT = 4
WAIT_SECONDS = 30
CACHE_KILOBYTES = 8000
ROWS_AT_A_TIME = 128
UNDER = " › "
BOX = struct.Struct("<4e")
# Each batch of passages is numbered from a multiple of 8, so that its `bits` can be appended as whole bytes.
# `first` is how many empty bytes come before them.
TABLES = {
    "books": "(key INTEGER PRIMARY KEY, id TEXT UNIQUE, pages, passages)",
    "pages": "(book, page, printed, PRIMARY KEY (book, page)) WITHOUT ROWID",
    "passages": """(book, number, page, place, out_of, opens, bookmarked, stems, title, boxes, heading, text,
        UNIQUE (book, number))""",
    "postings": "(book, key, first, bits, PRIMARY KEY (book, key)) WITHOUT ROWID",
    "words": "(word PRIMARY KEY, count) WITHOUT ROWID",
}
ADD_POSTINGS = """INSERT INTO postings VALUES {} ON CONFLICT (book, key) DO UPDATE
    SET bits = CAST(bits || zeroblob(excluded.first - first - length(bits)) || excluded.bits AS BLOB)"""
COUNT_WORDS = "INSERT INTO words VALUES {} ON CONFLICT (word) DO UPDATE SET count = count + excluded.count"


class BookIndex:
    """For one thread. Several processes may have the file open; a damaged one raises `sqlite3.DatabaseError`."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        self._chosen: tuple[object, ChosenBooks] | None = None
        self._answers = lru_cache(KEPT_QUERIES)(self._find_answers)
        try:
            self._prepare()
        except sqlite3.Error:
            self.close()
            raise

    def _prepare(self) -> None:
        # With a write-ahead log, a keystroke never waits for the process that is indexing.
        self._database.execute("PRAGMA journal_mode=WAL")
        self._database.execute("PRAGMA synchronous=NORMAL")
        # The text of a removed book must not linger in the file. Not every build of SQLite sees to that by default.
        self._database.execute("PRAGMA secure_delete=ON")
        self._database.execute(f"PRAGMA cache_size=-{CACHE_KILOBYTES}")
        # A statement of many rows keeps a journal of its own, which would be a temporary file.
        self._database.execute("PRAGMA temp_store=MEMORY")
        # Stems are stored, so another way of reading English is another format too.
        wanted = zlib.crc32((resources.ROOT / "english.toml").read_bytes(), FORMAT) >> 1
        if self._value("PRAGMA user_version") != wanted:
            with self._writing():
                if self._value("PRAGMA user_version") != wanted:
                    for name, columns in TABLES.items():
                        self._database.execute(f"DROP TABLE IF EXISTS {name}")
                        self._database.execute(f"CREATE TABLE {name} {columns}")
                    self._database.execute(f"PRAGMA user_version={wanted}")

    def close(self) -> None:
        self._database.close()

    def add_pages(self, book_id: str, pages: Iterable[BookPage]) -> None:
        """All of them or none. Pages that are there already are passed over."""
        pages = list(pages)
        with self._writing():
            self._database.execute("INSERT OR IGNORE INTO books VALUES (NULL, ?, 0, 0)", (book_id,))
            sql = "SELECT key, pages, passages FROM books WHERE id = ?"
            book, done, first = self._database.execute(sql, (book_id,)).fetchone()
            if pages := [page for page in pages if page.number > done]:
                numbers = ((book, page.number, page.printed) for page in pages)
                self._insert("INSERT INTO pages VALUES {}", numbers)
                end = first + (self._add_passages(book, first, pages) + 7) // 8 * 8
                sql = "UPDATE books SET pages = ?, passages = ? WHERE key = ?"
                self._database.execute(sql, (pages[-1].number, end, book))

    def _add_passages(self, book: int, first: int, pages: list[BookPage]) -> int:
        placed = [(page, place, passage) for page in pages for place, passage in enumerate(page.passages)]
        stemmed, words = stemming.stemmed([passage for _, _, passage in placed])
        members: dict[str, int] = defaultdict(int)
        rows = []
        above = self._value("SELECT title FROM passages WHERE book = ? ORDER BY number DESC LIMIT 1", book)
        for offset, ((page, place, passage), stems) in enumerate(zip(placed, stemmed, strict=True)):
            bit, title = 1 << offset, _title(passage)
            for key in stems.filed_under(title != above):
                members[key] |= bit
            where = book, first + offset, page.number, place, len(page.passages), title != above, passage.bookmarked
            boxes = b"".join(BOX.pack(*box) for box in passage.boxes)
            rows.append((*where, stems.packed(), title, boxes, passage.heading, passage.text))
            above = title
        self._insert("INSERT INTO passages VALUES {}", rows)
        self._insert(ADD_POSTINGS, _postings(book, first, members))
        self._insert(COUNT_WORDS, sorted(_counted(words).items()))
        return len(rows)

    def _insert(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        """`executemany` would wait for the interpreter's lock after every row, while another thread reads pages."""
        remaining = iter(rows)
        while some := list(islice(remaining, ROWS_AT_A_TIME)):
            marks = f"({','.join('?' * len(some[0]))})"
            self._database.execute(sql.format(",".join([marks] * len(some))), list(chain.from_iterable(some)))

    def pages_done(self, book_id: str) -> int:
        return int(self._value("SELECT pages FROM books WHERE id = ?", book_id) or 0)

    def has_text(self, book_id: str) -> bool:
        return bool(self._value("SELECT passages FROM books WHERE id = ?", book_id))

    def book_ids(self) -> list[str]:
        return [book for (book,) in self._database.execute("SELECT id FROM books ORDER BY key")]

    def printed_numbers(self, book_id: str) -> list[str]:
        """Of each page that is indexed, in order."""
        sql = "SELECT printed FROM pages JOIN books ON book = key WHERE id = ? ORDER BY page"
        return [printed for (printed,) in self._database.execute(sql, (book_id,))]

    def headings(self, book_id: str) -> list[OutlineEntry]:
        """An outline of the headings that were found on the pages."""
        sql = "SELECT page, title, heading FROM passages JOIN books ON book = key WHERE id = ? ORDER BY number"
        rows = self._database.execute(sql, (book_id,))
        return found_outline(
            (page, title.removesuffix(heading).removesuffix(UNDER), heading) for page, title, heading in rows if heading
        )

    def remove(self, book_id: str) -> None:
        with self._writing():
            book = self._value("SELECT key FROM books WHERE id = ?", book_id)
            texts = self._database.execute("SELECT heading, text FROM passages WHERE book = ?", (book,))
            words = _counted(chain.from_iterable(stemming.written_words(*row) for row in texts))
            self._insert(COUNT_WORDS, ((word, -count) for word, count in words.items()))
            self._database.execute("DELETE FROM words WHERE count <= 0")
            for table in ("postings", "passages", "pages"):
                self._database.execute(f"DELETE FROM {table} WHERE book = ?", (book,))
            self._database.execute("DELETE FROM books WHERE key = ?", (book,))

    def search(self, question: str, book_ids: Collection[str], limit: int = 5) -> list[PageHit]:
        """Best first, and each page once."""
        with self._reading(book_ids) as books:
            return list(self._answers(books, BookQueryReader(books).question(question), limit))

    def _find_answers(self, books: ChosenBooks, query: Query, limit: int) -> list[PageHit]:
        return [self._hit(books, found) for found in hits.for_question(books, query, limit)]

    def best_pages(self, name: str, words: Iterable[str], book_ids: Collection[str], limit: int = 5) -> list[PageHit]:
        """The pages about a card, best first. `words` are its other names, its everyday words and its summary."""
        with self._reading(book_ids) as books:
            return [self._hit(books, found) for found in hits.for_card(books, name, words, limit)]

    def _hit(self, books: ChosenBooks, found: hits.Found) -> PageHit:
        candidate = found.candidate
        book, _, number = books.place_of(candidate.position)
        sql = """SELECT printed, title, heading, boxes, text FROM passages JOIN pages USING (book, page)
            WHERE book = ? AND number = ?"""
        printed, title, heading, packed, text = self._database.execute(sql, (book, number)).fetchone()
        lines, stems = hits.matching_lines(text, found), found.ranker.marked_stems(candidate)
        # A heading that recurs, such as "Actions", says little without the one above it.
        title = title if books.recurs(stemming.name_key(candidate.stemmed.heading, stemming.OPENS)) else heading
        boxes = tuple(map(Box._make, BOX.iter_unpack(packed)))
        return PageHit(candidate.book, candidate.page, printed, title, lines, stems, boxes, found.answers, found.score)

    def _value(self, sql: str, *parameters: object) -> str | int | None:
        row = self._database.execute(sql, parameters).fetchone()
        return row[0] if row else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._chosen = None
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _reading(self, book_ids: Collection[str]) -> Iterator[ChosenBooks]:
        with self._database:
            self._database.execute("BEGIN")
            state = self._value("PRAGMA data_version"), frozenset(book_ids)
            if not self._chosen or self._chosen[0] != state:
                self._answers.cache_clear()
                self._chosen = state, ChosenBooks(self._database, state[1])
            yield self._chosen[1]


def _title(passage: BookPassage) -> str:
    return UNDER.join(filter(None, dict.fromkeys((*passage.parents[-1:], passage.heading))))


def _counted(words: Iterable[str]) -> dict[str, int]:
    stop_words = english().stop_words
    return {word: count for word, count in Counter(words).items() if word.isalpha() and word not in stop_words}


def _postings(book: int, first: int, members: dict[str, int]) -> Iterator[tuple[int, str, int, bytearray]]:
    """`sqlite3` takes a bytearray as it is, but looks for an adapter for bytes."""
    for key in sorted(members):
        octets = members[key].to_bytes((members[key].bit_length() + 7) // 8, "little")
        bits = octets.lstrip(b"\0")
        yield book, key, first // 8 + len(octets) - len(bits), bytearray(bits)
