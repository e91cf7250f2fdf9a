"""The full-text index. FTS5 holds stems, not words, so that all of search reads English in one way."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import log
from typing import TYPE_CHECKING, NamedTuple

from core.search.english import english, words_of

# The process that indexes books starts without the rules, which documents need.
if TYPE_CHECKING:
    from core.search.documents import Document

LONGEST_PASSAGE = 300
# BM25's weight for a hit in each column.
COLUMNS = {"name": 8.0, "other_names": 4.0, "words": 2.5, "headings": 2.0, "body": 1.0}
MENTIONS_IN_A_NAME = 3
# So many mentions give half the greatest emphasis.
HALF_EMPHASIS = 3
# Stands between two phrases, so that the end of one and the start of the next are no pair.
GAP = " · "

Stems = tuple[str, ...]


class Stemmed(NamedTuple):
    """A document's texts as stems. `phrases` are its everyday words, and the last four fields are by passage.

    `emphasis` says, from 0 to 1, how much the document dwells on each stem of its names, topics and phrases.
    """

    document: "Document"
    name: Stems
    other_names: tuple[Stems, ...]
    phrases: tuple[Stems, ...]
    everything: Stems
    emphasis: dict[str, float]
    lines: tuple[Stems, ...]
    labels: tuple[Stems, ...]
    line_words: tuple[tuple[Stems, ...], ...]
    headings: tuple[tuple[Stems, ...], ...]


def rarity(count: int, among: int) -> float:
    """From near 0 for a word that is everywhere, to 1 for a word that is in one document or none."""
    return log((among + 2) / max(1, count)) / log(among + 2)


class Index:
    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(f"CREATE VIRTUAL TABLE texts USING fts5({', '.join(COLUMNS)}, tokenize='ascii')")
        self._documents: dict[int, Stemmed] = {}
        self._last_id = 0
        self.documents_with: Counter[str] = Counter()
        # The words as they are written, for completing and correcting what is typed.
        self.spellings: set[str] = set()
        self._stems_of_names: set[str] = set()
        self._two_word_phrases: set[Stems] = set()

    def add(self, document: "Document") -> int:
        stemmed, columns = self._stemmed(document)
        self._two_word_phrases.update(one for one in (*stemmed.other_names, *stemmed.phrases) if len(one) == 2)
        self._stems_of_names.update(stemmed.name, *stemmed.other_names)
        self._last_id += 1
        self._documents[self._last_id] = stemmed
        self.documents_with.update(stemmed.everything)
        self._database.execute(
            f"INSERT INTO texts (rowid, {', '.join(COLUMNS)}) VALUES (?, ?, ?, ?, ?, ?)", (self._last_id, *columns)
        )
        return self._last_id

    def remove(self, document_id: int) -> None:
        self.documents_with.subtract(self._documents.pop(document_id).everything)
        self._database.execute("DELETE FROM texts WHERE rowid = ?", (document_id,))

    def commit(self) -> None:
        self._database.commit()

    def get(self, document_id: int) -> Stemmed:
        return self._documents[document_id]

    def count(self, stem: str) -> int:
        return self.documents_with[stem]

    def rarity(self, stem: str) -> float:
        return rarity(self.documents_with[stem], len(self._documents))

    def is_in_a_name(self, stem: str) -> bool:
        return stem in self._stems_of_names

    def is_phrase(self, pair: Stems) -> bool:
        return pair in self._two_word_phrases

    def best(self, phrases: Iterable[str], limit: int) -> list[tuple[Stemmed, float]]:
        """The documents that hold any of these stems or runs of stems, each with its BM25 score, best first."""
        if not (match := " OR ".join(f'"{phrase}"' for phrase in phrases)):
            return []
        weights = ", ".join(map(str, COLUMNS.values()))
        sql = f"SELECT rowid, bm25(texts, {weights}) AS score FROM texts WHERE texts MATCH ? ORDER BY score LIMIT ?"
        return [(self._documents[found], -score) for found, score in self._database.execute(sql, (match, limit))]

    def _stemmed(self, document: "Document") -> tuple[Stemmed, list[str]]:
        passages = document.passages
        titles = list(dict.fromkeys(passage.title for passage in passages))
        everyday = [*document.words, *(words for one in passages for words in (*one.words, *one.block_words))]
        texts = [
            document.name,
            *document.other_names,
            *document.topics,
            *titles,
            *everyday,
            *(one.label for one in passages),
        ]
        written = {text: words_of(text) for text in (*texts, *(passage.text for passage in passages))}
        words = {word for found in written.values() for word in found}
        self.spellings |= words
        english().learn(words)
        stems = {text: tuple(english().stems(found)) for text, found in written.items()}

        def each(phrases: Iterable[str]) -> tuple[Stems, ...]:
            return tuple(stems[phrase] for phrase in dict.fromkeys(phrases) if stems[phrase])

        columns = [
            each([document.name]),
            each(document.other_names),
            each(everyday),
            each([*document.topics, *titles]),
            each(passage.text for passage in passages if not passage.folded),
        ]
        mentions = Counter(chain(*columns[0] * MENTIONS_IN_A_NAME, *columns[1], *columns[2], *each(document.topics)))
        if not everyday:
            # A note, or a card without everyday words, is about what it says first.
            mentions.update(stems[passages[0].text] * MENTIONS_IN_A_NAME)
        mentions.update(stem for line in columns[4] for stem in set(line) if stem in mentions)
        stemmed = Stemmed(
            document,
            name=stems[document.name],
            other_names=columns[1],
            phrases=columns[2],
            everything=tuple({stem for column in columns for phrase in column for stem in phrase}),
            emphasis={stem: count / (count + HALF_EMPHASIS) for stem, count in mentions.items()},
            lines=tuple(stems[passage.text] for passage in passages),
            labels=tuple(stems[passage.label] for passage in passages),
            line_words=tuple(each(passage.words) for passage in passages),
            headings=tuple(each([passage.title, *passage.block_words]) for passage in passages),
        )
        return stemmed, [GAP.join(map(" ".join, column)) for column in columns]
