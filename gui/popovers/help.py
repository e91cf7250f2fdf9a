"""The list of keys, and About."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QRect, Qt, qVersion
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

import resources
from core import __version__
from gui import theme
from gui.actions import Action, bound, chosen_keys, is_free, rebind
from gui.popovers.base import Popover
from gui.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Button, Picker
from gui.widgets.layout import column, frame, row, scrolling

ADVICE = "To change a key, click it, or reach it with Tab and press Enter."
MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Meta)
LICENCES = resources.ROOT / "licenses"
ABOUT = """An offline storyteller screen. Free software under the MIT licence.

An unofficial fan tool. Chronicles of Darkness, Vampire: The Masquerade and World of Darkness are trademarks of \
Paradox Interactive AB, which has no part in it.

It uses Qt {qt} and Qt for Python under the GNU LGPL, version 3."""


class KeyButton(Button):
    """Shows an action's keys. Once pressed, it takes the next key for itself."""

    listening = False

    def __init__(self, action: Action, popover: "KeysPopover") -> None:
        super().__init__("", self._listen, "small")
        self.action, self._popover = action, popover
        self.setFixedWidth(px(150))
        self.rest()

    def rest(self) -> None:
        self.listening = False
        keys = ", ".join(self.action.all_keys)
        self.setText(text.literal(keys) or "–")
        self.setAccessibleName(f"Key for {self.action.title}")
        self.setAccessibleDescription(keys or "None")

    def _listen(self) -> None:
        self.setFocus()
        self.listening = True
        self.setText("Press a key…")
        self._popover.say("Press the new key. Backspace leaves it without one, and Escape keeps it as it is.")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.listening:
            if event.type() == QEvent.Type.KeyPress and event.key() not in MODIFIERS:
                self.rest()
                if event.key() == Qt.Key.Key_Escape:
                    self._popover.say(ADVICE)
                else:
                    pressed = QKeySequence(event.keyCombination()).toString()
                    self._popover.assign(self.action, "" if pressed in ("Backspace", "Del") else pressed)
            event.accept()
            return True
        if event.type() == QEvent.Type.FocusOut:
            self.rest()
        return super().event(event)


class KeysPopover(Popover):
    """The window's actions can be given other keys. Of `groups`, those that list no action are shown as fixed."""

    def __init__(self, session: Session, near: QWidget, groups: Mapping[str, list[tuple[str, str]]]) -> None:
        super().__init__(session, near, "Keys", 860)
        actions = sorted(bound(self.window()), key=lambda action: not action.usual[0])
        self.buttons = {action.id: KeyButton(action, self) for action in actions}
        lines = [row(one, text.label(one.action.title, size=12), None, gap=10) for one in self.buttons.values()]
        listing = scrolling(frame(column(*lines, None, gap=2)))
        listing.setFixedHeight(min(px(480), self.window().height() - px(190)))
        sides = row(column(text.caption("Anywhere"), listing), gap=18)
        sides.setStretch(0, 1)
        titles = {action.title for action in actions}
        for title, keys in groups.items():
            if not all(meaning in titles for _, meaning in keys):
                grid = QGridLayout()
                grid.setHorizontalSpacing(px(12))
                for index, (key, meaning) in enumerate(keys):
                    grid.addWidget(text.label(key, size=12, strong=True), index, 0)
                    grid.addWidget(text.label(meaning, size=12), index, 1)
                sides.addLayout(column(text.caption(title), grid, None))
        self.message = text.label(ADVICE, size=12, wrap=True)
        self.reset = Button("Reset all keys", self._reset, "small")
        foot = row(self.message, self.reset)
        foot.setStretch(0, 1)
        self.body.addLayout(sides)
        self.body.addLayout(foot)

    def open_at(self, anchor: QRect, focus: QWidget | None = None) -> None:
        super().open_at(anchor, focus or next(iter(self.buttons.values()), None))

    def say(self, words: str) -> None:
        self.message.setText(words)
        self.setAccessibleDescription(words)
        self.refit()

    def assign(self, action: Action, keys: str) -> None:
        chosen = chosen_keys(self.session.settings)
        others = [one.action for one in self.buttons.values() if one.action is not action]
        if holder := next((other for other in others if other.answers_to(keys)), None):
            self.say(f"{keys} is already the key for “{holder.title}”. Change that one first.")
        elif keys and keys in action.usual:
            self._keep({name: one for name, one in chosen.items() if name != action.id}, "It has its usual key.")
        elif keys and not is_free(keys):
            self.say(f"{keys} is needed for typing. Choose an F key, or another key with Ctrl or Alt.")
        else:
            self._keep(chosen | {action.id: keys}, f"“{action.title}” now has {keys or 'no key'}.")

    def _reset(self) -> None:
        self._keep({}, "All keys are as they came.")

    def _keep(self, chosen: dict[str, str], words: str) -> None:
        rebind(self.window(), self.session.settings, chosen)
        for button in self.buttons.values():
            button.rest()
        self._acting = True
        # Whatever shows a key draws it again.
        self.session.changed.emit()
        self._acting = False
        self.say(words)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(button.listening for button in self.buttons.values()):
            return False
        return super().eventFilter(watched, event)


class AboutPopover(Popover):
    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, f"Nightscreen {__version__}", 600)
        names = sorted((path.stem for path in LICENCES.glob("*.txt")), key=lambda name: (name != "Qt", name.casefold()))
        self.licence = Picker("Licence", [(name, name) for name in names])
        self.licence.picked.connect(self._show_licence)
        self.wording = QPlainTextEdit(readOnly=True)
        self.wording.setAccessibleName("Text of the licence")
        self.wording.setFont(theme.font(12))
        self.wording.setFixedHeight(px(210))
        line = row(text.label("Licences", "muted", 12), self.licence)
        line.setStretch(1, 1)
        self.body.addWidget(text.label(ABOUT.format(qt=qVersion()), wrap=True))
        self.body.addWidget(text.label(f"This chronicle is the file {session.table.path}", "muted", 12, wrap=True))
        self.body.addLayout(line)
        self.body.addWidget(self.wording)
        self._show_licence()

    def _show_licence(self) -> None:
        self.wording.setPlainText((LICENCES / f"{self.licence.currentData()}.txt").read_text("utf-8", "replace"))
