"""An action is one record. The menu, the keys, the search and the key help are all made from the same list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def _always() -> bool:
    return True


@dataclass(frozen=True)
class Action:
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
            shortcut.activated.connect(lambda action=action: action.trigger())
