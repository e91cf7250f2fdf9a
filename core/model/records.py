"""The saved records. Ids come from one counter for the whole chronicle, so an id alone names a record."""

from collections.abc import Iterable
from typing import Any, Literal

from core.model.attack_state import AttackReport, AttackState
from core.model.damage import DamageKind
from core.model.power_state import PowerState
from core.model.progress import Clue, Progress
from core.model.saved import Record, Saved
from core.model.ties import MapArrangement, ShownMap, Tie

Scope = Literal["round", "fight", "scene", "night", "story"]
TimerKind = Literal["turns", "seconds", "start-of", "end-of", "round", "fight", "scene", "night", "day", "story"]
HealthStyle = Literal["boxes", "words", "none"]
Side = Literal["players", "foes", "neither"]
Temperament = Literal["steady", "cautious", "cowardly", "cunning", "fearless", "ferocious"]
PromptKind = Literal["roll", "initiative", "offer", "report"]
Params = dict[str, int | str]

NINE_IN_THE_EVENING = 21 * 3600


class Chronicle(Record):
    KIND = "chronicle"
    name: str
    ruleset: str
    scene: int
    serial: int
    options: dict[str, bool] = {}
    numbered: dict[str, int] = {}
    # How the players' screen shows health.
    players_health: HealthStyle = "boxes"
    others_health: HealthStyle = "none"
    # The scene on the players' screen, while the Storyteller is in another.
    players_scene: int | None = None
    # The books that were switched on or off for this chronicle, by id.
    books: dict[str, bool] = {}


class PlayerExhibit(Saved):
    """What the Storyteller holds up to the players: a card, or the result of a roll by the combatant `who`."""

    card: str = ""
    ties: ShownMap | None = None
    who: int | None = None
    result: str = ""


class Reinforcement(Saved):
    """Reinforcements: one row's characters, who wait outside a scene."""

    name: str
    characters: tuple[int, ...]
    zone: int | None = None
    hidden: bool = False
    exempt: bool = False


class Scene(Record):
    KIND = "scene"
    name: str
    clock: int = NINE_IN_THE_EVENING
    notes: str = ""
    waiting: int = 0
    # Its place in the list, once that has been rearranged.
    rank: int | None = None
    reserves: tuple[Reinforcement, ...] = ()
    shown: PlayerExhibit | None = None


class Zone(Record):
    KIND = "zone"
    scene: int
    name: str
    sheltered: bool = False


class Wound(Saved):
    """One marked box. `blow` is shared by the boxes of one hit."""

    id: int
    kind: DamageKind
    blow: int = 0
    # Later blows that worsened it on a full track.
    worsened: tuple[int, ...] = ()
    card: str = ""


class NamedPool(Saved):
    dice: int
    tags: tuple[str, ...] = ()
    # A rating such as "+1L", if the pool is an attack.
    damage: str = ""


class Counter(Saved):
    value: int
    most: int | None = None


class Exposure(Saved):
    """How long a character has been under one card, and that card's own counter."""

    seconds: int = 0
    count: int = 0


class LedgerLine(Saved):
    amount: int
    text: str


class Origin(Saved):
    """What a character was generated from. `seed` is that of the traits, and `steps` counts "tougher" less "weaker"."""

    words: str = ""
    seed: int = 0
    steps: int = 0
    place: str = ""
    time: str = ""
    locks: tuple[str, ...] = ()


class Sheet(Record):
    """All of a character but what changes from blow to blow."""

    name: str
    pc: bool = False
    paper: bool = False
    traits: dict[str, int] = {}
    words: dict[str, str] = {}
    pools: dict[str, NamedPool] = {}
    counters: dict[str, Counter] = {}
    immunities: tuple[str, ...] = ()
    track: str = ""
    painless: bool = False
    ready: tuple[str, ...] = ()
    worn: str = ""
    # The cards of the powers that they have used, latest first.
    powers_used: tuple[str, ...] = ()
    ledger: tuple[LedgerLine, ...] = ()
    look: str = ""
    manner: str = ""
    origin: Origin | None = None
    motive: str = ""
    secret: str = ""
    # The name that the players know them by.
    public: str = ""
    # They were hidden from the players when they last left a scene, and come back so.
    left_hidden: bool = False
    notes: str = ""
    # Set only if the Storyteller has said which.
    side: Side | None = None
    # How they fight when they play themselves. Unset, their kind decides.
    temperament: Temperament | None = None

    @property
    def allegiance(self) -> Side:
        return self.side or ("players" if self.pc else "foes")


class Character(Sheet):
    KIND = "character"
    wounds: tuple[Wound, ...] = ()
    status: str = ""
    points: dict[str, int] = {}
    exposures: dict[str, Exposure] = {}
    counts: dict[str, int] = {}
    # Each weapon carried or fired, with the rounds gone from it.
    weapons: dict[str, int] = {}
    # What they last attacked with: a card, a named pool, or a rating such as "+1L" with its dice.
    last_weapon: str = ""
    last_weapon_dice: int = 0


class Group(Record):
    KIND = "group"
    scene: int
    name: str


class LastAction(Saved):
    """A combatant's latest attack, or with `power` their latest use of that card."""

    power: str = ""
    targets: tuple[int, ...] = ()
    choices: Params = {}
    tags: tuple[str, ...] = ()


class Combatant(Record):
    KIND = "combatant"
    scene: int
    character: int
    zone: int | None = None
    group: int | None = None
    hidden: bool = False
    exempt: bool = False
    out: bool = False
    initiative: int | None = None
    tiebreak: float = 0
    # It was given as a total, rather than worked out from a die.
    initiative_typed: bool = False
    # A change that counts toward the total already, but has yet to move them in the order.
    initiative_change: int = 0
    action_lost: bool = False
    # Who summoned them; they act right after that combatant.
    master: int | None = None
    # Exposure to the cards of this scene and its zones, kept here while the scene is paused.
    paused_exposures: dict[str, Exposure] = {}
    # What they have used up in the round and the fight, kept here likewise.
    paused_counts: dict[str, int] = {}
    last_action: LastAction | None = None


class Timer(Saved):
    """`running` is set once a turn has begun under a timer of turns. `who` is the combatant whose turn ends it."""

    kind: TimerKind
    left: int = 0
    running: bool = False
    who: int | None = None
    # The fight that was paused with it running. It stands still in other scenes for as long as that fight lasts.
    fight: int | None = None


class RollAdjustments(Saved):
    """The Storyteller's changes to a roll: the keys of parts switched on or off, extra dice and extra difficulty."""

    flipped: tuple[str, ...] = ()
    bonus: int = 0
    shift: int = 0

    @classmethod
    def of(cls, flipped: Iterable[str], bonus: int, shift: int) -> "RollAdjustments":
        return (
            cls(flipped=tuple(sorted(flipped)), bonus=bonus, shift=shift)
            if flipped or bonus or shift
            else NO_ADJUSTMENTS
        )


NO_ADJUSTMENTS = RollAdjustments()


class Effect(Record):
    """A card in play. `host` is a scene, a zone or a character."""

    KIND = "effect"
    card: str
    name: str
    host: int
    params: Params = {}
    stacks: int = 1
    timer: Timer | None = None
    source: int | None = None
    # The source's character, who outlasts the scene.
    by: int | None = None
    # Turns that the bearer must finish before it takes hold.
    delay: int = 0
    # The fight that was paused with that delay running.
    delay_fight: int | None = None
    seconds: int = 0
    spared: tuple[int, ...] = ()
    # The blows whose healing ends it; 0 never heals.
    ties: tuple[int, ...] = ()
    note: str = ""
    # None leaves it to the card.
    hidden: bool | None = None
    # The power that this effect is paying for.
    power: PowerState | None = None

    @property
    def waits_for(self) -> int | None:
        """The combatant whose turn ends it."""
        return self.timer.who if self.timer else None


class Fight(Record):
    """The slot lists describe the current round."""

    KIND = "fight"
    scene: int
    round: int = 1
    active: str = ""
    begun: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    late: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    declared: dict[str, str] = {}


class EffectContext(Saved):
    """What a card's steps and amounts are read against."""

    card: str = ""
    who: int | None = None
    effect: int | None = None
    params: Params = {}
    stacks: int = 1
    source: int | None = None
    place: int | None = None
    successes: int = 0
    # The other side of the attack that set a trigger off.
    other: int | None = None
    attack: AttackState | None = None
    power: PowerState | None = None


class HeldAttack(Saved):
    """An attack, or with `power` a use of that card, that waits for a roll which a card has put before it."""

    targets: tuple[int, ...]
    weapon: str = ""
    power: str = ""
    choices: Params = {}
    pool: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    at_once: bool = False
    asks_further: bool = False
    adjustments: RollAdjustments = NO_ADJUSTMENTS
    # A result that was given with it.
    successes: int | None = None
    faces: tuple[int, ...] = ()
    botched: bool = False


class PendingPrompt(Record):
    """A question, an offer, or the results of attacks. It holds its step itself, to outlive a change of packs."""

    KIND = "prompt"
    scene: int
    kind: PromptKind
    name: str
    frame: EffectContext
    step: dict[str, Any] = {}
    adjustments: RollAdjustments = NO_ADJUSTMENTS
    report: AttackReport | None = None
    # Set if the question asks for this trait from a player's sheet, rather than for a roll.
    trait: str = ""
    # The round and the slot of the turn in which it arose, if that was in a fight.
    round: int = 0
    turn: str = ""
    held: HeldAttack | None = None


class CardAnnotation(Record):
    """The Storyteller's pin, note and page number on a card."""

    KIND = "mark"
    card: str
    pinned: bool = False
    note: str = ""
    page: str = ""


class PageMark(Record):
    """A page of one of the Storyteller's books: pinned, chosen for a `card`, or clipped from for that card."""

    KIND = "page"
    book: str
    number: int
    card: str = ""
    # The key of the text, which is kept on this computer and never in the chronicle.
    clipping: str = ""


class OwnCard(Record):
    """A card made in this chronicle, in the pack format."""

    KIND = "card"
    card: str
    entry: dict[str, Any]


RECORDS: dict[str, type[Record]] = {
    record.KIND: record
    for record in (
        Chronicle,
        Scene,
        Zone,
        Character,
        Tie,
        MapArrangement,
        Group,
        Combatant,
        Effect,
        Fight,
        PendingPrompt,
        Progress,
        Clue,
        CardAnnotation,
        PageMark,
        OwnCard,
    )
}
