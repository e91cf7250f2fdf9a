"""Resources that are spent and regained, such as Willpower. An unwritten resource is full."""

from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.engine.values.parts import Part, total
from core.model.records import Combatant


def label(play: GameState, resource: str) -> str:
    known = play.rules.counter_resources.get(resource) or play.rules.trait_by_key.get(resource)
    return known.name if known else resource


def maximum(play: GameState, who: Combatant, resource: str) -> int:
    if kept := play.rules.counter_resources.get(resource):
        counter = kept.read(play, who)
        return (counter.most or counter.value) if counter else 0
    return derive.trait(play, who, resource).total


def is_unknown(play: GameState, who: Combatant, resource: str) -> bool:
    if kept := play.rules.counter_resources.get(resource):
        return kept.read(play, who) is None
    return derive.is_unknown(play, who, derive.trait(play, who, resource))


def remaining(play: GameState, who: Combatant, resource: str) -> int:
    return derive.points_left(play, who, resource)


def overdrawn(play: GameState, who: Combatant, resource: str) -> int:
    """What a player has spent beyond the rating that is assumed for them."""
    return play.count(who, f"overdrawn/{resource}")


def spent(play: GameState, who: Combatant, resource: str) -> int:
    """How far below full they are. This is known even where the rating is not."""
    return maximum(play, who, resource) - remaining(play, who, resource) + _beyond(play, who, resource)


def _beyond(play: GameState, who: Combatant, resource: str) -> int:
    return amount if (amount := overdrawn(play, who, resource)) and is_unknown(play, who, resource) else 0


def note_gain(play: Transaction, who: Combatant, resource: str, amount: int) -> None:
    """Call it before the gain. An unknown pool is taken to be full, so what goes past that is counted apart."""
    if is_unknown(play, who, resource) and (surplus := amount - spent(play, who, resource)) > 0:
        play.add_count(who, f"surplus/{resource}", surplus)


def unknown_text(play: GameState, who: Combatant, resource: str) -> str:
    """Such as "? + 6": what has come and gone of a pool that is on paper."""
    net = play.count(who, f"surplus/{resource}") - spent(play, who, resource)
    return f"? {'+' if net > 0 else '−'} {abs(net)}" if net else "?"


def change(play: Transaction, who: Combatant, resource: str, amount: int) -> None:
    if kept := play.rules.counter_resources.get(resource):
        kept.change(play, who, amount)
    else:
        set_remaining(play, who, resource, remaining(play, who, resource) - _beyond(play, who, resource) + amount)


def set_remaining(play: Transaction, who: Combatant, resource: str, value: int) -> None:
    beyond = -value if value < 0 and is_unknown(play, who, resource) else 0
    if beyond != overdrawn(play, who, resource):
        play.add_count(who, f"overdrawn/{resource}", beyond - overdrawn(play, who, resource))
    points = {name: number for name, number in play.character(who).points.items() if name != resource}
    if value < maximum(play, who, resource):
        points[resource] = max(0, value)
    play.update_character(who, points=points)


def cost(play: GameState, who: Combatant, resource: str, amount: int) -> int:
    changes = derive.modifier_parts(play, who, "cost", name=resource)
    return total([Part("Cost", amount, "base"), *changes]).total if changes else max(0, amount)


def shortfall(play: GameState, who: Combatant, resource: str, amount: int) -> str:
    """Says so if they are known to have less than `amount` left."""
    have = remaining(play, who, resource)
    if amount > have and not is_unknown(play, who, resource):
        return f"{play.name(who)} has {have} {label(play, resource)} left, and this takes {amount}."
    return ""


def require(play: Transaction, who: Combatant, resource: str, amount: int) -> None:
    """Refuses, unless forced, if they are known to have less than `amount` left."""
    if reason := shortfall(play, who, resource, amount):
        play.refuse_unless_forced(reason)


def spend(
    play: Transaction, who: Combatant, resource: str, amount: int, purpose: str = "", past_limit: bool = False
) -> None:
    if amount <= 0:
        return
    price, name = cost(play, who, resource, amount), label(play, resource)
    if lack := shortfall(play, who, resource, price):
        play.refuse_unless_forced(lack)
    if barred := derive.flag_source(play, who, f"no-{resource}"):
        play.refuse_unless_forced(f"{play.name(who)} cannot spend {name} under {barred.card.name}.")
    limit = play.rules.limit_per_round(play, who, resource)
    if play.fighting and limit and not past_limit:
        so_far = play.count(who, f"round/{resource}")
        if so_far + price > limit.total and not derive.is_unknown(play, who, limit):
            turn = play.rules.round_word.lower()
            already = f", and has spent {so_far} in this one" if so_far else ""
            play.refuse_unless_forced(f"{play.name(who)} can spend {limit.total} {name} a {turn}{already}.")
        play.add_count(who, f"round/{resource}", price)
    paid = f"{remaining(play, who, resource)} of the {price}" if lack else price
    change(play, who, resource, -price)
    play.log(who, f" spends {paid} {name}{purpose}.")
    play.rules.spent(play, who, resource, price)


def allowance(play: GameState, who: Combatant, resource: str) -> tuple[int, int] | None:
    """How much may be spent in a round, and how much of that is left; None if there is no known limit now."""
    limit = play.rules.limit_per_round(play, who, resource)
    if not play.fighting or limit is None or derive.is_unknown(play, who, limit):
        return None
    return limit.total, max(0, limit.total - play.count(who, f"round/{resource}"))


def gain(play: Transaction, who: Combatant, resource: str, amount: int, cause: str = "") -> int:
    """Returns how much there was room for."""
    before, name = remaining(play, who, resource), label(play, resource)
    if resource == "willpower" and (barred := derive.flag_source(play, who, "no-willpower")):
        play.refuse_unless_forced(f"{play.name(who)} cannot regain {name} under {barred.card.name}.")
    if resource != "willpower" and resource not in play.rules.counter_resources:
        note_gain(play, who, resource, amount)
    change(play, who, resource, amount)
    gained = amount if is_unknown(play, who, resource) else remaining(play, who, resource) - before
    play.log(
        who,
        f" regains {gained} {name}{cause}."
        if gained
        else f" already has full {name}{cause and f', so gains none{cause}'}.",
    )
    return gained
