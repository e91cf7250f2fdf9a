"""Plays commands in memory for their outcome alone: the same rules, with no log, journal, change set or undo."""

from collections.abc import Callable
from itertools import count

from core.dice.sources import RandomDice
from core.engine.state.game_state import GameState
from core.engine.state.shared_cache import SharedValues, SharingCache
from core.engine.state.sources import changed_fields
from core.engine.state.transaction import Transaction
from core.engine.turns import clock
from core.errors import Rejected

# Far more ids than a run gives to anything else.
WOUND_IDS_AHEAD = 10**9


class Simulation(Transaction):
    """One run from `start`, which is left as it is. All the runs from one start should have the same `shared`."""

    is_silent = True

    def __init__(self, start: GameState, dice: RandomDice, shared: SharedValues) -> None:
        super().__init__(start.rows, start.installed, start.rules, dice)
        self.cache = SharingCache(shared, start.rows, self)
        self._wound_ids = count(start.chronicle.serial + WOUND_IDS_AHEAD)

    def new_wound_id(self) -> int:
        """These are counted apart, so that different runs more often give their effects the same ids."""
        return next(self._wound_ids)

    def step(self, run: Callable[[Transaction], None], force: bool = False) -> None:
        """Plays a command's `run`. If that raises `Rejected`, nothing has changed."""
        self._begin(dict(self._rows))
        self.force = force
        try:
            run(self)
            if self._touched or self.wounds_dealt:
                clock.enforce_invariants(self)
        except Rejected:
            for _, _, before, after in self.changes():
                self.cache.note(after, before, changed_fields(after, before))
            self._rows, self._lookups = dict(self._rows_before), {}
            self._find_scene()
            self.deriving.clear()
            raise
