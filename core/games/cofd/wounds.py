"""Marking and upgrading damage, and what a full track sets going."""

from core.engine.effects import active_effects, effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.procedures import offers
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health
from core.errors import BadInput
from core.games.cofd import kinds, vitae_essence, wound_links
from core.model.damage import DamageKind
from core.model.records import Combatant, EffectContext, Wound
from core.packs.schema.steps import ApplyStep, HandlerStep, OfferStep

BEATEN_DOWN = "cofd/beaten-down"
LAST_PENALTIES = [-1, -2, -3]


def box_penalties(play: GameState, who: Combatant) -> list[int]:
    boxes, kind = max(1, derive.trait(play, who, "health").total), kinds.of(play, who)
    return ([0] * boxes + ([] if kind.ephemeral or kind.inanimate else LAST_PENALTIES))[-boxes:]


def _with_one_more(wounds: tuple[Wound, ...], new: Wound, boxes: int) -> tuple[Wound, ...]:
    if len(wounds) < boxes:
        return health.with_wound(wounds, new)
    mildest = wounds[-1].kind
    if mildest == "aggravated":
        return wounds
    kind: DamageKind = "lethal" if mildest == "bashing" and new.kind != "aggravated" else "aggravated"
    # The upgraded box stays the wound that it was, so that a Tilt tied to it lasts.
    first = next(index for index, wound in enumerate(wounds) if wound.kind == mildest)
    return health.worst_first(
        (
            *wounds[:first],
            wounds[first].replace(kind=kind, worsened=(*wounds[first].worsened, new.blow)),
            *wounds[first + 1 :],
        )
    )


def mark(play: Transaction, who: Combatant, amount: int, kind: DamageKind, card: str, blow: int) -> None:
    sheet, boxes = play.character(who), health.boxes(play, who)
    wounds = sheet.wounds
    for _ in range(min(amount, boxes - len(wounds) if kinds.of(play, who).inanimate else 3 * boxes)):
        wounds = _with_one_more(wounds, Wound(id=play.new_wound_id(), kind=kind, blow=blow, card=card), boxes)
    play.update_character(who, wounds=wounds, status="" if sheet.status == "stable" else sheet.status)


def last_box(play: GameState, who: Combatant) -> DamageKind | None:
    return play.wound_kinds(who)[-1][0] if health.is_full(play, who) else None


def state(play: GameState, who: Combatant) -> str:
    return play.cached_for(who, _state)


def _state(play: GameState, who: Combatant) -> str:
    status, last = play.status(who), last_box(play, who)
    if kinds.of(play, who).inanimate:
        return "destroyed" if last or status == "dead" else "ok"
    if kinds.of(play, who).ephemeral and status != "dead":
        if last in ("lethal", "aggravated"):
            return "dead" if (essence := vitae_essence.held(play, who)) and not essence.value else "discorporated"
        return "unconscious" if status else "ok"
    if last == "aggravated" or status == "dead":
        return "dead"
    if kinds.of(play, who).torpor_card and (last == "lethal" or status == "torpor"):
        # In a fight they have until the end of their turn to heal.
        return "ok" if play.fighting and not status else "torpor"
    if last == "lethal" and status != "stable":
        return "dying"
    return "unconscious" if status else "ok"


def settle(play: Transaction, who: Combatant) -> None:
    """Damage in boxes that are gone is taken afresh."""
    if health.is_full(play, who, beyond=1):
        wounds, boxes = health.marked(play, who), health.boxes(play, who)
        kept = wounds[:boxes]
        for wound in wounds[boxes:]:
            kept = _with_one_more(kept, wound, boxes)
        play.update_character(who, wounds=kept)
    # Torpor outlasts the wound that caused it.
    if kinds.of(play, who).torpor_card and state(play, who) == "torpor" and not play.character(who).status:
        play.update_character(who, status="torpor")


def wake(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        if effects.find_on(play, who, "cofd/staked"):
            raise BadInput(f"{play.name(who)} cannot wake with a stake in the heart. Pull it out first.")
        if last_box(play, who) == "lethal":
            raise BadInput(f"{play.name(who)} cannot wake with lethal damage in the last box. Heal it first.")
        play.update_character(who, status="")
        play.log(who, " wakes from torpor.")


def healed(play: Transaction, who: Combatant) -> None:
    """Freeing the last box brings the unconscious round. On paper, nobody here knows which box that is."""
    if play.character(who).paper:
        wound_links.release_healed(play, who)
    elif play.character(who).status in ("unconscious", "stable") and last_box(play, who) is None:
        play.update_character(who, status="")


def offer_beaten_down(play: Transaction, who: Combatant, amount: int, kind: DamageKind) -> None:
    if not play.fighting or not play.option("beaten-down") or health.is_out(play, who) or state(play, who) != "ok":
        return
    why = f"took {amount} {kind}"
    if kind == "bashing":
        play.add_count(who, "fight/bashing", amount)
        taken, stamina = play.count(who, "fight/bashing"), derive.trait(play, who, "stamina")
        is_unknown = derive.is_unknown(play, who, stamina)
        if taken <= (1 if is_unknown else stamina.total):
            return
        why = "has taken more bashing than their Stamina"
        if is_unknown:
            why = f"has taken {taken} bashing in this fight: is that more than their Stamina?"
    if not active_effects.is_immune(play, who, play.card(BEATEN_DOWN)) and not effects.find_on(play, who, BEATEN_DOWN):
        offer = OfferStep(card=BEATEN_DOWN, when=("conscious",), text=why, then=(ApplyStep(card=BEATEN_DOWN),))
        offers.once_in_a_fight(play, EffectContext(card=BEATEN_DOWN, who=who.id), offer)


def processes(play: GameState, who: Combatant) -> list[ActiveEffect]:
    wounds, kind = play.wound_kinds(who), kinds.of(play, who)
    if not wounds or kind.inanimate:
        return []
    current = state(play, who)
    found = []
    if current == "dying":
        found.append(active_effects.implicit_effect(play, who, "cofd/bleeding-out"))
    elif current == "ok" and last_box(play, who) and kind.faints and not play.sheet(who).painless:
        found.append(active_effects.implicit_effect(play, who, "cofd/staying-conscious"))
    # Each kind of damage keeps its progress while a milder wound heals first.
    for damage in (damage for damage, _ in wounds if damage in kind.healing):
        paused = damage != wounds[-1][0] or current == "dying" or cannot_heal(play, who, *wounds[-1])
        found.append(active_effects.implicit_effect(play, who, kind.healing[damage], paused=paused))
    return found


def cannot_heal(play: GameState, who: Combatant, kind: DamageKind, card: str) -> bool:
    """`card` is what caused the wound."""
    if kind == "bashing" and derive.flag_source(play, who, "no-bashing-healing"):
        return True
    cause = derive.flag_source(play, who, "wounds-stay")
    return cause is not None and cause.card.id == card
