"""The painted tiles of the Tonight column: one for each progress, and a line for each clue."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.commands.clues import ShowClue
from core.commands.progress import MoveProgress, ShowProgress
from core.views.progress import ClueView, ProgressView, SideView
from gui import theme
from gui.state.session import Session
from gui.theme import icons, px
from gui.widgets import elided_text, text
from gui.widgets.controls import Button

Open = Callable[[int, QWidget], None]
PAD, LINE, PIP_STEP, LEAST_PIP_STEP, EYE = 9, 17, 14, 9, 24


class Tile(Button):
    """A click opens it. Its one button shows it to the players, or hides it."""

    def __init__(self, session: Session, record: int, open_it: Open) -> None:
        super().__init__("", self._open)
        self._session, self._record, self._open_it = session, record, open_it
        self._is_shown = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.eye = Button("", self._flip, "flat", "eye-off")
        self.eye.setParent(self)

    def _open(self) -> None:
        self._open_it(self._record, self)

    def _flip(self) -> None:
        raise NotImplementedError

    def _describe(self, name: str, about: str, is_shown: bool) -> None:
        self._is_shown = is_shown
        self.setAccessibleName(name)
        self.setAccessibleDescription(about)
        text.tip(self, f"{name}\n{about}")
        hint = f"Hide from the players: {name}" if is_shown else f"Show to the players: {name}"
        self.eye.setIcon(
            icons.icon("monitor", theme.colors.link) if is_shown else icons.icon("eye-off", theme.colors.faint)
        )
        self.eye.setAccessibleName(hint)
        text.tip(self.eye, hint)
        self.update()

    def _paint_ground(self, painter: QPainter, color: str, outline: str = "") -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outline = theme.colors.link if self.hasFocus() else outline
        painter.setPen(QColor(outline or Qt.GlobalColor.transparent))
        painter.setBrush(QColor(theme.colors.hover if self.underMouse() else color))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))


class ProgressTile(Tile):
    """A click on a countdown's dot moves it there."""

    view: ProgressView
    title_lines: list[str]
    detail_lines: list[str]
    _first_track = 0

    def show_view(self, view: ProgressView) -> None:
        self.view = view
        self._wrap()
        chance = view.chance and f"{view.chance_hint}: {view.chance}"
        self._describe(view.name, "\n".join(filter(None, (view.standing, view.details, chance))), view.is_shown)

    def _wrap(self) -> None:
        """Lines that it once needed stay, so that the dots do not jump back and forth."""
        view, room = self.view, self._line(0).width()
        self.title_lines = elided_text.wrapped(view.name, theme.font(strong=True), room - px(EYE - 4))
        self.detail_lines = elided_text.wrapped(view.details or view.standing, theme.font(11), room)
        self._first_track = max(self._first_track, len(self.title_lines) + len(self.detail_lines))
        self.setFixedHeight(px(12 + LINE * (self._first_track + len(view.sides))))

    def _flip(self) -> None:
        self._session.do(ShowProgress(progress=self._record, shown=not self._is_shown))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.eye.setGeometry(self.width() - px(EYE + 3), px(3), px(EYE), px(EYE))
        if event.size().width() != event.oldSize().width():
            self._first_track = 0
            self._wrap()

    def _line(self, number: int) -> QRect:
        return QRect(px(PAD), px(6 + LINE * number), self.width() - 2 * px(PAD), px(LINE))

    def _names_width(self) -> int:
        widest = max(elided_text.width(side.name, theme.font(11)) for side in self.view.sides)
        return min(widest + px(8), self.width() * 2 // 5)

    def _track(self, side: int) -> QRect:
        """A chase has its names on the left, and a chance takes the right."""
        names = self._names_width() if len(self.view.sides) > 1 else 0
        return self._line(self._first_track + side).adjusted(names, 0, -px(34) if self.view.chance else 0, 0)

    def pips(self, side: int = 0) -> list[QRect]:
        """None if they would not fit."""
        area, goal = self._track(side), self.view.sides[side].goal
        step = min(px(PIP_STEP), area.width() // goal)
        if step < px(LEAST_PIP_STEP):
            return []
        return [QRect(area.left() + step * at, area.top(), step, area.height()) for at in range(goal)]

    def _move_at(self, point: QPoint) -> int:
        """A click on the last full dot empties it."""
        total = self.view.sides[0].total
        pips = [] if self.view.is_rolled else self.pips()
        return next((count - total or -1 for count, pip in enumerate(pips, 1) if pip.contains(point)), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (by := self._move_at(event.position().toPoint())):
            self._session.do(MoveProgress(progress=self._record, by=by))
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, view, small = theme.colors, self.view, theme.font(11)
        with QPainter(self) as painter:
            self._paint_ground(painter, c.raised, c.question_line if view.needs_a_choice else "")
            for number, words in enumerate(self.title_lines):
                title = self._line(number).adjusted(0, 0, px(4 - EYE), 0)
                elided_text.draw(painter, title, words, theme.font(strong=True), c.muted if view.has_ended else c.text)
            details = ["A choice is waiting"] if view.needs_a_choice else self.detail_lines
            for number, words in enumerate(details, len(self.title_lines)):
                elided_text.draw(painter, self._line(number), words, small, c.gold if view.needs_a_choice else c.muted)
            elided_text.draw(painter, self._line(self._first_track), view.chance, small, c.muted, elided_text.RIGHT)
            for number, side in enumerate(view.sides):
                name = self._line(self._first_track + number)
                name.setRight(self._track(number).left() - px(4))
                if len(view.sides) > 1:
                    elided_text.draw(painter, name, side.name, small, c.text)
                self._paint_track(painter, number, side)

    def _paint_track(self, painter: QPainter, number: int, side: SideView) -> None:
        c, pips = theme.colors, self.pips(number)
        for count, pip in enumerate(pips, 1):
            size, is_full = pip.width() * 0.68, count <= side.total
            painter.setPen(QColor(c.gold if is_full else c.outline))
            painter.setBrush(QColor(c.gold if is_full else Qt.GlobalColor.transparent))
            painter.drawEllipse(QRectF(pip.left() + 0.5, pip.center().y() + 1 - size / 2, size, size))
        if not pips:
            area = self._track(number)
            taken = elided_text.draw(
                painter, area, f"{side.total}/{side.goal}", theme.font(11), c.text, elided_text.RIGHT
            )
            bar = QRect(area.left(), area.center().y() - px(2), area.width() - taken - px(5), px(6))
            painter.fillRect(bar, QColor(c.line))
            bar.setWidth(bar.width() * side.total // side.goal)
            painter.fillRect(bar, QColor(c.gold))


class ClueTile(Tile):
    view: ClueView
    title_lines: list[str]

    def show_view(self, view: ClueView) -> None:
        self.view = view
        self._wrap()
        self.eye.setGeometry(0, 0, px(EYE), px(EYE))
        self._describe(view.name, view.summary, view.is_shown)

    @property
    def _mark(self) -> str:
        view = self.view
        return view.state if view.state != "sound" else "" if view.elements == 1 else f"×{view.elements}"

    def _first_line(self) -> QRect:
        return QRect(px(EYE + 2), 0, self.width() - px(EYE + 6), px(EYE))

    def _wrap(self) -> None:
        room = self._first_line().width() - elided_text.width(self._mark, theme.font(11)) - px(3)
        self.title_lines = elided_text.wrapped(self.view.name, theme.font(), room)
        self.setFixedHeight(px(EYE + LINE * (len(self.title_lines) - 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _flip(self) -> None:
        self._session.do(ShowClue(clue=self._record, shown=not self._is_shown))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, view, area = theme.colors, self.view, self._first_line()
        with QPainter(self) as painter:
            self._paint_ground(painter, c.panel)
            ink = c.gold if view.state == "sound" else c.lethal
            taken = elided_text.draw(painter, area, self._mark, theme.font(11), ink, elided_text.RIGHT)
            area.setRight(area.right() - taken - px(3))
            for number, words in enumerate(self.title_lines):
                line = area.translated(0, px(LINE * number))
                elided_text.draw(painter, line, words, theme.font(), c.text if view.is_shown else c.muted)
