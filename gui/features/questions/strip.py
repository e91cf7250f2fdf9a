"""One question or offer, with a field or a button for each whom it concerns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from core.commands import AnswerPrompts, Batch, KeepWaiting
from core.views import plain_text
from core.views.prompts import Ask, Strip
from gui import theme
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import DICE_HINT, Button, Field
from gui.widgets.layout import Flow, column, frame, row
from gui.widgets.parts import Parts
from gui.widgets.popover import on_screen

MOST_INLINE_OFFERS = 4
MORE_WIDTH = 68
# The margins and borders, left and right.
SIDES = 20
NARROW_FIELD, WIDE_FIELD, WIDEST_FIELD = 34, 70, 200
# Wide enough that a name is never taken for that of the field before it.
CELL_GAP = 14
# In letters: the title and the details on one line, and the details beside an answer's field.
LONGEST_SHARED_LINE, LONGEST_DETAIL = 95, 75


class AnswerField(Field):
    def __init__(self, session: Session, ask: Ask, strip: Strip) -> None:
        kind = strip.kind
        super().__init__(f"{ask.label}'s {'initiative' if kind == 'initiative' else 'result'}")
        self.setProperty("look", "small" if len(strip.asks) > 1 else "")
        self.setFixedWidth(px(NARROW_FIELD if len(strip.asks) > 1 else WIDE_FIELD))
        self._usual_width = self.width()
        self.textChanged.connect(self._fit_faces)
        self._session, self.prompt, self._lacking = session, ask.prompt, ask.lacking
        self.kind = kind
        hint = "The total, or d and the die." if kind == "initiative" else DICE_HINT.format(botch=session.heading.botch)
        text.tip(self, hint if session.heading.has_dice else "Type the number and Enter.")
        self.returnPressed.connect(self._answer)

    def _fit_faces(self, typed: str) -> None:
        """Grows so that every face of a roll can be seen."""
        self.setFixedWidth(
            min(px(WIDEST_FIELD), max(self._usual_width, self.fontMetrics().horizontalAdvance(typed) + px(22)))
        )

    def _answer(self) -> None:
        if (
            self.text().strip()
            and self._session.do(AnswerPrompts(prompts=(self.prompt,), result=self.text())).forceable
        ):
            self.ask_for_traits()

    def ask_for_traits(self) -> bool:
        """Opens the fields for the traits that the roll lacks, and returns whether there are any."""
        from gui.features.number_details import QuestionPopover, TraitPopover

        if self._lacking is None:
            return False
        if self.kind == "initiative":
            popover = TraitPopover(self._session, self, (self._lacking,), "initiative")
            popover.open_at(on_screen(self), popover.field)
        else:
            question = QuestionPopover(self._session, self, self.prompt)
            question.open_at(on_screen(self))
            for parts in question.findChildren(Parts):
                parts.focus_unknown()
        return True


class StripFrame(QFrame):
    """`more` is the button that leads to the other strips; the owner gives it its caption."""

    def __init__(self, session: Session, strip: Strip, open_others: Callable[[], None]) -> None:
        super().__init__()
        self._session, self.strip, self._whole = session, strip, strip
        self._fields: list[AnswerField] = []
        self._cells: dict[int, QWidget] = {}
        asking, several = strip.kind in ("roll", "initiative"), len(strip.asks) > 1
        self.setProperty("look", "question" if asking else "offer")
        self.setAccessibleName(plain_text(strip.title))
        title = text.LinkLabel(text.markup(strip.title), session.navigation.show_card)
        words = " · ".join(filter(None, [strip.moment, strip.detail]))
        detail = text.label(words, "muted", 11, wrap=True)
        for ask in strip.asks if asking or several else ():
            self._cells[ask.prompt] = self._question(ask, several) if asking else self._offer(ask)
        inline = len(self._cells) <= (1 if asking else MOST_INLINE_OFFERS)
        shares_line = not inline and len(plain_text(strip.title) + words) <= LONGEST_SHARED_LINE
        # Long details, such as the outcomes of a breaking point, take the strip's whole width.
        self._long_detail = detail if not shares_line and len(words) > LONGEST_DETAIL else None
        title.setWordWrap(not shares_line)
        top = row(title, detail) if shares_line else row(title if self._long_detail else column(title, detail, gap=0))
        top.setStretch(int(shares_line), 1)
        for cell in self._cells.values() if inline else ():
            top.addWidget(cell)
        if strip.yes:
            label = (f"{strip.yes} all" if asking else "All") if several else strip.yes
            top.addWidget(Button(label, partial(self._answer_all, False), "small"))
        if strip.no:
            top.addWidget(Button(strip.no, partial(self._answer_all, True), "small"))
        self.more = Button("", open_others, "flat", hint="The other questions and offers")
        self.more.setFont(theme.font(12))
        self.more.setFixedWidth(px(MORE_WIDTH))
        top.addWidget(self.more)
        page = column(top, gap=1, margins=(11, 2, 4, 3))
        if not inline:
            page.addLayout(Flow(*self._cells.values(), gap=3))
        if self._long_detail:
            page.addWidget(detail)
        self.setLayout(page)

    def long_detail_height(self, width: int) -> int:
        return self._long_detail.heightForWidth(width - px(SIDES)) if self._long_detail else 0

    @property
    def fields(self) -> list[AnswerField]:
        """Those that are still to be answered."""
        return [field for field in self._fields if field.prompt in self.strip.prompts]

    @property
    def everyone(self) -> tuple[int, ...]:
        """The prompts that it began with, answered or not."""
        return self._whole.prompts

    def can_show(self, strip: Strip) -> bool:
        """Whether that is this strip, with some of it answered."""
        is_part = strip.kind == self._whole.kind and set() < set(strip.asks) <= set(self._whole.asks)
        return is_part or strip == self.strip

    def show_remaining(self, strip: Strip) -> None:
        """Those who have answered keep their places, so that the others do not move."""
        for field in self._fields:
            if field.prompt in strip.prompts and field.prompt not in self.strip.prompts:
                field.clear()
        self.strip = strip
        for prompt, cell in self._cells.items():
            cell.setEnabled(prompt in strip.prompts)

    def _question(self, ask: Ask, named: bool) -> QWidget:
        field = AnswerField(self._session, ask, self.strip)
        self._fields.append(field)
        line = row(gap=3, margins=(0, 0, CELL_GAP if named else 0, 0))
        if named or self.strip.kind == "initiative":
            line.addWidget(text.label(ask.label, strong=True))
        if self.strip.kind == "roll" and ask.note:
            size = Button(ask.note, look="flat", hint="See and switch the parts of this pool")
            size.setStyleSheet(f"color: {theme.colors.link}; padding: 1px")
            size.clicked.connect(partial(self._explain, ask.prompt, size))
            line.addWidget(size)
        elif ask.note:
            line.addWidget(text.label(ask.note, "muted", 11))
        line.addWidget(field)
        if self.strip.unit and not (named and self.strip.yes):
            line.addWidget(text.label(self.strip.unit, "muted", 12))
        return frame(line)

    def _offer(self, ask: Ask) -> QWidget:
        return Button(ask.label, partial(self._session.do, AnswerPrompts(prompts=(ask.prompt,))), "small")

    def _explain(self, prompt: int, near: QWidget) -> None:
        from gui.features.number_details import QuestionPopover

        QuestionPopover(self._session, self, prompt).open_at(on_screen(near))

    def _answer_all(self, skip: bool) -> None:
        if self.strip.kind == "waiting":
            self._session.do(KeepWaiting(go_on=not skip))
            return
        # What is already typed counts; the program rolls only the rest.
        typed = {field.prompt: field.text() for field in self.fields if not skip}
        answers = Batch(
            commands=tuple(
                AnswerPrompts(prompts=(one,), result=typed.get(one, ""), skip=skip) for one in self.strip.prompts
            )
        )
        if self._session.do(answers).forceable:
            for field in self.fields:
                if not field.text().strip().isdecimal() and field.ask_for_traits():
                    break
