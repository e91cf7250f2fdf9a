"""A sheet's named pools and counters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.commands import Command, SetCounter, SetPool
from core.views.sheet import SheetView
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Field
from gui.widgets.layout import clear, column, row

POOL_KINDS = (("", "any"), ("attack", "attack"), ("ranged", "ranged"), ("physical", "physical"), ("mental", "mental"),
              ("social", "social"), ("perception", "perception"))  # fmt: skip


class Extras(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._who: tuple[int, ...] = ()
        self._listed: object = None
        self._pools, self._counters = column(gap=0), column(gap=0)
        self._form = column(gap=3)
        self.setLayout(self._form)
        self._kind = Picker("Kind of roll", POOL_KINDS)
        self._form.addLayout(self._pools)
        self._add_line("Named pools", "Claws", "7 +1L", self._pool_command, self._kind)
        self._form.addLayout(self._counters)
        self._add_line("Counters", "Essence", "9/15", self._counter_command)

    def _pool_command(self, name: str, dice: str) -> Command:
        count, *rating = dice.split() or [""]
        return SetPool(who=self._who, name=name, dice=count, tags=(*filter(None, [self._kind.currentData()]), *rating))

    def _counter_command(self, name: str, value: str) -> Command:
        return SetCounter(who=self._who, name=name, value=value)

    def _add_line(
        self, title: str, name: str, value: str, command: Callable[[str, str], Command], *more: QWidget
    ) -> None:
        name_field, value_field = Field(f"{title}: name", name), Field(f"{title}: value", value, 56)

        def add() -> None:
            if self._session.do(command(name_field.text(), value_field.text())).ok:
                name_field.setText("")
                value_field.setText("")

        value_field.returnPressed.connect(add)
        self._form.addLayout(row(name_field, value_field, *more, Button("Add", add, "small"), gap=3))

    def show_sheet(self, who: tuple[int, ...], view: SheetView) -> None:
        if self._listed == (who, view.pools, view.counters):
            return
        self._who, self._listed = who, (who, view.pools, view.counters)
        pools = [(name, value, SetPool(who=who, name=name, dice=None)) for name, value in view.pools]
        counters = [
            (name, str(left) if most is None else f"{left}/{most}", SetCounter(who=who, name=name, value=None))
            for name, (left, most) in view.counters.items()
        ]
        for lines, entries in ((self._pools, pools), (self._counters, counters)):
            clear(lines)
            for name, value, removal in entries:
                label = text.label(name, size=12)
                label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                remove = Button("", partial(self._session.do, removal), "flat", "x", f"Remove {name}")
                line = row(label, text.label(value, "muted", 12), remove)
                line.setStretch(0, 1)
                lines.addLayout(line)
