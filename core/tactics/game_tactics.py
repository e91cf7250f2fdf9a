"""What a game tells the chooser. Each has its own `TACTICS` in `core/games/<id>/tactics.py`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple

from core.commands import Command
from core.engine.effects import active_effects
from core.engine.state.game_state import GameState
from core.engine.values import derive, health, points
from core.model.damage import DamageKind
from core.model.records import Combatant, Params, Temperament
from core.packs.schema.cards import Weapon
from core.tactics.temperaments import Habits

# What a box of each kind of damage is worth to an attacker.
DAMAGE_WORTH: Mapping[DamageKind, float] = {"bashing": 1, "lethal": 1.5, "aggravated": 2}


class Suggestion(NamedTuple):
    """One step of a turn. `caption` says what, and `reason` why. If it `goes_on`, the turn has more to come."""

    command: Command
    reason: str
    caption: str = ""
    goes_on: bool = False


class Remedy(NamedTuple):
    """A card's action that is worth taking whenever it is open. With `takes_turn`, they give their action to it."""

    card: str
    action: str
    reason: str
    goes_on: bool = False
    takes_turn: bool = False
    # The card calls for this roll by itself, so their turn waits while it is asked for.
    waits: bool = False


class CombatPower(NamedTuple):
    """A power whose use in a fight is known. It is not used on somebody who is under one of the cards in `leaves`."""

    card: str
    role: Literal["heal", "boost", "close boost", "harm", "hinder"]
    reason: str
    leaves: tuple[str, ...] = ()
    # The house rule under which it is of use, such as "v20".
    only: str = ""
    # It was judged by its steps, so those must be read again for each target.
    is_read: bool = False


class Fighter(NamedTuple):
    """Whose turn is being chosen, with what every choice looks at."""

    play: GameState
    who: Combatant
    habits: Habits
    harm: float
    # The foes who still stand, the likeliest target first.
    foes: Sequence[Combatant]
    # They are outnumbered, and of a temperament to mind that.
    is_daunted: bool

    def can_spare(self, resource: str, amount: int = 1, *, past_limit: bool = False) -> bool:
        """Whether they may spend this much now, and still have their reserve."""
        play, who = self.play, self.who
        reserve = max(1, self.habits.reserve * points.maximum(play, who, resource))
        is_left = points.remaining(play, who, resource) - amount >= reserve
        return is_left and (past_limit or self.may_spend(resource) >= amount)

    def may_spend(self, resource: str) -> int:
        """What they have of a resource, up to what is left of the round's limit."""
        left, allowance = (
            points.remaining(self.play, self.who, resource),
            points.allowance(self.play, self.who, resource),
        )
        return min(left, allowance[1]) if allowance else left


def is_under(play: GameState, who: Combatant, *cards: str) -> bool:
    return any(active.card.id in cards for active in active_effects.applied_effects(play, who))


def dice_in(play: GameState, who: Combatant, traits: Sequence[str]) -> int:
    return sum(derive.trait(play, who, name).total for name in traits)


class GameTactics:
    """What is yielded is only proposed: the rules are asked whether it is allowed.

    A forecast shares choices among its fights. So `attack_choices` and `boosts` must not read the fighter's `harm` or
    `foes`, and what comes before an attack may ask only whether there are foes.
    """

    remedies: Sequence[Remedy] = ()
    powers: Sequence[CombatPower] = ()
    # Powers whose steps read as harmful, but whose use hangs on what no sheet says.
    story_powers: tuple[str, ...] = ()
    # Cards under which somebody has given up, must run, or fights in a rage.
    given_up: tuple[str, ...] = ()
    terrified: tuple[str, ...] = ()
    enraged: tuple[str, ...] = ()
    # Cards under which terror is held off.
    steeled: tuple[str, ...] = ()
    # The trait that says how fast they move. With none of it, they cannot flee.
    pace = ""
    # Whether an attack whose penalties leave it no dice is refused.
    needs_dice = False
    successes_per_die = 1 / 3

    def usual_temperament(self, play: GameState, who: Combatant) -> Temperament:
        return "fearless" if play.sheet(who).painless else "steady"

    def harm(self, play: GameState, who: Combatant) -> float:
        """How near they are to falling, from 0 to 1."""
        wounds = play.damage(who)
        return min(1, len(wounds) / max(1, health.boxes(play, who))) if wounds else 0

    def weapon_worth(self, play: GameState, who: Combatant, weapon: Weapon, dice: int, target: Combatant) -> float:
        """A quick guess at an attack's damage, only for comparing. `dice` is 0 unless it stands in for the traits."""
        return 0

    def further_weapons(self, play: GameState, who: Combatant) -> Sequence[str]:
        """Ids of weapons that the moment gives them, beside those on the action bar's buttons."""
        return ()

    def attack_choices(self, fighter: Fighter, weapon: Weapon, rounds_left: int | None) -> Params:
        return {}

    def power_choices(self, fighter: Fighter, card: str) -> Params:
        return {}

    def also_acting(self, play: GameState, who: Combatant) -> Sequence[Combatant]:
        """Others who have a move to make in this combatant's turn."""
        return ()

    def pressing(self, fighter: Fighter) -> Iterator[Suggestion]:
        """What comes before all else, and needs no action: a grapple's moves, or a surrender."""
        return iter(())

    def healing(self, fighter: Fighter) -> Iterator[Suggestion]:
        return iter(())

    def openings(self, fighter: Fighter) -> Iterator[Suggestion]:
        """What comes before choosing an attack, such as a change of form."""
        return iter(())

    def boosts(self, fighter: Fighter, weapon: Weapon) -> Iterator[Suggestion]:
        """What strengthens the attack that they are about to make."""
        return iter(())

    def last_resorts(self, fighter: Fighter) -> Iterator[Suggestion]:
        """What is left to somebody who has no attack."""
        return iter(())


@cache
def of_game(game: str) -> GameTactics:
    tactics: GameTactics = import_module(f"core.games.{game}.tactics").TACTICS
    return tactics
