"""What Conditions do to a roll besides its dice."""

from core.dice import again
from core.dice.sources import Throw
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.engine.values.parts import Pool, PoolRequest
from core.games.cofd.dice import reader
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import HandlerStep

EXCEPTIONAL_WHEN_INSPIRED = 3


def with_rerolls(pool: Pool) -> Pool:
    if "rote-roll" in pool.flags:
        pool = pool._replace(tags=pool.tags | {"rote"})
    if "eight-again" in pool.flags:
        return pool._replace(tags=pool.tags | {"8-again"})
    if "nine-again" in pool.flags:
        return pool._replace(tags=pool.tags | {"9-again"})
    if "no-ten-again" in pool.flags and not pool.tags & {"9-again", "8-again"}:
        return pool._replace(tags=pool.tags | {"no-again"})
    return pool


def without_willpower(play: GameState, request: PoolRequest, pool: Pool) -> Pool:
    """Bars a roll with Willpower behind it, if its target allows none. Resisting them is not acting against them."""
    target = play.find(Combatant, request.target) if "willpower" in pool.tags and "resist" not in pool.tags else None
    if target and (cause := derive.flag_source(play, target, "no-willpower-against")):
        return pool._replace(barred=f"Nobody can spend Willpower against {play.name(target)} under {cause.card.name}.")
    return pool


def improved(pool: Pool, thrown: Throw) -> Throw:
    if not pool.flagged:
        return thrown
    if "step-better" in pool.flags:
        if thrown.botched:
            thrown = thrown._replace(outcome="failure")
        elif thrown.successes:
            thrown = thrown._replace(outcome="exceptional")
        else:
            thrown = thrown._replace(successes=1, outcome="success")
    if "cannot-fail" in pool.flags and not thrown.successes:
        thrown = thrown._replace(successes=1, outcome="success")
    if "exceptional-at-three" in pool.flags and thrown.successes >= EXCEPTIONAL_WHEN_INSPIRED:
        thrown = thrown._replace(outcome="exceptional")
    if "failure-is-dramatic" in pool.flags and not thrown.successes:
        thrown = thrown._replace(outcome="dramatic failure")
    return thrown


def spread(pool: Pool, most: int) -> list[tuple[Throw, float]]:
    """Each way that the roll can come out, with its chance."""
    if "rolls-fail" in pool.flags:
        return [(Throw(0, "failure"), 1)]
    dice = reader(pool)
    chances = dice.odds(most)
    # A chance die is as likely to fail dramatically as to succeed.
    dramatic = 1 - chances[0] if dice.dice < 1 else 0
    found = [(Throw(count, again.outcome(count)), chance) for count, chance in enumerate(chances) if count]
    found += [(Throw(0, "failure"), chances[0] - dramatic), (Throw(0, "dramatic failure"), dramatic)]
    return [(improved(pool, thrown), chance) for thrown, chance in found]


def _ration(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        count, most = f"night/uses of {frame.card}", derive.evaluate_amount(play, frame, step.amount)
        if play.count(who, count) >= most:
            play.refuse_unless_forced(f"{play.card(frame.card).name} allows {most} a night, and none is left.")
        play.add_count(who, count)


HANDLERS = {"nightly-use": _ration}
