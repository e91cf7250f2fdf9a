"""The body of the stat card. It is a list, so that a screen reader finds each entry, but it places and paints them."""

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QToolTip

from core.views.stat_card.entries import Entry, Section
from gui import theme
from gui.features.stat_card import geometry, painting
from gui.features.stat_card.geometry import Layout, Spot
from gui.theme import px
from gui.widgets import dragging
from gui.widgets.controls import ENTER, claims_space
from gui.widgets.layout import make_opaque, own_viewport
from gui.widgets.popover import on_screen
from gui.widgets.text import tip_text

Index = QModelIndex | QPersistentModelIndex
# Always left free, so that the words keep their places when a scroll bar comes.
SCROLL_BAR = 9
# Enough for a round of most fights, in which few cards change.
MOST_PICTURES = 8


def _acts(entry: Entry) -> bool:
    return bool(entry.trait or entry.roll or entry.weapon or entry.power or entry.card or entry.journal)


def _tip(entry: Entry) -> str:
    if entry.journal:
        return f"{entry.hint}\nClick for all their lines."
    if entry.power:
        return f"{entry.hint}\nClick it, or drag it onto a row.".strip()
    return f"{entry.hint}\nRight-click for its parts, or to change it." if entry.term else entry.hint


def _paint(
    painter: QPainter,
    layout: Layout,
    wanted: QRect,
    picked: str = "",
    hovered: int | None = None,
    current: int | None = None,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for area, words in layout.captions:
        painting.paint_caption(painter, area, words)
    for position, spot in enumerate(layout.spots):
        if spot.area.intersects(wanted):
            is_picked = spot.entry.is_on or (bool(picked) and spot.entry.term == picked)
            painting.paint_spot(
                painter, spot, is_hovered=position == hovered, is_picked=is_picked, has_focus=position == current
            )


class EntryList(QListView):
    """Its signals carry an entry's position among `spots`."""

    chosen = Signal(int)
    asked_about = Signal(int)
    pulled = Signal(int)
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sections: tuple[Section, ...] = ()
        self._layout = geometry.fitted((), 0, 0)
        self._picked = ""
        self._hovered: int | None = None
        self._pressed: QPoint | None = None
        self._pictures: dict[Layout, QPixmap] = {}
        self._sentences = QStringListModel(self)
        own_viewport(self)
        self.setModel(self._sentences)
        self.setAccessibleName("Stat card")
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setMouseTracking(True)

    @property
    def spots(self) -> list[Spot]:
        return self._layout.spots

    def show_sections(self, sections: tuple[Section, ...], *, keeps_place: bool) -> None:
        current = self.currentIndex().row() if keeps_place else 0
        self._sections, self._hovered, self._pressed = sections, None, None
        self._lay_out()
        # Left to Qt's timer, it would come after the painting, and ask for another.
        self.executeDelayedItemsLayout()
        if not keeps_place:
            self.verticalScrollBar().setValue(0)
        if self.hasFocus():
            self.setCurrentIndex(self._sentences.index(min(current, len(self.spots) - 1)))

    def prepare(self, sections: tuple[Section, ...]) -> None:
        """Lays out and paints, out of sight, a card that is likely to be shown next."""
        layout = self._fitted(sections)
        if self._picture_of(layout) is None:
            picture = QPixmap(self.viewport().size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            picture.fill(QColor(theme.colors.raised))
            with QPainter(picture) as painter:
                _paint(painter, layout, self.viewport().rect())
            self._pictures[layout] = picture
            if len(self._pictures) > MOST_PICTURES:
                del self._pictures[next(iter(self._pictures))]

    def _picture_of(self, layout: Layout) -> QPixmap | None:
        picture = self._pictures.pop(layout, None)
        if picture is None or picture.size() != self.viewport().size() * self.devicePixelRatioF():
            return None
        self._pictures[layout] = picture
        return picture

    def _fitted(self, sections: tuple[Section, ...]) -> Layout:
        return geometry.fitted(sections, self.width() - px(SCROLL_BAR), self.height())

    def show_picked(self, term: str) -> None:
        self._picked = term
        self.viewport().update()

    def area_on_screen(self, position: int) -> QRect:
        return on_screen(self.viewport(), self.visualRect(self._sentences.index(position)))

    def _lay_out(self) -> None:
        self._layout = self._fitted(self._sections)
        # A tighter layout can have fewer entries.
        if (sentences := self._layout.sentences) != self._sentences.stringList():
            self._hovered = None
            self._sentences.setStringList(sentences)
        self.updateGeometries()
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        make_opaque(self.viewport())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def doItemsLayout(self) -> None:
        """Qt's own layout would measure entries that it does not place."""
        QAbstractItemView.doItemsLayout(self)

    def updateGeometries(self) -> None:
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, self._layout.height - self.height()))
        bar.setPageStep(self.height())
        bar.setSingleStep(px(16))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hovered = None
        self.viewport().update()

    def visualRect(self, index: Index) -> QRect:
        if not 0 <= index.row() < len(self.spots):
            return QRect()
        return self.spots[index.row()].area.translated(0, -self.verticalScrollBar().value())

    def _position_at(self, point: QPoint) -> int | None:
        point = point + QPoint(0, self.verticalScrollBar().value())
        return next((position for position, spot in enumerate(self.spots) if spot.area.contains(point)), None)

    def indexAt(self, point: QPoint) -> QModelIndex:
        position = self._position_at(point)
        return QModelIndex() if position is None else self._sentences.index(position)

    def scrollTo(self, index: Index, hint: QListView.ScrollHint = QListView.ScrollHint.EnsureVisible) -> None:
        area, bar = self.visualRect(index), self.verticalScrollBar()
        bar.setValue(bar.value() + min(0, area.top()) + max(0, area.bottom() + 1 - self.height()))

    def moveCursor(self, action: QListView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """An arrow goes to the nearest entry on that side. At the end of a line, Left and Right go on to the next."""
        moves, current = QListView.CursorAction, self.currentIndex().row()
        if current < 0 or action in (moves.MoveHome, moves.MovePageUp):
            return self._sentences.index(0)
        if action in (moves.MoveEnd, moves.MovePageDown):
            return self._sentences.index(len(self.spots) - 1)
        areas = [spot.area for spot in self.spots]
        here, step = areas[current], -1 if action in (moves.MoveUp, moves.MoveLeft, moves.MovePrevious) else 1
        if action in (moves.MoveUp, moves.MoveDown):
            away = [((one.top() - here.top()) * step, abs(one.left() - here.left()), n) for n, one in enumerate(areas)]
            return self._sentences.index(min((one for one in away if one[0] > 0), default=(0, 0, current))[2])
        order = sorted(range(len(areas)), key=lambda n: (areas[n].top(), areas[n].left()))
        return self._sentences.index(order[max(0, min(len(order) - 1, order.index(current) + step))])

    def paintEvent(self, event: QPaintEvent) -> None:
        scrolled = self.verticalScrollBar().value()
        wanted, current = event.rect().translated(0, scrolled), self.currentIndex().row() if self.hasFocus() else None
        is_plain = not (scrolled or self._picked) and self._hovered is None and current is None
        with QPainter(self.viewport()) as painter:
            if is_plain and (picture := self._picture_of(self._layout)):
                painter.drawPixmap(0, 0, picture)
            else:
                painter.fillRect(event.rect(), QColor(theme.colors.raised))
                painter.translate(0, -scrolled)
                _paint(painter, self._layout, wanted, self._picked, self._hovered, current)

    def _hover(self, position: int | None) -> None:
        if position is not None and not _acts(self.spots[position].entry):
            position = None
        if position != self._hovered:
            for changed in (position, self._hovered):
                if changed is not None:
                    self.update(self._sentences.index(changed))
            self._hovered = position
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.ArrowCursor if position is None else shapes.PointingHandCursor)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            index = self.indexAt(event.pos())
            words = _tip(self.spots[index.row()].entry) if index.isValid() else ""
            QToolTip.showText(event.globalPos(), tip_text(words), self.viewport(), self.visualRect(index))
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._position_at(event.position().toPoint()))
        if self._pressed is not None and dragging.has_left(self._pressed, event):
            position = self._position_at(self._pressed)
            if position is not None and self.spots[position].entry.power:
                self._pressed = None
                self._hover(None)
                self.pulled.emit(position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        position = self._position_at(event.position().toPoint())
        if pressed is not None and position is not None and position == self._position_at(pressed):
            self.chosen.emit(position)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if (index := self.currentIndex() if by_key else self.indexAt(event.pos())).isValid():
            self.asked_about.emit(index.row())

    def event(self, event: QEvent) -> bool:
        return claims_space(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in (*ENTER, Qt.Key.Key_Space) and current.isValid():
            is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self.asked_about if is_shifted else self.chosen).emit(current.row())
        else:
            super().keyPressEvent(event)
