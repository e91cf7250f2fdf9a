"""The Storyteller's controls for the players' screen."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QImageReader
from PySide6.QtWidgets import QWidget

from core.commands import ShowHealth, ShowRoll
from core.views import players
from gui.features.players.projector import Projector
from gui.state.session import Session
from gui.state.settings import DROPS_HIDDEN
from gui.widgets import file_dialogs, text
from gui.widgets.choosers import Switch
from gui.widgets.controls import Button, ButtonGroup, Menu
from gui.widgets.layout import Flow, row, rule
from gui.widgets.popover import Popover

STYLES = (("boxes", "Boxes"), ("words", "Words"), ("none", "Not shown"))
MOST_LISTED = 8
HINT = (
    "Show a card with the button of a screen in its heading. "
    "Hide or rename a combatant in their row's menu, and show or hide an effect by clicking its chip."
)


class PlayersPopover(Popover):
    def __init__(self, session: Session, near: QWidget, projector: Projector) -> None:
        super().__init__(session, near, "Players' screen", 370)
        self._projector = projector
        self.power = Button("Open it", self._toggle, "primary")
        self.displays = Button("Fill a display ▾", self._open_displays)
        self.blank = Switch("Blank", False, lambda _: projector.toggle_blank())
        self.body.addLayout(row(self.power, self.displays, None, self.blank))
        self.health: dict[bool, ButtonGroup] = {}
        for of_players, label in ((True, "Players' health"), (False, "Others' health")):
            choice = self.health[of_players] = ButtonGroup(STYLES, players.health_style(session.table, of_players))
            choice.setAccessibleName(label)
            choice.chosen.connect(partial(self._set_health, of_players))
            self.body.addLayout(row(text.label(label, "muted", 12), None, choice))
        secretly = partial(session.settings.set, DROPS_HIDDEN)
        self.body.addWidget(Switch("Effects that I drop start hidden", session.settings.get(DROPS_HIDDEN), secretly))
        self._list_concealed()
        self.body.addWidget(rule())
        self.rolls = Button("Show a roll ▾", self._open_rolls, "small", hint="Any of the last ten, from any panel")
        self.rolls.setEnabled(bool(session.recent_rolls))
        self.page = Button("Next page", projector.turn_page, "small", hint="A long card is shown a page at a time")
        away = Button("Put away what is shown", projector.put_away, "small")
        self.body.addLayout(Flow(self.rolls, Button("Show a picture…", self._browse, "small"), self.page, away))
        self.body.addWidget(text.label(HINT, "muted", 12, wrap=True))
        projector.changed.connect(self.refresh)
        self.refresh()

    def _list_concealed(self) -> None:
        found = players.concealed(self.session.table)
        if found:
            self.body.addWidget(text.caption("Unseen or disguised"))
        for one in found[:MOST_LISTED]:
            reveal = Button("Reveal", partial(self.finish, one.reveal), "small")
            reveal.setAccessibleName(f"Reveal {one.name}")
            line = row(text.label(f"{one.name} · {one.reason}", size=12, wrap=True), reveal)
            line.setStretch(0, 1)
            self.body.addLayout(line)
        if len(found) > MOST_LISTED:
            self.body.addWidget(text.label(f"and {len(found) - MOST_LISTED} more", "muted", 12))

    def refresh(self) -> None:
        words = "Close it" if self._projector.window.isVisible() else "Open it"
        self.power.setText(words)
        self.power.setAccessibleName(words)
        self.blank.setChecked(self._projector.window.blank)
        self.page.setEnabled(self._projector.window.pages > 1)

    def _toggle(self) -> None:
        if self._projector.window.isVisible():
            self._projector.close()
        else:
            self._projector.open()

    def _set_health(self, of_players: bool, style: str) -> None:
        self.do(ShowHealth(of_players=of_players, style=style))

    def _open_rolls(self) -> None:
        menu = Menu(self)
        for rolled in self.session.recent_rolls:
            menu.add(rolled.told, partial(self._projector.show_exhibit, ShowRoll.of(rolled)))
        menu.open_at(self.rolls.below())

    def _open_displays(self) -> None:
        menu = Menu(self)
        for number, display in enumerate(QGuiApplication.screens(), 1):
            name = f"{number}: {display.name() or 'Display'}" + (" (this one)" if display is self.screen() else "")
            menu.add(name, partial(self._projector.open, display))
        menu.open_at(self.displays.below())

    def _browse(self) -> None:
        projector = self._projector
        kinds = " ".join(f"*.{bytes(kind.data()).decode()}" for kind in QImageReader.supportedImageFormats())
        if chosen := file_dialogs.file_to_open(self.window(), "Show a picture", "", f"Pictures ({kinds})"):
            projector.show_picture(chosen)
