"""What the screen shows, and how one feature sends the user to another."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeyEvent

from core.commands import PoolRequest
from core.views.book_marks import LINK, BookPlace

if TYPE_CHECKING:
    from core.search.documents import Passage


class Tab(StrEnum):
    """What the top of the right column shows. The captions are in the shell's registry."""

    CARD = "Card"
    ROLL = "Roll"
    SHEET = "Sheet"
    NOTES = "Notes"
    JOURNAL = "Journal"
    SCENES = "Scenes"


class StoryTab(StrEnum):
    """The tabs of the Story view: those of its middle, and those of its left column."""

    TIES = "Ties"
    ROLL = "Roll"
    LOG = "Log"
    RECAP = "Recap"
    TONIGHT = "Tonight"
    SCENES = "Scenes"
    HAZARDS = "Hazards"


class JournalPlace(NamedTuple):
    """The lines of one session or about one character; with neither, this session's. `line` is marked."""

    session: int | None = None
    about: int | None = None
    line: int | None = None


class Navigation(QObject):
    """Features call the methods. Each signal is for the widget that carries the request out."""

    tab_requested = Signal()
    view_changed = Signal()
    board_changed = Signal()
    story_tab_changed = Signal()
    card_requested = Signal(str, tuple)
    page_requested = Signal(str, str)
    book_requested = Signal(object, bool)
    roll_requested = Signal(int, object)
    power_requested = Signal(int, str, tuple)
    attack_requested = Signal(int, tuple, str)
    quick_roll_requested = Signal(int, object)
    auto_requested = Signal()
    row_clicked = Signal()
    tracker_key_pressed = Signal(str, object)
    targets_requested = Signal(tuple)
    dice_typed = Signal(str, bool)
    import_requested = Signal(object, bool)
    journal_requested = Signal(object)
    jotting_requested = Signal(object)
    focus_released = Signal()
    books_requested = Signal()
    forecast_requested = Signal(int, int, str, str)
    # The players' share of the wins, such as "78%", or nothing once it no longer holds.
    forecast_told = Signal(str)
    # A book was added, indexed, renamed, removed, found again or given its password.
    books_changed = Signal()

    def __init__(self, parent: QObject, save_edits: Callable[[], None]) -> None:
        super().__init__(parent)
        self._save_edits = save_edits
        self.tab = Tab.CARD
        self.tray = ""
        self.shows_story = False
        self.story_tab = StoryTab.ROLL
        self.story_side_tab = StoryTab.TONIGHT
        # The side last chosen for newcomers, in either view.
        self.newcomer_side = ""
        # Whether the Story view comes back when the fight ends.
        self._fight_began_in_story = False
        self.shows_board = False
        # The card that was last asked for, and the one that the reference shows. They differ after Back.
        self.card = self.open_card = ""
        self.shows_page = False
        # The page of a book that the reference shows.
        self.open_book: BookPlace | None = None

    def show_tab(self, tab: Tab) -> None:
        self.tab = tab
        self.show_board(False)
        self.tab_requested.emit()

    def show_story(self, on: bool) -> None:
        """Switches between the Story view and the Fight view."""
        self._save_edits()
        self.shows_story = on
        self.show_board(False)
        self.view_changed.emit()

    def follow_fight(self, *, began: bool) -> None:
        """A fight's start goes to the Fight view, and its end returns to where the Storyteller was."""
        if began:
            self._fight_began_in_story = self.shows_story
        if (story := not began and (self._fight_began_in_story or self.shows_story)) != self.shows_story:
            self.shows_story = story
            self.view_changed.emit()

    def show_story_tab(self, tab: StoryTab) -> None:
        """Chooses what the middle of the Story view shows, whether or not that view is shown."""
        self.story_tab = tab
        self.story_tab_changed.emit()

    def show_tonight(self) -> None:
        self.story_side_tab = StoryTab.TONIGHT
        self.story_tab_changed.emit()
        self.show_story(True)

    def show_recap(self) -> None:
        self.story_tab = StoryTab.RECAP
        self.show_tonight()

    def _reveal_journal(self) -> None:
        """The Fight view has it in the right column."""
        self.show_board(False)
        if not self.shows_story:
            self.show_tab(Tab.JOURNAL)

    def open_journal(self, place: JournalPlace) -> None:
        self._reveal_journal()
        self.journal_requested.emit(place)

    def jot(self) -> None:
        """Puts the keyboard in the journal's field for one line."""
        tab_before = self.tab
        self._reveal_journal()
        self.jotting_requested.emit(tab_before)

    def reveal_action_bar(self) -> None:
        self.show_board(False)
        if self.shows_story:
            self.show_story_tab(StoryTab.ROLL)

    def show_board(self, on: bool) -> None:
        """Shows the board in place of the panels, or brings them back."""
        if on != self.shows_board:
            if on:
                self._save_edits()
            self.shows_board = on
            self.board_changed.emit()

    def show_card(self, card: str, marked: "tuple[Passage, ...]" = ()) -> None:
        """Shows a card in the reference, with passages marked. An empty id shows the list of cards."""
        if card.startswith(LINK):
            self.show_book(BookPlace.of_link(card))
            return
        self.card, self.shows_page = card, False
        self.card_requested.emit(card, marked)

    def show_book(self, place: BookPlace, *, takes_keyboard: bool = False) -> None:
        """Shows a page of one of the Storyteller's books in the reference."""
        self.card, self.shows_page = "", True
        self.book_requested.emit(place, takes_keyboard)

    def show_page(self, title: str, html: str) -> None:
        """Shows rich text in the reference, in place of a card."""
        self.card, self.shows_page = "", True
        self.page_requested.emit(title, html)

    def open_roll(self, who: int, request: PoolRequest) -> None:
        """Sets a roll up in the action bar."""
        self.reveal_action_bar()
        self.quick_roll_requested.emit(who, request)

    def open_roll_tab(self, who: int, request: PoolRequest) -> None:
        self.show_tab(Tab.ROLL)
        self.roll_requested.emit(who, request)

    def open_power(self, user: int, card: str, targets: tuple[int, ...]) -> None:
        """Sets a power up in the action bar."""
        self.reveal_action_bar()
        self.power_requested.emit(user, card, targets)

    def open_attack(self, attacker: int, targets: tuple[int, ...] = (), weapon: str = "") -> None:
        """Sets an attack up in the action bar. `attacker` may be a group, and `weapon` is a card or a named pool."""
        self.reveal_action_bar()
        self.attack_requested.emit(attacker, targets, weapon)

    def target_attack(self, targets: tuple[int, ...]) -> None:
        """Gives the action bar these targets, and the keyboard."""
        self.targets_requested.emit(targets)

    def announce_row_click(self) -> None:
        self.row_clicked.emit()

    def press_in_tracker(self, amount: str, key: QKeyEvent) -> None:
        """Passes on one of the tracker's keys that was pressed in the action bar, with the digits before it."""
        self.tracker_key_pressed.emit(amount, key)

    def type_dice(self, digits: str, *, complete: bool) -> None:
        """Passes on a roll's result that was typed in the tracker. Unless it is complete, more faces follow."""
        self.dice_typed.emit(digits, complete)

    def open_import(self, sources: list[Path | str], *, expects_characters: bool = False) -> None:
        """Opens, installs or previews files and pasted text."""
        self.import_requested.emit(sources, expects_characters)

    def open_forecast(self, fights: int = 0, seed: int = 0, level: str = "", arms: str = "") -> None:
        self._save_edits()
        self.forecast_requested.emit(fights, seed, level, arms)

    def manage_books(self) -> None:
        """Opens the list of books, which asks for a password or a moved file where one is needed."""
        self.books_requested.emit()

    def release_focus(self) -> None:
        """Gives the keyboard back to the action bar in a fight, and otherwise to the view that is shown."""
        self.focus_released.emit()
