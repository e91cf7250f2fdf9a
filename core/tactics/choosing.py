"""The next step of somebody's turn: the first proposal, in order of urgency, that the rules allow."""

import re
from collections.abc import Iterator

from core.commands import Attack, Command, TakeAction
from core.dice.sources import WouldRoll
from core.engine.effects import active_effects, events
from core.engine.procedures import actions, card_actions
from core.engine.procedures.card_actions import Opening
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions, rounds
from core.engine.values import derive
from core.errors import Rejected
from core.model.records import Combatant, PendingPrompt, Temperament
from core.packs.schema.steps import EndStep, RollStep
from core.tactics import combat_powers, game_tactics, targets, weapons
from core.tactics.game_tactics import Fighter, GameTactics, Remedy, Suggestion, is_under
from core.tactics.moves import GiveTurnTo, LeaveFight
from core.tactics.temperaments import HABITS, Habits

# With an attack that is worth less than this, anybody would rather hinder a foe.
FEEBLE = 0.8


def temperament_of(play: GameState, who: Combatant) -> Temperament:
    """The sheet's or their kind's, unless a rage has hold of them."""
    tactics = game_tactics.of_game(play.rules.id)
    if is_under(play, who, *tactics.enraged):
        return "ferocious"
    return play.sheet(who).temperament or tactics.usual_temperament(play, who)


def _habits(play: GameState, who: Combatant) -> Habits:
    return HABITS[temperament_of(play, who)]


def has_action(play: GameState, who: Combatant) -> bool:
    """An extra action waits for its own place in the order."""
    need = round_actions.Need(physical=round_actions.in_extra_action(play, who))
    return not round_actions.claim(play, who, need).reason


def awaited_remedy(play: GameState, who: Combatant) -> PendingPrompt | None:
    """A roll of theirs that is still asked for, on which it depends what trouble they are in."""
    if not (waiting := play.where(PendingPrompt, "frame.who", who.id)):
        return None
    cards = {remedy.card for remedy in game_tactics.of_game(play.rules.id).remedies if remedy.goes_on or remedy.waits}
    return next((one for one in waiting if one.kind == "roll" and one.frame.card in cards), None)


def suggest(play: GameState, who: Combatant) -> Suggestion | None:
    """One step, for a player character too. `auto.play_turn` plays all the steps of a turn."""
    who = play.current(who)
    if not play.cached_for(who, rounds.takes_turns):
        return None
    # A preview has no dice, so there the turn is taken to go on as if the roll were in.
    if events.awaited(play, who) or (not play.preview and awaited_remedy(play, who)):
        return None
    habits, tactics = play.cached_for(who, _habits), game_tactics.of_game(play.rules.id)
    if play.cache.is_shared and (attack := _shared_attack(play, who, habits)):
        return attack
    fighter = targets.sized_up(play, who, habits)
    for suggestion in _proposals(fighter, tactics):
        # These were checked when they were chosen.
        if type(suggestion.command) in (Attack, LeaveFight) or tried(play, suggestion.command):
            return suggestion
    return None


def _shared_attack(play: GameState, who: Combatant, habits: Habits) -> Suggestion | None:
    """Most turns are simply an attack on the likeliest target, which other runs have chosen before."""
    if habits.flees_when_outnumbered or combat_powers.known(play, who) or (who.last_action and who.last_action.choices):
        return None
    foe = targets.opponent(play, who, habits) or next(iter(targets.sized_up(play, who, habits).foes), None)
    if foe is None:
        return None
    fighter = Fighter(play, who, habits, targets.harm(play, who), [foe], is_daunted=False)
    if (tags := _shared_readiness(fighter)) is None:
        return None
    return play.cache.share(("plain attack", who.id, habits, foe.id, tags), _plain_attack, fighter, tags)


def _plain_attack(fighter: Fighter, tags: tuple[str, ...]) -> Suggestion | None:
    first = next(_offense(fighter, game_tactics.of_game(fighter.play.rules.id), tags), None)
    return first if first and type(first.command) is Attack else None


def _shared_readiness(fighter: Fighter) -> tuple[str, ...] | None:
    name = "readiness", fighter.who.id, fighter.habits, fighter.harm, fighter.is_daunted
    return fighter.play.cache.share(name, _readiness, fighter)


def _readiness(fighter: Fighter) -> tuple[str, ...] | None:
    """The tags of their attack, or None if something is proposed before it. Who the foes are has no bearing on that."""
    tactics = game_tactics.of_game(fighter.play.rules.id)
    if any(tactics.pressing(fighter)) or not _can_choose(fighter.play, fighter.who):
        return None
    return None if any(_before_attacking(fighter, tactics)) else weapons.attack_tags(fighter)


def tried(play: GameState, command: Command) -> Transaction | None:
    """What a command leads to before any die is rolled, or None if the rules refuse it."""
    trial = Transaction.trial_of(play)
    try:
        command.run(trial)
    except WouldRoll:
        pass
    except Rejected:
        return None
    return trial


def _proposals(fighter: Fighter, tactics: GameTactics) -> Iterator[Suggestion]:
    tags = _shared_readiness(fighter) if fighter.foes and fighter.play.cache.is_shared else None
    if tags is None:
        yield from tactics.pressing(fighter)
        if not _can_choose(fighter.play, fighter.who):
            return
        yield from _before_attacking(fighter, tactics)
    if fighter.foes:
        yield from _offense(fighter, tactics, weapons.attack_tags(fighter) if tags is None else tags)
        yield from tactics.last_resorts(fighter)


def _can_choose(play: GameState, who: Combatant) -> bool:
    return has_action(play, who) and targets.stands(play, who)


def _before_attacking(fighter: Fighter, tactics: GameTactics) -> Iterator[Suggestion]:
    if fighter.foes:
        yield from _ways_out(fighter, tactics)
    yield from _remedies(fighter, tactics)
    if fighter.harm >= fighter.habits.heals_at:
        yield from tactics.healing(fighter)
        yield from combat_powers.on_self(fighter, "heal")
    if fighter.foes:
        yield from tactics.openings(fighter)


def _why_leave(fighter: Fighter, tactics: GameTactics) -> str:
    play, who, habits = fighter.play, fighter.who, fighter.habits
    for active in active_effects.applied_effects(play, who):
        if active.card.id in tactics.terrified and not is_under(play, who, *tactics.enraged, *tactics.steeled):
            return active.card.name
    if fighter.harm >= habits.flees_at:
        return "badly hurt" if fighter.harm > 0.5 else "hurt, and has had enough"
    return "outnumbered" if fighter.is_daunted else ""


def _ways_out(fighter: Fighter, tactics: GameTactics) -> Iterator[Suggestion]:
    if reason := _why_leave(fighter, tactics):
        play, who = fighter.play, fighter.who
        pace = derive.trait(play, who, tactics.pace) if tactics.pace else None
        if (pace is None or pace.total or pace.assumed) and not actions.check(play, who, "maneuver").reason:
            yield Suggestion(LeaveFight(who=who.id), reason, "Flee")
        if fighter.harm >= fighter.habits.flees_at:
            yield Suggestion(LeaveFight(who=who.id, yields=True), f"{reason}, with no way out", "Yield")


def _own_remedy(opening: Opening) -> Remedy | None:
    """On a card of the table's own, an action of the bearer's that takes their turn and can end it."""
    frame, action = opening
    if not frame.card.startswith("own/") or action.by != "bearer" or action.takes not in ("action", "physical-action"):
        return None
    outcomes = [one for step in action.steps for one in (step.success if isinstance(step, RollStep) else (step,))]
    return (
        Remedy(frame.card, action.id, "to be rid of it") if any(isinstance(one, EndStep) for one in outcomes) else None
    )


def _remedies(fighter: Fighter, tactics: GameTactics) -> Iterator[Suggestion]:
    play, who = fighter.play, fighter.who
    if not (active_effects.applied_effects(play, who) or play.effects_from(who)):
        return
    tried_card = prompt.frame.card if (prompt := awaited_remedy(play, who)) else ""
    open_now = (one for one in card_actions.open_to(play, who) if one.frame.card != tried_card)
    openings = {(one.frame.card, one.action.id): one for one in open_now}
    for remedy in (*tactics.remedies, *filter(None, map(_own_remedy, openings.values()))):
        if opening := openings.get((remedy.card, remedy.action)):
            action = TakeAction(target=who.id, action=remedy.action, card=remedy.card, effects=opening.effects)
            command = GiveTurnTo(who=who.id, action=action) if remedy.takes_turn else action
            yield Suggestion(command, remedy.reason, re.split(r" \(|:", opening.action.label)[0], remedy.goes_on)


def _offense(fighter: Fighter, tactics: GameTactics, tags: tuple[str, ...]) -> Iterator[Suggestion]:
    best, last = weapons.best_attack(fighter, tags), fighter.who.last_action
    worth = best.worth if best else 0
    has_powers = bool(combat_powers.known(fighter.play, fighter.who))
    if has_powers:
        yield from combat_powers.on_foes(fighter, "harm", better_than=worth)
        # Hindering alone wins no fight, so it takes turns with attacking.
        if best is None or ((fighter.habits.hinders or worth < FEEBLE) and not (last and last.power and last.targets)):
            yield from combat_powers.on_foes(fighter, "hinder")
    if best is None:
        return
    if best.weapon and not round_actions.in_extra_action(fighter.play, fighter.who):
        if has_powers:
            yield from combat_powers.on_self(fighter, "boost", *([] if best.weapon.ranged else ["close boost"]))
        yield from tactics.boosts(fighter, best.weapon)
    yield best.suggestion
