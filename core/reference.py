"""Reading the reference without a chronicle."""

from functools import cache
from typing import TYPE_CHECKING

from core.packs import pages
from core.packs.library import built_in

if TYPE_CHECKING:
    from core.packs.search import Search


@cache
def search(game: str) -> "Search":
    from core.packs.search import Search

    return Search(built_in(), game)


def lookup(words: str, ruleset: str = "cofd") -> list[dict[str, object]]:
    """The cards that fit some words, best first; those of `ruleset` win a tie."""
    found: list[dict[str, object]] = []
    for card_id in search(ruleset).find(words):
        if (card := built_in().find(card_id)) is None:
            continue
        text = pages.page(card, built_in()).text()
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
