"""The built-in cards. A game's packs are read, and a card is built, only when first wanted. The tests check them."""

import contextlib
import copy
import json
import marshal
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import resources
from core import disk, paths
from core.game_list import CARD_LABELS, GAMES
from core.packs.schema.cards import PACK_FORMAT, Card
from core.packs.schema.vocabulary import slug
from core.text.matching import name_key
from core.version import __version__

RawCard = dict[str, Any]
T = TypeVar("T")
ON_SHELVES = ("id", "name", "shelf", "summary", "environmental")
OUTLINED = (*ON_SHELVES, "kind", "parent", "tray", "tile", "icon", "innate_to", "power")
# An outline says only whether a card has these.
NOTED = ("effect", "weapon")


def is_playable(entry: RawCard) -> bool:
    """Whether the Storyteller can put a card on somebody. Rules run by themselves, and powers are used."""
    if entry["kind"] in ("weapon", "armor"):
        return "tray" in entry
    return "effect" in entry and bool(entry.get("shelf")) and entry["kind"] in ("tilt", "hazard", "condition")


class Library:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.games = sorted(GAMES)
        self._entries: dict[str, dict[str, RawCard]] = {}
        self._outlines: dict[str, dict[str, RawCard]] = {}
        self._texts: dict[str, dict[str, str]] = {}
        self._cards: dict[str, Card] = {}
        self._ids_by_name: dict[str, dict[str, str]] = {}
        self._ids_by_parent: dict[str, dict[str, list[str]]] = {}
        self._under: Library | None = None
        self._last_overlaid: tuple[object, Library] | None = None
        self.overlay: Mapping[str, RawCard] = {}

    def overlaid(self, entries: Mapping[str, RawCard]) -> "Library":
        """This library with users' cards added, or put in place of those with the same id."""
        if not entries:
            return self
        library = copy.copy(self)
        library.games = list(dict.fromkeys([*self.games, "own"]))
        library._entries, library._cards, library._under, library.overlay = {}, {}, self, entries
        library._ids_by_name, library._ids_by_parent, library._last_overlaid = {}, {}, None
        return library

    def overlaid_once(self, source: object, entries: Callable[[], Mapping[str, RawCard]]) -> "Library":
        """As `overlaid`, but kept for as long as `source` is the very same object."""
        if self._last_overlaid is None or self._last_overlaid[0] is not source:
            self._last_overlaid = source, self.overlaid(entries())
        return self._last_overlaid[1]

    def entries(self, game: str) -> dict[str, RawCard]:
        """A game's cards by id, unchecked, in the order of their packs."""
        if game not in self._entries and self._under:
            self._entries[game] = {**self._under.entries(game), **self._added_to(game)}
        elif game not in self._entries:
            cards = json.loads(f"[{','.join(self._texts_of(game).values())}]")
            self._entries[game] = {entry["id"]: entry for entry in cards}
            self._texts.pop(game, None)
            self._outlines.pop(game, None)
        return self._entries[game]

    def entry(self, card_id: str) -> RawCard | None:
        """One card, without parsing the rest of its game's."""
        game = card_id.partition("/")[0]
        if self._under:
            return self.overlay.get(card_id) or self._under.entry(card_id)
        if game in self._entries:
            return self._entries[game].get(card_id)
        text = self._texts_of(game).get(card_id)
        return json.loads(text) if text else None

    def _texts_of(self, game: str) -> dict[str, str]:
        if game not in self._texts:
            self._texts[game] = self._cached(game, game, lambda: _as_texts(self._packs(game)))
        return self._texts[game]

    def outline(self, game: str) -> dict[str, RawCard]:
        """At least the fields in `OUTLINED` and `NOTED`, which are all that the first screen looks through."""
        if game in self._entries:
            return self._entries[game]
        if self._under:
            return {**self._under.outline(game), **self._added_to(game)}
        if game not in self._outlines:
            self._outlines[game] = self._cached(game, f"outline-{game}", lambda: _outlined(self.entries(game)))
        return self._outlines[game]

    def shelved(self, game: str) -> dict[str, RawCard]:
        """Enough to list a game's shelves. It spares start-up reading the games that are not being played."""
        if self._under:
            return {**self._under.shelved(game), **self._added_to(game)}
        in_memory = self._entries.get(game) or self._outlines.get(game)
        return in_memory or self._cached(game, f"shelves-{game}", lambda: _shelved(self.entries(game)))

    def _packs(self, game: str) -> list[Path]:
        return sorted((self._folder / game / "packs").rglob("*.toml"))

    def _cached(self, game: str, name: str, make: Callable[[], dict[str, T]]) -> dict[str, T]:
        """As with Python's bytecode, the cache holds while the packs keep their sizes and times, so they go unread."""
        if game not in self.games:
            return {}
        stamps = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, self._packs(game))]
        digest = zlib.crc32(repr((__version__, sys.version, ON_SHELVES, OUTLINED, NOTED, stamps)).encode())
        cached = paths.folder("cache") / f"{name}-{digest:x}.cache"
        with contextlib.suppress(OSError, EOFError, TypeError, ValueError):
            found: dict[str, T] = marshal.loads(cached.read_bytes())
            return found
        found = make()
        with contextlib.suppress(OSError):
            for stale in cached.parent.glob(f"{name}-*"):
                stale.unlink()
            disk.write(cached, marshal.dumps(found))
        return found

    def _added_to(self, game: str) -> dict[str, RawCard]:
        return {card_id: entry for card_id, entry in self.overlay.items() if card_id.startswith(f"{game}/")}

    def find(self, card_id: str) -> Card | None:
        if self._under and card_id not in self.overlay:
            return self._under.find(card_id)
        if card_id not in self._cards:
            entry = self.entry(card_id)
            if entry is None:
                return None
            self._cards[card_id] = Card.from_data(entry)
        return self._cards[card_id]

    def games_from(self, first: str) -> list[str]:
        return sorted(self.games, key=lambda game: (game != first, game != "own", list(CARD_LABELS).index(game)))

    def playable(self, game: str) -> Iterator[RawCard]:
        """What can be put in play in `game`: not another game's gear, nor an effect whose name a nearer game has."""
        taken: set[str] = set()
        for other in self.games_from(game):
            entries = [entry for entry in self.entries(other).values() if is_playable(entry)]
            for entry in entries:
                if other in (game, "own") or not (
                    name_key(entry["name"]) in taken or entry["kind"] in ("weapon", "armor")
                ):
                    yield entry
            taken |= {name_key(entry["name"]) for entry in entries if other != "own"}

    def cards(self, game: str) -> list[Card]:
        return [card for card_id in self.entries(game) if (card := self.find(card_id))]

    def children(self, card: Card) -> list[Card]:
        if card.game not in self._ids_by_parent:
            by_parent = self._ids_by_parent[card.game] = {}
            for card_id, entry in self.entries(card.game).items():
                by_parent.setdefault(entry.get("parent", ""), []).append(card_id)
        ids = self._ids_by_parent[card.game].get(card.slug, [])
        return [child for card_id in ids if (child := self.find(card_id))]

    def lineage(self, card: Card) -> list[Card]:
        """A card, then its path, then its Discipline."""
        found = [card]
        while found[-1].parent and (parent := self.find(card.sibling(found[-1].parent))):
            found.append(parent)
        return found

    def linked(self, reference: str, game: str) -> str | None:
        """The id of the card that a link names, by id or by name."""
        for other in self.games_from(game):
            entries = self.entries(other)
            by_id = next((one for one in (reference, f"{other}/{reference}") if one in entries), None)
            # A card keeps its id when it is renamed, so a link by its former name finds it by that.
            former = f"{other}/{slug(reference)}"
            if found := by_id or self._named(other).get(name_key(reference)) or (former in entries and former):
                return found
        return None

    def _named(self, game: str) -> dict[str, str]:
        """Of two cards with one name, the one on a shelf wins, and then the earlier."""
        if game not in self._ids_by_name:
            entries = sorted(self.entries(game).values(), key=lambda entry: not entry.get("shelf"))
            self._ids_by_name[game] = {name_key(entry["name"]): entry["id"] for entry in reversed(entries)}
        return self._ids_by_name[game]


@cache
def built_in() -> Library:
    return Library(resources.GAMES)


def _as_texts(packs: list[Path]) -> dict[str, str]:
    return {
        entry["id"]: json.dumps(entry, separators=(",", ":")) for path in packs for entry in _parse(path.read_bytes())
    }


def _only(entry: RawCard, fields: tuple[str, ...]) -> RawCard:
    return {name: entry[name] for name in fields if name in entry}


def _outlined(entries: dict[str, RawCard]) -> dict[str, RawCard]:
    return {
        card_id: _only(entry, OUTLINED) | dict.fromkeys(_only(entry, NOTED), True) for card_id, entry in entries.items()
    }


def _shelved(entries: dict[str, RawCard]) -> dict[str, RawCard]:
    return {card_id: _only(entry, ON_SHELVES) for card_id, entry in entries.items() if "parent" not in entry}


def _parse(text: bytes) -> list[RawCard]:
    import tomllib

    pack = tomllib.loads(text.decode("utf-8-sig"))
    if pack["format"] != PACK_FORMAT:
        raise ValueError(f"The pack {pack['name']} has format {pack['format']}, not {PACK_FORMAT}.")
    return [{**entry, "id": f"{pack['ruleset']}/{entry['id']}"} for entry in pack.get("card", [])]
