"""Runs commands on records in memory, with no file, log, journal or undo."""

from collections.abc import Callable

from core.commands.base import Command
from core.dice.sources import RandomDice
from core.engine.simulation import Simulation
from core.engine.state.game_state import GameState
from core.engine.state.shared_cache import SharedValues
from core.engine.state.transaction import Transaction
from core.errors import Rejected


class Sandbox:
    """The state that it begins with is left as it is. Sandboxes with the same start can have `shared` in common."""

    def __init__(self, start: GameState, dice: RandomDice, shared: SharedValues | None = None) -> None:
        self.state = Simulation(start, dice, shared or SharedValues())

    def do(self, command: Command) -> None:
        """Raises `Rejected`, and then nothing has changed."""
        self.state.step(command.run)

    def attempt(self, run: Callable[[Transaction], None]) -> bool:
        try:
            self.state.step(run)
        except Rejected:
            return False
        return True
