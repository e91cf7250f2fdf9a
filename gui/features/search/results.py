"""The list under the search field."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import product, zip_longest
from typing import NamedTuple

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QWidget

from gui import theme
from gui.theme import icons, px
from gui.widgets import elided_text
from gui.widgets.layout import make_opaque, own_viewport

PADDING = 4
RADIUS = 8
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
MOST_WRAPPED_LINES = 3


class Hit(NamedTuple):
    """`lines` are its answer. `show` runs when it is highlighted, and `run` when it is chosen."""

    icon: str
    title: str
    detail: str
    badge: str
    run: Callable[[], object]
    show: Callable[[], object] | None = None
    lines: tuple[str, ...] = ()
    completes: bool = False
    is_doubtful: bool = False
    is_in_passing: bool = False


class ResultRow(NamedTuple):
    hit: Hit
    line_heights: list[int]
    top: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def look(self) -> tuple[object, ...]:
        hit = self.hit
        return hit.icon, hit.title, hit.detail, hit.badge, hit.lines, self.line_heights, self.top

    @property
    def spoken(self) -> str:
        hit = self.hit
        return ", ".join(filter(None, (hit.title, hit.detail, *hit.lines, hit.badge)))


def _row(hit: Hit, top: int, width: int, wraps: bool) -> ResultRow:
    font = theme.font(13)
    heights = [_text_height(line if wraps else "", font, width - px(48)) + px(1) for line in hit.lines]
    return ResultRow(hit, heights, top, px(30) + sum(heights) + (px(4) if heights else 0))


@lru_cache(maxsize=16)
def _text_height(wrapped: str, font: QFont, width: int) -> int:
    """Without a text, the height of one line."""
    metrics = QFontMetrics(font)
    if not wrapped:
        return metrics.height()
    needed = metrics.boundingRect(QRect(0, 0, width, 0), WRAPPED, wrapped).height()
    return min(needed, MOST_WRAPPED_LINES * metrics.lineSpacing())


def _paint_frame(painter: QPainter, area: QRect) -> None:
    """Smoothing a shape of this size is slow, so each corner is a small circle, partly covered by the sides."""
    c, across = theme.colors, 2 * RADIUS + 2
    ground, outline, raised = QColor(c.ground), QColor(c.outline), QColor(c.raised)
    width, height = area.width(), area.height()
    painter.setPen(outline)
    painter.setBrush(raised)
    for left, top in product((0, width - across), (0, height - across)):
        painter.fillRect(left, top, across, across, ground)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawRoundedRect(QRectF(left + 0.5, top + 0.5, across - 1, across - 1), RADIUS, RADIUS)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(0, RADIUS, width, height - 2 * RADIUS, raised)
    for top in (0, height - RADIUS):
        painter.fillRect(RADIUS + 1, top, width - across, RADIUS, raised)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for top in (0, height - 1):
        painter.fillRect(RADIUS + 1, top, width - across, 1, outline)
    for left in (0, width - 1):
        painter.fillRect(left, RADIUS, 1, height - 2 * RADIUS, outline)


def _paint_row(painter: QPainter, row: ResultRow, width: int, is_current: bool) -> None:
    c, hit, top = theme.colors, row.hit, row.top
    if is_current:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(c.place))
        painter.drawRoundedRect(QRect(px(PADDING), top, width - px(2 * PADDING), row.height), 5, 5)
    painter.drawPixmap(px(12), top + px(7), icons.pixmap(hit.icon, c.link, px(16)))
    area = QRect(px(36), top, width - px(48), px(30))
    badge = elided_text.draw(painter, area, hit.badge, theme.font(11), c.muted, elided_text.RIGHT)
    heading = area.adjusted(0, 0, -badge - px(10), 0)
    title = elided_text.draw(painter, heading, hit.title, theme.font(13, True), c.text)
    detail = heading.adjusted(title + px(10) if title else 0, 0, 0, 0)
    elided_text.draw(painter, detail, hit.detail, theme.font(12), c.muted, is_measured=False)
    area.moveTop(top + px(27))
    _paint_answer(painter, area, row, c.text if is_current else c.muted)


def _paint_answer(painter: QPainter, area: QRect, row: ResultRow, color: str) -> None:
    one_line = _text_height("", theme.font(13), 0) + px(1)
    for line, height in zip(row.hit.lines, row.line_heights, strict=True):
        area.setHeight(height)
        if height > one_line * 1.5:
            painter.setFont(theme.font(13))
            painter.setPen(QColor(color))
            painter.drawText(area, WRAPPED, line)
        else:
            elided_text.draw(painter, area, line, theme.font(13), color, is_measured=False)
        area.translate(0, height)


class ResultList(QListView):
    """The first answer is wrapped, and the others are elided. The focus stays in the search field.

    It never scrolls, so it places and paints its rows itself. The model is for screen readers.
    """

    pointed_at = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        own_viewport(self)
        self.rows: list[ResultRow] = []
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setAutoScroll(False)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setAccessibleName("Search results")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        for widget in (self, self.viewport()):
            make_opaque(widget)
            widget.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def show_hits(self, hits: list[Hit], width: int, most_height: int) -> int:
        """Shows as many hits as fit, and returns their number."""
        first_answer = next((hit for hit in hits if hit.lines), None)
        rows, bottom = [], px(PADDING)
        for hit in hits:
            row = _row(hit, bottom, width, hit is first_answer)
            if row.bottom > most_height:
                break
            rows.append(row)
            bottom = row.bottom
        before, self.rows = self.rows, rows
        self._fit(width, bottom + px(PADDING))
        changed = [new for old, new in zip_longest(before, rows) if new and not (old and old.look == new.look)]
        for row in changed:
            self.viewport().update(0, row.top, width, row.height)
        if changed or len(rows) != len(before):
            self._replace_texts()
        return len(rows)

    def _fit(self, width: int, height: int) -> None:
        if width != self.width():
            self.viewport().update()
        elif height != self.height():
            self.viewport().update(0, min(height, self.height()) - 2 * RADIUS, width, 2 * RADIUS)
        self.resize(width, height)

    def _replace_texts(self) -> None:
        if (current := self.currentIndex()).row() > 0:
            self.update(current)
        self._model.setStringList([row.spoken for row in self.rows])

    def doItemsLayout(self) -> None:
        """QListView's would measure and repaint every row."""

    def visualRect(self, index: QModelIndex | QPersistentModelIndex) -> QRect:
        if not 0 <= (position := index.row()) < len(self.rows):
            return QRect()
        return QRect(0, self.rows[position].top, self.width(), self.rows[position].height)

    def indexAt(self, point: QPoint) -> QModelIndex:
        return self._model.index(bisect_right(self.rows, point.y(), key=lambda row: row.bottom))

    def highlight(self, index: int) -> None:
        self.selectionModel().setCurrentIndex(
            self._model.index(index), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        width, current, region = self.width(), self.currentIndex().row(), event.region()
        with QPainter(self.viewport()) as painter:
            _paint_frame(painter, self.rect())
            for position, row in enumerate(self.rows):
                if region.intersects(QRect(0, row.top, width, row.height)):
                    _paint_row(painter, row, width, position == current)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed_at.emit(self.indexAt(event.position().toPoint()).row())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self.clicked.emit(self.currentIndex())
