"""One line of plain text, cut to fit. Shaping text is the slow part of painting, so the latest lines are kept."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QStaticText, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import theme
from gui.widgets.text import tip

LEFT, CENTER, RIGHT = 0, 1, 2
# About how many letters fit in a width as great as a line's height.
LIKELY_TO_FIT = 2.6


@lru_cache(maxsize=1000)
def _shaped(words: str, font: QFont, room: int, is_measured: bool) -> tuple[QStaticText, int, int]:
    metrics = QFontMetrics(font)
    # No letter is narrower than two pixels, so the rest cannot show.
    line = words[: max(room, 0) // 2 + 2].replace("\n", " ")
    shaped = QStaticText(line)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    # Most lines fit, and eliding them would shape them once more.
    if may_fit := len(line) * metrics.height() < LIKELY_TO_FIT * room:
        shaped.prepare(QTransform(), font)
    if not may_fit or shaped.size().width() > room:
        shaped.setText(metrics.elidedText(line, Qt.TextElideMode.ElideRight, room))
    return shaped, metrics.horizontalAdvance(shaped.text()) if is_measured else 0, metrics.height()


@lru_cache(maxsize=1000)
def width(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words)


@lru_cache(maxsize=1000)
def cut(words: str, font: QFont, room: int) -> str:
    return QFontMetrics(font).elidedText(words, Qt.TextElideMode.ElideRight, room)


def wrapped(words: str, font: QFont, room: int) -> list[str]:
    """Lines that break between the phrases of "a · b" where they can, and otherwise between words."""
    lines: list[str] = []
    for phrase in words.split(" · "):
        joint = " · "
        for piece in [phrase] if width(phrase, font) <= room else phrase.split():
            if lines and width(longer := lines[-1] + joint + piece, font) <= room:
                lines[-1] = longer
            else:
                lines.append(piece)
            joint = " "
    return lines


def draw(
    painter: QPainter, area: QRect, words: str, font: QFont, color: str, side: int = LEFT, *, is_measured: bool = True
) -> int:
    """Returns the width used. A line on the left need not be measured, which is quicker, and then it returns 0."""
    if not words:
        return 0
    shaped, wide, tall = _shaped(words, font, area.width() + 1, is_measured)
    painter.setFont(font)
    painter.setPen(QColor(color))
    left = area.left() + (area.width() - wide) * side // 2
    painter.drawStaticText(left, area.top() + (area.height() - tall + 1) // 2, shaped)
    return wide


class ElidedLabel(QWidget):
    """A muted line that takes whatever width it is given. Its tooltip has all of it."""

    def __init__(self, words: str, size: int = 11) -> None:
        super().__init__()
        self._font = theme.font(size)
        self.setFixedHeight(QFontMetrics(self._font).height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_words(words)

    def show_words(self, words: str) -> None:
        self._words = words
        self.setAccessibleName(words)
        tip(self, words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw(painter, self.rect(), self._words, self._font, theme.colors.muted)
