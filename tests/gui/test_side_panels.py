"""The Roll tab, the Sheet tab and the question strips, each without the rest of the window."""

import pytest
from driver import click, fill, named, settle, shown, write
from lone_panels import choose_value, close_menu, controls, entries, heard, labels, staged
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from core.commands import PoolRequest
from core.views import numbers, prompts, sheet
from core.views.numbers import PoolView
from gui.features.number_details import QuestionPopover, TraitPopover
from gui.features.questions.panel import Prompts
from gui.features.roll import situation
from gui.features.roll.form import Mode, RollForm
from gui.features.roll.panel import RollPanel
from gui.features.sheet.panel import SheetPanel
from gui.state.dice_entry import DiceEntry
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.controls import Button, Field, Menu
from gui.widgets.roll_controls import RollControls

TWO = ("add Ann willpower=5", "add Bo", "init Ann 9", "init Bo 5")
PLAYERS = ("add Ann pc", "add Bo pc", "add Cy pc")


@pytest.fixture
def stage(started, qtbot, tmp_path):
    with staged(qtbot, tmp_path) as made:
        yield made


@pytest.mark.parametrize(
    ("mode", "goal", "rival"),
    [
        (Mode.SIMPLE, None, False),
        (Mode.CONTESTED, None, True),
        (Mode.EXTENDED, 5, False),
        (Mode.LONG_CONTEST, 5, True),
        (Mode.TEAMWORK, 5, False),
    ],
)
def test_a_roll_sends_only_what_its_mode_shows(stage, mode, goal, rival):
    form = RollForm(stage.play(*TWO, "named-pool Ann Claws 7"))
    form.set_mode(Mode.CONTESTED)
    form.rival_difficulty = 8
    form.set_mode(mode)
    form.update()
    sent = form.command
    assert (sent.goal, sent.team, sent.request.terms) == (goal, mode is Mode.TEAMWORK, ("Claws",))
    against = (stage.id("Bo"), ("Strength", "Brawl"), 8) if rival else (None, (), None)
    assert (sent.rival, sent.rival_terms, sent.rival_difficulty) == against
    form.set_roller(None)
    assert form.command.rival is None


def test_new_traits_keep_only_what_belongs_to_the_turn(stage):
    form = RollForm(stage.play(*TWO, game="vtm"))
    form.situation = PoolRequest((), frozenset({"willpower", "specialty"}), 2, 10, actions=3, nth=2, retries=1, moved=4)
    form.dice.bonus = 2
    form.terms[:] = ["Stealth", "Dexterity"]
    form.terms_changed()
    assert form.request == PoolRequest(
        ("Stealth", "Dexterity"), frozenset({"willpower", "movement"}), actions=3, nth=2, moved=4
    )
    form.set_roller(stage.id("Bo"))
    assert form.request == PoolRequest(("Stealth", "Dexterity"), frozenset({"movement"}))


def test_a_named_pool_comes_and_goes_with_its_owner(stage):
    form = RollForm(stage.play(*TWO, "named-pool Bo Claws 7"))
    for name, terms in (("Bo", ("Claws",)), ("Ann", ("Strength", "Brawl"))):
        form.set_roller(stage.id(name))
        assert form.request.terms == terms


def test_a_pool_from_a_card_is_taken_whole(stage):
    form = RollForm(stage.play(*TWO, game="vtm"))
    request = PoolRequest(("Dexterity", "Brawl"), frozenset({"sight"}), difficulty=7, bonus=-1, shift=1)
    form.set_mode(Mode.EXTENDED)
    form.set_up(stage.id("Bo"), request)
    assert (form.who, form.request, form.mode) == (stage.id("Bo"), request, Mode.SIMPLE)
    form.set_roller(stage.id("Ann"))
    assert form.request == PoolRequest(request.terms, request.tags)


def test_the_form_starts_over_each_turn_and_lets_go_of_those_who_leave(stage):
    form = RollForm(stage.play("add Ann", "start"))
    form.toggle_tag("rote")
    form.update()
    assert "rote" in form.request.tags
    stage.given("next")
    form.update()
    assert "rote" not in form.request.tags
    form.toggle_tag("rote")
    form.update()
    assert "rote" in form.request.tags
    stage.given("add Bo pc", "add Cy pc")
    form.set_roller(stage.id("Bo"))
    form.set_mode(Mode.CONTESTED)
    form.rival = stage.id("Bo")
    form.update()
    assert (form.who, form.rival) == stage.ids("Bo", "Ann")
    stage.given("remove Bo")
    form.update()
    assert form.who == stage.id("Ann")


def test_bare_dice_run_from_none_to_a_hundred(stage):
    form = RollForm(stage.play())
    for more, dice in ((-9, "0"), (50, "50"), (49, "99"), (5, "100")):
        form.dice.add_dice(more)
        form.update()
        assert (form.request.terms, form.request.bonus) == ((dice,), 0)


def test_the_situation_menu_sets_one_thing_and_marks_what_is_set(stage):
    stage.play(game="vtm")
    choices, changed, menu = numbers.roll_choices(stage.table, None), [], Menu(stage.window)
    request = PoolRequest((), frozenset({"sight"}), 1, 20, actions=2, nth=2)
    assert situation.summary(choices, request) == "sight, medium, 20 yd, 2 of 2"
    assert situation.summary(choices, PoolRequest(())) == "kind of roll"
    situation.fill(menu, choices, request, changed.append)
    for *path, checked, change in (
        ("Sight", True, {"tags": frozenset()}),
        ("Social", False, {"tags": frozenset({"sight", "social"})}),
        ("Range", "Medium", True, {}),
        ("Range", "Long", False, {"range": 2}),
        ("Distance", "Close by", False, {"yards": 0}),
        ("Distance", "100 yards", False, {"yards": 100}),
        ("Several actions", "One action", False, {"actions": 1, "nth": 1}),
        ("Several actions", "2 actions", "Action 1 of 2", False, {"nth": 1}),
        ("Several actions", "5 actions", "Action 5 of 5", False, {"actions": 5, "nth": 5}),
        ("Trying again", "After 4 failed", False, {"retries": 4}),
        ("While moving", "7 yards", False, {"moved": 7}),
    ):
        action = entries(*path[:-1], menu=menu)[path[-1]]
        assert action.isChecked() == checked
        action.trigger()
        assert changed.pop() == request._replace(**change)
    for lacking, last in (({"splits": False, "vehicles": ()}, "Distance"), ({"ranges": ()}, "Social")):
        situation.fill(menu := Menu(stage.window), choices._replace(**lacking), request, changed.append)
        assert list(entries(menu=menu))[-1] == last


def test_the_roll_tabs_menus_and_switches_reach_its_form(stage):
    panel = stage.show(RollPanel(stage.play(*TWO)))
    form, (first, second) = panel.form, panel._term_buttons
    panel.presets.click()
    stage.run("Sneak")
    assert (first.accessibleName(), panel.situation.text()) == ("Trait 1: Dexterity", "moving  ▾")
    first.click()
    assert ("Nothing" in entries(), list(entries("A number of dice"))) == (False, [str(n) for n in range(1, 16)])
    close_menu()
    second.click()
    stage.run("Nothing")
    assert form.request == PoolRequest(("Dexterity",))
    panel.situation.click()
    stage.run("Sight")
    named(panel, "Willpower").click()
    assert (form.request.tags, panel.share.isEnabled()) == ({"sight", "willpower"}, False)
    panel.roll()
    assert (named(panel, "Willpower").isChecked(), panel.share.isEnabled()) == (False, True)
    choose_value(panel.who, 0)
    assert (form.who, panel.presets.isVisible(), "Willpower" in controls(panel)) == (None, False, False)


def test_an_extended_roll_takes_a_goal_still_being_typed_and_can_be_given_up(stage):
    panel = stage.show(RollPanel(stage.play(*TWO)))
    choose_value(panel.mode, "extended")
    assert not panel.rival.isVisible()
    fill(panel.goal.field, "12")
    panel.foot.result.setText("1")
    panel.roll()
    assert any("1 of 12" in label for label in labels(panel))
    assert numbers.roll_choices(stage.table, stage.id("Bo")).tallies == []
    named(panel, "Give it up").click()
    assert "Give it up" not in controls(panel)
    choose_value(panel.mode, "contested")
    assert [one.isVisible() for one in (panel.rival, panel.rival.difficulty, panel.goal)] == [True, False, False]


def test_a_hidden_roll_tab_still_starts_over(stage):
    panel = stage.show(RollPanel(stage.play(*TWO)))
    panel.foot.more.click()
    panel.hide()
    stage.select("Bo")
    stage.select("Ann")
    panel.show()
    assert panel.form.request.bonus == 0


def test_a_game_without_dice_has_nothing_to_roll_with(stage):
    panel = stage.show(RollPanel(stage.play("add Ann", game="ap")))
    foot = panel.foot
    assert not any(one.isVisible() for one in (panel.mode, panel.share, foot.go, foot.more, foot.fewer, foot.result))


def test_the_foot_edits_its_entry_and_shows_only_what_applies(stage):
    entry = DiceEntry()
    foot = stage.show(RollControls(stage.play(), entry, "Roll", lambda: None))
    changes = heard(foot.changed)
    for difficulty, by, shift in ((7, 2, 2), (9, -1, 1)):
        foot.show_pool(None, PoolView("chance die", difficulty=difficulty, risk="2% botch", problem="No."))
        foot.difficulty.step(by)
        assert entry.shift == shift
    assert {"Chance die", "2% botch", "No."} <= set(labels(foot))
    for flipped in ({"a"}, set()):
        foot.parts.flipped.emit("a")
        assert entry.flipped == flipped
    assert len(changes) == 4
    foot.show_pool(None, PoolView("3 dice", difficulty=6, difficulty_unknown=True))
    assert (foot.difficulty.isEnabled(), foot.difficulty.field.text()) == (False, "?")
    foot.show_pool(None, PoolView(""), rolls=False)
    assert [one.isVisible() for one in (foot.difficulty, foot.more, foot.result, foot.go)] == [False] * 3 + [True]


def written(stage, name, key):
    return next(one.written for one in sheet.sheet(stage.table, stage.id(name)).traits if one.key == key)


def test_the_sheet_writes_to_all_the_selected_and_renames_only_the_first(stage):
    panel = stage.show(SheetPanel(stage.play(*TWO)))
    assert "Changes go to all 1." not in labels(panel)
    stage.select("Ann", "Bo")
    assert "Changes go to all 2." in labels(panel)
    dots = panel._dots["wits"]
    for rating in (3, 2):
        click(dots)
        assert (written(stage, "Ann", "wits"), written(stage, "Bo", "wits"), dots.value) == (rating,) * 3
    fill(panel.field("name"), "Al\n")
    assert stage.names == ["Al", "Bo"]
    choose_value(panel._pickers["kind"], "ghost")
    assert sheet.sheet(stage.table, stage.id("Bo")).words[0].value == "ghost"


def test_half_typed_text_goes_to_the_one_it_was_typed_for(stage):
    panel = stage.show(SheetPanel(stage.play(*TWO)))
    fill(panel.field("wits"), "4")
    stage.select("Bo")
    assert (written(stage, "Ann", "wits"), written(stage, "Bo", "wits"), panel.field("wits").text()) == (4, None, "")
    fill(panel.notes, "owes")
    stage.select("Ann")
    assert [sheet.sheet(stage.table, who).writing["notes"] for who in stage.ids("Ann", "Bo")] == ["", "owes"]
    fill(panel.field("wits"), "0")
    stage.session.save_edits()
    assert (written(stage, "Ann", "wits"), panel.field("wits").text()) == (0, "0")
    stage.given("set Ann ambidextrous=1 hidden=yes")
    click(named(panel, "Fold or unfold At the table"))
    assert sorted(one.text() for one in shown(panel, Switch) if one.isChecked()) == [
        "Ambidextrous",
        "Hidden from the players",
    ]
    stage.given("remove Ann,Bo")
    assert labels(panel) == ["Add somebody, and their sheet shows here."]


def test_pools_and_counters_are_added_and_removed_on_the_sheet(stage):
    panel = stage.show(SheetPanel(stage.play("add Ann")))
    click(named(panel, "Fold or unfold Named pools and counters"))
    choose_value(named(panel, "Kind of roll"), "attack")
    for title, name, value, told in (
        ("Named pools", "Claws", "7 +1L", "7 · attack · +1L"),
        ("Counters", "Luck", "2/3", "2/3"),
    ):
        first, second = named(panel, f"{title}: name"), named(panel, f"{title}: value")
        first.setText(name)
        second.setText("many")
        second.returnPressed.emit()
        assert first.text() == name
        second.setText(value)
        second.returnPressed.emit()
        assert (first.text(), second.text(), told in labels(panel)) == ("", "", True)
        named(panel, f"Remove {name}").click()
        assert name not in labels(panel)


def test_a_trait_is_labelled_as_the_shown_sheet_calls_it(stage):
    panel = stage.show(SheetPanel(stage.play("add Ann", 'add Bo road="Path of Night"', game="vtm")))
    for heading in shown(panel, Button):
        if heading.accessibleDescription() == "folded":
            heading.click()
    for name in ("Ann", "Bo"):
        stage.select(name)
        traits = sheet.sheet(stage.table, stage.id(name)).traits
        assert {one.name for one in traits if not one.switch} <= set(labels(panel))


def test_a_traits_popover_follows_changes_until_its_owner_leaves(stage):
    stage.show(Field("Other"))
    stage.play("add Ann defense=3")
    TraitPopover(stage.session, stage.window, stage.ids("Ann"), "defense").open_at(QRect(QPoint(), QPoint()))
    stage.given("set Ann defense=5")
    assert (stage.popover.title.text(), stage.popover.field.text()) == ("Ann: Defense 5", "5")
    stage.given("remove Ann")
    assert stage.popover is None


def ask(stage, *lines, game="cofd"):
    strips = Prompts(stage.play(*lines, game=game), stage.window)
    stage.other = Field("Other")
    stage.show(stage.other, strips)
    return strips


def focus():
    settle()
    return QApplication.focusWidget().accessibleName()


def test_typed_initiative_outlasts_other_answers_and_the_focus_goes_round(stage):
    strips = ask(stage, *PLAYERS)
    assert not strips.isVisible()
    stage.given("start")
    assert focus() == "Ann's initiative"
    write("\n")
    assert (len(strips.fields), stage.notices) == (3, [])
    released = heard(stage.session.navigation.focus_released)
    strips.fields[0].setText("1")
    fill(strips.fields[1], "5\n")
    assert (focus(), strips.fields[0].text()) == ("Cy's initiative", "1")
    write("7\n")
    assert (focus(), released) == ("Ann's initiative", [])
    write("\n")
    assert (len(released), strips.isVisible()) == (1, False)


def test_roll_all_keeps_what_is_typed_and_asks_for_what_it_lacks(stage):
    strips = ask(stage, "add Ann pc", "add Bo pc", "start")
    strips.fields[0].setText("40")
    named(strips, "Roll all").click()
    assert stage.popover.title.text().startswith("Bo: Initiative")
    write("3\n")
    named(strips, "Roll all").click()
    assert stage.row("Ann").initiative == "40"
    assert 4 <= int(stage.row("Bo").initiative) <= 13


def test_a_latecomers_initiative_leaves_a_field_its_focus(stage):
    strips = ask(stage, *TWO, "start", "next")
    stage.other.setFocus()
    stage.given("add Jun pc")
    assert (focus(), len(strips.fields)) == ("Other", 1)


@pytest.mark.parametrize("yields", [True, False])
def test_a_new_question_takes_the_focus_only_from_a_field_that_yields(stage, yields):
    ask(stage, "add Jun pc", "add Thug")
    stage.other.yields_to_questions = yields
    stage.other.setFocus()
    stage.given("apply poison to Jun")
    assert focus() == ("Jun's result" if yields else "Other")


def test_faces_without_the_traits_open_the_pool_and_skipping_ignores_what_is_typed(stage):
    strips = ask(stage, "add Jun pc", "apply poison to Jun toxicity=3")
    named(strips, "Roll").click()
    assert (isinstance(stage.popover, QuestionPopover), focus()) == (True, "Stamina")
    strips.fields[0].setText("five")
    named(strips, "Skip").click()
    assert (strips.fields, stage.popover) == ([], None)
    assert not stage.session.recent_rolls


@pytest.mark.parametrize(("game", "steppers"), [("cofd", 1), ("vtm", 2)])
def test_a_waiting_pool_is_tuned_from_its_size(stage, game, steppers):
    strips = ask(
        stage,
        "add Jun pc strength=4 dexterity=4 brawl=3",
        "add Thug",
        "init Jun 99",
        "init Thug 1",
        "start",
        "attack Jun Thug",
        "next",
        game=game,
    )
    asked = strips.shown.strip.asks[0]
    named(strips, asked.note).click()
    found = shown(stage.popover, Stepper)
    for by, stepper in enumerate(found, 1):
        stepper.step(by)
    tuning = prompts.tuning(stage.table, asked.prompt)
    assert (len(found), tuning.bonus, tuning.shift) == (steppers, 1, 2 * (steppers - 1))
    for flipped in ({"wounds"}, set()):
        stage.popover._parts.flipped.emit("wounds")
        assert prompts.tuning(stage.table, asked.prompt).flipped == flipped


@pytest.mark.parametrize("button", ["Keep going", "Stop here"])
def test_time_that_stopped_goes_on_or_is_given_up(stage, button):
    strips = ask(stage, "add Jun pc stamina=2 resolve=2", "apply poison to Jun toxicity=1 every=hour")
    stage.given("wait 90 minutes")
    assert [one.kind for one in strips.strips] == ["roll", "waiting"]
    stage.given("answer Jun skip")
    clock = stage.table.state.scene.clock
    named(strips, button).click()
    assert stage.table.state.scene.clock - clock == (1800 if button == "Keep going" else 0)
    assert not strips.isVisible()
