"""The order of play: initiative, ties, and the slots of a round."""

from typing import NamedTuple

from core.engine.procedures import rolls
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health
from core.engine.values.parts import Value, total
from core.model.records import Combatant, Effect, EffectContext, Group, PendingPrompt
from core.model.state import Span


class Slot(NamedTuple):
    """One place in the round: a combatant or a group. An `extra` slot is a further action, named by its `label`."""

    id: str
    members: tuple[Combatant, ...]
    extra: int = 0
    label: str = ""
    # Whether an extra slot is a whole turn, which runs triggers.
    full: bool = False

    @property
    def lead(self) -> Combatant:
        return self.members[0]


def slot_id(who: Combatant) -> str:
    return str(who.group or who.id)


def slot_name(play: GameState, slot: Slot) -> str:
    group = None if slot.extra else play.find(Group, slot.lead.group)
    return group.name if group else play.name(slot.lead)


def acts_last(play: GameState, slot: Slot) -> bool:
    return all(derive.flag_source(play, who, "acts-last") for who in slot.members)


def _acts_first(play: GameState, who: Combatant) -> bool:
    """What they gain once their turn has begun counts from the next round."""
    if (source := derive.flag_source(play, who, "acts-first")) is None:
        return False
    effect, fight = play.find(Effect, source.frame.effect), play.fight
    return not (fight and slot_id(who) in fight.begun and effect and effect.timer and not effect.timer.running)


def total_of(who: Combatant) -> int | None:
    """Their initiative, with any change that has yet to move them."""
    return None if who.initiative is None else who.initiative + who.initiative_change


def change_initiative(play: Transaction, slot: Slot, shift: int, ending: str = "") -> None:
    """While turns are being taken, the total changes at once, and the order only between two turns."""
    if (before := total_of(slot.lead)) is None:
        return
    play.log(Span(slot_name(play, slot), strong=True), f"'s initiative goes from {before} to {before + shift}{ending}.")
    for who in slot.members:
        play.update(who, initiative_change=slot.lead.initiative_change + shift)
    if not (play.fight and play.fight.begun):
        apply_waiting_changes(play)


def apply_waiting_changes(play: Transaction, begun: tuple[str, ...] = ()) -> None:
    """Those whose turns have `begun` keep their places for the rest of the round."""
    for who in play.combatants:
        if who.initiative_change and slot_id(who) not in begun:
            play.update(who, initiative=total_of(who), initiative_change=0)


def _extra_turns(play: GameState, who: Combatant) -> list[str]:
    """A label for each turn that comes after everybody's first."""
    own = [f"turn {number + 1}" for number in range(1, play.rules.full_turns(play, who))]
    given = [part.label for part in derive.modifier_parts(play, who, "turns") if part.on for _ in range(part.amount)]
    return own + given


class _Place(NamedTuple):
    last: bool
    first: bool
    extra_turns: list[str]


def _place(play: GameState, who: Combatant) -> _Place:
    """What cards do to somebody's place in the round."""
    last = derive.flag_source(play, who, "acts-last") is not None
    return _Place(last, _acts_first(play, who), _extra_turns(play, who) if play.fighting else [])


def slots(play: GameState) -> list[Slot]:
    return play.cached("slots", lambda: _arranged(play))


def _arranged(play: GameState) -> list[Slot]:
    together: dict[str, list[Combatant]] = {}
    for who in play.combatants:
        together.setdefault(slot_id(who), []).append(who)
    places = {who.id: play.cached_for(who, _place) for who in play.combatants}

    def rank(slot: Slot) -> tuple[bool, int, int, float, int]:
        lead, (last, first, _) = slot.lead, places[slot.lead.id]
        for who in slot.members[1:]:
            last, first = last and places[who.id].last, first and places[who.id].first
        return lead.initiative is None, last - first, -(lead.initiative or 0), -lead.tiebreak, lead.id

    first = sorted([Slot(name, tuple(members)) for name, members in together.items()], key=rank)
    extras = [
        Slot(f"{who.id}+{number}", (who,), number, label, number < play.rules.full_turns(play, who))
        for slot in first
        for who in slot.members
        for number, label in enumerate(places[who.id].extra_turns, 1)
    ]
    return first + sorted(extras, key=lambda slot: slot.extra)


def slot_of(play: GameState, who: Combatant) -> Slot:
    wanted = slot_id(play.current(who))
    return next(slot for slot in slots(play) if slot.id == wanted)


def slot_named(play: GameState, ref: roster.Ref) -> Slot:
    return slot_of(play, roster.find_combatants(play, [ref])[0])


def active(play: GameState) -> Slot | None:
    fight = play.fight
    for slot in slots(play) if fight else ():
        if fight and slot.id == fight.active:
            return slot
    return None


def modifier(play: GameState, who: Combatant) -> Value:
    return play.cached_for(who, _modifier)


def _modifier(play: GameState, who: Combatant) -> Value:
    return total([*derive.trait(play, who, "initiative").parts, *health.penalty_part(play, who, "")], floor=None)


def needs_modifier(play: GameState, who: Combatant) -> bool:
    """Whether a die cannot give their initiative, since only the player knows what to add."""
    return play.rules.has_dice and derive.is_unknown(play, who, modifier(play, who))


def _write(play: Transaction, slot: Slot, initiative: int | None, tiebreak: float) -> None:
    for who in slot.members:
        play.update(who, initiative=initiative, tiebreak=tiebreak)
        for prompt in play.where(PendingPrompt, "frame.who", who.id):
            if prompt.kind == "initiative":
                play.drop(prompt)


def set_total(play: Transaction, slot: Slot, initiative: int | None) -> None:
    """Equal totals go to the higher modifier, and then to a roll-off that is made now and kept."""
    for who in slot.members if slot.lead.initiative_change else ():
        play.update(who, initiative_change=0)
    if initiative is None:
        _write(play, slot, None, 0)
    elif initiative != slot.lead.initiative:
        _write(play, slot, initiative, derive.trait(play, slot.lead, "initiative").total + play.dice.roll_off())
        servants = [one for who in slot.members for one in play.where(Combatant, "master", who.id)]
        for servant in {slot_id(one): one for one in reversed(servants)}.values():
            if (theirs := slot_of(play, servant)).lead.master == servant.master:
                put_beside(play, theirs, slot_of(play, slot.lead), after=True)


def set_die(play: Transaction, slot: Slot, die: int) -> None:
    set_total(play, slot, die + modifier(play, slot.lead).total)
    for who in slot.members:
        play.update(who, initiative_typed=False)


def awaited(play: GameState) -> bool:
    return any(prompt.kind == "initiative" for prompt in play.in_scene(PendingPrompt))


def roll_missing(play: Transaction) -> None:
    """Rolls or asks for each initiative that is not there yet."""
    asked = {prompt.frame.who for prompt in play.in_scene(PendingPrompt) if prompt.kind == "initiative"}
    for slot in slots(play):
        if (
            slot.extra
            or slot.lead.initiative is not None
            or slot.lead.id in asked
            or play.rules.is_inanimate(play, slot.lead)
            or play.find(Combatant, slot.lead.master)
        ):
            continue
        is_asked = rolls.asks(play, slot.lead) or needs_modifier(play, slot.lead)
        if not is_asked or all(health.is_out(play, who) for who in slot.members):
            if play.rules.has_dice:
                set_die(play, slot, play.rules.initiative_die(play))
        else:
            frame = EffectContext(who=slot.lead.id)
            play.put(
                PendingPrompt(id=play.new_id(), scene=play.scene.id, kind="initiative", name="Initiative", frame=frame)
            )
            play.halted = True


def put_beside(play: Transaction, slot: Slot, anchor: Slot, after: bool) -> None:
    """Gives a slot its neighbour's total, and a tie-break that lands it right next to them."""
    if anchor.lead.initiative is None:
        set_total(play, slot, None)
        return
    if acts_last(play, anchor) and not acts_last(play, slot):
        # The anchor's total says nothing of its place: the nearest one is behind all who act in the usual order.
        usual = [one for one in slots(play) if not (one.extra or one.lead.initiative is None or acts_last(play, one))]
        if not usual or usual[-1].id == slot.id:
            return
        anchor, after = usual[-1], True
    direction = -1 if after else 1
    gaps = [
        gap
        for other in slots(play)
        if other.id != slot.id and other.lead.initiative == anchor.lead.initiative
        if (gap := (other.lead.tiebreak - anchor.lead.tiebreak) * direction) > 0
    ]
    _write(play, slot, anchor.lead.initiative, anchor.lead.tiebreak + direction * min(gaps, default=0.1) / 2)
