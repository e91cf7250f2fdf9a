"""Which panels are folded away. This computer remembers it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.state.settings import FOLDED_PANELS, Settings


class Folds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._panels: dict[str, QWidget] = {}

    def add(self, name: str, panel: QWidget) -> None:
        self._panels[name] = panel
        self._show()

    @property
    def folded(self) -> set[str]:
        return set(self._settings.get(FOLDED_PANELS))

    def toggle(self, name: str) -> None:
        self._set(self.folded ^ {name})

    def unfold(self, *names: str) -> None:
        if self.folded.intersection(names):
            self._set(self.folded.difference(names))

    def reset(self) -> None:
        self._set(set())

    def _set(self, names: set[str]) -> None:
        self._settings.set(FOLDED_PANELS, sorted(names))
        self._show()

    def _show(self) -> None:
        for name, panel in self._panels.items():
            if name in self.folded:
                panel.hide()
            elif panel.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
                panel.show()
