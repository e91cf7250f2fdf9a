"""Health tracks: what is the same in every game.

A player on paper has no track here. Their wounds are those that were called out, with no limit, penalty or state.
"""

from collections.abc import Iterable, Sequence

from core.engine.state import reports
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, points, sums
from core.engine.values.parts import Part, Value, total
from core.model.damage import DAMAGE_KINDS, DamageKind
from core.model.records import Combatant, Wound
from core.model.state import plain_text
from core.packs.schema.cards import Card
from core.text.english import counted

SYMBOLS = {"bashing": "/", "lethal": "X", "aggravated": "*"}
STATE_WORDS = {"ok": "back on their feet", "torpor": "in torpor"}
GONE = ("dead", "destroyed")
MOST_CALLED_OUT = 99


def worst_first(wounds: Iterable[Wound]) -> tuple[Wound, ...]:
    return tuple(sorted(wounds, key=lambda wound: -DAMAGE_KINDS.index(wound.kind)))


def with_wound(wounds: tuple[Wound, ...], new: Wound) -> tuple[Wound, ...]:
    """The wounds are worst first, and stay so."""
    return (*wounds, new) if not wounds or wounds[-1].kind == new.kind else worst_first((*wounds, new))


def box_penalties(play: GameState, who: Combatant) -> list[int]:
    return play.cached_for(who, play.rules.box_penalties)


def felt_penalties(play: GameState, who: Combatant) -> list[int]:
    """Each box's penalty, less what cards such as Iron Stamina cancel."""
    eased = sum(
        part.amount for part in derive.modifier_parts(play, who, "wounds") if part.on and part.operation == "add"
    )
    return [min(0, one + eased) for one in box_penalties(play, who)] if eased > 0 else box_penalties(play, who)


def boxes(play: GameState, who: Combatant) -> int:
    return len(box_penalties(play, who))


def track(play: GameState, who: Combatant) -> str:
    if resource := play.rules.health_resource:
        left, most = points.remaining(play, who, resource), points.maximum(play, who, resource)
        if points.is_unknown(play, who, resource):
            return f"? − {most - left}" if left < most else "?"
        return f"{left}/{most}"
    return "".join(SYMBOLS[wound.kind] for wound in marked(play, who)).ljust(boxes(play, who), ".")


def marked(play: GameState, who: Combatant) -> tuple[Wound, ...]:
    """The wounds on a track that is kept here."""
    sheet = play.character(who)
    return () if sheet.paper else sheet.wounds


def called_out(play: GameState, who: Combatant) -> dict[DamageKind, int]:
    """What a player on paper has been told to mark and has not healed, worst first. Hit points count as bashing."""
    if not play.character(who).paper:
        return {}
    if resource := play.rules.health_resource:
        return {"bashing": points.spent(play, who, resource)}
    kinds = [wound.kind for wound in play.character(who).wounds]
    return {kind: kinds.count(kind) for kind in reversed(DAMAGE_KINDS)}


def called_out_text(play: GameState, who: Combatant) -> str:
    """Such as "7L 2B", or nothing."""
    is_plain = bool(play.rules.health_resource)
    return " ".join(f"{n}{'' if is_plain else kind[0].upper()}" for kind, n in called_out(play, who).items() if n)


def penalty(play: GameState, who: Combatant) -> Value:
    sheet = play.sheet(who)
    reached = [] if sheet.paper else box_penalties(play, who)[: len(play.damage(who))]
    if not reached or sheet.painless:
        return Value(0)
    changes = [part for part in derive.modifier_parts(play, who, "wounds") if part.on]
    value = total([Part("Wounds", reached[-1], "base"), *changes], floor=None)
    return Value(min(0, value.total), value.parts)


def is_penalized(play: GameState, who: Combatant) -> bool:
    """Whether wounds reach a box with a penalty."""
    first = next((number for number, one in enumerate(box_penalties(play, who), 1) if one), 0)
    return bool(first) and play.has_wounds(who, first)


def is_full(play: GameState, who: Combatant, beyond: int = 0) -> bool:
    """Whether a track that is kept here has every box marked, and so many wounds `beyond` that."""
    # At the table, the unhurt need no boxes worked out. A simulation would rather keep its values past a first wound.
    may_be = play.cache.is_shared or play.has_wounds(who, 1)
    return may_be and not play.sheet(who).paper and play.has_wounds(who, boxes(play, who) + beyond)


def penalty_part(play: GameState, who: Combatant, card: str, exempt: str = "") -> list[Part]:
    """The wound penalty as a part of a pool; if it is ignored, it is listed with the reason."""
    if not is_penalized(play, who):
        return []
    value = penalty(play, who)
    if not value.parts or not value.parts[0].amount:
        return []
    reason = exempt or ("" if value.total else f"ignored: {value.parts[-1].label}")
    return [Part("Wounds", value.total or value.parts[0].amount, key="wounds", card=card, on=not reason, reason=reason)]


def is_out(play: GameState, who: Combatant) -> bool:
    """The dead and those marked out take no turns, and nothing happens to them."""
    return play.cached_for(who, _is_out)


def _is_out(play: GameState, who: Combatant) -> bool:
    return play.current(who).out or play.rules.state(play, who) in GONE


def damage(
    play: Transaction,
    who: Combatant,
    amount: int,
    kind: DamageKind,
    cause: Card | None = None,
    blow: int = 0,
    *,
    worked_out: str = "",
    by_attack: bool = False,
) -> int:
    """Marks damage as given, and returns the id of the blow. `worked_out` is its sum. An attack tells of its own."""
    if amount <= 0:
        return 0
    blow, is_paper = blow or play.new_wound_id(), play.sheet(who).paper
    before = "" if by_attack else play.rules.state(play, who)
    if is_paper and not play.rules.health_resource:
        note_called_out(play, who, amount, kind, cause.id if cause else "", blow)
    else:
        play.rules.mark_damage(play, who, amount, kind, cause.id if cause else "", blow)
    play.halted |= is_paper
    if not by_attack:
        told = f" takes {amount} {'damage' if play.rules.health_resource else kind}"
        source = (" from ", cause) if cause else ()
        ending = sums.in_brackets(worked_out) + "".join(_state_change(play, who, before))
        play.log(reports.CALL_OUT if is_paper else "", who, told, *source, ending, ".")
        if is_paper or (cause and play.fighting):
            report_last_line(play, who, cause)
    play.rules.damaged(play, who, amount, kind)
    play.wounds_dealt.append((who.id, amount, kind))
    return blow


def report_last_line(play: Transaction, who: Combatant, cause: Card | None) -> None:
    """Puts the log's last line, which says what `who` takes, among the results."""
    line = plain_text(play.lines[-1]).removesuffix(".")
    reports.of_damage(play, cause.name if cause else "Damage", play.name(who), line)


def note_called_out(play: Transaction, who: Combatant, amount: int, kind: DamageKind, card: str, blow: int) -> None:
    wounds = play.character(who).wounds
    new = [Wound(id=play.new_wound_id(), kind=kind, blow=blow, card=card) for _ in range(min(amount, MOST_CALLED_OUT))]
    play.update_character(who, wounds=worst_first((*wounds, *new))[:MOST_CALLED_OUT])


def heal(
    play: Transaction, who: Combatant, amount: int, kinds: Iterable[DamageKind] = DAMAGE_KINDS, cause: str = ""
) -> int:
    """Clears boxes from the right, and returns how many. With a `cause`, only those that this card marked."""
    if resource := play.rules.health_resource:
        lost = points.maximum(play, who, resource) - points.remaining(play, who, resource)
        return points.gain(play, who, resource, min(amount, lost)) if amount > 0 and lost else 0
    left = _unhealed(play, who, amount, kinds, cause)
    if healed := len(play.character(who).wounds) - len(left):
        rewrite(play, who, left, f" heals {counted(healed, 'box', 'boxes')}")
    return healed


def heal_by_rule(
    play: Transaction, who: Combatant, amount: int, kinds: Sequence[DamageKind], cause: Card | None = None
) -> None:
    """A player on paper is told all that the rule heals, since they may have wounds that are not known here."""
    if not play.character(who).paper:
        heal(play, who, amount, kinds, cause.id if cause else "")
    elif amount > 0:
        resource = play.rules.health_resource
        what = "damage" if resource or set(kinds) == set(DAMAGE_KINDS) else " or ".join(kinds)
        play.log(reports.CALL_OUT, who, f" heals {amount} {what}", *((" from ", cause) if cause else ()), ".")
        if resource:
            points.change(play, who, resource, amount)
        play.update_character(who, wounds=_unhealed(play, who, amount, kinds, cause.id if cause else ""))
        play.rules.healed(play, who)


def _unhealed(
    play: GameState, who: Combatant, amount: int, kinds: Iterable[DamageKind], cause: str
) -> tuple[Wound, ...]:
    wounds, allowed = play.character(who).wounds, set(kinds)
    healable = [wound.id for wound in reversed(wounds) if wound.kind in allowed and cause in ("", wound.card)]
    return tuple(wound for wound in wounds if wound.id not in healable[: max(0, amount)])


def rewrite(play: Transaction, who: Combatant, wounds: Iterable[Wound], told: str) -> None:
    before = play.rules.state(play, who)
    play.update_character(who, wounds=worst_first(wounds))
    play.rules.healed(play, who)
    play.log(who, told, *_state_change(play, who, before), ".")


def _state_change(play: GameState, who: Combatant, before: str) -> list[str]:
    state = play.rules.state(play, who)
    if state == "ok" != before and play.rules.is_inanimate(play, who):
        return [" and works again"]
    return [] if state == before else [f" and is {STATE_WORDS.get(state, state)}"]
