"""The number that is typed before a letter key, shown on the row that it is for."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gui import theme
from gui.theme import px
from gui.widgets.controls import claims_space

MOST_DIGITS = 2
INTERRUPTIONS = (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.Shortcut, QEvent.Type.FocusOut)


class PendingDigits(QLabel):
    """A click, a scroll, a shortcut or a change of focus anywhere in the program clears them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Amount typed")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(theme.font(14, strong=True))
        self.hide()

    def append(self, digit: str, area: QRect) -> None:
        """Shows them near the right end of `area`, clear of a group member's number."""
        colors = theme.colors
        self.setStyleSheet(f"background: {colors.accent}; color: {colors.on_accent}; border-radius: {px(4)}px")
        self.setText((self.text() + digit)[-MOST_DIGITS:])
        self.setGeometry(area.adjusted(area.width() - px(50), px(3), -px(18), -px(3)))
        self.show()
        if application := QApplication.instance():
            application.installEventFilter(self)

    def take(self) -> str:
        """Returns the digits and clears them."""
        digits = self.text()
        if digits and (application := QApplication.instance()):
            application.removeEventFilter(self)
        self.clear()
        self.hide()
        return digits

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in INTERRUPTIONS:
            self.take()
        # A space between the faces of dice must not pass the turn.
        return claims_space(event)
