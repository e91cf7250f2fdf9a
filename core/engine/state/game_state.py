"""A chronicle's records as the rules read them. It needs no file, and has no way to change anything."""

from collections.abc import Callable, Hashable, Mapping, Set
from typing import TYPE_CHECKING, Any, Self, TypeVar

from core.engine.state.cache import NOT_KEPT, ValueCache
from core.engine.state.field_index import FieldIndex
from core.engine.state.sources import (
    EXTRA_ACTION,
    HOUR,
    TIME,
    Source,
    exposure_in_hours,
    extra_action,
    hour,
    wound_kinds,
)
from core.errors import BadInput
from core.model.damage import DamageKind
from core.model.lazy_table import glance
from core.model.records import Character, Chronicle, Combatant, Effect, Fight, OwnCard, Scene, Sheet, Wound
from core.model.saved import Record
from core.model.state import Rows
from core.packs.library import Library
from core.packs.schema.cards import Card, reminder

if TYPE_CHECKING:
    from core.engine.game import Ruleset

R = TypeVar("R", bound=Record)
T = TypeVar("T")

NO_ROWS: dict[int, Record] = {}


class GameState:
    """Every read is noted in `cache`, so that derived values are forgotten when what they read changes."""

    # In a preview, every roll counts as asked for.
    preview = False
    # While true, the effects of the scene and its zones reach nobody.
    is_deserted = False
    # Nobody will read what happens, so it need not be put into words.
    is_silent = False

    def __init__(self, rows: Rows, library: Library, rules: "Ruleset", cache: ValueCache | None = None) -> None:
        self.installed = library
        self.rules = rules
        self.cache = cache or ValueCache()
        # The traits and flags that are being worked out, to stop one that depends on itself.
        self.deriving: set[tuple[int, str]] = set()
        self._rows = dict(rows)
        self._lookups: dict[str, dict[str, FieldIndex]] = {}
        self._find_scene()

    def _find_scene(self) -> None:
        """The rules ask for these dozens of times in a turn."""
        rows: Any = self._rows
        self.chronicle: Chronicle = rows[Chronicle.KIND][0]
        self._fight: Fight | None = None
        for fight in rows.get(Fight.KIND, NO_ROWS).values():
            if fight.scene == self.chronicle.scene:
                self._fight = fight
                break
        # Unlike `fight`, this is no reason to forget a value when a turn ends.
        self.fighting = self._fight is not None

    @property
    def rows(self) -> Rows:
        """All the records, to build another state on."""
        return self._rows

    def in_other_scene(self, scene: int) -> "GameState":
        """The same records, read as if the Storyteller were in that scene."""
        rows: Rows = {**self._rows, Chronicle.KIND: {0: self.chronicle.replace(scene=scene)}}
        return GameState(rows, self.installed, self.rules)

    def all(self, kind: type[R]) -> list[R]:
        self.cache.reading.add(kind.KIND)
        return self._all(kind)

    def _all(self, kind: type[R]) -> list[R]:
        return list(self._rows.get(kind.KIND, NO_ROWS).values())  # type: ignore[arg-type]

    def find(self, kind: type[R], record_id: int | None) -> R | None:
        if record_id is None:
            return None
        self.cache.reading.add(record_id)
        return self._rows.get(kind.KIND, NO_ROWS).get(record_id)  # type: ignore[return-value]

    def get(self, kind: type[R], record_id: int) -> R:
        self.cache.reading.add(record_id)
        try:
            return self._rows[kind.KIND][record_id]  # type: ignore[return-value]
        except KeyError:
            raise BadInput(f"That {kind.KIND} is no longer here.") from None

    def glance(self, kind: type[R], record_id: int) -> R | None:
        """As `find`, for reading through a whole lazy kind without keeping it in memory."""
        self.cache.reading.add(record_id)
        return glance(self._rows.get(kind.KIND, NO_ROWS), record_id)  # type: ignore[return-value]

    def current(self, record: R) -> R:
        """The latest version of a record."""
        return self.get(type(record), record.id)

    def as_placed(self, who: Combatant) -> Combatant:
        """To read where they are from. It leaves no trace in the cache, which is emptied when anybody moves."""
        return self._rows[Combatant.KIND].get(who.id) or self.current(who)  # type: ignore[return-value]

    def combatant_ids(self) -> list[int]:
        """Leaves no trace in the cache: it is emptied when anybody comes or goes, so acting need not outdate this."""
        read = set(self.cache.reading)
        ids = [who.id for who in self.combatants]
        self.cache.reading.intersection_update(read)
        return ids

    def cached(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Keeps a derived value until a record that it read changes. `compute` must depend on nothing else."""
        cache = self.cache
        if (kept := cache.values.get(name)) is None:
            return cache.keep(name, compute)
        if cache.depth:
            cache.reading |= kept[1]
        return kept[0]  # type: ignore[no-any-return]

    def cached_or_shared(self, name: Hashable, compute: Callable[[], T]) -> T:
        """As `cached`, for a value that holds no ids and is read about once a turn. A simulation only shares it."""
        return self.cache.share(name, compute) if self.cache.is_shared else self.cached(name, compute)

    def cached_for(self, who: Combatant, compute: Callable[[Self, Combatant], T]) -> T:
        """As `cached`, and quicker, for a value of one combatant. `compute` is its name, so it cannot be a lambda."""
        cache, name = self.cache, (compute, who.id)
        if (kept := cache.values.get(name)) is None:
            return cache.keep(name, compute, self, who)
        if cache.depth:
            cache.reading |= kept[1]
        return kept[0]  # type: ignore[no-any-return]

    def cached_for_all(self, compute: Callable[[Self, Combatant], T]) -> list[T]:
        """As `cached_for`, for each of the scene's combatants. It is the very same list until one of them changes."""
        cache = self.cache
        if cache.depth:
            return [self.cached_for(who, compute) for who in self.combatants]
        if found := cache.for_all.get(compute):
            return found
        # Working one out may change records, and so take this away again.
        cache.for_all[compute] = []
        found = []
        for who in self.combatants:
            kept = cache.values.get(name := (compute, who.id))
            found.append(kept[0] if kept else cache.keep(name, compute, self, who))
        if compute in cache.for_all and NOT_KEPT not in found:
            cache.for_all[compute] = found
        return found

    def note_time_read(self) -> None:
        self.cache.reading.add(TIME)

    def hour(self) -> int:
        """The scene's clock in whole hours."""
        self.cache.reading.add(HOUR)
        return hour(self.scene)

    def where(self, kind: type[R], field: str, value: Hashable) -> list[R]:
        """The records of a kind, in any scene, whose field has that value."""
        self.cache.reading.add(kind.KIND)
        return self._indexed(kind, field, value) if self._rows.get(kind.KIND) else []

    def _indexed(self, kind: type[R], field: str, value: Hashable) -> list[R]:
        try:
            lookup = self._lookups[kind.KIND][field]
        except KeyError:
            lookup = self._lookups.setdefault(kind.KIND, {})[field] = FieldIndex(field, self._all(kind))
        return lookup[value]

    @property
    def library(self) -> Library:
        """The chronicle's own copy of a card wins over an installed pack's."""
        own = self._rows.get(OwnCard.KIND, NO_ROWS)
        return self.installed.overlaid_once(own, self._own_entries)

    def _own_entries(self) -> dict[str, dict[str, Any]]:
        return {one.card: one.entry for one in self._all(OwnCard)}

    @property
    def scene(self) -> Scene:
        return self.get(Scene, self.chronicle.scene)

    @property
    def fight(self) -> Fight | None:
        self.cache.reading.add(Fight.KIND)
        return self._fight

    def extra_action(self) -> str:
        """The id of the slot that is under way, if that is an extra action."""
        self.cache.reading.add(EXTRA_ACTION)
        return extra_action(self._fight) if self._fight else ""

    def in_scene(self, kind: type[R]) -> list[R]:
        """The records of a kind that belong to the current scene."""
        self.cache.reading.add(kind.KIND)
        return self._indexed(kind, "scene", self.chronicle.scene) if self._rows.get(kind.KIND) else []

    @property
    def combatants(self) -> list[Combatant]:
        self.cache.reading.add(Combatant.KIND)
        return self._indexed(Combatant, "scene", self.chronicle.scene)

    def character(self, who: Combatant) -> Character:
        """A value that is kept must read the counts through `count`, `counts` or `whole_character`."""
        return self.get(Character, who.character)

    def whole_character(self, who: Combatant) -> Character:
        self.counts(who)
        return self.character(who)

    def _character_for(self, who: Combatant, source: Source) -> Character:
        if self.cache.depth:
            self.cache.reading.add(source)
        try:
            return self._rows[Character.KIND][who.character]  # type: ignore[return-value]
        except KeyError:
            return self.character(who)

    def sheet(self, who: Combatant) -> Sheet:
        """A value that reads no more of a character than this is kept when they are wounded or spend a point."""
        if self.cache.depth:
            self.cache.reading.add((who.character, "sheet"))
        try:
            return self._rows["character"][who.character]  # type: ignore[return-value]
        except KeyError:
            return self.character(who)

    def name(self, who: Combatant) -> str:
        return self.sheet(who).name

    def points(self, who: Combatant) -> Mapping[str, int]:
        """What is left of each resource that is not full."""
        return self._character_for(who, (who.character, "points")).points

    def status(self, who: Combatant) -> str:
        return self._character_for(who, (who.character, "status")).status

    def wounds(self, who: Combatant) -> tuple[Wound, ...]:
        return self._character_for(who, (who.character, "wounds")).wounds

    def has_wounds(self, who: Combatant, at_least: int) -> bool:
        """A value that asks no more than this is kept through the wounds that do not change the answer."""
        return len(self._character_for(who, (who.character, "wounds", at_least)).wounds) >= at_least

    def damage(self, who: Combatant) -> list[DamageKind]:
        """The kind of each wound, worst first."""
        return [wound.kind for wound in self._character_for(who, (who.character, "damage")).wounds]

    def arms(self, who: Combatant) -> Character:
        """To read `weapons`, `last_weapon` and `last_weapon_dice` from."""
        return self._character_for(who, (who.character, "arms"))

    def wound_kinds(self, who: Combatant) -> tuple[tuple[DamageKind, str], ...]:
        """Each kind of damage that they have, worst first, with the card that caused the last wound of that kind."""
        return wound_kinds(self._character_for(who, (who.character, "wound kinds")).wounds)

    def exposed_to(self, who: Combatant) -> Set[str]:
        """The ids of the cards for which an exposure is kept."""
        return self._character_for(who, (who.character, "exposed")).exposures.keys()

    def exposure_in_hours(self, who: Combatant, card: str) -> tuple[int, int]:
        """The whole hours under a card, and that card's own counter. Unlike the seconds, they outlast a round."""
        return exposure_in_hours(self._character_for(who, (who.character, "hours", card)), card)

    def count(self, who: Combatant, name: str) -> int:
        """A counter such as "round/attacks", which is cleared when the span before the slash ends."""
        return self._character_for(who, (who.character, "count", name)).counts.get(name, 0)

    def counts(self, who: Combatant) -> Mapping[str, int]:
        return self._character_for(who, (who.character, "counts")).counts

    def effects_on(self, host: int | None) -> list[Effect]:
        if self.cache.depth:
            self.cache.reading.add((host or 0, "effects"))
        return self._indexed(Effect, "host", host) if self._rows.get(Effect.KIND) else []

    def effects_from(self, who: Combatant) -> list[Effect]:
        """Those that this combatant is the `source` of."""
        if self.cache.depth:
            self.cache.reading.add((who.id, "effects caused"))
        return self._indexed(Effect, "source", who.id) if self._rows.get(Effect.KIND) else []

    def effects_by(self, who: Combatant) -> list[Effect]:
        """Those that their character has caused, in any scene."""
        if self.cache.depth:
            self.cache.reading.add((who.character, "effects caused"))
        return self._indexed(Effect, "by", who.character) if self._rows.get(Effect.KIND) else []

    def in_edition(self, only: str) -> bool:
        return not only or self.option(only.removeprefix("!")) != only.startswith("!")

    def option(self, name: str) -> bool:
        return self.chronicle.options.get(name, name in self.rules.options and self.rules.options[name].default)

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The options that are on."""
        return tuple(name for name in self.rules.options if self.option(name))

    def card(self, card_id: str, name: str = "") -> Card:
        """A card as it works in this chronicle's game."""
        if (card := self.cache.cards.get(card_id)) is None and (card := self.rules.card(self, card_id)):
            self.cache.cards[card_id] = card
        return card or reminder(card_id, name or card_id.partition("/")[2].replace("-", " ").title())
