"""The popover that passes time."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.commands import Command, EndSpan, Wait
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker, Stepper
from gui.widgets.controls import Button
from gui.widgets.layout import Flow, row, rule
from gui.widgets.popover import Popover


class TimePopover(Popover):
    QUICK = (("1 turn", 1, "turns"), ("1 minute", 1, "minutes"), ("15 minutes", 15, "minutes"), ("1 hour", 1, "hours"),
             ("8 hours", 8, "hours"), ("1 day", 1, "days"), ("1 week", 1, "weeks"))  # fmt: skip

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, "Pass time", 320)
        note = "Timers, hazards and healing run, and time stops at any question."
        note += " More than ten minutes ends the fight." if session.heading.fighting else ""
        self.amount = Stepper("How long", 2, 1, 9999)
        self.unit = Picker("Unit", [(unit, unit) for unit in ("turns", "minutes", "hours", "days", "weeks")], "hours")
        self.amount.field.returnPressed.connect(self._accept)
        line = row(self.amount, self.unit, Button("Pass", self._accept, "primary"))
        line.setStretch(1, 1)
        spans = {
            "End the scene": EndSpan(scope="scene"),
            "New night": EndSpan(scope="night"),
            "End the story": EndSpan(scope="story"),
        }
        self.body.addWidget(text.label(note, "muted", 12, wrap=True))
        self.body.addLayout(
            Flow(*(self._button(label, Wait(amount=amount, unit=unit)) for label, amount, unit in self.QUICK))
        )
        self.body.addLayout(line)
        self.body.addWidget(rule())
        self.body.addLayout(Flow(*(self._button(label, command) for label, command in spans.items())))

    def _button(self, label: str, command: Command) -> Button:
        return Button(label, partial(self._pass, command), "small")

    def _pass(self, command: Command) -> None:
        """Ending a span may change no record, and would then leave no line in the log."""
        reply = self.finish(command)
        if reply.ok and isinstance(command, EndSpan) and not reply.relocation:
            self.session.tell(reply.text)

    def _accept(self) -> None:
        self.finish(Wait(amount=self.amount.value, unit=self.unit.currentData()))
