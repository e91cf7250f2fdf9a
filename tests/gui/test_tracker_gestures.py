"""The tracker alone: its clicks, keys, menu, fields and drops."""

from itertools import combinations

import pytest
from driver import CTRL, LEFT, PLAIN, click, hover, leave, named, pick_up, press, right_click, settle, write
from lone_panels import close_menu, entries, heard, let_go, staged
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core import commands as c
from core.views import players, scene, tracker
from gui import theme
from gui.features.number_details import PointsPopover, TraitPopover
from gui.features.tracker import clicks, geometry
from gui.features.tracker.digits import PendingDigits
from gui.features.tracker.panel import Tracker
from gui.state.navigation import Tab

SHIFT = Qt.KeyboardModifier.ShiftModifier
THREE = ("add Ann willpower=5", "add Bo", "add Cy", "init Ann 9", "init Bo 6", "init Cy 3")
GANG = ("add Ann", "add Rat x3 group", "init Ann 9", "init Rat 5")
QUICK = ("add Ann celerity=2", "add Bo", "add Cy", "init Ann 9", "init Bo 6", "init Cy 3", "start", "use Ann celerity")
QUICK = ("option reroll-initiative=off", *QUICK, "next round")
RATS = "Rat ×3"


@pytest.fixture
def stage(started, qtbot, tmp_path):
    with staged(qtbot, tmp_path) as made:
        yield made


def track(stage, *lines, game="cofd"):
    panel = Tracker(stage.play(*lines, game=game))
    assert panel.isAncestorOf(panel.add_bar)
    stage.tracker = stage.show(panel)
    stage.tracker.view.setFocus()
    return stage.tracker.view


def outs(stage):
    return [member.out for member in stage.row(RATS).members]


def hint(stage, name, kind, number=0):
    spots = [spot for spot in stage.tracker.view.shape(stage.names.index(name)).spots if spot.kind == kind]
    return clicks.hint(stage.session, stage.row(name), spots[number])


def test_a_wound_worsens_twice_and_then_clears(stage):
    track(stage, "add Ann", "damage Ann 1 bashing")
    for wounds, then in (("L", "worsen"), ("A", "worsen"), ("", "clear")):
        assert f"Click to {then} it" in hint(stage, "Ann", "box")
        click(stage.spot("Ann", "box"))
        assert stage.wounds("Ann") == wounds
    assert hint(stage, "Ann", "box") == "Health: click to mark bashing up to here."
    right_click(stage.spot("Ann", "box"))
    assert "Remove" in entries()


def test_the_mark_after_a_track_takes_only_a_group_member_out(stage):
    track(stage, *GANG)
    for out, told in ((True, "mark out of the fight"), (False, "bring back")):
        assert hint(stage, RATS, "penalty", 1) == f"Rat 2: click to {told}."
        click(stage.spot(RATS, "penalty", 1))
        assert outs(stage) == [False, out, False]
    click(stage.spot("Ann", "penalty"))
    assert (stage.row("Ann").gone, stage.selected, hint(stage, "Ann", "penalty")) == (False, ["Ann"], "")


def test_a_dot_fills_up_to_itself_or_empties_from_itself(stage):
    track(stage, *THREE)
    for dot, left in ((2, "2/5"), (0, "0/5"), (3, "4/5"), (4, "5/5")):
        click(stage.spot("Ann", "dot", dot))
        assert stage.cell("Ann", "willpower") == left
    assert stage.selected == []
    assert hint(stage, "Ann", "dot") == "Willpower 5/5. Click to change it."
    assert hint(stage, "Ann", "cell").endswith("Click to see why.")


def test_what_is_on_paper_is_typed_in_where_it_shows(stage):
    track(stage, "add Jun pc paper=yes")
    for kind, trait in (("cell", "willpower"), ("paper", "health")):
        click(stage.spot("Jun", kind))
        write("6\n")
        assert stage.popover is None
        assert "6" in stage.get(f"Jun {trait}") or len(stage.row("Jun").members[0].boxes) == 6


def test_a_groups_number_is_explained_for_one_who_stands_and_set_for_all(stage):
    track(stage, *GANG, 'set "Rat 1" out=yes')
    click(stage.spot(RATS, "cell"))
    assert stage.popover.title.text().startswith("Rat 2: Defense")
    assert not stage.popover.field.hasFocus()
    stage.popover.field.setText("7")
    named(stage.popover, "Set").click()
    assert [stage.get(f'"Rat {n}" defense') for n in (2, 3)] == ["7", "7"]


def test_a_bar_opens_its_points_and_their_changes_are_one_step(stage):
    track(stage, "add Ann hp=10", "add Wren pc", "damage Ann 1", game="ap")
    click(stage.spot("Ann", "bar"))
    assert isinstance(stage.popover, PointsPopover)
    for by in (5, -2, -2):
        stage.popover.stepper.step(by)
    assert stage.row("Ann").members[0].points.text == "6/10"
    stage.given("undo")
    assert stage.row("Ann").members[0].points.text == "9/10"
    click(stage.spot("Wren", "bar"))
    assert isinstance(stage.popover, TraitPopover)
    write("20\n")
    assert stage.row("Wren").members[0].points.text == "20/20"


def test_a_game_of_hit_points_has_its_own_keys_and_menu(stage):
    track(stage, "add Ann hp=10", game="ap")
    stage.select("Ann")
    write("3d2lwt")
    assert (stage.row("Ann").members[0].points.text, stage.notices) == ("7/10", [])
    assert stage.session.navigation.tab == Tab.CARD
    bar = stage.tracker.add_bar
    assert (stage.tracker.titles.marks.isVisible(), bar._roll.isVisible(), stage.tracker.phases) == (False, False, None)
    assert hint(stage, "Ann", "initiative") == "Click to type the total."
    press("Return")
    assert not {"Roll initiative", "Lethal damage", "Bashing damage"} & set(entries())
    assert entries("Damage")["2"].text() == "2\t2 D"


def test_each_kind_of_chip_does_its_own_thing(stage):
    track(stage, *THREE, "equip Ann knife", "counter Ann Luck 2/3", "start", "delay Ann")
    click(stage.spot("Ann", "chip", 2))
    assert (stage.up, stage.popover.title.text()) == ("Bo", "Luck")
    press("Escape")
    assert hint(stage, "Ann", "chip") == "Click when they act."
    click(stage.cross("Ann", "Knife"))
    assert stage.session.navigation.card == "cofd/knife"
    stage.run("Knife (in hand)", "Put away")
    assert stage.texts("Ann") == ["holding", "Luck 2/3"]


def test_clicks_select_toggle_and_span(stage):
    view = track(stage, *THREE)
    for name, key, selected in (
        ("Cy", SHIFT, ["Cy"]),
        ("Ann", SHIFT, ["Cy", "Ann", "Bo"]),
        ("Ann", CTRL, ["Cy", "Bo"]),
        ("Ann", PLAIN, ["Ann"]),
        ("Bo", SHIFT, ["Ann", "Bo"]),
        ("Cy", CTRL, ["Ann", "Bo", "Cy"]),
    ):
        QTest.mouseClick(view.viewport(), LEFT, key, stage.spot(name)[1])
        assert stage.selected == selected
    QTest.mouseClick(view.viewport(), Qt.MouseButton.MiddleButton, PLAIN, stage.spot("Bo")[1])
    assert len(stage.selected) == 3
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, QPoint(50, 2000))
    assert stage.selected == []


def test_a_double_click_opens_the_sheet_only_from_a_name(stage):
    view = track(stage, *GANG)
    for spot, tab in ((("Ann", "box"), Tab.ROLL), (("Ann", "name"), Tab.SHEET), ((RATS, "member"), Tab.SHEET)):
        stage.session.navigation.tab = Tab.ROLL
        QTest.mouseDClick(view.viewport(), LEFT, PLAIN, stage.spot(*spot)[1])
        assert stage.session.navigation.tab == tab


def test_arrows_start_at_the_top_wrap_and_add_with_shift(stage):
    track(stage, *GANG)
    for key, selected in (("Up", ["Ann"]), ("Up", ["Rat 3"]), ("Down", ["Ann"]), ("Down", ["Rat 1"])):
        press(key)
        assert stage.selected == selected
    press("Shift+Down")
    assert stage.selected == ["Rat 1", "Rat 2"]
    press("Down")
    assert stage.selected == ["Rat 3"]


def test_keys_do_nothing_in_an_empty_scene(stage):
    track(stage)
    press("Down", "I", "3", "L", "Delete", "Return")
    assert (stage.notices, QApplication.activePopupWidget()) == ([], None)


def test_digits_are_the_amount_of_one_letter(stage):
    view = track(stage, *THREE)
    stage.select("Ann")
    write("910")
    assert view.findChild(PendingDigits).text() == "10"
    write("3")
    QTest.keyClick(view, Qt.Key.Key_Shift)
    QTest.keyClick(view, Qt.Key.Key_CapsLock)
    write("bb2h2w")
    assert (stage.wounds("Ann"), stage.cell("Ann", "willpower")) == ("BB", "3/5")
    assert not view.findChild(PendingDigits).isVisible()


@pytest.mark.parametrize("how", ["change", "selection", "Escape", "Delete", "Ctrl+L"])
def test_digits_are_forgotten_and_nothing_else_happens(stage, how):
    track(stage, *THREE)
    stage.select("Ann")
    write("3")
    if how == "change":
        stage.given("damage Bo 1")
    elif how == "selection":
        stage.select("Ann", "Cy")
    else:
        press(how)
    write("l")
    assert stage.wounds("Ann") == "L"


def test_digits_before_enter_or_space_are_dice(stage):
    track(stage, *THREE, "start")
    typed = heard(stage.session.navigation.dice_typed)
    write("3\n10 ")
    assert typed == [("3", True), ("10", False)]


def test_delete_takes_only_the_selected_and_does_not_repeat(stage):
    view = track(stage, *THREE, "start")
    press("Delete")
    stage.select("Bo")
    QApplication.sendEvent(view, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Delete, PLAIN, "", True))
    assert (len(stage.rows), stage.notices) == (3, [])
    press("Backspace")
    assert stage.names == ["Ann", "Cy"]
    stage.select("Cy")
    press("Escape")
    assert stage.selected == []


def test_letters_act_on_the_selected_members(stage):
    track(stage, *GANG, 'set "Rat 1" out=yes')
    stage.select("Rat 1", "Rat 2")
    for out in (True, False):
        write("o")
        assert outs(stage) == [out, out, False]
    targets = heard(stage.session.navigation.targets_requested)
    write("ts")
    assert (targets, stage.session.navigation.tab) == ([(stage.ids("Rat 1", "Rat 2"),)], Tab.SHEET)
    write("e")
    stage.run("Tilts", "Knocked Down")
    assert stage.row(RATS).chips[0].holders == stage.ids("Rat 1", "Rat 2")


def test_renaming_takes_one_member_or_the_whole_group(stage):
    view = track(stage, *GANG)
    for who, offered in ((["Rat 2"], "Rat 2"), (["Rat 1", "Rat 2", "Rat 3"], "Rat")):
        stage.select(*who)
        view.setFocus()
        press("F2")
        assert stage.popover.field.text() == offered
    write("Dog\n")
    assert "Dog ×3" in stage.names


def test_the_menu_offers_only_what_applies(stage):
    track(stage, *GANG)
    right_click(stage.spot("Ann"))
    assert not {"Move to", "Act now", "Delay", "Split off from the group"} & set(entries())
    assert list(entries("Aggravated damage")) == list("12345678")
    assert list(entries("Heal")) == [*"12345", "Everything", "Wake them up"]
    close_menu()
    stage.select("Ann", "Rat 1")
    right_click(stage.spot(RATS, "member"))
    assert (stage.selected, "Split off from the group" in entries()) == (["Ann", "Rat 1"], False)
    close_menu()
    right_click(stage.spot(RATS, "member", 1))
    stage.run("Split off from the group")
    assert sorted(stage.names) == ["Ann", "Rat 2", "Rat ×2"]


def test_the_menus_switches_show_their_state_and_go_both_ways(stage):
    track(stage, "add Ann")
    for entry, state in (
        ("Out of the fight", "gone"),
        ("Hidden from the players", "hidden"),
        ("Spared the scene's effects", "exempt"),
    ):
        for on in (False, True):
            right_click(stage.spot("Ann"))
            assert entries()[entry].isChecked() == on
            stage.run(entry)
            assert getattr(stage.row("Ann"), state) != on


def test_the_menu_heals_moves_copies_and_names(stage):
    track(stage, "add Ann stamina=4", "zone Roof", "damage Ann 8 bashing", "apply ice to scene")
    stage.given(c.ExemptFromEffect(effect=stage.holder("Whole scene").chips[0].effects[0], who=stage.ids("Ann")))

    def run(*path):
        right_click(stage.spot("Ann"))
        stage.run(*path)
        return stage.row("Ann")

    run("Heal", "2")
    assert stage.wounds("Ann") == "B" * 6
    run("Heal", "Everything")
    assert stage.wounds("Ann") == ""
    assert (run("Move to", "Roof").byline, run("Move to", "No zone").byline) == ("Roof", "")
    spared = int(stage.cell("Ann", "defense"))
    run("Put back under Ice")
    assert int(stage.cell("Ann", "defense")) < spared
    assert run("Roll initiative").initiative
    run("Name for the players…")
    write("Stranger\n")
    assert players.public_name(stage.table, stage.id("Ann")) == "Stranger"
    run("Add another like this")
    assert len(stage.rows) == 2


def test_only_those_yet_to_act_can_delay_and_only_past_later_rows(stage):
    track(stage, *THREE, "start", "next")
    for name, offered in (("Ann", {"Act now"}), ("Cy", {"Act now", "Delay"}), ("Bo", {"Delay"})):
        close_menu()
        right_click(stage.spot(name))
        assert {one for one in ("Act now", "Delay") if entries()[one].isEnabled()} == offered
    assert list(entries("Delay"))[1:] == ["After Cy"]
    stage.run("Delay", "After Cy")
    assert (stage.names, stage.up) == (["Ann", "Cy", "Bo"], "Cy")


def test_filling_a_blank_initiative_visits_only_the_other_blanks(stage):
    view = track(stage, "add Ann pc", "add Bo pc", "add Cy pc", "init Ann 9")
    click(stage.spot("Cy", "initiative"))
    write("4\n12\n")
    assert {row.name: row.initiative for row in stage.rows} == {"Ann": "9", "Bo": "12", "Cy": "4"}
    assert view.hasFocus() and not view.initiative.isVisible()


def test_initiative_takes_a_die_keeps_a_mistake_and_is_left_by_escape(stage):
    view = track(stage, *THREE, "set Bo initiative=1")
    stage.select("Bo")
    write("i")
    assert view.initiative.text() == "6"
    write("x\n\n")
    assert (view.initiative.text(), len(stage.notices)) == ("x", 2)
    press("Ctrl+A")
    write(" D7\n")
    assert (stage.row("Bo").initiative, view.initiative.text()) == ("8", "3")
    write("20")
    press("Escape")
    assert not view.initiative.isVisible()
    assert stage.row("Cy").initiative == "3"


def test_initiative_is_kept_when_the_focus_leaves_but_not_when_it_is_blank(stage):
    view = track(stage, *THREE)
    write("i")
    press("Backspace", "Return")
    write("20")
    stage.tracker.begin_adding()
    assert (stage.row("Ann").initiative, stage.row("Bo").initiative, stage.notices) == ("9", "20", [])
    assert not view.initiative.isVisible()


def test_declarations_go_up_the_list_past_the_fallen(stage):
    view = track(stage, *THREE, "start", "set Bo out=yes", game="vtm")
    phases = stage.tracker.phases.phases
    assert not phases.buttons["extra"].isEnabled()
    phases.choose("declare")
    assert phases.value == "declare"
    write("runs\nshoots\n")
    assert (stage.texts("Cy"), stage.texts("Ann"), phases.value) == (["runs"], ["shoots"], "resolve")
    click(stage.spot("Ann", "chip"))
    assert view.declaration.text() == "shoots"
    press("Backspace", "Return")
    assert (stage.texts("Ann"), view.declaration.isVisible()) == ([], False)


def test_the_phase_bar_shows_in_a_fight_and_sets_the_reroll(stage):
    track(stage, *THREE, game="vtm")
    bar = stage.tracker.phases
    assert not bar.isVisible()
    stage.given("start")
    for rerolls in (False, True):
        click(bar.reroll)
        assert (stage.table.state.option("reroll-initiative"), bar.reroll.isChecked()) == (rerolls, rerolls)


def test_extra_actions_are_pips_on_their_owners_row(stage):
    track(stage, *QUICK, game="vtm")

    def pips():
        return [extra.standing for extra in stage.row("Ann").extras]

    assert (stage.names, pips(), stage.row("Bo").extras) == (["Ann", "Bo", "Cy"], ["", ""], ())
    stage.given("next", "next", "next")
    assert (stage.up, pips(), stage.tracker.phases.phases.value) == ("Ann", ["active", ""], "extra")
    stage.given("next")
    assert (stage.up, pips()) == ("Ann", ["done", "active"])
    assert hint(stage, "Ann", "extras").startswith("1 of 2 extra actions left: Celerity")
    assert "1 of 2 extra actions left" in stage.row("Ann").sentence


def test_an_extra_action_that_is_taken_early_shows_as_used(stage):
    track(stage, *QUICK, game="vtm")
    for pips in (["", ""], ["done", ""]):
        stage.given("attack Ann Bo successes=0")
        assert [extra.standing for extra in stage.row("Ann").extras] == pips


def test_a_row_dropped_on_a_group_attacks_one_who_stands(stage):
    track(stage, *GANG, 'set "Rat 1" out=yes')
    attacks, ann = heard(stage.session.navigation.attack_requested), pick_up(stage.spot("Ann"))
    hover(ann, stage.spot(RATS))
    assert stage.session.selection.aimed == {stage.id("Rat 2")}
    leave(stage.spot(RATS))
    assert not stage.session.selection.aimed
    let_go(ann, stage.spot(RATS))
    let_go(ann, stage.spot(RATS, "member", 2))
    let_go(ann, stage.spot("Ann"))
    let_go(pick_up(stage.spot(RATS)), stage.spot("Ann"))
    let_go(pick_up(stage.spot(RATS, "member", 2)), stage.spot("Ann"))
    me, second, third = stage.ids("Ann", "Rat 2", "Rat 3")
    assert [one[:2] for one in attacks] == [
        (me, (second,)),
        (me, (third,)),
        (stage.row(RATS).ref, (me,)),
        (third, (me,)),
    ]
    assert (stage.session.selection.aimed, stage.notices) == (frozenset(), [])


def test_a_rows_lower_edge_puts_another_after_it(stage):
    view = track(stage, *THREE)
    edge = view.visualRect(view.model().index(1)).bottomLeft() + QPoint(60, -2)
    let_go(pick_up(stage.spot("Ann")), (view.viewport(), edge))
    assert stage.names == ["Bo", "Ann", "Cy"]


def test_without_attacks_the_whole_row_reorders(stage):
    track(stage, "add Ann", "add Bo", "init Ann 9", "init Bo 5", game="ap")
    let_go(pick_up(stage.spot("Bo")), stage.spot("Ann"))
    assert stage.names == ["Bo", "Ann"]


def test_a_drag_carries_the_selection_or_a_chip(stage):
    track(stage, *THREE, "apply knocked-down to Ann", "counter Ann Luck 2")
    stage.select("Ann", "Bo")
    assert pick_up(stage.spot("Cy")).people == stage.ids("Cy")
    assert pick_up(stage.spot("Ann", "chip", len(stage.texts("Ann")) - 1)).people == stage.ids("Ann", "Bo")
    let_go(pick_up(stage.spot("Ann", "chip", stage.chips("Ann").index("Knocked Down"))), stage.spot("Cy"))
    assert ["Knocked Down" in stage.chips(name) for name in ("Ann", "Cy")] == [False, True]


def test_the_list_scrolls_to_a_new_turn_and_otherwise_stays(stage):
    view = track(stage, "add Rat x30", "start")
    bar = view.verticalScrollBar()
    bar.setValue(bar.maximum())
    stage.given('damage "Rat 1" 1 bashing', "add Zed pc")
    assert bar.value() > 100
    stage.given("next")
    position = stage.names.index(stage.up)
    assert view.viewport().rect().contains(view.visualRect(view.model().index(position)).center())


def test_the_add_bar_fills_in_blanks_and_starts_over(stage):
    track(stage, "add Gray", c.NewScene(name="Roof"))
    bar = stage.tracker.add_bar

    def add(name):
        bar.name.setText(name)
        bar.name.returnPressed.emit()

    add(" gray ")
    assert (stage.row("Gray").pc, stage.row("Gray").members[0].paper, bar._roll.isVisible()) == (False, False, True)
    add("x2")
    assert (len(stage.rows), stage.row("Player 2").pc, bar.name.text()) == (3, True, "")
    bar.side.choose("foe")
    for name in ("", "Max2", "Dog ×2", "Bat x999"):
        add(name)
    assert {"Thug", "Max2", "Dog ×2"} <= set(stage.names)
    assert bar.name.text() == "Bat x999"
    click(bar._roll)
    assert not bar._roll.isVisible()
    assert type(bar)(stage.session).side.value == "foe"


@pytest.mark.parametrize("width", [560, 700, 1000, 1600])
def test_everything_on_a_row_can_be_clicked(stage, width):
    stage.play("add Ann willpower=10", "add Rat x7 group", "add Bo kind=ghost", "set Bo willpower=11")
    stage.given(*(f"apply {card} to Ann,Rat" for card in ("blinded", "deafened", "knocked-down")))
    columns = geometry.Columns.fitting(width, tracker.columns(stage.table))
    dots = {}
    for row in stage.rows:
        shape = geometry.shape_of(row, columns)
        spots = shape.spots
        assert [(a.kind, b.kind) for a, b in combinations(spots, 2) if a.area.intersects(b.area)] == []
        assert all(spot.area.right() < width and spot.area.bottom() < shape.height for spot in spots)
        assert all(shape.at(spot.area.center()) is spot for spot in spots)
        rest = [len(row.chips) - spot.index for spot in spots if spot.kind == "rest"]
        assert sum(spot.kind == "chip" for spot in spots) + sum(rest) == len(row.chips)
        dots[row.name] = sum(spot.kind == "dot" for spot in spots)
    assert dots == {"Ann": 10, "Bo": 0, "Rat ×7": 0}


def test_a_rows_color_says_who_is_up_selected_or_aimed_at(stage):
    view = track(stage, *GANG, "start", 'set "Rat 1" out=yes')

    def color(name):
        settle()
        return view.viewport().grab().toImage().pixelColor(stage.above(name)[1]).name()

    colors = theme.colors
    assert (color("Ann"), color(RATS)) == (colors.active.lower(), colors.panel.lower())
    stage.select("Rat 2")
    assert color(RATS) == colors.panel.lower()
    stage.select(*scene.people(stage.table).values())
    assert (color("Ann"), color(RATS)) == (colors.active.lower(), colors.selected.lower())
    stage.session.selection.aim(stage.ids("Ann", "Rat 2", "Rat 3"))
    assert color("Ann") == color(RATS) == colors.aimed.lower()
    stage.session.selection.aim(())
    stage.given("set Rat out=yes")
    assert color(RATS) != colors.aimed.lower()


def test_a_weapon_changes_the_initiative_at_once_and_leaves_the_row_in_place(stage):
    track(stage, *THREE, "start", "next round")
    before = stage.names
    stage.given(f"equip {before[0]} chainsaw")
    assert (stage.names, stage.row(before[0]).initiative) == (before, "3")
    assert [chip.text for chip in stage.row(before[0]).chips] == ["Chainsaw"]
