from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from core.views import scene
from gui import theme
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Button, Field
from gui.widgets.layout import column, discard, frame, row


class WelcomeCallbacks(NamedTuple):
    """What the welcome page can ask the window to do. `back` returns to the chronicle that is open, if one is."""

    sample: Callable[[str], None]
    create: Callable[[str, str], None]
    open: Callable[[Path], object]
    browse: Callable[[], None]
    manual: Callable[[], None]
    back: Callable[[], None] | None


def _card(title: str, about: str, *controls: QWidget) -> QFrame:
    heading = text.label(title)
    heading.setFont(theme.font(26, display=True))
    card = frame(column(heading, text.label(about, "muted", wrap=True), None, *controls, gap=8, margins=20), "card")
    card.setFixedWidth(px(325))
    return card


class Welcome(QFrame):
    def __init__(self, doors: WelcomeCallbacks, recent: Sequence[Path]) -> None:
        super().__init__()
        self._doors = doors
        title = text.label("Nightscreen")
        title.setFont(theme.font(64, display=True))
        self.name = Field("Name of the chronicle", "Name it, if you like")
        self.samples = {
            game: Button(f"Sample fight: {name}", partial(doors.sample, game), "" if index else "primary")
            for index, (game, name) in enumerate(scene.samples().items())
        }
        self.new = {
            key: Button(f"New: {one.name}", partial(self._create, key)) for key, one in scene.editions().items()
        }
        self.look_up = {
            key: Button(f"Rules: {one.name}", partial(self._look_up, key)) for key, one in scene.editions().items()
        }
        cards = row(
            _card(
                "Have a look", "A fight that is already under way. Nothing in it can be broken.", *self.samples.values()
            ),
            _card("Run your own", "Names are all that it needs. It saves itself.", self.name, *self.new.values()),
            _card(
                "Look things up",
                "Tables side by side, and a search. No chronicle is made.",
                *self.look_up.values(),
            ),
            gap=14,
        )
        links = [Button(path.stem, partial(doors.open, path), "flat", "moon", str(path)) for path in recent[:4]]
        links.append(Button("Open a chronicle…", doors.browse, "flat", "folder-open"))
        links.append(Button("Read the manual", doors.manual, "flat", "book-open"))
        if doors.back:
            links.append(Button("Back to the fight", doors.back, "flat", "arrow-left"))
        motto = text.label("It keeps the books, so that you can look up.", "muted", 15)
        page = column(row(None, title, None), row(None, motto, None), gap=0)
        page.addSpacing(px(28))
        page.addLayout(cards)
        page.addSpacing(px(14))
        # The links have a share of the room however many they are, so that the cards stay where they were.
        middle = column(None, page, column(*links, None, gap=0), gap=0)
        middle.setStretch(2, 2)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(frame(row(None, middle, None)))

    def _look_up(self, edition: str) -> None:
        from gui.features.board.standalone import board_alone

        board = board_alone(edition, self._come_back)
        self._pages.setCurrentIndex(self._pages.addWidget(board))
        board.search.setFocus()

    def _come_back(self) -> None:
        board = self._pages.currentWidget()
        self._pages.setCurrentIndex(0)
        discard(board)

    def _create(self, game: str) -> None:
        self._doors.create(game, self.name.text().strip() or "My chronicle")
