"""The top of the right column: the stat card, and a slim row of tabs for what can take its place."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from gui import theme
from gui.shell.registry import SIDE_TABS
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.widgets.choosers import Tabs
from gui.widgets.layout import column, row


class SideTabs(QWidget):
    """Each tab's panel is built when it is first shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.pages: dict[Tab, QWidget] = {}
        self._stack = QStackedWidget()
        self.tabs = Tabs([(tab, entry.caption) for tab, entry in SIDE_TABS.items() if entry.caption], "", "slim")
        self.tabs.setFont(theme.font(12))
        self.tabs.chosen.connect(self._choose)
        self.setLayout(column(row(self.tabs, None, margins=(11, 0, 0, 0)), self._stack, gap=3))
        self._show_current()
        session.navigation.tab_requested.connect(self._show_current)

    def _choose(self, tab_id: str) -> None:
        self._session.navigation.show_tab(Tab(tab_id))

    def _show_current(self) -> None:
        tab = self._session.navigation.tab
        if tab not in self.pages:
            self.pages[tab] = SIDE_TABS[tab].build(self._session)
            self._stack.addWidget(self.pages[tab])
        self.tabs.show_value(tab)
        self._stack.setCurrentWidget(self.pages[tab])
