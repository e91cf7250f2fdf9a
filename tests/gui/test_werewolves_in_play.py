"""A werewolf, played with the pointer."""

from driver import click, named, press, shown, write
from PySide6.QtWidgets import QLabel

from core.commands import UsePower
from core.engine.turns import order
from core.games.cofd import disciplines
from core.views import powers, search
from gui.features.stat_card.entry_list import EntryList


def form_on_card(fight, name):
    view = fight.window.findChild(EntryList)
    index = view.model().index([one.entry.label for one in view.spots].index(name))
    return view.viewport(), view.visualRect(index).center()


def test_one_click_changes_form_and_weapons_and_is_one_step(empty):
    empty.given("add Ulf kind=werewolf strength=3 brawl=2", "add Bo kind=horror", "init Ulf 9", "init Bo 1", "start")
    click(named(empty.action_bar, "Gauru"))
    assert named(empty.action_bar, "Gauru").isChecked()
    assert named(empty.action_bar, "Claws").isChecked()
    click(form_on_card(empty, "Urhan"))
    assert named(empty.action_bar, "Bite").isChecked()
    assert [one.entry.label for one in empty.window.findChild(EntryList).spots if one.entry.is_on] == ["Urhan"]
    press("Ctrl+Z")
    assert named(empty.action_bar, "Gauru").isChecked()


def test_silver_is_offered_against_a_werewolf(empty):
    empty.given("add Bo strength=3", "add Ulf pc kind=werewolf", "init Bo 9", "init Ulf 1", "start")
    empty.given("set Ulf paper=no primal-urge=1 defense=2")
    click(empty.spot("Ulf"))
    click(named(empty.action_bar, "Silver"))
    write("2")
    press("Return")
    assert "2 aggravated" in empty.action_bar.result.accessibleName()


def rows(fight):
    play = fight.session.table.state
    return [order.slot_name(play, slot) for slot in order.slots(play)]


def test_a_new_form_moves_the_row_when_the_next_turn_begins(empty):
    empty.given("add Ulf kind=werewolf", "add Bo", "init Bo 9", "init Ulf 8", "start", "next")
    click(named(empty.action_bar, "Gauru"))
    assert rows(empty) == ["Bo", "Ulf"]
    empty.given("next")
    assert rows(empty) == ["Ulf", "Bo"]


def test_celerity_on_their_own_action_leads_only_the_next_turn(empty):
    empty.given("add Cel kind=vampire celerity=1", "add Bo", "init Bo 9", "init Cel 8", "start", "next")
    empty.given("use Cel celerity-first")
    assert rows(empty) == ["Bo", "Cel"]
    empty.given("next")
    assert rows(empty) == ["Cel", "Bo"]
    empty.given("next")
    assert rows(empty) == ["Bo", "Cel"]


def test_a_vampire_is_offered_the_disciplines_and_told_every_objection(empty):
    empty.given("add Cel kind=vampire", "set Cel celerity=1", *["use Cel celerity-speed"] * 10, "set Cel celerity=0")
    table = empty.session.table
    who = table.state.combatants[0].id
    groups = {one.group for one in powers.entries(table, who) if not one.is_for_other_kinds}
    assert groups == set(disciplines.NAMES)
    problem = powers.plan(table, UsePower(who=who, power="cofd/celerity-speed")).pool.problem
    assert "takes Celerity 1" in problem
    assert "0 Vitae left" in problem


def test_an_attack_after_shifting_leads_to_keeping_the_action(empty):
    empty.given("add Ulf kind=werewolf harmony=7", "add Bo", "init Ulf 9", "init Bo 1", "start", "shift Ulf gauru")
    assert "Keep action" in empty.session.do("attack Ulf Bo").text
    click(named(empty.action_bar, "Keep action: 1 Essence"))
    empty.given("attack Ulf Bo")


def test_a_paper_dodge_has_no_penalty_for_celerity(empty):
    empty.given("add Cel pc kind=vampire paper=yes", "set Cel celerity=2")
    play = empty.session.table.state
    parts, _ = play.rules.own_pool(play, play.combatants[0], "dodge")
    assert [part.operation for part in parts] == ["base"]


def test_the_answer_on_war_form_gives_its_duration(empty):
    hit = search.find(empty.session.table, "how long can I stay in war form")[0]
    assert any("Stamina + Primal Urge turns" in passage.text for passage in hit.answer)


def test_the_log_says_who_resisted_frenzy(empty):
    empty.given("add Nox pc kind=vampire")
    assert "Nox resists the frenzy" in empty.session.do("frenzy Nox successes=2").text


def test_the_cost_of_a_change_stands_beside_the_forms(empty):
    empty.given("add Ulf kind=werewolf", "add Bo", "init Ulf 9", "init Bo 1", "start")
    table = empty.session.table
    for harmony, cost in ((5, "free"), (7, "action or 1 Essence"), (9, "action and 1 Essence")):
        empty.given(f"set Ulf harmony={harmony}")
        assert cost in [label.text() for label in shown(empty.action_bar, QLabel)]
        assert ("Shift", cost) in [one.entry[:2] for one in empty.window.findChild(EntryList).spots]
        shift = next(one for one in powers.moves(table, empty.row("Ulf").ref) if one.label == "Shift")
        assert f"A change: {cost}" in [one.label for one in shift.submenu]
