"""The panels of a chronicle's screen, laid out."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal

from gui.features import tray_width
from gui.features.places import Places
from gui.features.tracker.panel import Tracker
from gui.shell.fight_view import FightView, SharedPanels
from gui.state.session import Session
from gui.state.settings import SIDE_WIDTH, TABS_HEIGHT, TRAY_WIDTH
from gui.theme import px
from gui.widgets.actions import Action
from gui.widgets.folds import Folds
from gui.widgets.layout import column, discard, frame
from gui.widgets.panel import PanelHost
from gui.widgets.split import Split

if TYPE_CHECKING:
    from gui.features.action_bar.panel import ActionBar
    from gui.features.card_tray import Tray
    from gui.features.header import Header
    from gui.features.log import Log
    from gui.features.questions.panel import Prompts
    from gui.features.reference import Reference
    from gui.features.search.panel import SearchField
    from gui.features.tracker.add_bar import AddBar
    from gui.shell.side_tabs import SideTabs

HEADER_HEIGHT = 49
# What is built after the tracker. This is also the order in which Tab goes through the panels.
LATER_PARTS = ("all_actions", "add_bar", "action_bar", "shared", "side", "side_split", "header", "tray")


class ScreenPanels(PanelHost):
    """It begins as the tracker, with the room of each other panel left empty, so that start-up shows the fight early.

    A panel is built and put in its room by `complete`, by `complete_gradually`, or when it is first asked for.
    """

    action_bar_arrived = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, settings = session, session.settings
        self.has_action_bar = False
        self.places = Places(session)
        self.tracker = Tracker(session)
        self.fight_view = FightView(session, self.places, self.tracker)
        self._center = column(self.fight_view, gap=0)
        self._header_room = frame(column(), "bar")
        self._header_room.setFixedHeight(px(HEADER_HEIGHT))
        self._side_room = column(margins=(10, 5, 10, 10))
        side = frame(self._side_room, "panel")
        side.setMinimumWidth(px(310))
        self._tray_room = frame(column(), "panel")
        tray_width.limit(self._tray_room, session)
        self.main_split = Split(Qt.Orientation.Horizontal, frame(self._center), side, settings, SIDE_WIDTH, 1)
        self.tray_split = Split(Qt.Orientation.Horizontal, self._tray_room, self.main_split, settings, TRAY_WIDTH, 0)
        self.folds = Folds(settings)
        self.folds.add("side", side)
        self._page = column(self._header_room, self.tray_split, gap=0)
        self._page.setStretch(1, 1)
        self.setLayout(self._page)
        self._next_part = QTimer(self, singleShot=True, interval=0)
        self._next_part.timeout.connect(self._build_next_part)

    def complete(self) -> None:
        for part in LATER_PARTS:
            getattr(self, part)

    def complete_gradually(self) -> None:
        """Builds one part in each pass of the event loop, so that a click never waits for more than one."""
        self._next_part.start()

    def stop_building(self) -> None:
        self._next_part.stop()

    @property
    def missing_parts(self) -> list[str]:
        return [part for part in LATER_PARTS if part not in vars(self)]

    def _build_next_part(self) -> None:
        for part in self.missing_parts[:1]:
            getattr(self, part)
            self._next_part.start()

    @cached_property
    def all_actions(self) -> list[Action]:
        return self._bind_actions()

    def _bind_actions(self) -> list[Action]:
        raise NotImplementedError

    @cached_property
    def add_bar(self) -> "AddBar":
        return self.tracker.add_bar

    @cached_property
    def action_bar(self) -> "ActionBar":
        from gui.features.action_bar.panel import ActionBar

        return ActionBar(self.session)

    @cached_property
    def shared(self) -> SharedPanels:
        from gui.features.log import Log
        from gui.features.questions.panel import Prompts

        self.action_bar.setParent(self)
        shared = SharedPanels(self.places, self.action_bar, Prompts(self.session, self), Log(self.session))
        self.fight_view.take_shared_panels(shared)
        self.folds.add("log", shared.log)
        self.has_action_bar = True
        self.action_bar_arrived.emit()
        return shared

    @property
    def prompts(self) -> "Prompts":
        return self.shared.prompts

    @property
    def log(self) -> "Log":
        return self.shared.log

    @cached_property
    def side(self) -> "SideTabs":
        from gui.shell.side_tabs import SideTabs

        return SideTabs(self.session)

    @cached_property
    def reference(self) -> "Reference":
        from gui.features.reference import Reference

        return Reference(self.session)

    @cached_property
    def side_split(self) -> Split:
        settings = self.session.settings
        split = Split(Qt.Orientation.Vertical, self.side, self.reference, settings, TABS_HEIGHT, 0, most_share=64)
        self.folds.add("reference", self.reference)
        self._side_room.addWidget(split)
        return split

    @cached_property
    def header(self) -> "Header":
        from gui.features.header import Header
        from gui.features.search.panel import SearchField

        header = Header(self.session, self.all_actions, SearchField(self.session, self.all_actions))
        header.setFixedHeight(px(HEADER_HEIGHT))
        self._page.replaceWidget(self._header_room, header)
        discard(self._header_room)
        return header

    @property
    def search(self) -> "SearchField":
        return self.header.search

    @cached_property
    def tray(self) -> "Tray":
        from gui.features.card_tray import Tray

        tray = Tray(self.session)
        self.tray_split.replaceWidget(0, tray)
        discard(self._tray_room)
        tray.fold_changed.connect(self.tray_split.place)
        return tray
