"""The painted parts of a forecast: how the fights end, how long they take, and what becomes of each character."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from core.views.forecast import FateView, ResultView
from gui import theme
from gui.theme import px
from gui.widgets import text
from gui.widgets.elided_text import CENTER, RIGHT, draw, width, wrapped

FATE_WORDS = ("dead or dying", "falls", "gives up")
ROW_HEIGHT = 24
FEWEST_ROUNDS = 10
BAR_SHARE = 0.44


def fate_colors() -> tuple[str, str, str]:
    return theme.colors.lethal, theme.colors.gold, theme.colors.outline


def _stacked_bar(painter: QPainter, area: QRect, shares: Sequence[float], colors: Sequence[str]) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(area), px(3), px(3))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipPath(outline)
    painter.fillRect(area, QColor(theme.colors.hover))
    left = float(area.left())
    for share, color in zip(shares, colors, strict=True):
        painter.fillRect(QRectF(left, area.top(), share * area.width(), area.height()), QColor(color))
        left += share * area.width()
    painter.restore()


class Chart(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedHeight(px(height))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _set_tip(self, words: str) -> None:
        """A tooltip that is showing would keep its old figures."""
        before = self.toolTip()
        text.tip(self, words)
        if before != self.toolTip() and before == QToolTip.text():
            QToolTip.hideText()

    def _line(self, top: int, height: int) -> QRect:
        return QRect(0, px(top), self.width(), px(height))


class ResultChart(Chart):
    """The players' share of the wins with its margin of error, over a histogram of the rounds."""

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(196)
        self._placeholder = placeholder
        self.show_result("", None, 0)

    def show_result(self, title: str, result: ResultView | None, rounds: int) -> None:
        """`rounds` is the length of the histogram's axis, which two charts share."""
        self.title, self.result, self._rounds = title, result, max(rounds, FEWEST_ROUNDS)
        told = self._placeholder
        if result:
            figures = f" Players win {result.win} {result.margin}. {result.deadly}. {result.length}."
            told = f"{title}: {result.status}.{figures if result.win else ''}"
        self.setAccessibleName(told)
        self._set_tip(told if result else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, result = theme.colors, self.result
        with QPainter(self) as painter:
            if result is None:
                self._paint_placeholder(painter)
                return
            self._paint_title(painter)
            draw(painter, self._line(36, 20), result.status, theme.font(11), c.muted, RIGHT)
            self._paint_wins(painter, result)
            self._paint_rounds(painter, result)

    def title_lines(self) -> list[str]:
        """One line, or two in smaller type."""
        if width(self.title, theme.font(13, strong=True)) <= self.width():
            return [self.title]
        first, *rest = wrapped(self.title, theme.font(11, strong=True), self.width())
        return [first, " ".join(rest)]

    def _paint_title(self, painter: QPainter) -> None:
        lines = self.title_lines()
        size, height = (13, 20) if len(lines) == 1 else (11, 14)
        for index, line in enumerate(lines):
            draw(painter, self._line(index * height, height), line, theme.font(size, strong=True), theme.colors.text)

    def _paint_placeholder(self, painter: QPainter) -> None:
        if self._placeholder:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colors.line), 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), px(8), px(8))
            painter.setPen(QColor(theme.colors.muted))
            painter.setFont(theme.font())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(px(40), 0, -px(40), 0), flags, self._placeholder)

    def _paint_wins(self, painter: QPainter, result: ResultView) -> None:
        c, headline, bar = theme.colors, self._line(25, 34), self._line(60, 16)
        _stacked_bar(painter, bar, result.shares, (c.link, c.outline, c.marker))
        if not result.win:
            return
        used = draw(painter, headline, f"Players win {result.win}", theme.font(22, strong=True), c.link)
        draw(painter, headline.adjusted(used + px(8), px(5), 0, 0), result.margin, theme.font(13), c.muted)
        low, high = (round(share * (bar.width() - 1)) for share in result.interval)
        level = bar.bottom() + px(6)
        painter.setPen(QPen(QColor(c.text), px(1)))
        painter.drawLine(low, level, high, level)
        for end in (low, high):
            painter.drawLine(end, level - px(3), end, level + px(3))
        under = self._line(88, 18)
        used = draw(painter, under, result.others, theme.font(12), c.muted, RIGHT)
        draw(painter, under.adjusted(0, 0, -used - px(8), 0), result.deadly, theme.font(12), c.text)

    def _paint_rounds(self, painter: QPainter, result: ResultView) -> None:
        c, area = theme.colors, self._line(134, 44)
        draw(painter, self._line(114, 18), result.length, theme.font(12, strong=True), c.text)
        step, tallest = area.width() / self._rounds, max(result.rounds, default=1)
        for index, share in enumerate(result.rounds):
            height = max(1, share / tallest * area.height()) if share else 0
            painter.fillRect(QRectF(index * step + 1, area.bottom() - height, step - 2, height), QColor(c.outline))
        painter.fillRect(0, area.bottom(), area.width(), 1, QColor(c.line))
        for number in range(1, self._rounds + 1):
            if self._rounds <= 2 * FEWEST_ROUNDS or number == 1 or number % 5 == 0:
                cell = QRect(round((number - 0.5) * step) - px(12), area.bottom() + px(2), px(24), px(14))
                draw(painter, cell, str(number), theme.font(10), c.muted, CENTER)


class FateBar(Chart):
    """One character's chance to die, fall or give up, and what they spend."""

    def __init__(self) -> None:
        super().__init__(ROW_HEIGHT)
        self.fate: FateView | None = None

    def show_fate(self, fate: FateView | None) -> None:
        if fate != self.fate:
            self.fate = fate
            self.setAccessibleName(fate.sentence if fate else "")
            self._set_tip(fate.sentence if fate else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if fate := self.fate:
            c, wide = theme.colors, round(self.width() * BAR_SHARE)
            with QPainter(self) as painter:
                _stacked_bar(painter, QRect(0, px(6), wide, px(12)), fate.shares, fate_colors())
                draw(painter, QRect(wide, 0, px(44), self.height()), fate.out, theme.font(12, True), c.text, RIGHT)
                draw(painter, self.rect().adjusted(wide + px(56), 0, 0, 0), fate.spent, theme.font(11), c.muted)


class Legend(Chart):
    def __init__(self) -> None:
        super().__init__(18)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            area = self.rect()
            for words, color in zip(FATE_WORDS, fate_colors(), strict=True):
                painter.fillRect(area.left(), px(5), px(8), px(8), QColor(color))
                area.setLeft(area.left() + px(12))
                area.setLeft(area.left() + draw(painter, area, words, theme.font(11), theme.colors.muted) + px(10))
            area.setLeft(max(area.left(), round(self.width() * BAR_SHARE) + px(56)))
            draw(painter, area, "spends, on average", theme.font(11), theme.colors.muted)
