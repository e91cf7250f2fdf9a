"""A book's pages, from the lines that PDFium found to a search and the words that it marks."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pypdfium2
from made_books import rulebook

from core.books.index import BookIndex
from core.books.records import OutlineEntry
from core.books.text import outline, pages
from core.books.text.headings import Headings
from core.books.text.lines import Line, PageLines
from core.books.text.page_breaks import with_whole_sentences
from core.books.text.passages import PassageMaker
from core.books.text.spelling import BROKEN, tidy
from core.chronicle import OpenChronicle
from core.views.book_words import Box, PageWords
from fuzzing.damage import Case, garbled

SIZES = (1e-6, 0.5, 8, 10, 14, 72, 1e6)
SPARE = f"• 1. iv 12 Chapter — - / {BROKEN} \xad ﬁ : ."


def _printable(text: str) -> str:
    """PDFium gives no half of a surrogate pair."""
    return tidy(text.encode(errors="ignore").decode())


def _changed(line: Line, page: PageLines, chance: random.Random) -> Line:
    left = chance.uniform(-50, page.width)
    changes = (
        {"text": _printable(garbled(line.text, SPARE, chance)) or "."},
        {"text": _printable(chance.choice(SPARE.split())) or "."},
        {"left": left, "right": max(0, left) + chance.choice((1e-6, 5, 250, 1e6))},
        {"baseline": chance.choice((0, page.height, chance.uniform(0, page.height)))},
        {"size": chance.choice(SIZES)},
        {"plain": not line.plain},
        {"is_row": not line.is_row},
        {"lead": line.text[: chance.randrange(20)].strip()},
    )
    return replace(line, **chance.choice(changes))


def _damaged(page: PageLines, chance: random.Random) -> PageLines:
    share = chance.choice((0, 0.05, 0.5))
    lines = [_changed(line, page, chance) if chance.random() < share else replace(line) for line in page.lines]
    start, end = sorted(chance.randint(0, len(lines)) for _ in range(2))
    lines[start:end] = chance.choice((lines[start:end], lines[start:end][::-1], [], list(map(replace, lines))))
    label = _printable(garbled(page.label, SPARE, chance))[: pages.LONGEST_LABEL]
    return replace(page, lines=lines, label=chance.choice((page.label, "", label)), quarter_turns=chance.randrange(4))


def _words(page: PageLines) -> PageWords:
    texts, boxes = [], []
    for line in page.lines:
        words = line.text.split()
        wide = (line.right - line.left) / len(words)
        texts += words
        lefts = (line.left + wide * at for at in range(len(words)))
        boxes += [Box(left, line.baseline - line.size, left + wide, line.baseline) for left in lefts]
    return PageWords(page.width, page.height, texts, boxes)


def _is_answered(book: list[PageLines], bookmarks: list[OutlineEntry], question: str) -> bool:
    laid_out = pages._laid_out(iter(book), range(len(book)), PassageMaker(Headings(bookmarks)))
    with tempfile.TemporaryDirectory() as folder, closing(BookIndex(Path(folder, "index.sqlite"))) as index:
        index.add_pages("book", list(with_whole_sentences(laid_out)))
        hits = index.search(question, ["book"])
    for hit in hits[:1]:
        words = _words(book[hit.page - 1])
        words.marks(hit)
        words.heading(hit.heading)
        words.fitted_scale(400, whole=False)
        if words.texts:
            words.heading_above(len(words.texts) - 1)
            words.as_prose(words.between(0, len(words.texts) - 1))
    return any(hit.answers for hit in hits)


def book_pages(_table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """A question with no answer counts as refused."""
    with tempfile.TemporaryDirectory() as folder, pypdfium2.PdfDocument(rulebook(Path(folder, "a.pdf"))) as document:
        good, bookmarks = [pages._page_lines(document, at) for at in range(len(document))], outline(document)
    texts = [line.text for page in good for line in page.lines]
    while True:
        book = [_damaged(page, chance) for page in good]
        marks = [
            OutlineEntry(chance.randrange(4), _printable(garbled(one.title, SPARE, chance)) or ".", one.page)
            if chance.random() < 0.3
            else one
            for one in bookmarks
        ]
        question = garbled(chance.choice(texts)[:30], chance.choice(texts), chance)
        yield (question, marks), partial(_is_answered, book, marks, question)
