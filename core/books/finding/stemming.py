"""A passage as stems, and the keys that it is filed under."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.books.records import BookPassage
from core.search.english import english, words_of

# A key is a stem, or a stem and one of these. Before the last two come all the stems of a heading.
# The mark comes last, so that a word's keys lie together in the file and one read fetches them all.
REPEATED, IN_A_NAME, WHOLE_NAME, OPENS = "+", "#", "=", "^"
LONGEST_NAME = 4
# Farther headings are too wide to say what a passage is about.
NEAR_PARENTS = 2
SENTENCE_END = re.compile(r"[.!?]\s+(?=[A-Z])|\n")
ASIDE = re.compile(r"\(.*?\)|^(?:(?:chapter|part|appendix) \S+:|\d+\.) ", re.IGNORECASE)
PAGE_REFERENCE = re.compile(r"(?:\.\s?\.\s?|, )\d{1,3}(?=\s[A-Z]|\n|$)")


class StemmedPassage(NamedTuple):
    """`parents` come nearest first. A `listing` is a part of the contents or the index."""

    heading: list[str]
    lead: list[str]
    parents: list[list[str]]
    sentences: list[list[str]]
    listing: bool

    def packed(self) -> str:
        parts = [[self.heading], [self.lead], self.parents, self.sentences]
        return "\n".join("|".join(map(" ".join, part)) for part in parts) + ("\nlisting" if self.listing else "\n")

    @classmethod
    def unpacked(cls, packed: str) -> "StemmedPassage":
        heading, lead, parents, sentences, listing = packed.split("\n")
        return cls(heading.split(), lead.split(), _each(parents), _each(sentences), bool(listing))

    def filed_under(self, opens_its_section: bool) -> set[str]:
        stems: set[str] = set()
        repeated: set[str] = set()
        for sentence in self.sentences:
            repeated.update(stems.intersection(sentence))
            stems.update(sentence)
        keys = stems.union(self.heading, self.lead, *self.parents, [stem + REPEATED for stem in repeated])
        for name in (self.heading, self.lead, *self.parents[:1]):
            keys.update([stem + IN_A_NAME for stem in name])
            if 0 < len(name) <= LONGEST_NAME:
                keys.add(name_key(name))
        if opens_its_section:
            keys.add(name_key(self.heading, OPENS))
        return keys


def _each(part: str) -> list[list[str]]:
    return [phrase.split() for phrase in part.split("|")]


def name_key(stems: Iterable[str], kind: str = WHOLE_NAME) -> str:
    """In any order: books write "Crab, Giant"."""
    return " ".join(sorted(stems)) + kind


def _name_words(title: str) -> list[str]:
    return words_of(ASIDE.sub("", title) or title)


def written_words(heading: str, text: str) -> list[str]:
    return [*words_of(text), *_name_words(heading)]


def stemmed(passages: list[BookPassage]) -> tuple[list[StemmedPassage], list[str]]:
    """Also the `written_words` of them all."""
    texts = [[words_of(sentence) for sentence in SENTENCE_END.split(passage.text)] for passage in passages]
    titles = {title for passage in passages for title in (passage.heading, passage.lead, *passage.parents)}
    names = {title: _name_words(title) for title in titles}
    written = [word for text in texts for sentence in text for word in sentence]
    written += [word for passage in passages for word in names[passage.heading]]
    distinct = list(set(written).union(*names.values()) - english().stop_words)
    stem_of = dict(zip(distinct, english().stems(distinct), strict=True)).get
    name_stems = {title: list(filter(None, map(stem_of, words))) for title, words in names.items()}
    found = [
        StemmedPassage(
            name_stems[passage.heading],
            name_stems[passage.lead],
            [name_stems[title] for title in passage.parents[: -NEAR_PARENTS - 1 : -1]],
            [list(filter(None, map(stem_of, sentence))) for sentence in text],
            listing=_is_listing(passage.text),
        )
        for passage, text in zip(passages, texts, strict=True)
    ]
    return found, written


def _is_listing(text: str) -> bool:
    return text[-1:].isdigit() and len(PAGE_REFERENCE.findall(text)) > text.count(" ") / 20
