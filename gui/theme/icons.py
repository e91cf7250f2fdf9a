"""The bundled Lucide icons, drawn in any color."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources
from gui import theme

FOLDER = resources.ROOT / "icons"
FALLBACK = "sparkles"


@cache
def _shape(name: str, size: int) -> QPixmap:
    path = FOLDER / f"{name}.svg"
    drawing = (path if name.replace("-", "").isalnum() and path.exists() else FOLDER / f"{FALLBACK}.svg").read_bytes()
    ratio = max((screen.devicePixelRatio() for screen in QGuiApplication.screens()), default=1)
    picture = QPixmap(round(size * ratio), round(size * ratio))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(drawing.replace(b"currentColor", b"black")).render(painter)
    picture.setDevicePixelRatio(ratio)
    return picture


@cache
def pixmap(name: str, color: str, size: int) -> QPixmap:
    picture = _shape(name, size).copy()
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        # `fillRect` would have PySide load its gradients.
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(color))
        painter.drawRect(picture.rect())
    return picture


def icon(name: str, color: str = "", size: int = 16) -> QIcon:
    made = QIcon(pixmap(name, color or theme.colors.text, theme.px(size)))
    made.addPixmap(pixmap(name, theme.colors.line, theme.px(size)), QIcon.Mode.Disabled)
    return made
