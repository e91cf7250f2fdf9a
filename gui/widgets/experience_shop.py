"""The popover in which a character buys dots."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from core.commands import SetSheetEntries
from core.commands.experience import Award, BuySpecialty, Raise
from core.views import experience
from core.views.experience import ShopView
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker, Tabs
from gui.widgets.controls import Button, Field
from gui.widgets.layout import clear, column, frame, row, scrolling
from gui.widgets.popover import Popover

COLUMNS = 3


def _squeezable(label: QLabel) -> QLabel:
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label


class ShopPopover(Popover):
    """It stays open from one purchase to the next, and each is an undo step."""

    def __init__(self, session: Session, near: QWidget, who: int) -> None:
        view = experience.shop(session.table, who)
        super().__init__(session, near, view.title, 760)
        self._who = who
        self.buttons: dict[str, Button] = {}
        self.fields: dict[str, Field] = {}
        self._labels: dict[str, tuple[QLabel, QLabel]] = {}
        self.balance = text.label(size=15, strong=True)
        head = row(self.balance, None)
        for unit, words in view.awards:
            head.addWidget(Button(f"+{words}", partial(self.do, Award(who=(who,), amount=1, unit=unit)), "small"))
        if view.card:
            head.addWidget(Button("The rule", partial(session.navigation.show_card, view.card), "link"))
        self.tabs = Tabs([(title, title) for title in view.shelves], next(iter(view.shelves), ""))
        self.tabs.setAccessibleName("Kinds of trait")
        self.tabs.chosen.connect(self.refresh)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(px(22))
        self._grid.setVerticalSpacing(px(2))
        area = scrolling(frame(column(self._grid, None, margins=(0, 0, 4, 0))))
        area.setFixedHeight(px(292))
        self._ledger = _squeezable(text.label("", "muted", 12))
        self.body.addLayout(column(head, self.tabs, area))
        self.skill = Picker("Skill of the Specialty", [(name, name) for name in view.specialty_skills])
        self.skill.setMinimumContentsLength(12)
        self.specialty = Field("New Specialty", "A new Specialty, such as Boxing")
        self.specialty.returnPressed.connect(self._buy_specialty)
        buy = Button(f"Buy for {view.specialty_price}", self._buy_specialty, "small")
        line = frame(row(self.skill, self.specialty, buy))
        self.body.addWidget(line)
        line.setHidden(not view.specialty_skills)
        self.body.addWidget(self._ledger)
        self.refresh()

    def ask(self, anchor: QRect) -> None:
        self.open_at(anchor, self.tabs)

    def _buy(self, trait: str) -> None:
        """A rating that is on paper is asked for first, in the button's place."""
        if self.buttons[trait].text() != experience.UNKNOWN:
            self.do(Raise(who=self._who, trait=trait))
            return
        self.fields[trait].show()
        self.fields[trait].setFocus()
        self.buttons[trait].hide()

    def _write(self, trait: str) -> None:
        field, button = self.fields[trait], self.buttons[trait]
        if not field.text().strip() or self.do(SetSheetEntries(who=(self._who,), entries={trait: field.text()})).ok:
            button.show()
            button.setFocus()
            field.hide()

    def _buy_specialty(self) -> None:
        if self.do(BuySpecialty(who=self._who, trait=self.skill.currentData(), name=self.specialty.text())).ok:
            self.specialty.clear()

    def _lay_out(self, view: ShopView) -> None:
        wares = view.shelves.get(self.tabs.value, [])
        if list(self.buttons) == [ware.key for ware in wares]:
            return
        clear(self._grid)
        self.buttons, self.fields, self._labels = {}, {}, {}
        rows = -(-len(wares) // COLUMNS)
        stops: list[QWidget] = [self.tabs]
        for number, ware in enumerate(wares):
            name, dots = self._labels[ware.key] = _squeezable(text.label(ware.name, size=12)), text.label(size=11)
            button = self.buttons[ware.key] = Button("", partial(self._buy, ware.key), "small")
            button.setFixedSize(px(50), px(24))
            field = self.fields[ware.key] = Field(f"Dots in {ware.name} now", "dots")
            field.setProperty("look", "small")
            field.setFixedSize(button.size())
            field.hide()
            field.returnPressed.connect(partial(self._write, ware.key))
            line = row(name, dots, button, field)
            line.setStretch(0, 1)
            self._grid.addLayout(line, number % rows, number // rows)
            self.setTabOrder(stops[-1], button)
            stops.append(button)
        for number in range(COLUMNS):
            self._grid.setColumnStretch(number, 1)

    def refresh(self) -> None:
        view = experience.shop(self.session.table, self._who)
        self._lay_out(view)
        self.balance.setText(view.balance)
        self._ledger.setText(view.ledger or "Nothing earned or spent yet.")
        for ware in view.shelves.get(self.tabs.value, []):
            button, (name, dots) = self.buttons[ware.key], self._labels[ware.key]
            dots.setText(ware.dots)
            name.setEnabled(ware.is_within_reach)
            button.setText(ware.price)
            button.setEnabled(ware.is_open)
            button.setAccessibleName(ware.hint)
            text.tip(button, ware.hint)
