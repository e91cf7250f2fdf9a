"""The recap's tab, and its short form in the Tonight column."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.views import LogLine, journal, plain_text
from gui import theme
from gui.state.navigation import Tab
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.browser import Browser
from gui.widgets.controls import Button
from gui.widgets.layout import clear, column, frame, row
from gui.widgets.panel import Panel
from gui.widgets.popover import on_screen

if TYPE_CHECKING:
    from core.views.journal import RecapPart

LONGEST_PREVIOUS = 90
NOTE_LINES = 3
NOTHING_YET = "Nothing is in the journal yet. What is written there comes back here, to open the next session."


def _html(parts: "Iterable[RecapPart]") -> str:
    caption = f"color:{theme.colors.muted};font-size:{px(10)}px;font-weight:600"
    pieces = []
    for position, part in enumerate(parts):
        pieces.append(
            f'<p style="margin:{px(10) if position else 0}px 0 {px(3)}px 0;{caption}">{part.title.upper()}</p>'
        )
        pieces += [f'<p style="margin:0 0 {px(3)}px 0">{text.markup(line)}</p>' for line in part.lines]
    return "".join(pieces)


class RecapPanel(Panel):
    """The past on the left, and the present on the right."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: dict[QWidget, object] = {}
        self.past = Browser("Recap: what happened", session.navigation.show_card)
        self.past.setPlaceholderText(NOTHING_YET)
        self.present = Browser("Recap: where things stand", session.navigation.show_card)
        self.present.setPlaceholderText("Nothing is open, and nobody is hurt or hungry.")
        for browser in (self.past, self.present):
            browser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(row(self.past, self.present, gap=10, margins=(0, 4, 0, 0)))

    def refresh(self) -> None:
        recap = journal.recap(self._session.table)
        for browser, parts in ((self.past, recap.past), (self.present, recap.present)):
            if parts != self._shown.get(browser):
                self._shown[browser] = parts
                browser.show_html(_html(parts), keep_place=True)


class Excerpt(QWidget):
    """A few lines under a caption, and a link to the rest. With no lines it is hidden."""

    def __init__(self, title: str, link: Button) -> None:
        super().__init__()
        link.setFont(theme.font(11))
        self._lines = column(gap=5)
        self.setLayout(column(row(text.caption(title), None, link), self._lines, gap=3, margins=(0, 6, 0, 0)))

    def show_lines(self, lines: Iterable[str]) -> None:
        short = [
            line if len(line) <= LONGEST_PREVIOUS else f"{line[:LONGEST_PREVIOUS].rsplit(' ', 1)[0]}…" for line in lines
        ]
        clear(self._lines)
        for line in short:
            label = text.label(line, "muted", 12, wrap=True)
            label.setMinimumWidth(1)
            self._lines.addWidget(label)
        self.setHidden(not short)


class Previously(Panel):
    """The last session in a few lines, and the start of the notes that were prepared for this scene."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: tuple[tuple[LogLine, ...], str] | None = None
        navigation = session.navigation
        self.story = Excerpt("Previously", Button("Recap", navigation.show_recap, "link", hint="The whole recap"))
        self.notes = Excerpt("Scene notes", Button("Open", self._open_notes, "link", hint="All of this scene's notes"))
        self.setLayout(column(self.story, self.notes, gap=6))

    def _open_notes(self) -> None:
        self._session.navigation.show_tab(Tab.NOTES)

    def refresh(self) -> None:
        if (shown := (journal.previously(self._session.table), self._session.heading.notes)) != self._shown:
            self._shown = lines, notes = shown
            self.story.show_lines(map(plain_text, lines))
            self.notes.show_lines([line for line in notes.splitlines() if line.strip()][:NOTE_LINES])


def end_session_button(session: Session) -> QWidget:
    def ask() -> None:
        from gui.features.journal.ending import EndSessionPopover

        EndSessionPopover(session, button).ask(on_screen(button))

    button = Button("End the session…", ask)
    return frame(row(button, None))
