from PySide6.QtWidgets import QWidget

from gui.actions import Action
from gui.session import Session


def actions(session: Session, parent: QWidget) -> list[Action]:
    return []
