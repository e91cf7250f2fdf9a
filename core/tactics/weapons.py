"""The best attack that the rules allow."""

from typing import NamedTuple

from core.commands import Attack, HandleWeapon
from core.engine.effects import active_effects
from core.engine.procedures import attack_action, gear, weapon_choices
from core.engine.procedures.attack_action import AttackRequest
from core.engine.procedures.weapon_choices import WeaponChoice
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, points
from core.errors import Rejected
from core.model.records import Combatant, Params
from core.packs.schema.cards import Card, Weapon
from core.tactics import game_tactics, targets
from core.tactics.game_tactics import Fighter, Suggestion

# An empty gun is reloaded if it is this many times better than what else they have.
WORTH_RELOADING = 1.5
# Past this many foes who cannot be attacked, the rest are taken to be no different.
MOST_TARGETS_TRIED = 12


class Armed(NamedTuple):
    """One way to attack. `dice` is 0 unless it stands in for the weapon's traits."""

    choice: WeaponChoice
    name: str
    card: Card
    weapon: Weapon
    dice: int


class Aim(NamedTuple):
    """What an attack has whatever the weapon."""

    target: Combatant
    choices: Params
    tags: tuple[str, ...]


class BestAttack(NamedTuple):
    suggestion: Suggestion
    worth: float
    # None if the suggestion is to reload.
    weapon: Weapon | None


def _arsenal(play: GameState, who: Combatant) -> list[Armed]:
    further = game_tactics.of_game(play.rules.id).further_weapons(play, who)
    pools, found = play.sheet(who).pools, []
    for choice in dict.fromkeys((*weapon_choices.to_hand(play, who), *map(WeaponChoice, further))):
        pool = pools.get(choice.weapon)
        try:
            card = attack_action.chosen_weapon(play, AttackRequest([who], [], choice.typed), who).card
        except Rejected:
            continue
        if card.weapon and "harmless" not in card.weapon.features and (pool is None or pool.dice):
            name = choice.typed if pool or choice.rating else card.name
            found.append(Armed(choice, name, card, card.weapon, pool.dice if pool else choice.dice))
    return found


def _by_worth(play: GameState, who: Combatant, target: Combatant) -> list[tuple[float, Armed]]:
    tactics, arsenal = (
        game_tactics.of_game(play.rules.id),
        play.cached(("arsenal", who.id), lambda: _arsenal(play, who)),
    )
    rated = [(tactics.weapon_worth(play, who, one.weapon, one.dice, target), one) for one in arsenal]
    return sorted((one for one in rated if one[0] > 0), key=lambda one: -one[0])


def _is_allowed(fighter: Fighter, target: Combatant, attack: Attack) -> bool:
    play, who = fighter.play, fighter.who
    request = AttackRequest([who], [target], attack.weapon, attack.choices, attack.pool, attack.tags)
    try:
        strikes = attack_action.volleys(play, request)[0]
        verdict = attack_action.verdict_on(play, strikes)
        if verdict.reason or any(fighter.may_spend(name) < cost.amount for name, cost in verdict.costs.items()):
            return False
        # The pool is the costly part, and without effects only some games can refuse it.
        effects = (active_effects.applied_effects(play, one) for one in (who, target))
        is_reduced = game_tactics.of_game(play.rules.id).needs_dice and (play.has_wounds(who, 1) or attack.choices)
        if not (is_reduced or any(effects)):
            return True
        pool = attack_action.attack_roll(play, request, strikes[0])[1]
    except Rejected:
        return False
    return not pool.barred or pool.size_unknown


def _can_strain(fighter: Fighter) -> bool:
    play, who = fighter.play, fighter.who
    if not fighter.can_spare("willpower"):
        return False
    if derive.flag_source(play, who, "violence-costs"):
        return False
    trial = Transaction.trial_of(play)
    try:
        points.spend(trial, who, "willpower", 1)
        play.rules.spent_on_a_roll(trial, who)
    except Rejected:
        return False
    return True


def attack_tags(fighter: Fighter) -> tuple[str, ...]:
    """Says whether they put Willpower into their attack."""
    play, name = fighter.play, ("can strain", fighter.who.id, fighter.habits)
    is_pressed = play.rules.attacks is not None and fighter.harm >= fighter.habits.strains_at
    return ("willpower",) if is_pressed and play.cache.share(name, _can_strain, fighter) else ()


def _kept_choices(fighter: Fighter, target: Combatant) -> Params:
    """The range, cover and the like that the Storyteller gave for their last attack on this target."""
    last = fighter.who.last_action
    if last is None or last.power or not last.choices or target.id not in last.targets:
        return {}
    lasting = attack_action.attack_rules(fighter.play).target_choices
    return {name: value for name, value in last.choices.items() if name in lasting}


def _attack(fighter: Fighter, aim: Aim, armed: Armed, rounds_left: int | None) -> Suggestion | None:
    """With the options that suit them if the rules allow those, and else without."""
    play, pool = fighter.play, (str(armed.choice.dice),) if armed.choice.dice else ()
    target, kept, tags = aim
    plain = Attack(who=(fighter.who.id,), targets=(target.id,), weapon=armed.choice.typed, pool=pool)
    options = game_tactics.of_game(play.rules.id).attack_choices(fighter, armed.weapon, rounds_left)
    ways = [plain.replace(choices={**kept, **options}, tags=tags)] if options or tags else []
    ways += [plain.replace(choices=kept)] if kept else []
    for attack in (*ways, plain):
        if _is_allowed(fighter, target, attack):
            quick = attack_action.attack_rules(play).quick_choices if options else ()
            extras = [
                one.caption.lower()
                for one in quick
                if one.name in options and attack.choices.get(one.name) == one.value
            ]
            extras += ["Willpower"] if attack.tags else []
            caption = f"{armed.name} at {play.name(target)}" + (f" ({', '.join(extras)})" if extras else "")
            return Suggestion(attack, "" if play.is_silent else targets.reason_for(fighter, target), caption)
    return None


def _against(fighter: Fighter, aim: Aim) -> BestAttack | None:
    play, who, target = fighter.play, fighter.who, aim.target
    reload: BestAttack | None = None
    name = "weapons by worth", who.id, target.id
    for worth, armed in play.cached_or_shared(name, lambda: _by_worth(play, who, target)):
        if reload and worth * WORTH_RELOADING <= reload.worth:
            break
        if (rounds_left := gear.rounds_left(play, who, armed.card)) == 0:
            command = HandleWeapon(who=(who.id,), how="reload", weapon=armed.card.id)
            if not (reload or play.rules.forbids(play, who, "maneuver")):
                reload = BestAttack(Suggestion(command, "it is empty", f"Reload {armed.name}"), worth, None)
        elif suggestion := _attack(fighter, aim, armed, rounds_left):
            return BestAttack(suggestion, worth, armed.weapon)
    return reload


def best_attack(fighter: Fighter, tags: tuple[str, ...]) -> BestAttack | None:
    """On the likeliest target whom they can reach."""
    if fighter.play.rules.attacks is None:
        return None
    for foe in fighter.foes[:MOST_TARGETS_TRIED]:
        aim = Aim(foe, _kept_choices(fighter, foe), tags)
        name = "best attack", fighter.who.id, fighter.habits, foe.id, tags, *aim.choices.items()
        if best := fighter.play.cache.share(name, _against, fighter, aim):
            return best
    return None
