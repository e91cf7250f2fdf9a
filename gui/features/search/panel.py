from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from core.commands import GoToScene
from core.views.book_marks import BookPlace, has_books
from gui import theme
from gui.features.search.indexing import IdleIndexer
from gui.features.search.results import Hit, ResultList
from gui.state.changes import Change, ChangeSet
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.theme import icons, px
from gui.widgets import cards
from gui.widgets.actions import Action
from gui.widgets.controls import ENTER, Field
from gui.widgets.layout import make_opaque

if TYPE_CHECKING:
    from core.views.search import SearchHit

MOST_COMPLETIONS = 6
MOST_ACTIONS = 3
CARDS_BESIDE_A_COMMAND = 2
# Wide enough to say what a line will do, and narrow enough to leave the reference in view.
LIST_WIDTH = 600

# The longest that fits is shown.
HINTS = ("Find a rule or person, or type a command", "Find a rule, person or command", "Find anything")
ICON_AND_MARGINS = 54
WIDTH_FOR_A_QUESTION = 410


class SearchField(Field):
    """The best card shows in the reference as you type. A line that is a command shows what it would do."""

    def __init__(self, session: Session, actions: Sequence[Action]) -> None:
        super().__init__("Search and commands")
        self._session, self._actions = session, actions
        self._list: ResultList | None = None
        self.hits: list[Hit] = []
        self.current = 0
        self._is_widened = self._has_books = False
        self._card_before = ""
        self._book_before: BookPlace | None = None
        self._indexer = IdleIndexer(session, self)
        self.setMinimumHeight(px(32))
        self.addAction(icons.icon("search", theme.colors.muted), QLineEdit.ActionPosition.LeadingPosition)
        self.textEdited.connect(self._search)
        self._show_key()
        session.changed.connect(self._follow_keys)

    def _follow_keys(self, change: ChangeSet) -> None:
        if Change.SHORTCUTS in change.what:
            self._show_key()

    def _show_key(self) -> None:
        keys = next((action.keys for action in self._actions if action.id == "search"), "")
        hints = [f"{words}    {keys}" for words in HINTS]
        room = self.width() - px(ICON_AND_MARGINS)
        self.setPlaceholderText(next((one for one in hints if self.fontMetrics().horizontalAdvance(one) <= room), keys))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_key()
        self._make_room()

    def _make_room(self) -> None:
        """While it holds a question it lies over its neighbors, so that none of them moves."""
        if self.hasFocus() and self.text():
            if self.width() < px(WIDTH_FOR_A_QUESTION):
                self._is_widened = True
                self.raise_()
                self.resize(px(WIDTH_FOR_A_QUESTION), self.height())
        elif self._is_widened:
            self._is_widened = False
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.colors.panel))
        super().paintEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_key()

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def _command_hit(self, typed: str) -> tuple[Hit, bool] | None:
        """The line as a command, and whether it would run."""
        verb = self._session.table.verbs.get(typed.split()[0].casefold()) if typed else None
        if verb is None:
            return None
        preview = self._session.table.preview(typed)
        told = " ".join(preview.text.splitlines()[:3])
        if preview.ok or preview.forceable:
            return Hit("corner-down-left", "Run", told, "Enter", partial(self._run, typed)), True
        several = len(typed.split()) > 1
        return Hit("terminal", "", told if several else verb.usage, "command", partial(self._run, typed)), False

    def _found_hit(self, found: "SearchHit") -> Hit:
        titles = dict.fromkeys(passage.title for passage in found.marked if passage.title)
        detail = " · ".join(titles) if found.answer else found.summary
        # For a card that was asked for by its name, the summary is answer enough.
        lines = tuple(passage.text for passage in found.marked or found.answer[:1])
        if found.note:
            show = partial(self._session.navigation.show_page, found.name, cards.note(found))
            return Hit("pen-tool", found.name, "", found.origin, partial(self._open_note, found), show, lines)
        show = partial(self._session.navigation.show_card, found.card, found.marked)
        badge = found.origin
        if found.doubtful or not found.answer:
            badge = f"{'not sure' if found.answer else 'a guess'} · {badge}"
        hit = Hit("book-open", found.name, detail, badge, partial(self._keep, show), show, lines)
        return hit._replace(is_doubtful=found.doubtful, is_in_passing=found.in_passing)

    def _no_answer_hit(self, guesses: "list[SearchHit]") -> Hit:
        show = partial(
            self._session.navigation.show_page, cards.NO_ANSWER, cards.results([one for one in guesses if one.card])
        )
        advice = "These come nearest." if guesses else "Try other words."
        return Hit("search", f"{cards.NO_ANSWER}.", advice, "", partial(self._keep, show), show)

    def _action_hits(self, typed: str) -> list[Hit]:
        return [
            Hit(action.icon or "chevron-right", action.title, "", action.keys, partial(self._act, action))
            for action in self._actions
            if len(typed) > 2 and f" {typed.casefold()}" in f" {action.title.casefold()}" and action.enabled()
        ][:MOST_ACTIONS]

    def _hits_for(self, typed: str) -> list[Hit]:
        from core.views import search
        from core.views.completion import complete
        from gui.features.search import story_hits

        table = self._session.table
        found = search.find(table, self.text())
        answers = [self._found_hit(one) for one in found if one.answer]
        answers = story_hits.merged(self._session, typed, answers, self._finish)
        pages: list[Hit] = []
        command = self._command_hit(typed)
        self._has_books = self._has_books or has_books()
        if self._has_books and not (command and command[1]):
            from gui.features.search import book_hits

            pages = book_hits.find(self._session, self.text(), self._finish)
            answers = book_hits.merged(answers, pages)
        actions = self._action_hits(typed)
        # Several words that begin an action's title can hardly mean a card.
        hits = actions + answers if " " in typed else answers + actions
        if command:
            hit, runs = command
            # Questions begin with verbs too: "attack from behind".
            if runs or "=" in typed or search.names_somebody(table, typed):
                hits = [hit, *hits[:CARDS_BESIDE_A_COMMAND]]
            elif not answers or not search.reads_as_question(typed):
                hits.insert(min(1, len(hits)), hit)
        completions = [
            Hit(
                "chevron-right",
                one.word,
                one.detail,
                "" if index else "Tab",
                partial(self._fill, one.line),
                completes=True,
            )
            for index, one in enumerate(complete.complete(table, self.text())[:MOST_COMPLETIONS])
        ]
        if not hits and not completions:
            guesses = [*pages, *map(self._found_hit, found)]
            return guesses if pages else [self._no_answer_hit(found), *guesses]
        return hits[: max(3, len(hits) - len(completions))] + completions

    def _search(self) -> None:
        if not self.hits:
            self._card_before = self._session.navigation.open_card
            self._book_before = self._session.navigation.open_book
        typed = self.text().strip()
        self.hits = self._hits_for(typed) if typed else []
        self.current = -1
        self._make_room()
        self._show_list()
        self.highlight(0)

    def _show_list(self) -> None:
        if self._list is None:
            self._list = ResultList(self.window())
            self._list.pointed_at.connect(self.highlight)
            self._list.clicked.connect(self.accept)
        corner, room = self.mapTo(self.window(), QPoint(0, self.height() + px(4))), self.window().size()
        width = min(max(self.width(), px(LIST_WIDTH)), room.width() - corner.x() - px(8))
        del self.hits[self._list.show_hits(self.hits, width, room.height() - corner.y() - px(12)) :]
        self._list.move(corner)
        self._list.setVisible(bool(self.hits))
        self._list.raise_()

    def highlight(self, index: int) -> None:
        if 0 <= index < len(self.hits) and index != self.current and self._list:
            self.current, hit = index, self.hits[index]
            self._list.highlight(index)
            self.setAccessibleDescription(" ".join([hit.title, hit.detail, *hit.lines]))
            if hit.show:
                hit.show()
            else:
                self._put_card_back()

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

    def _keep(self, show: Callable[[], object]) -> None:
        from core.views import search

        if who := search.named_in(self._session.table, self.text()):
            self._session.selection.select([who])
        show()
        self._close()

    def _open_note(self, found: "SearchHit") -> None:
        """A note of another scene is read where it is: going there would pause the fight."""
        from core.views import scene

        self._close()
        note, session = found.note, self._session
        if note is None or note.scene is None or (note.scene != session.heading.scene_id and session.heading.fighting):
            return
        if note.scene != session.heading.scene_id:
            session.do(GoToScene(scene=note.scene))
        if note.character is None:
            session.navigation.show_tab(Tab.NOTES)
        elif who := scene.combatant_of(session.table, note.character):
            session.selection.select([who])
            session.navigation.show_tab(Tab.SHEET)

    def _finish(self, run: Callable[[], object], keeps_page: bool) -> None:
        if not keeps_page:
            self._put_card_back()
        self._close()
        run()

    def _act(self, action: Action) -> None:
        self._put_card_back()
        self._close()
        action.run()

    def _run(self, line: str) -> None:
        """Runs a typed line. If it is refused, it stays in the field to be corrected."""
        if line.split()[0].casefold() == "forecast" and (asked := self._session.table.preview(line)).ok:
            fights, seed = (int(str(asked.data[name])) for name in ("fights", "seed"))
            level, arms = (str(asked.data[name]) for name in ("players", "arms"))
            open_it = partial(self._session.navigation.open_forecast, fights, seed, level, arms)
            self._finish(open_it, keeps_page=False)
            return
        reply = self._session.do(line)
        if reply.ok or reply.forceable:
            self._put_card_back()
            self._close()
        if reply.ok and not reply.changes:
            self._session.tell(reply.text)

    def _put_card_back(self) -> None:
        """Restores the card or page that the reference showed before the search began."""
        if self._book_before:
            self._session.navigation.show_book(self._book_before)
        elif self._card_before != self._session.navigation.card or self._session.navigation.shows_page:
            self._session.navigation.show_card(self._card_before)

    def _close(self) -> None:
        self.setText("")
        self._search()
        self._session.navigation.release_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.highlight(self.current + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() in ENTER:
            self.accept()
        elif event.key() == Qt.Key.Key_Escape:
            if self.hits and self._session.navigation.shows_page:
                self._put_card_back()
            self._close()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._make_room()
        if self._list:
            self._list.hide()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        make_opaque(self)
        if self.text():
            self._search()
        else:
            self._indexer.resume()
