"""Effects' popovers and drops, the tray, the places and the log, each without the rest of the window."""

import pytest
from driver import click, hover, named, press, right_click, settle, shown, write
from lone_panels import choose_value, close_menu, controls, entries, heard, labels, let_go, staged
from PySide6.QtCore import QPoint, QRect

from core.views import effects, players, sheet
from gui.features.card_tray import TileButton, Tray
from gui.features.effects import drop_actions
from gui.features.effects.drop_site import PreviewBubble
from gui.features.effects.popover import last_used, open_chip
from gui.features.log import Log
from gui.features.places import Places
from gui.state.settings import DROPS_HIDDEN
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.dragging import DragPayload


@pytest.fixture
def stage(started, qtbot, tmp_path):
    with staged(qtbot, tmp_path) as made:
        yield made


def places(stage, *lines, game="cofd"):
    stage.places = stage.show(Places(stage.play(*lines, game=game)))


def put(stage, card, *names):
    drop_actions.place(stage.session, stage.window, card, stage.ids(*names), QPoint())
    settle()
    return stage.popover


def opened(stage, name, style="personal"):
    open_chip(stage.session, stage.window, next(one for one in stage.holder(name).chips if one.style == style), QRect())
    settle()
    return stage.popover


def test_only_a_strength_opens_a_popover(stage):
    places(stage, "add Ann")
    cards = [f"cofd/{name}" for name in ("knife", "sap", "baton", "chain", "rapier")]
    assert not any(put(stage, card, "Ann") for card in (*cards, cards[2]))


def test_a_drop_remembers_its_strength_and_can_be_hidden_by_default(stage):
    places(stage, "zone Roof")
    stage.session.settings.set(DROPS_HIDDEN, True)
    form = put(stage, "cofd/earthquake", "Roof")
    assert not {"End it", "Note on the chip"} & set(controls(form))
    form.controls["severity"].step(1)
    severity = form.controls["severity"].value
    assert players.all_hidden(stage.table, stage.holder("Roof").chips[0].effects)
    assert last_used(stage.session, "cofd/earthquake")["severity"] == severity
    assert put(stage, "cofd/earthquake", "Whole scene").controls["severity"].value == severity


def test_a_chips_changes_are_one_step_of_their_own(stage):
    places(stage, "add Ann hp=10", "apply burning to Ann stacks=2", game="ap")
    before, form = stage.texts("Ann"), opened(stage, "Ann")
    assert "Keep or edit as a card…" not in controls(form)
    assert "Spare them this" not in controls(form)
    named(form, "Raise: Stacks").click()
    form.note.setText("oil")
    form.note.returnPressed.emit()
    choose_value(form.timer.unit, "turns")
    shown(form, Switch)[-1].click()
    (chip,) = stage.row("Ann").chips
    strength = effects.strength(stage.table, chip.card, chip.holders)
    assert (chip.stacks, strength.note, "3" in strength.timer) == (3, "oil", True)
    assert players.all_hidden(stage.table, chip.effects)
    stage.given("undo")
    assert stage.texts("Ann") == before
    form = opened(stage, "Ann")
    named(form, "End it").click()
    assert stage.texts("Ann") == []


def test_a_places_effect_spares_one_person_and_is_not_ended_from_their_row(stage):
    places(stage, "add Ann", "add Bo", "zone Roof", "move Ann,Bo to Roof", "apply ice to Roof")
    form = opened(stage, "Ann", "reached")
    assert (stage.session.navigation.card, "End it" in controls(form)) == ("cofd/ice", False)
    named(form, "Spare them this").click()
    assert [len(stage.texts(name)) for name in ("Ann", "Bo", "Roof")] == [0, 1, 1]
    assert [[name for _, name in effects.spared_from(stage.table, who)] for who in stage.ids("Ann", "Bo")] == [
        ["Ice"],
        [],
    ]


def test_a_groups_chip_acts_for_every_bearer(stage):
    places(stage, "add Rat x2 group", "apply knocked-down to Rat")
    (_, label), *_ = effects.strength(stage.table, "cofd/knocked-down", stage.ids("Rat 1")).actions
    named(opened(stage, "Rat ×2"), label).click()
    assert not any("Knocked Down" in chip for chip in stage.texts("Rat ×2"))


def test_a_counter_stays_in_range_is_one_step_and_can_be_removed(stage):
    places(stage, "add Ann", "counter Ann Luck 2/3")
    form = opened(stage, "Ann", "counter")
    for by, text in ((5, "Luck 3/3"), (-9, "Luck 0/3")):
        form.stepper.step(by)
        assert stage.texts("Ann") == [text]
    stage.given("undo")
    assert stage.texts("Ann") == ["Luck 2/3"]
    named(opened(stage, "Ann", "counter"), "Remove").click()
    assert sheet.sheet(stage.table, stage.id("Ann")).counters == {}


@pytest.mark.parametrize("public", [True, False])
def test_an_improvised_effect_has_a_name_a_timer_and_is_private_unless_shown(stage, public):
    places(stage, "add Ann")
    form = put(stage, drop_actions.YOUR_OWN, "Ann")
    form.shown.setChecked(public)
    choose_value(form.timer.unit, "turns")
    write("  \n")
    (chip,) = stage.row("Ann").chips
    assert (chip.text.startswith("Effect"), "3 turns" in chip.text) == (True, True)
    assert players.all_hidden(stage.table, chip.effects) != public
    assert "Keep or edit as a card…" in controls(opened(stage, "Ann"))


def test_a_forged_weapon_takes_its_kind_and_numbers(stage):
    places(stage, "add Ann")
    form = put(stage, drop_actions.OWN_GEAR, "Ann")
    choose_value(form.kind, "firearm")
    for stepper, by in zip(form.findChildren(Stepper), (-2, 0, 0, 6), strict=True):
        stepper.step(by)
    write("\n")
    (chip,) = stage.row("Ann").chips
    weapon = stage.table.state.card(chip.card).weapon
    assert (chip.text, weapon.style, weapon.initiative) == ("Weapon · 6", "firearm", -2)


def test_someone_from_the_cast_lands_in_the_zone_in_the_number_asked(stage):
    places(stage, "zone Roof")
    let_go(DragPayload(cast="stock/Thug", count=3, group=True), stage.place("Roof"))
    let_go(DragPayload(cast="stock/Bouncer", count=2), stage.place("Roof"))
    assert sorted(stage.names) == ["Bouncer 1", "Bouncer 2", "Thug ×3"]
    assert stage.place("Roof").accessibleName() == "Roof · 5 here"
    let_go(DragPayload(cast="stock/Nobody"), stage.place("Roof"))
    assert stage.notices[-1].text == drop_actions.GONE


def test_the_preview_follows_the_pointer_and_the_chronicle(stage):
    places(stage, "add Ann", "zone Roof")
    ice = DragPayload(card="cofd/ice")
    hover(ice, stage.place("Roof"))
    bubble = stage.window.findChild(PreviewBubble)
    assert "Reaches 0 now" in bubble.lines.text()
    let_go(DragPayload(people=stage.ids("Ann")), stage.place("Roof"))
    assert not bubble.isVisible()
    hover(ice, stage.place("Roof"))
    assert "Reaches 1 now" in bubble.lines.text()
    hover(DragPayload(card=drop_actions.OWN_GEAR), stage.place("Roof"))
    assert bubble.title.text() == "Your own"


def test_a_dropped_power_is_aimed_at_those_there_or_opens_its_form(stage):
    places(stage, "add Ann celerity=1 dementation=1", "add Bo", "zone Roof", "move Bo to Roof", game="vtm")
    session, (ann, bo, roof, whole) = stage.session, stage.ids("Ann", "Bo", "Roof", "Whole scene")
    cases = (("vtm/passion", roof), ("vtm/passion", whole), ("vtm/celerity", bo))
    assert [drop_actions.use_for(session, ann, card, (at,)).targets for card, at in cases] == [(bo,), (), ()]
    forms = heard(session.navigation.power_requested)
    for card in ("vtm/passion", "vtm/command"):
        let_go(DragPayload(card=card, user=ann), stage.place("Roof"))
    assert forms == [(ann, "vtm/passion", (bo,))]


def test_a_zones_menu_moves_shelters_renames_and_removes(stage):
    places(stage, "add Ann")
    right_click(stage.scene)
    assert "Remove the zone" not in entries()
    assert not entries()["Move the selected here"].isEnabled()
    close_menu()
    click(stage.places.add)
    write("\n")
    stage.select("Ann")
    shelter = "Sheltered from the scene's effects"
    for entry, title in (("Move the selected here", "1 here"), (shelter, "sheltered · 1 here"), (shelter, "1 here")):
        right_click(stage.place("Zone 1"))
        stage.run(entry)
        assert stage.place("Zone 1").accessibleName() == f"Zone 1 · {title}"
    right_click(stage.place("Zone 1"))
    stage.run("Rename…")
    write("Roof\n")
    right_click(stage.place("Roof"))
    stage.run("Remove the zone")
    assert [box.accessibleName() for box in stage.places.boxes.values()] == ["Whole scene"]


@pytest.mark.parametrize("key", ["Delete", "Backspace"])
def test_a_places_chip_opens_and_ends_by_key(stage, key):
    places(stage, "apply ice to scene")
    chip = named(stage.scene, stage.texts("Whole scene")[0])
    assert "Drop a hazard here for everyone" not in labels(stage.scene)
    chip.setFocus()
    press("Return")
    assert stage.popover.title.text().startswith("Ice on")
    press("Escape")
    click((chip, QPoint(5, 5)))
    assert stage.popover
    press("Escape")
    chip.setFocus()
    press(key)
    assert "Drop a hazard here for everyone" in labels(stage.scene)


def test_the_tray_keeps_its_order_after_a_drop_and_puts_favorites_first(stage):
    tray = stage.show(Tray(stage.play("add Ann", "add Bo")))

    def names():
        settle()
        return [tile.accessibleName() for tile in shown(tray, TileButton)]

    before = names()
    put(stage, "cofd/ice", "Whole scene")
    assert names() == before
    stage.select("Ann")
    named(tray, "Ice").click()
    assert list(entries()) == ["On the whole scene", "On Ann", "On Bo", "Favorite"]
    stage.run("Favorite")
    assert (names()[:3], names()[-1]) == (["Ice", *before[:2]], "Your own effect")
    tray.toggle_favorite("cofd/ice")
    assert names() == before
    tray.tabs.choose("Gear")
    stage.select("Ann", "Bo")
    named(tray, "Your own weapon or armor").click()
    assert ("On the 2 selected" in entries(), "Favorite" in entries()) == (True, False)
    close_menu()
    assert Tray(stage.session).tabs.value == "Gear"
    tray.fold()
    assert (names(), tray.tabs.isVisible()) == ([], False)
    tray.fold()
    assert names()


def test_the_log_takes_cards_for_the_scene_but_not_rows(stage):
    log = stage.show(Log(stage.play("add Ann", "zone Roof", "move Ann to Roof")))
    target = log.viewport(), QPoint(30, 30)
    hover(DragPayload(people=stage.ids("Ann"), row=stage.id("Ann")), target)
    assert not stage.session.selection.aimed
    let_go(DragPayload(card="cofd/ice"), target)
    let_go(DragPayload(cast="stock/Thug"), target)
    assert (len(stage.texts("Whole scene")), "Thug" in stage.names) == (1, True)


def test_the_log_fills_its_height_reads_on_at_the_end_and_returns_to_the_news(stage):
    log = stage.show(Log(stage.play("add Ann", *["damage Ann 1 bashing", "heal Ann 1"] * 25)))
    bar, everything = log.verticalScrollBar(), len(stage.table.log(1000))
    assert 20 < log.document().blockCount() < everything
    bar.setValue(bar.maximum())
    assert log.document().blockCount() == everything
    stage.given("add Bo")
    assert bar.value() == 0
