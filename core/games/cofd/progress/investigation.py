"""Finding clues, and spending their elements."""

from collections.abc import Sequence

from core.dice import again
from core.dice.sources import Throw
from core.engine.effects import effects
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import clues
from core.engine.story.clues import Investigation
from core.engine.values import derive, pools
from core.engine.values.parts import Part, Pool, PoolRequest
from core.games.cofd import skills
from core.model.progress import Clue
from core.model.records import Combatant, EffectContext
from core.text.english import counted

SPECIALIST_DOTS = 4
TAINT_DICE = -2
# In place of the Skill, for a pool without one.
NO_SKILL = "none"


def _skill(pool: Pool) -> str:
    return min(pool.traits & skills.UNSKILLED.keys(), default=NO_SKILL)


def _found_with(play: GameState, skill: str) -> list[Clue]:
    return [clue for clue in clues.of_the_case(play) if clue.skill == skill != NO_SKILL]


class Casework(Investigation):
    card = "cofd/investigation"
    usual_pool = ("Intelligence", "Investigation")

    def pool(self, play: GameState, who: Combatant, request: PoolRequest) -> Pool:
        pool = pools.build(play, who, request)
        if uses := len(_found_with(play, _skill(pool))):
            reuse = Part("Skill used before in this case", -uses, key="reuse", card=self.card)
            return pools.build(play, who, request._replace(parts=(*request.parts, reuse)))
        return pool

    def found(self, play: Transaction, who: Combatant, clue: Clue, pool: Pool, thrown: Throw) -> Clue:
        skill = _skill(pool)
        tainted = sum(one.state == "tainted" and one.found and one.elements > 0 for one in clues.of_the_case(play))
        if cancelled := min(tainted, thrown.successes):
            play.log(f"Tainted clues cancel {counted(cancelled, 'success', 'successes')}.")
            thrown = Throw(thrown.successes - cancelled, again.outcome(thrown.successes - cancelled))
        clue = clue.replace(skill=skill)
        if thrown.botched:
            return clue.replace(elements=1, state="tainted")
        if not thrown.successes:
            return clue.replace(elements=1, state="incomplete")
        is_exceptional = thrown.outcome == "exceptional"
        if is_exceptional:
            frame = EffectContext(card=self.card, who=who.id)
            effects.offer_card(play, frame, "cofd/informed", "has an exceptional success on a clue")
        is_expert = skill != NO_SKILL and (
            "specialty" in pool.tags or derive.trait(play, who, skill).total >= SPECIALIST_DOTS
        )
        specialist = is_expert and not any(one.specialist for one in _found_with(play, skill))
        return clue.replace(elements=1 + is_exceptional + specialist, state="sound", specialist=specialist)

    def dice_from(self, spent: Sequence[Clue]) -> int:
        return sum(TAINT_DICE if clue.state == "tainted" else 1 for clue in spent)

    def check_spending(self, play: Transaction, who: Combatant, spent: Sequence[Clue]) -> None:
        dots = derive.trait(play, who, "investigation")
        most = max(1, dots.total)
        if len({clue.id for clue in spent}) > most and not derive.is_unknown(play, who, dots):
            play.refuse_unless_forced(f"{play.name(who)} can draw on {counted(most, 'clue')} for one roll.")
        if any(clue.state == "incomplete" for clue in spent):
            play.log("An incomplete clue helps only to find other clues.")
