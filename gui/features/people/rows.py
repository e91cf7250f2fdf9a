"""Where each thing on a person's row lies, and how what the tracker lacks is painted."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from core.views import Column
from core.views.tracker import Member, TrackerRow
from gui import theme
from gui.features.tracker import geometry
from gui.features.tracker.geometry import Columns, RowShape, Spot
from gui.features.tracker.painting import RowPainter
from gui.theme import px
from gui.widgets import chips, elided_text

CELL_WIDTHS = {"dots": 92, "fraction": 50, "counter": 50, "number": 58}
LINE = 25
BOX = 12
# The most of their column that somebody's wants keep, when chips crowd them.
LEAST_WANTS = 130
NO_WANTS = "wants…"


def fitting(width: int, columns: list[Column]) -> Columns:
    """`health` is the left edge of who they are, and `effects` that of what they want."""
    more = right = width - px(20)
    cells = []
    for column in reversed(columns):
        right -= px(CELL_WIDTHS[column.style])
        cells.append((right, px(CELL_WIDTHS[column.style])))
    who = px(14) + max(px(90), min(px(240), width * 16 // 100))
    wants = who + max(px(90), min(px(260), width * 24 // 100))
    return Columns(px(14), who, wants, tuple(cells[::-1]), more)


def shape_of(row: TrackerRow, columns: Columns) -> RowShape:
    line = px(LINE)
    who = QRect(columns.health, 0, columns.effects - columns.health - px(4), line)
    wounds = [] if row.is_group else _wounds(row.members[0], who)
    spots = [
        Spot("side", QRect(0, 0, columns.name - px(3), line)),
        Spot("name", QRect(columns.name, 0, columns.health - columns.name - px(4), line)),
        *wounds,
        Spot("who", who.adjusted(0, 0, wounds[0].area.left() - px(4) - who.right(), 0) if wounds else who),
        Spot("more", QRect(columns.more, 0, px(19), line)),
        *geometry.cell_spots(row, columns, line),
        *_wants_and_chips(row, wants_column(columns)),
    ]
    if not row.is_group:
        return RowShape(line, spots)
    members, plates = geometry.member_spots(row, columns)
    return RowShape(members[-1].area.bottom() + px(4), [*spots, *members], plates)


def wants_column(columns: Columns) -> QRect:
    return QRect(columns.effects, 0, columns.effects_end - columns.effects, px(LINE))


def _wounds(member: Member, area: QRect) -> list[Spot]:
    """Only the hurt have a track. It takes the right of `area`."""
    if member.paper:
        wide = elided_text.width(member.paper_text, theme.font(12)) + px(4) if member.is_called_hurt else 0
    elif member.points:
        wide = px(56 + geometry.PENALTY) if member.points.left < member.points.most else 0
    else:
        wide = px(BOX * len(member.boxes) + geometry.PENALTY) if any(box.kind for box in member.boxes) else 0
    return geometry.track_spots(member, area.adjusted(max(0, area.width() - wide), 0, 0, 0), px(BOX)) if wide else []


def _wants_and_chips(row: TrackerRow, area: QRect) -> list[Spot]:
    """Buttons run from the right, so that a further one moves none. Only the words of the wants take a click."""
    spots = []
    for index, caption in enumerate(row.buttons):
        wide = min(elided_text.width(caption, theme.font(12)) + px(16), area.width() // 2)
        spots.append(Spot("button", area.adjusted(area.width() - wide, 0, 0, 0), index=index))
        area = area.adjusted(0, 0, -wide - px(4), 0)
    words = elided_text.width(row.wants or NO_WANTS, theme.font(13)) + px(8)
    for_chips = sum(chips.width(chip) + px(chips.GAP) for chip in row.chips)
    if row.wants:
        wide = max(min(words, px(LEAST_WANTS), area.width() // 2), min(words, area.width() - for_chips))
        spots.append(Spot("wants", QRect(area.left(), 0, wide, area.height())))
        area = area.adjusted(wide, 0, 0, 0)
    elif for_chips + words <= area.width():
        spots.append(Spot("wants", QRect(area.left() + for_chips, 0, words, area.height())))
    areas, rest = chips.line_up(row.chips, area)
    spots += [Spot("chip", one, index=index) for index, one in enumerate(areas)]
    return [*spots, Spot("rest", rest, index=len(areas))] if rest else spots


class PersonPainter(RowPainter):
    def _painters(self) -> dict[str, Callable[[Spot], None]]:
        return super()._painters() | {"side": self._button, "who": self._who, "wants": self._wants, "button": self._own}

    def _after_name(self) -> str:
        return ""

    def _who(self, spot: Spot) -> None:
        if spot.area.width() > px(20):
            self._text(spot.area, self._row.byline, theme.font(12), theme.colors.muted)

    def _wants(self, spot: Spot) -> None:
        """A player character's are the player's business, so their invitation waits for the pointer."""
        c, row = theme.colors, self._row
        if row.wants:
            self._text(
                spot.area.adjusted(0, 0, -px(4), 0),
                row.wants,
                theme.font(13),
                c.link if spot is self._hover else c.text,
            )
        elif not row.pc or self._lit.pointer is not None:
            self._text(spot.area, NO_WANTS, theme.font(12, italic=True), c.link if spot is self._hover else c.faint)

    def _own(self, spot: Spot) -> None:
        c, painter = theme.colors, self._painter
        painter.setPen(QPen(QColor(c.outline if spot is self._hover else c.line), 1))
        painter.setBrush(QColor(c.hover) if spot is self._hover else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(spot.area).adjusted(0.5, px(3) + 0.5, -0.5, -px(3) - 0.5), 5, 5)
        self._text(spot.area, self._row.buttons[spot.index], theme.font(12), c.text, elided_text.CENTER)
