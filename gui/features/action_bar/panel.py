"""The action bar's widgets. Every line keeps its height, so that nothing moves under the hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLabel, QLayout, QSizePolicy, QStackedLayout, QWidget

from core.commands import PoolRequest, TunePrompt
from core.views import powers, prompts, scene
from core.views.action_bar import choices
from core.views.action_bar import intent as intents
from core.views.action_bar import stage as stages
from core.views.action_bar.choices import Choice
from core.views.action_bar.intent import Intent, Kind
from core.views.action_bar.stage import Stage
from core.views.numbers import PoolView
from gui import theme
from gui.features.action_bar.button_row import HEIGHT, ButtonRow
from gui.features.action_bar.dice_field import DiceField
from gui.features.action_bar.form import ActionForm
from gui.features.action_bar.openers import Openers
from gui.features.action_bar.pool_line import PoolLine
from gui.features.action_bar.result_line import ResultLine
from gui.features.action_bar.suggestion_button import SuggestionButton
from gui.state.changes import Change, ChangeSet
from gui.state.dice_entry import MOST_BONUS
from gui.state.session import Session
from gui.theme import px
from gui.widgets import text
from gui.widgets.controls import Button
from gui.widgets.layout import row
from gui.widgets.panel import Panel

NOBODY = "Once somebody is here, their turn is played from this bar."
NOBODY_TO_ROLL = "Once somebody is here, click their row, choose a roll, and type what the dice show."
LINKING_WORDS = {Kind.ATTACK: "attacks", Kind.POWER: "on", Kind.ROLL: "rolls", Kind.DAMAGE: "hits"}
SIDE, TOP, GAP, BORDER = 8, 3, 3, 1
NAME_WIDTH = 124
TARGET_WIDTH, TARGET_PADDING = 112, 14
RESULT_HEIGHT = 32


def _name_button(run: Callable[[], None], hint: str) -> Button:
    button = Button("", run, "flat", hint=hint)
    button.setFont(theme.font(14, strong=True))
    return button


def _squeezable(label: QLabel) -> QLabel:
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return label


class ActionBar(Panel):
    refreshed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, drawn=True)
        self.form = session.form(ActionForm)
        self._stage: Stage | None = None
        self._after_typing = QTimer(self, singleShot=True)
        self._after_typing.timeout.connect(self._foresee)
        self._open = Openers(session, self, self.take, self._choose, self._pick_actors)
        self.setProperty("look", "action")
        self.setAccessibleName("Action bar")
        self._lines = self._first_line(), self._second_line(), self._third_line(), self._result_line()
        heights = [line.height() for line in self._lines]
        self.setFixedHeight(px(TOP) + sum(heights) + px(GAP) * (len(heights) - 1) + 2 * BORDER)
        self.setFocusProxy(self.field)
        navigation = session.navigation
        navigation.attack_requested.connect(self._begin_attack)
        navigation.power_requested.connect(self._begin_power)
        navigation.quick_roll_requested.connect(self._begin_roll)
        navigation.targets_requested.connect(self._take_targets)
        navigation.dice_typed.connect(self._take_dice)
        navigation.auto_requested.connect(self._play_suggestion)
        navigation.row_clicked.connect(self._follow_click)
        navigation.view_changed.connect(self.refresh)
        session.foreseen.connect(self._get_ready)
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        widest = max(line.minimumSizeHint().width() for line in self._lines)
        return QSize(widest + 2 * (px(SIDE) + BORDER), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a layout, each new caption would have the whole window laid out again."""
        left, top = px(SIDE) + BORDER, px(TOP) + BORDER
        for line in self._lines:
            line.setGeometry(left, top, self.width() - 2 * left, line.height())
            top += line.height() + px(GAP)

    def _first_line(self) -> QWidget:
        self.actor: Button = _name_button(lambda: self._open.actors(self.actor), "Who acts")
        self._link = text.label("", "muted")
        self.target: Button = _name_button(lambda: self._open.targets(self.target), "On whom. Or click a row")
        # The buttons after it must not move when a target is chosen.
        self.target.setMinimumWidth(px(TARGET_WIDTH))
        self.buttons = ButtonRow(self.take, self.target)
        self.weapons: Button = Button(
            "Weapon ▾", lambda: self._open.weapons(self.weapons), "small", hint="Any weapon, or just dice and a rating"
        )
        self.powers: Button = Button(
            "Power ▾", lambda: self._open.powers(self.powers), "small", hint="Their powers, or any other"
        )
        self.others: Button = Button(
            "Other ▾", lambda: self._open.other_actions(self.others), "small", hint="All else that they can do"
        )
        if not self._session.heading.has_attacks:
            self.weapons.hide()
        line = row(self.actor, self._link, self.target, self.buttons, self.weapons, self.powers, self.others, gap=3)
        line.setStretch(3, 1)
        return self._fixed(line, HEIGHT + 2)

    def _second_line(self) -> QWidget:
        """The options, or in their place what a later roll is for."""
        self.toggles = ButtonRow(self.take, self.others)
        self._repeat = text.label("as last time", "muted", 11)
        self.back = Button("Back to the turn", self._go_back, "small")
        self.more: Button = Button("More…", lambda: self._open.settings(self.more), "small", hint="Every option")
        options = row(self.toggles, self._repeat, self.back, self.more)
        options.setStretch(0, 1)
        self.stage_title = text.LinkLabel("", self._session.navigation.show_card)
        self._pages = QStackedLayout()
        holder = self._fixed(self._pages, HEIGHT)
        self._pages.addWidget(self._fixed(options, HEIGHT))
        self._pages.addWidget(_squeezable(self.stage_title))
        return holder

    def _third_line(self) -> QWidget:
        self.pool: PoolLine = PoolLine(lambda: self._open.pool(self.pool))
        self.skip = Button("Skip", self._skip, "small")
        self.fewer = Button("−", partial(self._add_dice, -1), "small", hint="One die fewer")
        self.extra = Button("+", partial(self._add_dice, 1), "small", hint="One die more")
        self.field = DiceField(self._session)
        self.field.textChanged.connect(self._keep_typed)
        self.field.returnPressed.connect(self._submit)
        self.go = Button("", self._submit, "primary", hint="Takes what is typed. With nothing typed, the program rolls")
        self.go.setFixedWidth(px(132))
        line = row(self.pool, self.skip, self.fewer, self.extra, self.field, self.go, gap=4, margins=(4, 0, 0, 0))
        line.setStretch(0, 1)
        return self._fixed(line, 30)

    def _result_line(self) -> QWidget:
        self.result = ResultLine()
        self.force = Button("Do it anyway", self._force, "small")
        self.suggestion = SuggestionButton(self._session, self._play_suggestion)
        line = row(self.result, self.force, self.suggestion, margins=(4, 0, 0, 2))
        line.setStretch(0, 1)
        return self._fixed(line, RESULT_HEIGHT)

    def _fixed(self, layout: QLayout, height: int) -> QWidget:
        holder = QWidget(self)
        holder.setLayout(layout)
        holder.setFixedHeight(px(height))
        return holder

    def on_change(self, change: ChangeSet) -> None:
        if Change.SELECTION in change.what:
            if self.form.takes_targets:
                self.form.target_selection()
            self.refresh()
        elif change.initiator is not self.form and Change.CHRONICLE in change.what:
            stage_before = self._stage.prompt if self._stage else None
            reply = self._session.last_reply
            self.form.show_outcome(reply if reply and reply.rolls else None)
            self.refresh()
            if self.field.text():
                self.field.selectAll()
            stage_opened = self._stage is not None and self._stage.prompt not in (None, stage_before)
            if stage_opened and self._session.navigation.shows_story:
                self._session.navigation.reveal_action_bar()
            if stage_opened or (Change.TURN in change.what and self._session.heading.active):
                self._take_focus_if_free()

    def _take_focus_if_free(self) -> None:
        """It never takes the keyboard from something that is being typed in."""
        holder = QApplication.focusWidget()
        if holder is None or isinstance(holder, QAbstractItemView):
            self.field.setFocus()

    def refresh(self) -> None:
        form, session = self.form, self._session
        form.update()
        self._stage = stage = form.stage
        for control in (
            self.actor,
            self.target,
            self.weapons,
            self.powers,
            self.others,
            self.field,
            self.go,
            self.pool,
        ):
            control.setEnabled(stage is not None)
        shown = stages.under_way(session.table, stage) or form.intent
        self._show_people(shown)
        self._show_choices(stage)
        self._show_stage(stage)
        self._show_result()
        self.suggestion.follow(form.to_suggest_for)
        is_aimed = form.intent.is_opposed or (form.takes_targets and not form.intent.roll)
        spreads = is_aimed and intents.takes_several(session.table, form.intent)
        session.selection.mark_targets(shown.targets if is_aimed else (), is_additive=spreads)
        self.refreshed.emit()

    def _show_people(self, intent: Intent) -> None:
        table = self._session.table
        people, kind = scene.people(table), intents.kind_of(table, intent)
        self.actor.set_caption(choices.actors_name(table, intent), px(NAME_WIDTH))
        names = [people[who] for who in intent.targets]
        caption = f"{len(names)} targets" if len(names) > 1 else names[0] if names else "whom?"
        has_target = kind is not Kind.POWER or powers.form(table, intent.power).targets != "self"
        is_idle = self.form.is_for_the_story and not intent.actors
        self._link.setText("rolls" if is_idle else LINKING_WORDS[kind] if has_target else "uses")
        self.target.setHidden(is_idle or not has_target)
        if intent.roll and self.form.is_for_the_story:
            from core.views.action_bar import common_rolls

            self.target.set_caption(common_rolls.caption(table, intent), px(2 * NAME_WIDTH))
        elif intent.roll:
            self.target.set_caption(" + ".join(intent.roll.terms), px(2 * NAME_WIDTH))
        else:
            self.target.set_caption(caption, px(TARGET_WIDTH - TARGET_PADDING))
            self.target.setAccessibleName(f"Target: {', '.join(names) or 'none'}")

    def _show_choices(self, stage: Stage | None) -> None:
        table, intent = self._session.table, self.form.intent
        buttons, modes = self._buttons_and_modes() if stage else ([], [])
        self.buttons.show_choices(buttons)
        self.powers.setHidden(not powers.may_have_powers(table, next(iter(intent.actors), None)))
        is_later = stage is not None and stage.prompt is not None
        self._pages.setCurrentIndex(int(is_later))
        if stage and is_later:
            self.stage_title.setText(text.markup(stage.title))
            return
        options = choices.toggles(table, intent, rolls=bool(stage.takes)) if stage else []
        self.toggles.show_choices([*modes, *(one._replace(starts_group=True) for one in options[:1]), *options[1:]])
        self._repeat.setHidden(not intent.is_repeat or self.form.put_aside is not None)
        self.back.setHidden(self.form.put_aside is None)
        self.more.setHidden(not (intent.roll or intents.params_of(table, intent)))

    def _buttons_and_modes(self) -> tuple[list[Choice], list[Choice]]:
        """A roll in the Story view has the opponent's pools in place of weapons, and may be a contest or everyone's."""
        table, intent = self._session.table, self.form.intent
        if not (intent.roll and self.form.is_for_the_story):
            return choices.buttons(table, intent), choices.body_forms(table, intent)
        from core.views.action_bar import common_rolls

        buttons = common_rolls.opposing_pools(table, intent) or choices.power_buttons(table, intent)
        return buttons, common_rolls.modes(table, intent, self._session.selection.subject)

    def _show_stage(self, stage: Stage | None) -> None:
        missing = self.form.missing_trait(stage) if stage else None
        if stage is None:
            self.pool.show_pool(PoolView(""), NOBODY_TO_ROLL if self.form.is_for_the_story else NOBODY)
        elif missing:
            self.pool.show_question(missing.question)
        else:
            self.pool.show_pool(stage.pool, stage.note)
        verb = "Set" if missing else stage.verb if stage else "Roll" if self.form.is_for_the_story else "Attack"
        self.go.setText(f"{verb} · Enter")
        self.go.setAccessibleName(verb)
        takes = "a number" if missing else stage.takes if stage else ""
        self.field.setPlaceholderText(takes or ("just press Enter" if self.form.intent.roll else "no roll"))
        self.field.yields_to_questions = stage is None or stage.prompt is None
        if self.field.text() != self.form.typed:
            self.field.setText(self.form.typed)
        skip = "Skip" if missing else stage.skip if stage else ""
        self.skip.set_caption(skip or "Skip", px(NAME_WIDTH))
        self.skip.setHidden(not skip)
        self.fewer.setHidden(not self._session.heading.has_dice)
        self.extra.setHidden(not self._session.heading.has_dice)

    def _show_result(self) -> None:
        """A refusal, or else the last result. That of an earlier turn is dimmed."""
        refusal, colors = self.form.refusal, theme.colors
        report, is_fresh = stages.last_result(self._session.table)
        words = refusal.text if refusal else self.form.outcome or report
        color = colors.lethal if refusal else colors.text if self.form.outcome or is_fresh else colors.muted
        self.result.show_words(words, color, strong=not refusal)
        self.force.setHidden(refusal is None or refusal.retry is None)

    def _keep_typed(self, typed: str) -> None:
        if self.form.take_typed(typed):
            self._show_result()
        if typed:
            self._after_typing.start()

    def _foresee(self) -> None:
        self.form.foresee()

    def _get_ready(self) -> None:
        """Reads the slowest of what `refresh` will, so that it is cached."""
        table = self._session.table
        if (intent := intents.reconciled(table, self.form.intent)).actors:
            choices.buttons(table, intent)

    def _after_edit(self) -> None:
        """What was typed is selected, so that new digits are never added to old ones."""
        self.refresh()
        self.field.setFocus()
        self.field.selectAll()

    def _submit(self) -> None:
        self.field.setFocus()
        self.form.submit()
        self.refresh()
        if self.form.refusal:
            self.field.selectAll()

    def _play_suggestion(self) -> None:
        if not self._session.heading.fighting:
            return
        self._session.navigation.reveal_action_bar()
        self.field.setFocus()
        self.form.play_suggestion()
        self.refresh()
        self.suggestion.catch_up()

    def _skip(self) -> None:
        self.field.setFocus()
        self.form.skip()
        self.refresh()

    def _force(self) -> None:
        self.field.setFocus()
        self.form.force()
        self.refresh()

    def _go_back(self) -> None:
        self.form.go_back()
        self._after_edit()

    def take(self, choice: Choice) -> None:
        """A button that was reached with Tab keeps the focus."""
        if not isinstance(QApplication.focusWidget(), Button):
            self.field.setFocus()
        if choice.command:
            self.form.run(choice.command)
        elif choice.intent:
            chosen = choice.intent()
            if chosen.power and chosen.power != self.form.intent.power:
                self._session.navigation.show_card(chosen.power)
            elif chosen.preset and chosen.preset.card and chosen.preset != self.form.intent.preset:
                self._session.navigation.show_card(chosen.preset.card)
            self.form.choose(chosen)
        self.refresh()

    def _choose(self, intent: Intent) -> None:
        self.form.choose(intent)
        self.refresh()

    def _add_dice(self, count: int) -> None:
        stage, intent = self._stage, self.form.intent
        if stage is None or not stage.pool.size:
            return
        if stage.prompt is not None and (tuning := prompts.tuning(self._session.table, stage.prompt)):
            bonus = tuning.bonus + count
            self._session.do(TunePrompt(prompt=stage.prompt, flipped=tuning.flipped, bonus=bonus, shift=tuning.shift))
        else:
            self.form.choose(intent.edited(bonus=max(-MOST_BONUS, min(MOST_BONUS, intent.bonus + count))))
        self._after_edit()

    def _begin_attack(self, attacker: int, targets: tuple[int, ...], weapon: str) -> None:
        self.form.begin_attack(attacker, targets, weapon)
        self._after_edit()

    def _begin_power(self, user: int, card: str, targets: tuple[int, ...]) -> None:
        self._session.navigation.show_card(card)
        self.form.begin_power(user, card, targets)
        self._after_edit()

    def _begin_roll(self, who: int, request: PoolRequest) -> None:
        self.form.begin_roll(who, request)
        self._after_edit()

    def _pick_actors(self, actors: tuple[int, ...]) -> None:
        self.form.pick_actors(actors)
        self._after_edit()

    def _take_targets(self, targets: tuple[int, ...]) -> None:
        if chosen := tuple(who for who in targets if who not in self.form.intent.actors):
            self.form.set_targets(chosen)
            self.form.target_selection()
        self._after_edit()

    def _follow_click(self) -> None:
        """A row that was selected already is the target too."""
        if self.form.takes_targets:
            self.form.target_selection()
            self._after_edit()
        elif self.form.is_for_the_story:
            self.form.follow_selection()
            self.refresh()

    def _take_dice(self, digits: str, complete: bool) -> None:
        """Takes a result that was typed while the keyboard was in the tracker."""
        if self.form.takes_targets or self.form.is_for_the_story:
            self._session.navigation.reveal_action_bar()
            self.field.setFocus()
            self.field.clear()
            self.field.insert(digits if complete else f"{digits} ")
            if complete:
                self._submit()
