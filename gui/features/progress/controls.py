"""What the popovers for progress and clues share: their place, their lines, and a roll's controls."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QFrame, QWidget

from core.commands import PoolRequest
from core.views import numbers, progress, scene
from core.views.numbers import PoolView
from gui.state.dice_entry import DiceEntry
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text, trait_menu
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Field, Menu
from gui.widgets.layout import Flow, Item, column, frame, row
from gui.widgets.popover import Popover
from gui.widgets.roll_controls import RollControls

WIDTH, LABEL_WIDTH = 390, 112


def line(label: str, *items: Item) -> QFrame:
    words = text.label(label, "muted", 12, wrap=True)
    words.setFixedWidth(px(LABEL_WIDTH))
    box = row(words, *items)
    if None not in items:
        box.setStretch(1, 1)
    return frame(box)


def filled(name: str, value: object, placeholder: str = "", width: int = 0) -> Field:
    field = Field(name, placeholder, width)
    field.show_text("" if value is None else str(value))
    return field


def people_picker(session: Session, name: str, who: int | None, nobody: str = "") -> Picker:
    people: list[tuple[object, str]] = [*scene.people(session.table).items()]
    return Picker(name, [(None, nobody), *people] if nobody else people, who)


class SidePopover(Popover):
    """Its top stays where it opened, unless it would run off the window."""

    # The height that it may grow to, for which room is left below its top.
    tallest = 0

    def __init__(self, session: Session, near: QWidget, title: str) -> None:
        super().__init__(session, near, title, WIDTH)
        self._top: int | None = None

    def add_rule_link(self, card: Callable[[], str]) -> Button:
        link = Button("The rule", lambda: self.session.navigation.show_card(card()), "link")
        self.top.insertWidget(1, link)
        return link

    def refit(self) -> None:
        for inner in reversed(self.findChildren(QFrame)):
            if layout := inner.layout():
                layout.activate()
        super().refit()
        if self._top is None:
            self._top = self.window().mapFromGlobal(self._anchor.topLeft()).y() + px(6)
        self._top = max(px(6), min(self._top, self.window().height() - max(self.height(), px(self.tallest)) - px(6)))
        self.move(self.x(), self._top)

    def ask(self, anchor: QRect) -> None:
        self.open_at(anchor, self)


class PoolField(QWidget):
    """Traits joined by plus signs, typed or picked from a menu."""

    changed = Signal()

    def __init__(self, session: Session, name: str, terms: tuple[str, ...], who: Callable[[], int | None]) -> None:
        super().__init__()
        self._session, self._who = session, who
        self.field = Field(name, "Two traits, or a number of dice")
        self.field.textEdited.connect(self.changed)
        self.menu = Button("", self._open, "flat", "chevron-down", f"Pick a trait: {name}")
        self.setLayout(row(self.field, self.menu, gap=2))
        self.show_terms(terms)

    @property
    def terms(self) -> tuple[str, ...]:
        return progress.read_pool(self.field.text())

    def show_terms(self, terms: tuple[str, ...]) -> None:
        self.field.setText(" + ".join(terms))
        self.field.setCursorPosition(0)

    def _open(self) -> None:
        menu = Menu(self)
        trait_menu.fill(menu, numbers.roll_choices(self._session.table, self._who()).traits, {}, self._pick)
        menu.open_at(self.menu.below())

    def _pick(self, trait: str) -> None:
        """A third trait begins a new pool."""
        self.show_terms((*self.terms, trait) if len(self.terms) == 1 else (trait,))
        self.changed.emit()


class RollBox(QFrame):
    """Who rolls what, with whose help. `pool_of` works out the pool, and `roll` is called to make the roll."""

    resized = Signal()

    def __init__(
        self,
        session: Session,
        who: Picker,
        pool_of: Callable[[int | None, PoolRequest], PoolView],
        roll: Callable[[], None],
    ) -> None:
        super().__init__()
        self._session, self._pool_of, self._roll = session, pool_of, roll
        self.entry, self.who = DiceEntry(), who
        self.pool = PoolField(session, "Pool", (), who.currentData)
        self.helpers = Field("Helpers' successes", "each one's successes: 2, 1")
        text.tip(self.helpers, f"Helpers roll first. Type b for a {session.heading.botch}.")
        self.foot = RollControls(session, self.entry, "Roll", self._go)
        self._boosts: dict[str, Button] = {}
        for tag, label in numbers.roll_choices(session.table, next(iter(scene.people(session.table)), None)).boosts:
            self._boosts[tag] = Button(label.removeprefix("Spend "), self.refresh, "small", hint=label)
            self._boosts[tag].setCheckable(True)
        helping = line("Helpers", self.helpers)
        lines = line("Who rolls", who), line("Pool", self.pool), helping
        self.setLayout(column(*lines, Flow(*self._boosts.values(), gap=3), self.foot, self.foot.parts, gap=5))
        self.setFocusProxy(self.foot.result)
        if not session.heading.has_dice:
            helping.hide()
        for signal in (self.pool.changed, self.helpers.textEdited, self.foot.changed):
            signal.connect(self.refresh)
        for field in (self.pool.field, self.helpers):
            field.returnPressed.connect(self.foot.result.setFocus)

    @property
    def request(self) -> PoolRequest:
        return PoolRequest(
            self.pool.terms,
            frozenset(tag for tag, button in self._boosts.items() if button.isChecked()),
            bonus=self.entry.bonus,
            shift=self.entry.shift,
            flipped=self.entry.flipped,
            helpers=progress.read_helpers(self.helpers.text())[0],
        )

    def _go(self) -> None:
        if problem := progress.read_helpers(self.helpers.text())[1]:
            self._session.tell(problem, refusal=True)
        else:
            self._roll()

    def clear_roll(self) -> None:
        """Help and Willpower are for one roll."""
        self.helpers.clear()
        if willpower := self._boosts.get("willpower"):
            willpower.setChecked(False)

    def refresh(self) -> None:
        who = self.who.currentData()
        view = self._pool_of(who, self.request)
        self.foot.show_pool(who, view._replace(problem=progress.read_helpers(self.helpers.text())[1] or view.problem))
        # A game without dice has its successes typed all the same.
        self.foot.result.show()
        self.resized.emit()
