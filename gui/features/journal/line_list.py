"""The journal's lines, newest first. A name is a link, and the line under the pointer can be edited or deleted."""

from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from core.views.journal import LineView
from gui import theme
from gui.theme import icons, px
from gui.widgets import elided_text
from gui.widgets.controls import ENTER, Menu, release_focus
from gui.widgets.layout import own_viewport
from gui.widgets.text import tip_text

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
TIME_WIDTH, BUTTON, PAD = 46, 20, 3
BUTTONS = ("pencil", "x")


def _length(text: str) -> int:
    """As Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@lru_cache(maxsize=300)
def _laid_out(line_text: tuple[tuple[str, bool], ...], width: int, link: str, _zoom: int) -> QTextLayout:
    """`line_text` has each run's words, and whether it is a link."""
    layout, formats, start = QTextLayout("".join(words for words, _ in line_text), theme.font()), [], 0
    for words, is_link in line_text:
        if is_link:
            look, run = QTextCharFormat(), QTextLayout.FormatRange()
            look.setForeground(QColor(link))
            run.start, run.length, run.format = start, _length(words), look  # type: ignore[attr-defined]
            formats.append(run)
        start += _length(words)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    top = 0.0
    while (row := layout.createLine()).isValid():
        row.setLineWidth(width)
        row.setPosition(QPointF(0, top))
        top += row.height()
    layout.endLayout()
    return layout


class LineModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.lines: tuple[LineView, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        line = self.lines[index.row()]
        when = ", ".join(filter(None, (f"Session {line.session}", line.scene, line.time)))
        return tip_text(when) if role == Qt.ItemDataRole.ToolTipRole else f"{line.text} ({when})"


class LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, round(self._view.text_of(index.row()).boundingRect().height()) + px(2 * PAD))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.paint_line(painter, index.row())


class LineList(QListView):
    edit_requested = Signal(int)
    delete_requested = Signal(int)
    person_clicked = Signal(int)
    card_clicked = Signal(str)
    end_reached = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = LineModel(self)
        self._hovered = -1
        # What an empty list says, the line that is being edited or was searched for, and what stands before each.
        self.placeholder = ""
        self.marked: int | None = None
        self.shows_sessions = False
        own_viewport(self)
        self.setModel(self._model)
        self.setItemDelegate(LineDelegate(self))
        self.setAccessibleName("Journal lines")
        self.setAccessibleDescription("Enter edits a line, and Delete removes it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        """It gives way to a tall question, which would otherwise push the action bar up."""
        return QSize(px(120), 1)

    @property
    def lines(self) -> tuple[LineView, ...]:
        return self._model.lines

    def show_lines(self, lines: tuple[LineView, ...]) -> None:
        if lines != self.lines:
            current, place = self.currentIndex().row(), self.verticalScrollBar().value()
            self._model.beginResetModel()
            self._model.lines = lines
            self._model.endResetModel()
            self.doItemsLayout()
            if self.hasFocus():
                self.setCurrentIndex(self._model.index(min(current, len(lines) - 1)))
            self.verticalScrollBar().setValue(place)

    def mark(self, line_id: int | None) -> None:
        self.marked = line_id
        for position, line in enumerate(self.lines):
            if line.id == line_id:
                self.setCurrentIndex(self._model.index(position))
                self.scrollTo(self.currentIndex())
        self.viewport().update()

    def take_focus(self) -> None:
        if self.lines:
            self.setFocus()
            self.setCurrentIndex(self._model.index(0))

    def _scrolled(self, value: int) -> None:
        if value and value == self.verticalScrollBar().maximum():
            self.end_reached.emit()

    def text_of(self, position: int) -> QTextLayout:
        runs = tuple((span.text, span.strong or bool(span.card)) for span in self.lines[position].spans)
        # The scroll bar's room is always left free, so that its coming does not wrap the lines again.
        width = self.width() - px(TIME_WIDTH + len(BUTTONS) * BUTTON + 10)
        return _laid_out(runs, max(px(60), width), theme.colors.link, theme.zoom)

    def area_of(self, position: int) -> QRect:
        area = self.visualRect(self._model.index(position))
        area.setWidth(self.viewport().width())
        return area

    def button_area(self, position: int, icon: str) -> QRect:
        area = self.area_of(position)
        left = self.width() - px(10 + (len(BUTTONS) - BUTTONS.index(icon)) * BUTTON)
        return QRect(left, area.top() + px(1), px(BUTTON), px(BUTTON))

    def paint_line(self, painter: QPainter, position: int) -> None:
        c = theme.colors
        line, area = self.lines[position], self.area_of(position)
        is_current = self.hasFocus() and position == self.currentIndex().row()
        is_marked = is_current or line.id == self.marked
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_marked or position == self._hovered:
            painter.setPen(QColor(c.link) if is_current else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(c.selected if is_marked else c.raised))
            painter.drawRoundedRect(area.adjusted(1, 0, -1, -1), 5, 5)
        when = QRect(area.left() + px(5), area.top(), px(TIME_WIDTH - 7), px(22))
        elided_text.draw(
            painter, when, f"S{line.session}" if self.shows_sessions else line.time, theme.font(12), c.faint
        )
        painter.setPen(QColor(c.muted if line.automatic else c.text))
        self.text_of(position).draw(painter, QPointF(area.left() + px(TIME_WIDTH), area.top() + px(PAD)))
        for icon in BUTTONS if is_current or position == self._hovered else ():
            corner = self.button_area(position, icon).topLeft() + QPoint(px(3), px(3))
            painter.drawPixmap(corner, icons.pixmap(icon, c.muted, px(14)))
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lines:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setFont(theme.font(12))
            painter.setPen(QColor(theme.colors.muted))
            painter.drawText(self.rect().adjusted(px(5), px(PAD), 0, 0), Qt.TextFlag.TextWordWrap, self.placeholder)

    def _position_at(self, point: QPoint) -> int:
        return self.indexAt(QPoint(0, point.y())).row()

    def _link_at(self, position: int, point: QPoint) -> int | str | None:
        """The character or the card that is named there."""
        layout, line = self.text_of(position), self.lines[position]
        inside = QPointF(point - self.area_of(position).topLeft() - QPoint(px(TIME_WIDTH), px(PAD)))
        for row in map(layout.lineAt, range(layout.lineCount())):
            if row.naturalTextRect().contains(inside):
                letter: int = row.xToCursor(inside.x(), row.CursorPosition.CursorOnCharacter)
                for span, who in zip(line.spans, line.people, strict=True):
                    if (letter := letter - _length(span.text)) < 0:
                        return who if who is not None else span.card or None
        return None

    def _button_at(self, position: int, point: QPoint) -> str:
        return next((icon for icon in BUTTONS if self.button_area(position, icon).contains(point)), "")

    def _hover(self, position: int) -> None:
        if position != self._hovered:
            self._hovered = position
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._hover(position := self._position_at(point))
        acts = position >= 0 and (self._button_at(position, point) or self._link_at(position, point) is not None)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if acts else Qt.CursorShape.ArrowCursor)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(-1)
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or (position := self._position_at(point)) < 0:
            return
        if button := self._button_at(position, point):
            (self.edit_requested if button == "pencil" else self.delete_requested).emit(self.lines[position].id)
        elif isinstance(link := self._link_at(position, point), int):
            self.person_clicked.emit(link)
        elif link:
            self.card_clicked.emit(link)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On the ×, it must not also delete the line that has moved up."""
        point = event.position().toPoint()
        if (position := self._position_at(point)) >= 0 and not self._button_at(position, point):
            self.edit_requested.emit(self.lines[position].id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if (position := self.currentIndex().row() if by_key else self._position_at(event.pos())) < 0:
            return
        line, menu = self.lines[position], Menu(self)
        menu.add("Edit the line", partial(self.edit_requested.emit, line.id))
        menu.add("Delete the line", partial(self.delete_requested.emit, line.id))
        for span, who in zip(line.spans, line.people, strict=True):
            if who is not None:
                menu.add(f"Show {span.text}", partial(self.person_clicked.emit, who))
            elif span.card:
                menu.add(f"Read {span.text}", partial(self.card_clicked.emit, span.card))
        menu.open_at(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        position = self.currentIndex().row()
        if event.key() == Qt.Key.Key_Escape:
            release_focus(self)
        elif position >= 0 and event.key() in (*ENTER, Qt.Key.Key_F2):
            self.edit_requested.emit(self.lines[position].id)
        elif position >= 0 and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_requested.emit(self.lines[position].id)
        else:
            super().keyPressEvent(event)
