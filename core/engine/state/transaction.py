"""The changes that one command makes. They are thrown away if it is refused. Nothing here reaches the disk."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from core.dice.sources import NoDice, RandomDice, ReportedResult, Throw
from core.engine.state.cache import ValueCache
from core.engine.state.game_state import GameState, R
from core.engine.state.sources import changed_fields
from core.errors import Forbidden
from core.model.lazy_table import in_order_of_ids
from core.model.records import Character, Chronicle, Combatant, EffectContext, Fight, OwnCard
from core.model.references import REFERENCES, OnDelete
from core.model.saved import Record
from core.model.state import Change, LogLine, Rows, Span
from core.packs.library import Library
from core.packs.schema.cards import Card
from core.packs.schema.steps import Step

if TYPE_CHECKING:
    from core.engine.game import Ruleset
    from core.engine.values.parts import Pool

Speech = str | Span | Combatant | Card | Iterable[Combatant]
NO_DICE = NoDice(0)
# The kinds of record that `GameState` keeps to hand.
SCENE_KINDS = frozenset({Fight.KIND, Chronicle.KIND})


class Rolled(NamedTuple):
    """`told` is the roll's line in the log."""

    who: int | None
    throw: Throw
    told: str
    pool: "Pool | None" = None


class Transaction(GameState):
    """A state that can be changed, with the dice, the log lines and the reply of one command."""

    def __init__(
        self,
        rows: Rows,
        library: Library,
        rules: "Ruleset",
        dice: RandomDice,
        *,
        force: bool = False,
        preview: bool = False,
        cache: ValueCache | None = None,
    ) -> None:
        super().__init__(rows, library, rules, cache)
        self.dice = dice
        self.force = force
        self.preview = preview
        # How many times a record has been put or dropped.
        self.writes = 0
        self._begin(rows)

    def _begin(self, rows: Rows) -> None:
        self.lines: list[LogLine] = []
        # What Undo calls the step, where its first line would tell only a part.
        self.label = ""
        # The fields of the JSON reply.
        self.data: dict[str, object] = {}
        # Cards that acted at once, and so left no effect behind.
        self.cards_used: set[str] = set()
        # Set when something needs the Storyteller, so that passing time stops there.
        self.halted = False
        # A roll is a step, and is logged, even if it changes no record.
        self.rolled: list[Rolled] = []
        # How deeply card steps have set each other off.
        self.depth = 0
        # Whether a round's first turn waits until every initiative that was asked for is in.
        self.patient = False
        # Results that were drawn ahead for rolls that will fall due, by combatant and card.
        self.drawn_ahead: dict[tuple[int, str], ReportedResult] = {}
        # For `events.settle`: the combatant, amount and kind of damage not yet announced, and who was last seen down.
        self.wounds_dealt: list[tuple[int, int, str]] = []
        self.footings: Sequence[tuple[int, int] | None] = ()
        # The attackers who have made every roll that cards put before their attack.
        self.cleared_to_attack: set[int] = set()
        # It went back to a checkpoint, so its changes are not events of the story.
        self.is_rewound = False
        self._rows_before = rows
        self._touched: dict[tuple[str, int], None] = {}

    def label_for_several(self, people: Sequence[Combatant], deed: str) -> None:
        if len(people) > 1 and not self.is_silent:
            others = self.name(people[1]) if len(people) == 2 else f"{len(people) - 1} others"
            self.label = f"{self.name(people[0])} and {others} {deed}."

    def put(self, record: R) -> R:
        table = self._writable(record)
        before, last = table.get(record.id), next(reversed(table), record.id)
        table[record.id] = record
        if before is None and record.id < last:
            self._rows[record.KIND] = in_order_of_ids(table)
        self._note(record.KIND, before, record, changed_fields(before, record))
        return record

    def update(self, record: R, **fields: object) -> R:
        return self._update(self.get(type(record), record.id), fields)

    def _update(self, current: R, fields: dict[str, object]) -> R:
        old, changed = current.__dict__, set()
        for name, value in fields.items():
            if old[name] != value:
                changed.add(name)
        if not changed:
            return current
        self._writable(current)[current.id] = updated = current.with_fields(fields)
        self._note(current.KIND, current, updated, changed)
        return updated

    def drop(self, record: Record) -> None:
        self._note(record.KIND, self._writable(record).pop(record.id, None), None, set())

    def delete(self, record: Record) -> None:
        """Drops a record, and deals with those that name it as `REFERENCES` says."""
        self.drop(record)
        for reference in REFERENCES:
            if isinstance(record, reference.targets):
                for dependent in self.where(reference.kind, reference.field, record.id):
                    assert reference.on_delete is not OnDelete.RESTRICT, f"{dependent!r} still names {record!r}."
                    if reference.on_delete is OnDelete.CASCADE:
                        self.delete(dependent)
                    else:
                        self.update(dependent, **{reference.field: None})

    def _note(self, kind: str, before: Record | None, after: Record | None, fields: set[str]) -> None:
        self.writes += 1
        self.cache.note(before, after, fields)
        if before is self._fight and type(after) is Fight and before and "scene" not in fields:
            self._fight = after
        elif kind in SCENE_KINDS:
            self._find_scene()
        if kind in self._lookups:
            for lookup in self._lookups[kind].values():
                lookup.note(before, after)

    def _writable(self, record: Record) -> dict[int, Record]:
        kind = record.KIND
        # The library is kept by the identity of the table of cards, so that one is copied on every change.
        if self._rows.get(kind) is self._rows_before.get(kind) or kind == OwnCard.KIND:
            self._rows[kind] = self._rows.get(kind, {}).copy()
        self._touched[kind, record.id] = None
        return self._rows[kind]

    def run_steps(self, frame: EffectContext, steps: Sequence[Step]) -> None:
        """Runs a card's steps."""
        self.rules.step_runner(self, frame, steps)

    def new_id(self) -> int:
        # No kept value reads the serial.
        chronicle, serial = self.chronicle, self.chronicle.serial + 1
        self.chronicle = self._writable(chronicle)[chronicle.id] = chronicle.with_fields({"serial": serial})
        return serial

    def new_wound_id(self) -> int:
        """For a wound or a blow. A later one has a higher id."""
        return self.new_id()

    def is_new(self, record: Record) -> bool:
        """Whether this command made it."""
        return record.id not in self._rows_before.get(record.KIND, {})

    def before(self) -> GameState:
        """The records as this command found them."""
        return GameState(self._rows_before, self.installed, self.rules)

    def rehearsal(self) -> "Transaction":
        """A copy to try something on, unforced. What it changes is thrown away."""
        return Transaction(dict(self._rows), self.installed, self.rules, self.dice, preview=self.preview)

    @staticmethod
    def trial_of(play: GameState) -> "Transaction":
        """A preview that starts from any state, with what that has worked out. What it reads, `play` has read."""
        trial = Transaction(dict(play._rows), play.installed, play.rules, NO_DICE, preview=True)
        trial.cache, trial.is_silent = play.cache.copy_for(trial), play.is_silent
        if play.cache.depth:
            trial.cache.reading, trial.cache.depth = play.cache.reading, play.cache.depth
        return trial

    def changes(self) -> list[Change]:
        found = [
            Change(kind, record_id, self._rows_before.get(kind, {}).get(record_id), self._rows[kind].get(record_id))
            for kind, record_id in self._touched
        ]
        return [change for change in found if change.before != change.after]

    @contextmanager
    def deserted(self) -> Iterator[None]:
        """Meanwhile, the effects of the scene and its zones reach nobody."""
        self.is_deserted, self.cache = True, ValueCache()
        try:
            yield
        finally:
            self.is_deserted, self.cache = False, ValueCache()

    def update_character(self, who: Combatant, **fields: object) -> Character:
        return self._update(self.character(who), fields)

    def add_count(self, who: Combatant, name: str, amount: int = 1) -> None:
        sheet = self._character_for(who, (who.character, "count", name))
        self._update(sheet, {"counts": {**sheet.counts, name: sheet.counts.get(name, 0) + amount}})

    def refuse_unless_forced(self, reason: str) -> None:
        if not self.force:
            raise Forbidden(reason)

    def log(self, *pieces: Speech) -> None:
        if self.is_silent:
            self.lines.append(())
            return
        spans: list[Span] = []
        for piece in pieces:
            if isinstance(piece, Span):
                spans.append(piece)
            elif isinstance(piece, str):
                spans.append(Span(piece))
            elif isinstance(piece, Card):
                spans.append(Span(piece.name, card=piece.page))
            else:
                names = [self.name(who) for who in ([piece] if isinstance(piece, Combatant) else piece)]
                shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"]
                spans.append(Span(", ".join(shown), strong=True))
        self.lines.append(tuple(span for span in spans if span.text))
