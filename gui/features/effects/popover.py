"""An effect's strength, its timer, and what can be done about it. All changes made here are one undo step."""

from PySide6.QtCore import QRect, Signal
from PySide6.QtWidgets import QWidget

from core.commands import AdjustEffect, ApplyEffect, Batch, EndEffect, ExemptFromEffect, SetCounter, TakeAction
from core.views import effects, players, sheet
from core.views.effects import Chip
from gui.state.session import Session
from gui.state.settings import last_params
from gui.widgets import text
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.controls import Button, Field
from gui.widgets.layout import Flow, row, rule
from gui.widgets.params import ParamForm
from gui.widgets.popover import Popover
from gui.widgets.timer_picker import TimerPicker


def last_used(session: Session, card: str) -> dict[str, int | str]:
    return effects.usable_params(session.table, card, session.settings.get(last_params(card)))


class EffectPopover(Popover):
    """With `dropped`, the command that has just run, changes redo that command in place. `own` are a chip's effects."""

    closed = Signal()

    def __init__(
        self,
        session: Session,
        near: QWidget,
        card: str,
        holders: tuple[int, ...],
        dropped: ApplyEffect | None = None,
        own: tuple[int, ...] = (),
    ) -> None:
        self._own = own[0] if own else None
        self._form = effects.strength(
            session.table, card, holders, dict(dropped.params) if dropped else None, self._own
        )
        super().__init__(session, near, self._form.title, 320)
        self._holders, self._dropped = holders, dropped
        self._effects = own or effects.held(session.table, card, holders)
        self.params = ParamForm(self._form.params, self._form.values)
        self.params.changed.connect(self._send_changes)
        self._stacks: int | None = None
        self._hidden = dropped.hidden if dropped else None
        self._amend = dropped is not None
        self.controls = self.params.controls
        self.top.insertWidget(
            1, Button("", lambda: session.navigation.show_card(self._form.page), "flat", "book-open", "Read the card")
        )
        self._summary = text.label("\n".join(self._form.lines), "muted", 12, wrap=True)
        self.body.addWidget(self._summary)
        self.note = Field("Note on the chip", "A note, such as its source")
        self.note.setText(self._form.note)
        self.note.returnPressed.connect(self._send_changes)
        self.timer = TimerPicker(session, self._form.timer)
        self.timer.changed.connect(self._send_changes)
        if self._effects or dropped:
            self.body.addWidget(self.params)
            if self._form.stacks is not None:
                stacks = Stepper(self._form.stacks_label, self._form.stacks, 1, self._form.most_stacks)
                stacks.changed.connect(self._set_stacks)
                self.body.addLayout(row(text.label(self._form.stacks_label, "muted", 12), None, stacks))
            self.body.addWidget(self.timer)
            if not dropped:
                self.body.addWidget(self.note)
            self.timer.setVisible(not self._form.instant)
            if self._effects:
                hidden = players.all_hidden(session.table, self._effects)
                self.body.addWidget(Switch("Hidden from the players", hidden, self._set_hidden))
        buttons = [self._action_button(name, label) for name, label in ([] if dropped else self._form.actions)]
        if self._effects and not dropped:
            buttons.append(Button("End it", lambda: self.finish(EndEffect(effect=self._effects)), "small"))
        if card.startswith("own/") and not dropped:
            buttons.append(Button("Keep or edit as a card…", self._edit, "small"))
        self._buttons = Flow(*buttons)
        if not dropped:
            self.body.addWidget(rule())
            self.body.addLayout(self._buttons)

    def dismiss(self) -> None:
        if not self._dismissed:
            self.closed.emit()
        super().dismiss()

    def _edit(self) -> None:
        from core.card_draft import CardDraft
        from gui.features.own_rules.editor import Editor

        Editor(self.session, self, CardDraft.of(self.session.table, self._form.card)).open()

    def offer_sparing(self, effect: int) -> None:
        self._buttons.addWidget(
            Button("Spare them this", lambda: self.finish(ExemptFromEffect(effect=effect, who=self._holders)), "small")
        )

    def _action_button(self, name: str, label: str) -> Button:
        actions = Batch(
            commands=tuple(
                TakeAction(target=holder, action=name, card=self._form.card, effects=self._effects)
                for holder in self._holders
            )
        )
        return Button(label, lambda: self.finish(actions), "small")

    def _set_stacks(self, stacks: int) -> None:
        self._stacks = stacks
        self._send_changes()

    def _set_hidden(self, hidden: bool) -> None:
        self._hidden = hidden
        self._send_changes()

    def _send_changes(self) -> None:
        values = {param.name: self.params.values[param.name] for param in self._form.params}
        lasts = self.timer.lasts
        command = (
            self._dropped.replace(params=values, lasts=lasts, stacks=self._stacks, hidden=self._hidden)
            if self._dropped
            else AdjustEffect(
                effects=self._effects,
                params=values,
                lasts=lasts,
                stacks=self._stacks,
                note=self.note.text(),
                hidden=self._hidden,
            )
        )
        reply = self.do(command, self._amend)
        self._amend |= bool(reply.changes)
        if reply.ok:
            self.session.settings.set(last_params(self._form.card), values)

    def refresh(self) -> None:
        form = effects.strength(self.session.table, self._form.card, self._holders, self.params.values, self._own)
        self._summary.setText("\n".join(form.lines))
        self.timer.setVisible(not form.instant)


class CounterPopover(Popover):
    def __init__(self, session: Session, near: QWidget, chip: Chip) -> None:
        super().__init__(session, near, chip.counter, 230)
        self._chip, self._amend = chip, False
        value, most = sheet.sheet(session.table, chip.holders[0]).counters[chip.counter]
        self.stepper = Stepper(chip.counter, value, 0, 9999 if most is None else most)
        self.stepper.changed.connect(self._set_counter)
        remove = Button(
            "Remove", lambda: self.finish(SetCounter(who=chip.holders, name=chip.counter, value=None)), "small"
        )
        self.body.addLayout(row(self.stepper, text.label("" if most is None else f"of {most}", "muted"), None, remove))

    def _set_counter(self, value: int) -> None:
        self._amend |= self.do(SetCounter(who=self._chip.holders, name=self._chip.counter, value=value), self._amend).ok


def open_chip(session: Session, near: QWidget, chip: Chip, anchor: QRect) -> None:
    if chip.counter:
        CounterPopover(session, near, chip).open_at(anchor)
    elif chip.card:
        session.navigation.show_card(chip.card)
        popover = EffectPopover(session, near, chip.card, chip.holders, own=chip.effects if chip.removable else ())
        if chip.style == "reached":
            popover.offer_sparing(chip.effects[0])
        popover.open_at(anchor)
