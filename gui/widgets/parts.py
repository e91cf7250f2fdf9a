"""The parts of a number, each with its source, its link and its switch."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.commands import Set
from core.views.numbers import PartView
from gui import theme
from gui.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Field, Switch
from gui.widgets.layout import column, row


class _Line(QWidget):
    """Lines are kept and refilled, because making widgets is the slowest part of a turn."""

    def __init__(self, parts: "Parts", session: Session) -> None:
        super().__init__(parts)
        self._parts, self._session = parts, session
        self._who: int | None = None
        self._part = PartView("", "")
        self._switch = Switch("", True, self._flip)
        self._words = text.LinkLabel("", session.show_card)
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._amount = text.label()
        self._asking = Field("", width=34, look="small")
        self._asking.editingFinished.connect(self._write)
        line = row(self._switch, self._words, self._amount, self._asking, gap=0)
        line.setStretch(1, 1)
        self.setLayout(line)

    def show_part(self, who: int | None, part: PartView, switchable: bool) -> None:
        if (who, part) == (self._who, self._part):
            return
        self._who, self._part = who, part
        muted, asking = theme.colors.muted, bool(part.ask and who is not None)
        name = text.link(part.label, part.card) if part.card else escape(part.label)
        note = f" <span style='font-size:{px(11)}px'>{text.colored(part.note, muted)}</span>" * bool(part.note)
        if not part.on:
            name = name.replace(theme.colors.link, muted) if part.card else text.colored(part.label, muted)
        self._words.setText(name + note)
        text.tip(self._words, part.note)
        self._switch.setChecked(part.on)
        self._switch.setAccessibleName(f"Count {part.label}")
        self._switch.setHidden(not (part.key and switchable))
        self._amount.setText(part.shown)
        self._amount.setEnabled(part.on)
        self._amount.setHidden(asking)
        self._asking.setText("")
        self._asking.setPlaceholderText(part.shown)
        self._asking.setAccessibleName(part.label)
        text.tip(self._asking, f"{part.label} is not on the sheet. Type it here, and it is remembered.")
        self._asking.setHidden(not asking)

    def _flip(self, on: bool) -> None:
        self._parts.flipped.emit(self._part.key)

    def _write(self) -> None:
        if (typed := self._asking.take_edit()) and self._who is not None:
            self._session.do(Set((self._part.owner or self._who,), {self._part.ask: typed}))


class Parts(QWidget):
    """A part that was only assumed asks for its trait in place, and the answer goes on the sheet."""

    flipped = Signal(str)

    def __init__(self, session: Session, switchable: bool = True) -> None:
        super().__init__()
        self._session, self._switchable = session, switchable
        self._lines: list[_Line] = []
        self._box = column(gap=2)
        self.setLayout(self._box)

    def show_parts(self, who: int | None, parts: tuple[PartView, ...]) -> None:
        while len(self._lines) < len(parts):
            self._lines.append(_Line(self, self._session))
            self._box.addWidget(self._lines[-1])
        for index, line in enumerate(self._lines):
            if index < len(parts):
                line.show_part(who, parts[index], self._switchable)
            line.setHidden(index >= len(parts))
