"""The Story view: tonight's threads on the left; who is here, their ties or rolls, and the journal in the middle."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.features.action_bar.common_rolls import CommonRolls
from gui.features.card_tray import Tray
from gui.features.journal.panel import JournalPanel
from gui.features.journal.recap import Previously, RecapPanel, end_session_button
from gui.features.people.panel import PeoplePanel
from gui.features.progress.panel import ProgressPanel
from gui.features.scenes.panel import ScenesPanel
from gui.shell.fight_view import SharedPanels
from gui.state.navigation import StoryTab
from gui.state.session import Session
from gui.state.settings import JOURNAL_HEIGHT, PEOPLE_HEIGHT, TONIGHT_WIDTH
from gui.theme import px
from gui.widgets.layout import column, frame, scrolling
from gui.widgets.lazy_tabs import LazyTabs
from gui.widgets.split import Split

LEAST_SIDE_WIDTH = 190
# Two lines of answers, for a whole table. The journal gives up the room.
TALLEST_STRIP = 84


class StoryView(QWidget):
    def __init__(self, session: Session, shared: SharedPanels) -> None:
        super().__init__()
        self._session = session
        self.people = PeoplePanel(session)
        self._upper = column(gap=4)
        self._upper.addWidget(self.people, 1)
        self._roll_page, self._log_page = column(CommonRolls(session, shared.action_bar), None, gap=4), column()
        roll_page, log_page = frame(self._roll_page), frame(self._log_page)
        self.middle = LazyTabs(
            {
                StoryTab.TIES: self._ties,
                StoryTab.ROLL: lambda: roll_page,
                StoryTab.LOG: lambda: log_page,
                StoryTab.RECAP: partial(RecapPanel, session),
            }
        )
        for holder in (StoryTab.ROLL, StoryTab.LOG):
            self.middle.page(holder)
        self._lower = column(gap=4)
        self._lower.addWidget(frame(column(self.middle, margins=(10, 1, 10, 5)), "sheet"), 1)
        self.journal = JournalPanel(session, in_story=True)
        self.journal_split = Split(
            Qt.Orientation.Vertical, frame(self._lower), self.journal, session.settings, JOURNAL_HEIGHT, 1
        )
        self.people_split = Split(
            Qt.Orientation.Vertical, frame(self._upper), self.journal_split, session.settings, PEOPLE_HEIGHT, 0
        )
        self.side = LazyTabs(
            {
                StoryTab.TONIGHT: self._tonight,
                StoryTab.SCENES: partial(ScenesPanel, session),
                StoryTab.HAZARDS: partial(Tray, session, folds=False),
            }
        )
        side = frame(column(self.side, margins=(8, 5, 6, 8)), "panel")
        side.setMinimumWidth(px(LEAST_SIDE_WIDTH))
        center = frame(column(self.people_split, margins=(6, 6, 6, 4)))
        self.side_split = Split(Qt.Orientation.Horizontal, side, center, session.settings, TONIGHT_WIDTH, 0)
        self.setLayout(column(self.side_split))
        self.setFocusProxy(self.people)
        self._show_tabs()
        self.middle.tabs.chosen.connect(self._choose_middle)
        self.side.tabs.chosen.connect(self._choose_side)
        session.navigation.story_tab_changed.connect(self._show_tabs)

    def _ties(self) -> QWidget:
        from gui.features.ties.panel import TiesPanel

        panel = TiesPanel(self._session)
        self.middle.put_beside_tabs(panel.tools)
        return panel

    def _tonight(self) -> QWidget:
        sections = column(
            Previously(self._session),
            ProgressPanel(self._session),
            None,
            gap=12,
        )
        return frame(column(scrolling(frame(sections)), end_session_button(self._session)))

    def take_shared_panels(self, shared: SharedPanels) -> None:
        if self._log_page.count():
            return
        self._upper.insertWidget(0, shared.places)
        self._roll_page.insertWidget(self._roll_page.count() - 1, shared.action_bar)
        self._log_page.addWidget(shared.log)
        self._lower.insertWidget(1, shared.prompts)
        shared.prompts.limit_height(TALLEST_STRIP)

    def _choose_middle(self, tab: str) -> None:
        self._session.navigation.show_story_tab(StoryTab(tab))

    def _choose_side(self, tab: str) -> None:
        self._session.navigation.story_side_tab = StoryTab(tab)
        self._show_tabs()

    def _show_tabs(self) -> None:
        self.middle.show_page(self._session.navigation.story_tab)
        self.side.show_page(self._session.navigation.story_side_tab)
