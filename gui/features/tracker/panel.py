"""The tracker with its column titles, and the bar that adds to it."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.views import tracker
from gui import theme
from gui.features.tracker.geometry import ADD_BAR_HEIGHT
from gui.features.tracker.menu import KINDS
from gui.features.tracker.view import TrackerView
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import ButtonGroup
from gui.widgets.layout import column, frame

if TYPE_CHECKING:
    from gui.features.tracker.add_bar import AddBar
    from gui.features.tracker.phases import PhaseBar


class ColumnTitles(QWidget):
    """Beside "Health" is the choice of what a click on an empty box marks."""

    def __init__(self, view: TrackerView) -> None:
        super().__init__()
        self._view = view
        self.setFixedHeight(px(17))
        self.marks = ButtonGroup([(kind, kind[0].upper()) for kind in KINDS], view.session.selection.damage_kind)
        self.marks.setParent(self)
        self.marks.chosen.connect(self._set_kind)
        for kind, button in self.marks.buttons.items():
            button.setProperty("look", "tiny")
            button.setFont(theme.font(11))
            button.setFixedSize(px(18), px(16))
            button.setAccessibleName(f"Clicks mark {kind}")
            text.tip(button, f"A click on an empty health box marks {kind} damage.")
        self.marks.setHidden(bool(view.session.heading.health_resource))
        self._follow_columns()
        view.reshaped.connect(self._follow_columns)

    def _set_kind(self, kind: str) -> None:
        self._view.session.selection.damage_kind = kind

    def _follow_columns(self) -> None:
        self.marks.setGeometry(self._view.columns.health + px(46), 0, px(60), px(16))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edges, left, center = self._view.columns, Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignCenter
        titles = [("Init", px(7), px(32), center), ("Health", edges.health, px(90), left)]
        if edges.effects_end - edges.effects > px(40):
            titles.append(("Effects", edges.effects, px(90), left))
        for one, (x, width) in zip(tracker.columns(self._view.session.table), edges.cells, strict=True):
            titles.append((one.title, x, width, center if one.style == "number" else left))
        with QPainter(self) as painter:
            painter.setFont(theme.font(11))
            painter.setPen(QColor(theme.colors.muted))
            for title, x, width, align in titles:
                painter.drawText(QRect(x, 0, width, self.height()), align, title)


class Tracker(QWidget):
    """The bar under the rows is built when it is first asked for."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.view = TrackerView(session)
        self.titles = ColumnTitles(self.view)
        self._add_bar_room = column()
        foot = frame(self._add_bar_room)
        foot.setFixedHeight(px(ADD_BAR_HEIGHT))
        self.setLayout(column(self.titles, self.view, foot, gap=1))
        self.setFocusProxy(self.view)

    @cached_property
    def phases(self) -> "PhaseBar | None":
        from gui.features.tracker.phases import PhaseBar

        session = self.view.session
        return PhaseBar(session, self.view, self) if session.heading.declares else None

    @cached_property
    def add_bar(self) -> "AddBar":
        from gui.features.tracker.add_bar import AddBar

        bar = AddBar(self.view.session, self.phases)
        self._add_bar_room.addWidget(bar)
        return bar

    def begin_adding(self) -> None:
        """Puts the keyboard in the field for a new combatant's name."""
        self.add_bar.name.setFocus()
