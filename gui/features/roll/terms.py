"""The traits of a pool, and the other side of a contest."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.features.roll.form import RollForm
from gui.widgets import text, trait_menu
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Menu
from gui.widgets.layout import Flow, column, row


class TermButton(Button):
    """One trait of a pool, picked from a menu by group."""

    picked = Signal()

    def __init__(self, form: RollForm, index: int, *, is_rivals: bool = False) -> None:
        super().__init__("", self._open, "small", hint="Choose a trait")
        self._form, self._index, self._is_rivals = form, index, is_rivals
        self._terms = form.rival_terms if is_rivals else form.terms
        self.refresh()

    def refresh(self) -> None:
        term = self._terms[self._index]
        self.setText(text.literal(f"{term}  ▾" if term else "+"))
        self.setAccessibleName(f"Trait {self._index + 1}: {term or 'none'}")

    def _open(self) -> None:
        menu = Menu(self)
        ratings = self._form.ratings(self._form.rival if self._is_rivals else self._form.who)
        trait_menu.fill(menu, self._form.choices.traits, ratings, self._pick)
        dice = menu.sub("A number of dice")
        for count in range(1, 16):
            dice.add(str(count), partial(self._pick, str(count)))
        if self._index:
            menu.add("Nothing", partial(self._pick, ""))
        menu.open_at(self.below())

    def _pick(self, term: str) -> None:
        self._terms[self._index] = term
        self.refresh()
        self.picked.emit()


class Rival(QWidget):
    """Edits the other side of the form's contest."""

    def __init__(self, form: RollForm) -> None:
        super().__init__()
        self._form = form
        self.who = Picker("Against whom")
        difficulties = [(None, "same"), *((n, f"at {n}") for n in range(2, 11))]
        self.difficulty = Picker("Their difficulty", difficulties, form.rival_difficulty)
        self.who.picked.connect(self._picked)
        self.difficulty.picked.connect(self._picked)
        against = row(text.label("Against", "muted", 12), self.who, self.difficulty)
        against.setStretch(1, 1)
        self.term_buttons = [TermButton(form, index, is_rivals=True) for index in (0, 1)]
        self.setLayout(column(against, Flow(*self.term_buttons)))
        self.difficulty.setHidden(not form.choices.splits)

    def refresh(self) -> None:
        self.who.offer(self._form.possible_rivals().items(), self._form.rival)
        self.setHidden(not self._form.is_contested)
        for button in self.term_buttons:
            button.refresh()

    def _picked(self) -> None:
        self._form.rival, self._form.rival_difficulty = self.who.currentData(), self.difficulty.currentData()
