"""The journal: one field, and the lines under it."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from core.commands.journal import DeleteLine, EditLine, WriteLine
from core.views import journal, scene
from gui import theme
from gui.features.journal.field import LineField
from gui.features.journal.line_list import LineList
from gui.state.navigation import JournalPlace, Tab
from gui.state.session import Session
from gui.theme import px
from gui.widgets import people_pages, text
from gui.widgets.controls import Button, Menu, release_focus
from gui.widgets.layout import column, row
from gui.widgets.panel import Panel

MORE_LINES = 60
LINE_HEIGHT = 20
TONIGHT = JournalPlace()
INVITATION = "Write what happens. @ names a person."


class JournalPanel(Panel):
    """The Story view has one, and the right column another. A half-written line is kept, also over a restart."""

    def __init__(self, session: Session, *, in_story: bool) -> None:
        super().__init__(session)
        self._in_story = in_story
        self._subject = "journal" if in_story else "journal at the side"
        self.place = TONIGHT
        self._wanted = 0
        # The line that the field holds for editing, and what was being written before that.
        self._editing: int | None = None
        self._set_aside = ""
        # Where the right column goes back to after a line that was jotted by key.
        self._tab_before: Tab | None = None
        self.setProperty("look", "sheet" if in_story else "card")
        self.caption = text.caption("Journal")
        self.chooser = Button("", self._open_choices, "link", hint="Earlier sessions, or one person's lines")
        self.chooser.setFont(theme.font(11))
        self.field = LineField(session)
        self.field.setPlaceholderText(INVITATION)
        self.field.setText(session.kept_text.get(self._subject) or "")
        self.list = LineList()
        # The margins are the list's own, so that they give way with it under a tall question.
        self.list.setViewportMargins(0, px(4), 0, px(4))
        head = column(row(self.caption, None, self.chooser), self.field, gap=4)
        layout = column(head, self.list, gap=0, margins=(10, 6, 8, 0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.field.entered.connect(self._enter)
        self.field.escaped.connect(self._escape)
        self.field.left_downward.connect(self.list.take_focus)
        self.list.edit_requested.connect(self._edit)
        self.list.delete_requested.connect(self._delete)
        self.list.person_clicked.connect(self._open_person)
        self.list.card_clicked.connect(session.navigation.show_card)
        self.list.end_reached.connect(self._read_more)
        session.saving_edits.connect(self._keep_draft)
        session.navigation.journal_requested.connect(self._requested)
        session.navigation.jotting_requested.connect(self._begin_jotting)

    def refresh(self) -> None:
        table, now = self._session.table, self._session.heading.session
        name = journal.name_of(table, self.place.about)
        if (self.place.about is not None and not name) or (self.place.session or 0) >= now:
            self.place = TONIGHT
        session = None if name else self.place.session or now
        self._wanted = max(self._wanted, self.list.height() // px(LINE_HEIGHT) + 2)
        self.list.shows_sessions = bool(name)
        self.list.placeholder = f"No line names {name} yet." if name else "Nothing is written in this session."
        self.list.show_lines(journal.lines(table, self._wanted, session, self.place.about))
        title = f"About {name}" if name else "This session" if session == now else f"Session {session}"
        if self.chooser.accessibleName() != title:
            self.chooser.set_caption(title, px(170), " ▾")
            self.list.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible() and self.list.height() // px(LINE_HEIGHT) >= self._wanted:
            self.refresh()

    def _read_more(self) -> None:
        if len(self.list.lines) == self._wanted:
            self._wanted += MORE_LINES
            self.refresh()

    def show_place(self, place: JournalPlace) -> None:
        self.place, self._wanted = place, 0
        if place.line is not None and place.session is not None:
            self._wanted = journal.position_of(self._session.table, place.session, place.line) + 4
        self.list.scrollToTop()
        self.refresh()
        self.list.mark(place.line)

    def _is_addressed(self) -> bool:
        return self._in_story == self._session.navigation.shows_story

    def _requested(self, place: JournalPlace) -> None:
        if self._is_addressed():
            self.show_place(place)

    def _begin_jotting(self, tab_before: Tab) -> None:
        if self._is_addressed():
            self._tab_before = self._tab_before if self.field.hasFocus() else tab_before
            self.field.setFocus()

    def _open_choices(self) -> None:
        table, menu = self._session.table, Menu(self)
        choices = {TONIGHT: "This session"}
        if (character := scene.character_of(table, self._session.selection.subject)) is not None:
            choices[JournalPlace(about=character)] = f"About {journal.name_of(table, character)}"
        for number, title in reversed(journal.session_titles(table).items()):
            choices[JournalPlace(session=number)] = title
        for place, title in choices.items():
            menu.add(title, partial(self.show_place, place), place == self.place._replace(line=None))
        menu.open_at(self.chooser.below())

    def _open_person(self, character: int) -> None:
        people_pages.open_person(self._session, character)

    def _keep_draft(self) -> None:
        kept, draft = self._session.kept_text, self.field.text() if self._editing is None else self._set_aside
        if not draft.strip():
            kept.forget(self._subject)
        elif draft != kept.get(self._subject):
            kept.keep(self._subject, draft)

    def _enter(self) -> None:
        typed = self.field.text()
        if self._editing is not None:
            line = self._editing
            if self._session.do(EditLine(line=line, text=typed) if typed.strip() else DeleteLine(line=line)).ok:
                self._stop_editing()
            elif not journal.has_line(self._session.table, line):
                # It was undone meanwhile. Another Enter writes the words as a new line.
                self._stop_editing()
                self.field.setText(typed)
        elif typed.strip():
            self.field.setText("")
            if self._session.do(WriteLine(text=typed)).ok:
                self.show_place(TONIGHT)
                self._end_jotting()
            else:
                self.field.setText(typed)

    def _end_jotting(self) -> None:
        """In a fight, the keyboard and the right column go back to where they were."""
        tab, self._tab_before = self._tab_before, None
        if tab and not self._in_story:
            self._session.navigation.show_tab(tab)
            self._session.navigation.release_focus()

    def _escape(self) -> None:
        if self._editing is not None:
            self._stop_editing()
        else:
            release_focus(self.field)
            self._end_jotting()

    def _edit(self, line_id: int) -> None:
        if self._editing is None:
            self._set_aside = self.field.text()
        self._editing = line_id
        self.caption.setText("EDITING: ENTER SAVES, ESC CANCELS")
        self.field.setText(next(line.typed for line in self.list.lines if line.id == line_id))
        self.field.setFocus()
        self.list.mark(line_id)

    def _stop_editing(self) -> None:
        self._editing = None
        self.caption.setText("JOURNAL")
        self.field.setText(self._set_aside)
        self.list.mark(None)

    def _delete(self, line_id: int) -> None:
        if self._session.do(DeleteLine(line=line_id)).ok and line_id == self._editing:
            self._stop_editing()
