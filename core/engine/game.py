"""What a game must tell the engine. The engine and the window never ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from core.dice.sources import Faces, Throw
from core.engine.values.parts import Circumstances, Part, Pool, PoolRequest, Value
from core.errors import BadInput
from core.game_list import GAMES
from core.model.damage import DamageKind
from core.model.records import Combatant, Counter, Effect, EffectContext, Scope, Sheet
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import EffectRules, Param
from core.packs.schema.steps import DamageStep, HandlerStep, Step
from core.packs.schema.vocabulary import COMMON_TAGS
from core.text.checks import checked_name
from core.text.english import counted, joined_with_commas
from core.text.matching import LONGEST_NAME, name_key

if TYPE_CHECKING:
    from core.engine.builder import Builder
    from core.engine.effects.active_effects import ActiveEffect
    from core.engine.generator import Generator
    from core.engine.printed_terms import PrintedTerms
    from core.engine.procedures.attacks import AttackRules
    from core.engine.state.game_state import GameState
    from core.engine.state.transaction import Transaction
    from core.engine.story.clues import Investigation
    from core.engine.story.experience import Advancement
    from core.engine.story.progress_rule import ProgressRule
    from core.packs.checking import KnownNames

Handler = Callable[["Transaction", EffectContext, HandlerStep], None]
# A "maneuver" takes free hands or room to move, as reloading does. "other" is anything else, such as a card's action.
ActionKind = Literal["attack", "power", "defense", "maneuver", "other"]
StepRunner = Callable[["Transaction", EffectContext, Sequence[Step]], None]

# The highest that a trait may be stored at, if the game does not know it, and if it is a running total.
HIGHEST_UNKNOWN = 999
HIGHEST_TOTAL = 999_999_999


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
    # The house rule under which the sheet shows it: "v20", or "!v20".
    only: str = ""
    # An abbreviation means it only if it fits nothing else, so that "dom" is Dominate and not Domain.
    gives_way: bool = False
    # The card of a trait that is read about rather than rolled, such as a Merit.
    card: str = ""
    # The fewest dots at which it can be held.
    first_rating: int = 1

    @property
    def key(self) -> str:
        return name_key(self.name)


class Option(NamedTuple):
    label: str
    default: bool = False


class Column(NamedTuple):
    """A number that every row shows: a resource as dots or as a fraction, or a trait.

    A "counter" is the sheet's counter that is named as the title, and `trait` is the rating that sets its size.
    """

    title: str
    trait: str
    style: Literal["dots", "fraction", "number", "counter"]


class Odds(NamedTuple):
    success: float
    others: dict[str, float]


class Preset(NamedTuple):
    """A ready-made pool for the roll panel."""

    name: str
    terms: tuple[str, ...]
    tags: tuple[str, ...] = ()
    only: str = ""
    # The line of the Story view's common rolls that it stands in, and the card that has its rule.
    group: str = ""
    card: str = ""
    difficulty: int | None = None
    # The opponent's trait that comes off the dice, or in a game with difficulties is added to `difficulty`.
    resisted_by: str = ""
    # What an opponent rolls in a contest, and whether the rule always makes it one.
    against: tuple[str, ...] = ()
    is_contest: bool = False

    @property
    def usual_difficulty(self) -> int | None:
        """The difficulty with no opponent, if it is not the game's own."""
        return None if self.resisted_by else self.difficulty


class EntryForm(NamedTuple):
    """What is asked before an entry's command runs. Each parameter fills the command's field of that name."""

    title: str
    params: tuple[Param, ...]
    button: str
    # The card to read about it.
    card: str = ""
    # Whether real dice can be typed, for the command's `result`.
    takes_dice: bool = False
    # What it needs from a paper sheet, as a combatant and the name of a trait. The answers go on the sheet.
    lacking: tuple[tuple[int, str], ...] = ()


class ExperienceShop(NamedTuple):
    """The window in which a combatant buys dots."""

    who: int


class MenuEntry(NamedTuple):
    """A menu entry: a command, a submenu, something that it `opens`, or with none of them a line to read."""

    label: str
    command: Any = None
    submenu: Sequence[Any] = ()
    opens: EntryForm | ExperienceShop | None = None
    # The cards that offer it, beside the card of its form.
    cards: tuple[str, ...] = ()
    # Its button comes before the others, so that it is not left out for want of room.
    is_pressing: bool = False


class BodyForm(NamedTuple):
    """One of a shapeshifter's forms. `command` takes it, `card` explains it, and any change takes `cost`."""

    name: str
    command: Any
    is_on: bool
    card: str
    hint: str
    cost: str


class ImpliedTie(NamedTuple):
    """A tie that follows from the rules, such as a blood bond. It reads from `holder` to `other`, both character ids.

    `hidden` keeps it off the players' map. `card` explains it, and `effect` is its cause, if that is an effect.
    """

    holder: int
    other: int
    words: str
    hidden: bool = True
    card: str = ""
    effect: int | None = None


class CounterResource(ABC):
    """A resource that is kept as a counter on the sheet, and not as points of a trait."""

    name: str

    @abstractmethod
    def read(self, play: "GameState", who: Combatant) -> Counter | None:
        """None if only the player knows."""

    @abstractmethod
    def change(self, play: "Transaction", who: Combatant, amount: int) -> None: ...


SHARED_OPTIONS = {
    "ask-players": Option("Ask for player characters' rolls", default=True),
    "ask-storyteller": Option("Ask for Storyteller characters' rolls too"),
}


class Ruleset(ABC):
    round_word = "Round"
    turn_seconds = 3
    traits: Sequence[Trait]
    # Sheet entries that are words, each with its choices (none if it is free text).
    words: Mapping[str, Sequence[str]] = {}
    # Word entries that the sheet editor shows together, by heading.
    word_groups: Mapping[str, Sequence[str]] = {}
    # What `get NAME` reads besides the sheet's entries.
    facts: Mapping[str, Callable[["GameState", Combatant], int]] = {}
    resources: Sequence[str] = ("willpower",)
    counter_resources: Mapping[str, CounterResource] = {}
    # What the editor offers as a power's costs.
    power_resources: Sequence[str] = ("blood", "willpower")
    # A power that takes more than a `limit_per_round` is paid for over several turns, under this card.
    paying_card = ""
    columns: Sequence[Column] = ()
    options: Mapping[str, Option] = SHARED_OPTIONS
    handlers: Mapping[str, Handler] = {}
    # The handlers that make sense outside the game's own procedures, so that a user's card may name them.
    card_handlers: Sequence[str] = ()
    # Every tag that may be typed for a roll, and those that the Roll tab adds to its boosts and its situations.
    tags: frozenset[str] = COMMON_TAGS
    boost_tags: Sequence[str] = ()
    situation_tags: Sequence[str] = ()
    # What a character's state may be set to.
    states: Sequence[str] = ("ok", "unconscious", "dead")
    default_difficulty: int | None = None
    presets: Sequence[Preset] = ()
    # By name, the preset that the Story view starts on, and the one that a contest opens on if no other fits.
    usual_roll = ""
    usual_contest = ""
    # The presets that are on every stat card, by name, and its headings for trait groups that it shows as one.
    # Under an empty heading, a group stands with the derived numbers.
    card_pools: Sequence[str] = ()
    card_headings: Mapping[str, str] = {}
    shelves: Sequence[str] = ("Tilts", "Hazards", "Disciplines", "Rules")
    # Whether a round opens with declarations, and whether a contest's winner keeps only the margin.
    declares = False
    net_contests = False
    # The declarations that are offered with one click.
    declarations: Sequence[str] = ()
    # Whether each has one action in a round, rather than points to spend.
    counts_actions = True
    attacks: "AttackRules | None" = None
    # The resource that damage comes off, in a game without health boxes.
    health_resource = ""
    # Without dice of ours every roll is asked, a pool is only its modifier, and no unset trait is guessed.
    has_dice = True
    success_words = ("success", "successes")
    # Keys of the pools that a card may call for, though they are no traits.
    own_pools: Sequence[str] = ()
    # The journal notes a lost dot of these traits, and who comes under these cards: the line's words, and the part of
    # a word by which a rule's own line is known to have said so.
    moral_traits: Sequence[str] = ()
    noted_effects: Mapping[str, tuple[str, str]] = {}
    # What a helper's successes add to, and what the worst kind of failure by any of them does.
    helpers_add: Literal["dice", "successes"] = "successes"
    helper_botch = Part("A helper's botch", on=False, reason="it may spoil the whole attempt")
    # The words that are offered for a new tie, and the card about boons, in a game that has them.
    tie_words: Sequence[str] = ("owes", "loves", "trusts", "distrusts", "hates", "fears", "hunts", "serves", "protects")
    boon_card = ""
    # The title of the game's `builder`, if it has one.
    builder_title = ""

    def __init__(self, game_id: str, every_game: "KnownNames", step_runner: StepRunner) -> None:
        """`step_runner` is passed in because steps use the whole engine, and most of the engine runs steps."""
        self.id = game_id
        self.name = GAMES[game_id].name
        self.step_runner = step_runner
        self.every_game = every_game

    @cached_property
    def trait_by_key(self) -> dict[str, Trait]:
        return {trait.key: trait for trait in self.traits}

    @cached_property
    def grouped_words(self) -> dict[str, str]:
        """The heading of each word entry that has one. As abbreviations go, these give way to other names."""
        return {name: title for title, names in self.word_groups.items() for name in names}

    @property
    def printed_terms(self) -> "PrintedTerms":
        """What the importers know of this game's sheets."""
        from core.engine.printed_terms import NO_TERMS

        return NO_TERMS

    def handler(self, name: str) -> Handler | None:
        return self.handlers.get(name)

    def highest_stored(self, name: str) -> int:
        """Cards can push a rating past what may be typed, and experience adds up."""
        known = self.trait_by_key.get(name)
        if known is None:
            return HIGHEST_UNKNOWN
        return HIGHEST_TOTAL if known.highest > HIGHEST_UNKNOWN else max(30, 2 * known.highest)

    def written(self, sheet: Sheet, name: str) -> int | None:
        """A trait as the sheet has it. A faulty one counts as unset."""
        number = sheet.traits.get(name)
        return number if number is not None and 0 <= number <= self.highest_stored(name) else None

    def check_word(self, name: str, text: str) -> None:
        """Raises `BadInput` for a word entry that the game cannot play with."""
        choices = self.words.get(name)
        if choices and text not in choices:
            raise BadInput(f"The {name} must be {joined_with_commas(choices, 'or')}, not “{text[:LONGEST_NAME]}”.")
        checked_name(text)

    def word(self, sheet: Sheet, name: str) -> str:
        """A word entry as the sheet has it. A faulty one counts as unset."""
        if text := sheet.words.get(name, ""):
            try:
                self.check_word(name, text)
            except BadInput:
                return ""
        return text

    def card(self, play: "GameState", card_id: str) -> Card | None:
        """Another game's effect is adapted to this one."""
        card = play.library.find(card_id)
        if (
            card is None
            or card.game in (self.id, "own")
            or card.adapted
            or card.effect is None
            or card.kind not in ("tilt", "hazard", "condition")
        ):
            return card
        if card_id not in self._adapted or self._adapted[card_id][0] is not card:
            self._adapted[card_id] = card, self.adapt(card).replace(adapted=True)
        return self._adapted[card_id][1]

    @cached_property
    def _adapted(self) -> dict[str, tuple[Card, Card]]:
        return {}

    def adapt(self, card: Card) -> Card:
        """What has no sensible adaptation is a reminder, with its stacks and timer."""
        note = "In this game it is a reminder: nothing of it runs by itself."
        return card.replace(effect=EffectRules(stacks=card.rules.stacks), rulings=(*card.rulings, note))

    @property
    def advancement(self) -> "Advancement | None":
        """How experience is kept and what it buys, in a game that has it."""
        return None

    def title(self, play: "GameState") -> str:
        return self.name

    @abstractmethod
    def derive(self, play: "GameState", who: Combatant, trait: str) -> list[Part]:
        """The parts of a trait that has no assumed value."""

    def stand_in(self, play: "GameState", who: Combatant, trait: str) -> str:
        """The trait that this combatant uses in place of another, or nothing."""
        return ""

    def sheet_name(self, play: "GameState", who: Combatant, trait: Trait) -> str:
        """What this combatant's sheet calls a trait; nothing if they do not have it."""
        return trait.name

    def set_sheet_entry(self, play: "Transaction", who: Combatant, name: str, value: str) -> bool:
        """Sets a sheet entry that needs the game's own reading; false for any other."""
        return False

    def set_armor(self, play: "Transaction", who: Combatant, rating: str) -> None:
        """Writes an armor's rating on the sheet."""
        raise BadInput(f"{self.name} has no armor to put on or take off. Write its rating on the sheet.")

    def has_word(self, play: "GameState", who: Combatant, name: str) -> bool:
        """Whether this combatant's sheet has a place for a word entry."""
        return True

    def shown_word(self, play: "GameState", who: Combatant, name: str) -> str:
        return self.word(play.sheet(who), name)

    def byline(self, play: "GameState", who: Combatant) -> str:
        """A word or two after the name on a row."""
        return ""

    def description(self, play: "GameState", who: Combatant) -> list[str]:
        """What they are, for the line under the name on the stat card."""
        return [self.byline(play, who).capitalize()]

    def card_lines(self, play: "GameState", who: Combatant) -> dict[str, str]:
        """Lines for the stat card, by label. The words of `word_groups` are on it only through these."""
        return {}

    def is_inanimate(self, play: "GameState", who: Combatant) -> bool:
        """Whether this row is a thing, which takes no turns and rolls nothing."""
        return False

    def also_about(self, play: "GameState", who: Combatant, traits: frozenset[str]) -> frozenset[str]:
        """Further names that `uses.NAME` finds in a roll of these traits."""
        return frozenset()

    def left_off_card(self, play: "GameState", who: Combatant) -> Sequence[str]:
        """The keys of printed values that the stat card gives in another way, or that mean nothing for them."""
        return ()

    def pool_base(self, play: "GameState", who: Combatant, roll: Circumstances) -> list[Part]:
        """What this combatant rolls in place of a pool's traits, if anything."""
        return []

    @abstractmethod
    def pool_parts(
        self, play: "GameState", who: Combatant | None, request: PoolRequest, roll: Circumstances
    ) -> list[Part]:
        """What the game's own rules add to a pool's traits."""

    def difficulty_parts(
        self, play: "GameState", who: Combatant | None, request: PoolRequest, roll: Circumstances
    ) -> list[Part]:
        return []

    def automatic_parts(self, roll: Circumstances) -> list[Part]:
        return []

    def spent_on_a_roll(self, play: "Transaction", who: Combatant) -> None:
        """Called when Willpower has been paid for a roll."""
        return

    def without_rolling(self, play: "Transaction", pool: Pool) -> Throw:
        raise BadInput(f"{self.name} has no automatic successes.")

    def own_pool(self, play: "GameState", who: Combatant, name: str) -> tuple[list[Part], frozenset[str]] | None:
        """The parts and tags of a pool that the game knows by name."""
        return None

    def finish_pool(self, play: "GameState", who: Combatant | None, request: PoolRequest, pool: Pool) -> Pool:
        return pool

    def amend_throw(self, pool: Pool, thrown: Throw) -> Throw:
        """What the pool's flags make of its result."""
        return thrown

    def vehicles(self, play: "GameState") -> Mapping[str, int]:
        """The most dice that a driver may roll, by vehicle."""
        return {}

    @abstractmethod
    def read_faces(self, play: "GameState", pool: Pool, faces: Faces) -> Throw: ...

    @abstractmethod
    def outcome_from_count(self, play: "GameState", pool: Pool, successes: int, botched: bool) -> Throw:
        """The outcome of a roll reported as a count."""

    @abstractmethod
    def odds(self, play: "GameState", pool: Pool) -> Odds: ...

    @abstractmethod
    def pool_size_text(self, pool: Pool) -> str:
        """A pool's size without its difficulty, such as "5 dice"."""

    def size_text(self, pool: Pool) -> str:
        """A pool's size, difficulty and automatic successes, such as "5 dice at 6, +1 success"."""
        if cause := pool.flags.get("rolls-fail"):
            return f"bound to fail: {cause}"
        if pool.difficulty is None:
            return self.pool_size_text(pool)
        automatic = f", +{counted(pool.automatic.total, *self.success_words)}" if pool.automatic.total else ""
        return f"{self.pool_size_text(pool)} at {pool.difficulty.total}{automatic}"

    def spread(self, play: "GameState", pool: Pool, most: int) -> list[tuple[Throw, float]]:
        """Each way that a roll can come out, with its chance. `most` successes stand for any more."""
        return []

    def progress_rules(self) -> Sequence["ProgressRule"]:
        """The game's own kinds of progress, and its versions of the shared ones."""
        return ()

    def builder(self) -> "Builder":
        raise BadInput(f"{self.name} has no form for building a character.")

    @abstractmethod
    def generator(self) -> "Generator": ...

    def investigation(self) -> "Investigation | None":
        return None

    @abstractmethod
    def box_penalties(self, play: "GameState", who: Combatant) -> list[int]:
        """One entry for each health box."""

    @abstractmethod
    def mark_damage(
        self, play: "Transaction", who: Combatant, amount: int, kind: DamageKind, card: str, blow: int
    ) -> None:
        """Writes damage on the track."""

    def intercept_damage(
        self, play: "Transaction", who: Combatant, amount: int, step: DamageStep, frame: EffectContext
    ) -> bool:
        """Lets the game take over a card's damage, to have it soaked; false to have it marked as it is."""
        return False

    def damaged(self, play: "Transaction", who: Combatant, amount: int, kind: DamageKind) -> None:
        """Called after damage, also for a character whose health is on paper."""
        return

    def healed(self, play: "Transaction", who: Combatant) -> None:
        """Called after boxes are cleared or corrected."""
        return

    @abstractmethod
    def state(self, play: "GameState", who: Combatant) -> str: ...

    def enforce_invariants(self, play: "Transaction", who: Combatant) -> None:
        """Brings a character in line with the rules after any change."""
        return

    def keep_past_timer(self, play: "Transaction", effect: Effect) -> bool:
        """Lets the game keep an effect whose timer has ended; false to have it end."""
        return False

    def passives(self, play: "GameState", who: Combatant) -> list["ActiveEffect"]:
        """Cards that a character is under by their sheet alone. This must not read derived values."""
        return []

    def trait_passives(self, play: "GameState", who: Combatant, trait: str) -> list["ActiveEffect"]:
        """Passives that change with every blow. Only this trait reads them, so that the other values are kept."""
        return []

    def processes(self, play: "GameState", who: Combatant) -> list["ActiveEffect"]:
        """Cards whose triggers run by themselves, such as healing. Their modifiers are not used."""
        return []

    def begin_round(self, play: "Transaction", number: int) -> None:
        return

    def begin_turn(self, play: "Transaction", who: Combatant) -> None:
        """Called before the turn's triggers."""
        return

    def full_turns(self, play: "GameState", who: Combatant) -> int:
        """Turns in a round that run triggers, unlike the extra actions that cards give."""
        return 1

    def span_ended(self, play: "Transaction", scope: Scope) -> None:
        return

    def is_hungry(self, play: "GameState", who: Combatant) -> bool:
        return False

    def nights_passed(self, play: "Transaction", who: Combatant, nights: int) -> None:
        """What that many nightfalls do to a character, who may be in another scene."""
        return

    def nights_provided_for(self, play: "GameState", who: Combatant) -> int | None:
        """How many nights a player character can pay for, if they must pay and it is known."""
        return None

    def initiative_die(self, play: "Transaction") -> int:
        return play.dice.face()

    def forbids(self, play: "GameState", who: Combatant, kind: ActionKind) -> str:
        """Why this game's own rules stop a character from taking any action of this kind, or nothing."""
        return ""

    def declare(self, play: "Transaction", who: Combatant, text: str, split: int) -> None:
        """Acts on what somebody declares for the round, in `split` actions."""
        if split > 1:
            raise BadInput(f"{self.name} has no split actions.")

    def limit_per_round(self, play: "GameState", who: Combatant, resource: str) -> Value | None:
        return None

    def power_cost(self, play: "GameState", who: Combatant, resource: str, amount: int) -> int:
        """What this character pays for a power whose card asks for `amount`."""
        return amount

    def pays_with(self, play: "GameState", who: Combatant, resource: str) -> str:
        """What this character spends where a power's card asks for `resource`."""
        return resource

    def tolerance_trait(self, play: "GameState", who: Combatant) -> str:
        """The trait that this character adds when contesting a power, or nothing."""
        return ""

    def forbids_power(self, play: "GameState", who: Combatant, card: Card, costs: Mapping[str, int]) -> str:
        """Why this game's own rules stop a character from using or paying for a power, or nothing."""
        return ""

    def intercept_payment(self, play: "Transaction", who: Combatant, resource: str, amount: int, card: Card) -> bool:
        """Lets the game take over what a card's step spends; false to have it paid as it is."""
        return False

    def spent(self, play: "Transaction", who: Combatant, resource: str, amount: int) -> None:
        """Called when points have been paid."""
        return

    def ignores(self, play: "GameState", who: Combatant, card: Card) -> bool:
        return False

    def is_for_other_kinds(self, play: "GameState", who: Combatant, power: Card) -> bool:
        return False

    def may_have_powers(self, play: "GameState", who: Combatant) -> bool:
        return True

    def power_rating(self, play: "GameState", who: Combatant, card: Card) -> Value | None:
        """The dots that a power's level is held against; None if this game has no such powers."""
        return None

    def notes_on_powers(self, play: "GameState", who: Combatant) -> list[str]:
        """What a list of this combatant's powers should say beside them."""
        return []

    def menu_entries(self, play: "GameState", who: Combatant) -> list[MenuEntry]:
        """Menus of what this game lets a combatant do."""
        return []

    def implied_ties(self, play: "GameState") -> list[ImpliedTie]:
        """The ties that the rules make, among people of any scene or none. The result is cached."""
        return []

    def turn_actions(self, play: "GameState", who: Combatant) -> list[MenuEntry]:
        """What a combatant often does with a turn, other than attacks and powers, for the action bar's buttons."""
        return []

    def body_forms(self, play: "GameState", who: Combatant) -> list[BodyForm]:
        """The forms that a combatant can change between, for the stat card and the action bar."""
        return []

    def story_columns(self, play: "GameState", who: Combatant) -> Sequence[Column | None]:
        """The numbers in a person's row of the Story view, with None for each that they do not have."""
        return self.columns

    def minds_the_dawn(self, play: "GameState") -> bool:
        """Whether the header counts down to it."""
        return False

    def follow_plain_roll(self, play: "Transaction", who: Combatant, pool: Pool, thrown: Throw) -> None:
        """Offers what may come of a roll outside a fight that no card called for."""
        return

    def story_buttons(self, play: "GameState", who: Combatant) -> list[MenuEntry]:
        """The one or two entries that are worth a button in a person's row of the Story view, such as Hunt."""
        return []

    def story_entries(self, play: "GameState") -> list[MenuEntry]:
        """What is done for the whole table outside a fight, such as the coterie's hunt."""
        return []
