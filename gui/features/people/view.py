"""The list of people."""

from functools import partial

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QShowEvent

from core.views import Column, people
from core.views.effects import Chip
from core.views.tracker import SIDE_WORDS, TrackerRow
from gui.features.people import rows
from gui.features.people.drops import PeopleDrops
from gui.features.people.wants_field import WantsField
from gui.features.tracker import menu
from gui.features.tracker.geometry import Columns, RowShape, Spot
from gui.features.tracker.view import TrackerView
from gui.state.session import Session
from gui.theme import px
from gui.widgets.actions import IN_TRACKER, keys_of
from gui.widgets.controls import Menu
from gui.widgets.game_menu import add_moves
from gui.widgets.popover import on_screen

EMPTY = (
    "Nobody is here yet.\nType each player character's name below, and press Enter: a name is all that it takes.\n"
    "Then choose Friend, Foe or Neither for the people whom they meet, or bring them from the Cast."
)


class PeopleView(TrackerView):
    """While it is hidden it reads nothing, so that a fight does not pay for it."""

    painter_class = rows.PersonPainter
    drops_class = PeopleDrops
    empty_text = EMPTY
    is_for_the_story = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.titled: list[Column] = []
        self.wants = WantsField(self)
        self.setAccessibleName("Who is here")
        self._keys.add("wants", "In the Story view, type what they want", "M", lambda at: self.wants.begin(at.row))
        self.verticalScrollBar().valueChanged.connect(self.wants.follow)
        self.reshaped.connect(self.wants.follow)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(565), px(2 * rows.LINE))

    def read_rows(self) -> list[TrackerRow]:
        return people.here(self.session.table).rows

    def fit_columns(self, width: int) -> Columns:
        return rows.fitting(width, self.titled)

    def lay_out(self, row: TrackerRow) -> RowShape:
        return rows.shape_of(row, self.columns)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if (titled := people.here(self.session.table).columns) != self.titled:
            self.titled = titled
            self.columns = self.fit_columns(self.width() - px(6))
            self.reshaped.emit()
        known = {row.ref for row in self.rows}
        super()._refresh()
        if known and (arrived := [index for index, row in enumerate(self.rows) if row.ref not in known]):
            self.reveal(arrived[-1])
        self.wants.follow()

    def _get_ready(self) -> None:
        """Only a fight's rows are worth painting ahead."""

    def add_own_entries(self, menu: Menu, row: TrackerRow) -> None:
        keys, is_alone = keys_of(self, IN_TRACKER + "wants"), self.session.selection.subjects == row.ids
        menu.add("What they want…", partial(self.wants.begin, row), keys=keys, enabled=is_alone)
        menu.addSeparator()

    def _use_spot(self, position: int, spot: Spot, point: QPoint) -> bool:
        row, anchor = self.rows[position], on_screen(self.viewport(), self.spot_area(position, spot))
        if spot.kind == "wants":
            self.wants.begin(row)
        elif spot.kind == "side":
            sides = Menu(self)
            menu.add_sides(sides, self.session, row, self.with_selection(row.ids))
            sides.open_at(anchor.bottomLeft())
        elif spot.kind == "button":
            entry = people.buttons(self.session.table, row.ref)[spot.index]
            if entry.submenu:
                choices = Menu(self)
                add_moves(choices, self.session, entry.submenu)
                choices.open_at(anchor.bottomLeft())
            elif entry.command:
                self.session.do(entry.command)
        else:
            return self._use_cell(position, spot) or super()._use_spot(position, spot, point)
        return True

    def _use_cell(self, position: int, spot: Spot) -> bool:
        """A counter opens as its chip does, and Humanity or Integrity opens ready to be typed over."""
        from gui.features.effects.popover import open_chip
        from gui.features.number_details import TraitPopover

        if spot.kind != "cell":
            return False
        cell, who = (spot.member or self.rows[position]).cells[spot.index], self.people_at(position, spot)
        anchor = on_screen(self.viewport(), self.spot_area(position, spot))
        if cell.column.style == "counter" and not cell.unknown:
            open_chip(self.session, self, Chip(cell.text, "counter", who, counter=cell.column.title), anchor)
        elif cell.column.style == "number":
            popover = TraitPopover(self.session, self, who, cell.column.trait)
            popover.open_at(anchor, popover.field)
            popover.field.selectAll()
        else:
            return False
        return True

    def _hint(self, row: TrackerRow, spot: Spot) -> str:
        if spot.kind == "cell":
            cell = (spot.member or row).cells[spot.index]
            return f"{cell.column.title} {cell.text}. Click to change it."
        return {
            "side": f"{SIDE_WORDS[row.side].capitalize()}. Click to change it.",
            "name": f"{row.name}\nCtrl+click selects several. Drag onto somebody to tie the two.",
            "who": row.byline,
            "wants": f"{row.wants}\nClick to change it." if row.wants else "Click to type what they want.",
        }.get(spot.kind) or super()._hint(row, spot)
