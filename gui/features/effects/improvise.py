"""Popovers for an effect, a weapon or armor that is made up on the spot."""

from PySide6.QtWidgets import QWidget

from core.commands import CreateGear, Improvise
from core.views import effects
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker, Stepper, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import row
from gui.widgets.popover import Popover
from gui.widgets.timer_picker import TimerPicker


class ImprovisePopover(Popover):
    def __init__(self, session: Session, near: QWidget, targets: tuple[int, ...]) -> None:
        super().__init__(session, near, "Your own effect", 320)
        self._targets = targets
        self.name = Field("Name of the effect", "Smoke, Ceiling falls, Blessed…")
        self.name.returnPressed.connect(self._accept)
        self.modifier = Stepper("Modifier", 0, -20, 20)
        self.subject = Picker("What it changes", effects.improvised_subjects(session.table))
        self.timer = TimerPicker(session)
        self.timer.changed.connect(self.refit)
        line = row(self.modifier, text.label("to", "muted", 12), self.subject)
        line.setStretch(2, 1)
        self.body.addWidget(self.name)
        self.body.addLayout(line)
        self.body.addWidget(self.timer)
        self.shown = Switch("Show it to the players", False, lambda _: None)
        self.body.addLayout(row(self.shown, None, Button("Apply", self._accept, "primary")))

    def _accept(self) -> None:
        name = self.name.text().strip() or "Effect"
        subject, hidden = self.subject.currentData(), False if self.shown.isChecked() else None
        self.finish(
            Improvise(
                name=name,
                targets=self._targets,
                modifier=self.modifier.value,
                on=subject,
                lasts=self.timer.lasts,
                hidden=hidden,
            )
        )


class ForgePopover(Popover):
    STYLES = ("melee", "firearm", "thrown", "unarmed", "armor")

    def __init__(self, session: Session, near: QWidget, targets: tuple[int, ...]) -> None:
        super().__init__(session, near, "Your own weapon or armor", 320)
        self._targets = targets
        self.name = Field("Name", "Cane sword, Flare gun…")
        self.name.returnPressed.connect(self._accept)
        self.rating = Field("Rating", width=60)
        self.rating.setText("+1L")
        self.kind = Picker("Kind", [(one, one) for one in self.STYLES])
        limits = {"initiative": (-10, 0), "strength": (0, 10), "piercing": (0, 10), "clip": (0, 999)}
        self._numbers = {name: Stepper(name.title(), 0, *span) for name, span in limits.items()}
        line = row(self.kind, self.rating)
        line.setStretch(0, 1)
        self.body.addWidget(self.name)
        self.body.addLayout(line)
        advice = "A rating such as +2L or 5B; where damage is dice, + adds Strength. For armor, 1/3, a class or 3/2/0."
        self.body.addWidget(text.label(advice, "muted", 12, wrap=True))
        for name, stepper in self._numbers.items():
            self.body.addLayout(row(text.label(name.title(), "muted", 12), None, stepper))
        self.body.addLayout(row(None, Button("Hand it over", self._accept, "primary")))

    def _accept(self) -> None:
        numbers = {name: stepper.value for name, stepper in self._numbers.items()}
        name = self.name.text().strip() or "Weapon"
        self.finish(
            CreateGear(
                who=self._targets, name=name, rating=self.rating.text(), style=self.kind.currentData(), numbers=numbers
            )
        )
