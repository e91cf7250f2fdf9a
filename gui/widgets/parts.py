"""The parts of a number, each with its source, its link and its switch."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from core.commands import Set
from core.views.numbers import PartView
from gui import theme
from gui.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Field, Switch
from gui.widgets.layout import clear, column, row


class _Asking(Field):
    """Asks in place for a trait that was only assumed, and writes the answer on the sheet."""

    def __init__(self, session: Session, who: int, part: PartView) -> None:
        super().__init__(part.label, part.shown, 34, "small")
        self._session, self._who, self._trait = session, who, part.ask
        text.tip(self, f"{part.label} is not on the sheet. Type it here, and it is remembered.")
        self.editingFinished.connect(self._write)

    def _write(self) -> None:
        if typed := self.take_edit():
            self._session.do(Set((self._who,), {self._trait: typed}))


class Parts(QWidget):
    flipped = Signal(str)

    def __init__(self, session: Session, switchable: bool = True) -> None:
        super().__init__()
        self._session, self._switchable = session, switchable
        self._shown: object = None
        self._lines = column(gap=2)
        self.setLayout(self._lines)

    def show_parts(self, who: int | None, parts: tuple[PartView, ...]) -> None:
        if self._shown != (who, parts):
            self._shown = who, parts
            clear(self._lines)
            for part in parts:
                self._lines.addLayout(self._line(who, part))

    def _line(self, who: int | None, part: PartView) -> QHBoxLayout:
        muted = theme.colors.muted
        name = text.link(part.label, part.card) if part.card else escape(part.label)
        note = f" <span style='font-size:{px(11)}px'>{text.colored(part.note, muted)}</span>" * bool(part.note)
        if not part.on:
            name = name.replace(theme.colors.link, muted) if part.card else text.colored(part.label, muted)
        words = text.LinkLabel(name + note, self._session.show_card)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        text.tip(words, part.note)
        asking = part.ask and who is not None
        amount = (
            _Asking(self._session, who or 0, part) if asking else text.label(part.shown, "" if part.on else "muted")
        )
        line = row(gap=0)
        if part.key and self._switchable:
            switch = Switch("", part.on, lambda _: self.flipped.emit(part.key))
            switch.setAccessibleName(f"Count {part.label}")
            line.addWidget(switch)
        line.addWidget(words, 1)
        line.addWidget(amount)
        return line
