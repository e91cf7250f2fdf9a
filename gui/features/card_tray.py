from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout

from core.views import effects
from core.views.effects import TrayTile
from gui import theme
from gui.features import tray_width
from gui.features.effects import drop_actions
from gui.features.tray_width import MOST_ACROSS, TILE_GAP, TILE_WIDTH
from gui.state.session import Session
from gui.state.settings import FAVORITE_TILES, TRAY_FOLDED
from gui.theme import icons, px
from gui.widgets import dragging, text
from gui.widgets.choosers import Tabs
from gui.widgets.controls import ENTER, Button, Menu
from gui.widgets.layout import clear, column, frame, row, scrolling
from gui.widgets.panel import Panel

OWN_GEAR = TrayTile(
    drop_actions.OWN_GEAR, "Your own", "Your own weapon or armor", "plus", "", "Make one up on the spot."
)
YOUR_OWN = TrayTile(drop_actions.YOUR_OWN, "Your own", "Your own effect", "plus", "", "Make one up on the spot.")


class TileButton(QAbstractButton):
    def __init__(self, session: Session, tile: TrayTile, favorite: bool, tray: "Tray") -> None:
        super().__init__()
        self._session, self.tile, self._favorite, self._tray = session, tile, favorite, tray
        dragging.DragHandle(self, dragging.DragPayload(card=tile.card), tile.name)
        self.setFixedSize(QSize(px(TILE_WIDTH), px(52)))
        self.setAccessibleName(tile.name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        text.tip(self, f"{tile.name}\n{tile.summary}\nDrag it onto the scene, a zone or a combatant.")
        self.clicked.connect(self._open_menu)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colors
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(c.link)) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.hover if self.underMouse() else c.raised))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setFont(theme.font(11))
            metrics, room = painter.fontMetrics(), self.width() - px(3)
            fits = metrics.horizontalAdvance(self.tile.label) <= room
            lines = [self.tile.label] if fits else self.tile.label.split(" ", 1)
            if max(map(metrics.horizontalAdvance, lines)) > room:
                painter.setFont(theme.font(10))
                metrics = painter.fontMetrics()
            top = px(4 if len(lines) > 1 else 9)
            painter.drawPixmap((self.width() - px(19)) // 2, top, icons.pixmap(self.tile.icon, c.link, px(19)))
            painter.setPen(QColor(c.text))
            for index, line in enumerate(lines):
                area = QRect(0, top + px(20 + 12 * index + (2 if fits else 0)), self.width(), px(14))
                shown = metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, shown)
            if self._favorite:
                painter.drawPixmap(self.width() - px(14), px(4), icons.pixmap("star", c.gold, px(10)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._open_menu()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def _open_menu(self) -> None:
        position, card = self.mapToGlobal(QPoint(self.width() + px(4), 0)), self.tile.card
        menu = Menu(self._tray)
        drop_actions.add_targets(menu, self._session, self, card, position)
        if self.tile not in (YOUR_OWN, OWN_GEAR):
            self._session.navigation.show_card(card)
            menu.addSeparator()
            menu.add("Favorite", partial(self._tray.toggle_favorite, card), self._favorite)
        menu.open_at(position)


class Tray(Panel):
    fold_changed = Signal()

    def __init__(self, session: Session, *, folds: bool = True) -> None:
        super().__init__(session, drawn=True)
        self._shown: object = None
        self._across = 2
        self.setProperty("look", "panel")
        trays = effects.tray_names(session.table)
        self.tabs = Tabs([(name, name) for name in trays], session.navigation.tray or trays[0], "tight")
        self.tabs.chosen.connect(self._show_tray)
        self._grid = QGridLayout()
        self._grid.setSpacing(px(TILE_GAP))
        self._area = scrolling(frame(column(row(self._grid, None, gap=0), None, gap=0)))
        self._fold = Button("", self.fold, "flat", "panel-left", "Fold the tray away, or bring it back")
        self._top = frame(row(self.tabs, None))
        page = column(self._top, self._area, None, row(self._fold, None), margins=(8, 5, 0, 5))
        # The stretch takes room only once the tiles are folded away, and keeps the button where it was.
        page.setStretch(1, 1)
        page.setStretch(2, 0)
        self.setLayout(page)
        if folds:
            self.show_folded()
        else:
            self._fold.hide()
        self.refresh()

    def _show_tray(self, name: str) -> None:
        self._session.navigation.tray = name
        self.refresh()

    def fold(self) -> None:
        self._session.settings.set(TRAY_FOLDED, not self._session.settings.get(TRAY_FOLDED))
        self.show_folded()

    def show_folded(self) -> None:
        folded = self._session.settings.get(TRAY_FOLDED)
        self._top.setHidden(folded)
        self._area.setHidden(folded)
        tray_width.limit(self, self._session)
        self.fold_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        fitting = (across for across in range(2, MOST_ACROSS + 1) if tray_width.for_tiles(across) <= self.width())
        self._across = max(fitting, default=2)
        self.refresh()

    def toggle_favorite(self, card: str) -> None:
        settings = self._session.settings
        settings.set(FAVORITE_TILES, sorted(set(settings.get(FAVORITE_TILES)) ^ {card}))
        self.refresh()

    def refresh(self) -> None:
        favorites = self._session.settings.get(FAVORITE_TILES)
        tiles = [tile for tile in effects.tiles(self._session.table) if tile.tray == self.tabs.value]
        tiles.sort(key=lambda tile: tile.card not in favorites)
        if self._shown == (tiles, favorites, self._across):
            return
        self._shown = tiles, favorites, self._across
        clear(self._grid)
        for index, tile in enumerate([*tiles, OWN_GEAR if self.tabs.value == "Gear" else YOUR_OWN]):
            self._grid.addWidget(
                TileButton(self._session, tile, tile.card in favorites, self), *divmod(index, self._across)
            )
