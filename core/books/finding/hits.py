"""Picks the pages for a question or a card, and the lines to show for each."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from core.books.finding.chosen_books import Candidate, ChosenBooks
from core.books.finding.questions import BookQueryReader
from core.books.finding.ranking import Match, PassageRanker
from core.books.finding.stemming import SENTENCE_END
from core.search.english import english, words_of
from core.search.index import LONGEST_PASSAGE
from core.search.query import Query, Term

# A page that scores this much less than the best one is no answer beside it.
WORTH_LISTING = 6.0
# What a card's other words add to a page that has its name, and the share of them that makes a mere mention its page.
BY_OTHER_WORDS = 10.0
ENOUGH_OTHER_WORDS = 0.3
MOST_OTHER_WORDS = 12
SHORTEST_LINES = 120
WORDS_BEFORE = 3
NAME_JOINTS = re.compile(r",| and | or |[&/(]")


class Found(NamedTuple):
    candidate: Candidate
    ranker: PassageRanker
    answers: bool
    score: float


def for_question(books: ChosenBooks, query: Query, limit: int) -> list[Found]:
    ranker = PassageRanker(books, query)
    matches = ranker.matches()
    is_answered = bool(matches) and ranker.answers(matches[0])

    def answers(match: Match) -> bool:
        return is_answered and match.score > matches[0].score - WORTH_LISTING

    return _one_for_each_page((Found(one.candidate, ranker, answers(one), one.score) for one in matches), limit)


def for_card(books: ChosenBooks, name: str, words: Iterable[str], limit: int) -> list[Found]:
    """Pages with the card's name come first, and its other words choose among them."""
    found = _named(books, name, words := list(words))
    if not any(one.answers for one in found):
        # A name that joins several subjects is looked for by each, and only as a heading.
        parts = NAME_JOINTS.split(name.rpartition(":")[2])
        by_part = [one for part in parts if part.strip() != name for one in _named(books, part, words, as_heading=True)]
        found = [one for one in by_part if one.answers] or found
    return _one_for_each_page(sorted(found, key=lambda one: (not one.answers, -one.score)), limit)


def _named(books: ChosenBooks, name: str, words: list[str], *, as_heading: bool = False) -> list[Found]:
    # A card has no slips and no half-typed word.
    name_terms = tuple(Term(()) if term.guessed else term for term in BookQueryReader(books).question(f"{name} ").terms)
    stems = dict.fromkeys(english().stems(words_of(" ".join(words))))
    other_terms = tuple(Term((stem,)) for stem in stems if stem not in english().light_stems)[:MOST_OTHER_WORDS]
    by_name, by_words = PassageRanker(books, Query(name_terms)), PassageRanker(books, Query(other_terms))
    found = []
    for candidate, evidence, score in by_name.matches():
        other_words = by_words.share_of(candidate)
        is_mention = not as_heading and evidence.anywhere > 0.99 and other_words > ENOUGH_OTHER_WORDS
        is_about_it = evidence.asks_only_its_name or is_mention
        answers = bool(is_about_it) and not evidence.listing
        found.append(Found(candidate, by_name, answers, score + BY_OTHER_WORDS * other_words))
    if not as_heading and not any(one.answers for one in found):
        by_all = PassageRanker(books, Query(name_terms + other_terms))
        found = [Found(match.candidate, by_all, False, match.score) for match in by_all.matches()]
    return found


def _one_for_each_page(found: Iterable[Found], limit: int) -> list[Found]:
    pages: dict[tuple[str, int], Found] = {}
    for one in found:
        pages.setdefault((one.candidate.book, one.candidate.page), one)
    return list(islice(pages.values(), limit))


def matching_lines(text: str, found: Found) -> str:
    """The best sentence, and those after it if it is short."""
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text))]
    start = starts[min(found.ranker.best_sentence(found.candidate), len(starts) - 1)]
    end = next((end for end in starts if end >= start + SHORTEST_LINES), len(text))
    lines = text[start:end].strip().replace(".\n", ". ").replace(":\n", ": ").replace("\n", " · ")
    return lines if len(lines) <= LONGEST_PASSAGE else _cut_around(lines, found.ranker.marked_stems(found.candidate))


def _cut_around(lines: str, stems: frozenset[str]) -> str:
    """A table is one long sentence, and the word that was asked for may be near its end."""
    words = lines.split(" ")
    first = next((at for at, word in enumerate(words) if not stems.isdisjoint(english().stems(words_of(word)))), 0)
    if len(" ".join(words[: first + 1])) > LONGEST_PASSAGE:
        lines = "…" + " ".join(words[max(0, first - WORDS_BEFORE) :])
    return lines if len(lines) <= LONGEST_PASSAGE else lines[:LONGEST_PASSAGE].rsplit(" ", 1)[0] + "…"
