"""The tracker's keys: select, then `3` `L`."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from core import commands as c
from gui import placing
from gui.panels.tracker import menu
from gui.widgets.controls import ENTER, Menu

if TYPE_CHECKING:
    from gui.panels.tracker.view import TrackerView

DAMAGE = {"b": "bashing", "l": "lethal", "a": "aggravated"}
HELP = (
    ("↑ ↓", "Select a combatant (Shift adds)"),
    ("3 B, 3 L, 3 A", "Mark bashing, lethal or aggravated damage"),
    ("3 D", "Take off hit points, in a game that has them"),
    ("3 H", "Heal"),
    ("W", "Spend Willpower"),
    ("I", "Type initiative down the list"),
    ("E", "Put an effect on them"),
    ("T", "Make them the target of an attack"),
    ("S", "Open their sheet"),
    ("O", "Out of the fight, or back in"),
    ("R", "Rename"),
    ("Del", "Remove"),
    ("Enter", "Their menu"),
)


class TrackerKeys:
    def __init__(self, view: "TrackerView") -> None:
        self._view = view
        self._digits = ""

    def handle(self, event: QKeyEvent) -> bool:
        view, session = self._view, self._view.session
        typed, who = event.text().casefold(), session.subjects
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        if event.key() in (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock):
            return True
        if typed and typed in "0123456789":
            self._digits = (self._digits + typed)[-2:]
            return True
        amount, self._digits = int(self._digits or 1), ""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Down else -1, event)
            return True
        if event.key() == Qt.Key.Key_Escape:
            session.select(())
            return True
        position = next((index for index, row in enumerate(view.rows) if who and who[0] in row.ids), None)
        if typed == "i" and view.rows:
            view.initiative.begin(position or 0)
            return True
        if position is None:
            return False
        row = view.rows[position]
        point = view.viewport().mapToGlobal(view.spot_area(position, view.shape(position).spots[1]).bottomLeft())
        if typed in DAMAGE:
            session.do(c.Damage(who, amount, DAMAGE[typed]))
        elif typed == "d" and session.heading.health_resource:
            session.do(c.Damage(who, amount))
        elif typed == "h":
            session.do(c.Heal(who, amount))
        elif typed == "w":
            session.do(c.Spend(who, amount, "willpower"))
        elif typed == "o":
            session.do(c.Set(who, {"out": int(not all(one.out for one in row.members if one.id in who))}))
        elif typed == "e":
            cards = Menu(view)
            placing.add_cards(cards, session, view, who, point)
            cards.open_at(point)
        elif typed == "t" and "Attack" in session.heading.tabs:
            session.tab_wanted.emit("Attack")
            session.attack_wanted.emit(0, who)
        elif typed == "s" and "Sheet" in session.heading.tabs:
            session.tab_wanted.emit("Sheet")
        elif typed == "r" or event.key() == Qt.Key.Key_F2:
            menu.rename(session, view, row, who, point)
        elif event.key() == Qt.Key.Key_Delete and session.selection:
            session.do(c.Remove(who))
        elif event.key() in (*ENTER, Qt.Key.Key_Menu):
            menu.open_menu(session, view, row, who, point)
        else:
            return False
        return True

    def _step(self, by: int, event: QKeyEvent) -> None:
        session = self._view.session
        everyone = [who for row in self._view.rows if not row.is_extra for who in row.ids]
        if not everyone:
            return
        current = everyone.index(session.subjects[-1]) + by if session.subjects else 0
        chosen = everyone[current % len(everyone)]
        adding = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        session.select((*session.subjects, chosen) if adding else (chosen,))
        self._view.reveal(next(index for index, row in enumerate(self._view.rows) if chosen in row.ids))
