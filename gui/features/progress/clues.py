"""The popovers that write, find and spend a clue, and that solve the case."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.commands import Command, PoolRequest
from core.commands.clues import STATES, DropClue, FindClue, RollWithClues, SolveCase, TapClues, WriteClue
from core.views import progress
from core.views.numbers import PoolView
from core.views.progress import Casework, ClueView
from gui.features.progress.controls import RollBox, SidePopover, filled, line, people_picker
from gui.state.session import Session
from gui.widgets import text
from gui.widgets.choosers import Stepper
from gui.widgets.controls import Button, ButtonGroup
from gui.widgets.layout import row

MOST_CLUES_NEEDED = 30


class CluePopover(SidePopover):
    """A new clue, or changes to one."""

    def __init__(self, session: Session, near: QWidget, clue: ClueView | None) -> None:
        super().__init__(session, near, "Clue" if clue else "New clue")
        self._clue, self._near = clue, near
        self.name = filled("Title", clue and clue.name, "What the players may see")
        self.note = filled("Your note", clue and clue.note, "What it means; never shown")
        self.elements = filled("Elements", clue.elements if clue else 1, width=44)
        self.state = ButtonGroup([(one, one.title()) for one in STATES], clue.state if clue else STATES[0])
        self.body.addWidget(line("Title", self.name))
        self.body.addWidget(line("Your note", self.note))
        buttons = row(None, Button("OK", self._accept, "primary"))
        if rules := progress.casework(session.table):
            self.add_rule_link(lambda: rules.card)
            self.body.addWidget(line("Elements", self.elements, self.state, None))
            buttons.insertWidget(0, Button("Roll to find…", partial(self._go_on, FindPopover, rules), "small"))
            if clue and clue.elements:
                buttons.insertWidget(1, Button("Spend…", partial(self._go_on, SpendPopover, rules), "small"))
        if clue:
            buttons.insertWidget(0, Button("Remove", self._remove, "small"))
        self.body.addLayout(buttons)
        for field in (self.name, self.note, self.elements):
            field.returnPressed.connect(self._accept)
        self.setFocusProxy(self.name)

    def _command(self) -> WriteClue:
        return WriteClue(
            name=self.name.text(),
            clue=self._clue.id if self._clue else None,
            elements=self.elements.text(),
            state=self.state.value,
            note=self.note.text(),
        )

    def _accept(self) -> None:
        self.finish(self._command())

    def _remove(self) -> None:
        if self._clue:
            self.finish(DropClue(clue=self._clue.id))

    def _go_on(self, popover: "type[FindPopover | SpendPopover]", rules: Casework) -> None:
        """What was typed is saved first. A new clue that is only a title waits for its roll."""
        clue, name = self._clue, self.name.text()
        typed = name, self.note.text(), self.elements.text(), self.state.value
        before = (clue.name, clue.note, str(clue.elements), clue.state) if clue else (name, "", "1", STATES[0])
        if (typed == before and name.strip()) or self._send(self._command()).ok:
            popover(self.session, self._near, name, rules).ask(self._anchor)


class ClueRollPopover(SidePopover):
    def _add_roll(self, rules: Casework, pool_of: Callable[[int | None, PoolRequest], PoolView]) -> None:
        self.add_rule_link(lambda: rules.card)
        who = people_picker(self.session, "Who rolls", self.session.selection.subject)
        self.box = RollBox(self.session, who, pool_of, self._roll)
        self.box.pool.show_terms(rules.usual_pool)
        who.picked.connect(self.box.refresh)
        self.body.addWidget(self.box)
        self.setFocusProxy(self.box)
        self.box.refresh()
        self.box.resized.connect(self.refit)

    def changed_elsewhere(self) -> None:
        self.box.refresh()

    def _command(self, who: int) -> Command:
        raise NotImplementedError

    def _roll(self) -> None:
        self._finish_with(self._command)

    def _finish_with(self, command_for: Callable[[int], Command]) -> None:
        session = self.session
        if (who := self.box.who.currentData()) is not None and (reply := self.finish(command_for(who))).ok:
            session.tell(reply.text)


class FindPopover(ClueRollPopover):
    def __init__(self, session: Session, near: QWidget, name: str, rules: Casework) -> None:
        super().__init__(session, near, f"Find {name}")
        self._name = name
        self._add_roll(rules, partial(progress.clue_pool, session.table))

    def _command(self, who: int) -> Command:
        return FindClue(name=self._name, who=who, request=self.box.request, result=self.box.entry.result)


class SpendPopover(ClueRollPopover):
    """Takes elements from any of the clues, and makes the roll that they help, in one step."""

    def __init__(self, session: Session, near: QWidget, name: str, rules: Casework) -> None:
        super().__init__(session, near, "Spend elements")
        self._steppers: dict[int, Stepper] = {}
        for clue in progress.clues_to_spend(session.table, name):
            stepper = self._steppers[clue.id] = Stepper(clue.name, int(not self._steppers), 0, clue.elements)
            words = row(text.label(f"{clue.name} ({clue.summary})", size=12, wrap=True), stepper)
            words.setStretch(0, 1)
            self.body.addLayout(words)
        self._add_roll(rules, self._pool)
        for stepper in self._steppers.values():
            stepper.changed.connect(self.box.refresh)
        hint = "For a contest or an extended action: add the dice to that roll yourself"
        self.body.addLayout(row(None, Button("Spend without rolling", self._only_spend, "small", hint=hint)))

    @property
    def _spent(self) -> tuple[int, ...]:
        return tuple(clue for clue, stepper in self._steppers.items() for _ in range(stepper.value))

    def _pool(self, who: int | None, request: PoolRequest) -> PoolView:
        return progress.helped_pool(self.session.table, self._spent, who, request)

    def _command(self, who: int) -> Command:
        return RollWithClues(who=who, clues=self._spent, request=self.box.request, result=self.box.entry.result)

    def _only_spend(self) -> None:
        self._finish_with(lambda who: TapClues(who=who, clues=self._spent))


class SolvePopover(SidePopover):
    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, "Solve the case")
        held = len(progress.clues_to_spend(session.table))
        self.needed = Stepper("Clues needed", max(1, held), 1, MOST_CLUES_NEEDED)
        self.needed.changed.connect(self.refresh)
        self.preview = text.label("", "muted", 12, wrap=True)
        go = Button("Solve", self._accept, "primary")
        self.body.addWidget(line("Clues needed", self.needed, None, go))
        self.body.addWidget(self.preview)
        self.setFocusProxy(go)
        self.refresh()

    def refresh(self) -> None:
        self.preview.setText(self.session.table.preview(SolveCase(needed=self.needed.value)).text)
        if self.isVisible():
            self.refit()

    def _accept(self) -> None:
        self.finish(SolveCase(needed=self.needed.value))
