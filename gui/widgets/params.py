"""Controls for the parameters of an effect or a power."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.views import Param
from gui.widgets import text
from gui.widgets.choosers import Picker, Stepper, Switch
from gui.widgets.controls import ButtonGroup
from gui.widgets.layout import column, row

MOST_BUTTONS = 6
LONGEST_BUTTON = 28


class ParamForm(QWidget):
    changed = Signal()

    def __init__(self, params: Iterable[Param], values: Mapping[str, int | str], compact: bool = False) -> None:
        super().__init__()
        self.values = dict(values)
        self.controls: dict[str, QWidget] = {}
        self._compact = compact
        self._box = column(gap=4 if compact else 7)
        self.setLayout(self._box)
        for param in params:
            self.values.setdefault(param.name, param.default)
            self.controls[param.name] = self._add(param)

    def _set(self, name: str, value: int | str) -> None:
        self.values[name] = int(value) if isinstance(value, bool) else value
        self.changed.emit()

    def _picked(self, name: str, picker: Picker) -> None:
        self._set(name, picker.currentData())

    def _add(self, param: Param) -> QWidget:
        change, label = partial(self._set, param.name), text.label(param.label, "muted", 12, wrap=True)
        choices = [(one.id, one.label.partition(" (")[0]) for one in param.choices]
        if param.switch:
            switch = Switch(param.label, bool(self.values[param.name]), change)
            text.tip(switch, param.label)
            self._box.addWidget(switch)
            return switch
        if not choices:
            stepper = Stepper(param.label, param.number(self.values), param.min, param.max)
            stepper.changed.connect(change)
            line = row(label, stepper)
            line.setStretch(0, 1)
            self._box.addLayout(line)
            return stepper
        if self._compact or len(choices) > MOST_BUTTONS or any(len(words) > LONGEST_BUTTON for _, words in choices):
            picker = Picker(param.label, [(one.id, one.label) for one in param.choices], str(self.values[param.name]))
            picker.picked.connect(partial(self._picked, param.name, picker))
            line = row(label, picker)
            line.setStretch(1, 1)
            self._box.addLayout(line)
            return picker
        buttons = ButtonGroup(choices, str(self.values[param.name]), wrap=True)
        buttons.chosen.connect(change)
        self._box.addWidget(label)
        self._box.addWidget(buttons)
        return buttons
