"""The tracker's list view: its selection, and mouse handling."""

import operator
from collections.abc import Sequence
from itertools import compress

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QSizePolicy, QToolTip

from core.commands import SetBox
from core.views.tracker import TrackerRow
from gui import theme
from gui.features.tracker import clicks, geometry, menu
from gui.features.tracker.delegate import RowDelegate
from gui.features.tracker.drops import TrackerDrops
from gui.features.tracker.fields import DeclarationField, InitiativeField
from gui.features.tracker.geometry import RowShape, Spot
from gui.features.tracker.keys import TrackerKeys
from gui.features.tracker.row_list import Index, RowList
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.theme import px
from gui.widgets import dragging
from gui.widgets.layout import make_opaque
from gui.widgets.popover import on_screen
from gui.widgets.text import tip_text

EMPTY = (
    "Nobody is here yet.\nType a name below and press Enter: a name is all that it takes.\n"
    "“thug x4” or Cast brings ready-made foes, and “veteran detective” or the dice a new one."
)


class TrackerView(RowList):
    reshaped = Signal()
    empty_text = EMPTY
    drops_class = TrackerDrops

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pressed: QPoint | None = None
        self._lit: tuple[frozenset[int], ...] = (frozenset(),) * 3
        self._foreseen: dict[str, tuple[TrackerRow, RowShape]] = {}
        self._drops = self.drops_class(self)
        self.initiative = InitiativeField(self)
        self._keys = TrackerKeys(self, self.initiative)
        self.declaration = DeclarationField(self)
        self.setModel(self._model)
        self.setSelectionModel(QItemSelectionModel(self._model, self))
        self._delegate = RowDelegate(self)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Combatants")
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.verticalScrollBar().valueChanged.connect(self.initiative.follow)
        self.selectionModel().selectionChanged.connect(self._follow_selection_model)
        self._refresh()
        session.changed.connect(self._refresh)
        session.foreseen.connect(self._get_ready)
        session.selection.changed.connect(self._show_selection)
        session.navigation.tracker_key_pressed.connect(self._take_key)
        session.selection.targets_changed.connect(self._repaint_highlights)
        session.selection.aim_changed.connect(self._repaint_highlights)

    def sizeHint(self) -> QSize:
        return QSize(
            px(600), sum(shape.height + geometry.gap() for shape in self._shapes) + 1 if self.rows else px(110)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(px(565), min(self.sizeHint().height(), px(140)))

    def _refresh(self) -> None:
        old, rows, scrolled = self.rows, self.read_rows(), self.verticalScrollBar().value()
        if len(old) == len(rows):
            changed = list(compress(range(len(rows)), map(operator.ne, old, rows)))
            known = {old[position].slot: (old[position], self._shapes[position]) for position in changed}
        else:
            changed = list(range(len(rows)))
            known = {row.slot: (row, shape) for row, shape in zip(old, self._shapes, strict=True)}
        was_active = [slot for slot, (row, _) in known.items() if row.standing == "active"]
        known, self._foreseen = known | self._foreseen, {}
        shapes = {position: self._shape_of(rows[position], known.get(rows[position].slot)) for position in changed}
        before, self._shapes = self._shapes, [shapes.get(n) or self._shapes[n] for n in range(len(rows))]
        if len(old) == len(rows) and all(shapes[position].height == before[position].height for position in changed):
            self._model.change_rows(rows, changed)
        else:
            self._model.show_rows(rows)
            self.doItemsLayout()
            self.updateGeometry()
            self.verticalScrollBar().setValue(scrolled)
        self._select_rows()
        self._repaint_highlights()
        for position in changed:
            if rows[position].standing == "active" and [rows[position].slot] != was_active:
                self.reveal(position)
        self.initiative.follow()
        self.declaration.follow()

    def _get_ready(self) -> None:
        """Lays out and paints, out of sight, the rows that are likely to change next."""
        shown = {row.slot: row for row in self.rows}
        changed = [row for row in self.read_rows() if row != shown.get(row.slot)]
        self._foreseen = {row.slot: (row, self.lay_out(row)) for row in changed}
        for row, shape in self._foreseen.values():
            self._delegate.picture_of(row, shape)

    def _shape_of(self, row: TrackerRow, known: tuple[TrackerRow, RowShape] | None) -> RowShape:
        """Where the round stands changes no shape."""
        if known and (known[0] == row or known[0]._replace(standing=row.standing) == row):
            return known[1]
        return self.lay_out(row)

    def _selected_positions(self) -> list[int]:
        """The rows of the selected combatants. A group's row counts if any of its members is selected."""
        selected = set(self.session.selection.ids)
        return [position for position, row in enumerate(self.rows) if selected & set(row.ids)]

    def _select_rows(self) -> None:
        """Copies the session's selection into Qt's selection model."""
        if not (self.session.selection.ids or self.selectionModel().hasSelection()):
            return
        selection = QItemSelection()
        for position in self._selected_positions():
            selection.select(self._model.index(position), self._model.index(position))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _show_selection(self) -> None:
        for position in self._selected_positions():
            if self.session.selection.ids[-1] in self.rows[position].ids:
                # Screen readers follow the current index.
                self.selectionModel().setCurrentIndex(
                    self._model.index(position), QItemSelectionModel.SelectionFlag.NoUpdate
                )
        self._select_rows()
        self._repaint_highlights()

    def _repaint_highlights(self) -> None:
        """Repaints the rows whose members are selected, aimed at or targeted otherwise than they were."""
        selection = self.session.selection
        before, self._lit = self._lit, (frozenset(selection.ids), selection.aimed, selection.targets)
        if changed := frozenset[int]().union(*map(operator.xor, before, self._lit)):
            for position, row in enumerate(self.rows):
                if not changed.isdisjoint(row.ids):
                    self.update(self._model.index(position))
        if self.pointer is not None:
            # It shows the kind of damage that a click would mark.
            self.update(self.indexAt(self.pointer))

    def _follow_selection_model(self) -> None:
        """A screen reader selects rows through Qt's selection model, so the session follows it."""
        positions = sorted(index.row() for index in self.selectionModel().selectedIndexes())
        if positions != self._selected_positions():
            self.session.selection.select(who for position in positions for who in self.rows[position].ids)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Skips QListView's handler, which lays out and repaints every row. A change of height resets the model."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def showEvent(self, event: QShowEvent) -> None:
        make_opaque(self.viewport())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._follow_width()

    def _follow_width(self) -> None:
        # Room for the scroll bar is always left, so that its coming and going moves nothing.
        columns = self.fit_columns(self.width() - px(6))
        if columns != self.columns:
            self.columns, self._foreseen = columns, {}
            self._shapes = [self.lay_out(row) for row in self.rows]
            self.doItemsLayout()
            self.updateGeometry()
            self.reshaped.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colors.ground))
            painter.drawRect(event.rect())
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if not self.rows:
                painter.setFont(theme.font(14))
                painter.setPen(QColor(theme.colors.muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.empty_text)
            if self._drops.line is not None:
                painter.fillRect(0, max(0, self._drops.line - 2), self.viewport().width(), 2, QColor(theme.colors.aim))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            if self.pointer is not None:
                self.update(self.indexAt(self.pointer))
            self.pointer = None
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            position, spot = self.under(event.pos()) or (0, None)
            words = self._hint(self.rows[position], spot) if spot else ""
            QToolTip.showText(
                event.globalPos(), tip_text(words), self.viewport(), self.spot_area(position, spot) if spot else QRect()
            )
            return True
        return super().viewportEvent(event)

    def _hint(self, row: TrackerRow, spot: Spot) -> str:
        return clicks.hint(self.session, row, spot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        _, spot = self.under(event.position().toPoint()) or (0, None)
        if spot and spot.kind in ("name", "member"):
            self.session.navigation.show_tab(Tab.SHEET)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        for point in (self.pointer, event.position().toPoint()):
            if point is not None:
                self.update(self.indexAt(point))
        self.pointer = event.position().toPoint()
        if self._pressed is not None and dragging.has_left(self._pressed, event):
            under, self._pressed, self.pointer = self.under(self._pressed), None, None
            if under:
                self._start_drag(*under)

    def _start_drag(self, position: int, spot: Spot | None) -> None:
        row = self.rows[position]
        if spot and spot.kind == "chip" and row.chips[spot.index].removable:
            chip = row.chips[spot.index]
            dragging.start(self, dragging.DragPayload(effects=chip.effects), chip.text)
        else:
            people = self.with_selection(self.people_at(position, spot))
            name = row.name if people == row.ids else f"{len(people)} selected"
            dragging.start(self, dragging.DragPayload(people=people, row=row.ref), name)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, self._pressed = self._pressed, None
        if point is None:
            return
        if (under := self.under(point)) is None:
            self.session.selection.clear()
            return
        position, spot = under
        if not (spot and self._use_spot(position, spot, point)):
            self._select(position, self.people_at(position, spot), event.modifiers())
        return

    def _use_spot(self, position: int, spot: Spot, point: QPoint) -> bool:
        """Returns whether the spot did something of its own; otherwise the click only selects."""
        row, area = self.rows[position], self.spot_area(position, spot)
        anchor = on_screen(self.viewport(), area)
        if spot.kind == "initiative":
            self.initiative.begin(position)
        elif spot.kind == "chip" and row.chips[spot.index].style == "note":
            self.declaration.begin(position)
        elif spot.kind == "more":
            self._open_menu(position, self.people_at(position, spot), anchor.bottomLeft())
        else:
            return clicks.click(self.session, self, row, spot, point - area.topLeft() + spot.area.topLeft(), anchor)
        return True

    def _select(self, position: int, people: tuple[int, ...], modifiers: Qt.KeyboardModifier) -> None:
        chosen = self.session.selection.ids
        if modifiers & Qt.KeyboardModifier.ControlModifier or (self.session.selection.is_additive and not modifiers):
            toggled_off = set(people) <= set(chosen)
            people = tuple(who for who in chosen if who not in people) if toggled_off else chosen + people
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and chosen:
            first = next(index for index, row in enumerate(self.rows) if chosen[0] in row.ids)
            spanned = self.rows[min(first, position) : max(first, position) + 1]
            people = (chosen[0], *(who for row in spanned for who in row.ids))
        self.session.selection.select(people)
        self.session.navigation.announce_row_click()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard or (under := self.under(event.pos())) is None:
            return
        position, spot = under
        if spot and spot.kind == "box" and spot.member and spot.member.boxes[spot.index].kind:
            self.session.do(SetBox(who=spot.member.id, box=spot.index))
        else:
            self._open_menu(position, self.people_at(position, spot), event.globalPos())

    def _open_menu(self, position: int, people: tuple[int, ...], point: QPoint) -> None:
        self.session.selection.select(self.with_selection(people))
        menu.open_menu(self.session, self, self.rows[position], self.session.selection.ids, point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._keys.handle(event):
            event.ignore()

    def _take_key(self, amount: str, event: QKeyEvent) -> None:
        """The arrows and Escape bring the keyboard here. A letter leaves it in the action bar."""
        if self.session.navigation.shows_story != self.is_for_the_story:
            return
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape):
            self.setFocus()
        self._keys.handle(event, amount)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._drops.hover(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._drops.hover(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drops.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drops.drop(event)
