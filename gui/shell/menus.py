"""The menu bar. A menu is filled each time that it opens, from the actions of the page that is shown."""

import os
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from core.commands import SetOption
from core.views import scene
from gui.shell.chronicle_screen import ChronicleScreen
from gui.shell.chronicles import Chronicles
from gui.shell.pages import Pages
from gui.state.settings import Settings
from gui.widgets.actions import IN_TRACKER, Action, BoundAction, Section, keys_of
from gui.widgets.controls import Menu

MENUS = {
    "File": (Section.CHRONICLE, Section.EXCHANGE, Section.QUIT),
    "Edit": (Section.EDIT,),
    "Scene": (Section.FIGHT, Section.SCENES),
    "Cast": (Section.CAST,),
    "Rules": (Section.CARDS,),
    "View": (Section.VIEW, Section.PLAYERS, Section.THEME, Section.ZOOM, Section.PANELS),
    "Help": (Section.HELP,),
}
SUBMENUS = {Section.THEME: "Theme", Section.ZOOM: "Text size", Section.PANELS: "Panels"}


class MenuBar(QMenuBar):
    def __init__(
        self,
        pages: Pages,
        chronicles: Chronicles,
        settings: Settings,
        window_actions: Sequence[BoundAction],
        backup_actions: Sequence[Action],
    ) -> None:
        super().__init__(pages)
        self._pages, self._chronicles, self._settings = pages, chronicles, settings
        self._window_actions, self._backup_actions = window_actions, backup_actions
        self.menus = {title: Menu(self, title) for title in MENUS}
        for title, menu in self.menus.items():
            # A Mac hides a menu that is empty.
            menu.addAction(title)
            menu.aboutToShow.connect(partial(self._fill, title))
            menu.aboutToHide.connect(self._enable_all)
            self.addMenu(menu)
        pages.page_changed.connect(self._follow_page)

    def _screen(self) -> ChronicleScreen | None:
        return None if self._pages.welcome else self._pages.table_screen

    def _actions(self) -> list[BoundAction]:
        screen = self._screen()
        return [*self._window_actions, *(screen.bound_actions if screen else ())]

    def _follow_page(self) -> None:
        sections = set(Section) if self._screen() else {one.action.section for one in self._window_actions}
        for title, menu in self.menus.items():
            menu.setEnabled(not sections.isdisjoint(MENUS[title]))
            # An action that stayed in a menu would keep its key on the welcome page.
            _empty(menu)
            menu.addAction(title)

    def _enable_all(self) -> None:
        """Actions are grayed only in an open menu. The key of a disabled one would reach the focused widget."""
        for one in self._actions():
            one.setEnabled(True)

    def _fill(self, title: str) -> None:
        menu, screen = self.menus[title], self._screen()
        if screen:
            screen.complete()
        _empty(menu)
        for section in MENUS[title]:
            holder = menu.sub(SUBMENUS[section]) if section in SUBMENUS else menu
            for one in self._actions():
                if one.action.section is section:
                    _add(holder, one)
                    if one.action.id == "auto":
                        # It shows the letter that the action bar shows.
                        letter = keys_of(self, IN_TRACKER + "auto")
                        one.setText(f"{one.action.title}\t{letter}" if letter else one.action.title)
            if screen and section is Section.CHRONICLE:
                self._add_chronicle_entries(menu, screen)
            if screen and section is Section.CARDS:
                _add_house_rules(menu, screen)
            if holder is menu:
                menu.addSeparator()

    def _add_chronicle_entries(self, menu: Menu, screen: ChronicleScreen) -> None:
        samples = menu.sub("Open a sample")
        for sample_id, title in scene.samples().items():
            samples.add(title, partial(self._chronicles.open_sample, sample_id))
        recent = menu.sub("Recent chronicles and backups")
        for path in self._settings.recent[1:]:
            recent.add(path.stem, partial(self._chronicles.open, path), enabled=os.path.exists(path))
        recent.addSeparator()
        for action in self._backup_actions:
            recent.add(action.title, action.run)
        menu.add("Rename the chronicle…", screen.ask_for_chronicle_name)


def _empty(menu: Menu) -> None:
    menu.clear()
    for submenu in menu.findChildren(Menu):
        submenu.deleteLater()


def _add_house_rules(menu: Menu, screen: ChronicleScreen) -> None:
    rules = menu.sub("House rules")
    for name, label, on in scene.options(screen.session.table):
        rules.add(label, partial(screen.session.do, SetOption(name=name, value=not on)), on)


def _add(menu: Menu, bound: BoundAction) -> None:
    action = bound.action
    bound.setEnabled(action.enabled())
    # Without a role, Qt would guess one from the title and move the entry to a Mac's application menu.
    bound.setMenuRole(QAction.MenuRole.NoRole)
    if action.checked:
        bound.setCheckable(True)
        bound.setChecked(action.checked())
    menu.addAction(bound)
