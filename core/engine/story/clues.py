"""Finds clues, and says what a game with rules for investigation must do with them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from core.dice.sources import Throw
from core.engine.state.game_state import GameState
from core.engine.state.roster import Ref
from core.engine.state.transaction import Transaction
from core.engine.values.parts import Part, Pool, PoolRequest
from core.model.progress import Clue
from core.model.records import Combatant
from core.text.english import counted
from core.text.matching import pick


def of_the_case(play: GameState) -> list[Clue]:
    """Those that no solved case has used."""
    return play.where(Clue, "closed", False)


def find(play: GameState, ref: Ref) -> Clue:
    if isinstance(ref, int):
        return play.get(Clue, ref)
    return pick(ref, [(one.name, one) for one in of_the_case(play)], "clue")


def summary(clue: Clue) -> str:
    return ", ".join([counted(clue.elements, "element"), *([] if clue.state == "sound" else [clue.state])])


class Investigation(ABC):
    card: str
    usual_pool: tuple[str, ...]

    @abstractmethod
    def pool(self, play: GameState, who: Combatant, request: PoolRequest) -> Pool:
        """The roll to find a clue."""

    @abstractmethod
    def found(self, play: Transaction, who: Combatant, clue: Clue, pool: Pool, thrown: Throw) -> Clue:
        """What that roll makes of the clue."""

    @abstractmethod
    def dice_from(self, spent: Sequence[Clue]) -> int:
        """The dice that a roll gains from one element of each of these, which may repeat."""

    @abstractmethod
    def check_spending(self, play: Transaction, who: Combatant, spent: Sequence[Clue]) -> None:
        """Refuses more than they can draw on, and logs what limits the use."""

    def helped(self, request: PoolRequest, spent: Sequence[Clue]) -> PoolRequest:
        part = Part("Clues", self.dice_from(spent), card=self.card)
        return request._replace(terms=request.terms or self.usual_pool, parts=(*request.parts, part))
