"""What a click on each spot of a row does, and the hint that says so."""

from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from core import commands as c
from core.views import attacks
from core.views.effects import Chip
from core.views.tracker import TrackerRow
from gui.features.effects.chip_buttons import ChipsPopover
from gui.features.tracker.geometry import Spot
from gui.state.session import Session
from gui.widgets import chips
from gui.widgets.controls import Menu
from gui.widgets.game_menu import add_moves

WORSE = {"bashing": "lethal", "lethal": "aggravated", "aggravated": ""}


def _is_hold_marker(row: TrackerRow, chip: Chip) -> bool:
    """A row's standing is its first chip."""
    return row.standing == "holding" and chip is row.chips[0]


def _use_chip(session: Session, near: QWidget, row: TrackerRow, chip: Chip, anchor: QRect) -> None:
    from gui.features.effects.popover import open_chip

    if chip.style == "gear":
        session.navigation.show_card(chip.card)
        menu = Menu(near)
        add_moves(menu, session, attacks.gear_moves(session.table, *chip.holders))
        menu.open_at(anchor.bottomLeft())
    elif _is_hold_marker(row, chip):
        session.do(c.CutIn(who=row.ref))
    else:
        open_chip(session, near, chip, anchor)


def open_all_chips(session: Session, near: QWidget, row: TrackerRow, anchor: QRect, *, by_key: bool = False) -> None:
    popover = ChipsPopover(session, near, row.name, row.chips, partial(_use_chip, session, near, row))
    popover.open_at(anchor, popover.buttons[0] if by_key else None)


def click(session: Session, near: QWidget, row: TrackerRow, spot: Spot, point: QPoint, anchor: QRect) -> bool:
    """Returns whether the spot did something of its own; otherwise the click only selects."""
    from gui.features.number_details import PointsPopover, TraitPopover
    from gui.features.paper_health import PaperPopover

    member = spot.member
    if spot.kind == "box" and member:
        if kind := member.boxes[spot.index].kind:
            session.do(c.SetBox(who=member.id, box=spot.index, kind=WORSE[kind]))
        else:
            amount = spot.index + 1 - sum(bool(box.kind) for box in member.boxes)
            session.do(c.Damage(who=(member.id,), amount=amount, kind=session.selection.damage_kind))
    elif spot.kind == "penalty" and member and row.is_group:
        session.do(c.SetSheetEntries(who=(member.id,), entries={"out": int(not member.out)}))
    elif spot.kind == "bar" and member and member.points and not member.points.unknown:
        PointsPopover(session, near, member.id, member.points).open_at(anchor)
    elif spot.kind == "paper" and member:
        paper = PaperPopover(session, near, member.id, member.name)
        paper.open_at(anchor, paper.field)
    elif spot.kind == "bar" and member:
        popover = TraitPopover(session, near, (member.id,), session.heading.health_resource or "health")
        popover.open_at(anchor, popover.field)
    elif spot.kind == "chip":
        chip = row.chips[spot.index]
        if chip.removable and chips.cross(spot.area).contains(point):
            session.do(c.EndEffect(effect=chip.effects))
        else:
            _use_chip(session, near, row, chip, anchor)
    elif spot.kind == "rest":
        open_all_chips(session, near, row, anchor)
    elif spot.kind == "dot":
        cell = row.cells[spot.index]
        session.do(c.SetPoints(who=row.ref, resource=cell.column.trait, value=spot.dot + (spot.dot >= cell.left)))
    elif spot.kind == "cell":
        cell = (member or row).cells[spot.index]
        if cell.column.style == "number" or cell.unknown:
            # The first is the one whose number is explained.
            owners = [member] if member else sorted(row.members, key=lambda one: (one.gone, cell not in one.cells))
            popover = TraitPopover(session, near, tuple(one.id for one in owners), cell.column.trait)
            popover.open_at(anchor, popover.field if cell.unknown else None)
        else:
            PointsPopover(session, near, member.id if member else row.ref, cell).open_at(anchor)
    else:
        return False
    return True


def hint(session: Session, row: TrackerRow, spot: Spot) -> str:
    member = spot.member
    if spot.kind == "box" and member:
        track, box = member.track or "Health", member.boxes[spot.index]
        if box.kind:
            wound = f"{box.kind}, holding a Tilt" if box.tied else box.kind
            return f"{track}: {wound}. Click to {'worsen' if WORSE[box.kind] else 'clear'} it; right-click clears it."
        return f"{track}: click to mark {session.selection.damage_kind} up to here."
    if spot.kind == "bar" and member and member.points:
        return f"{member.points.column.title} {member.points.text}. Click to change it, or select the row and type 3 D."
    if spot.kind == "penalty" and member:
        if row.is_group:
            return f"{member.name}: click to {'bring back' if member.out else 'mark out of the fight'}."
        return "Wound penalty" if member.penalty else ""
    if spot.kind == "chip":
        chip = row.chips[spot.index]
        return "Click when they act." if _is_hold_marker(row, chip) else chips.hint(chip)
    if spot.kind == "rest":
        return chips.count_hint(row.chips[spot.index :])
    if spot.kind == "extras":
        causes = ", ".join(dict.fromkeys(extra.label for extra in row.extras))
        return f"{row.extras_left} of {len(row.extras)} extra actions left: {causes}. They follow everybody's first."
    if spot.kind in ("dot", "cell"):
        cell = (member or row).cells[spot.index]
        return (
            f"{cell.column.title} {cell.text}. Click to {'see why' if cell.column.style == 'number' else 'change it'}."
        )
    title = " · ".join(filter(None, (row.name, row.byline, "action spent" if row.spent else "")))
    or_the_die = ", or d and the die (d7)" if session.heading.has_dice else ""
    return {
        "initiative": f"Click to type the total{or_the_die}.",
        "name": f"{title}\nDrag between rows to reorder, onto a row to attack, or onto a zone.",
        "member": (f"{member.name} has acted" if member.spent else member.name) if member else "",
        "paper": "The player keeps this track. Click to correct what was called out, or to keep the track here.",
        "more": "Everything that can be done",
    }.get(spot.kind, "")
