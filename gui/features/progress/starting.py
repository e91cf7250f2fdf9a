"""The popover that begins a countdown, an extended action, Doors or a chase."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.commands.progress import StartProgress
from core.views import numbers, progress, scene
from gui.features.progress.controls import PoolField, SidePopover, line, people_picker
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.choosers import Picker, Switch
from gui.widgets.controls import Button, ButtonGroup, Field
from gui.widgets.layout import clear, column, frame, row, rule

PREVIEW_LINES = 4


class StartPopover(SidePopover):
    """It says what would begin as the form stands."""

    tallest = 590

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(session, near, "New progress")
        self._kinds = progress.kinds(session.table)
        self.kind = ButtonGroup([(one.id, one.label) for one in self._kinds.values()], "countdown")
        self.kind.chosen.connect(self._choose_kind)
        self._link = self.add_rule_link(lambda: self._kinds[self.kind.value].card)
        self.name = Field("Title", "What is at stake")
        self._form = column(gap=5)
        # The end of the Tab order so far.
        self._last: QWidget = self.name
        self.preview = text.label("", "muted", 12, wrap=True)
        self.preview.setFixedHeight(self.preview.fontMetrics().lineSpacing() * PREVIEW_LINES + px(2))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.shown = Switch("Show it to the players", False, self._edited)
        self.go = Button("Begin", self._accept, "primary")
        lines = self.kind, line("Title", self.name), frame(self._form), rule(), self.preview
        self.body.addLayout(column(*lines, row(self.shown, None, self.go), gap=5))
        self.setFocusProxy(self.name)
        self._watch(self.name)
        self._lay_out()

    def _watch(self, field: Field) -> Field:
        field.textEdited.connect(self._edited)
        field.returnPressed.connect(self._accept)
        return field

    def _add(self, label: str, control: QWidget) -> None:
        self._add_row(line(label, control), control)

    def _add_row(self, holder: QWidget, control: QWidget) -> None:
        self._form.addWidget(holder)
        holder.show()
        self.setTabOrder(self._last, control)
        self._last = control

    def _add_field(self, key: str, label: str, placeholder: str) -> None:
        self._fields[key] = self._watch(Field(label, placeholder))
        self._add(label, self._fields[key])

    def _lay_out(self) -> None:
        kind, session = self._kinds[self.kind.value], self.session
        clear(self._form)
        self._last = self.name
        self._fields: dict[str, Field] = {}
        self._given: dict[str, Picker | Switch] = {}
        self._link.setHidden(not kind.card)
        self._add_field("goal", "Goal", "worked out by the rule" if kind.usual_goal is None else str(kind.usual_goal))
        chosen = list(dict.fromkeys([*session.selection.ids, *scene.people(session.table)]))
        self._people = [
            people_picker(session, role, next(iter(chosen[at:]), None), "Anyone" if len(kind.roles) == 1 else "")
            for at, role in enumerate(kind.roles)
        ]
        for role, picker in zip(kind.roles, self._people, strict=True):
            picker.picked.connect(self._edited)
            self._add(role, picker)
        self._group = session.selection.ids[len(kind.roles) :] if kind.takes_a_group else ()
        if self._group:
            self._whole_group = Switch(f"And the {len(self._group)} more selected, as a group", True, self._edited)
            self._add_row(self._whole_group, self._whole_group)
        self._pool = PoolField(session, "Pool", kind.usual_pool, self._roller) if kind.roles else None
        if self._pool:
            self._pool.setFocusProxy(self._pool.field)
            self._pool.changed.connect(self._edited)
            self._pool.field.returnPressed.connect(self._accept)
            self._add("Pool", self._pool)
            if numbers.roll_choices(session.table, None).splits:
                self._add_field("difficulty", "Difficulty", "the usual")
        if kind.is_paced:
            self._add_field("interval", "Time for a roll", "hour, night, 30 minutes")
            self._add_field("allowed", "Most rolls", "as the rule says")
        for one in kind.circumstances:
            if one.values:
                picker = self._given[one.key] = Picker(one.label, one.values)
                picker.picked.connect(self._edited)
                self._add(one.label, picker)
            else:
                switch = self._given[one.key] = Switch(one.label, False, self._edited)
                self._add_row(switch, switch)
        self.refresh()

    def _roller(self) -> int | None:
        who: int | None = self._people[0].currentData() if self._people else None
        return who

    def _others(self) -> tuple[int, ...]:
        others = [picker.currentData() for picker in self._people[1:]]
        if self._group and self._whole_group.isChecked():
            others += [one for one in self._group if one != self._roller()]
        return tuple(dict.fromkeys(filter(None, others)))

    def _choose_kind(self) -> None:
        self._lay_out()
        self.refit()
        self.name.setFocus()

    def _command(self, name: str) -> StartProgress:
        typed = {key: field.text().strip() for key, field in self._fields.items()}
        given = {
            key: control.currentData() if isinstance(control, Picker) else "yes" if control.isChecked() else ""
            for key, control in self._given.items()
        }
        return StartProgress(
            name=name,
            rule=self.kind.value,
            goal=typed["goal"] or self._kinds[self.kind.value].usual_goal,
            who=self._roller(),
            others=self._others(),
            pool=self._pool.terms if self._pool else (),
            difficulty=typed.get("difficulty"),
            allowed=typed.get("allowed"),
            interval=typed.get("interval", ""),
            given={key: value for key, value in given.items() if value},
            shown=self.shown.isChecked(),
        )

    def _edited(self, _value: object = None) -> None:
        self.refresh()

    def refresh(self) -> None:
        reply = self.session.table.preview(self._command(self.name.text().strip() or "Untitled"))
        told = reply.text.splitlines()[1:] if reply.ok else [reply.text]
        if reply.ok and isinstance(chance := reply.data.get("chance"), float):
            told.insert(0, f"Chance of finishing: {progress.percent(chance)}.")
        self.preview.setText("\n".join(told))

    def _accept(self) -> None:
        self.finish(self._command(self.name.text()))
