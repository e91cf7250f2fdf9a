"""How wide the tray may be. Its room has that width before the tray itself is built."""

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from core.views import effects
from gui import theme
from gui.state.session import Session
from gui.state.settings import TRAY_FOLDED
from gui.theme import px

TILE_WIDTH, TILE_GAP, MOST_ACROSS = 64, 5, 4
# The margin on the left, and the scroll bar's room on the right.
EDGES = 15
FOLDED_WIDTH = 42


def for_tiles(across: int) -> int:
    return across * (px(TILE_WIDTH) + px(TILE_GAP)) + px(EDGES)


def limit(tray: QWidget, session: Session) -> None:
    if session.settings.get(TRAY_FOLDED):
        tray.setFixedWidth(px(FOLDED_WIDTH))
        return
    metrics = QFontMetrics(theme.font(13, strong=True))
    titles = sum(metrics.horizontalAdvance(name) + px(11) for name in effects.tray_names(session.table))
    tray.setMinimumWidth(max(for_tiles(2), titles))
    tray.setMaximumWidth(max(for_tiles(MOST_ACROSS), titles))
