"""Turns text into the stems that are indexed and searched for."""

import re
import sqlite3
import sys
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache

import resources

APOSTROPHES = re.compile(r"['’]s\b|['’]")
# Anything but ASCII, dashes, quotation marks, bullets and the minus sign.
MAY_HAVE_ACCENTS = re.compile("[^\\x00-\\x7f\\u2012-\\u2023\\u2212]")
WORD = re.compile(r"[^\W_]+")
# For ASCII text, a table is several times quicker than `WORD`.
ONLY_LETTERS_AND_DIGITS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))


def words_of(text: str) -> list[str]:
    """Without letter case, accents, apostrophes or punctuation."""
    text = text.casefold()
    if "'" in text or "’" in text:
        text = APOSTROPHES.sub("", text)
    if text.isascii():
        return text.encode().translate(ONLY_LETTERS_AND_DIGITS).decode().split()
    if MAY_HAVE_ACCENTS.search(text):
        text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return WORD.findall(text)


class English:
    def __init__(self) -> None:
        lists = tomllib.loads((resources.ROOT / "english.toml").read_text(encoding="utf-8"))
        self.stop_words = frozenset(lists["stop"].split())
        groups = [line.split() for line in lists["same"].splitlines()]
        self._usual_form = {word: group[0] for group in groups for word in group[1:]}
        self._stems: dict[str, str] = {}
        self._stemmer = sqlite3.connect(":memory:")
        self._stemmer.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize='porter ascii')")
        self._stemmer.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        self.light_stems = frozenset(self.stems(lists["light"].split()))
        self.other_games = frozenset(tuple(self.stems(words_of(term))) for term in lists["other_games"].split(","))
        self.general_stems = self._thesaurus()

    def _thesaurus(self) -> dict[str, tuple[str, ...]]:
        entries = tomllib.loads((resources.ROOT / "thesaurus.toml").read_text(encoding="utf-8"))
        self.learn(" ".join([*entries, *entries.values()]).split())
        general_stems: dict[str, tuple[str, ...]] = {}
        for general, specifics in entries.items():
            stems = [stem for stem in self.stems(general.split()) if stem not in self.light_stems]
            for specific in self.stems(specifics.split()):
                general_stems[specific] = (*general_stems.get(specific, ()), *stems)
        return general_stems

    def stems(self, words: Iterable[str]) -> list[str]:
        """One for each word that is not a stop word."""
        kept = [word for word in words if word not in self.stop_words]
        try:
            return [self._stems[word] for word in kept]
        except KeyError:
            self.learn(kept)
            return [self._stems[word] for word in kept]

    def learn(self, words: Iterable[str]) -> None:
        """Stems many words at once, which is quicker. SQLite offers its stemmer only through a table."""
        if new := list({word for word in words if word not in self._stems}):
            forms = [self._usual_form.get(word, word) for word in new]
            self._stemmer.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(forms))
            stems = dict(self._stemmer.execute("SELECT doc, term FROM stems WHERE term NOT GLOB '*[^0-9a-z]*'"))
            self._stemmer.rollback()
            for position, word in enumerate(new):
                self._stems[word] = sys.intern(stems.get(position, forms[position]))


@cache
def english() -> English:
    return English()
