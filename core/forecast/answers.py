"""Deals with the questions and offers that a forecast's fight raises."""

from core.commands.dice import AnswerPrompts
from core.engine.state.game_state import GameState
from core.forecast.sandbox import Sandbox
from core.model.records import PendingPrompt

# A card's answer can raise the same question again.
MOST_IN_A_ROW = 200
# The cards whose offers rest on nothing that only the Storyteller knows.
ACCEPTED = frozenset(
    {
        *("beaten-down", "dazed", "knocked-down", "stunned", "arm-wrack", "leg-wrack", "blinded", "deafened"),
        *("frenzy", "rotschreck", "death-rage", "lunacy", "atavism", "gauru"),
        *("eyes-of-the-serpent", "telekinesis", "charmed"),
    }
)


def settle(sandbox: Sandbox) -> None:
    """A question that the program's dice cannot answer, since it wants a number from the table, is skipped."""
    for _ in range(MOST_IN_A_ROW):
        answer = next_answer(sandbox.state)
        if answer is None or not (sandbox.attempt(answer.run) or sandbox.attempt(answer.replace(skip=True).run)):
            return


def next_answer(play: GameState) -> AnswerPrompts | None:
    """Rolls the oldest question, or decides the oldest offer."""
    for prompt in play.in_scene(PendingPrompt):
        if prompt.kind != "report":
            return AnswerPrompts(prompts=(prompt.id,), skip=prompt.kind == "offer" and not is_accepted(prompt))
    return None


def is_accepted(offer: PendingPrompt) -> bool:
    """What follows by the rules is taken, as are rolls to resist or break free. What hangs on the story is declined."""
    name = offer.step.get("card") or offer.frame.card
    return name.rpartition("/")[2] in ACCEPTED
