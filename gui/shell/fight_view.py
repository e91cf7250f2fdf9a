"""The middle of the screen in the Fight view, and the panels that it shares with the Story view."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.state.session import Session
from gui.state.settings import LOWER_HEIGHT
from gui.widgets.layout import column, frame
from gui.widgets.split import Split

if TYPE_CHECKING:
    from gui.features.action_bar.panel import ActionBar
    from gui.features.log import Log
    from gui.features.questions.panel import Prompts


class SharedPanels(NamedTuple):
    """There is one of each, and the view that is shown holds it."""

    places: QWidget
    action_bar: "ActionBar"
    prompts: "Prompts"
    log: "Log"


class FightView(QWidget):
    def __init__(self, session: Session, places: QWidget, tracker: QWidget) -> None:
        super().__init__()
        self._upper, self._lower = column(places, gap=4), column(gap=4)
        self._upper.addWidget(tracker, 1)
        self.split = Split(
            Qt.Orientation.Vertical, frame(self._upper), frame(self._lower), session.settings, LOWER_HEIGHT, 1
        )
        self.setLayout(column(self.split, margins=(10, 6, 6, 2)))

    def take_shared_panels(self, shared: SharedPanels) -> None:
        if self._lower.count():
            return
        if self._upper.indexOf(shared.places) < 0:
            self._upper.insertWidget(0, shared.places)
        self._lower.addWidget(shared.action_bar)
        self._lower.addWidget(shared.prompts)
        shared.prompts.limit_height()
        self._lower.addWidget(shared.log, 1)
