"""Builds the search index in idle moments, so that neither the first paint nor the first letter waits for it."""

from PySide6.QtCore import QEvent, QObject, QTimer

from core.views.book_marks import has_books
from gui.features.books.reading import reading
from gui.state.session import Session

FIRST_DELAY_MS = 400
SLICE_SECONDS = 0.004


class IdleIndexer(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        parent.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The delay runs from the first painting. On a slow computer it would otherwise be over before that."""
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            if not self._timer.isActive():
                self._timer.start(FIRST_DELAY_MS)
        return False

    def resume(self) -> None:
        self._timer.start(0)

    def _work(self) -> None:
        from core.views import search
        from gui.features.search.story_hits import story_finder

        session = self._session
        if search.prepare(session.table, SLICE_SECONDS) and session.form(story_finder).prepare(SLICE_SECONDS):
            self._load_the_rest()
        else:
            self.resume()

    def _load_the_rest(self) -> None:
        """The first letters would otherwise wait for the typed language, and for the code that reads books."""
        from core.views.completion import complete

        complete.complete(self._session.table, "a")
        if has_books():
            from gui.features.books import card_page, reader  # noqa: F401

            self._session.form(reading)
