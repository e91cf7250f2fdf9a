"""The popover that awards the players and ends the session."""

from datetime import date
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from core.commands.journal import MOST_AWARDED, EndSession
from core.views import journal
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.controls import Button
from gui.widgets.layout import Flow, frame, row
from gui.widgets.popover import Popover

# With more than these, the popover would outgrow the window.
MOST_SWITCHES = 16


class EndSessionPopover(Popover):
    def __init__(self, session: Session, near: QWidget) -> None:
        session.save_edits()
        number, awards = session.heading.session, journal.awards(session.table)
        super().__init__(session, near, f"End session {number}", 320)
        self._absent: set[int] = set()
        self.amounts: dict[str, Stepper] = {}
        for position, (unit, plural) in enumerate(awards.units.items() if awards.players else ()):
            caption = f"{plural.capitalize()} for each"
            self.amounts[unit] = stepper = Stepper(caption, int(position == 0), 0, MOST_AWARDED)
            stepper.field.returnPressed.connect(self._end)
            self.body.addLayout(row(text.label(caption), None, stepper))
        if self.amounts and len(awards.players) <= MOST_SWITCHES:
            switches = [Switch(name, True, partial(self._count_in, who)) for who, name in awards.players.items()]
            for switch, name in zip(switches, awards.players.values(), strict=True):
                switch.setAccessibleName(f"Award {name}")
            self.body.addWidget(frame(Flow(*switches, gap=8)))
        notes = ["No player character is there to be awarded."] if awards.units and not awards.players else []
        notes += ["The fight stays paused."] if session.heading.fighting else []
        notes.append(f"Session {number + 1} will open with a recap.")
        self.body.addWidget(text.label(" ".join(notes), "muted", 12, wrap=True))
        self.confirm = Button("Award and end" if self.amounts else "End it", self._end, "primary")
        self.body.addLayout(row(None, self.confirm))

    def ask(self, anchor: QRect) -> None:
        """Enter takes the usual award. A number typed first replaces it."""
        first = next(iter(self.amounts.values()), None)
        self.open_at(anchor, first.spin_box if first else self.confirm)
        if first:
            first.spin_box.selectAll()

    def _count_in(self, character: int, is_awarded: bool) -> None:
        self._absent = self._absent - {character} if is_awarded else self._absent | {character}

    def _end(self) -> None:
        # Enter in a spin box is announced twice.
        if self.isVisible():
            awards: dict[str, int | str] = {unit: stepper.value for unit, stepper in self.amounts.items()}
            self.finish(EndSession(awards=awards, absent=tuple(sorted(self._absent)), date=date.today().isoformat()))
