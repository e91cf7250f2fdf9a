"""The popovers that make a tie and change one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from core.commands import Batch
from core.commands.ties import ChangeTie, MakeTie, RemoveTie, SettleDebt
from core.text.english import some_names
from core.views.ties import maps
from core.views.ties.maps import Link
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Picker, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import Flow, row
from gui.widgets.popover import Popover

WIDTH = 390


def _add_words(popover: Popover, words: Field, save: Callable[[str], None]) -> None:
    words.returnPressed.connect(lambda: save(words.text()))
    offered = maps.offered_words(popover.session.table)
    popover.body.addWidget(words)
    popover.body.addLayout(Flow(*(Button(one, partial(save, one), "small") for one in offered)))


class NewTiePopover(Popover):
    """From one or several characters to another. Whoever is not given is picked here."""

    def __init__(self, session: Session, near: QWidget, holders: tuple[int, ...], other: int | None) -> None:
        super().__init__(session, near, "New tie", WIDTH)
        names = maps.everybody(session.table)
        self._several = holders if holders[1:] else ()
        choices = [(0, "Choose…"), *names.items()]
        self.holder = Picker("From", choices, holders[0] if holders else 0)
        self.other = Picker("To", choices, other)
        self.words = Field("Words of the tie", "Type what ties them, or pick below")
        self.hidden = Switch("Hidden from the players", False, lambda _: self.words.setFocus())
        if self._several:
            ends = row(text.label(f"{some_names([names[one] for one in holders])} →", wrap=True), self.other)
        else:
            ends = row(self.holder, Button("→", self._swap, "small", hint="Turn it around"), self.other)
        ends.setStretch(0, 1)
        ends.setStretch(ends.count() - 1, 1)
        self.body.addLayout(ends)
        _add_words(self, self.words, self._save)
        self.body.addLayout(row(self.hidden, None, Button("Tie them", self.words.returnPressed.emit, "primary")))
        self.holder.picked.connect(self.focus_next_gap)
        self.other.picked.connect(self.focus_next_gap)

    def _gap(self) -> Picker | None:
        return next((one for one in (self.holder, self.other) if not one.currentData()), None)

    def focus_next_gap(self) -> None:
        (self._gap() or self.words).setFocus()

    def _swap(self) -> None:
        holder, other = self.holder.currentIndex(), self.other.currentIndex()
        self.holder.setCurrentIndex(other)
        self.other.setCurrentIndex(holder)

    def _save(self, words: str) -> None:
        if self._gap():
            self.session.tell("A tie needs two people. Choose who is missing.", refusal=True)
            self.focus_next_gap()
            return
        other = self.other.currentData()
        holders = [one for one in self._several if one != other] or [self.holder.currentData()]
        hidden = self.hidden.isChecked() or None
        made = tuple(MakeTie(who=one, other=other, words=words, hidden=hidden) for one in holders)
        if (reply := self.finish(Batch(commands=made))).ok and not reply.changes:
            self.session.tell(reply.text)


def ask_for_tie(
    session: Session, near: QWidget, anchor: QRect, holders: tuple[int, ...], other: int | None = None
) -> NewTiePopover:
    """`holders` and `other` are character ids."""
    if others := tuple(one for one in holders if one != other):
        popover = NewTiePopover(session, near, others, other)
    else:
        popover = NewTiePopover(session, near, holders, None)
    popover.open_at(anchor)
    popover.focus_next_gap()
    return popover


class TiePopover(Popover):
    def __init__(self, session: Session, near: QWidget, link: Link, tie: int) -> None:
        super().__init__(session, near, maps.sentence(session.table, link._replace(hidden=False)), WIDTH)
        self._tie = tie
        self.words = Field("Words of the tie")
        self.words.setText(link.words)
        self.words.selectAll()
        _add_words(self, self.words, self._save)
        self.hidden = Switch("Hidden from the players", link.hidden, self._hide)
        self.body.addLayout(row(self.hidden, None))
        buttons = [
            Button("Reverse", self._reverse, "small"),
            Button("Remove", partial(self.finish, RemoveTie(tie=tie)), "small"),
        ]
        if maps.is_debt(link.words):
            buttons.append(Button("Repaid", partial(self.finish, SettleDebt(tie=tie)), "small"))
            buttons.append(Button("Defaulted", self._default, "small"))
        if card := maps.card_of(session.table, link):
            buttons.append(Button("Rules", partial(session.navigation.show_card, card), "link"))
        self.body.addLayout(row(*buttons, None, Button("Save", self.words.returnPressed.emit, "primary"), gap=4))

    def _save(self, words: str) -> None:
        self.finish(ChangeTie(tie=self._tie, words=words))

    def _hide(self, hidden: bool) -> None:
        self.do(ChangeTie(tie=self._tie, hidden=hidden))

    def _reverse(self) -> None:
        self.finish(ChangeTie(tie=self._tie, words=self.words.text(), reverse=True))

    def _default(self) -> None:
        if (reply := self.finish(SettleDebt(tie=self._tie, defaulted=True))).ok:
            self.session.tell(reply.text)
