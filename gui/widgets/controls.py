"""Buttons, fields, tabs and menus."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QMenu, QPushButton, QSpinBox, QTabBar, QWidget

from gui import theme
from gui.theme import icons, px
from gui.widgets import elided_text
from gui.widgets.layout import Flow, clear, row
from gui.widgets.text import literal, tip
from gui.widgets.wheel import NotchCounter

Run = Callable[[], object]
DICE_HINT = "One number is a count of successes. Several, or any after d, are faces (0 is 10). b is a {botch}."
EMACS_KEYS = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_U)
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def release_focus(widget: QWidget) -> None:
    """Returns the focus to the window's current page."""
    widget.clearFocus()
    widget.window().setFocus()


def claims_space(event: QEvent) -> bool:
    """Keeps Space from the window's shortcut, as a focused button does, and says whether this event was that."""
    if (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and event.key() == Qt.Key.Key_Space
    ):
        event.accept()
        return True
    return False


def is_left_for_good(event: QFocusEvent) -> bool:
    """After a menu or another window, the focus comes back."""
    return event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class Button(QPushButton):
    """A click does not take the focus, so Space goes on meaning Next."""

    def __init__(self, text: str, run: Run | None = None, look: str = "", icon: str = "", hint: str = "") -> None:
        super().__init__((" " if icon and text else "") + literal(text))
        self._run = run
        self.setProperty("look", look)
        self.setFont(theme.font(12 if look == "small" else 13, strong=look == "primary"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(text if any(map(str.isalnum, text)) else hint or text)
        tip(self, hint)
        if icon:
            self.setIcon(icons.icon(icon, theme.colors.on_accent if look == "primary" else ""))
            self.setIconSize(QSize(px(16), px(16)))
        self.clicked.connect(self._clicked)

    def set_caption(self, caption: str, room: int, suffix: str = "") -> None:
        """Shows a user's text, cut to `room` pixels. A screen reader gets all of it."""
        self.setText(literal(elided_text.cut(caption, self.font(), room + 1) + suffix))
        self.setAccessibleName(caption)

    def _clicked(self) -> None:
        if self._run:
            self._run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def below(self) -> QPoint:
        return self.mapToGlobal(QPoint(0, self.height() + 2))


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


class Field(QLineEdit):
    """Space and Undo go to the window while they would do nothing here. Escape gives the focus back."""

    # Whether a question that opens while this field has the focus takes it away.
    yields_to_questions = False

    def __init__(self, name: str, placeholder: str = "", width: int = 0, look: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setProperty("look", look)
        self.setFont(theme.font())
        self.setAcceptDrops(False)
        if width:
            self.setFixedWidth(px(width))
        if 0 < width <= 70:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_text(self, text: str) -> None:
        """Shows a stored value, unless the user is in the middle of changing it."""
        if not (self.hasFocus() and self.isModified()) and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def take_edit(self) -> str | None:
        """Returns the text if the user has changed it since the last call."""
        edited = self.isModified()
        self.setModified(False)
        return self.text() if edited else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            is_idle = (history and not self.isModified()) or (event.key() == Qt.Key.Key_Space and not self.text())
            # On Linux, a field would keep Ctrl+E for "end of line", and others like it, from the window's shortcuts.
            is_emacs_key = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in EMACS_KEYS
            if is_idle or is_emacs_key:
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            release_focus(self)
        super().keyPressEvent(event)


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


class ButtonGroup(QWidget):
    """Small buttons of which one is checked."""

    chosen = Signal(str)

    def __init__(self, choices: Iterable[tuple[str, str]], value: str, wrap: bool = False) -> None:
        super().__init__()
        self.value = value
        self.buttons: dict[str, Button] = {}
        self._box = Flow(gap=3) if wrap else row(gap=3)
        self.setLayout(self._box)
        self.offer(choices)

    def offer(self, choices: Iterable[tuple[str, str]]) -> None:
        clear(self._box)
        self.buttons = {name: self._button(name, text) for name, text in choices}
        for button in self.buttons.values():
            self._box.addWidget(button)
        self.show_value(self.value)

    def _button(self, name: str, text: str) -> Button:
        button = Button(text, lambda: self.choose(name), "small")
        button.setCheckable(True)
        return button

    def show_value(self, value: str) -> None:
        self.value = value
        for name, button in self.buttons.items():
            button.setChecked(name == value)

    def choose(self, value: str) -> None:
        self.show_value(value)
        self.chosen.emit(value)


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


class Menu(QMenu):
    """Filled afresh each time that it is shown. One opened with `open_at` is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        self._runs: dict[QAction, Run] = {}
        self.setFont(theme.font())
        self.triggered.connect(self._run)

    def add(self, text: str, run: Run, checked: bool | None = None, keys: str = "", enabled: bool = True) -> QAction:
        action = self.addAction(f"{literal(text)}\t{keys}" if keys else literal(text))
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.setEnabled(enabled)
        self._runs[action] = run
        return action

    def clear(self) -> None:
        self._runs.clear()
        super().clear()

    def sub(self, title: str) -> "Menu":
        menu = Menu(self, title)
        self.addMenu(menu)
        return menu

    def _run(self, action: QAction) -> None:
        if run := self._runs.get(action):
            run()

    def open_at(self, position: QPoint) -> None:
        self.aboutToHide.connect(self.deleteLater)
        self.popup(position)
