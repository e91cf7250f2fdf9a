from PySide6.QtWidgets import QWidget

from gui.actions import Action
from gui.guide import hints
from gui.session import Session


def actions(session: Session, parent: QWidget) -> list[Action]:
    def show_manual() -> None:
        from gui.guide.manual import Manual

        manual = parent.findChild(Manual) or Manual(parent)
        manual.show()
        manual.raise_()
        manual.activateWindow()

    def show_hints() -> None:
        for bar in parent.findChildren(hints.HintBar):
            bar.begin_again()

    return [
        Action("manual", "Help: the manual", show_manual, "Shift+F1", "book-open", "help"),
        Action("hints", "Show the hints again", show_hints, section="help", enabled=lambda: hints.is_sample(session)),
    ]
