"""Buttons, fields and menus."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from gui import theme
from gui.theme import icons, px
from gui.widgets import elided_text
from gui.widgets.layout import Flow, clear, row
from gui.widgets.text import literal, tip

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
