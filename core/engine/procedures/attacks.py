"""What an attack is in any game: a roll against a target, then stages that may each wait as a question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache, wraps
from keyword import iskeyword
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, cast

from core.engine.effects import events
from core.engine.procedures import gear
from core.engine.state import reports
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns.round_actions import ONE_ACTION, Need
from core.engine.values import derive, health, sums
from core.engine.values.parts import Pool
from core.model.attack_state import AttackState, Hit
from core.model.frozen import Frozen
from core.model.records import Combatant, EffectContext, HeldAttack, Params
from core.packs.schema.cards import Card, Feature, Weapon
from core.packs.schema.effect_rules import Param, ParamChoice
from core.packs.schema.steps import UNPRINTED, HandlerStep, RollStep, Step

# The stage that follows the attack roll. Each game names its later stages.
HIT = "hit"

Rule = TypeVar("Rule", bound=Callable[..., Any])


class _Latest:
    """An attack asks about the same choices dozens of times, so what `read` made of the latest is kept."""

    def __init__(self, read: Callable[..., Any]) -> None:
        self._read = lru_cache(maxsize=1024)(read)
        self._latest: tuple[Params | None, Any] = None, None

    def of(self, params: Params) -> Any:
        if (latest := self._latest)[0] is not params:
            latest = self._latest = params, self._read(*params.items())
        return latest[1]


# A set keeps its hash, so it is quick as part of a name.
_CHOICE_KEYS = _Latest(lambda *params: frozenset(params))
# Gives equal choices as the same object, so that one attacker's are still the latest for the next.
one_copy: Callable[[Params], Params] = _Latest(lambda *params: dict(params)).of


class Strike(NamedTuple):
    """One attack on one target. `params` holds the attacker's choices, which a game reads as its `AttackChoices`."""

    attacker: Combatant
    target: Combatant
    card: Card
    params: Params
    state: AttackState

    @classmethod
    def plain(cls, attacker: Combatant, target: Combatant, card: Card, volley: int, rolled: int = 0) -> "Strike":
        """A strike that nobody declared, such as a riposte. Every choice is at its default."""
        state = AttackState(attacker=attacker.id, target=target.id, volley=volley, rolled=rolled)
        return cls(attacker, target, card, {}, state)

    @property
    def weapon(self) -> Weapon:
        assert self.card.weapon
        return self.card.weapon

    def has(self, feature: Feature) -> bool:
        return feature in self.weapon.features

    def having_rolled(self, successes: int) -> "Strike":
        return Strike(self.attacker, self.target, self.card, self.params, self.state.replace(rolled=successes))

    def key(self) -> Hashable:
        """What was declared, as part of the name of a derived value."""
        attacker, target, card, params, state = self
        weapon = card.id, card.weapon and card.weapon.style, state.rating
        return attacker.id, target.id, weapon, _CHOICE_KEYS.of(params), state.pool, state.nth, state.target_count

    def frame(self, by_target: bool = False) -> EffectContext:
        """The context for a roll by the attacker or by the target. It carries all that is needed to go on."""
        roller, other = (self.target, self.attacker) if by_target else (self.attacker, self.target)
        state = self.state if self.state.target == self.target.id else self.state.replace(target=self.target.id)
        return EffectContext(card=self.card.id, who=roller.id, source=other.id, params=self.params, attack=state)


def shared_by_strike(rule: Rule) -> Rule:
    """Lets a simulation's runs share what `rule(play, strike, *numbers)` gives, as `ValueCache.share` says.

    Of the strike's state, it may read what was declared and `rolled`.
    """

    @wraps(rule)
    def shared(play: GameState, strike: Strike, *more: Hashable) -> object:
        if not play.cache.is_shared or strike.state.given:
            return rule(play, strike, *more)
        return play.cache.share((rule, strike.key(), strike.state.rolled, more), rule, play, strike, *more)

    return cast(Rule, shared)


class AttackChoices(Frozen):
    """A game's attack form as typed fields. Each is a parameter's name, with underscores for hyphens."""

    _latest: ClassVar[_Latest]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._latest = _Latest(lambda *params: cls(**{_field_name(name): value for name, value in params}))

    @classmethod
    def of(cls, strike: Strike) -> Self:
        return cls._latest.of(strike.params)  # type: ignore[no-any-return]


def _field_name(param: str) -> str:
    return f"{param}_" if iskeyword(param) else param.replace("-", "_")


class Forecast(NamedTuple):
    hit: float
    damage: float


class QuickChoice(NamedTuple):
    """One value of one of an attack's choices, as a toggle of the action bar."""

    name: str
    value: int | str
    caption: str
    # Whether the attack then takes several targets.
    spreads: bool = False
    # If set, it is offered only against a target of this kind.
    against: str = ""


class AttackRules(ABC):
    quick_choices: Sequence[QuickChoice] = ()
    # The weapons that everybody has to hand, as ids of cards.
    natural_weapons: Sequence[str] = ()
    # The choices that are not carried over to the next attack, and those that are not carried over to a new target.
    one_off_choices: frozenset[str] = frozenset()
    # Whoever is under one of these cards is nobody's target unless chosen anew.
    given_up: tuple[str, ...] = ()
    target_choices: frozenset[str] = frozenset()
    # The choices that hold for only the first of a group's attacks on one target.
    first_attack_choices: frozenset[str] = frozenset()
    # The card that stands for a weapon which is only a rating, such as "+1L".
    bare_attack_card: str
    # The later rolls whose successes can be typed with the attack.
    later_rolls: Sequence[str] = ()

    @abstractmethod
    def choices(self, play: GameState, weapon: Weapon) -> list[Param]: ...

    @abstractmethod
    def default_weapon(self, play: GameState, who: Combatant) -> Card: ...

    def body_weapons(self, play: GameState, who: Combatant) -> list[Card]:
        """The weapons that this combatant has by their kind or form. A typed name means these first."""
        return []

    @abstractmethod
    def obstacle(self, play: GameState, strike: Strike) -> str:
        """Why the rules forbid this strike to an attacker who can act, or nothing."""

    def need(self, play: GameState, strike: Strike) -> Need | None:
        """The actions that the attack takes, for all its targets."""
        return ONE_ACTION

    @abstractmethod
    def pay(self, play: Transaction, strike: Strike) -> None:
        """Uses up what is not a resource, such as ammunition or an aim, once for all the targets."""

    @abstractmethod
    def roll(self, play: GameState, strike: Strike) -> RollStep:
        """The attack roll, with no outcome yet."""

    def declared(self, play: Transaction, strike: Strike, pool: Pool) -> Strike | None:
        """Called once the pool is settled. Returns the strike to roll for, or None if it is over with no roll."""
        return strike

    @abstractmethod
    def one_roll_for_all(self, strike: Strike) -> bool:
        """Whether one roll serves for all the targets."""

    @abstractmethod
    def stage(self, play: Transaction, strike: Strike, name: str, successes: int) -> None:
        """Goes on from a roll that has come in. The first stage is `HIT`."""

    @abstractmethod
    def forecast(self, play: GameState, strike: Strike, pool: Pool) -> Forecast | None:
        """None where damage is not the point."""


def choice(name: str, label: str, *options: tuple[str, str, int]) -> Param:
    choices = tuple(ParamChoice(id=one, label=words, value=value) for one, words, value in options)
    return Param(name=name, label=label, default=choices[0].id, choices=choices)


@cache
def then(stage: str) -> tuple[Step, ...]:
    """The steps that take the attack on to a stage, once a roll or an offer is answered."""
    return (HandlerStep(name="attack", params={"stage": str(stage)}, text=UNPRINTED),)


def rated_weapon(play: GameState, rating: str, ranged: bool) -> Card:
    """A card for a weapon that is only a rating, such as "+1L"."""
    style: Literal["firearm", "melee"] = "firearm" if ranged else "melee"
    assert play.rules.attacks
    return play.card(play.rules.attacks.bare_attack_card).replace(weapon=gear.rated(rating, style))


def _facts(strike: Strike) -> Params:
    close, unarmed = not strike.weapon.ranged, strike.weapon.style == "unarmed"
    return {"close": int(close), "unarmed": int(unarmed), "weapon": strike.card.slug}


def may_be_held_up(play: Transaction, strikes: Sequence[Strike]) -> bool:
    attacker = strikes[0].attacker
    return bool(events.awaited(play, attacker)) or events.is_heeded(play, attacker, *[one.target for one in strikes])


def is_held_up(play: Transaction, strikes: Sequence[Strike], held: HeldAttack) -> bool:
    """Lets the cards on both sides stop an attack before anything is paid for it."""
    first = strikes[0]
    if instead := events.holds_up_attack(play, first.attacker, [one.target for one in strikes], _facts(first), held):
        conclude(play, first, instead)
    return bool(instead)


def announce_attack(play: Transaction, strikes: Sequence[Strike]) -> None:
    """Tells the cards on both sides that an attack is made."""
    for strike in strikes:
        if events.is_heeded(play, strike.attacker, strike.target):
            events.attack_made(play, strike.attacker, strike.target, _facts(strike))


def announce_hit(play: Transaction, strike: Strike) -> None:
    """Tells the cards on both sides that an attack has got past the defense."""
    if events.is_heeded(play, strike.attacker, strike.target):
        events.attack_landed(play, strike.attacker, strike.target, _facts(strike))


def conclude(play: Transaction, strike: Strike, outcome: str, dealt: Iterable[tuple[int, str]] = ()) -> None:
    """Logs the end of one attack, and adds it to its volley's results."""
    if play.is_silent:
        return
    outcome = outcome.replace("{target}", play.name(strike.target))
    play.log(strike.attacker, f" {outcome}", ".")
    damage = {kind: amount for amount, kind in dealt if amount}
    hit = Hit(target=play.name(strike.target), damage=damage) if damage else None
    reports.of_attack(play, strike.state.volley, f"{play.name(strike.attacker)} {outcome}", hit)


def refusal_text(play: GameState, strike: Strike, reason: str) -> str:
    """The outcome of an attack that the rules forbid. It follows the attacker's name, so that is not said again."""
    reason, name = reason.removesuffix("."), f"{play.name(strike.attacker)} "
    return reason.removeprefix(name) if reason.startswith(name) else f"does not attack: {reason}"


def hit_text(play: GameState, strike: Strike, damage: str, worked_out: str, still_to_do: str = "") -> str:
    """The outcome of a hit whose damage is marked. `still_to_do` is what a player on paper must yet take off it."""
    if play.is_silent:
        return ""
    if not damage:
        return f"hits {{target}}, but nothing gets through{sums.in_brackets(worked_out)}"
    text, state = f"hits {{target}} for {damage}{sums.in_brackets(worked_out)}", play.rules.state(play, strike.target)
    if play.character(strike.target).paper:
        return f"{text}: call it out{f', {still_to_do}' if still_to_do else ' as it is'}"
    return text if state == "ok" else f"{text}, leaving them {health.STATE_WORDS.get(state, state)}"


def _resume(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    state, stage = frame.attack, str(step.params["stage"])
    if state is None:
        return
    attacker = play.find(Combatant, state.attacker)
    card = rated_weapon(play, state.rating, state.ranged) if state.rating else play.card(frame.card)
    others = state.other_targets if stage == HIT else ()
    for nth, target_id in enumerate((state.target, *others), state.nth):
        target = play.find(Combatant, target_id)
        if attacker is None or target is None or card.weapon is None or play.rules.attacks is None:
            play.log("The attack comes to nothing: one of its sides is gone.")
        else:
            own = state if nth == state.nth else state.replace(target=target_id, nth=nth)
            strike = Strike(attacker, target, card, frame.params, own)
            play.rules.attacks.stage(play, strike, stage, frame.successes)


def _disarm(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        gear.disarm(play, who)


def _let_go(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """Drops up to `amount` weapons, if any are in hand."""
    if who := play.find(Combatant, frame.who):
        for card in gear.in_hand(play, who)[: derive.evaluate_amount(play, frame, step.amount)]:
            gear.lose(play, who, card)


HANDLERS = {"attack": _resume, "disarm": _disarm, "let-go": _let_go}
