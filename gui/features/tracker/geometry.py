"""Where each thing on a row lies. Painting and clicking both read the same spots.

A row's height depends on its number of members and on the width, and on nothing that happens in a fight.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QRect

from core.views import Column
from core.views.tracker import Cell, Member, TrackerRow
from gui import theme
from gui.theme import px
from gui.widgets import chips, elided_text

Kind = Literal[
    "initiative",
    "name",
    "extras",
    "headcount",
    "member",
    "box",
    "bar",
    "paper",
    "penalty",
    "chip",
    "rest",
    "dot",
    "cell",
    "more",
    "side",
    "who",
    "wants",
    "button",
]
ADD_BAR_HEIGHT = 26
CELL_WIDTHS = {"dots": 84, "fraction": 46, "counter": 46, "number": 48}
SHORT_TITLES = {"Willpower": "WP", "Defense": "Def"}
MOST_DOTS = 10
MOST_PIPS = 5
PIP = 9
PENALTY = 22
# In a group: the height of a line of members, and the room for a member's tick and number.
MEMBER_LINE, MEMBER_LABEL = 18, 28
# In a group, a bar gets the room of this many boxes.
BAR_BOXES = 6


@dataclass
class Spot:
    """`index` counts the boxes, chips or cells; `dot` counts the dots of a cell.

    A cell with a `member` is that member's own. The `index` of "rest" is the first chip that it stands for.
    """

    kind: Kind
    area: QRect
    member: Member | None = None
    index: int = 0
    dot: int = 0


class Columns(NamedTuple):
    """The left edge of each column."""

    name: int
    health: int
    effects: int
    cells: tuple[tuple[int, int], ...]
    more: int

    @classmethod
    def fitting(cls, width: int, columns: list[Column]) -> "Columns":
        more = width - px(20)
        cells, right = [], more
        for column in reversed(columns):
            right -= px(CELL_WIDTHS[column.style])
            cells.append((right, px(CELL_WIDTHS[column.style])))
        health = px(44) + max(px(110), min(px(260), width * 19 // 100))
        effects = health + max(px(120), min(px(280), width * (22 if len(columns) < 3 else 19) // 100))
        return cls(px(44), health, effects, tuple(cells[::-1]), more)

    @property
    def effects_end(self) -> int:
        return (self.cells[0][0] if self.cells else self.more) - px(6)


@dataclass
class RowShape:
    height: int
    spots: list[Spot] = field(default_factory=list)
    # In a group, the area behind each member's spots, by their id.
    plates: dict[int, QRect] = field(default_factory=dict)

    def at(self, point: QPoint) -> Spot | None:
        """The rest of a member's plate counts as their number."""
        found = next((spot for spot in self.spots if spot.area.contains(point)), None)
        plated = (spot for spot in self.spots if spot.member and self.plates[spot.member.id].contains(point))
        return found or (next(plated, None) if self.plates else None)


def line_height() -> int:
    return px(27)


def gap() -> int:
    return px(2)


def short_title(cell: Cell) -> str:
    return SHORT_TITLES.get(cell.column.title, cell.column.title)


def shape_of(row: TrackerRow, columns: Columns) -> RowShape:
    line = line_height()
    name = QRect(columns.name, 0, columns.health - columns.name - px(4), line)
    pips = px(PIP) * (len(row.extras) if len(row.extras) <= MOST_PIPS else 4) + px(4) if row.extras else 0
    spots = [Spot("initiative", QRect(px(7), 0, px(32), line)), Spot("name", name.adjusted(0, 0, -pips, 0))]
    if pips:
        spots.append(Spot("extras", name.adjusted(name.width() - pips, 0, 0, 0)))
    spots += [
        Spot("more", QRect(columns.more, 0, px(19), line)),
        *cell_spots(row, columns, line),
        *_chips(row, columns),
    ]
    health = QRect(columns.health, 0, columns.effects - columns.health - px(3), line)
    if not row.is_group:
        return RowShape(line, spots + track_spots(row.members[0], health, px(19)))
    members, plates = member_spots(row, columns)
    return RowShape(members[-1].area.bottom() + px(4), [*spots, Spot("headcount", health), *members], plates)


def track_spots(member: Member, area: QRect, pitch: int) -> list[Spot]:
    if member.paper:
        # Only the words take the click: the rest of the column chooses the target, like the rest of the row.
        wide = min(area.width(), elided_text.width(member.paper_text, theme.font(12)) + px(4))
        return [Spot("paper", QRect(area.left(), area.top(), wide, area.height()), member)]
    left, top, tall, room = area.left(), area.top(), area.height(), area.width() - px(PENALTY)
    if member.points:
        spots = [Spot("bar", QRect(left, top, min(room, px(130)), tall), member)]
    else:
        pitch = max(1, min(pitch, room // len(member.boxes)))
        spots = [Spot("box", QRect(left + n * pitch, top, pitch, tall), member, n) for n in range(len(member.boxes))]
    return [*spots, Spot("penalty", QRect(spots[-1].area.right() + 1, top, px(PENALTY), tall), member)]


def _shows(cell: Cell) -> bool:
    return cell.column.style == "number" or bool(cell.most) or cell.unknown


def _member_cell_width(cell: Cell) -> int:
    widest = "00" if cell.most > 9 else "0"
    return elided_text.width(f"{short_title(cell)} {widest}", theme.font(11)) + px(8)


def member_spots(row: TrackerRow, columns: Columns) -> tuple[list[Spot], dict[int, QRect]]:
    """Each has a track, their points, and room for a number that differs from the group's."""
    room, label, tall = columns.more + px(12), px(MEMBER_LABEL), px(MEMBER_LINE)
    widths = [
        max((_member_cell_width(cell) for cell in cells if _shows(cell)), default=0)
        for cells in zip(*(member.cells for member in row.members), strict=True)
    ]
    boxes = max(BAR_BOXES if member.points else len(member.boxes) for member in row.members)
    fixed = label + px(PENALTY) + sum(widths) + px(3)
    across = max(1, room // (fixed + boxes * px(13)))
    lines = -(-len(row.members) // across)
    across = -(-len(row.members) // lines)
    each = min(room // across, fixed + boxes * px(15))
    track = each - fixed + px(PENALTY)
    spots, plates = [], {}
    for position, member in enumerate(row.members):
        down, along = divmod(position, across)
        left, top = px(9) + along * each, line_height() + down * (tall + px(2))
        plates[member.id] = QRect(left, top, each - px(3), tall)
        spots.append(Spot("member", QRect(left, top, label, tall), member))
        spots += track_spots(member, QRect(left + label, top, track, tall), px(15))
        left += label + track
        for index, (cell, usual, width) in enumerate(zip(member.cells, row.cells, widths, strict=True)):
            if not member.gone and _shows(cell) and (cell.column.style != "number" or cell.text != usual.text):
                spots.append(Spot("cell", QRect(left, top, width, tall), member, index))
            left += width
    return spots, plates


def _chips(row: TrackerRow, columns: Columns) -> list[Spot]:
    """A group's points are with its members, so its chips have those columns too."""
    taken = [x for cell, (x, _) in zip(row.cells, columns.cells, strict=True) if cell.column.style == "number"]
    end = min(taken, default=columns.more) - px(6) if row.is_group else columns.effects_end
    areas, rest = chips.line_up(row.chips, QRect(columns.effects, 0, end - columns.effects, line_height()))
    spots = [Spot("chip", area, index=index) for index, area in enumerate(areas)]
    return [*spots, Spot("rest", rest, index=len(areas))] if rest else spots


def cell_spots(row: TrackerRow, columns: Columns, line: int) -> list[Spot]:
    spots = []
    for index, (cell, (left, width)) in enumerate(zip(row.cells, columns.cells, strict=True)):
        if not _shows(cell) or (row.is_group and cell.column.style != "number"):
            continue
        if cell.column.style == "dots" and not cell.unknown and cell.most <= MOST_DOTS:
            pitch = min(px(10), width // cell.most)
            area = QRect(left, 0, pitch, line)
            spots += [Spot("dot", area.translated(dot * pitch, 0), None, index, dot) for dot in range(cell.most)]
        else:
            spots.append(Spot("cell", QRect(left, 0, width, line), index=index))
    return spots
