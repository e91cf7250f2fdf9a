"""One line of small buttons. They are kept and refilled, because making widgets is the slowest part of a turn."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.views.action_bar.choices import Choice
from gui import theme
from gui.theme import px
from gui.widgets import elided_text, text
from gui.widgets.controls import Button

HEIGHT = 24
PADDING = 17
WIDEST = 170
GAP, GROUP_GAP = 3, 11
NOTE_SIZE, NOTE_GAP = 11, 5


def _note_width(choice: Choice) -> int:
    return elided_text.width(choice.note, theme.font(NOTE_SIZE)) + px(NOTE_GAP + 1) if choice.note else 0


def _drop_stale_hover(button: Button) -> None:
    """Qt does not notice that a widget has moved from under a resting pointer."""
    if button.underMouse() and not button.rect().contains(button.mapFromGlobal(QCursor.pos())):
        button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)


class ButtonRow(QWidget):
    """Those that do not fit are left out. Each is in one of the bar's menus too."""

    def __init__(self, choose: Callable[[Choice], None], tab_after: QWidget) -> None:
        super().__init__()
        self._choose, self._tab_after = choose, tab_after
        self._placed: list[tuple[int, int, int]] = []
        self._choices: Sequence[Choice] = ()
        self._shown: object = None
        self._buttons: list[Button] = []
        self._looks: dict[Button, object] = {}
        self._note: QLabel | None = None
        self.setFixedHeight(px(HEIGHT))

    def show_choices(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _fitting(self) -> list[tuple[int, int, int]]:
        """The index, left edge and width of each that is shown. One that is on takes the room of others."""
        font = theme.font(12)
        widths = [min(px(WIDEST), elided_text.width(one.caption, font) + px(PADDING)) for one in self._choices]
        gaps = [px(GROUP_GAP if one.starts_group else GAP) for one in self._choices]
        room = self.width() - sum(widths[n] + gaps[n] for n, one in enumerate(self._choices) if one.is_on)
        placed: list[tuple[int, int, int]] = []
        left = 0
        for index, choice in enumerate(self._choices):
            if not choice.is_on:
                room -= widths[index] + gaps[index]
            room -= _note_width(choice)
            if choice.is_on or room >= 0:
                left += gaps[index] if placed else 0
                placed.append((index, left, widths[index]))
                left += widths[index] + _note_width(choice)
        return placed

    def _place(self) -> None:
        shown = self.width(), [(one.caption, one.is_on, one.hint, one.starts_group, one.note) for one in self._choices]
        if shown == self._shown:
            return
        self._shown, self._placed = shown, self._fitting()
        while len(self._buttons) < len(self._placed):
            button = Button("", partial(self._clicked, len(self._buttons)), "small")
            button.setCheckable(True)
            button.setParent(self)
            self._buttons.append(button)
            self._join_tab_order(button)
        for button, (index, left, width) in zip(self._buttons, self._placed, strict=False):
            choice = self._choices[index]
            if (look := (choice.caption, choice.hint, left, width)) != self._looks.get(button):
                self._looks[button] = look
                button.set_caption(choice.caption, width - px(PADDING))
                button.setGeometry(left, 0, width, self.height())
                text.tip(button, choice.hint)
                _drop_stale_hover(button)
            button.setChecked(choice.is_on)
            button.show()
        for button in self._buttons[len(self._placed) :]:
            button.hide()
        self._place_note()

    def _place_note(self) -> None:
        if self._note:
            self._note.hide()
        for index, left, width in self._placed:
            if (choice := self._choices[index]).note:
                if self._note is None:
                    self._note = text.label("", "muted", NOTE_SIZE)
                    self._note.setParent(self)
                self._note.setText(choice.note)
                gap = px(NOTE_GAP)
                self._note.setGeometry(left + width + gap, 0, _note_width(choice) - gap, self.height())
                self._note.show()

    def _join_tab_order(self, button: Button) -> None:
        """A new child would come last in the whole window."""
        QWidget.setTabOrder(self._buttons[-2] if len(self._buttons) > 1 else self._tab_after, button)

    def _clicked(self, position: int) -> None:
        choice = self._choices[self._placed[position][0]]
        self._buttons[position].setChecked(choice.is_on)
        self._choose(choice)
