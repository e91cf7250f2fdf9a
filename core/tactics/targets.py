"""Who is still in the fight, and whom to go for."""

from typing import NamedTuple

from core.engine.effects import active_effects
from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.model.records import Combatant
from core.tactics import game_tactics
from core.tactics.temperaments import Habits

OPPOSED = {"players": "foes", "foes": "players"}
OUTNUMBERED = 2
# Equally good targets are ranked by the far digits of their initiative's roll-off. Those are random in each fight, stay
# as they are, and say nothing of who acts first. The id's root tells apart a group's members, who share a roll-off.
FAR_DIGITS = 1e9


def stands(play: GameState, who: Combatant) -> bool:
    """Whether they are on their feet, and have neither fled nor given up. A thing never is."""
    return play.cached_for(who, _stands)


def _stands(play: GameState, who: Combatant) -> bool:
    rules = play.rules
    if play.current(who).out or rules.state(play, who) != "ok" or rules.is_inanimate(play, who):
        return False
    return not game_tactics.is_under(play, who, *game_tactics.of_game(rules.id).given_up)


def harm(play: GameState, who: Combatant) -> float:
    return play.cached_for(who, _seen).harm


def _is_hard_to_see(play: GameState, who: Combatant) -> bool:
    return any(
        one.what == "presence" and derive.conditions_met(play, active.frame, one.when)
        for active in active_effects.applied_effects(play, who)
        for one in active.card.conceals
    )


class _Seen(NamedTuple):
    """Somebody as others weigh them up. `side` is empty unless they stand."""

    side: str
    is_hard_to_see: bool
    harm: float


def _seen(play: GameState, who: Combatant) -> _Seen:
    side = play.sheet(who).allegiance if stands(play, who) else ""
    return _Seen(side, _is_hard_to_see(play, who), game_tactics.of_game(play.rules.id).harm(play, who))


def _aims_of(who: Combatant) -> tuple[int, ...]:
    return who.last_action.targets if who.last_action else ()


def _sides(play: GameState, who: Combatant) -> tuple[list[Combatant], list[tuple[Combatant, _Seen]]]:
    """Their standing friends and foes. Somebody on neither side fights only those with whom they have traded blows."""
    side, friends, foes = play.sheet(who).allegiance, [], []
    opposed = OPPOSED.get(side)
    for other, seen in zip(play.combatants, play.cached_for_all(_seen), strict=True):
        if not seen.side or other.id == who.id:
            continue
        if seen.side == side != "neither":
            friends.append(other)
        elif seen.side == opposed or other.id in _aims_of(who) or who.id in _aims_of(other):
            foes.append((other, seen))
    return friends, foes


def sized_up(play: GameState, who: Combatant, habits: Habits) -> game_tactics.Fighter:
    friends, foes = _sides(play, who)
    is_daunted = habits.flees_when_outnumbered and len(foes) >= OUTNUMBERED * (len(friends) + 1)
    return game_tactics.Fighter(play, who, habits, harm(play, who), _ranked(who, habits, friends, foes), is_daunted)


def opponent(play: GameState, who: Combatant, habits: Habits) -> Combatant | None:
    """The one whom they last went for, if nobody else can rank above them. It saves weighing up all the others."""
    aims = _aims_of(who)
    foe = play.find(Combatant, aims[0]) if len(aims) == 1 and not habits.picks_off_the_weak else None
    if foe is None or foe.hidden or foe.zone != who.zone or foe.scene != who.scene:
        return None
    seen = play.cached_for(foe, _seen)
    return foe if seen.side == OPPOSED.get(play.sheet(who).allegiance) and not seen.is_hard_to_see else None


def _ranked(
    who: Combatant, habits: Habits, friends: list[Combatant], foes: list[tuple[Combatant, _Seen]]
) -> list[Combatant]:
    """Their foes, the likeliest target first. Most fighters pair off, and keep to their opponent."""
    engaged: dict[int, int] = {}
    for friend in friends:
        for aim in friend.last_action.targets if friend.last_action else ():
            engaged[aim] = engaged.get(aim, 0) + 1
    own, ranks = _aims_of(who), []
    for foe, (_, is_hard_to_see, hurt) in foes:
        ranks.append(
            (
                foe.hidden or is_hard_to_see,
                foe.zone != who.zone,
                -hurt if habits.picks_off_the_weak else 0,
                foe.id not in own,
                not (foe.last_action and who.id in foe.last_action.targets),
                engaged.get(foe.id, 0),
                -hurt,
                foe.tiebreak * foe.id**0.5 * FAR_DIGITS % 1,
                foe.id,
                foe,
            )
        )
    ranks.sort()
    return [rank[-1] for rank in ranks]


def reason_for(fighter: game_tactics.Fighter, target: Combatant) -> str:
    play, who, foes = fighter.play, fighter.who, fighter.foes
    if len(foes) == 1:
        return "the only foe standing"
    if target.id != foes[0].id:
        return "within reach"
    is_most_hurt = harm(play, target) > 0 and all(harm(play, target) >= harm(play, foe) for foe in foes)
    if not (is_most_hurt and fighter.habits.picks_off_the_weak):
        if target.id in _aims_of(who):
            return "the same foe as before"
        if who.id in _aims_of(target):
            return "strikes back"
    if is_most_hurt:
        return "the most hurt"
    return (
        "in the same zone"
        if any(foe.zone != who.zone for foe in foes) and target.zone == who.zone
        else "the least pressed foe"
    )
