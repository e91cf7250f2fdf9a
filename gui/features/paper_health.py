"""The popover of a player on paper: the damage called out to them, and the way to track their health here."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.commands import SetCalledOut, SetSheetEntries
from core.views import tracker
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper
from gui.widgets.controls import Button, Field
from gui.widgets.layout import row, rule
from gui.widgets.popover import Popover

MOST_WOUNDS = 99
MOST_POINTS = 999


class PaperPopover(Popover):
    def __init__(self, session: Session, near: QWidget, who: int, name: str) -> None:
        super().__init__(session, near, f"Called out to {name}", 290)
        self._who, self._amend = who, False
        resource = session.heading.health_resource
        self._trait = resource or "health"
        self.steppers: dict[str, Stepper] = {}
        for kind, amount in tracker.called_out(session.table, who).items():
            label = "Damage" if resource else kind.capitalize()
            stepper = self.steppers[kind] = Stepper(label, amount, 0, MOST_POINTS if resource else MOST_WOUNDS)
            stepper.changed.connect(partial(self._correct, kind))
            self.body.addLayout(row(text.label(label, "muted", 12), None, stepper))
        self.clear_button = Button("Clear", self._clear, hint="Forget all that was called out")
        self.body.addLayout(row(None, self.clear_button))
        self.body.addWidget(rule())
        rating = resource.upper() or "Health"
        self.field = Field(f"Their {rating}", width=50)
        self.field.returnPressed.connect(self._track)
        self.track_button = Button("Track it here", self._track, hint="The track starts from what was called out")
        self.body.addLayout(row(text.label(f"Their {rating}", "muted", 12), None, self.field, self.track_button))

    def _correct(self, kind: str, amount: int) -> None:
        self._amend |= self.do(SetCalledOut(who=self._who, amount=amount, kind=kind), self._amend).ok

    def _clear(self) -> None:
        self.finish(SetCalledOut(who=self._who))

    def _track(self) -> None:
        typed = self.field.text().strip()
        self.finish(SetSheetEntries(who=(self._who,), entries={self._trait: typed} if typed else {"paper": "no"}))
