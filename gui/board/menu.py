from functools import partial

from PySide6.QtWidgets import QWidget

from gui.actions import Action
from gui.session import Session


def _swap(session: Session, screen: QWidget) -> None:
    from gui.board.cover import Cover

    (screen.findChild(Cover) or Cover(session, screen)).swap()


def actions(session: Session, parent: QWidget) -> list[Action]:
    return [Action("board", "The board, or back to the tracker", partial(_swap, session, parent), "F4", "pin", "view")]
