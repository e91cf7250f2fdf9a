"""The menu action that opens the forecast's window."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.state.session import Session
from gui.widgets.actions import Action, Section


class Opener(QObject):
    def __init__(self, session: Session, screen: QWidget) -> None:
        super().__init__(screen)
        self._session, self._screen = session, screen
        session.navigation.forecast_requested.connect(self._open)

    def _open(self, fights: int, seed: int, level: str, arms: str) -> None:
        from gui.features.forecast.window import ForecastWindow

        window = self._screen.findChild(ForecastWindow) or ForecastWindow(self._session, self._screen)
        window.open(fights, seed, level, arms)


def actions(session: Session, screen: QWidget) -> list[Action]:
    Opener(session, screen)
    return [Action("forecast", "Forecast the fight", session.navigation.open_forecast, "F9", "activity", Section.FIGHT)]
