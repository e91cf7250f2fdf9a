"""Declaring an attack: who strikes whom with what, whether they may, what it costs, and the first roll."""

from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple

from core.dice.sources import ReportedResult
from core.engine.procedures import actions, attacks, card_actions, gear, prompts, questions, rolls
from core.engine.procedures.attacks import AttackRules, Strike
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import health
from core.engine.values.parts import Pool
from core.errors import BadInput
from core.model.attack_state import AttackState
from core.model.records import NO_ADJUSTMENTS, Combatant, HeldAttack, LastAction, Params, RollAdjustments
from core.packs.schema.cards import Card, Feature
from core.packs.schema.effect_rules import EffectRules
from core.packs.schema.steps import RollStep
from core.text.checks import whole_number
from core.text.matching import matches, name_key

MANEUVERS: frozenset[Feature] = frozenset({"grips", "bite", "tackle", "sweep"})


class AttackRequest(NamedTuple):
    """An attack as it was asked for. The fields are those of the `Attack` command."""

    attackers: list[Combatant]
    targets: list[Combatant]
    weapon: str = ""
    choices: Mapping[str, int | str] = {}
    pool: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    at_once: bool = False
    asks_further: bool = False
    adjustments: RollAdjustments = NO_ADJUSTMENTS


class ChosenWeapon(NamedTuple):
    """`pool` stands in for the weapon's traits. `rating` is set if the weapon is only a rating, such as "+1L"."""

    card: Card
    pool: tuple[str, ...]
    rating: str = ""
    ranged: bool = False


def attack_rules(play: GameState) -> AttackRules:
    """The game's rules for attacks. Raises `BadInput` if it has none."""
    if play.rules.attacks is None:
        raise BadInput(f"{play.rules.name} has no rules for attacks. Mark the damage by hand.")
    return play.rules.attacks


def volleys(play: GameState, request: AttackRequest) -> list[list[Strike]]:
    """Each attacker's strikes. Several attackers share the targets out; one attacker takes them all."""
    attackers, targets = _standing(play, request.attackers), _standing(play, request.targets)
    if len(attackers) == 1:
        return [_strikes(play, request, attackers[0], targets)]
    return [_strikes(play, request, attacker, [target]) for attacker, target in zip(attackers, cycle(targets))]


def _standing(play: GameState, named: list[Combatant]) -> list[Combatant]:
    return named if len(named) < 2 else [who for who in named if not health.is_out(play, who)] or named[:1]


def chosen_weapon(play: GameState, request: AttackRequest, who: Combatant) -> ChosenWeapon:
    """Reads the request's weapon as a named pool, a rating or a card."""
    pools, typed, terms = play.sheet(who).pools, request.weapon.strip(), request.pool
    if own := [name for name in pools if name_key(name) == name_key(typed)]:
        terms, typed = terms or (own[0],), pools[own[0]].damage or "+0B"
    if not typed:
        return ChosenWeapon(attack_rules(play).default_weapon(play, who), terms)
    body = attack_rules(play).body_weapons(play, who)
    if card := next((one for one in body if name_key(typed) in map(name_key, (one.id, one.name, *one.aka))), None):
        return ChosenWeapon(card, terms)
    if not gear.BARE.fullmatch(typed):
        return ChosenWeapon(gear.weapon_named(play, typed), terms)
    tags = [tag for pool in matches(terms[0] if terms else "", pools.items()) for tag in pool.tags]
    ranged = "ranged" in (*tags, *request.tags) or "range" in request.choices
    return ChosenWeapon(attacks.rated_weapon(play, typed, ranged), terms, typed, ranged)


class _Means(NamedTuple):
    """How somebody attacks, whoever the target is. The last two fields are carried over to their next attack."""

    weapon: ChosenWeapon
    params: Params
    given: dict[str, int]
    kept: Params
    last_weapon: tuple[str, int] | None


def _means(play: GameState, request: AttackRequest, who: Combatant) -> _Means:
    name = "means of attack", who.id, request.weapon, request.pool, request.tags, *request.choices.items()
    return play.cached(name, lambda: _read_means(play, request, who))


def _read_means(play: GameState, request: AttackRequest, who: Combatant) -> _Means:
    rules, chosen = attack_rules(play), chosen_weapon(play, request, who)
    card = chosen.card
    assert card.weapon
    typed = {name_key(name).replace(" ", "-"): value for name, value in request.choices.items()}
    given = {}
    for roll in rules.later_rolls:
        if roll in typed and str(typed[roll]).lstrip("-").isdigit():
            given[roll] = whole_number(typed.pop(roll), roll.capitalize(), 0, 200)
    reach = "short" if card.weapon.ranged else str(typed.pop("range", "short"))
    if reach != "short" and not matches(reach, [(band, band) for band in ("short", "close")]):
        raise BadInput(f"{card.name} is for close combat, so its range can only be short.")
    form = EffectRules(param=tuple(rules.choices(play, card.weapon)))
    defaults = form.defaults()
    params = attacks.one_copy(defaults | (form.read(typed, card.name) if typed else {}))
    kept = {
        name: one for name, one in params.items() if one != defaults.get(name) and name not in rules.one_off_choices
    }
    terms = tuple(term for typed_term in chosen.pool for term in typed_term.split("+") if term)
    chosen = chosen._replace(pool=terms)
    return _Means(chosen, params, given, kept, _as_last_weapon(play, who, request.weapon, chosen))


def _strikes(play: GameState, request: AttackRequest, who: Combatant, targets: list[Combatant]) -> list[Strike]:
    (card, pool, rating, ranged), params, given, _, _ = _means(play, request, who)
    strikes = []
    for nth, target in enumerate(targets, 1):
        state = AttackState(
            attacker=who.id,
            target=target.id,
            volley=play.chronicle.serial,
            nth=nth,
            target_count=len(targets),
            pool=pool,
            rating=rating,
            ranged=ranged,
            given=given,
        )
        strikes.append(Strike(who, target, card, params, state))
    return strikes


def attack_roll(play: GameState, request: AttackRequest, strike: Strike) -> tuple[RollStep, Pool]:
    """A strike's first roll, and its pool. Willpower counts for the first target only."""
    tuned = request.adjustments
    name = "attack roll", strike.key(), request.tags, tuned.flipped, tuned.bonus, tuned.shift
    return play.cached_or_shared(name, lambda: _attack_roll(play, request, strike))


@attacks.shared_by_strike
def _bare_roll(play: GameState, strike: Strike) -> RollStep:
    return attack_rules(play).roll(play, strike)


def _attack_roll(play: GameState, request: AttackRequest, strike: Strike) -> tuple[RollStep, Pool]:
    roll = _bare_roll(play, strike)
    tags = [tag for tag in request.tags if tag != "willpower" or strike.state.nth == 1]
    roll = roll.replace(
        pool=strike.state.pool or roll.pool,
        tags=(*roll.tags, *tags),
        text="attacks {source}",
        then=attacks.then(attacks.HIT),
    )
    return roll, prompts.pool_for(play, strike.frame(), roll, request.adjustments)


def perform(play: Transaction, request: AttackRequest, result: ReportedResult) -> None:
    """Checks and pays for each attacker's strikes, and makes or asks for their rolls."""
    rules, all_strikes = attack_rules(play), volleys(play, request)
    if result.faces and not request.asks_further and sum(len(_rolled(rules, strikes)) for strikes in all_strikes) > 1:
        raise BadInput("Faces can be typed for one attack at a time.")
    opening = verdict_on(play, all_strikes[0])
    if opening.reason and all(verdict_on(play, strikes).reason for strikes in all_strikes[1:]):
        play.refuse_unless_forced(opening.reason)
    if len(all_strikes) > 1:
        play.label_for_several([strikes[0].attacker for strikes in all_strikes], "attack")
    for strikes in all_strikes:
        first = strikes[0]
        # One of a group who cannot attack, or whose target has just died, does not hold up the rest.
        verdict = opening if strikes is all_strikes[0] else verdict_on(play, strikes)
        if (reason := verdict.reason) and not play.force:
            attacks.conclude(play, first, attacks.refusal_text(play, first, reason))
            continue
        if attacks.may_be_held_up(play, strikes) and attacks.is_held_up(
            play, strikes, _as_held(request, strikes, result)
        ):
            if request.asks_further:
                result = ReportedResult()
            continue
        play.log(first.attacker, " attacks ", [one.target for one in strikes], " with ", first.card, ".")
        # Paying can use up what the pool rests on, such as an aim, so the rolls are settled first.
        planned = [(strike, *attack_roll(play, request, strike)) for strike in _rolled(rules, strikes)]
        means = _means(play, request, first.attacker)
        actions.take(play, first.attacker, verdict)
        if gear.is_put_away(play, first.attacker, first.card):
            gear.switch_to(play, first.attacker, first.card)
        rules.pay(play, first)
        _remember(play, request, strikes, means)
        for card_id in card_actions.attacks_bought(play, first.attacker):
            round_actions.set_count(play, first.attacker, card_actions.BOUGHT + card_id, 0)
        attacks.announce_attack(play, strikes)
        for strike, roll, pool in planned:
            _roll(play, request, strike, roll, pool, result)
            if request.asks_further:
                result = ReportedResult()


def _as_held(request: AttackRequest, strikes: list[Strike], result: ReportedResult) -> HeldAttack:
    return HeldAttack(
        targets=tuple(one.target.id for one in strikes),
        weapon=request.weapon,
        choices=dict(request.choices),
        pool=request.pool,
        tags=request.tags,
        at_once=request.at_once,
        asks_further=request.asks_further,
        adjustments=request.adjustments,
        **result._asdict(),
    )


def _remember(play: Transaction, request: AttackRequest, strikes: list[Strike], means: _Means) -> None:
    """Notes the attack for the attacker's next turn."""
    who, aims = strikes[0].attacker, tuple([one.target.id for one in strikes])
    tags = ("specialty",) * request.tags.count("specialty")
    last = play.current(who).last_action
    if not (last and (last.targets, last.choices, last.tags, last.power) == (aims, means.kept, tags, "")):
        play.update(who, last_action=LastAction(targets=aims, choices=means.kept, tags=tags))
    sheet = play.arms(who)
    if means.last_weapon and means.last_weapon != (sheet.last_weapon, sheet.last_weapon_dice):
        play.update(sheet, last_weapon=means.last_weapon[0], last_weapon_dice=means.last_weapon[1])


def _as_last_weapon(play: GameState, who: Combatant, typed: str, chosen: ChosenWeapon) -> tuple[str, int] | None:
    """With its dice. A maneuver is for one attack, so it is not their weapon."""
    card, terms = chosen.card, "+".join(chosen.pool)
    if not (typed and card.weapon and MANEUVERS.isdisjoint(card.weapon.features)):
        return None
    if terms in play.sheet(who).pools and name_key(terms) == name_key(typed):
        return terms, 0
    if chosen.rating:
        return chosen.rating, int(terms) if terms.isdecimal() else 0
    return "" if card.id == attack_rules(play).default_weapon(play, who).id else card.id, 0


def _roll(
    play: Transaction, request: AttackRequest, planned: Strike, roll: RollStep, pool: Pool, result: ReportedResult
) -> None:
    if pool.barred and not pool.size_unknown:
        play.refuse_unless_forced(pool.barred)
    strike = attack_rules(play).declared(play, planned, pool)
    if strike is None:
        return
    is_asked = request.asks_further or (rolls.asks(play, strike.attacker) and not request.at_once)
    if (pool.rests_on_a_guess or play.preview or is_asked) and result == prompts.NOT_ROLLED:
        questions.save_question(play, strike.frame(), roll, "Attack", request.adjustments)
        rolls.report(play, pool)
    else:
        rolls.report(play, pool, prompts.resolve(play, strike.frame(), roll, pool, result))


def verdict_on(play: GameState, strikes: list[Strike]) -> actions.Verdict:
    """The verdict on the first strike that is forbidden, or else on the last. Its costs are paid once for all."""
    verdict = _verdict_on(play, strikes[0])
    for strike in strikes[1:]:
        verdict = verdict if verdict.reason else _verdict_on(play, strike)
    return verdict


@attacks.shared_by_strike
def _verdict_on(play: GameState, strike: Strike) -> actions.Verdict:
    rules, who = attack_rules(play), strike.attacker
    despite = card_actions.attacks_bought(play, who) if strike.weapon.style == "unarmed" else []
    need, objection = rules.need(play, strike), rules.obstacle(play, strike)
    return actions.check(play, who, "attack", objection, None, strike.target, need=need, despite=despite)


def _rolled(rules: AttackRules, strikes: list[Strike]) -> list[Strike]:
    """The strikes that take a roll. Where one roll serves for all, the first carries the other targets."""
    if len(strikes) == 1 or not rules.one_roll_for_all(strikes[0]):
        return strikes
    first, *others = strikes
    return [first._replace(state=first.state.replace(other_targets=tuple(one.target.id for one in others)))]
