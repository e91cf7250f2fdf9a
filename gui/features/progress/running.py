"""The popover in which progress is rolled for, moved by hand, and chosen for."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.commands import PoolRequest
from core.commands.progress import ChooseForProgress, DropProgress, MoveProgress, RollForProgress
from core.views import progress, scene
from core.views.numbers import PoolView
from core.views.progress import ChoiceView, ProgressView
from gui.features.progress.controls import RollBox, SidePopover, line
from gui.features.progress.editing import EditPopover
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker
from gui.widgets.controls import Button, Field, Menu
from gui.widgets.layout import clear, column, frame, row

TALLEST = 610


class ProgressPopover(SidePopover):
    """It stays open from one roll to the next, and each is an undo step."""

    def __init__(self, session: Session, near: QWidget, view: ProgressView) -> None:
        super().__init__(session, near, view.name)
        self.view, self._near = view, near
        self._due_to_roll: object = None
        self.tallest = TALLEST if view.is_rolled else 0
        if view.card:
            self.add_rule_link(lambda: view.card)
        self.more = Button("", self._open_menu, "flat", "ellipsis", "More")
        self.top.insertWidget(self.top.count() - 1, self.more)
        self.details = text.label("", "muted", 12, wrap=True)
        self.chance = text.label("", size=12)
        text.tip(self.chance, view.chance_hint)
        self.body.addWidget(self.details)
        self._counts = [text.label(size=15, strong=True) for _ in view.sides]
        for side, count in enumerate(self._counts):
            whose = f": {view.sides[side].name}" if len(view.sides) > 1 else ""
            back = Button("−1", partial(self._move, side, -1), "small", hint="Move it back by hand")
            on = Button("+1", partial(self._move, side, 1), "small", hint="Move it on by hand")
            back.setAccessibleName(f"One back{whose}")
            on.setAccessibleName(f"One on{whose}")
            count.setMinimumWidth(1)
            self.body.addLayout(row(count, None, *([] if side else [self.chance]), back, on, gap=4))
        self.box = RollBox(session, Picker("Who rolls"), self._pool, self._roll)
        self.box.who.picked.connect(self._choose_roller)
        self.theirs = Field("Their dice")
        self.theirs.returnPressed.connect(self.box.foot.go.click)
        self._contest = line("Against", self.theirs)
        self._wait = text.label("", "muted", 12)
        self._waiting = frame(row(self._wait, None, Button("Pass that time", self._pass_time, "small")))
        self._choices = column(gap=3, margins=6)
        self._question = frame(self._choices, "question")
        for widget in (self.box, self._contest, self._question, self._waiting):
            self.body.addWidget(widget)
        self.setFocusProxy(self.box if view.is_rolled and not view.has_ended else self.more)
        self.refresh()
        self.box.resized.connect(self.refit)

    def _pool(self, who: int | None, request: PoolRequest) -> PoolView:
        return progress.next_pool(self.session.table, self.view.id, who, self._changes(request))

    def _side(self) -> int:
        """A side whose person is in another scene can roll only when it is due."""
        who = self.box.who.currentData()
        return next((at for at, one in enumerate(self.view.sides) if who and one.who == who), self.view.next_side)

    def _changes(self, request: PoolRequest) -> PoolRequest:
        return request._replace(terms=()) if request.terms == self.view.sides[self._side()].pool else request

    def _choose_roller(self) -> None:
        self.box.pool.show_terms(self.view.sides[self._side()].pool)
        self.box.refresh()

    def _offer_rollers(self) -> None:
        view, due = self.view, self.view.sides[self.view.next_side]
        if self._due_to_roll == (view.next_side, due.who, due.pool):
            return
        self._due_to_roll = view.next_side, due.who, due.pool
        people: dict[int | None, str] = {due.who: due.name or "Anyone"}
        if len(view.sides) > 1:
            people.update({one.who: one.name for one in view.sides if one.who})
        else:
            people.update(scene.people(self.session.table).items())
        self.box.who.offer(people.items(), due.who)
        self.box.pool.show_terms(due.pool)

    def changed_elsewhere(self) -> None:
        """It follows an undo, or a trait that was typed into the pool."""
        self.refresh()
        self.refit()

    def refresh(self) -> None:
        if (view := progress.find(self.session.table, self.view.id)) is None:
            self.dismiss()
            return
        self.view = view
        self.title.setText(view.name)
        self.details.setText(view.details[:1].upper() + view.details[1:])
        self.details.setHidden(not view.details)
        self.chance.setText(view.chance and f"{view.chance} to finish ")
        for side, count in zip(view.sides, self._counts, strict=True):
            count.setText(f"{side.name} {side.total} of {side.goal}" if len(view.sides) > 1 else view.standing)
        is_open = view.is_rolled and not view.has_ended
        if not is_open and self.box.hasFocus():
            self.more.setFocus()
        self.box.setHidden(not is_open)
        if is_open:
            self._offer_rollers()
            self.box.refresh()
        self.theirs.setPlaceholderText(view.contested_by)
        self._contest.setHidden(not (is_open and view.contested_by))
        self._wait.setText(view.wait_text)
        self._waiting.setHidden(not view.wait)
        self._show_choices([one for one in view.choices if one.is_due])

    def _show_choices(self, due: list[ChoiceView]) -> None:
        clear(self._choices)
        for choice in due:
            button = Button("", look="small")
            button.set_caption(choice.label, self.width() - px(70), "  ▾" if choice.takes else "")
            button.clicked.connect(partial(self._take, choice, button))
            self._choices.addWidget(button)
            button.show()
        self._question.setHidden(not due)

    def _take(self, choice: ChoiceView, button: Button) -> None:
        if not choice.takes:
            self._choose(choice.id)
            return
        menu = Menu(self)
        menu.setStyleSheet("menu-scrollable: 1")
        for card, name in progress.cards_to_take(self.session.table, choice.takes):
            menu.add(name, partial(self._choose, choice.id, card))
        menu.open_at(button.below())

    def _choose(self, choice: str, card: str = "") -> None:
        self.box.entry.outcome = ""
        self.do(ChooseForProgress(progress=self.view.id, choice=choice, card=card))

    def _move(self, side: int, by: int) -> None:
        self.do(MoveProgress(progress=self.view.id, by=by, side=side))

    def _pass_time(self) -> None:
        if self.view.wait:
            self.do(self.view.wait)

    def _roll(self) -> None:
        box = self.box
        command = RollForProgress(
            progress=self.view.id,
            who=box.who.currentData(),
            changes=self._changes(box.request),
            result=box.entry.result,
            theirs=self.theirs.text() if self.view.contested_by else "",
            only_when_due=True,
        )
        if (reply := self._send(command)).ok:
            box.entry.reset()
            box.entry.outcome = reply.text.partition("\n")[0]
            box.clear_roll()
            self.theirs.clear()
            self._due_to_roll = None if len(self.view.sides) > 1 else self._due_to_roll
            self.changed_elsewhere()

    def _open_menu(self) -> None:
        menu, view = Menu(self), self.view
        for choice in view.choices:
            if not choice.is_due and not choice.takes:
                menu.add(choice.label, partial(self._choose, choice.id))
            elif not choice.is_due:
                cards = menu.sub(choice.label)
                for card, name in progress.cards_to_take(self.session.table, choice.takes):
                    cards.add(name, partial(self._choose, choice.id, card))
        menu.addSeparator()
        menu.add("Edit…", self._edit)
        menu.add("Put it away" if view.has_ended else "Remove it", partial(self.finish, DropProgress(progress=view.id)))
        menu.open_at(self.more.below())

    def _edit(self) -> None:
        EditPopover(self.session, self._near, self.view).ask(self._anchor)
