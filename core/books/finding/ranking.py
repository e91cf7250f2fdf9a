"""Orders passages as cards are ordered: by how much of the question they hold, and where."""

from collections.abc import Iterator
from functools import reduce
from itertools import chain, pairwise, product
from math import sqrt
from operator import and_, mul
from typing import NamedTuple

from core.books.finding.bitmaps import first_ones, heaviest, held_within
from core.books.finding.chosen_books import Candidate, ChosenBooks
from core.books.finding.stemming import IN_A_NAME, LONGEST_NAME, REPEATED
from core.search.english import english, words_of
from core.search.query import Query
from core.search.ranking import WeighedQuery

CANDIDATES = 20
BOOKS_FOR_A_PHRASE, CANDIDATES_FOR_A_PHRASE = 2, 3
# For choosing the candidates: the weights are rounded to so many steps, and these add shares of it.
STEPS = 12
IF_REPEATED, IF_IN_A_NAME, IF_WHOLE_NAME = 0.2, 0.4, 0.4
# The shares of a question that make an answer.
ENOUGH, ENOUGH_AS_TYPED = 0.66, 0.3
# A question needs this many telling words to bear one that no book has.
WORDS_FOR_AN_UNKNOWN = 4
# BM25's usual constants, and a passage's usual length in stems.
SATURATION, BY_LENGTH, USUAL_LENGTH = 1.2, 0.75, 35


class Evidence(NamedTuple):
    """Signs that a passage is the one meant. Each is from 0 to 1, and most are shares of the question."""

    bm25: float
    anywhere: float
    in_one_sentence: float
    side_by_side: float
    nearby: float
    on_its_page: float
    in_headings: float
    in_whole_name: float
    in_whole_names: float
    asks_only_its_name: float
    opens_what_is_named: float
    bookmarked: float
    listing: float
    whole_phrase: float


# Fitted to labelled questions: see docs/dev/search.md.
WEIGHTS = Evidence(5.1, 3.9, 2.4, 2.0, 1.9, 2.8, 2.3, 2.3, 1.7, 2.0, 0.4, 0.7, -5.0, 2.5)
# The headings of a book's legal pages, which like its index answer only those who ask for them.
LEGAL_WORDS = ("copyright", "license", "licence", "credits", "trademarks")


class Match(NamedTuple):
    candidate: Candidate
    evidence: Evidence
    score: float


class PassageRanker(WeighedQuery):
    def __init__(self, books: ChosenBooks, query: Query) -> None:
        super().__init__(books, query)
        self._books = books
        self._known = books.octets(self._stems)
        self._wanted_for = dict(zip(dict.fromkeys(query.terms), self.terms, strict=True))
        self._neighbors = [
            (
                self._wanted_for[one].weight + self._wanted_for[other].weight,
                one.stems,
                other.stems,
                [f" {a} {b} " for pair in product(one.stems, other.stems) for a, b in (pair, pair[::-1])],
            )
            for one, other in pairwise(query.terms)
        ]
        runs = product(*(term.stems[:1] for term in query.terms)) if len(query.terms) > 1 else ()
        self._phrases = [f" {' '.join(run)} " for run in runs]
        self._legal = set(english().stems(LEGAL_WORDS)) - self._stems

    def matches(self, limit: int = CANDIDATES) -> list[Match]:
        if not any(map(self._books.count, self.query.telling_stems())):
            return []
        positions = dict.fromkeys([*heaviest(self._weighted_sets(), limit), *self._with_every_word()])
        found = map(self._books.candidate, positions)
        return sorted(map(self._match, found), key=lambda match: (-match.score, match.candidate.position))

    def _with_every_word(self) -> list[int]:
        """A long book's many mentions must not keep a short book's one use of a phrase from being weighed."""
        if not self._phrases or len(self.query.terms) > LONGEST_NAME:
            return []
        members = reduce(and_, map(self._books.members, self._phrases[0].split()))
        rarest = sorted(self._books.book_by_book(members), key=lambda book: book[1].bit_count())[:BOOKS_FOR_A_PHRASE]
        return [start + position for start, some in rarest for position in first_ones(some, CANDIDATES_FOR_A_PHRASE)]

    def _weighted_sets(self) -> Iterator[tuple[int, int]]:
        members, scale = self._books.members, STEPS / max(term.weight for term in self.terms)
        for term, wanted in self._wanted_for.items():
            typed = repeated = named = general = 0
            for stem in filter(self._books.count, term.stems):
                typed |= members(stem)
                if not term.light:
                    repeated |= 0 if term.guessed else members(stem + REPEATED)
                    named |= members(stem + IN_A_NAME)
            stand_ins = [stem for stem in term.general if stem in wanted.credits]
            for stem in stand_ins:
                general |= members(stem)
                named |= members(stem + IN_A_NAME)
            steps = scale * wanted.weight
            yield typed, max(1, round(steps))
            yield repeated, round(IF_REPEATED * steps)
            yield named, round(IF_IN_A_NAME * steps)
            if stand_ins:
                yield (
                    general ^ (general & typed),
                    max(1, round(scale * max(map(wanted.credits.__getitem__, stand_ins)))),
                )
        terms = self.query.terms
        for start in range(len(terms)):
            for end in range(start + 1, min(len(terms), start + LONGEST_NAME) + 1):
                run = terms[start:end]
                if not all(term.light for term in run):
                    steps = scale * IF_WHOLE_NAME * sum(self._wanted_for[term].weight for term in run)
                    for stems in product(*(term.stems for term in run)):
                        yield self._books.named(stems), round(steps)

    def _match(self, candidate: Candidate) -> Match:
        heading, lead, parents, sentences, listing = candidate.stemmed
        share, position = self._share, candidate.position
        own_names = [name for name in (heading, lead) if name and self.holds_whole(name)]
        whole_names = [*own_names, *filter(self.holds_whole, parents)]
        of_heading = share(heading) if heading in own_names else 0
        evidence = Evidence(
            self._bm25(candidate),
            anywhere=share(candidate.stems),
            in_one_sentence=max(map(share, sentences)),
            side_by_side=self._side_by_side(candidate),
            nearby=self._share_within(range(max(0, position - 1), position + 2)),
            on_its_page=self._share_within(candidate.on_its_page),
            in_headings=share(heading + lead + parents[0]),
            in_whole_name=sqrt(of_heading),
            in_whole_names=share(chain(*whole_names)),
            asks_only_its_name=float(any(map(self._asks_only, own_names))),
            opens_what_is_named=of_heading * candidate.opens,
            bookmarked=sqrt(of_heading) * candidate.bookmarked,
            listing=listing or not self._legal.isdisjoint(heading),
            whole_phrase=float(self._has_the_phrase(candidate)),
        )
        return Match(candidate, evidence, sum(map(mul, WEIGHTS, evidence)))

    def _has_the_phrase(self, candidate: Candidate) -> bool:
        """Stems leave out the small words, so "reactions and must roll" is told from "reaction roll" by the text."""
        if not any(map(candidate.in_a_row.__contains__, self._phrases)):
            return False
        words = words_of(self._books.text_of(candidate.position))
        stems, stop_words = iter(english().stems(words)), english().stop_words
        in_a_row = " ".join(["-" if word in stop_words else next(stems) for word in words])
        return any(phrase in f" {in_a_row} " for phrase in self._phrases)

    def _asks_only(self, name: list[str]) -> bool:
        return len(name) == len(self.query.terms) and all(set(name) & set(term.stems) for term in self.query.terms)

    def _bm25(self, candidate: Candidate) -> float:
        length = sum(map(len, candidate.stemmed.sentences))
        half_at = SATURATION * (1 - BY_LENGTH + BY_LENGTH * max(0.5, length / USUAL_LENGTH))
        strengths = {}
        for stem in self._stems & candidate.stems:
            count = candidate.in_a_row.count(f" {stem} ")
            strengths[stem] = count / (count + half_at)
        return self._weighted_share(strengths)

    def _side_by_side(self, candidate: Candidate) -> float:
        holds, lacks, total = candidate.in_a_row.__contains__, candidate.stems.isdisjoint, 0.0
        for weight, one, other, phrases in self._neighbors:
            if not (lacks(one) or lacks(other)) and any(map(holds, phrases)):
                total += weight
        return total / (2 * self._total)

    def _share_within(self, positions: range) -> float:
        return self._share(held_within(self._known, positions))

    def answers(self, match: Match) -> bool:
        """Whether it is more likely an answer than a chance meeting of words. Stand-ins alone never make one."""
        evidence = match.evidence
        held = evidence.anywhere + 0.3 * evidence.in_whole_name + 0.2 * evidence.on_its_page
        as_typed = self._share(match.candidate.stems.intersection(self._typed))
        if evidence.anywhere > ENOUGH and evidence.on_its_page > 0.99:
            as_typed = self._share(held_within(self._books.octets(self._typed), match.candidate.on_its_page))
        telling = [term for term in self.query.terms if not term.light and english().light_stems.isdisjoint(term.stems)]
        unknown = sum(not any(map(self._books.count, (*term.stems, *term.general))) for term in telling)
        if unknown * WORDS_FOR_AN_UNKNOWN > len(telling) and not evidence.in_whole_name:
            return False
        return held > ENOUGH and as_typed > ENOUGH_AS_TYPED and not evidence.listing

    def share_of(self, candidate: Candidate) -> float:
        return self._share(candidate.stems)

    def marked_stems(self, candidate: Candidate) -> frozenset[str]:
        """A stand-in is marked only where the typed word is missing, and a light word only in an idiom."""
        marked: set[str] = set()
        for term in self.query.terms:
            if not term.light or not self._in_idioms.isdisjoint(term.stems):
                marked.update(
                    candidate.stems.intersection(term.stems) or candidate.stems.intersection(term.general) or term.stems
                )
        return frozenset(marked)

    def best_sentence(self, candidate: Candidate) -> int:
        """What the heading says already does not point at a sentence."""
        said = set(candidate.stemmed.heading) - english().light_stems
        shares = [self._share(set(stems) - said) for stems in candidate.stemmed.sentences]
        return shares.index(max(shares))
