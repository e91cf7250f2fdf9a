"""Some books of the index, read as one long run of passages."""

import sqlite3
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from core.books.finding.stemming import IN_A_NAME, StemmedPassage, name_key
from core.search.index import Stems, rarity
from core.search.query import LAST_CHARACTER

KEPT_SETS = 512
KEPT_PASSAGES = 512
KEPT_STARTS = 32


class Candidate(NamedTuple):
    """`on_its_page` are the positions of all its page's passages. It `opens` a section if it is the first in it."""

    book: str
    page: int
    position: int
    on_its_page: range
    stemmed: StemmedPassage
    stems: frozenset[str]
    in_a_row: str
    opens: bool
    bookmarked: bool


class ChosenBooks:
    """Holds for as long as the index does not change. The next keystroke asks for much the same, so it keeps that."""

    def __init__(self, database: sqlite3.Connection, book_ids: Collection[str]) -> None:
        self._database = database
        self._books: list[tuple[int, int, str]] = []
        self._starts: dict[int, int] = {}
        self.size = 0
        for key, book_id, passages in database.execute("SELECT key, id, passages FROM books ORDER BY key"):
            if book_id in book_ids and passages:
                self._books.append((self.size, key, book_id))
                self._starts[key] = self.size
                self.size += passages
        keys = ", ".join(map(str, self._starts))
        self._postings = f"SELECT book, first, bits FROM postings WHERE book IN ({keys}) AND key = ?"
        self._filed = lru_cache(KEPT_SETS)(self._read_postings)
        self.candidate = lru_cache(KEPT_PASSAGES)(self._read_candidate)
        self.words_starting = lru_cache(KEPT_STARTS)(self._read_words)

    def members(self, key: str) -> int:
        """A bit for each passage that is filed under the key."""
        return self._filed(key)[0]

    def count(self, stem: str) -> int:
        return self._filed(stem)[1]

    def rarity(self, stem: str) -> float:
        return rarity(self.count(stem), self.size)

    def is_in_a_name(self, stem: str) -> bool:
        return bool(self.count(stem + IN_A_NAME))

    def is_phrase(self, pair: Stems) -> bool:
        return bool(self.named(pair))

    def named(self, stems: Stems) -> int:
        """The passages whose heading or lead is just these stems."""
        # Those that have each stem in a name are known already, and mostly there are none.
        in_names = -1
        for stem in stems:
            if not (in_names := in_names & self.members(stem + IN_A_NAME)):
                return 0
        return self.members(name_key(stems))

    def octets(self, stems: Iterable[str]) -> dict[str, bytearray]:
        """As `members`, for the stems that have any."""
        return {stem: octets for stem in stems if (octets := self._filed(stem)[2])}

    def book_by_book(self, members: int) -> Iterator[tuple[int, int]]:
        """For each book that has any, its first position and its members counted from there."""
        octets = members.to_bytes(self.size // 8, "little")
        for start, end in pairwise([*self._starts.values(), self.size] if members else []):
            if some := int.from_bytes(octets[start // 8 : end // 8], "little"):
                yield start, some

    def recurs(self, key: str) -> bool:
        """Whether several passages are filed under the key. It reads no more books than it takes to tell."""
        with closing(self._database.execute(self._postings, (key,))) as rows:
            counts = (int.from_bytes(bits).bit_count() for _, _, bits in rows)
            return any(total > 1 for total in accumulate(counts))

    def text_of(self, position: int) -> str:
        key, _, number = self.place_of(position)
        sql = "SELECT text FROM passages WHERE book = ? AND number = ?"
        return str(self._database.execute(sql, (key, number)).fetchone()[0])

    def place_of(self, position: int) -> tuple[int, str, int]:
        """The book's key and id, and the passage's number in it."""
        start, key, book_id = self._books[bisect_right(self._books, position, key=itemgetter(0)) - 1]
        return key, book_id, position - start

    def _read_postings(self, key: str) -> tuple[int, int, bytearray]:
        if not (rows := self._database.execute(self._postings, (key,)).fetchall()):
            return 0, 0, bytearray()
        octets = bytearray(self.size // 8)
        for book, first, bits in rows:
            start = self._starts[book] // 8 + first
            octets[start : start + len(bits)] = bits
        members = int.from_bytes(octets, "little")
        return members, members.bit_count(), octets

    def _read_candidate(self, position: int) -> Candidate:
        key, book_id, number = self.place_of(position)
        sql = "SELECT page, place, out_of, stems, opens, bookmarked FROM passages WHERE book = ? AND number = ?"
        if not (row := self._database.execute(sql, (key, number)).fetchone()):
            raise sqlite3.DatabaseError("The index has lost a passage.")
        page, place, out_of, packed, opens, bookmarked = row
        stemmed = StemmedPassage.unpacked(packed)
        stems = frozenset(stemmed.heading).union(stemmed.lead, *stemmed.parents, *stemmed.sentences)
        in_a_row = " " + packed.replace("\n", " \n ").replace("|", " | ")
        on_its_page = range(position - place, position - place + out_of)
        return Candidate(book_id, page, position, on_its_page, stemmed, stems, in_a_row, opens, bookmarked)

    def _read_words(self, start: str, limit: int) -> list[str]:
        """The commonest first. They are of all the books, and so may be in none of these."""
        sql = "SELECT word FROM words WHERE word >= ? AND word < ? ORDER BY count DESC LIMIT ?"
        return [word for (word,) in self._database.execute(sql, (start, start + LAST_CHARACTER, limit))]
