"""Finds cards: by name first, then by everyday words, by misspelt name, and last by their text."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any

from rapidfuzz.distance import OSA

from core.model.names import loose
from core.packs.library import Library, RawCard

LONGEST_QUERY = 200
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


def _slips(typed: str, name: str) -> int | None:
    """The typing slips between `typed` and the name, a word of it or its beginning, if few enough to forgive."""
    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 7 else 2
    candidates = [name, *name.split()] + [name[: len(typed)]] * (len(typed) > 4)
    slips = min(OSA.distance(typed, candidate, score_cutoff=allowed) for candidate in candidates)
    return slips if slips <= allowed else None


class Search:
    def __init__(self, library: Library, game: str) -> None:
        self._game = game
        self._entries = [entry for entry in library.visible(game) if entry.get("shelf")]
        self._names = [(_phrase(entry["name"]), [*map(_phrase, entry.get("aka", []))]) for entry in self._entries]
        self._foreign = {
            _phrase(one["name"])
            for one in self._entries
            if one["kind"] == "condition" and not one["id"].startswith(game)
        }
        self._index: sqlite3.Connection | None = None

    def find(self, query: str, limit: int = 12) -> list[str]:
        """Card ids, best first."""
        typed = _phrase(query[:LONGEST_QUERY])
        if not typed:
            return []
        ranked = []
        for position, (entry, (name, aka)) in enumerate(zip(self._entries, self._names, strict=True)):
            rank = 0 if self._is_level(typed, entry) else self._rank(typed, name, aka)
            if rank == 0 and _words(entry["name"]) == _words(query[:LONGEST_QUERY]):
                # "Haunting" and "The Haunting" are two cards.
                rank = -1
            # What the chronicle's own game calls a thing comes before another game's condition of that name.
            if (
                rank is not None
                and typed in aka
                and entry["id"].startswith(f"{self._game}/")
                and typed in self._foreign
            ):
                rank = -1
            if rank is not None:
                ranked.append(
                    (rank, not entry["id"].startswith(f"{self._game}/"), "parent" in entry, len(name), position)
                )
        positions = [position for *_, position in sorted(ranked)]
        if len(positions) < limit:
            positions += self._in_text(typed, limit)
        return [self._entries[position]["id"] for position in dict.fromkeys(positions)][:limit]

    @staticmethod
    def _is_level(typed: str, entry: RawCard) -> bool:
        """Whether a query such as "presence 2" means this power."""
        found = re.fullmatch(r"(\D{3,}?) ?(?:level )?([1-9])", typed)
        power = entry.get("power")
        if not found or not power or power.get("level") != int(found[2]):
            return False
        names = filter(None, [_phrase(power["discipline"]), _phrase(power.get("path", ""))])
        return any(f" {found[1]}" in f" {name}" or _slips(found[1], name) is not None for name in names)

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
        if any(f" {typed}" in f" {word}" for word in aka):
            return 5
        if (slips := _slips(typed, name)) is not None:
            return 6 + slips
        return 9 if any(_slips(typed, word) is not None for word in aka) else None

    def _in_text(self, typed: str, limit: int) -> list[int]:
        if self._index is None:
            self._index = sqlite3.connect(":memory:")
            self._index.execute("CREATE VIRTUAL TABLE cards USING fts5(names, body, tokenize='porter unicode61')")
            self._index.executemany(
                "INSERT INTO cards (rowid, names, body) VALUES (?, ?, ?)",
                [
                    (position, " ".join([name, *aka]), loose(" ".join(_prose(entry))))
                    for position, (entry, (name, aka)) in enumerate(zip(self._entries, self._names, strict=True))
                ],
            )
        # Each word is quoted: FTS5 would read some of them as operators.
        match = " ".join(f'"{word}"' for word in typed.split()) + "*"
        sql = "SELECT rowid FROM cards WHERE cards MATCH ? ORDER BY bm25(cards, 8, 1) LIMIT ?"
        found = [position for (position,) in self._index.execute(sql, (match, limit * 4))]
        return sorted(found, key=lambda position: not self._entries[position]["id"].startswith(f"{self._game}/"))
