"""The tracker's rows."""

from functools import partial
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.engine.effects import active_effects
from core.engine.effects.chip_text import chip_name, chip_text, growing_penalty
from core.engine.game import Column
from core.engine.players_screen import visibility
from core.engine.procedures import gear
from core.engine.state.game_state import GameState
from core.engine.story import milestones
from core.engine.turns import order, round_actions, rounds
from core.engine.turns.order import Slot
from core.engine.values import derive, health, points, sheet_validation
from core.model.damage import DamageKind
from core.model.records import Combatant, Effect, Fight, Side, Zone
from core.text.english import signed
from core.views import numbers
from core.views.effects import Chip, timer_of

FAULTY = "faulty sheet: right-click to mend"
ON_PAPER = "on paper"
SIDE_WORDS: dict[Side, str] = {"players": "friend", "foes": "foe", "neither": "neither side"}


class Box(NamedTuple):
    kind: str
    penalty: int
    tied: bool = False


class Cell(NamedTuple):
    column: Column
    text: str
    left: int = 0
    most: int = 0
    unknown: bool = False
    changed: bool = False
    assumed: bool = False


class Member(NamedTuple):
    id: int
    name: str
    label: str
    boxes: tuple[Box, ...]
    track: str
    paper: bool
    penalty: str
    gone: bool
    out: bool
    # Drawn as a bar, in a game without boxes.
    points: Cell | None = None
    # What stands for the track of a player on paper: "7L called out", or "on paper".
    paper_text: str = ""
    # One for each column.
    cells: tuple[Cell, ...] = ()
    # Whether this round's action is used up.
    spent: bool = False

    @property
    def is_called_hurt(self) -> bool:
        """Whether damage has been called out to a player on paper."""
        return self.paper and self.paper_text != ON_PAPER


class ExtraAction(NamedTuple):
    """An action that comes after everybody's first. `label` names its cause."""

    label: str
    standing: str


class Turn(NamedTuple):
    """What a row shows of where the round stands."""

    slot: Slot
    standing: str
    chips: tuple[Chip, ...]
    extras: tuple[ExtraAction, ...]


class TrackerRow(NamedTuple):
    """`ref` names the whole row in a command. `standing` is "", "active", "done", "holding" or "waiting".

    A row is active during its extra actions too.
    """

    slot: str
    ref: int
    name: str
    byline: str
    initiative: str
    standing: str
    members: tuple[Member, ...]
    is_group: bool
    pc: bool
    hidden: bool
    # Hidden by hand, or by what they are or are under.
    unseen: bool
    exempt: bool
    chips: tuple[Chip, ...]
    cells: tuple[Cell, ...]
    # `name` without a group's size.
    plain_name: str = ""
    extras: tuple[ExtraAction, ...] = ()
    side: Side = "foes"
    # Only in the Story view: what they want, and the captions of their row's buttons.
    wants: str | None = None
    buttons: tuple[str, ...] = ()

    @property
    def unusual_side(self) -> str:
        """Their side in words, unless it goes without saying."""
        return "" if self.side == ("players" if self.pc else "foes") else SIDE_WORDS[self.side]

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(member.id for member in self.members)

    @property
    def gone(self) -> bool:
        return all(member.gone for member in self.members)

    @property
    def spent(self) -> bool:
        """Whether all who stand have had their turn, or have used up its action."""
        return not self.gone and (self.standing == "done" or all(one.spent or one.gone for one in self.members))

    @property
    def headcount(self) -> str:
        standing = [member for member in self.members if not member.gone]
        acted = sum(member.spent for member in standing)
        told = f"{len(standing)} of {len(self.members)} standing"
        return f"{told} · {acted} acted" if 0 < acted < len(standing) else told

    @property
    def extras_left(self) -> int:
        return sum(extra.standing != "done" for extra in self.extras)

    @property
    def sentence(self) -> str:
        """The row for a screen reader."""
        pieces = [self.name, {"active": "up now", "done": "has acted"}.get(self.standing, self.standing)]
        pieces.append("action spent" if self.spent and self.standing != "done" else "")
        pieces.append(f"{self.extras_left} of {len(self.extras)} extra actions left" if self.extras else "")
        if self.wants is None:
            pieces += [self.unusual_side, f"initiative {self.initiative}" if self.initiative else "no initiative"]
        else:
            pieces += [self.byline, self.wants and f"wants {self.wants}"]
        for member in self.members:
            marked = [box.kind for box in member.boxes if box.kind]
            wounds = ", ".join(f"{marked.count(kind)} {kind}" for kind in dict.fromkeys(marked)) or "unhurt"
            told = f"{wounds} of {len(member.boxes)} boxes"
            told = f"{member.points.column.title} {member.points.text}" if member.points else told
            told = f"health {member.paper_text}" if member.paper else told
            pieces.append(f"{member.name} {told}" if self.is_group else told)
            if self.is_group:
                pieces.append("has acted" if member.spent else "")
                own = [cell for cell, usual in zip(member.cells, self.cells, strict=True) if cell.text != usual.text]
                pieces += [f"{cell.column.title} {cell.text}" for cell in own]
        pieces += [chip.text for chip in self.chips]
        pieces += [
            f"{cell.column.title} {'unknown' if cell.unknown else cell.text}" for cell in self.cells if cell.text
        ]
        return ", ".join(filter(None, pieces))


def columns(table: OpenChronicle) -> list[Column]:
    return list(table.state.rules.columns)


def called_out(table: OpenChronicle, who: int) -> dict[DamageKind, int]:
    return health.called_out(table.state, table.state.get(Combatant, who))


def rows(table: OpenChronicle) -> list[TrackerRow]:
    """The list is not cached as a whole: nearly every step changes a row, and it would depend on all that they read."""
    play = table.state
    return [_row(play, turn) for turn in play.cached("tracker turns", lambda: _turns(play))]


def upcoming(play: GameState) -> list[Slot]:
    return play.cached("upcoming slots", lambda: rounds.upcoming(play) if play.fight else [])


def _turns(play: GameState) -> list[Turn]:
    fight, slots = play.fight, order.slots(play)
    coming = {slot.id for slot in upcoming(play)}
    extras: dict[str, tuple[ExtraAction, ...]] = {}
    for slot in slots:
        if slot.extra:
            own = order.slot_id(slot.lead)
            extras[own] = (*extras.get(own, ()), _extra_action(play, slot, _standing(fight, slot, coming)))
    return [
        _turn(play, fight, slot, _standing(fight, slot, coming), extras.get(slot.id, ()))
        for slot in slots
        if not slot.extra
    ]


def _extra_action(play: GameState, slot: Slot, standing: str) -> ExtraAction:
    """One that was taken ahead of its place in the order is done already."""
    before_it = slot.extra - play.rules.full_turns(play, slot.lead)
    is_used = 0 <= before_it < play.count(slot.lead, round_actions.EXTRAS_USED)
    return ExtraAction(slot.label, "done" if is_used and not standing else standing)


def _standing(fight: Fight | None, slot: Slot, coming: set[str]) -> str:
    if fight is None or slot.id in coming:
        return ""
    if slot.id == fight.active:
        return "active"
    if slot.id in fight.holding:
        return "holding"
    return "waiting" if slot.id in fight.late and slot.id not in fight.done else "done"


def _turn(play: GameState, fight: Fight | None, slot: Slot, standing: str, extras: tuple[ExtraAction, ...]) -> Turn:
    if extras and any(extra.standing == "active" for extra in extras):
        standing = "active"
    chips = []
    if standing == "holding":
        chips.append(Chip("holding", "state"))
    elif standing == "waiting":
        chips.append(Chip(f"joins next {play.rules.round_word.lower()}", "state"))
    if fight and (declared := fight.declared.get(slot.id)):
        chips.append(Chip(declared, "note"))
    return Turn(slot, standing, tuple(chips), extras)


def _row(play: GameState, turn: Turn) -> TrackerRow:
    slot, standing, chips, extras = turn
    row = play.cached(("row", slot.id), partial(_between_turns, play, slot))
    if not (standing or chips or extras):
        return row
    return row._replace(standing=standing, chips=chips + row.chips, extras=extras)


def _between_turns(play: GameState, slot: Slot) -> TrackerRow:
    """All of a row that does not depend on where the round stands."""
    lead, is_group = slot.lead, slot.lead.group is not None
    members = _numbered(tuple(play.cached(("member", who.id), partial(_member, play, who.id)) for who in slot.members))
    zones = {zone.name if (zone := play.find(Zone, who.zone)) else "" for who in slot.members}
    where = "split up" if zones - {""} and len(zones) > 1 else max(zones)
    byline = [play.rules.byline(play, lead), play.character(lead).track, where]
    return TrackerRow(
        slot=slot.id,
        ref=lead.group if is_group and lead.group else lead.id,
        name=order.slot_name(play, slot) + (f" ×{len(members)}" if is_group else ""),
        plain_name=order.slot_name(play, slot),
        byline=" · ".join(filter(None, byline)),
        initiative="" if lead.initiative is None else str(order.total_of(lead)),
        standing="",
        members=members,
        is_group=is_group,
        pc=play.character(lead).pc,
        hidden=all(who.hidden for who in slot.members),
        unseen=not any(visibility.is_seen(play, who) for who in slot.members),
        exempt=all(who.exempt for who in slot.members),
        chips=tuple(_merged_chips(play, slot, members, is_group)),
        cells=usual_cells(members),
        side=play.sheet(lead).allegiance,
    )


def usual_cells(members: tuple[Member, ...]) -> tuple[Cell, ...]:
    """The best in each column among those who stand, so that a member who is worn down stands out."""
    standing = [member for member in members if not member.gone] or members
    return tuple(max(cells, key=lambda cell: cell.left) for cells in zip(*(one.cells for one in standing), strict=True))


def _numbered(members: tuple[Member, ...]) -> tuple[Member, ...]:
    """A group whose members all have names of their own is numbered too, since two letters say nothing."""
    if len(members) == 1 or any(one.label.isdigit() for one in members):
        return members
    return tuple(one._replace(label=str(number)) for number, one in enumerate(members, 1))


def _member(play: GameState, who_id: int) -> Member:
    who = play.get(Combatant, who_id)
    sheet = play.character(who)
    kinds, called_out = [wound.kind for wound in health.marked(play, who)], health.called_out_text(play, who)
    blows = {blow for effect in play.effects_on(who.character) for blow in effect.ties if blow}
    tied = {next((n for n, one in enumerate(sheet.wounds) if blow in (one.blow, *one.worsened)), -1) for blow in blows}
    boxes = tuple(
        Box(kinds[index] if index < len(kinds) else "", 0 if sheet.painless else penalty, index in tied)
        for index, penalty in enumerate(health.felt_penalties(play, who))
    )
    penalty, number = health.penalty(play, who).total, sheet.name.rpartition(" ")[2]
    return Member(
        id=who.id,
        name=sheet.name,
        label=number if number.isdigit() else sheet.name[:2],
        boxes=boxes,
        track=sheet.track,
        paper=sheet.paper,
        penalty=signed(penalty) if penalty else "",
        gone=health.is_out(play, who),
        out=who.out,
        points=_health_points(play, who),
        paper_text=f"{called_out} called out" if called_out else ON_PAPER,
        cells=tuple(cell_of(play, who, column) for column in play.rules.columns),
        spent=play.fighting and (who.action_lost or derive.is_spent(play, who)),
    )


def _health_points(play: GameState, who: Combatant) -> Cell | None:
    if not (resource := play.rules.health_resource):
        return None
    cell = cell_of(play, who, Column(points.label(play, resource), resource, "fraction"))
    return cell._replace(text=health.track(play, who))


def cell_of(play: GameState, who: Combatant, column: Column) -> Cell:
    value = derive.trait(play, who, column.trait)
    unknown = derive.is_unknown(play, who, value)
    if column.style == "number":
        lost = milestones.lost_on_paper(play, who, column.trait.casefold()) if unknown else 0
        shown = f"? − {lost}" if lost else numbers.shown(play, who, value)
        return Cell(column, shown, value.total, unknown=unknown, changed=bool(value.changes))
    left = points.remaining(play, who, column.trait)
    guess = points.unknown_text(play, who, column.trait) if unknown else ""
    return Cell(
        column, guess if unknown else f"{left}/{value.total}", left, value.total, unknown, assumed=value.assumed
    )


def _chips(play: GameState, who: Combatant, in_group: bool) -> list[Chip]:
    sheet, state, me = play.character(who), play.rules.state(play, who), (who.id,)
    chips = [Chip(FAULTY, "state", me)] if sheet_validation.needs_mending(play, who) else []
    if health.is_out(play, who):
        return chips if in_group else [*chips, Chip("out" if who.out else state, "state", me)]
    if state != "ok":
        remedies = [one.card.id for one in play.rules.processes(play, who) if one.card.rules.action]
        chips.append(Chip(state, "state", me, remedies[0] if remedies else ""))
    elif who.action_lost or (play.fighting and derive.flag_source(play, who, "no-action")):
        chips.append(Chip("no action", "state", me))
    for active in active_effects.applied_effects(play, who):
        frame = active.frame
        bites = bool(active.card.rules.modifier or active.card.rules.trigger)
        if frame.place is None or (bites and frame.place != play.scene.id) or growing_penalty(play, active.card, frame):
            text = chip_text(play, active.card, frame)
            if frame.place is None:
                own = play.get(Effect, frame.effect or 0)
                chip = Chip(text, "personal", me, active.card.id, (own.id,), tail=timer_of(play, own))
                chips.append(chip._replace(stacks=own.stacks, most_stacks=active.card.rules.stacks))
            else:
                short = text if frame.place == play.scene.id else chip_name(play, active.card, frame)
                chips.append(Chip(short, "reached", me, active.card.id, (frame.effect or 0,)))
    shown = {effect for chip in chips for effect in chip.effects}
    for effect in play.effects_on(who.character):
        card = play.card(effect.card, effect.name)
        # One that has yet to take hold, or a second of its kind from another source.
        if effect.id not in shown and (effect.delay or card.rules.per_source):
            text = chip_text(play, card, active_effects.context_of(effect, who))
            chips.append(Chip(text, "personal", me, card.id, (effect.id,), tail=timer_of(play, effect)))
    for card in map(play.card, filter(None, (*sheet.ready, sheet.worn))):
        left = gear.rounds_left(play, who, card)
        loaded = "" if left is None else str(left)
        chips.append(Chip(" · ".join(filter(None, (card.name, loaded))), "gear", me, card.id, tail=loaded))
    for name, counter in sheet.counters.items():
        full = "" if counter.most is None else f"/{counter.most}"
        chips.append(Chip(f"{name} {counter.value}{full}", "counter", me, counter=name))
    return chips


def _merged_chips(play: GameState, slot: Slot, members: tuple[Member, ...], is_group: bool) -> list[Chip]:
    """A group shows each chip once, with the numbers of its bearers unless all have it."""
    merged: dict[tuple[str, str], Chip] = {}
    for who in slot.members:
        for chip in _chips(play, who, is_group):
            if first := merged.get((chip.text, chip.style)):
                effects = tuple(dict.fromkeys(first.effects + chip.effects))
                chip = first._replace(holders=first.holders + chip.holders, effects=effects)
            merged[chip.text, chip.style] = chip
    labels = {member.id: member.label for member in members}
    standing = {member.id for member in members if not member.gone}
    return [
        chip._replace(text=f"{', '.join(labels[who] for who in chip.holders)}: {chip.text}")
        if is_group and not standing.issubset(chip.holders)
        else chip
        for chip in merged.values()
    ]
