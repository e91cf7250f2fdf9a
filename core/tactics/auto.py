"""Playing whole turns by suggestion."""

from collections.abc import Sequence

from core.commands import Command, Ref
from core.engine.effects import events
from core.engine.procedures import actions
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import order, rounds
from core.engine.values import health
from core.errors import BadInput
from core.model.records import Combatant
from core.tactics import game_tactics, targets
from core.tactics.choosing import awaited_remedy, suggest, tried
from core.tactics.game_tactics import Suggestion
from core.tactics.temperaments import HABITS

MOST_STEPS = 16


def play_turn(play: Transaction, who: Combatant) -> bool:
    """Plays what is reflexive and then the action, for anybody. False if there was nothing to do."""
    for number in range(MOST_STEPS):
        if (suggestion := suggest(play, who)) is None:
            return number > 0
        suggestion.command.run(play)
        if not suggestion.goes_on:
            break
    return True


def foreseen_turn(play: GameState, who: Combatant) -> list[Suggestion]:
    """The steps that `play_turn` would take, as far as they can be told without dice."""
    steps: list[Suggestion] = []
    state: GameState | None = play
    while state and len(steps) < MOST_STEPS and (suggestion := suggest(state, who)):
        steps.append(suggestion)
        state = tried(state, suggestion.command) if suggestion.goes_on else None
    return steps


def with_those_involved(play: GameState, people: Sequence[Combatant]) -> list[Combatant]:
    """These people, and after them any who have a move in their turn, such as the other side of a grapple."""
    tactics = game_tactics.of_game(play.rules.id)
    others = [other for who in people for other in tactics.also_acting(play, who)]
    return list({who.id: who for who in (*people, *others)}.values() if others else people)


def _why_idle(play: GameState, who: Combatant) -> str:
    name = play.name(who)
    if question := events.awaited(play, who) or awaited_remedy(play, who):
        return f"{name} must first make the roll for {question.name}."
    if reason := actions.check(play, who, "attack").reason:
        return reason
    if not targets.sized_up(play, who, HABITS["steady"]).foes:
        return f"{name} has no foe standing. A row's menu sets who is on which side."
    return f"{name} has nothing more to do for now."


class Auto(Command):
    """Plays the turn of each who is named, or else of whoever is up. Players' rolls are asked for as ever."""

    who: tuple[Ref, ...] = ()

    def _named(self, play: GameState) -> Sequence[Combatant]:
        if self.who:
            return roster.find_combatants(play, self.who)
        rounds.current(play)
        if (slot := order.active(play)) is None:
            raise BadInput("Nobody is up yet. Name who is to act, or go on to the first turn.")
        return slot.members

    def run(self, play: Transaction) -> None:
        named = self._named(play)
        people = with_those_involved(play, named)
        if played := [who for who in people if not play.sheet(who).pc and play_turn(play, who)]:
            play.label_for_several(played, "take their turns")
            return
        first = next((who for who in named if not health.is_out(play, who)), named[0])
        if play.sheet(first).pc:
            raise BadInput(f"{play.name(first)} is a player character, and their player chooses what they do.")
        raise BadInput(_why_idle(play, first))
