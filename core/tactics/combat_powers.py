"""The powers whose use in a fight is known: those that a game lists, and any whose steps make it plain."""

from collections.abc import Iterator

from core.commands import UsePower
from core.commands.powers import all_powers
from core.engine.procedures import powers
from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.errors import Rejected
from core.model.records import Combatant
from core.packs.schema.cards import Card
from core.packs.schema.steps import DamageStep
from core.tactics import game_tactics
from core.tactics.game_tactics import DAMAGE_WORTH, CombatPower, Fighter, Suggestion, is_under
from core.text.matching import name_key

MOST_TARGETS_TRIED = 3


def _listed(play: GameState) -> list[tuple[CombatPower, set[str]]]:
    """Each with the keys of the traits that can grant it."""
    found = []
    for one in game_tactics.of_game(play.rules.id).powers:
        card = play.card(one.card)
        if card.power and play.in_edition(one.only):
            found.append((one, {name_key(name) for name in (card.power.granted_by(card.name), card.power.path)}))
    return found


def _read_from_steps(play: GameState, who: Combatant) -> list[CombatPower]:
    rated = [key for key in map(powers.trait_key, play.sheet(who).traits) if key in powers.by_trait(play)]
    tactics = game_tactics.of_game(play.rules.id)
    listed = {*tactics.story_powers, *(one.card for one in tactics.powers)}
    if not (cards := [card for card in powers.known(play, who, rated) if card.id not in listed]):
        return []
    from core.tactics import power_steps

    return [one for card in cards if (one := power_steps.judged(play, who, card))]


def _has(play: GameState, who: Combatant, card: Card) -> bool:
    rating = play.rules.power_rating(play, who, card)
    if rating is None:
        return card.id in play.sheet(who).powers_used
    return rating.total >= ((card.power and card.power.level) or 1)


def known(play: GameState, who: Combatant) -> list[CombatPower]:
    return play.cached_for(who, _known)


def _known(play: GameState, who: Combatant) -> list[CombatPower]:
    sheet = play.sheet(who)
    # A rating is slow to work out, so it is asked for only where the sheet gives a sign of the power.
    listed = [
        one
        for one, keys in play.cached("listed powers", lambda: _listed(play))
        if (sheet.notes or one.card in sheet.powers_used or not keys.isdisjoint(sheet.traits))
        and _has(play, who, play.card(one.card))
    ]
    return listed + _read_from_steps(play, who)


def unjudged(play: GameState, who: Combatant) -> list[Card]:
    """The powers that they have, and that are never suggested."""
    judged = {one.card for one in known(play, who)}
    theirs = [card for card in all_powers(play) if card.power and card.id not in judged and _has(play, who, card)]
    return [card for card in theirs if not play.rules.is_for_other_kinds(play, who, card)]


def _use(fighter: Fighter, power: CombatPower, target: Combatant | None = None) -> Suggestion | None:
    """None if it is at work already, or costs more than they can spare in one turn."""
    play, who, card = fighter.play, fighter.who, fighter.play.card(power.card)
    if is_under(play, target or who, *(power.leaves or (card.id,))):
        return None
    params = game_tactics.of_game(play.rules.id).power_choices(fighter, card.id)
    command = UsePower(who=who.id, power=card.id, targets=(target.id,) if target else (), params=params)
    try:
        plan = powers.plan(play, command.attempt(play))
    except Rejected:
        return None
    for resource, cost in plan.costs.items():
        is_urgent = power.role == "heal" and fighter.may_spend(resource) > 0
        if cost.amount and not is_urgent and not fighter.can_spare(resource, cost.amount, past_limit=cost.past_limit):
            return None
    caption = card.name.partition(" (")[0] + (f" on {play.name(target)}" if target else "")
    return Suggestion(command, power.reason, caption, goes_on=plan.need is None)


def on_self(fighter: Fighter, *roles: str) -> Iterator[Suggestion]:
    for power in known(fighter.play, fighter.who):
        if power.role in roles and (suggestion := _use(fighter, power)):
            yield suggestion


def _worth(fighter: Fighter, power: CombatPower, target: Combatant) -> float:
    """On the scale of a weapon's. A listed power that does its damage by a handler is taken to deal its successes."""
    from core.tactics import power_steps

    play, rate = fighter.play, game_tactics.of_game(fighter.play.rules.id).successes_per_die
    card = play.card(power.card)
    assert card.power and card.use
    dice = game_tactics.dice_in(play, fighter.who, card.power.pool)
    dice -= game_tactics.dice_in(play, target, (*card.power.minus, *(card.power.versus if power.is_read else ())))
    successes = max(0, dice) * rate if card.power.pool else 1
    frame = power_steps.frame_of(card, fighter.who, target, max(1, round(successes)))
    steps = power_steps.on_the_target(play, frame) if power.is_read else card.use.success
    if (step := next((step for step in steps if isinstance(step, DamageStep)), None)) is None:
        return 0 if power.is_read else successes * DAMAGE_WORTH["lethal"]
    amount = derive.evaluate_amount(play, frame, step.amount) * (rate if step.rolled else 1)
    return min(1, successes) * amount * DAMAGE_WORTH[step.kind]


def _would_hinder(fighter: Fighter, power: CombatPower, target: Combatant) -> bool:
    if not power.is_read:
        return True
    from core.tactics import power_steps

    frame = power_steps.frame_of(fighter.play.card(power.card), fighter.who, target)
    return bool(power_steps.hindrances(fighter.play, frame, power_steps.on_the_target(fighter.play, frame)))


def on_foes(fighter: Fighter, role: str, better_than: float = 0) -> Iterator[Suggestion]:
    """Powers that harm are proposed only if they promise more than `better_than`, the most promising first."""
    choices = [one for one in known(fighter.play, fighter.who) if one.role == role]
    if role == "harm" and len(choices) > 1:
        choices.sort(key=lambda one: -_worth(fighter, one, fighter.foes[0]))
    for power in choices:
        for foe in fighter.foes[:MOST_TARGETS_TRIED]:
            helps = _worth(fighter, power, foe) > better_than if role == "harm" else _would_hinder(fighter, power, foe)
            if helps and (suggestion := _use(fighter, power, foe)):
                yield suggestion
