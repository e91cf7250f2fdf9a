"""An action is one record. The menu, the keys, the search and the key help are all made from the same list."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget


def _always() -> bool:
    return True


class Action(NamedTuple):
    """Actions that share a `section` stand together in the main menu; one with none is not in it."""

    id: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    icon: str = ""
    section: str = ""
    enabled: Callable[[], bool] = _always
    more_keys: tuple[str, ...] = ()

    def trigger(self) -> None:
        if self.enabled():
            self.run()


def bind(actions: Iterable[Action], owner: QWidget) -> None:
    for action in actions:
        for keys in filter(None, (action.keys, *action.more_keys)):
            shortcut = QShortcut(QKeySequence(keys), owner)
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(partial(_pressed, action, keys))


def _pressed(action: Action, keys: str) -> None:
    """A button that was reached with Tab keeps Space for itself."""
    focused = QApplication.focusWidget()
    if keys == "Space" and isinstance(focused, QAbstractButton):
        focused.click()
    else:
        action.trigger()
