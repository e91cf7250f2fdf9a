"""The forecast's own window. Play goes on in the main one while it is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMetaObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from core.errors import Rejected
from core.forecast.limits import USUAL_FIGHTS
from core.forecast.paper_players import ARMS, LEVELS, UNARMED, usual_level
from core.views.forecast import Comparison
from gui import theme
from gui.features.forecast.charts import Legend, ResultChart
from gui.features.forecast.people import PeopleRows, in_columns
from gui.state.changes import ChangeSet
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Field
from gui.widgets.layout import column, frame, row, rule, scrolling

FIGHTS = (100, USUAL_FIGHTS, 2000)
MILLISECONDS_BETWEEN_LOOKS = 200
OUTDATED = "The scene has changed since this forecast."
INVITATION = "Add or remove a foe with + and −, and the new forecast appears here. The scene stays as it is."


def _cancel_on_deletion(comparison: Comparison, *_: object) -> None:
    comparison.cancel()


class ForecastWindow(QFrame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._session, self._seed, self._refusal = session, 0, ""
        # Until one is picked or typed, the scene decides what players on paper are taken to be.
        self._chosen_level = ""
        self.comparison: Comparison | None = None
        self._on_deletion = QMetaObject.Connection()
        self.setWindowTitle("Forecast – Nightscreen")
        self.setProperty("look", "panel")
        self._timer = QTimer(self, interval=MILLISECONDS_BETWEEN_LOOKS)
        self._timer.timeout.connect(self._collect)
        self._build()
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.close)
        session.changed.connect(self._changed)
        self.setMinimumSize(px(960), px(460))
        self.resize(self.minimumSize().expandedTo(parent.window().size() * 0.92))

    def _build(self) -> None:
        title = text.label("Forecast")
        title.setFont(theme.font(25, display=True))
        self.notice = text.label("", "warning", wrap=True)
        self.fights = Picker("Number of fights")
        self.fights.setMinimumWidth(px(125))
        self.fights.picked.connect(self._start)
        levels = [(name, f"Paper players: {name}") for name in LEVELS]
        self.level = Picker("Players on paper", levels)
        self.level.setMinimumWidth(px(250))
        self.level.picked.connect(self._pick_level)
        arms = [(name, name if name == UNARMED else f"with {name}") for name in ARMS]
        self.arms = Picker("Weapons for paper players who hold nothing", arms)
        text.tip(self.arms, self.arms.accessibleName())
        self.arms.setMinimumWidth(px(120))
        self.arms.picked.connect(self._start)
        self.again = Button("Forecast again", self._start_or_cancel)
        self.again.setFixedWidth(px(130))
        top = row(title, self.notice, self.level, self.arms, self.fights, self.again, gap=12)
        top.setStretch(1, 1)

        self.newcomer = Field("A foe to try", "Add a foe: “thug x2”")
        self.newcomer.returnPressed.connect(self._add_typed)
        self.keep = Button("Make this change", self._make_real, "primary", hint="Changes the scene, in one undo step")
        self.drop = Button("Drop the change", partial(self._change, Comparison.drop_changes))
        tools = frame(column(text.caption("What if"), self.newcomer, self.keep, self.drop, None))
        self.old, self.new = ResultChart(), ResultChart(INVITATION)
        self._legends = Legend(), Legend()
        self.people = PeopleRows()
        self.people.copy_wanted.connect(self._add_copy)
        self.people.removal_wanted.connect(self._remove)
        self.people.return_wanted.connect(self._put_back)
        self.assumed = text.label("", "muted", 12, wrap=True)
        body = column(
            in_columns(tools, self.old, self.new),
            in_columns(text.caption("Out of the fight"), *self._legends),
            self.people,
            rule(),
            text.caption("What it assumed"),
            self.assumed,
            None,
            margins=(0, 0, 8, 0),
        )
        self.setLayout(column(top, scrolling(frame(body)), gap=10, margins=(18, 10, 10, 12)))

    def open(self, fights: int, seed: int, level: str, arms: str) -> None:
        """With 0 fights, a forecast that still holds is shown as it is."""
        chosen = fights or self.fights.currentData() or USUAL_FIGHTS
        self.fights.offer([(count, f"{count:,} fights") for count in sorted({*FIGHTS, chosen})], chosen)
        self._seed, self._chosen_level = seed, level or self._chosen_level
        if arms:
            self.arms.setCurrentIndex(self.arms.findData(arms))
        if fights or self.comparison is None or not self.comparison.holds:
            self._start()
        self.show()
        self.raise_()
        self.activateWindow()

    def _pick_level(self) -> None:
        self._chosen_level = self.level.currentData()
        self._start()

    def _start(self) -> None:
        if self.comparison:
            self.comparison.cancel()
            self.destroyed.disconnect(self._on_deletion)
        self.comparison, self._refusal = None, ""
        level = LEVELS.get(self._chosen_level) or usual_level(self._session.table.state)
        self.level.setCurrentIndex(self.level.findData(level.name))
        level = level._replace(arms=self.arms.currentData())
        try:
            self.comparison = Comparison(self._session.table, self.fights.currentData(), self._seed, level)
        except Rejected as error:
            self._refusal = str(error)
        else:
            # A closed chronicle or a new theme deletes this window without hiding it.
            self._on_deletion = self.destroyed.connect(partial(_cancel_on_deletion, self.comparison))
        self._refresh()

    def _cancel(self) -> None:
        if self.comparison:
            self.comparison.cancel()

    def _start_or_cancel(self) -> None:
        if self.comparison and self.comparison.is_running:
            self._cancel()
            self._refresh()
        else:
            # An unchanged scene would give the very same figures with the same dice.
            self._seed += bool(self.comparison and self.comparison.holds)
            self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Minimizing is spontaneous, and lets the fights go on."""
        if not event.spontaneous():
            self._cancel()
            self._timer.stop()

    def _collect(self) -> None:
        if self.comparison:
            self.comparison.collect()
        self._refresh()

    def _changed(self, change: ChangeSet) -> None:
        if self.isVisible() and change.initiator is not self and self.notice.text() != OUTDATED:
            self._refresh()

    def _change(self, change: Callable[..., None], *words: str) -> None:
        if self.comparison is None or self.comparison.is_outdated:
            self._start()
        if self.comparison:
            try:
                change(self.comparison, *words)
                self._refusal = ""
            except Rejected as error:
                self._refusal = str(error)
            self._refresh()

    def _add_copy(self, name: str) -> None:
        self._change(Comparison.add_copy, name)

    def _remove(self, name: str) -> None:
        self._change(Comparison.remove, name)

    def _put_back(self, name: str) -> None:
        self._change(Comparison.put_back, name)

    def _add_typed(self) -> None:
        self._change(Comparison.add_typed, self.newcomer.text())
        if not self._refusal:
            self.newcomer.clear()

    def _make_real(self) -> None:
        assert self.comparison
        reply = self._session.do(self.comparison.command, initiator=self)
        self._refusal = "" if reply.ok else reply.text
        if reply.ok:
            self.comparison.adopt_changes()
        self._refresh()

    def _refresh(self) -> None:
        now = self.comparison
        is_running, is_outdated = bool(now and now.is_running), bool(now and now.is_outdated)
        old, new = now.old.view() if now else None, now.new.view() if now and now.new else None
        rounds = max((len(result.rounds) for result in (old, new) if result), default=0)
        self.old.show_result("As it stands", old, rounds)
        self.new.show_result(now.change_text() if now else "", new, rounds)
        for legend, result in zip(self._legends, (old, new), strict=True):
            legend.setVisible(result is not None)
        self.people.show_people(now.people() if now else [], old, new)
        self.assumed.setText("\n".join(now.assumed()) if now else "")
        self.notice.setText(OUTDATED if is_outdated else self._refusal or (now.problem if now else ""))
        self.again.setText(caption := "Cancel" if is_running else "Forecast again")
        self.again.setAccessibleName(caption)
        self.keep.setEnabled(bool(new) and not is_outdated)
        self.drop.setEnabled(bool(new))
        if not is_running:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        self._session.navigation.forecast_told.emit(old.win if old and not is_outdated else "")
