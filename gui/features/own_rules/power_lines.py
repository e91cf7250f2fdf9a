"""The editor's lines for a power, in a game where its target rolls against it."""

from collections.abc import Callable

from PySide6.QtWidgets import QCompleter, QWidget

from core import card_draft, power_draft
from core.chronicle import OpenChronicle
from core.power_draft import PowerDraft
from core.views import scene
from gui.widgets.choosers import Picker, Switch
from gui.widgets.controls import Field


class PowerLines:
    def __init__(
        self, table: OpenChronicle, power: PowerDraft, pool: list[Picker], changed: Callable[[], None]
    ) -> None:
        self._power, self._pool, self._changed = power, pool, changed
        self.discipline = Field("Discipline or Gift", "Discipline or Gift, if it has one")
        self.discipline.setText(power.discipline)
        self.discipline.setCompleter(QCompleter(card_draft.trait_names(table, "Disciplines"), self.discipline))
        self.discipline.textChanged.connect(lambda: self._set_roll())
        self.adds = Switch("Add its dots", power.adds_dots or not power.traits, lambda _: self._set_roll())
        how, trait = power.opposition
        self.how = Picker("What opposes it", power_draft.OPPOSITION.items(), how)
        traits = dict.fromkeys([*card_draft.trait_names(table, "Attributes"), trait or "Resolve"])
        self.theirs = Picker("The target's trait", [(one, one) for one in traits], trait or "Resolve")
        self.theirs.setEnabled(bool(how))
        card, lasts = power.inflicted
        cards = {"": "nothing else", **dict(card_draft.effects(table))}
        self.card = Picker("What it inflicts", {card: "what it did", **cards}.items(), card)
        durations = {lasts: lasts or "as before", **{one: one for one in power_draft.DURATIONS}}
        self.lasts = Picker("How long that lasts", durations.items(), lasts)
        self.target = self._usage("Whom it is used on", "target", power_draft.TARGETS)
        self.takes = self._usage("What it takes", "takes", power_draft.TAKES)
        self.owner = Picker("Give it to", [(0, "nobody yet"), *scene.people(table).items()], 0)
        for pickers, write in (
            (pool, self._set_roll),
            ((self.how, self.theirs), self._set_opposition),
            ((self.card, self.lasts), self._set_inflicted),
        ):
            for picker in pickers:
                picker.picked.connect(write)

    def lines(self) -> dict[str, tuple[QWidget, ...]]:
        return {
            "Power": (self.discipline, self.takes, self.target),
            "Pool": (*self._pool, self.adds),
            "Against": (self.how, self.theirs),
            "Inflicts": (self.card, self.lasts),
            "Give it to": (self.owner,),
        }

    def _usage(self, label: str, name: str, choices: dict[str, str]) -> Picker:
        picker = Picker(label, choices.items(), self._power.usage(name))

        def write() -> None:
            self._power.set_usage(name, picker.currentData())
            self._changed()

        picker.picked.connect(write)
        return picker

    def _set_roll(self) -> None:
        traits = [picker.currentData() for picker in self._pool if picker.currentData()]
        self._power.set_roll(self.discipline.text(), traits, self.adds.isChecked())
        self._changed()

    def _set_opposition(self) -> None:
        self.theirs.setEnabled(bool(self.how.currentData()))
        self._power.set_opposition(self.how.currentData(), self.theirs.currentData())
        self._changed()

    def _set_inflicted(self) -> None:
        self._power.set_inflicted(self.card.currentData(), self.lasts.currentData())
        self._changed()
