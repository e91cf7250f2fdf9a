"""Plays one fight to its end."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from core.commands.fight import NextTurn, RollInitiative, StartFight
from core.dice.sources import RandomDice
from core.engine.state.game_state import GameState
from core.engine.state.shared_cache import SharedValues
from core.engine.state.transaction import Transaction
from core.engine.turns import order, rounds
from core.engine.values import health, points
from core.forecast import answers
from core.forecast.limits import LAST_ROUND, MOST_FIGHTS
from core.forecast.sandbox import Sandbox
from core.forecast.setup import Setup
from core.model.records import Combatant
from core.tactics import auto, targets

Ending = Literal["players", "foes", "draw", "stalemate"]
FATAL = (*health.GONE, "dying")
NEXT = NextTurn()
# Too little to move anybody in the order.
ROLL_OFF_NUDGE = 1e-5


class Fate(NamedTuple):
    """`died` includes being left dying. Whoever `gave_up` fled or yielded on their feet. `spent` is by resource."""

    fell: bool
    died: bool
    gave_up: bool
    spent: dict[str, int]


class Outcome(NamedTuple):
    """`fates` are in the order of the setup's fighters."""

    ending: Ending
    rounds: int
    fates: tuple[Fate, ...]


class Condition(NamedTuple):
    who: int
    state: str
    is_fighting: bool
    points: tuple[int, ...]


# That of somebody who is no longer in the scene.
LEFT = Condition(0, "ok", False, ())


def _resources(play: GameState) -> tuple[str, ...]:
    return (*play.rules.resources, *play.rules.counter_resources)


def _condition(play: GameState, who: Combatant) -> Condition:
    left = tuple(points.remaining(play, who, resource) for resource in _resources(play))
    return Condition(who.id, play.rules.state(play, who), targets.stands(play, who), left)


def _play_turn(who_id: int, play: Transaction) -> None:
    """Unlike `Auto`, it does not refuse somebody who has nothing to do."""
    if who := play.find(Combatant, who_id):
        auto.play_turn(play, who)


def _nudge_roll_offs(people: list[Combatant], play: Transaction) -> None:
    """Roll-offs also choose among equally good targets, so those that are kept would pick on the same one each time."""
    for who in people:
        if now := play.find(Combatant, who.id):
            play.update(now, tiebreak=now.tiebreak + ROLL_OFF_NUDGE * play.dice.roll_off())


def play_fights(setup: Setup, seed: int, numbers: Iterable[int]) -> Iterator[Outcome]:
    """Each fight has dice of its own, so the result does not depend on how the fights are shared out."""
    start, shared = setup.state(), SharedValues()
    for number in numbers:
        yield Playout(setup, start, RandomDice(seed * MOST_FIGHTS + number), shared).finish()


class Playout:
    def __init__(self, setup: Setup, start: GameState, dice: RandomDice, shared: SharedValues) -> None:
        self._setup = setup
        self._resources = _resources(start)
        self._people = [start.get(Combatant, one.id) for one in setup.fighters]
        self._conditions = [start.cached_for(who, _condition) for who in self._people]
        self._latest: list[Condition] = []
        self._ending: Ending | None = None
        self._fallen: set[int] = set()
        self._spent: list[dict[str, int]] = [{} for _ in self._people]
        self._sandbox = Sandbox(start, dice, shared)

    def finish(self) -> Outcome:
        sandbox = self._sandbox
        if sandbox.state.fight is None:
            sandbox.do(StartFight())
        elif self._setup.newcomers:
            sandbox.do(RollInitiative(who=self._setup.newcomers))
        if kept := [who for who in self._people if who.initiative is not None]:
            sandbox.attempt(partial(_nudge_roll_offs, kept))
        before = rounds.current(sandbox.state).round - 1
        while (ending := self._settle()) is None and rounds.current(sandbox.state).round - before <= LAST_ROUND:
            if ending := self._play_turn():
                break
            sandbox.do(NEXT)
        played = min(rounds.current(sandbox.state).round - before, LAST_ROUND)
        return Outcome(ending or "stalemate", played, tuple(map(self._fate, range(len(self._people)))))

    def _play_turn(self) -> Ending | None:
        sandbox = self._sandbox
        slot = order.active(sandbox.state)
        for who in auto.with_those_involved(sandbox.state, slot.members) if slot else ():
            if sandbox.attempt(partial(_play_turn, who.id)) and (ending := self._settle()):
                return ending
        return None

    def _settle(self) -> Ending | None:
        """Answers what is due, and notes who has fallen or spent something. Says how the fight ended, if it has."""
        answers.settle(self._sandbox)
        conditions = self._sandbox.state.cached_for_all(_condition)
        if conditions is not self._latest:
            self._latest, self._ending = conditions, self._take_stock(conditions)
        return self._ending

    def _take_stock(self, conditions: list[Condition]) -> Ending | None:
        by_id, standing = {one.who: one for one in conditions}, set()
        for index, (who, _, side) in enumerate(self._setup.fighters):
            if (now := by_id.get(who, LEFT)) is not self._conditions[index]:
                self._note(index, now)
            if now.is_fighting:
                standing.add(side)
        if len(standing) == 2:
            return None
        return "players" if "players" in standing else "foes" if standing else "draw"

    def _note(self, index: int, now: Condition) -> None:
        spent = self._spent[index]
        for resource, had, has in zip(self._resources, self._conditions[index].points, now.points, strict=False):
            if has < had:
                spent[resource] = spent.get(resource, 0) + had - has
        if now.state != "ok":
            self._fallen.add(index)
        self._conditions[index] = now

    def _fate(self, index: int) -> Fate:
        last, fell = self._conditions[index], index in self._fallen
        return Fate(fell, last.state in FATAL, not (fell or last.is_fighting), self._spent[index])
