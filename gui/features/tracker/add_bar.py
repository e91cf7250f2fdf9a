"""The line under the rows that adds to them."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.commands import Command, RollInitiative
from core.views import tracker
from gui import theme
from gui.features.cast import actions
from gui.features.generating import actions as generating
from gui.features.tracker.geometry import ADD_BAR_HEIGHT
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Button, ButtonGroup, Field
from gui.widgets.layout import row

if TYPE_CHECKING:
    from core.views.newcomers import Choice
    from gui.features.tracker.add_choices import AddChoices


class AddBar(QWidget):
    def __init__(self, session: Session, beside: QWidget | None = None, *, for_story: bool = False) -> None:
        super().__init__()
        self._session, self._is_for_story = session, for_story
        name = "Name of somebody who arrives" if for_story else "Name of a new combatant"
        self.name = Field(name, "A name, “thug x4”, “veteran detective”")
        self.name.setFont(theme.font(12))
        self.name.setMaximumWidth(px(250))
        self.name.returnPressed.connect(self._add)
        self.name.textEdited.connect(self._show_choices)
        self.choices: AddChoices | None = None
        text.tip(
            self.name,
            "Enter adds them. “thug x4” is a group of stock thugs, and “thug x4 init 9” has its initiative. "
            "Words such as “veteran detective” generate a whole character, and “Ruiz: veteran detective” names them.",
        )
        has_players = any(one.pc for one in tracker.rows(session.table))
        kinds = ("player", "friend", "foe", "neither") if for_story else ("player", "foe", "neither")
        self.side = ButtonGroup([(kind, kind.capitalize()) for kind in kinds], "foe" if has_players else "player")
        self._kinds = kinds
        self.side.chosen.connect(self._remember_side)
        text.tip(
            self.side,
            "Players are asked for their rolls, and their sheets stay on paper. The others roll by themselves. "
            "A witness or a bystander is on neither side.",
        )
        self.cast = actions.cast_button(session, self)
        self.generate = Button("", self._generate, "flat", "dices", "Generate a character")
        self._roll = Button("Roll foes' initiative", lambda: session.do(RollInitiative()), "small")
        self.forecast = Button("Forecast", session.navigation.open_forecast, "link", hint="Who would win this fight?")
        self._is_roomy, self._shows_forecast = beside is None, False
        session.navigation.forecast_told.connect(self._show_forecast)
        line = row(self.name, self.generate, self.side, self.cast, self.forecast, None, self._roll)
        if beside:
            line.addWidget(beside)
        if for_story or not session.heading.has_dice:
            self.forecast.hide()
        line.setStretch(0, 9)
        self.setLayout(line)
        self.setFixedHeight(px(ADD_BAR_HEIGHT))
        self.setMinimumWidth(px(540))
        self._refresh()
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if self._shows_forecast:
            self._show_forecast("")
        if self._is_for_story:
            self._roll.hide()
            return
        heading, table = self._session.heading, self._session.table
        may_roll = heading.has_dice and not heading.fighting
        self._roll.setHidden(not may_roll or all(one.pc or one.initiative for one in tracker.rows(table)))

    def _show_forecast(self, players_win: str) -> None:
        """Beside other controls there is no room for the result."""
        self._shows_forecast = bool(players_win) and self._is_roomy
        self.forecast.setText(f"Forecast: players win {players_win}" if self._shows_forecast else "Forecast")

    def _remember_side(self, side: str) -> None:
        self._session.navigation.newcomer_side = side
        if self.name.hasFocus():
            self._show_choices()

    def showEvent(self, event: QShowEvent) -> None:
        if (side := self._session.navigation.newcomer_side) in self._kinds:
            self.side.choose(side)

    @property
    def _side(self) -> str:
        return self.side.value if self.side.value in ("friend", "neither") else ""

    def _choices_now(self) -> "list[Choice]":
        from core.views import newcomers

        is_player = self.side.value == "player"
        return newcomers.choices(self._session.table, self.name.text(), player=is_player, side=self._side)

    def _show_choices(self) -> None:
        if self.choices is None:
            from gui.features.tracker.add_choices import AddChoices

            self.choices = AddChoices(self.name)
            self.choices.clicked.connect(self._add)
        self.choices.offer(self._choices_now() if self.name.text().strip() else [])

    def _add(self) -> None:
        choice = (self.choices.chosen if self.choices else None) or self._choices_now()[0]
        self._bring(choice.command, is_generated=choice.is_generated)

    def _generate(self) -> None:
        from core.views import newcomers

        self._bring(newcomers.generated(self._session.table, self.name.text(), self._side), is_generated=True)

    def _bring(self, command: Command, *, is_generated: bool) -> None:
        if self.choices:
            self.choices.hide()
        is_added = generating.bring(self._session, command) if is_generated else self._session.do(command).ok
        if is_added:
            self.name.clear()
            self.name.setModified(False)
