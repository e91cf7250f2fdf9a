"""Controls that choose a value: check boxes, spin boxes, drop-down lists and tabs."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QTabBar, QWidget

from gui import theme
from gui.theme import px
from gui.widgets.controls import ENTER, Button, Field, claims_space
from gui.widgets.layout import row
from gui.widgets.text import literal
from gui.widgets.wheel import NotchCounter


class Switch(QCheckBox):
    def __init__(self, text: str, on: bool, switch: Callable[[bool], object]) -> None:
        super().__init__(literal(text))
        self._switch = switch
        self.setChecked(on)
        self.setFont(theme.font())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._clicked)

    def _clicked(self) -> None:
        self._switch(self.isChecked())


class SpinBox(QSpinBox):
    """Takes any text: a number out of range becomes the nearest in range, and anything else is dropped."""

    def __init__(self, name: str, field: Field) -> None:
        super().__init__()
        self.unknown = False
        self.setLineEdit(field)
        self.setAccessibleName(name)
        self.setFont(theme.font())
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setKeyboardTracking(False)
        self.setFixedSize(px(44), px(24))

    def validate(self, text: str, position: int) -> object:
        return QValidator.State.Acceptable

    def valueFromText(self, text: str) -> int:
        try:
            return min(max(int(text.replace("−", "-")), self.minimum()), self.maximum())
        except ValueError:
            return self.value()

    def textFromValue(self, value: int) -> str:
        return "?" if self.unknown else str(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Stepper(QWidget):
    """A spin box between a minus and a plus. The wheel changes it only while it has the focus."""

    changed = Signal(int)

    def __init__(self, name: str, value: int, lowest: int, highest: int) -> None:
        super().__init__()
        self._lowest, self._highest = lowest, highest
        self._wheel = NotchCounter()
        self.field = Field(name)
        self.spin_box = SpinBox(name, self.field)
        self.less = Button("−", lambda: self.step(-1), "small", hint=f"Lower: {name}")
        self.more = Button("+", lambda: self.step(1), "small", hint=f"Raise: {name}")
        self.setLayout(row(self.less, self.spin_box, self.more, gap=3))
        self.show_value(value)
        self.spin_box.valueChanged.connect(self.changed)
        self.spin_box.editingFinished.connect(self.field.take_edit)

    @property
    def value(self) -> int:
        """The number, including one that is typed but not yet entered."""
        if self.field.take_edit() is not None:
            self.spin_box.interpretText()
        return self.spin_box.value()

    def show_value(self, value: int, unknown: bool = False) -> None:
        """Shows a stored value, even one out of range, or "?" if it is unknown. Does not emit `changed`."""
        self.spin_box.unknown = unknown
        self.spin_box.blockSignals(True)
        self.spin_box.setRange(min(self._lowest, value), max(self._highest, value))
        self.spin_box.setValue(value)
        self.spin_box.blockSignals(False)

    def step(self, by: int) -> None:
        self.spin_box.setValue(min(max(self.value + by, self._lowest), self._highest))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.spin_box.hasFocus():
            event.ignore()
        elif notches := self._wheel.add(event):
            self.step(notches)


class Picker(QComboBox):
    """`picked` is sent only for the user's own choice."""

    picked = Signal()

    def __init__(self, name: str, choices: Iterable[tuple[object, str]] = (), value: object = None) -> None:
        super().__init__()
        self._choices: list[tuple[object, str]] = []
        self.setAccessibleName(name)
        self.setFont(theme.font())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.offer(choices, value)
        self.activated.connect(self.picked)

    def offer(self, choices: Iterable[tuple[object, str]], value: object) -> None:
        if (wanted := list(choices)) != self._choices:
            self._choices = wanted
            self.clear()
            for data, text in wanted:
                self.addItem(text, data)
        self.setCurrentIndex(max(0, self.findData(value)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Tabs(QTabBar):
    """`chosen` is emitted when the user picks a tab, even the current one. A value with no tab marks none."""

    chosen = Signal(str)

    def __init__(self, choices: Iterable[tuple[str, str]], value: str, look: str = "") -> None:
        super().__init__()
        self.names: list[str] = []
        self.setProperty("look", look)
        self.setFont(theme.font())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        for name, caption in choices:
            self.names.append(name)
            self.addTab(literal(caption))
        self.show_value(value)
        self.tabBarClicked.connect(self._choose_index)
        self.currentChanged.connect(self._current_changed)

    def show_value(self, value: str) -> None:
        self.value = value
        self.blockSignals(True)
        self.removeTab(len(self.names))
        if value in self.names:
            self.setCurrentIndex(self.names.index(value))
        else:
            # A QTabBar always has a current tab, so this value gets a hidden one.
            hidden = self.addTab(literal(value))
            self.setTabVisible(hidden, False)
            self.setCurrentIndex(hidden)
        self.blockSignals(False)

    def choose(self, value: str) -> None:
        self.show_value(value)
        self.chosen.emit(value)

    def _choose_index(self, index: int) -> None:
        if 0 <= index < len(self.names):
            self.choose(self.names[index])

    def _current_changed(self, index: int) -> None:
        if index < len(self.names) and self.names[index] != self.value:
            self._choose_index(index)

    def event(self, event: QEvent) -> bool:
        return claims_space(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._choose_index(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
