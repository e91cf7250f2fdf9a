"""The parts of a number, each with its source, its link and its switch."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.commands import SetSheetEntries
from core.views.numbers import PartView
from gui import theme
from gui.state.session import Session
from gui.theme import px
from gui.widgets import elided_text, text
from gui.widgets.choosers import Switch
from gui.widgets.controls import Field

SWITCH_WIDTH, FIELD_WIDTH = 22, 34


class _Line(QWidget):
    """Lines are kept, refilled and laid out by hand: making widgets and layouts is the slowest part of a turn."""

    def __init__(self, parts: "Parts", session: Session) -> None:
        super().__init__(parts)
        self._parts, self._session = parts, session
        self._who: int | None = None
        self._part = PartView("", "")
        self._link = QRect()
        self._switch = Switch("", True, self._flip)
        self._switch.setParent(self)
        self._asking = Field("", width=FIELD_WIDTH, look="small")
        self._asking.setParent(self)
        self._asking.editingFinished.connect(self._write)
        self.setMouseTracking(True)

    @property
    def asks(self) -> bool:
        return bool(self._part.ask and self._who is not None)

    def show_part(self, who: int | None, part: PartView, switchable: bool) -> None:
        if part == self._part and (who == self._who or not part.ask):
            self._who = who
            return
        self._who, self._part = who, part
        self.setAccessibleName(" ".join(filter(None, [part.label, part.shown, part.note])))
        text.tip(self, part.note)
        self._switch.setChecked(part.on)
        self._switch.setAccessibleName(f"Count {part.label}")
        self._switch.setVisible(bool(part.key and switchable))
        self._asking.setVisible(self.asks)
        if self.asks:
            self._asking.setText("")
            self._asking.setPlaceholderText(part.shown)
            self._asking.setAccessibleName(part.label)
            text.tip(self._asking, f"{part.label} is not on the sheet. Type it here, and it is remembered.")
        self.update()

    def focus_field(self) -> None:
        self._asking.setFocus()

    @property
    def is_unknown(self) -> bool:
        return self.asks and self._part.is_unknown

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._switch.setGeometry(0, 0, px(SWITCH_WIDTH), self.height())
        self._asking.setGeometry(self.width() - px(FIELD_WIDTH), 0, px(FIELD_WIDTH), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        c, part, area = theme.colors, self._part, self.rect()
        area.setLeft(0 if self._switch.isHidden() else px(SWITCH_WIDTH))
        with QPainter(self) as painter:
            font, ink = theme.font(), c.text if part.on else c.faint
            taken = (
                px(FIELD_WIDTH)
                if self.asks
                else elided_text.draw(painter, area, part.shown, font, ink, elided_text.RIGHT)
            )
            area.setRight(area.right() - taken - px(3))
            ink = c.muted if not part.on else c.link if part.card else c.text
            wide = elided_text.draw(painter, area, part.label, font, ink)
            self._link = QRect(area.left(), 0, wide if part.card else 0, self.height())
            elided_text.draw(painter, area.adjusted(wide + px(4), 0, 0, 0), part.note, theme.font(11), c.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_link = self._link.contains(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._link.contains(event.position().toPoint()):
            self._session.navigation.show_card(self._part.card)

    def _flip(self, on: bool) -> None:
        self._parts.flipped.emit(self._part.key)

    def _write(self) -> None:
        if (typed := self._asking.take_edit()) and self._who is not None:
            self._session.do(SetSheetEntries(who=(self._part.owner or self._who,), entries={self._part.ask: typed}))


class Parts(QWidget):
    """A part that was only assumed asks for its trait in place, and the answer goes on the sheet."""

    flipped = Signal(str)

    def __init__(self, session: Session, switchable: bool = True) -> None:
        super().__init__()
        self._session, self._switchable = session, switchable
        self._lines: list[_Line] = []
        self._count = 0

    def show_parts(self, who: int | None, parts: tuple[PartView, ...]) -> None:
        while len(self._lines) < len(parts):
            self._lines.append(_Line(self, self._session))
        self._count = len(parts)
        for line, part in zip(self._lines, parts, strict=False):
            line.show_part(who, part, self._switchable)
        height = self._place_lines()
        for index, line in enumerate(self._lines):
            if line.isHidden() == (index < len(parts)) or not self.isVisible():
                line.setVisible(index < len(parts))
        # Last, because each widget that is shown would lay out all that lies around a changed height.
        self.setFixedHeight(height)

    def focus_unknown(self) -> None:
        """Focuses the first trait whose value is unknown."""
        if line := next((line for line in self._lines[: self._count] if line.is_unknown), None):
            line.focus_field()

    def _place_lines(self) -> int:
        """Returns their height."""
        top = 0
        for line in self._lines[: self._count]:
            line.setGeometry(0, top, self.width(), px(22 if line.asks else 17))
            top += line.height() + px(1)
        return top

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._place_lines()
