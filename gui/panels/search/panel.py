from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.commands import GoToScene
from core.views import reference
from gui import theme
from gui.actions import Action
from gui.session import Session
from gui.theme import icons, px
from gui.widgets import lettering
from gui.widgets.controls import ENTER, Field

MOST_COMPLETIONS = 6
# Wide enough to say what a line will do, and narrow enough to leave the reference in view.
LIST_WIDTH = 600


class Hit(NamedTuple):
    icon: str
    title: str
    detail: str
    badge: str
    run: Callable[[], object]
    card: str = ""
    completes: bool = False


class Hits(QWidget):
    def __init__(self, field: "SearchField") -> None:
        super().__init__(field.window())
        self._field = field
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @staticmethod
    def line_height() -> int:
        return px(32)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colors
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(c.ground))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(c.outline))
            painter.setBrush(QColor(c.raised))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            for index, hit in enumerate(self._field.hits):
                area = QRect(px(4), px(4) + index * self.line_height(), self.width() - px(8), self.line_height())
                if index == self._field.current:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(c.place))
                    painter.drawRoundedRect(area, 5, 5)
                painter.drawPixmap(area.left() + px(8), area.top() + px(8), icons.pixmap(hit.icon, c.link, px(16)))
                area.adjust(px(32), 0, -px(8), 0)
                badge = lettering.draw(painter, area, hit.badge, theme.font(11), c.muted, lettering.RIGHT)
                area.setRight(area.right() - badge - px(10))
                title = lettering.draw(painter, area, hit.title, theme.font(13, True), c.text)
                lettering.draw(painter, area.adjusted(title + px(10), 0, 0, 0), hit.detail, theme.font(12), c.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._field.highlight(int(event.position().y() - px(4)) // self.line_height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._field.accept()


class SearchField(Field):
    """The best card shows in the reference as you type. A line that is a command shows what it would do."""

    def __init__(self, session: Session, actions: Sequence[Action]) -> None:
        super().__init__("Search and commands")
        self._session, self._actions = session, actions
        self._list: Hits | None = None
        self.hits: list[Hit] = []
        self.current = 0
        self._card_before = ""
        self.setMinimumHeight(px(32))
        self.addAction(icons.icon("search", theme.colors.muted), QLineEdit.ActionPosition.LeadingPosition)
        self.textEdited.connect(self._search)
        self._show_key()
        session.changed.connect(self._show_key)

    def _show_key(self) -> None:
        keys = next((action.keys for action in self._actions if action.id == "search"), "")
        self.setPlaceholderText(f"Look up a rule, or type a command    {keys}")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_key()

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def _command_hit(self, typed: str) -> tuple[Hit, bool] | None:
        """The line as a command, and whether it should come first."""
        verb = self._session.table.verbs.get(typed.split()[0].casefold())
        if verb is None:
            return None
        preview = self._session.table.preview(typed)
        told = " ".join(preview.text.splitlines()[:3])
        if preview.ok or preview.forceable:
            return Hit("corner-down-left", "Run", told, "Enter", partial(self._run, typed)), True
        several = len(typed.split()) > 1
        return Hit("terminal", "", told if several else verb.usage, "command", partial(self._run, typed)), False

    def _search(self) -> None:
        from core.views import completion, staging

        typed, session = self.text().strip(), self._session
        if not self.hits:
            self._card_before = session.card
        self.hits = [
            Hit("book-open", one.name, one.summary, one.game, partial(self._keep, one.card), one.card)
            for one in reference.find(session.table, typed)
        ]
        self.hits += [
            Hit("pen-tool", one.name, one.found, "notes", partial(self._open_notes, one.id))
            for one in (staging.entries(session.table, typed) if len(typed) > 2 else ())
        ][:3]
        actions = [
            Hit(action.icon or "chevron-right", action.title, "", action.keys, partial(self._act, action))
            for action in self._actions
            if len(typed) > 2 and f" {typed.casefold()}" in f" {action.title.casefold()}" and action.enabled()
        ][:3]
        # Several words that begin an action's title can hardly mean a card.
        self.hits = actions + self.hits if " " in typed else self.hits + actions
        if typed and (command := self._command_hit(typed)):
            self.hits.insert(0 if command[1] else min(1, len(self.hits)), command[0])
        self.hits += [
            Hit("chevron-right", one.word, one.detail, "Tab" * (not index), partial(self._fill, one.line), "", True)
            for index, one in enumerate(completion.complete(session.table, self.text())[:MOST_COMPLETIONS])
        ]
        if typed and not self.hits:
            self.hits = [Hit("search", "", "No card or command fits that.", "", partial(self._run, typed))]
        self.current = -1
        self._show_list()
        self.highlight(0)

    def _show_list(self) -> None:
        self._list = self._list or Hits(self)
        self._list.setVisible(bool(self.hits))
        self._list.move(self.mapTo(self.window(), QPoint(0, self.height() + px(4))))
        wide = min(max(self.width(), px(LIST_WIDTH)), self.window().width() - self._list.x() - px(8))
        self._list.resize(wide, len(self.hits) * Hits.line_height() + px(8))
        self._list.raise_()

    def highlight(self, index: int) -> None:
        if 0 <= index < len(self.hits) and index != self.current and self._list:
            self.current = index
            self._list.update()
            self.setAccessibleDescription(f"{self.hits[index].title} {self.hits[index].detail}")
            if self.hits[index].card:
                self._session.show_card(self.hits[index].card)

    def accept(self) -> None:
        if self.hits:
            self.hits[self.current].run()

    def _fill(self, line: str) -> None:
        self.setText(line)
        self.setModified(True)
        self._search()

    def event(self, event: QEvent) -> bool:
        """Tab takes the marked completion, or else the first."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab:
            if hit := next((hit for hit in self.hits[self.current :] + self.hits if hit.completes), None):
                hit.run()
            if self.text():
                return True
        return super().event(event)

    def _keep(self, card: str) -> None:
        self._session.show_card(card)
        self._close()

    def _open_notes(self, scene: int) -> None:
        self._close()
        if scene != self._session.heading.scene_id:
            self._session.do(GoToScene(scene))
        self._session.tab_wanted.emit("Notes")

    def _act(self, action: Action) -> None:
        self._put_card_back()
        self._close()
        action.run()

    def _run(self, line: str) -> None:
        """A line that is refused stays, to be mended."""
        reply = self._session.do(line)
        if reply.ok or reply.forceable:
            self._put_card_back()
            self._close()
        if reply.ok and not reply.changes:
            self._session.tell(reply.text)

    def _put_card_back(self) -> None:
        """The first letters of a command brought up cards that nobody wanted."""
        if self._card_before not in ("", self._session.card):
            self._session.show_card(self._card_before)

    def _close(self) -> None:
        self.setText("")
        self._search()
        self._session.focus_released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.highlight(self.current + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() in ENTER:
            self.accept()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._list:
            self._list.hide()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.text():
            self._search()
        else:
            QTimer.singleShot(0, self, self._prepare)

    def _prepare(self) -> None:
        self.repaint()
        reference.prepare_search(self._session.table)
        self._search()
