"""The one door to a chronicle. Every change goes through `OpenChronicle.do`, and is on disk before it is adopted."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, ClassVar, Self

from core import game_list
from core.commands import Command
from core.commands.base import History
from core.commands.cards import embed_used
from core.dice.sources import NoDice, RandomDice, WouldRoll
from core.engine.state.cache import ValueCache
from core.engine.state.game_state import GameState
from core.engine.state.sources import changed_fields
from core.engine.state.transaction import Rolled, Transaction
from core.engine.story import milestones
from core.engine.turns import clock
from core.errors import Forbidden, Rejected
from core.games import registry
from core.model.frozen import Data
from core.model.records import Chronicle, Scene
from core.model.saved import Record
from core.model.state import Change, LogLine, Rows, Span, plain_text, with_changes
from core.services.book_texts import BookTexts
from core.services.installed_packs import InstalledPacks
from core.storage import backups, create
from core.storage.backups import Backup
from core.storage.create import SUFFIX, free_path
from core.storage.errors import Damaged, Displaced, StorageError, Unsaved
from core.storage.file import ChronicleFile
from core.text.checks import checked_name

if TYPE_CHECKING:
    from core.language.parser import Verb

__all__ = ["SUFFIX", "Backup", "CommandResult", "OpenChronicle", "Rolled", "free_path"]

LONGEST_REPLY = 60


@dataclass(frozen=True)
class CommandResult:
    """`data` holds the fields of the JSON reply. `forceable` means that only the rules stand in the way."""

    ok: bool
    text: str
    data: Mapping[str, object] = field(default_factory=dict)
    forceable: bool = False
    changes: tuple[Change, ...] = ()
    # The file is what stands in the way: `save_elsewhere` lets play go on.
    unsaved: bool = False
    rolls: tuple[Rolled, ...] = ()
    # Says what became of the file, if play had to go on in another. `text` begins with it too.
    relocation: str = ""


class ChronicleCommand(Command):
    """A command that needs the whole table, and is no step. Its `run` only says what it would do."""

    def run_on(self, table: "OpenChronicle", force: bool) -> CommandResult:
        raise NotImplementedError


class OpenChronicle:
    # The modules with the `VERBS` of the packages that are built on this one.
    outer_verbs: ClassVar[list[str]] = ["core.exchange.exporting.verb", "core.forecast.verb"]

    @classmethod
    def create(
        cls,
        path: Path | str,
        ruleset: str = "cofd",
        name: str = "",
        seed: int | None = None,
        options: Iterable[str] = (),
    ) -> Self:
        if ruleset not in game_list.GAMES:
            raise StorageError(f"There is no ruleset “{ruleset}”. Choose from {', '.join(game_list.GAMES)}.")
        try:
            title = checked_name(name or Path(path).stem[:80])
        except Rejected as error:
            raise StorageError(str(error)) from error
        create.create(Path(path), _first_records(title, ruleset, options))
        return cls(path, seed)

    @classmethod
    def for_reading(cls, edition: str) -> Self:
        """An empty chronicle with no file, for looking up an edition's rules."""
        game = game_list.EDITIONS[edition]
        return cls(ChronicleFile.in_memory(_first_records("Reference", game.ruleset, game.options)))

    def __init__(self, source: Path | str | ChronicleFile, seed: int | None = None) -> None:
        """Opens a chronicle, or raises `StorageError` and leaves the file as it was."""
        self._file = source if isinstance(source, ChronicleFile) else ChronicleFile.open(Path(source))
        self.path = self._file.path
        self.last_relocation = ""
        self._rows = self._file.rows
        chronicle = self._rows[Chronicle.KIND][0]
        assert isinstance(chronicle, Chronicle)
        if chronicle.ruleset not in game_list.GAMES:
            self.close()
            raise StorageError(f"{source} uses the ruleset “{chronicle.ruleset}”, which needs a newer Nightscreen.")
        self.ruleset = chronicle.ruleset
        self._rules = registry.load(self.ruleset)
        self._dice = RandomDice(seed)
        self.packs = InstalledPacks(self._rules.every_game)
        self.books = BookTexts()
        self.clippings = BookTexts("clippings")
        self._adopt(self._rows)

    @cached_property
    def verbs(self) -> "dict[str, Verb]":
        """The typed language is loaded with the first typed line, since the window starts without it."""
        from core.exchange.importing.verb import IMPORT
        from core.language.verbs import SHARED_VERBS

        verbs = {**SHARED_VERBS, IMPORT.name: IMPORT}
        for module in (*self.outer_verbs, f"core.games.{self.ruleset}.verbs"):
            verbs |= import_module(module).VERBS
        return verbs

    def close(self) -> None:
        with contextlib.suppress(StorageError):
            self.secure()
        self._file.close()

    def secure(self) -> None:
        """If the file no longer holds the changes made here, saves them in a new one."""
        try:
            if self._file.written:
                self._file.check_in_place()
        except Displaced as error:
            self._relocate(error)

    def _relocate(self, cause: Displaced) -> None:
        path = free_path(f"{self.path.stem[:30]} (this computer)")
        if not (reply := self.save_elsewhere(path)).ok:
            raise Unsaved(f"{cause}, and the chronicle on your screen is not saved: {reply.text}")
        self.last_relocation = f"{cause}; the chronicle on your screen is safe in {path}, and play goes on there."

    def _save(self, write: Callable[[ChronicleFile], None]) -> str:
        """Returns the news of a relocation, if one was needed."""
        try:
            write(self._file)
        except Displaced as error:
            self._relocate(error)
            write(self._file)
            return self.last_relocation
        return ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def _draft(self, rows: Rows, force: bool = False, preview: bool = False) -> Transaction:
        dice, library = NoDice(0) if preview else self._dice, self.packs.library
        cache = self.state.cache.copy() if self._is_current(rows) else None
        return Transaction(rows, library, self._rules, dice, force=force, preview=preview, cache=cache)

    def _is_current(self, rows: Rows) -> bool:
        return rows is self._rows and self.packs.library is self.state.installed

    @contextlib.contextmanager
    def _played(self, command: Command, rows: Rows, force: bool, amend: bool) -> Iterator[Transaction]:
        """The command takes the cache, which in a crowd is slow to copy, and gives it back unless it is adopted."""
        state = self.state
        if foreseen := self._take_foreseen(command, not (force or amend)):
            yield foreseen
        elif not self._is_current(rows):
            yield self._run(command, self._draft(rows, force))
        else:
            play = Transaction(rows, state.installed, self._rules, self._dice, force=force, cache=state.cache)
            state.cache = ValueCache()
            try:
                yield self._run(command, play)
            finally:
                if self.state is state:
                    _note_changes(play.cache, [change.inverse() for change in play.changes()])
                    state.cache = play.cache

    def _adopt(self, rows: Rows, cache: ValueCache | None = None) -> None:
        self._rows = rows
        self._foreseen: tuple[Command, Transaction] | None = None
        self.state = GameState(rows, self.packs.library, self._rules, cache)

    def packs_changed(self) -> None:
        self._adopt(self._rows)

    def do(self, command: Command | str, force: bool = False, amend: bool = False) -> CommandResult:
        """Runs a command or a typed line as one undo step. With `amend`, it takes the place of the last step."""
        try:
            if isinstance(command, str):
                command, forced = self._parse(command)
                force |= forced
            if isinstance(command, History):
                return self.undo() if command.direction == "undo" else self.redo()
            if isinstance(command, ChronicleCommand):
                return command.run_on(self, force)
            undone = self._file.changes(self.position, self._rows, backward=True) if amend else []
            rows = with_changes(self._rows, undone) if undone else self._rows
            with self._played(command, rows, force, amend) as play:
                changes, news = play.changes(), ""
                if changes or undone or play.rolled:
                    label = play.label or (plain_text(play.lines[0]) if play.lines else _words_of(command))
                    news = self._save(
                        lambda file: file.commit(label, changes, play.scene.id, play.lines, undone or None)
                    )
                    self._adopt(with_changes(rows, changes), play.cache)
        except (Rejected, StorageError) as error:
            return CommandResult(
                False, str(error), forceable=isinstance(error, Forbidden), unsaved=isinstance(error, Unsaved)
            )
        return _with_relocation(_reply(play, changes), news)

    def foresee(self, command: Command, read_outcome: Callable[[], object]) -> None:
        """Runs a command that is likely to come next, so that `do` has only to save it. Nothing is changed.

        During `read_outcome`, `state` is what the command leads to, and the views that are read stay cached for then.
        """
        play, now = self._draft(self._rows), self.state
        play.dice = self._dice.copy()
        try:
            self._run(command, play)
        except Rejected:
            return
        self.state = GameState(with_changes(self._rows, play.changes()), play.installed, self._rules, play.cache)
        try:
            read_outcome()
        finally:
            self.state = now
        self._foreseen = command, play

    def _take_foreseen(self, command: Command, is_plain: bool) -> Transaction | None:
        """Any other command may use dice, even if it is refused, so what was foreseen is good only once."""
        foreseen, self._foreseen = self._foreseen, None
        if not (foreseen and is_plain):
            return None
        expected, play = foreseen
        if command != expected or play.installed is not self.packs.library:
            return None
        self._dice = play.dice
        return play

    def _parse(self, line: str) -> tuple[Command, bool]:
        from core.language.parser import LineContext, parse

        return parse(line, self.verbs, LineContext(self.state, self._makes_sense))

    def _makes_sense(self, command: Command) -> bool:
        """A command that only the rules forbid was understood."""
        try:
            self._run(command, self._draft(self._rows, False, preview=True))
        except Rejected as error:
            return isinstance(error, Forbidden)
        return True

    def preview(self, command: Command | str) -> CommandResult:
        """What a command would do, up to its first rolls. Nothing is changed and no die is used."""
        try:
            command, force = self._parse(command) if isinstance(command, str) else (command, False)
            if isinstance(command, History):
                label = self.undo_label if command.direction == "undo" else self.redo_label
                return CommandResult(bool(label), label or f"There is nothing to {command.direction}.")
            play = self._run(command, self._draft(self._rows, force, preview=True))
        except Rejected as error:
            return CommandResult(False, str(error), forceable=isinstance(error, Forbidden))
        return _reply(play, play.changes())

    @staticmethod
    def _run(command: Command, play: Transaction) -> Transaction:
        try:
            command.run(play)
        except WouldRoll:
            play.log("The dice are rolled.")
        if play.changes() or play.wounds_dealt:
            clock.enforce_invariants(play)
            milestones.note_changes(play)
            embed_used(play)
        return play

    @property
    def position(self) -> int:
        """The number of the last step that stands."""
        return self._file.position

    @property
    def undo_label(self) -> str | None:
        return self._label(self.position)

    @property
    def redo_label(self) -> str | None:
        return self._label(self.position + 1)

    def _label(self, step: int) -> str | None:
        """The window must still draw a file that cannot be read; the next change says what is wrong with it."""
        try:
            return self._file.label(step)
        except StorageError:
            return None

    def undo(self) -> CommandResult:
        return self._travel(self.position, "undo")

    def redo(self) -> CommandResult:
        return self._travel(self.position + 1, "redo")

    def _travel(self, step: int, direction: str) -> CommandResult:
        try:
            if (label := self._file.label(step)) is None:
                return CommandResult(False, f"There is nothing to {direction}.")
            backward = direction == "undo"
            changes = self._file.changes(step, self._rows, backward)
            news = self._save(lambda file: file.move(step - 1 if backward else step, changes))
        except StorageError as error:
            return CommandResult(False, str(error), unsaved=isinstance(error, Unsaved))
        _note_changes(self.state.cache, changes)
        self._adopt(with_changes(self._rows, changes), self.state.cache)
        return _with_relocation(
            CommandResult(True, f"{direction.capitalize()}ne: {label}", changes=tuple(changes)), news
        )

    def save_elsewhere(self, path: Path) -> CommandResult:
        """Goes on in a new file, and leaves the old one as it is."""
        news = f"Play goes on in {path}."
        try:
            try:
                with contextlib.closing(self._file.snapshot()) as snapshot:
                    create.save_snapshot(snapshot, path)
            except Damaged:
                # The records were read whole, even if the history cannot be.
                create.create(path, [record for kind in self._rows.values() for record in kind.values()])
                news += " The log and the undo history could not be carried over."
            file = ChronicleFile.open(path)
        except StorageError as error:
            return CommandResult(False, str(error), unsaved=True)
        self._file.close()
        self.path, self._file = path, file
        self._adopt(file.rows)
        return CommandResult(True, news)

    def backup_job(self, occasion: str) -> Callable[[], None]:
        """Takes the chronicle as it is now. The job checks and writes it, on any thread, or raises `StorageError`."""
        file = self._file
        snapshot = None if file.damaged else file.snapshot()

        def job() -> None:
            try:
                with contextlib.closing(snapshot or file.snapshot()) as whole:
                    backups.keep(file.path, whole, occasion)
                file.checked = True
            except Damaged as error:
                file.damaged = True
                raise Damaged(f"{file.path} is damaged, and will not be written to again.") from error

        return job

    def backups(self) -> list[Backup]:
        return backups.of(self.path)

    @staticmethod
    def rescue(path: Path, error: StorageError) -> Backup | None:
        """The newest good backup of a chronicle that would not open because it is damaged or gone."""
        return backups.newest_good(path) if isinstance(error, Damaged) or not os.access(path, os.F_OK) else None

    def forget_history(self) -> None:
        self._file.forget_history()

    def log(self, limit: int = 100) -> list[LogLine]:
        """The scene's latest lines, newest first; or one that says why they cannot be read."""
        try:
            return self._file.log(self.state.scene.id, limit)
        except StorageError as error:
            return [(Span(str(error)),)]

    def whole_log(self) -> list[tuple[int, LogLine]]:
        """The lines of all scenes, oldest first, each with its scene."""
        return self._file.whole_log()

    def stored(self) -> dict[str, list[Data]]:
        return self._file.stored()


def _first_records(title: str, ruleset: str, options: Iterable[str]) -> list[Record]:
    chronicle = Chronicle(id=0, name=title, ruleset=ruleset, scene=1, serial=1, options=dict.fromkeys(options, True))
    return [chronicle, Scene(id=1, name="First scene")]


def _note_changes(cache: ValueCache, changes: Iterable[Change]) -> None:
    for change in changes:
        cache.note(change.before, change.after, changed_fields(change.before, change.after))


def _words_of(command: Command) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(command).__name__).capitalize()


def _with_relocation(reply: CommandResult, news: str) -> CommandResult:
    return replace(reply, text=f"{news}\n{reply.text}", relocation=news) if news else reply


def _reply(play: Transaction, changes: list[Change]) -> CommandResult:
    lines = [plain_text(line) for line in play.lines]
    if len(lines) > LONGEST_REPLY:
        lines = [f"({len(lines) - LONGEST_REPLY} earlier lines are in the log.)", *lines[-LONGEST_REPLY:]]
    text = "\n".join(lines) or ("Done." if changes else "Nothing changed.")
    return CommandResult(True, text, play.data, changes=tuple(changes), rolls=tuple(play.rolled))
