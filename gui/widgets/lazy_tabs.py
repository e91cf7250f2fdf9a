"""Tabs whose pages are built when they are first shown."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QStackedLayout, QWidget

from gui.widgets.choosers import Tabs
from gui.widgets.layout import column, row

FAR_MORE_STRETCH = 100


class LazyTabs(QWidget):
    """The keys of `builders` are the captions. The owner follows `tabs.chosen`, and calls `show_page`."""

    def __init__(self, builders: Mapping[str, Callable[[], QWidget]], look: str = "") -> None:
        super().__init__()
        self._builders = builders
        self.pages: dict[str, QWidget] = {}
        self.tabs = Tabs([(name, name) for name in builders], "", look)
        self._stack = QStackedLayout()
        self._top = row(self.tabs, None)
        layout = column(self._top, gap=4)
        self.setLayout(layout)
        layout.addLayout(self._stack, 1)

    def put_beside_tabs(self, tools: QWidget) -> None:
        """While they are shown, they take the rest of the row."""
        self._top.addWidget(tools, FAR_MORE_STRETCH)

    def page(self, name: str) -> QWidget:
        if name not in self.pages:
            self.pages[name] = self._builders[name]()
            self._stack.addWidget(self.pages[name])
        return self.pages[name]

    def show_page(self, name: str) -> None:
        self._stack.setCurrentWidget(self.page(name))
        self.tabs.show_value(name)
