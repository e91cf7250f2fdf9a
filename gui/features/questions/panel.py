"""Shows one strip at a time, and decides which of its fields gets the keyboard."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QSizePolicy, QSpinBox, QWidget

from core.views import plain_text, prompts
from core.views.prompts import Strip
from gui.features.questions.strip import AnswerField, StripFrame
from gui.state.changes import Change, ChangeSet
from gui.state.session import Session
from gui.theme import px
from gui.widgets.controls import Button, Field, Menu
from gui.widgets.layout import column, discard, frame, own_viewport
from gui.widgets.popover import Popover

# A taller strip scrolls, since it would push the action bar up. Long details are not counted.
TALLEST = 56
LONGEST_ENTRY = 90


def _is_question(strip: Strip) -> bool:
    return strip.kind in ("roll", "initiative")


class Prompts(QScrollArea):
    """It shows the oldest, unless the last step opened a question or the Storyteller chose another."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        # Showing a widget that has no parent would flash a window of its own.
        super().__init__(parent)
        own_viewport(self)
        self._session = session
        self._tallest = TALLEST
        self.strips: list[Strip] = []
        self.shown: StripFrame | None = None
        # What was typed for questions that are not on show.
        self._typed: dict[int, str] = {}
        self._holder = column(gap=0)
        self._content = frame(column(self._holder, None, gap=0))
        self.setWidget(self._content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._opened: int | None = None
        # The focus moves once the panel or form that sent the step has finished with it.
        self._focus_timer = QTimer(self, singleShot=True, interval=0)
        self._focus_timer.timeout.connect(self._focus_opened)
        self.strips = prompts.strips(session.table)
        self._show(next(iter(self.strips), None))
        session.changed.connect(self._follow_step)

    def limit_height(self, tallest: int = TALLEST) -> None:
        self._tallest = tallest
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        width = max(px(400), self.width())
        tallest = px(self._tallest) + (self.shown.long_detail_height(width) if self.shown else 0)
        return QSize(px(400), min(self._content.heightForWidth(width), tallest))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    @property
    def fields(self) -> list[AnswerField]:
        return self.shown.fields if self.shown else []

    def focus_first(self) -> None:
        """Focuses the first field of a question, or else the first button of an offer."""
        if not self.fields and (question := next(filter(_is_question, self.strips), None)):
            self._show(question)
        buttons = [one for one in self.shown.findChildren(Button) if one.isEnabled()] if self.shown else []
        for control in [*self.fields, *buttons][:1]:
            self._focus(control)

    def _show(self, strip: Strip | None) -> None:
        old = self.shown
        if old and strip and old.can_show(strip):
            old.show_remaining(strip)
        else:
            self._typed |= {field.prompt: field.text() for field in self.fields}
            self.shown = StripFrame(self._session, strip, self._open_others) if strip else None
            if old:
                self._holder.removeWidget(old)
                discard(old)
            if self.shown:
                self._holder.addWidget(self.shown)
                self.shown.show()
            waiting = {prompt for one in self.strips for prompt in one.prompts}
            self._typed = {prompt: typed for prompt, typed in self._typed.items() if prompt in waiting}
            for field in self.fields:
                field.setText(self._typed.pop(field.prompt, ""))
            self.updateGeometry()
        if self.shown:
            others = len(self.strips) - 1
            self.shown.more.setText(f"{others} more ▾" if others else "")
            self.shown.more.setAccessibleName(f"{others} more waiting")
            self.shown.more.setEnabled(bool(others))
        self.setHidden(strip is None)

    def _open_others(self) -> None:
        if self.shown:
            menu = Menu(self)
            for strip in self.strips:
                title = plain_text(strip.title)[:LONGEST_ENTRY]
                menu.add(title, partial(self.bring_forward, strip), strip == self.shown.strip, strip.moment)
            menu.open_at(self.shown.more.below())

    def bring_forward(self, strip: Strip) -> None:
        if strip in self.strips:
            self._show(strip)
            for field in self.fields[:1]:
                self._focus(field)

    def _follow_step(self, change: ChangeSet) -> None:
        """A question that has just opened gets the keyboard. One left from an earlier turn loses it."""
        before, self.strips = self.strips, prompts.strips(self._session.table)
        holder, turn_passed = self.window().focusWidget(), Change.TURN in change.what
        answering = next((field for field in self.fields if field is holder), None)
        had_focus = self.shown is not None and holder is not None and self.shown.isAncestorOf(holder)
        if before == self.strips and not turn_passed:
            return
        known = {prompt for strip in before for prompt in strip.prompts}
        fresh = [strip for strip in self.strips if _is_question(strip) and (strip.is_of_this_turn or not turn_passed)]
        opened = [prompt for strip in fresh for prompt in strip.prompts if prompt not in known]
        if answering and (following := self._following(answering, before, opened, turn_passed)) is not None:
            self._show(self._strip_with(following))
            self._focus_prompt(following)
            return
        kept = () if turn_passed or self.shown is None else self.shown.strip.prompts
        wanted = (strip for prompt in (*opened, *kept) if (strip := self._strip_with(prompt)))
        self._show(next(wanted, next(iter(self.strips), None)))
        if had_focus and (answering or not (holder and holder.isVisible() and holder.isEnabled())):
            self._session.navigation.release_focus()
        if opened and self.shown and self.shown.strip.kind == "initiative":
            if self._initiative_may_take(holder):
                self.focus_first()
        elif opened:
            strip = None if self._session.heading.fighting else self._strip_with(opened[0])
            self._opened = strip.prompts[0] if strip else opened[0]
            self._focus_timer.start()

    def _strip_with(self, prompt: int) -> Strip | None:
        return next((strip for strip in self.strips if prompt in strip.prompts), None)

    def _following(self, field: AnswerField, before: list[Strip], opened: list[int], turn_passed: bool) -> int | None:
        """The question to type into next: across the same strip, then one just opened, then a newer one."""
        if self._strip_with(field.prompt):
            is_stale = field.kind == "roll" and not field.text() and (opened or turn_passed)
            return next(iter(opened), None) if is_stale else field.prompt
        asked = [prompt for strip in before if _is_question(strip) for prompt in strip.prompts]
        own = next(strip.prompts for strip in before if field.prompt in strip.prompts)
        onward = asked[asked.index(field.prompt) :]
        across = [prompt for prompt in (*onward, *asked) if prompt in own]
        if self.shown and len(self.shown.everyone) > 1:
            # What the answers of many have led to is asked from the first of them, not from the last to answer.
            newest = max(self.shown.everyone)
            across += [one for strip in self.strips if _is_question(strip) for one in strip.prompts if one > newest]
        return next((prompt for prompt in (*across, *opened, *onward) if self._strip_with(prompt)), None)

    def _focus_opened(self) -> None:
        holder = self.window().focusWidget()
        if isinstance(holder, Field) and not holder.yields_to_questions:
            return
        if not (isinstance(holder, QPlainTextEdit | QSpinBox) or self._is_in_a_form(holder)):
            self._focus_prompt(self._opened)

    def _is_in_a_form(self, holder: QWidget | None) -> bool:
        return holder is not None and any(one.isAncestorOf(holder) for one in self.window().findChildren(Popover))

    def _initiative_may_take(self, holder: QWidget | None) -> bool:
        """In mid-round, a field that is being typed in keeps the focus."""
        if self._session.heading.first_turn or self._is_in_a_form(holder):
            return True
        return holder.yields_to_questions if isinstance(holder, Field) else not isinstance(holder, QSpinBox)

    def _focus_prompt(self, prompt: int | None) -> None:
        if field := next((field for field in self.fields if field.prompt == prompt), None):
            self._focus(field)

    def _focus(self, control: QWidget) -> None:
        control.setFocus()
        self.ensureWidgetVisible(control)
