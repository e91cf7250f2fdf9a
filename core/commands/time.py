"""Passing time, and ending a scene, a night or a story."""

from core.commands.base import Command
from core.engine import clock, effects, turns
from core.engine.play import Play
from core.model.names import pick, span_of_time, whole_number
from core.model.records import NINE_IN_THE_EVENING, Scope

LONGEST_WAIT = 10 * 365 * 86400
LONGEST_WAIT_IN_A_FIGHT = 600
DAY = 86400


def _wait(play: Play, seconds: int) -> None:
    if play.fight and seconds > LONGEST_WAIT_IN_A_FIGHT:
        turns.stop(play)
    started = play.scene.clock
    if play.fight:
        left = seconds
        while left > 0 and not play.halted:
            turns.step_to_next_round(play)
            left -= play.rules.turn_seconds
    else:
        left = clock.pass_time(play, seconds)
    play.update(play.scene, waiting=max(0, left))
    passed = play.scene.clock - started
    play.say(f"Time passes: {span_of_time(passed)}", f"; stopped with {span_of_time(left)} to go" * (left > 0), ".")
    play.data["seconds"] = passed


class Wait(Command):
    """In a fight, a short wait runs whole rounds; a long one ends the fight first."""

    amount: int | str
    unit: str

    def run(self, play: Play) -> None:
        units = {"turns": play.rules.turn_seconds, "rounds": play.rules.turn_seconds, **effects.SECONDS}
        unit = pick(self.unit, [*((name, name) for name in units), ("m", "minutes")], "unit of time")
        _wait(play, whole_number(self.amount, unit.capitalize(), 1, LONGEST_WAIT // units[unit]) * units[unit])


class KeepWaiting(Command):
    """Goes on with a wait that stopped at a question, or gives it up."""

    go_on: bool = True

    def run(self, play: Play) -> None:
        if self.go_on and play.scene.waiting:
            _wait(play, play.scene.waiting)
        else:
            play.update(play.scene, waiting=0)


class EndSpan(Command):
    """A new night also runs the clock on to the next evening."""

    scope: Scope

    def run(self, play: Play) -> None:
        if play.fight:
            turns.stop(play)
        play.say("A new night begins." if self.scope == "night" else f"The {self.scope} ends.")
        clock.end_span(play, self.scope)
        if self.scope == "night":
            _wait(play, DAY - (play.scene.clock - NINE_IN_THE_EVENING) % DAY)
