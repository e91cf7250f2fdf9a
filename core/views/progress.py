"""Progress and clues: their lists, their next rolls, and what a form for a new one asks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.commands import Wait
from core.engine.state.game_state import GameState
from core.engine.story import clues, progress
from core.engine.story.progress_rule import Circumstance, here, name_of
from core.engine.values import pools, teamwork
from core.engine.values.parts import PoolRequest
from core.errors import Rejected
from core.model.progress import Clue, Progress
from core.model.records import Combatant
from core.text.english import span_of_time
from core.text.matching import name_key
from core.views import numbers
from core.views.numbers import PoolView

NO_POOL = PoolView("no pool")

SHELVES_TO_TAKE_FROM = {"condition": "Core Conditions", "tilt": "Tilts"}


class SideView(NamedTuple):
    """`who` is a combatant, if they are in this scene."""

    name: str
    who: int | None
    total: int
    goal: int
    pool: tuple[str, ...]


class ChoiceView(NamedTuple):
    id: str
    label: str
    is_due: bool
    takes: str


class ProgressView(NamedTuple):
    id: int
    name: str
    rule: str
    card: str
    standing: str
    details: str
    chance: str
    chance_hint: str
    sides: tuple[SideView, ...]
    next_side: int
    choices: tuple[ChoiceView, ...]
    contested_by: str
    # What passes the time until the next roll is due, and that time in words.
    wait: Wait | None
    wait_text: str
    is_shown: bool
    has_ended: bool
    is_paced: bool
    allowed: int | None
    interval: str
    difficulty: int | None

    @property
    def is_rolled(self) -> bool:
        return self.rule != "countdown"

    @property
    def needs_a_choice(self) -> bool:
        return any(choice.is_due for choice in self.choices)


class KindView(NamedTuple):
    id: str
    label: str
    card: str
    roles: Sequence[str]
    circumstances: Sequence[Circumstance]
    usual_goal: int | None
    usual_pool: tuple[str, ...]
    is_paced: bool
    takes_a_group: bool


class ClueView(NamedTuple):
    id: int
    name: str
    elements: int
    state: str
    summary: str
    note: str
    is_shown: bool


class Casework(NamedTuple):
    """A game's rules for finding and spending clues."""

    card: str
    usual_pool: tuple[str, ...]


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return ">99%" if chance >= 0.995 else "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def _side(play: GameState, one: Progress, side: int) -> SideView:
    track = one.track(side)
    who = here(play, track.who)
    total = min(track.total, track.goal)
    return SideView(name_of(play, track.who, ""), who.id if who else None, total, track.goal, track.pool)


def _waiting(play: GameState, seconds: int) -> Wait:
    unit, size = ("turns", play.rules.turn_seconds) if seconds < 60 else ("minutes", 60)
    return Wait(amount=-(-seconds // size), unit=unit)


def _view(play: GameState, one: Progress) -> ProgressView:
    rule = progress.rule_of(play, one)
    wait = max(0, one.next_at - play.scene.clock) if one.next_at and not one.ended else 0
    details = [progress.outcome_text(play, one)] if one.ended else rule.details(play, one)
    return ProgressView(
        id=one.id,
        name=one.name,
        rule=rule.id,
        card=rule.card,
        standing=rule.standing(play, one),
        details=" · ".join(details),
        chance=percent(progress.chance(play, one)),
        chance_hint=rule.chance_hint,
        sides=tuple(_side(play, one, side) for side in range(rule.sides)),
        next_side=rule.next_side(one),
        choices=tuple(ChoiceView(it.id, it.label, it.due, it.takes) for it in rule.choices(play, one)),
        contested_by=rule.contested_by(play, one),
        wait=_waiting(play, wait) if wait else None,
        wait_text=f"The next roll is due in {span_of_time(wait)}." if wait else "",
        is_shown=one.shown,
        has_ended=bool(one.ended),
        is_paced=rule.is_paced,
        allowed=one.allowed,
        interval=f"{one.interval} seconds" if one.interval % 60 else _interval(play, one),
        difficulty=one.difficulty,
    )


def _interval(play: GameState, one: Progress) -> str:
    """In words that can be typed back."""
    if not one.interval:
        return ""
    span = progress.rule_of(play, one).span(play, one.interval)
    return span if span.startswith("a") else f"{one.interval // 60} minutes"


def listed(table: OpenChronicle) -> list[ProgressView]:
    play = table.state
    return [_cached(play, one.id) for one in progress.listed(play)]


def _cached(play: GameState, progress_id: int) -> ProgressView:
    return play.cached(
        ("progress", progress_id, play.scene.clock), lambda: _view(play, play.get(Progress, progress_id))
    )


def find(table: OpenChronicle, progress_id: int) -> ProgressView | None:
    return next((one for one in listed(table) if one.id == progress_id), None)


def kinds(table: OpenChronicle) -> dict[str, KindView]:
    return {
        rule.id: KindView(
            rule.id,
            rule.label,
            rule.card,
            rule.roles,
            rule.circumstances,
            rule.usual_goal,
            rule.usual_pools[0] if rule.usual_pools[0] == rule.usual_pools[1] or rule.sides == 1 else (),
            rule.is_paced,
            rule.takes_a_group,
        )
        for rule in progress.rules(table.state).values()
    }


def read_pool(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split("+"))))


def read_helpers(typed: str) -> tuple[tuple[int, ...], str]:
    """The helpers' successes, or what is wrong with them."""
    try:
        return teamwork.read_helpers(typed), ""
    except Rejected as error:
        return (), str(error)


def _or_the_problem(build: Callable[[], PoolView]) -> PoolView:
    try:
        return build()
    except Rejected as error:
        return NO_POOL._replace(problem=str(error))


def next_pool(table: OpenChronicle, progress_id: int, who: int | None, changes: PoolRequest) -> PoolView:
    play = table.state

    def build() -> PoolView:
        one = play.get(Progress, progress_id)
        roll = progress.next_roll(play, one, play.find(Combatant, who), changes)
        view = numbers.view_of(play, roll.who, roll.pool)
        return view._replace(problem=view.problem or progress.rule_of(play, one).forbids(play, one, roll.side))

    return _or_the_problem(build)


def cards_to_take(table: OpenChronicle, kind: str) -> list[tuple[str, str]]:
    """The game's Conditions or Tilts, by name."""
    cards = table.state.library.cards(table.state.rules.id)
    shelved = (card for card in cards if card.kind == kind and card.shelf == SHELVES_TO_TAKE_FROM[kind])
    found = [(card.id, card.name) for card in shelved if card.effect and not card.environmental]
    return sorted(found, key=lambda pair: pair[1])


def clues_of_the_case(table: OpenChronicle) -> list[ClueView]:
    return [_clue(one) for one in clues.of_the_case(table.state)]


def clues_to_spend(table: OpenChronicle, first: str = "") -> list[ClueView]:
    """The one called `first`, and then those that the characters hold."""
    key, case = name_key(first), clues.of_the_case(table.state)
    held = [one for one in case if one.elements and (one.found or name_key(one.name) == key)]
    return [_clue(one) for one in sorted(held, key=lambda one: name_key(one.name) != key)]


def _clue(clue: Clue) -> ClueView:
    return ClueView(clue.id, clue.name, clue.elements, clue.state, clues.summary(clue), clue.note, clue.shown)


def casework(table: OpenChronicle) -> Casework | None:
    rules = table.state.rules.investigation()
    return Casework(rules.card, rules.usual_pool) if rules else None


def clue_pool(table: OpenChronicle, who_id: int | None, request: PoolRequest) -> PoolView:
    play = table.state
    rules, who = play.rules.investigation(), play.find(Combatant, who_id)
    if rules is None or who is None:
        return NO_POOL._replace(problem="Nobody is here to search.")
    request = request._replace(terms=request.terms or rules.usual_pool)
    return _or_the_problem(lambda: numbers.view_of(play, who, rules.pool(play, who, request)))


def helped_pool(table: OpenChronicle, spent: Sequence[int], who_id: int | None, request: PoolRequest) -> PoolView:
    """The roll on which an element of each of these clues is spent."""
    play = table.state
    rules, who = play.rules.investigation(), play.find(Combatant, who_id)
    if rules is None or who is None:
        return NO_POOL._replace(problem="Nobody is here to roll.")

    def build() -> PoolView:
        helped = rules.helped(request, [play.get(Clue, one) for one in spent])
        return numbers.view_of(play, who, pools.build(play, who, helped))

    return _or_the_problem(build)
