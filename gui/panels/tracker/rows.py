"""The model of the tracker's list, and the delegate that paints it."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from core.views.tracker import Row
from gui.panels.tracker import geometry
from gui.panels.tracker.painting import Highlights, RowPainter

if TYPE_CHECKING:
    from gui.panels.tracker.view import TrackerView

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def show_rows(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.rows[index.row()].sentence
        return self.rows[index.row()].name if role == Qt.ItemDataRole.DisplayRole else None


class RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "TrackerView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.shape(index.row()).height + geometry.gap())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, session = self._view, self._view.session
        area = view.visualRect(index)
        pointer = view.pointer - area.topLeft() if view.pointer is not None and area.contains(view.pointer) else None
        lit = Highlights(frozenset(session.selection), session.aimed, pointer, session.damage_kind)
        painter.save()
        painter.translate(area.topLeft())
        RowPainter(painter, view.rows[index.row()], view.shape(index.row()), lit).paint(view.viewport().width())
        painter.restore()
