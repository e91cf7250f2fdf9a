"""Says what one piece of the source became, and offers its other readings."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.views.importing import Offer, Reading
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button
from gui.widgets.layout import clear, column, row

HINT = "Click a marked piece to see what it became, and to correct it."


class CorrectionStrip(QWidget):
    """Its height is fixed, so that nothing moves as pieces are picked."""

    def __init__(self, correct: Callable[[Reading], None], take_back: Callable[[], None], go_on: Callable[[], None]):
        super().__init__()
        self._correct = correct
        self._more: Sequence[Reading] = ()
        self.said = text.label()
        self.said.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._buttons = row(gap=4)
        self.picker = Picker("Another reading")
        self.picker.setFixedWidth(px(190))
        self.picker.picked.connect(self._picked)
        self.take_back = Button("Take back", take_back, "small", hint="Takes back the last correction")
        self.next_guess = Button("Next guess", go_on, "small")
        choices = row(self._buttons, self.picker, None, self.take_back, self.next_guess, gap=4)
        choices.addStrut(px(30))
        self.setLayout(column(self.said, choices, gap=4))

    def show_offer(self, offer: Offer, has_pieces: bool) -> None:
        self.said.setText(offer.sentence or (HINT if has_pieces else ""))
        clear(self._buttons)
        for reading in offer.likely:
            button = Button("", partial(self._correct, reading), "small")
            button.set_caption(reading.label, px(130))
            self._buttons.addWidget(button)
        self._more = offer.more
        self.picker.offer(enumerate(["Something else…", *(reading.label for reading in offer.more)]), 0)
        self.picker.setVisible(bool(offer.more))

    def _picked(self) -> None:
        if index := self.picker.currentIndex():
            self._correct(self._more[index - 1])
