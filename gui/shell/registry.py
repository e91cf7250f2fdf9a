"""The list of features: side tabs, and actions.

A panel's module is imported inside its function here, so that start-up does not pay for it.
"""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gui.features.board import actions as board
from gui.features.cast import actions as cast
from gui.features.exporting import actions as exporting
from gui.features.forecast import actions as forecast
from gui.features.generating import actions as generating
from gui.features.help import actions as guide
from gui.features.importing import actions as importing
from gui.features.journal import actions as journal
from gui.features.own_rules import actions as own_rules
from gui.features.players import actions as players
from gui.features.scenes import actions as scenes
from gui.features.shelf import actions as shelf
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.widgets.actions import Action
from gui.widgets.panel import PanelHost


class SideTab(NamedTuple):
    """One without a caption has no tab, and is opened from another."""

    caption: str
    build: Callable[[Session], QWidget]


def _card(session: Session) -> QWidget:
    from gui.features.stat_card.panel import StatCardPanel

    return StatCardPanel(session)


def _roll(session: Session) -> QWidget:
    from gui.features.roll.panel import RollPanel

    return RollPanel(session)


def _sheet(session: Session) -> QWidget:
    from gui.features.sheet.panel import SheetPanel

    return SheetPanel(session)


def _notes(session: Session) -> QWidget:
    from gui.features.notes import Notes

    return Notes(session)


def _journal(session: Session) -> QWidget:
    from gui.features.journal.panel import JournalPanel

    return JournalPanel(session, in_story=False)


def _scenes(session: Session) -> QWidget:
    from gui.features.scenes.panel import ScenesPanel

    return ScenesPanel(session)


SIDE_TABS = {
    Tab.CARD: SideTab("Card", _card),
    Tab.ROLL: SideTab("Roll", _roll),
    Tab.SHEET: SideTab("", _sheet),
    Tab.NOTES: SideTab("Notes", _notes),
    Tab.JOURNAL: SideTab("Journal", _journal),
    Tab.SCENES: SideTab("Scenes", _scenes),
}

ACTIONS: tuple[Callable[[Session, PanelHost], list[Action]], ...] = (
    cast.actions,
    generating.actions,
    forecast.actions,
    scenes.actions,
    journal.actions,
    importing.actions,
    exporting.actions,
    own_rules.actions,
    shelf.actions,
    players.actions,
    board.actions,
    guide.actions,
)
