"""The action bar's popovers: every setting, a weapon that is only numbers, and the pool's parts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.views.action_bar import intent as intents
from core.views.action_bar.intent import Intent
from core.views.attacks import WeaponChoice
from gui.features.action_bar.form import ActionForm
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper
from gui.widgets.controls import Field
from gui.widgets.layout import row, rule
from gui.widgets.params import ParamForm
from gui.widgets.parts import Parts
from gui.widgets.popover import Popover

Choose = Callable[[Intent], None]
USUAL_BARE_WEAPON = WeaponChoice("", 6, "+1L")


class SettingsPopover(Popover):
    def __init__(self, session: Session, near: QWidget, form: ActionForm, choose: Choose) -> None:
        super().__init__(session, near, "Every option", 340)
        self._form, self._choose = form, choose
        self.settings = ParamForm(intents.params_of(session.table, form.intent), form.intent.choices, compact=True)
        self.settings.changed.connect(self._send_choices)
        self.body.addWidget(self.settings)

    def _send_choices(self) -> None:
        self._choose(intents.with_choices(self.session.table, self._form.intent, self.settings.values))


class BareWeaponPopover(Popover):
    def __init__(self, session: Session, near: QWidget, form: ActionForm, choose: Choose) -> None:
        super().__init__(session, near, "Just dice and a rating", 270)
        self._form, self._choose = form, choose
        weapon = form.intent.weapon if form.intent.weapon.dice else USUAL_BARE_WEAPON
        self.dice = Stepper("Dice of the attack", weapon.dice, 1, 100)
        self.dice.changed.connect(self._send_weapon)
        self.rating = Field("Damage rating", width=54)
        self.rating.setText(weapon.rating)
        self.rating.textEdited.connect(self._send_weapon)
        self.rating.returnPressed.connect(self.dismiss)
        self.body.addLayout(row(self.dice, text.label("dice, for", "muted", 12), self.rating, None))
        self._send_weapon()

    def _send_weapon(self) -> None:
        weapon = WeaponChoice("", self.dice.value, self.rating.text().strip() or USUAL_BARE_WEAPON.rating)
        self._choose(intents.with_weapon(self.session.table, self._form.intent, weapon))


class PoolPopover(Popover):
    """Each part with its switch and its card, and the change to the difficulty."""

    def __init__(self, session: Session, near: QWidget, form: ActionForm, choose: Choose) -> None:
        super().__init__(session, near, "Pool", 320)
        self._form, self._choose = form, choose
        self.parts = Parts(session)
        self.parts.flipped.connect(self._flip)
        self._odds = text.label("", "muted", 12, wrap=True)
        self.shift = Stepper("Change to the difficulty", form.intent.shift, -8, 8)
        self.shift.changed.connect(self._set_shift)
        for widget in (self.parts, rule(), self._odds):
            self.body.addWidget(widget)
        if (stage := form.stage) and stage.pool.difficulty is not None:
            self.body.addLayout(row(text.label("Harder or easier", "muted", 12), None, self.shift))
        self.refresh()

    def refresh(self) -> None:
        if stage := self._form.stage:
            self.title.setText("  ·  ".join(filter(None, [stage.pool.size.capitalize(), stage.pool.chance])))
            self.parts.show_parts(stage.roller, stage.pool.parts)
            self._odds.setText(stage.pool.odds)
            self._odds.setHidden(not stage.pool.odds)

    def changed_elsewhere(self) -> None:
        self.refresh()

    def _flip(self, key: str) -> None:
        self._choose(self._form.intent._replace(flipped=self._form.intent.flipped ^ {key}))
        self.refresh()

    def _set_shift(self, shift: int) -> None:
        self._choose(self._form.intent._replace(shift=shift))
        self.refresh()
