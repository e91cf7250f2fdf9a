"""Only what changed is painted again, so what is on the screen must still be what painting everything gives."""

import pytest
from driver import Fight, settle
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from random_commands import Builder

from core import commands as c
from core.dice.sources import RandomDice
from core.samples import create_sample
from gui.features.search.results import ResultList
from gui.features.stat_card.entry_list import EntryList

COMMANDS = [
    c.NextTurn,
    c.NextTurn,
    c.NextTurn,
    c.Damage,
    c.Heal,
    c.ApplyEffect,
    c.AnswerPrompts,
    c.AddCombatants,
    c.RemoveCombatants,
    c.SetSheetEntries,
    c.MoveCombatants,
    c.SetInitiative,
]


@pytest.mark.parametrize("game", ["cofd", "vtm", "ap"])
def test_nothing_stale_is_left_on_the_screen(launch, tmp_path, game, monkeypatch):
    monkeypatch.setattr("core.chronicle.RandomDice", lambda _: RandomDice(1))
    create_sample(tmp_path / "Sample.chronicle", game).close()
    fight = Fight(launch(tmp_path / "Sample.chronicle"))
    window, session = fight.window, fight.session

    for number in range(25):
        builder = Builder(session.table, number)
        session.do(builder.command(builder.one(*COMMANDS)) if number % 6 else "undo")
        session.selection.select(builder.people()[: number % 3])
        window.toast.hide()
        settle()
        before = shown(fight.tracker.view)
        window.repaint()
        assert before == shown(fight.tracker.view), number


@pytest.fixture
def sample_window(launch, tmp_path):
    create_sample(tmp_path / "Sample.chronicle", "cofd").close()
    return launch(tmp_path / "Sample.chronicle")


def shown(widget):
    window = widget.window()
    area = widget.rect().translated(widget.mapTo(window, widget.rect().topLeft()))
    return window.screen().grabWindow(window.winId()).toImage().copy(area)


def test_typing_a_question_leaves_nothing_stale_in_the_results(sample_window):
    search = sample_window.table_screen.search
    search.begin()
    for letter in "can he shoot back":
        QTest.keyClicks(search, letter)
        settle()
        results = sample_window.findChild(ResultList)
        before = shown(results)
        sample_window.repaint()
        assert before == shown(results), search.text()
        QTest.keyClick(search, Qt.Key.Key_Down)
        settle()


def test_a_card_that_was_painted_ahead_looks_as_if_painted_now(sample_window, monkeypatch):
    session, entries = sample_window.table_screen.session, sample_window.findChild(EntryList)
    assert session.do(c.Damage(who=("Dee",), amount=1)).ok
    settle()
    with monkeypatch.context() as patch:
        painted = []
        patch.setattr("gui.features.stat_card.painting.paint_spot", lambda *given, **named: painted.append(given))
        assert session.do(c.NextTurn()).ok
        ahead = sample_window.grab().toImage()
        assert not painted
    entries.prepare(())
    assert ahead == sample_window.grab().toImage()
