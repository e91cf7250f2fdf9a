from types import SimpleNamespace
from unittest.mock import patch

import pytest
from driver import named, settle, shown, write
from feature_stage import labels, staged
from PySide6.QtCore import QRect

from core.card_draft import CardDraft
from core.chronicle import CommandResult
from core.file_actions import packs
from core.views import reference
from gui.features.own_rules.editor import Editor
from gui.features.own_rules.packs import BookPopover, PacksPopover
from gui.widgets import file_dialogs
from gui.widgets.choosers import Stepper, Switch
from gui.widgets.controls import Button


@pytest.fixture
def stage(started, table):
    with staged(table) as made:
        yield made


def editing(stage, card="", as_copy=False):
    draft = CardDraft.of(stage.table, card, as_copy) if card else CardDraft.blank(stage.table)
    Editor(stage.session, stage, draft).open()
    return stage.popover


def pick(picker, words):
    picker.setCurrentText(words)
    assert picker.currentText() == words
    picker.picked.emit()


def controls(editor):
    settle()
    return {one.accessibleName() for one in shown(editor)}


def add(editor, what):
    next(one for one in shown(editor, Button) if f"Add this {what}" in one.toolTip()).click()


def switch(parent, words):
    settle()
    return next(one for one in shown(parent, Switch) if one.text() == words)


def test_a_ruling_keeps_its_name_and_a_copy_needs_one(stage):
    ruling = editing(stage, "cofd/ice")
    assert (ruling.title.text(), ruling.name.isEnabled(), ruling.kind.isEnabled()) == (
        ("Table ruling: Ice", False, False)
    )
    assert "Ruling" in labels(ruling)
    copy = editing(stage, "cofd/ice", as_copy=True)
    assert (copy.title.text(), copy.kind.isEnabled(), "Text" in labels(copy)) == ("Your own card", True, True)
    copy.name.textEdited.emit("")
    assert (copy.save.isEnabled(), bool(copy.problem.text())) == (False, True)
    write("Oil")
    assert (copy.save.isEnabled(), copy.problem.text(), copy.card_title.text()) == (True, "", "Oil")
    named(copy, "Summary").textEdited.emit("Slick")
    assert "Slick" in copy.browser.toPlainText()


def test_each_kind_of_card_has_its_own_lines(stage):
    editor = editing(stage)
    draft, lines = editor.draft, {"Weapon", "Power", "Onlookers", "Modifier"}
    assert lines & set(labels(editor)) == {"Onlookers", "Modifier"}
    pick(editor.kind, "Weapon")
    assert {"Weapon", "Power", "Onlookers"} & set(labels(editor)) == {"Weapon"}
    assert named(editor, "Damage").currentText() == "lethal"
    pick(named(editor, "Style"), "thrown")
    pick(named(editor, "Damage"), "bashing")
    assert (draft.get(("weapon", "style")), draft.get(("weapon", "kind"))) == ("thrown", "bashing")
    pick(editor.kind, "Power")
    for number, trait, pool in ((2, "Wits", ["Wits"]), (1, "Resolve", ["Resolve", "Wits"])):
        pick(named(editor, f"Trait of the power {number}"), trait)
        assert draft.get(("power", "pool")) == pool
    pick(editor.kind, "Plain card")
    assert not lines & set(labels(editor))
    assert "None: it is only read, or only a reminder." in labels(editor)


def test_a_gift_is_given_paid_contested_and_inflicts_its_condition(stage):
    table = stage.table
    for line in ("add Wolf kind=werewolf primal-urge=1 presence=3 intimidation=2", "add Prey pc composure=2"):
        assert table.do(line).ok
    editor = editing(stage)
    write("Cold Stare")
    pick(editor.kind, "Power")
    named(editor, "Discipline or Gift").setText("Gift of Dread")
    for name, words in {
        "Trait of the power 1": "Presence",
        "Trait of the power 2": "Intimidation",
        "What opposes it": "contested by",
        "The target's trait": "Composure",
        "What it inflicts": "Shaken",
        "How long that lasts": "for the scene",
        "Give it to": "Wolf",
    }.items():
        pick(named(editor, name), words)
    named(editor, "Raise: Essence").click()
    editor.save.click()
    before = table.do("get Wolf essence").data["value"]
    assert table.do("use Wolf cold stare on Prey successes=2").data["dice"] == 6
    assert table.do("answer Prey successes=1").data["dice"] == 2
    assert table.do("get Prey effects").data["value"] == ["Shaken"]
    assert table.do("get Wolf essence").data["value"] == before - 1
    assert "takes Gift of Dread 1" in table.do("add Cub").text + table.do("use Cub cold stare on Prey").text


def test_onlookers_switches_each_set_their_own_flag(stage):
    editor = editing(stage)
    draft, was = editor.draft, editor.perceived.isChecked()
    editor.perceived.click()
    assert draft.get(("perceived",), False) is not was
    switch(editor, "Cannot see its bearer").click()
    assert (draft.conceals("presence"), draft.conceals("identity")) == (True, False)
    switch(editor, "Cannot see its bearer").click()
    switch(editor, "Cannot recognize its bearer").click()
    Editor(stage.session, stage, draft).open()
    assert [switch(stage.popover, f"Cannot {verb} its bearer").isChecked() for verb in ("see", "recognize")] == [
        False,
        True,
    ]


def test_rules_are_added_as_their_controls_stand_and_are_changed_and_removed(stage):
    editor = editing(stage)
    draft = editor.draft
    named(editor, "Name of a parameter").setText(" Depth ")
    add(editor, "parameter")
    assert ([label for _, label in draft.params()], draft.get(("effect", "param", 0, "max"))) == (["Depth"], 5)
    pick(named(editor, "Scales the modifier"), "× Depth")
    pick(editor.how, "to")
    with patch.object(draft, "add_modifier") as modifier, patch.object(draft, "add_trigger") as trigger:
        for _ in range(2):
            editor.add_modifier.click()
            assert modifier.call_args.args == (editor.subject.currentData(), "set", -2, "depth")
        pick(editor.when, "When it ends")
        pick(editor.pool[1], "Wits")
        editor.amount.less.click()
        editor.amount.more.click()
        editor.add_trigger.click()
        assert trigger.call_args.args == ("end", ["Wits"], editor.outcome.currentData(), 2, "")
    pick(named(editor, "Lasts"), "hours")
    add(editor, "duration")
    assert draft.get(("effect", "lasts")) == {"unit": "hours", "amount": 3}
    pick(named(editor, "Scales the modifier"), "flat")
    pick(editor.how, "by")
    before = {one.text for one in draft.pieces()}
    editor.add_modifier.click()
    settle()
    (piece,) = [one for one in draft.pieces() if one.text not in before]
    assert len(shown(editor, Stepper)) == 4 + sum(len(one.numbers) for one in draft.pieces())
    named(editor, f"Lower: {piece.text.partition(':')[0]} {piece.numbers[0].label}".strip()).click()
    assert draft.get(piece.numbers[0].path) == -3
    assert {one.text for one in draft.pieces()} <= set(labels(editor))
    named(editor, f"Remove: {piece.text}").click()
    assert ({one.text for one in draft.pieces()}, f"Remove: {piece.text}" in controls(editor)) == (before, False)


def test_a_pack_is_exported_installed_and_switched_off(stage, tmp_path):
    editing(stage).save.click()
    popover = PacksPopover(stage.session, stage)
    popover.open_at(QRect())
    for dialog, button, answer in (
        ("file_to_save", "Export this chronicle's cards…", tmp_path / "Mine"),
        ("file_to_open", "Install a pack…", tmp_path / "Mine.toml"),
    ):
        assert "None is installed." in labels(popover)
        stage.notices.clear()
        for chosen in (None, answer):
            with patch.object(file_dialogs, dialog, return_value=chosen):
                named(popover, button).click()
        assert [one.refusal for one in stage.notices] == [False]
    assert "None is installed." not in labels(popover)
    for on in (False, True):
        switch(popover, "Mine  (1)").click()
        assert packs.installed(stage.table)[0].on is switch(popover, "Mine  (1)").isChecked() is on
    faulty = SimpleNamespace(name="Bad", entries=[], on=True, file="bad", problems=[f"!{n}" for n in range(21)])
    with patch.object(packs, "installed", return_value=[faulty]):
        stage.given("add Ann")
    assert [one for one in labels(popover) if one.startswith("!")] == faulty.problems[:20]


def test_book_text_stays_open_until_it_is_kept(stage):
    def opened():
        BookPopover(stage.session, stage, reference.card(stage.table, "cofd/ice")).open_at(QRect())
        return stage.popover

    popover = opened()
    popover.words.setPlainText("Quoted")
    stage.given("add Ann")
    with patch.object(packs, "paste", return_value=CommandResult(False, "The disk is full.")):
        named(popover, "Keep").click()
    assert stage.popover is popover
    named(popover, "Keep").click()
    assert stage.popover is None
    assert opened().words.toPlainText() == "Quoted"
