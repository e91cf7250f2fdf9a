from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QPlainTextEdit

from core.commands import WriteNotes
from gui import theme
from gui.session import Session

PAUSE_MS = 700


class Notes(QPlainTextEdit):
    """Saves whenever typing pauses. One stretch of typing is one undo step."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._saving = self._amend = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.setFont(theme.font())
        self.setAccessibleName("Notes on this scene")
        self.setPlaceholderText("Type your notes on this scene here. They save themselves.")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self._refresh()
        self.textChanged.connect(self._pause.start)
        session.changed.connect(self._refresh)
        session.about_to_act.connect(self.save)

    def save(self) -> None:
        if self.document().isModified() and not self._saving:
            self._saving = True
            try:
                reply = self._session.do(WriteNotes(self.toPlainText()), amend=self._amend)
            finally:
                self._saving = False
            self._amend |= bool(reply.changes)
            self.document().setModified(not reply.ok)

    def _refresh(self) -> None:
        if self._saving:
            return
        self._amend = False
        if self._session.heading.notes != self.toPlainText() and not self.document().isModified():
            self.setPlainText(self._session.heading.notes)
            self.document().setModified(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()

    def hideEvent(self, event: QHideEvent) -> None:
        self.save()
