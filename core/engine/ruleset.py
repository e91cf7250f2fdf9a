"""What a game must tell the engine. The engine and the window never ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from core.dice.sources import Faces, Throw
from core.engine.values import Circumstances, Part, Pool, PoolRequest
from core.model.names import key
from core.model.records import Combatant, DamageKind, Frame, Scope
from core.packs.cards import Card
from core.packs.rules import Step

if TYPE_CHECKING:
    from core.engine.bearing import Active
    from core.engine.play import Play

Handler = Callable[["Play", Frame, Step], None]


class Trait(NamedTuple):
    """`assumed` stands in while it is unset. Without it the trait is derived, unless a printed value is set."""

    name: str
    group: str
    assumed: int | None = 0
    lowest: int = 0
    highest: int = 20
    category: str = ""
    aka: tuple[str, ...] = ()
    # Leaving it unset says that the character has none, so that it is no guess.
    optional: bool = False

    @property
    def key(self) -> str:
        return key(self.name)


class Option(NamedTuple):
    label: str
    default: bool = False


class Column(NamedTuple):
    """A number that every row shows: a resource as dots or as a fraction, or a trait."""

    title: str
    trait: str
    style: Literal["dots", "fraction", "number"]


class Odds(NamedTuple):
    success: float
    others: dict[str, float]


class Preset(NamedTuple):
    """A ready-made pool for the roll panel."""

    name: str
    terms: tuple[str, ...]
    tags: tuple[str, ...] = ()


SHARED_OPTIONS = {
    "ask-players": Option("Ask for player characters' rolls", default=True),
    "ask-storyteller": Option("Ask for Storyteller characters' rolls too"),
}


class Ruleset(ABC):
    id: str
    name: str
    round_word = "Round"
    turn_seconds = 3
    traits: Sequence[Trait]
    # Sheet entries that are words, each with its choices (none if it is free text).
    words: Mapping[str, Sequence[str]] = {}
    resources: Sequence[str] = ("willpower",)
    columns: Sequence[Column] = ()
    options: Mapping[str, Option] = SHARED_OPTIONS
    handlers: Mapping[str, Handler] = {}
    # Typed lines that only this game knows. The values are `core.commands.lines.Verb`.
    verbs: Mapping[str, Any] = {}
    roll_tags: Sequence[str] = ()
    default_difficulty: int | None = None
    presets: Sequence[Preset] = ()

    @cached_property
    def trait_by_key(self) -> dict[str, Trait]:
        return {trait.key: trait for trait in self.traits}

    def card(self, play: "Play", card_id: str) -> Card | None:
        return play.library.find(card_id)

    def title(self, play: "Play") -> str:
        return self.name

    @abstractmethod
    def derive(self, play: "Play", who: Combatant, trait: str) -> list[Part]:
        """The parts of a trait that has no assumed value."""

    def write(self, play: "Play", who: Combatant, name: str, value: str) -> bool:
        """Sets a sheet entry that needs the game's own reading; false for any other."""
        return False

    def shown_word(self, play: "Play", who: Combatant, name: str) -> str:
        return play.sheet(who).words.get(name, "")

    def byline(self, play: "Play", who: Combatant) -> str:
        """A word or two after the name on a row."""
        return ""

    @abstractmethod
    def pool_parts(self, play: "Play", who: Combatant | None, request: PoolRequest, roll: Circumstances) -> list[Part]:
        """What the game's own rules add to a pool's traits."""

    def own_pool(self, play: "Play", who: Combatant, name: str) -> tuple[list[Part], frozenset[str]] | None:
        """The parts and tags of a pool that the game knows by name."""
        return None

    def finish_pool(self, play: "Play", who: Combatant | None, request: PoolRequest, pool: Pool) -> Pool:
        return pool

    @abstractmethod
    def read(self, play: "Play", pool: Pool, faces: Faces) -> Throw: ...

    @abstractmethod
    def judge(self, play: "Play", pool: Pool, successes: int, botched: bool) -> Throw:
        """The outcome of a roll reported as a count."""

    @abstractmethod
    def odds(self, play: "Play", pool: Pool) -> Odds: ...

    @abstractmethod
    def size_text(self, pool: Pool) -> str: ...

    def rolls_allowed(self, pool: Pool) -> int | None:
        """How many rolls an extended action may take."""
        return None

    @abstractmethod
    def box_penalties(self, play: "Play", who: Combatant) -> list[int]:
        """One entry for each health box."""

    @abstractmethod
    def mark(self, play: "Play", who: Combatant, amount: int, kind: DamageKind, card: str, blow: int) -> None:
        """Writes damage on the track."""

    def harm(self, play: "Play", who: Combatant, amount: int, step: Step, frame: Frame) -> bool:
        """Lets the game take over a card's damage, to have it soaked; false to have it marked as it is."""
        return False

    def damaged(self, play: "Play", who: Combatant, amount: int, kind: DamageKind) -> None:
        """Called after damage, also for a character whose health is on paper."""
        return

    def healed(self, play: "Play", who: Combatant) -> None:
        """Called after boxes are cleared or corrected."""
        return

    @abstractmethod
    def state(self, play: "Play", who: Combatant) -> str: ...

    def settle(self, play: "Play", who: Combatant) -> None:
        """Brings a character in line with the rules after any change."""
        return

    def passives(self, play: "Play", who: Combatant) -> list["Active"]:
        """Cards that a character is under by their sheet alone. This must not read derived values."""
        return []

    def processes(self, play: "Play", who: Combatant) -> list["Active"]:
        """Cards whose triggers run by themselves, such as healing. Their modifiers are not used."""
        return []

    def extra_turns(self, play: "Play", who: Combatant) -> list[str]:
        """A label for each turn that comes after everybody's first."""
        return []

    def begin_round(self, play: "Play", number: int) -> None:
        return

    def span_ended(self, play: "Play", scope: Scope) -> None:
        return

    def paying(self, play: "Play", who: Combatant, resource: str, amount: int) -> None:
        """Checks and notes a payment before it is made."""
        return
