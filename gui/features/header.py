from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from core import commands as c
from core.views import scene
from gui import theme
from gui.features.search.panel import SearchField
from gui.state.changes import Change
from gui.state.session import Session
from gui.theme import icons, px
from gui.widgets import text
from gui.widgets.actions import Action
from gui.widgets.controls import Button, ButtonGroup, Menu
from gui.widgets.layout import column, row
from gui.widgets.panel import Panel
from gui.widgets.popover import on_screen

STORY, FIGHT, BOARD = VIEWS = ("Story", "Fight", "Board")


class Header(Panel):
    depends_on = Change.CHRONICLE | Change.SHORTCUTS

    def __init__(self, session: Session, actions: Sequence[Action], search: SearchField) -> None:
        super().__init__(session)
        self._actions, self.search = actions, search
        self._shown: object = None
        self._run = run = {action.id: action.trigger for action in actions}
        self.setProperty("look", "bar")
        self.title = Button("", self._open_scenes, "flat", hint="Scenes")
        self.title.setFont(theme.font(25, display=True))
        self.title.setIcon(icons.icon("chevron-down"))
        self.title.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._game, self._moment = text.label("", "muted", 11), text.label("", size=11, strong=True)
        self.undo = Button("", run["undo"], "flat", "undo-2", "Undo")
        self.redo = Button("", run["redo"], "flat", "redo-2", "Redo")
        self.views = ButtonGroup([(name, name) for name in VIEWS], "")
        self.views.chosen.connect(self._choose_view)
        session.navigation.view_changed.connect(self.refresh)
        session.navigation.board_changed.connect(self.refresh)
        self.players = Button("Players", run["players"], icon="monitor", hint="The players' screen")
        self.players.setAccessibleName("The players' screen")
        self.players_scene = text.label("", size=11)
        self.show_scene = Button("Show this one", run["show-scene"], "small", hint="Show this scene to the players")
        self.time = Button("Pass time", self.pass_time, icon="hourglass", hint="Pass time")
        self.stop = Button("End fight", run["stop"])
        keeps_its_room = self.stop.sizePolicy()
        keeps_its_room.setRetainSizeWhenHidden(True)
        self.stop.setSizePolicy(keeps_its_room)
        self.next = Button("Next", self._go_on, "primary", hint="Space")
        self.fold = Button("", run["side"], "flat", "panel-right", "Fold the side panels away, or bring them back")
        self.next.setMinimumWidth(px(112))
        line = row(self.title, column(None, self._game, self._moment, None, gap=0), gap=6, margins=(8, 4, 8, 4))
        line.addSpacing(px(8))
        line.addWidget(search, 1)
        line.addWidget(self.views)
        line.addWidget(self.show_scene)
        line.addLayout(column(None, text.label("Players see", "muted", 11), self.players_scene, None, gap=0))
        for button in (self.players, self.undo, self.redo, self.time, self.stop, self.next, self.fold):
            line.addWidget(button)
        self.setLayout(line)
        self.refresh()

    def _choose_view(self, view: str) -> None:
        if view == BOARD:
            self._session.navigation.show_board(True)
        else:
            self._session.navigation.show_story(view == STORY)

    def _go_on(self) -> None:
        """A turn is never passed from the Story view, where it could not be seen."""
        if not self._session.heading.fighting:
            self._run["start"]()
        elif self._session.navigation.shows_story:
            self._session.navigation.show_story(False)
        else:
            self._run["next"]()

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() >= px(1340)
        self.players.setText(" Players" if roomy else "")
        self.time.setText(" Pass time" if roomy else "")

    def refresh(self) -> None:
        heading, table = self._session.heading, self._session.table
        keys = next(action.keys for action in self._actions if action.id == "next")
        navigation = self._session.navigation
        if navigation.shows_story and not heading.fighting:
            from core.views import people

            heading = heading._replace(moment=people.time_of_night(table))
        # Whose turn it is does not show here.
        heading = heading._replace(active=(), first_turn=False)
        if (shown := (heading, keys, navigation.shows_story, navigation.shows_board)) != self._shown:
            self._shown = shown
            self._show_heading(heading, keys)
        for button, word, label in ((self.undo, "Undo", table.undo_label), (self.redo, "Redo", table.redo_label)):
            button.setEnabled(label is not None)
            text.tip(button, f"{word}: {label}" if label else word)

    def _show_heading(self, heading: scene.Heading, keys: str) -> None:
        shown = self.title.fontMetrics().elidedText(heading.scene, Qt.TextElideMode.ElideRight, px(260))
        # The mark keeps a left-to-right name in order on a button that has its icon on the right.
        self.title.setText(text.literal(f"\u200e{shown}\u200e "))
        self.title.setAccessibleName(f"Scene: {heading.scene}")
        self._game.setText(f"{heading.game} · Session {heading.session}")
        self._moment.setText(heading.moment)
        self._show_players_scene(heading)
        navigation = self._session.navigation
        self.views.show_value(BOARD if navigation.shows_board else STORY if navigation.shows_story else FIGHT)
        keys = "" if navigation.shows_story else keys
        if not heading.fighting:
            caption = name = "Start fight"
        elif navigation.shows_story:
            caption = name = "To the fight"
        else:
            caption, name = f"Next  ·  {keys}" if keys else "Next", "Next turn"
        self.next.setText(text.literal(caption))
        self.next.setAccessibleName(name)
        text.tip(self.next, keys)
        self.stop.setHidden(not heading.fighting)

    def _show_players_scene(self, heading: scene.Heading) -> None:
        name, label = heading.players_scene or "nothing", self.players_scene
        label.setText(label.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, px(96)))
        label.setAccessibleName(f"The players see {name}")
        text.tip(label, name)
        self.show_scene.setHidden(heading.players_are_here)

    def pass_time(self) -> None:
        from gui.features.pass_time import TimePopover

        TimePopover(self._session, self).open_at(on_screen(self.time))

    def _ask(self, title: str, name: str, command: Callable[[str], c.Command]) -> None:
        from gui.widgets.name_popover import NamePopover

        NamePopover(self._session, self, title, name, command).ask(on_screen(self.title))

    def ask_for_scene(self) -> None:
        self._ask(
            "New scene", f"Scene {len(scene.scenes(self._session.table)) + 1}", lambda typed: c.NewScene(name=typed)
        )

    def _open_scenes(self) -> None:
        session, menu = self._session, Menu(self)
        heading, scenes = session.heading, scene.scenes(session.table)
        for scene_id, name in scenes:
            menu.add(name, partial(session.do, c.GoToScene(scene=scene_id)), scene_id == heading.scene_id)
        menu.addSeparator()
        menu.add("New scene…", self.ask_for_scene)
        menu.add("Duplicate this scene", partial(session.do, c.DuplicateScene(scene=heading.scene_id)))
        menu.add(
            "Rename this scene…",
            partial(self._ask, "Rename the scene", heading.scene, lambda typed: c.RenameScene(name=typed)),
        )
        menu.add(
            "Delete this scene", partial(session.do, c.RemoveScene(scene=heading.scene_id)), enabled=len(scenes) > 1
        )
        menu.open_at(self.title.below())

    def ask_for_chronicle_name(self) -> None:
        self._ask("Rename the chronicle", self._session.heading.chronicle, lambda typed: c.RenameChronicle(name=typed))
