"""Reading the reference without a chronicle."""

from functools import lru_cache
from typing import TYPE_CHECKING

from core import rulesets
from core.packs import pages
from core.packs.files import Shelf
from core.packs.library import Library

if TYPE_CHECKING:
    from core.packs.search import Search


@lru_cache(maxsize=4)
def search(library: Library, game: str) -> "Search":
    from core.packs.search import Search

    return Search(library, game)


def lookup(words: str, ruleset: str = "cofd") -> list[dict[str, object]]:
    """The cards that fit some words, best first; those of `ruleset` win a tie."""
    found: list[dict[str, object]] = []
    library = Shelf(rulesets.EveryGame()).library
    for card_id in search(library, ruleset).find(words):
        if (card := library.find(card_id)) is None:
            continue
        text = pages.page(card, library).text()
        found.append({"name": card.name, "ruleset": card.game, "kind": card.kind, "text": text})
        if power := card.power:
            fixed = power.difficulty is not None and not power.difficulty_from
            found[-1].update(
                discipline=power.discipline,
                level=power.level,
                pool=pages.pool_text(power),
                difficulty=power.difficulty if fixed else pages.difficulty_text(power) or None,
                blood=power.blood,
                willpower=power.willpower,
            )
    return found
