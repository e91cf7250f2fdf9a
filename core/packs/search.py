"""Finds cards: by name first, then by everyday words, by misspelt name, and last by their text."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.model.names import loose
from core.packs.library import Library

LONGEST_QUERY = 200
MOST_SLIPS = 2
TEXT_FIELDS = (
    "summary",
    "note",
    "section",
    "power",
    "clans",
    "effect",
    "title",
    "rows",
    "text",
    "label",
    "results",
    "modifier",
)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose(text))


def _phrase(text: str) -> str:
    return " ".join(_words(text)).removeprefix("the ")


def _prose(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _prose(item)
    elif isinstance(value, dict):
        for name in (*TEXT_FIELDS, "pool", "failure", "botch", "discipline", "path"):
            yield from _prose(value.get(name))


class Misspellings:
    """Finds phrases from which a query, as the whole, a word or the beginning, is only a slip or two away."""

    def __init__(self, phrases: Iterable[tuple[str, int]]) -> None:
        self._phrases = list(phrases)
        self._by_length: dict[int, dict[str, set[int]]] = {}

    def _candidates(self, length: int) -> dict[str, set[int]]:
        if length not in self._by_length:
            candidates = self._by_length[length] = {}
            for phrase, owner in self._phrases:
                for candidate in (phrase, *phrase.split(), *[phrase[:length]] * (length > 4)):
                    if abs(len(candidate) - length) <= MOST_SLIPS:
                        candidates.setdefault(candidate, set()).add(owner)
        return self._by_length[length]

    def slips(self, typed: str) -> dict[int, int]:
        """The fewest slips for each owner of a phrase that is near enough."""
        allowed = 0 if len(typed) < 4 else 1 if len(typed) < 7 else MOST_SLIPS
        candidates = self._candidates(len(typed))
        near = process.extract(typed, list(candidates), scorer=OSA.distance, score_cutoff=allowed, limit=None)
        return {owner: int(slips) for candidate, slips, _ in reversed(near) for owner in candidates[candidate]}


class Search:
    def __init__(self, library: Library, game: str) -> None:
        self._game = game
        self._entries = [entry for entry in library.visible(game) if entry.get("shelf")]
        self._names = [(_phrase(entry["name"]), [*map(_phrase, entry.get("aka", []))]) for entry in self._entries]
        self._all_names = [" ".join([name, name.replace(" ", ""), *aka]) for name, aka in self._names]
        self._by_name = Misspellings((name, position) for position, (name, _) in enumerate(self._names))
        self._by_aka = Misspellings((one, position) for position, (_, aka) in enumerate(self._names) for one in aka)
        self._schools = [
            (_phrase(name), position)
            for position, entry in enumerate(self._entries)
            for name in (entry.get("power", {}).get("discipline"), entry.get("power", {}).get("path"))
            if name
        ]
        self._by_school = Misspellings(self._schools)
        self._foreign = {
            _phrase(one["name"])
            for one in self._entries
            if one["kind"] == "condition" and not one["id"].startswith(game)
        }

    def find(self, query: str, limit: int = 12) -> list[str]:
        """Card ids, best first."""
        typed = _phrase(query[:LONGEST_QUERY])
        if not typed:
            return []
        ranks = dict.fromkeys(self._by_aka.slips(typed), 9)
        ranks |= {position: 6 + slips for position, slips in self._by_name.slips(typed).items()}
        first_word = typed.split()[0]
        for position, names in enumerate(self._all_names):
            if first_word in names and (rank := self._rank(typed, *self._names[position])) is not None:
                ranks[position] = rank
        ranks |= dict.fromkeys(self._of_level(typed), 0)

        def order(position: int) -> tuple[int, bool, bool, int, int]:
            entry, (name, aka), rank = self._entries[position], self._names[position], ranks[position]
            native = entry["id"].startswith(f"{self._game}/")
            # "Haunting" and "The Haunting" are two cards.
            to_the_letter = rank == 0 and _words(entry["name"]) == _words(query[:LONGEST_QUERY])
            # What the chronicle's own game calls a thing comes before another game's condition of that name.
            our_word = native and typed in aka and typed in self._foreign
            return -1 if to_the_letter or our_word else rank, not native, "parent" in entry, len(name), position

        positions = sorted(ranks, key=order)
        if len(positions) < limit:
            positions += self._in_text(typed, limit)
        return [self._entries[position]["id"] for position in dict.fromkeys(positions)][:limit]

    def _of_level(self, typed: str) -> list[int]:
        """The powers that a query such as "presence 2" means."""
        if not (found := re.fullmatch(r"(\D{3,}?) ?(?:level )?([1-9])", typed)):
            return []
        named = [position for school, position in self._schools if f" {found[1]}" in f" {school}"]
        return [
            position
            for position in (*named, *self._by_school.slips(found[1]))
            if self._entries[position]["power"].get("level") == int(found[2])
        ]

    @staticmethod
    def _rank(typed: str, name: str, aka: list[str]) -> int | None:
        if typed in (name, name.replace(" ", "")):
            return 0
        if name.startswith(f"{typed} "):
            return 2
        if typed in aka:
            return 1 if " " in typed or len(typed) > 4 else 3
        if name.startswith(typed):
            return 2
        if all(f" {word}" in f" {name}" for word in typed.split()):
            return 4
        return 5 if any(f" {typed}" in f" {word}" for word in aka) else None

    @cached_property
    def _texts(self) -> sqlite3.Connection:
        index = sqlite3.connect(":memory:")
        index.execute("CREATE VIRTUAL TABLE cards USING fts5(names, body, tokenize='porter unicode61')")
        index.executemany(
            "INSERT INTO cards (rowid, names, body) VALUES (?, ?, ?)",
            [
                (position, " ".join([name, *aka]), loose(" ".join(_prose(entry))))
                for position, (entry, (name, aka)) in enumerate(zip(self._entries, self._names, strict=True))
            ],
        )
        return index

    def _in_text(self, typed: str, limit: int) -> list[int]:
        # Each word is quoted: FTS5 would read some of them as operators.
        match = " ".join(f'"{word}"' for word in typed.split()) + "*"
        sql = "SELECT rowid FROM cards WHERE cards MATCH ? ORDER BY bm25(cards, 8, 1) LIMIT ?"
        found = [position for (position,) in self._texts.execute(sql, (match, limit * 4))]
        return sorted(found, key=lambda position: not self._entries[position]["id"].startswith(f"{self._game}/"))
