"""Rerolling a generated character. It opens beside their stat card, which shows each result."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QGridLayout, QWidget

from core.commands.generating import LockParts, Reroll, Toughen
from core.errors import BadInput
from core.views import generating
from core.views.generating import Part, Recipe
from gui.features.generating import actions
from gui.state.session import Session
from gui.theme import icons, px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Field
from gui.widgets.elided_text import ElidedLabel
from gui.widgets.layout import row, rule
from gui.widgets.popover import Popover, at_point

WIDTH = 420
GROUP = 5


def open_beside(session: Session, card: QWidget, who: int) -> None:
    try:
        if recipe := generating.recipe(session.table, who):
            RerollPopover(session, card, who, recipe).open()
    except BadInput as error:
        session.tell(str(error), refusal=True)


class RerollPopover(Popover):
    def __init__(self, session: Session, card: QWidget, who: int, recipe: Recipe) -> None:
        super().__init__(session, card, "Reroll", WIDTH)
        self._card, self._who, self._recipe = card, who, recipe
        self.words = Field("Words to generate from", "Anybody")
        self.words.returnPressed.connect(self._reroll_all)
        self.place, self.time = Picker("Place of the name"), Picker("Time of the name")
        for picker in (self.place, self.time):
            picker.picked.connect(self._rename)
            text.tip(picker, "Gives a new name. Those whom you generate next follow it.")
        self.seed = Field("Seed", width=84)
        self.seed.returnPressed.connect(self._repeat)
        text.tip(self.seed, "The same words and seed give the same character. Type one and press Enter.")
        self.texts: dict[str, ElidedLabel] = {}
        self.locks: dict[str, Button] = {}
        self.rerolls: dict[str, Button] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(6))
        grid.setVerticalSpacing(px(2))
        grid.setColumnStretch(1, 1)
        for line, part in enumerate(recipe.parts):
            for place, widget in enumerate(self._line(part)):
                grid.addWidget(widget, line, place)
        self.weaker = Button("Weaker", partial(self._shift, -1), "small")
        self.tougher = Button("Tougher", partial(self._shift, 1), "small")
        self.group = Button("Five more", self._add_group, "small", hint="Adds five of these words, all different")
        self.all = Button("Reroll all", self._reroll_all, "primary", "dices", "Everything that is not locked")
        names = row(self.place, self.time, text.label("Seed", "muted", 12), self.seed)
        names.setStretch(0, 3)
        names.setStretch(1, 2)
        self.body.addWidget(self.words)
        self.body.addLayout(grid)
        self.body.addLayout(names)
        self.body.addWidget(rule())
        self.body.addLayout(row(self.weaker, self.tougher, self.group, None, self.all))
        self.refresh()

    def _line(self, part: Part) -> tuple[QWidget, ...]:
        key, name = part.key, part.label.lower()
        self.texts[key] = ElidedLabel("", 12)
        self.rerolls[key] = Button("", partial(self._reroll, key), "flat", "dices", f"Reroll the {name}")
        self.locks[key] = Button("", partial(self._lock, key), "small", "lock-open", f"Lock the {name}")
        self.locks[key].setCheckable(True)
        return text.label(part.label, size=12), self.texts[key], self.rerolls[key], self.locks[key]

    def open(self) -> None:
        self.open_at(at_point(self._card.mapToGlobal(QPoint(-self.width() - px(6), -px(6)))), self.all)

    def refresh(self) -> None:
        recipe = self._recipe = generating.recipe(self.session.table, self._who) or self._recipe
        self.title.setText(f"Reroll · {recipe.shift} than the words" if recipe.shift else "Reroll")
        self.words.setText(recipe.words)
        self.seed.setText(str(recipe.seed))
        self.place.offer(recipe.places, recipe.place)
        self.time.offer(recipe.times, recipe.time)
        self.weaker.setEnabled(recipe.can_weaken)
        self.tougher.setEnabled(recipe.can_toughen)
        for part in recipe.parts:
            self.texts[part.key].show_words(part.text)
            self.rerolls[part.key].setEnabled(not part.is_locked)
            self.locks[part.key].setChecked(part.is_locked)
            self.locks[part.key].setIcon(icons.icon("lock" if part.is_locked else "lock-open"))
            if part.key == "name":
                self.place.setEnabled(not part.is_locked)
                self.time.setEnabled(not part.is_locked)

    def _reroll(self, part: str) -> None:
        self.do(Reroll(who=(self._who,), parts=(part,)))

    def _reroll_all(self) -> None:
        self.do(Reroll(who=(self._who,), words=self.words.text().strip()))

    def _repeat(self) -> None:
        self.do(Reroll(who=(self._who,), words=self.words.text().strip(), seed=self.seed.text().strip()))

    def _rename(self) -> None:
        self.do(Reroll(who=(self._who,), parts=("name",), place=self.place.currentData(), time=self.time.currentData()))

    def _lock(self, part: str) -> None:
        self.do(LockParts(who=(self._who,), parts=(part,), locked=self.locks[part].isChecked()))

    def _shift(self, steps: int) -> None:
        self.do(Toughen(who=(self._who,), steps=steps))

    def _add_group(self) -> None:
        actions.bring(
            self.session, generating.more_like(self.session.table, self._who, self.words.text().strip(), GROUP)
        )
