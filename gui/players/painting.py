"""Draws the players' screen. Sizes follow the window rather than the zoom, so that it reads across a room."""

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from core.views.players import Exhibit, Health, PublicRow, PublicView
from gui import theme

MOST_ROWS = 12
ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


def _pen(painter: QPainter, size: float, color: str, strong: bool = False) -> None:
    font = QFont(theme.font(strong=strong))
    font.setPixelSize(max(1, round(size)))
    painter.setFont(font)
    painter.setPen(QColor(color))


def _line(painter: QPainter, area: QRectF, text: str, size: float, color: str, strong: bool = False) -> None:
    """Text that is too long shrinks a little before it is cut."""
    _pen(painter, size, color, strong)
    if (wide := painter.fontMetrics().horizontalAdvance(text)) > area.width():
        _pen(painter, size * max(0.65, 0.95 * area.width() / wide), color, strong)
    painter.drawText(
        area, ONE_LINE, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    )


def _block(painter: QPainter, area: QRectF, text: str, size: float, color: str) -> float:
    """Wraps text at the largest size that fits, and gives its height."""
    while True:
        _pen(painter, size, color)
        tall = painter.boundingRect(area, WRAPPED, text).height()
        if tall <= area.height() or size < 8:
            painter.drawText(area, WRAPPED, text)
            return min(tall, area.height())
        size *= 0.92


def _take_top(area: QRectF, height: float) -> QRectF:
    top = QRectF(area.topLeft(), QSizeF(area.width(), height))
    area.setTop(top.bottom())
    return top


def _part(area: QRectF, start: float, end: float) -> QRectF:
    return QRectF(area.left() + area.width() * start, area.top(), area.width() * (end - start), area.height())


def paint(painter: QPainter, whole: QRectF, view: PublicView, picture: QImage | None) -> None:
    c, unit = theme.colors, min(whole.height() / 27, whole.width() / 36)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillRect(whole, QColor(c.ground))
    area = whole.adjusted(unit, unit * 0.6, -unit, -unit * 0.6)
    if view.round:
        top = _take_top(area, unit * 3.4)
        _line(painter, _part(top, 0, 0.5), view.up, unit * 2.3, c.text, True)
        _line(painter, _part(top, 0.52, 0.84), view.next, unit * 1.5, c.muted)
        _line(painter, _part(top, 0.86, 1), view.round, unit * 1.5, c.gold, True)
    if view.hazards:
        strip = QRectF(area.topLeft(), QSizeF(area.width(), unit * 3.4))
        _take_top(area, _block(painter, strip, "  ·  ".join(view.hazards), unit * 1.25, c.link) + unit * 0.5)
    beside = picture is not None or view.exhibit is not None
    stage = _part(area, 0.44, 1) if view.rows else area
    _rows(painter, _part(area, 0, 0.42) if beside else area, view.rows, unit, not beside)
    if picture is not None:
        place = QRectF(
            stage.topLeft(), picture.size().toSizeF().scaled(stage.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(stage.center())
        painter.drawImage(place, picture)
    elif view.exhibit:
        _exhibit(painter, stage, view.exhibit, unit)


def _exhibit(painter: QPainter, area: QRectF, exhibit: Exhibit, unit: float) -> None:
    c = theme.colors
    painter.fillRect(area, QColor(c.panel))
    inside = area.adjusted(unit, unit * 0.4, -unit, -unit * 0.4)
    _line(painter, _take_top(inside, unit * 2.8), exhibit.title, unit * 1.9, c.gold, True)
    _block(painter, inside, "\n".join(exhibit.lines), unit * (2.8 if exhibit.is_roll else 1.4), c.text)


def _rows(painter: QPainter, area: QRectF, rows: tuple[PublicRow, ...], unit: float, wide: bool) -> None:
    """A long order is shown from whoever is up."""
    c, more = theme.colors, max(0, len(rows) - MOST_ROWS)
    if more:
        first = next((index for index, row in enumerate(rows) if row.up), 0)
        rows = (*rows[first:], *rows[:first])[:MOST_ROWS]
    tall, left = min(unit * 3, area.height() / max(1, len(rows) + bool(more))), QRectF(area)
    size = min(unit * 1.7, tall * 0.68)
    for row in rows:
        band = _take_top(left, tall).adjusted(0, tall * 0.04, 0, -tall * 0.04)
        painter.fillRect(band, QColor(c.active if row.up else c.panel))
        if row.up:
            painter.fillRect(QRectF(band.topLeft(), QSizeF(unit * 0.35, band.height())), QColor(c.marker))
        band.adjust(unit * 0.8, 0, -unit * 0.4, 0)
        told = ", ".join(row.effects)
        if wide:
            name, tracks, effects = _part(band, 0, 0.35), _part(band, 0.36, 0.64), _part(band, 0.66, 1)
        else:
            upper = _take_top(band, band.height() * (0.6 if told else 1))
            name, tracks, effects = _part(upper, 0, 0.56 if row.health else 1), _part(upper, 0.58, 1), band
        _line(painter, name, row.name, min(size, name.height() * 0.75), c.muted if row.gone else c.text, row.up)
        _health(painter, tracks, row.health, size * 0.75)
        _line(painter, effects, told, min(size * 0.72, effects.height() * 0.75), c.gold)
    if more:
        _line(painter, left, f"and {more} more", size * 0.8, c.muted)


def _health(painter: QPainter, area: QRectF, tracks: tuple[Health, ...], size: float) -> None:
    c = theme.colors
    if not any(track.boxes for track in tracks):
        _line(painter, area, ", ".join(track.words for track in tracks), size, c.muted)
        return
    step = min(size * 1.25, area.width() / (sum(len(track.boxes) + 1 for track in tracks) - 1))
    x, side = area.left(), step * 0.82
    for track in tracks:
        for kind in track.boxes:
            box = QRectF(x, area.center().y() - side / 2, side, side)
            painter.setPen(QPen(QColor(c.muted), max(1, side / 16)))
            painter.drawRect(box)
            if kind:
                box.adjust(side / 6, side / 6, -side / 6, -side / 6)
                middle = box.center()
                strokes = [
                    QLineF(box.bottomLeft(), box.topRight()),
                    QLineF(box.topLeft(), box.bottomRight()),
                    QLineF(middle.x(), box.top(), middle.x(), box.bottom()),
                    QLineF(box.left(), middle.y(), box.right(), middle.y()),
                ]
                painter.setPen(QPen(QColor(getattr(c, kind)), max(1, side / 9)))
                painter.drawLines(strokes[: {"bashing": 1, "lethal": 2}.get(kind, 4)])
            x += step
        x += step
