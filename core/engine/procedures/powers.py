"""A use of a power, worked out: its targets, cost and roll, and whether it is allowed."""

from enum import StrEnum
from typing import NamedTuple

from core.engine.procedures import actions, power_targets
from core.engine.state.game_state import GameState
from core.engine.turns import round_actions
from core.engine.values import derive, points
from core.engine.values.derive import MissingTrait
from core.model.power_state import PowerState
from core.model.records import Combatant, EffectContext, Params
from core.packs.schema.cards import CURRENT, Card, Power, Prerequisite, Usage
from core.packs.schema.steps import HandlerStep, RollPart, RollStep, Step
from core.text.matching import name_key

NO_USAGE = Usage()
# The parameter that sets any power's difficulty.
DIFFICULTY = "difficulty"
# The parameter that says that the roll was an exceptional success.
EXCEPTIONAL = "exceptional"
# What every roll for a power is about.
A_POWER = "a power"
# The parameter that keeps the successes of a target who contested it.
RESISTED = "resisted"


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    BOTCH = "botch"


class Attempt(NamedTuple):
    """One use of a power. `params` holds the user's choices, and `tags` those of its roll."""

    card: Card
    user: Combatant
    targets: list[Combatant]
    params: Params
    tags: tuple[str, ...] = ()

    @property
    def state(self) -> PowerState:
        return PowerState(card=self.card.id, targets=tuple(target.id for target in self.targets), tags=self.tags)


class PowerPlan(NamedTuple):
    """A power's cost, and its roll if it has one."""

    costs: actions.Costs
    roll: RollStep | None
    need: round_actions.Need | None
    # What the targets roll against a success.
    versus: tuple[str, ...] = ()


def usable(card: Card) -> bool:
    return card.power is not None or (card.use is not None and card.kind == "rule")


def trait_key(name: str) -> str:
    return name_key(name).removeprefix("the ")


def _by_trait(play: GameState) -> dict[str, list[str]]:
    """The ids of the powers under each Discipline and path. It makes no cards, of which few will be needed."""
    found: dict[str, list[str]] = {}
    for game in (play.rules.id, "own"):
        for card_id, entry in play.library.outline(game).items():
            if power := entry.get("power"):
                for name in filter(
                    None, (power.get("trait") or power.get("discipline") or entry["name"], power.get("path"))
                ):
                    found.setdefault(trait_key(name), []).append(card_id)
    return found


def by_trait(play: GameState) -> dict[str, list[str]]:
    return play.cached("powers by trait", lambda: _by_trait(play))


def known(play: GameState, who: Combatant, rated: list[str]) -> list[Card]:
    """Those that their dots give them, and those that they have used where no dots say otherwise.

    A ritual, or any power of a path without dots, is learned by itself: it must be used, or be named in their notes.
    """
    sheet, granted, found = play.sheet(who), by_trait(play), []
    used = sheet.powers_used
    by_dots = [card_id for key in rated for card_id in granted.get(key, ())]
    for card in map(play.card, dict.fromkeys((*by_dots, *sorted(used)))):
        if card.power:
            rating = play.rules.power_rating(play, who, card)
            if rating is None or derive.is_unknown(play, who, rating):
                is_known = card.id in used
            else:
                is_known = rating.total >= (card.power.level or 1)
            if card.power.path and trait_key(card.power.path) not in play.rules.trait_by_key and card.id not in used:
                is_known = is_known and card.name.casefold() in sheet.notes.casefold().replace("’", "'")
            found += [card] if is_known else []
    return found


def target_kind(card: Card) -> str:
    needs_one = card.power is not None and bool(card.power.difficulty_from or card.power.versus or card.power.minus)
    return (card.use or NO_USAGE).target or ("one" if needs_one else "optional")


def usages(play: GameState, card: Card) -> list[Usage]:
    """A rule that is filed under a Discipline is not one of its powers."""
    return [one.use for one in (play.library.lineage(card) if card.power else [card]) if one.use]


def frame_on(attempt: Attempt, who: Combatant, nth: int = 1, successes: int = 0) -> EffectContext:
    params = {**attempt.params, "rolled": successes, "nth": nth, "targets": len(attempt.targets)}
    return EffectContext(card=attempt.card.id, who=who.id, source=attempt.user.id, params=params, successes=successes)


def aimed(play: GameState, attempt: Attempt) -> Attempt:
    """With the targets that the card takes when none is named, and the one who sets the difficulty first."""
    card, targets = attempt.card, attempt.targets
    if not targets and card.use and card.use.everybody is not None:
        for who in power_targets.bystanders(play, attempt.user):
            alone = attempt._replace(targets=[who])
            if derive.conditions_met(play, frame_on(alone, who), card.use.everybody) and not barred(play, alone):
                targets = [*targets, who]
    if card.power and len(targets) > 1:
        targets = power_targets.hardest_first(play, targets, card.power.difficulty_from or card.power.minus)
    return attempt._replace(targets=targets)


def rolling_frame(attempt: Attempt) -> EffectContext:
    """The user rolls, and the first target is the source of the difficulty."""
    return EffectContext(
        card=attempt.card.id,
        who=attempt.user.id,
        source=attempt.targets[0].id if attempt.targets else None,
        params=attempt.params,
        power=attempt.state,
    )


def after_roll(outcome: Outcome) -> tuple[Step, ...]:
    return (HandlerStep(name="power", params={"outcome": outcome.value}),)


def _resistance(play: GameState, attempt: Attempt, minus: tuple[str, ...]) -> tuple[RollPart, ...]:
    return tuple(
        RollPart(id=f"minus {part.rating_of}", label=f"{play.name(target)}'s {part.label}", theirs=part.rating_of)
        for target in attempt.targets[:1]
        for part in (derive.trait_part(play, target, name) for name in minus)
    )


def _costs(play: GameState, attempt: Attempt, amounts: dict[str, int], past_limit: bool) -> actions.Costs:
    paid: dict[str, int] = {}
    for name, amount in amounts.items():
        resource = play.rules.pays_with(play, attempt.user, name)
        paid[resource] = paid.get(resource, 0) + max(0, amount)
    if attempt.card.power:
        paid = {name: play.rules.power_cost(play, attempt.user, name, amount) for name, amount in paid.items()}
    return {resource: actions.Cost(amount, past_limit=past_limit) for resource, amount in paid.items()}


def _spent(play: GameState, attempt: Attempt, from_traits: tuple[str, ...]) -> tuple[RollPart, ...]:
    """What takes a difficulty down from the target's rating to their current points."""
    parts = []
    for name in (one.removeprefix(CURRENT) for one in from_traits if one.startswith(CURRENT)):
        for target in attempt.targets[:1]:
            if not points.is_unknown(play, target, name_key(name)):
                change = points.remaining(play, target, name_key(name)) - points.maximum(play, target, name_key(name))
                parts.append(RollPart(id=f"spent {name_key(name)}", label=f"{name} spent", add=change, to="difficulty"))
    return tuple(parts)


def plan(play: GameState, attempt: Attempt) -> PowerPlan:
    card, frame = attempt.card, frame_on(attempt, (attempt.targets or [attempt.user])[0])
    power = card.power or Power(discipline="")
    pool, from_traits, amounts, past_limit = power.pool, power.difficulty_from, power.costs, False
    difficulty = power.difficulty or (power.difficulty_range[0] if power.difficulty_range else None)
    takes, versus, minus = (card.use or NO_USAGE).takes, power.versus, power.minus
    for variant in (card.use or NO_USAGE).variant:
        if derive.conditions_met(play, frame, variant.when):
            takes = variant.takes or takes
            pool = pool if variant.pool is None else variant.pool
            versus = versus if variant.versus is None else variant.versus
            minus = minus if variant.minus is None else variant.minus
            for resource, amount in variant.costs.items():
                amounts[resource] = derive.evaluate_amount(play, frame, amount)
            past_limit |= variant.past_limit
            if variant.difficulty is not None:
                difficulty, from_traits = derive.evaluate_amount(play, frame, variant.difficulty), ()
            from_traits = from_traits if variant.difficulty_from is None else variant.difficulty_from
    costs = _costs(play, attempt, amounts, past_limit)
    if DIFFICULTY in attempt.params:
        difficulty, from_traits = int(attempt.params[DIFFICULTY]), ()
    need = actions.NEEDS.get(takes)
    if not pool:
        return PowerPlan(costs, None, need)
    roll = RollStep(
        pool=pool,
        difficulty=difficulty,
        difficulty_from=tuple(name.removeprefix(CURRENT) for name in from_traits),
        parts=(
            *_spent(play, attempt, from_traits),
            *_resistance(play, attempt, minus),
            *(part for usage in usages(play, card) for part in usage.part),
        ),
        about=(
            A_POWER,
            name_key(power.discipline),
            power.granted_by(card.name),
            card.slug,
            *(["contest"] if versus else []),
        ),
        tags=attempt.tags,
        actions=round_actions.claim(play, attempt.user, need).share if need else (1, 1),
        text="uses it on {source}" if attempt.targets else "uses it",
        success=after_roll(Outcome.SUCCESS),
        exceptional=(HandlerStep(name="power", params={"outcome": Outcome.SUCCESS.value, EXCEPTIONAL: 1}),),
        failure=after_roll(Outcome.FAILURE),
        botch=after_roll(Outcome.BOTCH),
    )
    return PowerPlan(costs, roll, need, versus)


def verdict(play: GameState, attempt: Attempt, planned: PowerPlan) -> actions.Verdict:
    """Whether the rules allow an attempt, and what it costs."""
    card, objection = attempt.card, barred(play, attempt)
    despite = [card.sibling(other) for usage in usages(play, card) for other in usage.despite]
    found = actions.check(play, attempt.user, "power", objection, planned.costs, need=planned.need, despite=despite)
    costs = {resource: cost.amount for resource, cost in planned.costs.items()}
    forbidden = play.rules.forbids_power(play, attempt.user, attempt.card, costs) if attempt.card.power else ""
    user = attempt.user
    unpaid = [
        points.shortfall(play, user, name, points.cost(play, user, name, due)) for name, due in costs.items() if due > 0
    ]
    reasons = [
        _unlearned(play, attempt),
        found.reason,
        objection,
        found.claim.reason,
        forbidden,
        _used_up(play, attempt),
        *unpaid,
    ]
    return found._replace(reason=" ".join(dict.fromkeys(filter(None, reasons))))


def paid_by_turns(play: GameState, user: Combatant, costs: actions.Costs) -> str:
    """The resource of which a power takes more than may be spent in one round, or nothing."""
    for resource, cost in costs.items():
        allowance = points.allowance(play, user, resource)
        if allowance and cost.amount > allowance[0] and not cost.past_limit:
            return resource
    return ""


def _unlearned(play: GameState, attempt: Attempt) -> str:
    card, user = attempt.card, attempt.user
    rating, level = play.rules.power_rating(play, user, card), (card.power and card.power.level) or 1
    if rating and rating.total < level and not derive.is_unknown(play, user, rating):
        if rating.parts[0].label == card.name and level == 1:
            return f"{play.name(user)} does not have {card.name}."
        return f"{card.name} takes {rating.parts[0].label} {level}, and {play.name(user)} has {rating.total}."
    return ""


def limits(play: GameState, attempt: Attempt) -> dict[str, int]:
    """How often it may be used, by the name of the count that holds the uses so far."""
    usage = attempt.card.use or NO_USAGE
    most = {
        "round": usage.per_turn if play.fighting else 0,
        "scene": derive.evaluate_amount(play, frame_on(attempt, attempt.user), usage.per_scene),
    }
    return {f"{span}/uses of {attempt.card.id}": uses for span, uses in most.items() if uses > 0}


def _used_up(play: GameState, attempt: Attempt) -> str:
    for count, most in limits(play, attempt).items():
        if play.count(attempt.user, count) >= most:
            span = "scene" if count.startswith("scene/") else play.rules.round_word.lower()
            return f"{attempt.card.name} works {'once' if most == 1 else f'{most} times'} a {span}."
    return ""


def _bars(play: GameState, attempt: Attempt) -> list[Prerequisite]:
    return [bar for usage in usages(play, attempt.card) for bar in usage.bar]


def _is_exceeded(play: GameState, frame: EffectContext, bar: Prerequisite) -> bool:
    is_unknown = derive.missing_traits(play, frame, amounts=[bar.excess])
    return not is_unknown and derive.evaluate_amount(play, frame, bar.excess) > 0


def barred(play: GameState, attempt: Attempt) -> str:
    for who in attempt.targets or [attempt.user]:
        frame = frame_on(attempt, who)
        for bar in _bars(play, attempt):
            if derive.conditions_met(play, frame, bar.when) and _is_exceeded(play, frame, bar):
                return derive.render_template(play, frame, bar.text).replace("{target}", play.name(who))
    return ""


def needed_by_bars(play: GameState, attempt: Attempt) -> list[MissingTrait]:
    """The traits on paper sheets that decide whether the power is barred."""
    frames, bars = [frame_on(attempt, who) for who in attempt.targets or [attempt.user]], _bars(play, attempt)
    return [
        one for frame in frames for bar in bars for one in derive.missing_traits(play, frame, bar.when, [bar.excess])
    ]
