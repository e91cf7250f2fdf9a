"""The stat card's panel: the name, which stays in view, the entries, and the roll that is being put together."""

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.commands import PoolRequest
from core.views import numbers
from core.views.stat_card import card as cards
from core.views.stat_card import traits
from core.views.stat_card.card import StatCard
from gui import theme
from gui.features.stat_card.entry_list import EntryList
from gui.features.stat_card.geometry import PAD
from gui.state.changes import Change, ChangeSet
from gui.state.navigation import JournalPlace, Tab
from gui.state.session import Session
from gui.theme import px
from gui.widgets import dragging, elided_text, text, trait_menu
from gui.widgets.controls import Button, Menu, release_focus
from gui.widgets.layout import column, row
from gui.widgets.panel import Panel

NOBODY = StatCard(0, "Nobody yet", "Add somebody, and their card shows here.", (), rolls_traits=False)
INVITATION = "Click two traits to roll them."
# Next is often pressed several times in a row.
AFTER_A_TURN_MS = 100
NAME_HEIGHT, BYLINE_HEIGHT, FOOT_HEIGHT = 27, 17, 20


class Title(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = self.byline = ""
        self.buttons: tuple[Button, ...] = ()
        self.setFixedHeight(px(NAME_HEIGHT + BYLINE_HEIGHT))

    def show_words(self, name: str, byline: str) -> None:
        if (name, byline) != (self.name, self.byline):
            self.name, self.byline = name, byline
            self.setAccessibleName(", ".join(filter(None, (name, byline))))
            text.tip(self, f"{name}\n{byline}".strip())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = min((one.x() for one in self.buttons if one.isVisible()), default=self.width())
        name = QRect(px(PAD), 0, edge - px(PAD), px(NAME_HEIGHT) if self.byline else self.height())
        byline = QRect(px(PAD), px(NAME_HEIGHT - 1), self.width() - 2 * px(PAD), px(BYLINE_HEIGHT))
        with QPainter(self) as painter:
            elided_text.draw(painter, name, self.name, theme.font(24, display=True), theme.colors.text)
            elided_text.draw(painter, byline, self.byline, theme.font(12), theme.colors.muted)


class StatCardPanel(Panel):
    """Shows the selected combatant, or else whoever is up."""

    depends_on = Change.CHRONICLE | Change.SELECTION

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.card: StatCard | None = None
        # The first trait of a roll, while the second is still to be clicked.
        self.picked = ""
        self._attacker = 0
        self.setProperty("look", "card")
        self.title = Title()
        self.pencil = Button("", self._edit, "flat", "pencil", "Edit the sheet")
        self.dice = Button("", self._reroll, "flat", "dices", "Reroll, tougher or weaker")
        self.title.buttons = self.dice, self.pencil
        self.entries = EntryList()
        self.entries.chosen.connect(self._choose)
        self.entries.asked_about.connect(self._explain)
        self.entries.pulled.connect(self._drag)
        self.entries.escaped.connect(self._escape)
        self.prompt = text.label(INVITATION, "muted", 11)
        self.prompt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.alone = Button("Roll it alone", self._roll_alone, "link")
        self.any_trait = Button("Any trait ▾", self._open_traits, "link", hint="Every trait, also those at zero")
        for button in (self.alone, self.any_trait):
            button.setFont(theme.font(11))
            button.setFixedHeight(px(FOOT_HEIGHT))
        self.title.setLayout(column(row(None, self.dice, self.pencil, gap=0), None, margins=(0, 0, 4, 0)))
        foot = row(self.prompt, self.alone, self.any_trait, gap=0, margins=(PAD, 0, 5, 0))
        foot.setStretch(0, 1)
        body = column(self.title, self.entries, foot, gap=2, margins=(7, 4, 0, 2))
        body.setStretch(1, 1)
        self.setLayout(body)
        self.alone.hide()
        self.dice.hide()
        self._when_idle = QTimer(self, singleShot=True)
        self._when_idle.timeout.connect(self._prepare_next_turn)

    def on_change(self, change: ChangeSet) -> None:
        super().on_change(change)
        if Change.CHRONICLE in change.what and self._session.heading.fighting:
            self._when_idle.start(AFTER_A_TURN_MS if Change.TURN in change.what else 0)

    def _prepare_next_turn(self) -> None:
        """Next changes more of the window than any other gesture, so its card is made and painted ahead."""
        if self.isVisible() and (card := cards.of_next_turn(self._session.table)):
            self.entries.prepare(card.sections)

    def refresh(self) -> None:
        table, selection, card = self._session.table, self._session.selection, NOBODY
        if selection.absent is not None:
            from core.views.stat_card import absent

            card = absent.of(table, selection.absent) or NOBODY
        elif selection.subject is not None:
            who, self._attacker = cards.subject(table, selection.subjects or (selection.subject,))
            card = cards.of(table, who)
        if card == self.card:
            return
        before, self.card = self.card, card
        is_same_person = before is not None and before.who == card.who
        if self.picked and not is_same_person:
            self._pick("")
        self.title.show_words(card.name, card.byline)
        self.entries.show_sections(card.sections, keeps_place=is_same_person)
        self.pencil.setHidden(not card.who)
        if self.dice.isHidden() == card.is_generated:
            self.dice.setVisible(card.is_generated)
            self.title.update()
        self.prompt.setHidden(not card.rolls_traits)
        self.any_trait.setHidden(not card.rolls_traits)

    @property
    def _who(self) -> int:
        return self.card.who if self.card else 0

    def _edit(self) -> None:
        self._session.navigation.show_tab(Tab.SHEET)

    def _reroll(self) -> None:
        from gui.features.generating import popover

        popover.open_beside(self._session, self, self._who)

    def _choose(self, position: int) -> None:
        entry, navigation = self.entries.spots[position].entry, self._session.navigation
        if entry.term:
            self._take_trait(entry.term)
            return
        self._pick("")
        if entry.is_form and not entry.is_on:
            self._session.do(cards.shift_to(self._session.table, self._who, entry.label))
        elif entry.roll:
            navigation.open_roll(self._who, entry.roll)
        elif entry.weapon:
            navigation.open_attack(self._attacker, weapon=entry.weapon)
        elif entry.power:
            navigation.open_power(self._who, entry.power, ())
        else:
            self._explain(position)

    def _explain(self, position: int) -> None:
        entry = self.entries.spots[position].entry
        if entry.trait:
            from gui.features.number_details import TraitPopover

            popover = TraitPopover(self._session, self, (self._who,), entry.trait)
            popover.open_at(self.entries.area_on_screen(position), popover.field)
        elif entry.journal is not None:
            self._session.navigation.open_journal(JournalPlace(about=entry.journal))
        elif entry.card:
            self._session.navigation.show_card(entry.card)

    def _drag(self, position: int) -> None:
        entry = self.entries.spots[position].entry
        dragging.start(self, dragging.DragPayload(card=entry.power, user=self._who), entry.label)

    def _escape(self) -> None:
        if self.picked:
            self._pick("")
        else:
            release_focus(self.entries)

    def _pick(self, term: str) -> None:
        self.picked = term
        self.entries.show_picked(term)
        self.entries.setAccessibleDescription(f"{term} is picked. Pick a second trait." if term else "")
        self.prompt.setText(f"{term} + …" if term else INVITATION)
        self.alone.setHidden(not term)

    def _take_trait(self, term: str) -> None:
        """A second click on the picked trait puts it back."""
        if self.picked and term != self.picked:
            self._roll(self.picked, term)
        else:
            self._pick("" if self.picked else term)

    def _roll_alone(self) -> None:
        self._roll(self.picked)

    def _roll(self, *terms: str) -> None:
        self._pick("")
        tags = numbers.tags_for(numbers.roll_choices(self._session.table, self._who), terms)
        self._session.navigation.open_roll(self._who, PoolRequest(terms, tags))

    def _open_traits(self) -> None:
        table, menu = self._session.table, Menu(self)
        groups = numbers.roll_choices(table, self._who).traits
        trait_menu.fill(menu, groups, traits.ratings(table, self._who), self._take_trait)
        menu.open_at(self.any_trait.below())
