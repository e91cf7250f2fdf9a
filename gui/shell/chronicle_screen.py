"""The screen of one open chronicle: which view it shows, where the keyboard goes, and its actions."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QWidget

from core import commands as c
from gui.shell.screen_panels import ScreenPanels
from gui.state.session import Session
from gui.state.settings import TRAY_FOLDED
from gui.widgets.actions import Action, BoundAction, Section, bind
from gui.widgets.popover import on_screen

if TYPE_CHECKING:
    from gui.shell.story_view import StoryView


class ChronicleScreen(ScreenPanels):
    """It keeps no state of its own, so it can be built again from the session."""

    def __init__(self, session: Session, window_actions: Sequence[Action]) -> None:
        super().__init__(session)
        self._window_actions = window_actions
        self.bound_actions: list[BoundAction] = []
        self.story_view: StoryView | None = None
        self.board: QWidget | None = None
        self.action_bar_arrived.connect(self._hand_over_to_action_bar)
        self._show_view()
        session.navigation.tab_requested.connect(self._unfold_side)
        session.navigation.card_requested.connect(self._unfold_reference)
        session.navigation.page_requested.connect(self._unfold_reference)
        session.navigation.book_requested.connect(self._unfold_reference)
        session.navigation.view_changed.connect(self._show_view)
        session.navigation.board_changed.connect(self._show_view)
        session.navigation.focus_released.connect(self.setFocus)
        session.changed.connect(self._follow_fight)

    def _bind_actions(self) -> list[Action]:
        from gui.shell import registry

        own = self._play_actions()
        for feature_actions in registry.ACTIONS:
            own += feature_actions(self.session, self)
        own += self._layout_actions()
        self.bound_actions = bind(own, self)
        return [*self._window_actions, *own]

    def _hand_over_to_action_bar(self) -> None:
        """It takes the keyboard, and the row that was clicked before it was there."""
        had_keyboard = self.isVisible() and self.window().focusWidget() is self.tracker.view
        self._follow_fight()
        if had_keyboard:
            self.setFocus()
            if self.session.selection.ids:
                self.session.navigation.announce_row_click()

    def popover_anchor(self) -> QRect:
        return on_screen(self.search)

    def ask_for_chronicle_name(self) -> None:
        self.header.ask_for_chronicle_name()

    def begin_adding(self) -> None:
        """Puts the keyboard in the shown view's field for a new name."""
        self.session.navigation.show_board(False)
        in_story = self.story_view.people if self.story_view and self.session.navigation.shows_story else None
        (in_story or self.tracker).begin_adding()

    def _unfold_side(self) -> None:
        self.folds.unfold("side")

    def _unfold_reference(self) -> None:
        self.folds.unfold("side", "reference")

    def _reset_panels(self) -> None:
        self.folds.reset()
        self.session.settings.set(TRAY_FOLDED, False)
        self.tray.show_folded()
        for divider in (self.tray_split, self.main_split, self.side_split, self.fight_view.split):
            divider.reset()
        if self.story_view:
            self.story_view.side_split.reset()
            self.story_view.people_split.reset()
            self.story_view.journal_split.reset()

    def _show_view(self) -> None:
        """Shows the board, the Story view or the Fight view, as the navigation says, and gives it the keyboard."""
        navigation = self.session.navigation
        if navigation.shows_story and self.story_view is None:
            from gui.shell.story_view import StoryView

            self.story_view = StoryView(self.session, self.shared)
            self._center.addWidget(self.story_view)
        if navigation.shows_board and self.board is None:
            from gui.features.board.overlay import BoardOverlay

            self.board = BoardOverlay(self.session)
            self._page.addWidget(self.board, 1)
            if isinstance(application := QApplication.instance(), QApplication):
                application.focusChanged.connect(self._leave_board_for_focus)
        self.setFocusProxy(self._current_view())
        if self.story_view:
            (self.story_view if navigation.shows_story else self.fight_view).take_shared_panels(self.shared)
            self.fight_view.setHidden(navigation.shows_story)
            self.tray.setHidden(navigation.shows_story)
            self.story_view.setVisible(navigation.shows_story)
        if self.board:
            self.tray_split.setHidden(navigation.shows_board)
            self.board.setVisible(navigation.shows_board)
        self.setFocus()

    def _follow_fight(self) -> None:
        if (view := self._current_view()) is not self.focusProxy():
            self.setFocusProxy(view)

    def _current_view(self) -> QWidget:
        if self.board and self.session.navigation.shows_board:
            return self.board
        if self.story_view and self.session.navigation.shows_story:
            return self.story_view
        return self.action_bar if self.session.heading.active and self.has_action_bar else self.tracker

    def _leave_board_for_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """A covered panel that takes the focus comes back, so that no key acts on what cannot be seen."""
        if new and self.board and self.board.isVisible() and self.tray_split.isAncestorOf(new):
            self.session.navigation.show_board(False)
            new.setFocus()

    def _play_actions(self) -> list[Action]:
        session = self.session

        def fighting() -> bool:
            return session.heading.fighting

        return [
            Action(
                "next",
                "Next turn, or start the fight",
                lambda: session.do(c.NextTurn(patient=True) if fighting() else c.StartFight(patient=True)),
                "Space",
                section=Section.FIGHT,
                enabled=lambda: not session.navigation.shows_story,
            ),
            Action(
                "start",
                "Start a fight",
                lambda: session.do(c.StartFight(patient=True)),
                section=Section.FIGHT,
                enabled=lambda: not fighting(),
            ),
            Action(
                "round",
                "Skip to the next round",
                lambda: session.do(c.NextTurn(whole_round=True, patient=True)),
                "Shift+Space",
                section=Section.FIGHT,
                enabled=lambda: fighting() and not session.navigation.shows_story,
            ),
            Action(
                "auto",
                "Play the suggested turn",
                session.navigation.auto_requested.emit,
                "Ctrl+Return",
                section=Section.FIGHT,
                enabled=fighting,
            ),
            Action("stop", "End the fight", lambda: session.do(c.StopFight()), section=Section.FIGHT, enabled=fighting),
            Action("time", "Pass time…", lambda: self.header.pass_time(), "Ctrl+T", "hourglass", Section.FIGHT),
            Action("add", "Add a combatant", self.begin_adding, "Ctrl+E", "plus", Section.CAST),
            Action("zone", "New zone…", lambda: self.places.ask_for_zone(), icon="plus", section=Section.SCENES),
            Action("scene", "New scene…", lambda: self.header.ask_for_scene(), icon="plus", section=Section.SCENES),
            Action(
                "answer",
                "Answer the first question",
                lambda: self.prompts.focus_first(),
                "Ctrl+J",
                section=Section.EDIT,
            ),
            Action(
                "search",
                "Ask a rules question, or type a command",
                lambda: self.search.begin(),
                "Ctrl+K",
                "search",
                Section.CARDS,
            ),
            Action("undo", "Undo", session.undo, "Ctrl+Z", "undo-2", Section.EDIT),
            Action("redo", "Redo", session.redo, "Ctrl+Shift+Z", "redo-2", Section.EDIT, more_keys=("Ctrl+Y",)),
        ]

    def _layout_actions(self) -> list[Action]:
        return [
            Action("tray", "Fold or unfold the tray", lambda: self.tray.fold(), "Ctrl+B", "panel-left", Section.PANELS),
            Action(
                "side",
                "Fold or unfold the side panels",
                partial(self.folds.toggle, "side"),
                "Ctrl+Shift+B",
                "panel-right",
                Section.PANELS,
            ),
            Action(
                "fold-reference",
                "Fold or unfold the reference",
                partial(self.folds.toggle, "reference"),
                section=Section.PANELS,
            ),
            Action("fold-log", "Fold or unfold the log", partial(self.folds.toggle, "log"), section=Section.PANELS),
            Action("reset-panels", "Reset the panels", self._reset_panels, icon="rotate-ccw", section=Section.PANELS),
        ]
