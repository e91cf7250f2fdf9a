"""Reads what was typed as terms to search for: a half-typed word is completed, and a misspelled one corrected."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.search.english import english, words_of
from core.search.index import Index

LONGEST_QUERY = 300
MOST_TERMS = 16
MOST_COMPLETIONS = 4
# Fewer letters than this could become too many words to add anything to a telling word.
SHORTEST_TELLING = 3
SHORTEST_CORRECTED = 5
SHORTEST_WITH_TWO_SLIPS = 8
# Many keystrokes leave the query as it was, or bring back a recent one: a space, a stop word, the end of a word.
KEPT_QUERIES = 8
LAST_CHARACTER = "\U0010ffff"


class Term(NamedTuple):
    """One typed word. Any of its `stems` matches it; it has none if no text holds anything like it.

    A `light` term finds nothing alone. A `guessed` one was completed or corrected. `general` stems, from the
    thesaurus, match it less well.
    """

    stems: tuple[str, ...]
    light: bool = False
    guessed: bool = False
    is_number: bool = False
    general: tuple[str, ...] = ()


class Query(NamedTuple):
    terms: tuple[Term, ...]
    names_another_game: bool = False

    def pairs(self) -> list[tuple[str, str]]:
        """The stems of each two neighboring words."""
        neighbors = pairwise(self.terms)
        return list(dict.fromkeys((a, b) for first, second in neighbors for a in first.stems for b in second.stems))

    def telling_stems(self) -> list[str]:
        return [stem for term in self.terms if not term.light for stem in (*term.stems, *term.general)]

    def phrases(self) -> list[str]:
        return [*dict.fromkeys(self.telling_stems()), *map(" ".join, self.pairs())]


class QueryReader(ABC):
    """Reads questions by the words that some texts hold."""

    @abstractmethod
    def _count(self, stem: str) -> int:
        """How many documents hold it."""

    @abstractmethod
    def _starting_with(self, start: str) -> list[str]:
        """The words that begin so, as they are written."""

    def _general(self, word: str, stem: str) -> tuple[str, ...]:
        return english().general_stems.get(stem, ())

    def _names_another_game(self, words: list[str]) -> bool:
        return False

    def _is_rare(self, term: Term) -> bool:
        return term.guessed

    def read(self, text: str, people: Collection[str] = ()) -> Query:
        """`people` are words of the characters' names. They say whom a question is about, not what it asks."""
        words = words_of(text[:LONGEST_QUERY])
        unfinished = len(words) - 1 if text[:LONGEST_QUERY][-1:].isalnum() else None
        terms: list[Term] = []
        for position, word in enumerate(words):
            if word not in english().stop_words:
                terms.append(self._term(word, position == unfinished, terms))
                if word in people and len(words) > 1 and self._is_rare(terms[-1]):
                    terms[-1] = terms[-1]._replace(light=True)
        if words and unfinished is not None and all(term.light for term in terms):
            # "The" may yet become "theft".
            terms[-1:] = [Term(self._completions(words[-1]), guessed=True)]
        return Query(tuple(terms[:MOST_TERMS]), self._names_another_game(words))

    def _term(self, word: str, unfinished: bool, earlier: list[Term]) -> Term:
        (stem,) = english().stems([word])
        if stem in english().light_stems:
            return Term((stem,), light=True)
        general = self._general(word, stem)
        if general or self._count(stem):
            return Term((stem,), is_number=stem.isdigit(), general=general)
        if word.isdigit():
            return Term((), light=True)
        too_short = len(word) < SHORTEST_TELLING and any(term.stems and not term.light for term in earlier)
        if unfinished and too_short and self._starting_with(word):
            return Term((), light=True, guessed=True)
        guesses = (self._completions(word) if unfinished else ()) or self._corrections(word)
        return Term(guesses, guessed=bool(guesses))

    def _commonest(self, words: list[str], limit: int) -> tuple[str, ...]:
        stems = sorted(dict.fromkeys(english().stems(words)), key=self._count, reverse=True)
        return tuple(filter(self._count, stems[:limit]))

    def _completions(self, start: str) -> tuple[str, ...]:
        """A short start has only one: the words that it begins are in most documents."""
        most = 1 if len(start) < SHORTEST_TELLING else MOST_COMPLETIONS
        stems = self._commonest(self._starting_with(start), 2 * MOST_COMPLETIONS)
        return tuple(stem for stem in stems if stem not in english().light_stems)[:most]

    def _corrections(self, word: str) -> tuple[str, ...]:
        """People rarely mistype a word's first letter, and that keeps "wizard" from becoming "lizard"."""
        if len(word) < SHORTEST_CORRECTED:
            return ()
        slips = 1 if len(word) < SHORTEST_WITH_TWO_SLIPS else 2
        near = process.extract(
            word, self._starting_with(word[0]), scorer=OSA.distance, processor=_undoubled, score_cutoff=slips, limit=8
        )
        return self._commonest([found for found, distance, _ in near if distance == near[0][1]], 2)


class Vocabulary(QueryReader):
    """The words of some indexes, as they stand now."""

    def __init__(self, indexes: Sequence[Index]) -> None:
        self.indexes = indexes
        self._sorted = sorted(set().union(*(index.spellings for index in indexes)))
        self._documents_with: Counter[str] = Counter()
        for index in indexes:
            self._documents_with.update(index.documents_with)

    def _count(self, stem: str) -> int:
        return self._documents_with[stem]

    def _starting_with(self, start: str) -> list[str]:
        return self._sorted[bisect_left(self._sorted, start) : bisect_left(self._sorted, start + LAST_CHARACTER)]

    def _names_another_game(self, words: list[str]) -> bool:
        stems = english().stems(words)
        named = english().other_games.intersection((*zip(stems), *pairwise(stems)))
        return any(not self.indexes[0].best([" ".join(term)], limit=1) for term in named)

    def _is_rare(self, term: Term) -> bool:
        return term.guessed or all(self.indexes[0].documents_with[stem] < 5 for stem in term.stems)


@cache
def _undoubled(word: str) -> str:
    """A doubled letter that is missed costs no slip: "grapel" is one from "grapple"."""
    return "".join(letter for letter, _ in groupby(word))
