"""The suggested turn, as a button with its reason and its key."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from core.views.action_bar import choices
from gui import theme
from gui.state.session import Session
from gui.theme import px
from gui.widgets import elided_text, text
from gui.widgets.actions import IN_TRACKER, keys_of
from gui.widgets.controls import Button

if TYPE_CHECKING:
    from core.views.action_bar.suggestion import SuggestedTurn

WIDTH, HEIGHT, PADDING, KEY_SIZE = 278, 30, 7, 18
# It is worked out this long after a gesture, so that the gesture does not wait for it.
DELAY_MS = 40


class SuggestionButton(Button):
    def __init__(self, session: Session, play: Callable[[], None]) -> None:
        super().__init__("", play, "small", hint="The suggested turn")
        self._session = session
        self._actors: tuple[int, ...] = ()
        self._worked_out_for: object = None
        self._turn: SuggestedTurn | None = None
        self._key = ""
        self._soon = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._soon.timeout.connect(self.catch_up)
        self.setFixedSize(px(WIDTH), px(HEIGHT))
        self.hide()

    def follow(self, actors: tuple[int, ...]) -> None:
        self._actors = actors
        if choices.may_have_suggestion(self._session.table, actors):
            self._soon.start()
        else:
            self._soon.stop()
            self._worked_out_for = None
            self._show(None)

    def catch_up(self) -> None:
        from core.views.action_bar.suggestion import suggested_turn

        self._soon.stop()
        table = self._session.table
        if (table.state, self._actors) != self._worked_out_for:
            self._worked_out_for = table.state, self._actors
            self._show(suggested_turn(table, self._actors))

    def _show(self, turn: "SuggestedTurn | None") -> None:
        self._turn = turn
        self.setVisible(turn is not None)
        if turn:
            self._key = keys_of(self, IN_TRACKER + "auto")
            self.setAccessibleName(f"Suggested: {turn.caption}, {turn.reason}")
            text.tip(self, turn.hint)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (turn := self._turn) is None:
            return
        colors, half = theme.colors, self.height() // 2
        key = QRect(self.width() - px(PADDING + KEY_SIZE), half - px(KEY_SIZE) // 2, px(KEY_SIZE), px(KEY_SIZE))
        line = QRect(px(PADDING), 1, (key.left() if self._key else self.width()) - 2 * px(PADDING), half)
        with QPainter(self) as painter:
            elided_text.draw(painter, line, turn.caption, theme.font(12, strong=True), colors.link)
            elided_text.draw(painter, line.translated(0, half - 2), turn.reason, theme.font(11), colors.muted)
            if self._key:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colors.outline))
                painter.drawRoundedRect(key, px(4), px(4))
                elided_text.draw(painter, key, self._key, theme.font(11, strong=True), colors.text, elided_text.CENTER)
