"""Two panels with a handle between them, whose place is remembered."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gui import theme
from gui.settings import Settings
from gui.theme import px

LONGEST = 10_000


class Split(QSplitter):
    """The panel numbered `kept` keeps its length, stored as at 100% zoom, and the other takes the rest."""

    def __init__(
        self,
        direction: Qt.Orientation,
        first: QWidget,
        second: QWidget,
        settings: Settings,
        name: str,
        usual: int,
        kept: int,
    ) -> None:
        super().__init__(direction)
        self._settings, self._name, self._usual, self._kept = settings, name, usual, kept
        self.addWidget(first)
        self.addWidget(second)
        self.setHandleWidth(px(4))
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1 - kept, 1)
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        self._settings.set(self._name, round(self.sizes()[self._kept] * 100 / theme.zoom))

    def _place(self) -> None:
        stored = self._settings.get(self._name, self._usual)
        length = px(stored if 0 < stored < LONGEST else self._usual)
        whole = self.width() if self.orientation() == Qt.Orientation.Horizontal else self.height()
        if stored == self._usual:
            length = min(length, whole * 55 // 100)
        rest = max(1, whole - self.handleWidth() - length)
        self.setSizes([rest, length] if self._kept else [length, rest])

    def reset(self) -> None:
        self._settings.set(self._name, self._usual)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place()
