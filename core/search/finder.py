"""One query over names and full text, in the order that a Storyteller wants the results."""

from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from core.search import answers, names
from core.search.corpus import Corpus, Material
from core.search.documents import Note, Passage
from core.search.index import Index, Stemmed
from core.search.names import Likeness
from core.search.query import KEPT_QUERIES, Query, Vocabulary
from core.search.ranking import Match, Ranker
from core.text.matching import name_key

CANDIDATES = 24
MOST_GUESSES = 4
MOST_DOUBTFUL = 3
SURE = 2.0
# Below both, the best card only mentions what was asked.
VERY_SURE, DWELT_ON = 4.0, 0.25
# Fewer letters than this begin too many words to prefer one of the own game's to another game's name.
TELLING_START = 6
FOREIGN_CANDIDATES = 8
# Another game's card needs this confidence to be called an answer, and to come first its name and this lead.
FOREIGN_CONFIDENCE = 3.5
FOREIGN_LEAD = 4.0
# A result that scores this much less than the best one is only noise.
WORTH_LISTING = 6.0


class SearchResult(NamedTuple):
    """`source` is a card's id, or a note. A result with no `answer` is only a guess.

    `pointed` says that the question picked those lines; otherwise they are just what the card says first.
    A `doubtful` answer may be a chance meeting of words. One `in_passing` has the words, but is not about them.
    """

    source: str | Note
    answer: tuple[Passage, ...]
    pointed: bool = False
    doubtful: bool = False
    in_passing: bool = False


class Place(IntEnum):
    """The groups of results, in the order in which they are listed."""

    OWN_NAME = 0
    OWN_TERM = 1
    FOREIGN_NAME = 2
    OWN_NAME_BEGUN = 3
    NAME_BEGUN = 4
    MISSPELLED_NAME = 5
    TEXT = 6
    BEHIND_TEXT = 7


class _Ranking:
    """What follows from a query, whatever text it was read from. It holds for as long as the vocabulary does."""

    def __init__(self, vocabulary: Vocabulary, query: Query) -> None:
        self._rankers = {index: Ranker(index, query) for index in vocabulary.indexes}
        self.own_ranker, self.foreign_ranker = self._rankers.values()
        self.own = self.own_ranker.matches(CANDIDATES)
        self.answering = [] if query.names_another_game else _answering(self.own, *self._rankers.values())
        self._results: dict[str | Note, SearchResult] = {}

    def result(self, index: Index, stemmed: Stemmed) -> SearchResult:
        if (source := stemmed.document.source) not in self._results:
            answer = answers.pointed_at(stemmed, self._rankers[index])
            self._results[source] = SearchResult(source, answer or answers.overview(stemmed), pointed=bool(answer))
        return self._results[source]


class Finder:
    def __init__(self, game: str) -> None:
        self.corpus = Corpus(game)
        self._ranking = lru_cache(KEPT_QUERIES)(_Ranking)

    def find(self, text: str, material: Material, limit: int = 12, people: Collection[str] = ()) -> list[SearchResult]:
        """Best first. If nothing answers, a few guesses. `people` are the words of the characters' names."""
        self.corpus.catch_up(material)
        query = self.corpus.vocabulary.read(text, people)
        ranking = self._ranking(self.corpus.vocabulary, query)
        own, answering = ranking.own, ranking.answering
        placed = [*self._by_name(text, query, answering), *((Place.TEXT, one.document.source) for one in answering)]
        sources = self._distinct([source for _, source in sorted(placed, key=lambda one: one[0])], limit)
        if not sources:
            guesses = self._distinct(
                [match.document.source for match in own or ranking.foreign_ranker.matches(MOST_GUESSES)],
                MOST_GUESSES,
            )
            return [SearchResult(source, ()) for source in guesses]
        notes = {match.document.source: match.stemmed for match in reversed(answering)}
        by_text_alone = all(place >= Place.TEXT for place, _ in placed)
        best = own[0] if own and by_text_alone and answering[:1] == own[:1] else None
        confidence = ranking.own_ranker.confidence(best) if best else VERY_SURE
        doubtful = confidence < SURE
        in_passing = best is not None and confidence < VERY_SURE and best.evidence.dwelt_on < DWELT_ON
        results = []
        for source in sources[:MOST_DOUBTFUL] if doubtful else sources:
            index, stemmed = self.corpus.card(source) if isinstance(source, str) else (self.corpus.own, notes[source])
            results.append(ranking.result(index, stemmed)._replace(doubtful=doubtful, in_passing=in_passing))
        return results

    def _by_name(self, text: str, query: Query, answering: list[Match]) -> Iterator[tuple[Place, str | Note]]:
        if not (typed := names.phrase(text)):
            return
        known = self.corpus.names
        for position in known.of_level(typed):
            yield Place.OWN_NAME, known.entries[position]["id"]
        spelled_right = all(term.stems and not term.guessed for term in query.terms)
        own_answers = any(self._is_own(match.document.source) for match in answering)
        found = known.like(typed, misspelled=not (spelled_right and answering))
        bm25_order = {match.document.source: place for place, match in enumerate(answering)}

        def order(position: int) -> tuple[object, ...]:
            entry = known.entries[position]
            # "Haunting" and "The Haunting" are two cards.
            differs = found[position] is Likeness.NAME and not names.same_words(entry["name"], text)
            by_text = bm25_order.get(entry["id"], len(answering)) if found[position] > Likeness.START_OF_NAME else 0
            own = self.corpus.is_own(entry["id"])
            return found[position], differs, not own, by_text, "parent" in entry, len(entry["name"]), position

        for position in sorted(found, key=order):
            card_id, likeness = known.entries[position]["id"], found[position]
            own, whole = self.corpus.is_own(card_id), known.holds_words(position, typed)
            if likeness is Likeness.NAME:
                place = Place.OWN_NAME if own else Place.FOREIGN_NAME
            elif likeness >= Likeness.ONE_SLIP:
                place = Place.MISSPELLED_NAME
            elif own:
                place = Place.OWN_TERM if whole and spelled_right else Place.OWN_NAME_BEGUN
                if likeness >= Likeness.WORDS_OF_NAME and not whole and spelled_right and answering:
                    place = Place.BEHIND_TEXT
                elif not spelled_right and len(typed) < TELLING_START:
                    place = Place.NAME_BEGUN
            else:
                place = Place.BEHIND_TEXT if spelled_right and own_answers else Place.NAME_BEGUN
            yield place, card_id

    def _is_own(self, source: str | Note) -> bool:
        return not isinstance(source, str) or self.corpus.is_own(source)

    def _distinct(self, sources: list[str | Note], limit: int) -> list[str | Note]:
        """Another game's card is left out after a card of the same name: Stunned is not one rule."""
        kept: list[str | Note] = []
        games_by_name: dict[str, str] = {}
        for source in dict.fromkeys(sources):
            if isinstance(source, str):
                game, name = source.partition("/")[0], name_key(self.corpus.card(source)[1].document.name)
                if games_by_name.setdefault(name, game) != game and not self.corpus.is_own(source):
                    continue
            kept.append(source)
            if len(kept) == limit:
                break
        return kept


def _answering(own: list[Match], own_ranker: Ranker, foreign_ranker: Ranker) -> list[Match]:
    """If the best match answers, those that come near it do too."""
    answered = bool(own) and own_ranker.confidence(own[0]) > 0
    own = [match for match in own if match.score >= own[0].score - WORTH_LISTING]
    if answered and not own_ranker.lacks_a_word():
        return own
    foreign = foreign_ranker.matches(FOREIGN_CANDIDATES)
    foreign = [match for match in foreign if foreign_ranker.confidence(match) > FOREIGN_CONFIDENCE]
    if not foreign:
        return own if answered else []
    if own and not (foreign[0].evidence.in_whole_name and foreign[0].score > own[0].score + FOREIGN_LEAD):
        return [*own, *foreign]
    return [foreign[0], *(own if answered else []), *foreign[1:]]


@cache
def finder(game: str) -> Finder:
    return Finder(game)
