"""Gestures in a fight."""

import statistics
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.timing import in_turn, milliseconds, report, settle, slow, to_front
from benchmarks.windows import gestures, opened, plain_table, scratch_folder
from core.chronicle import OpenChronicle
from core.commands import Batch, Heal, NextTurn
from gui.shell.chronicle_screen import ChronicleScreen

ATTACKS = 48


def fight_of_twelve(folder: Path, game: str) -> Path:
    """Six pairs who have each attacked the other once, so that every turn starts filled in."""
    names = [f"Fighter {letter}" for letter in "ABCDEFGHIJKL"]
    with OpenChronicle.create(folder / f"twelve-{game}.chronicle", game, seed=1) as table:
        lines = ["option beaten-down=off" if game == "cofd" else "option reroll-initiative=off"]
        for number, name in enumerate(names):
            lines += [f'add "{name}" strength=3 dexterity=3 stamina=4 brawl=3', f'init "{name}" {30 - number}']
        lines += [f'attack "{name}" "{names[number ^ 1]}" successes=0' for number, name in enumerate(names)]
        for line in (*lines, "start"):
            assert table.do(line).ok, line
        return table.path


def action_bar_keys(screen: ChronicleScreen) -> list[float]:
    """Enter after a typed success, which plays a whole attack, until all that it changed is painted."""
    to_front(screen)
    times, bar = [], screen.action_bar

    def enter() -> None:
        QTest.keyClick(bar.field, Qt.Key.Key_Return)
        # Painting is a posted event. The next turn's card is got ready by a timer, after it.
        QApplication.sendPostedEvents()
        QApplication.sendPostedEvents()

    for _ in range(ATTACKS):
        bar.field.setFocus()
        QTest.keyClicks(bar.field, "1")
        settle()
        times.append(milliseconds(enter))
        settle()
        assert bar.form.refusal is None and not bar.field.text()
        assert screen.session.do(Batch(commands=(Heal(who=bar.form.intent.targets, amount=9), NextTurn()))).ok
    return times


def gesture(sample: Path) -> None:
    with plain_table(scratch_folder(sample)) as plain, opened(sample) as screen:
        baseline, twelve = in_turn(plain, partial(gestures, screen))
    report("Gesture, 95th percentile", slow(twelve), slow(baseline))


def action_bar(sample: Path) -> None:
    for game in ("cofd", "vtm"):
        folder = scratch_folder(sample)
        with plain_table(folder) as plain, opened(fight_of_twelve(folder, game)) as screen:
            baseline, keys = in_turn(plain, partial(action_bar_keys, screen))
        report(f"An attack from the action bar ({game}), 95th percentile", slow(keys), slow(baseline))


def crowd(sample: Path) -> None:
    with opened(sample) as crowded, opened(sample) as screen:
        assert crowded.session.do("add Extra x108").ok
        many, twelve = in_turn(partial(gestures, crowded), partial(gestures, screen))
    report("A gesture with 120 combatants, median", statistics.median(many), statistics.median(twelve))
