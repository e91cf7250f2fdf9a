"""The reference: shelves, pages and search results."""

from typing import NamedTuple

from core.engine import effects, powers, roster
from core.model.names import listed
from core.model.records import Combatant, Mark, OwnCard
from core.packs import pages
from core.packs.library import is_playable
from core.packs.pages import Page
from core.packs.vocabulary import GAMES
from core.reference import search
from core.table import Table

PINS = "Pins"
SHELVES = ("Tilts", "Hazards", "Disciplines", "Clans", "Rules", "Tables", "Gear", PINS)


class Listing(NamedTuple):
    card: str
    name: str
    game: str
    heading: str
    summary: str


class CardView(NamedTuple):
    id: str
    name: str
    shelf: str
    game: str
    page: Page
    in_play: str
    playable: bool
    usable: bool
    pinned: bool
    note: str
    book_page: str


def _mark(table: Table, card_id: str) -> Mark:
    return next((mark for mark in table.now.all(Mark) if mark.card == card_id), None) or Mark(id=0, card=card_id)


def _listing(table: Table, card_id: str) -> Listing:
    game = card_id.partition("/")[0]
    entry = table.now.library.entries(game).get(card_id) or {"name": table.now.card(card_id).name}
    heading = GAMES.get(game, game) + " · environmental" * entry.get("environmental", False)
    summary = pages.without_links(entry.get("summary", ""))
    return Listing(card_id, entry["name"], GAMES.get(game, game), heading, summary)


def main_shelves(table: Table) -> list[str]:
    return list(table.now.rules.shelves)


def shelf(table: Table, name: str) -> list[Listing]:
    play = table.now
    if name == PINS:
        return [_listing(table, mark.card) for mark in play.all(Mark) if mark.pinned]
    games = play.library.games_from(table.ruleset)
    entries = [
        entry
        for game in games
        for entry in play.library.entries(game).values()
        if entry.get("shelf") == name and "parent" not in entry
    ]
    entries.sort(key=lambda one: (games.index(one["id"].partition("/")[0]), "environmental" in one, one["name"]))
    return [_listing(table, entry["id"]) for entry in entries]


def find(table: Table, words: str) -> list[Listing]:
    """The Storyteller's own cards and notes are searched too."""
    typed, play = words.strip().casefold(), table.now
    if not typed:
        return []
    own = [one.card for one in play.all(OwnCard) if one.entry["name"].casefold().startswith(typed)]
    noted = [mark.card for mark in play.all(Mark) if len(typed) > 2 and typed in mark.note.casefold()]
    return [_listing(table, one) for one in dict.fromkeys([*own, *search(table.ruleset).find(words, 8), *noted])]


def card(table: Table, card_id: str) -> CardView:
    play = table.now
    found = play.card(play.card(card_id).page)
    targets = [roster.target_of(play, effect.host) for effect in effects.present(play) if effect.card == found.id]
    names = [play.name(one) if isinstance(one, Combatant) else roster.place_name(one) for one in targets if one]
    entry, mark = play.library.entries(found.game).get(found.id), _mark(table, found.id)
    return CardView(
        id=found.id,
        name=found.name,
        shelf=found.shelf,
        game=GAMES.get(found.game, found.game),
        page=pages.page(found, play.library, [name for name in play.rules.options if play.option(name)]),
        in_play=f"on {listed(names) if len(names) <= 3 else f'{len(names)} here'} now" if names else "",
        playable=is_playable(entry) if entry else any(own.card == found.id for own in play.all(OwnCard)),
        usable=found.game == table.ruleset and powers.usable(found),
        pinned=mark.pinned,
        note=mark.note,
        book_page=mark.page,
    )
