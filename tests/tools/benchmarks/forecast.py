"""A forecast's fight, against the same fight played by `auto` and saved."""

import gc
import itertools
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.timing import in_turn, milliseconds, report
from benchmarks.windows import scratch_folder
from core.chronicle import OpenChronicle
from core.commands import NextTurn, StartFight
from core.engine.state.game_state import GameState
from core.forecast import answers, garbage, setup
from core.forecast.fight import Outcome, play_fights
from core.forecast.limits import LAST_ROUND, USUAL_FIGHTS
from core.tactics import targets
from core.tactics.auto import Auto

SHEET = "strength=3 dexterity=2 brawl=3"
SAVED_FIGHTS = 40


def _scene(path: Path, seed: int) -> OpenChronicle:
    table = OpenChronicle.create(path, seed=seed)
    for line in ("option beaten-down=off", f"add Ally x5 side=players {SHEET}", f"add Thug x5 {SHEET}"):
        assert table.do(line).ok
    return table


def _play_and_save(table: OpenChronicle) -> int:
    """Returns the number of rounds."""
    for command in itertools.chain([StartFight()], itertools.cycle([Auto(), NextTurn()])):
        table.do(command)
        while answer := answers.next_answer(table.state):
            assert table.do(answer).ok
        play = table.state
        assert play.fight
        sides = {play.sheet(who).allegiance for who in play.combatants if targets.stands(play, who)}
        if len(sides) < 2 or play.fight.round > LAST_ROUND:
            break
    assert table.state.fight
    return min(table.state.fight.round, LAST_ROUND)


def five_a_side(sample: Path) -> None:
    """A whole forecast, with its set-up. The saved fights have the seeds of its first, and so are the very same."""
    folder, seeds = scratch_folder(sample), itertools.count()
    forecast: list[Outcome] = []
    saved: list[int] = []

    def fights(scene: GameState) -> Iterator[Outcome]:
        yield from play_fights(setup.prepare(scene), 0, range(USUAL_FIGHTS))

    with _scene(folder / "forecast.chronicle", 0) as table:
        outcomes = fights(table.state)
        # This loads the rules for both.
        _play_and_save(table)

    def in_memory() -> list[float]:
        with garbage.collected_seldom():
            times = [milliseconds(lambda: forecast.append(next(outcomes))) for _ in range(USUAL_FIGHTS // SAVED_FIGHTS)]
            # Its garbage is not left for the saved fight to collect.
            times[-1] += milliseconds(lambda: gc.collect(0))
        return times

    def on_disk() -> list[float]:
        seed = next(seeds)
        with _scene(folder / f"auto {seed}.chronicle", seed) as table:
            return [milliseconds(lambda: saved.append(_play_and_save(table)))]

    ours, baseline = in_turn(in_memory, on_disk, rounds=SAVED_FIGHTS)
    assert len(forecast) == USUAL_FIGHTS and [one.rounds for one in forecast[:SAVED_FIGHTS]] == saved
    report(f"A fight of a forecast of {USUAL_FIGHTS}, five a side", mean(ours), mean(baseline))
    report("The same, over its fights 2 to 11", mean(ours[1:11]), mean(baseline[1:11]))
