"""Where each entry of a stat card goes. A card that would not fit is set more tightly before it scrolls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics

from core.views.stat_card.entries import Entry, Section, Style
from gui import theme
from gui.theme import px

TEXT_SIZE, CAPTION_SIZE = 12, 10
# The room on either side of an entry's words, which its highlight fills.
PAD = 4
MOST_PROSE_LINES = 3


class Density(NamedTuple):
    line: int
    button: int
    button_pad: int
    # Between sections, and between entries on a line.
    gap: int
    space: int
    has_captions: bool
    # Whether a section of buttons goes on in the line of the one before.
    joins_buttons: bool
    prose_lines: int = MOST_PROSE_LINES
    is_brief: bool = False
    text_size: int = TEXT_SIZE
    # Whether a group of traits goes on in the line of the one before.
    joins_traits: bool = False
    # Between lines of buttons.
    leading: int = 3


_TIGHT = Density(16, 20, 5, 4, 0, has_captions=False, joins_buttons=True, prose_lines=2)
_TIGHTER = _TIGHT._replace(line=15, button=18, button_pad=4, gap=3, prose_lines=1, is_brief=True, leading=2)
_SMALL = _TIGHTER._replace(line=14, button=16, button_pad=3, leading=1, text_size=11)
DENSITIES = (
    Density(18, 23, 7, 8, 3, has_captions=True, joins_buttons=False),
    Density(16, 21, 6, 4, 1, has_captions=True, joins_buttons=True),
    _TIGHT,
    _TIGHT._replace(is_brief=True),
    _TIGHTER,
    _SMALL,
    _SMALL._replace(gap=1, joins_traits=True),
)


class Run(NamedTuple):
    """Words in one font. `role` is "label", "value", "detail" or "prose"."""

    area: QRect
    words: str
    role: str


class Spot(NamedTuple):
    entry: Entry
    style: Style
    area: QRect
    runs: tuple[Run, ...]
    text_size: int


def font_of(role: str, size: int) -> QFont:
    return theme.font(size, strong=role == "value")


@lru_cache(maxsize=2000)
def _measured(words: str, is_strong: bool, size: int, _zoom: int) -> int:
    return QFontMetrics(theme.font(size, strong=is_strong)).horizontalAdvance(words)


def _width(words: str, role: str, size: int) -> int:
    return _measured(words, role == "value", size, theme.zoom)


def _wrapped(words: str, first_room: int, room: int, most: int, size: int) -> list[str]:
    """The last line takes all that is left, and is cut when it is drawn."""
    lines, used = [""], room - first_room
    for word in words.split():
        wide = _width(f"{word} ", "prose", size)
        if lines[-1] and used + wide > room:
            if len(lines) < most:
                lines.append("")
                used = 0
            elif used > room:
                return [*lines[:-1], f"{lines[-1]} {word}"]
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        used += wide
    return lines


class Layout:
    def __init__(self, sections: Sequence[Section], width: int, density: Density) -> None:
        self.spots: list[Spot] = []
        self.captions: list[tuple[QRect, str]] = []
        self.height = 0
        self._width, self._density, self._size = width, density, density.text_size
        before: Section | None = None
        for section in sections:
            self._add(section, before)
            before = section
        self.sentences = [spot.entry.sentence for spot in self.spots]

    def _add(self, section: Section, before: Section | None) -> None:
        density = self._density
        has_caption = bool(section.title) and density.has_captions and section.style is not Style.GRID
        follows_buttons = before is not None and before.style is section.style is Style.BUTTONS and not section.title
        follows_traits = before is not None and all(
            one.style is Style.INLINE and one.title for one in (before, section)
        )
        if before:
            self.height += px(density.leading if follows_buttons else density.gap)
        if has_caption:
            self.captions.append((QRect(px(PAD), self.height, self._width, px(14)), section.title.upper()))
            self.height += px(14)
        if density.is_brief and section.brief:
            self._prose(section.brief, 1)
        elif section.style is Style.GRID:
            self._grid(section)
        elif section.style is Style.PROSE:
            for entry in section.entries:
                self._prose(entry, density.prose_lines)
        else:
            self._flow(
                section, goes_on=density.joins_buttons if follows_buttons else follows_traits and density.joins_traits
            )

    def _grid(self, section: Section) -> None:
        """Each column is as wide as its longest name needs, and they share what is left."""
        rows, line, pad = -(-len(section.entries) // section.columns), px(self._density.line), px(PAD)
        columns = [section.entries[first : first + rows] for first in range(0, len(section.entries), rows)]
        needs = [
            max(_width(one.label, "label", self._size) + _width(one.value, "value", self._size) for one in each)
            for each in columns
        ]
        gutter, left = px(8), 0
        spare = (self._width - sum(needs) - gutter * (len(columns) - 1)) // len(columns)
        for column, need in zip(columns, needs, strict=True):
            wide = need + spare
            for row, entry in enumerate(column):
                area = QRect(left, self.height + row * line, wide, line)
                value = QRect(area)
                value.setRight(area.right() - pad)
                value.setLeft(value.right() + 1 - _width(entry.value, "value", self._size))
                label = QRect(left + pad, area.top(), value.left() - left - pad, line)
                runs = Run(label, entry.label, "label"), Run(value, entry.value, "value")
                self.spots.append(Spot(entry, Style.GRID, area, runs, self._size))
            left += wide + gutter
        self.height += rows * line

    def _flow(self, section: Section, *, goes_on: bool) -> None:
        density, is_button = self._density, section.style is Style.BUTTONS
        line, pad = (px(density.button), px(density.button_pad)) if is_button else (px(density.line), px(PAD))
        start, space, leading = (px(PAD), px(4), px(density.leading)) if is_button else (0, px(density.space), 0)
        left, top = start, self.height
        if goes_on:
            left, top = self.spots[-1].area.right() + 1 + space, self.spots[-1].area.top()
        for entry in section.entries:
            detail = f"· {entry.detail}" if entry.detail[:1].isdigit() else entry.detail
            pieces = [(entry.label, "label"), (entry.value, "value"), (detail, "detail")]
            sized = [(words, role, _width(words, role, self._size)) for words, role in pieces if words]
            wide = sum(each for _, _, each in sized) + px(4) * (len(sized) - 1) + 2 * pad
            if left > start and left + wide > self._width:
                left, top = start, top + line + leading
            # The longest words give way, in an entry that is wider than the card.
            over, longest = max(0, left + wide - self._width), max(sized, key=lambda piece: piece[2], default=None)
            runs, inner = [], left + pad
            for piece in sized:
                room = piece[2] - (over if piece is longest else 0)
                runs.append(Run(QRect(inner, top, room, line), piece[0], piece[1]))
                inner += room + px(4)
            self.spots.append(Spot(entry, section.style, QRect(left, top, wide - over, line), tuple(runs), self._size))
            left += wide + space
        self.height = top + line

    def _prose(self, entry: Entry, most_lines: int) -> None:
        line, pad = px(max(self._density.line - 1, self._size + 3)), px(PAD)
        room = self._width - 2 * pad
        indent = _width(entry.label, "label", self._size) + px(6) if entry.label else 0
        runs = [Run(QRect(pad, self.height, indent, line), entry.label, "label")]
        lines = _wrapped(entry.value, room - indent, room, most_lines, self._size)
        for number, words in enumerate(lines):
            left = 0 if number else indent
            area = QRect(pad + left, self.height + number * line, room - left, line)
            runs.append(Run(area, words, "prose" if entry.label else "detail"))
        self.spots.append(
            Spot(entry, Style.PROSE, QRect(0, self.height, self._width, len(lines) * line), tuple(runs), self._size)
        )
        self.height += len(lines) * line


@lru_cache(maxsize=32)
def _fitted(sections: tuple[Section, ...], width: int, height: int, _zoom: int) -> Layout:
    for density in DENSITIES:
        if (layout := Layout(sections, width, density)).height <= height:
            break
    return layout


def fitted(sections: tuple[Section, ...], width: int, height: int) -> Layout:
    """The roomiest layout that fits, or else the tightest."""
    return _fitted(sections, width, height, theme.zoom)
