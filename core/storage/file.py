"""One SQLite file holds a chronicle's rows, its undo history and its log. Each step is one transaction."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from core import locks
from core.model.frozen import Data
from core.model.records import Character, Chronicle, Combatant
from core.model.state import KINDS, Change, Line, Rows
from core.storage.layout import APPLICATION_ID, FORMAT, checksum, dump, load, load_line


class StorageError(Exception):
    """A chronicle cannot be opened or written. The message names the file and the cause."""


class Damaged(StorageError):
    """The file's contents are not a whole chronicle. It is never written to."""


class Unsaved(StorageError):
    """The file took no change, and is as it was. Another place may do."""


CAUSES = {
    sqlite3.SQLITE_BUSY: "it is open in another Nightscreen, or locked by another program. Close it there first",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only or out of reach",
    sqlite3.SQLITE_IOERR: "the disk is full, unplugged or failing",
}


def _check_header(path: Path) -> None:
    """Reads the header by hand, so that SQLite never gets the chance to touch a file that is not ours."""
    try:
        header = locks.read(path, 100)
    except OSError as error:
        raise StorageError(f"{path} cannot be opened: {error.strerror}.") from error
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72], "big") != APPLICATION_ID:
        raise Damaged(f"{path} is not a Nightscreen chronicle{'' if header else ': it is empty'}.")
    if (version := int.from_bytes(header[60:64], "big")) > FORMAT:
        raise StorageError(f"{path} was saved by a newer Nightscreen (format {version}). Update to open it.")
    if path.stat().st_size % (int.from_bytes(header[16:18], "big") or 1):
        raise Damaged(f"{path} is damaged: its end is missing.")


class ChronicleFile:
    @staticmethod
    def verify(path: Path) -> None:
        """Checks a file that is not open."""
        with contextlib.closing(ChronicleFile(path)) as file:
            file._check()

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        self.checked = False
        _check_header(path)
        with self._explained("opened"):
            self._database = sqlite3.connect(path, timeout=0.3, isolation_level=None)
        try:
            with self._explained("opened"):
                # The lock is held until the file is closed: one writer at a time.
                self._database.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
                    "BEGIN EXCLUSIVE; COMMIT;"
                )
                self.position = int(self._database.execute("SELECT step FROM position").fetchone()[0])
                self.rows = self._read_rows()
        except StorageError:
            self.close()
            raise
        self.identity = path.stat()
        locks.hold(self, self.identity)

    def close(self) -> None:
        locks.release(self)
        self._database.close()

    def _check(self) -> None:
        """Reads every page. Opening has no time for that, so the first write does it unless a backup has."""
        with self._explained("read"):
            if self._database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise ValueError("part of it is unreadable")
        self.checked = True

    @contextlib.contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if not hasattr(error, "sqlite_errorcode"):
                self.damaged = True
                raise Damaged(f"{self.path} is damaged: some of its text is unreadable.") from error
            cause = CAUSES.get(error.sqlite_errorcode & 0xFF, str(error))
            raise StorageError(f"{self.path} cannot be {verb}: {cause}.") from error
        except (sqlite3.Error, ValueError, TypeError, KeyError, AttributeError) as error:
            self.damaged = True
            raise Damaged(f"{self.path} is damaged: {str(error).splitlines()[0]}.") from error

    @contextlib.contextmanager
    def _moving_to(self, position: int) -> Iterator[None]:
        if obstacle := self._obstacle():
            raise Unsaved(f"{self.path} cannot be saved: {obstacle}. Nothing was changed.")
        try:
            if not self.checked:
                self._check()
            with self._explained("saved"), self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield
                self._database.execute("UPDATE position SET step = ?", (position,))
        except StorageError as error:
            raise Unsaved(f"{error} Nothing was changed.") from error
        self.position = position
        with contextlib.suppress(OSError):
            self.identity = self.path.stat()

    def _obstacle(self) -> str:
        """What SQLite would not notice while it holds the file open."""
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return "it has been moved or removed"
        except OSError as error:
            return str(error.strerror)
        if not os.path.samestat(found, self.identity):
            return "another program has replaced it"
        if self.damaged or found.st_size < self.identity.st_size:
            return "it is damaged"
        return "" if found.st_mode & 0o222 else "it is read-only"

    def image(self) -> bytes:
        """The file's bytes as of the last step, even if it has been removed."""
        if self.damaged:
            raise Damaged(f"{self.path} is damaged.")
        with self._explained("copied"):
            return self._database.serialize()

    def _read_rows(self) -> Rows:
        rows: Rows = {}
        for kind, record_id, text, crc in self._database.execute("SELECT * FROM records ORDER BY kind, id"):
            if kind in KINDS and (record := load(kind, text, crc == checksum(text))):
                rows.setdefault(kind, {})[record_id] = record
        chronicle = rows.get(Chronicle.KIND, {}).get(0)
        if not isinstance(chronicle, Chronicle) or chronicle.scene not in rows.get("scene", {}):
            raise ValueError("its first record is missing")
        for who in rows.get(Combatant.KIND, {}).values():
            if isinstance(who, Combatant) and who.character not in rows.get(Character.KIND, {}):
                raise ValueError("a combatant's sheet is missing")
        return rows

    def _write(self, changes: Iterable[tuple[str, int, str | None]]) -> None:
        for kind, record_id, text in changes:
            if text is None:
                self._database.execute("DELETE FROM records WHERE kind = ? AND id = ?", (kind, record_id))
            else:
                self._database.execute(
                    "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (kind, record_id, text, checksum(text))
                )

    def label(self, number: int) -> str | None:
        with self._explained("read"):
            found = self._database.execute("SELECT label FROM steps WHERE number = ?", (number,)).fetchone()
        return found[0] if found else None

    def changes(self, number: int) -> list[Change]:
        with self._explained("read"):
            found = self._database.execute("SELECT changes, crc FROM steps WHERE number = ?", (number,)).fetchone()
            stored = json.loads(found[0]) if found else []
            intact = bool(found) and found[1] == checksum(found[0])
            if intact and any(kind not in KINDS for kind, *_ in stored):
                raise StorageError(f"That step of {self.path} was made by a newer Nightscreen.")
            return [
                Change(kind, id_, load(kind, before, intact), load(kind, after, intact))
                for kind, id_, before, after in stored
            ]

    def commit(
        self,
        label: str,
        changes: Sequence[Change],
        scene: int,
        lines: Sequence[Line],
        undone: Sequence[Change] | None = None,
    ) -> None:
        """Adds a step. With `undone`, the inverse of the last step, the new step takes that one's place."""
        number = self.position + (undone is None)
        stored = [(change.kind, change.id, dump(change.before), dump(change.after)) for change in changes]
        with self._moving_to(number):
            self._write((change.kind, change.id, dump(change.after)) for change in undone or ())
            self._write((kind, record_id, after) for kind, record_id, _, after in stored)
            self._database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            self._database.execute("DELETE FROM log WHERE step >= ?", (number,))
            text = json.dumps(stored)
            self._database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, label, text, checksum(text)))
            self._database.executemany(
                "INSERT INTO log (step, scene, line) VALUES (?, ?, ?)",
                [(number, scene, json.dumps(line)) for line in lines],
            )

    def move(self, position: int, changes: Sequence[Change]) -> None:
        """Undoes or redoes one step."""
        with self._moving_to(position):
            self._write((change.kind, change.id, dump(change.after)) for change in changes)

    def forget_history(self) -> None:
        with self._moving_to(self.position):
            self._database.execute("DELETE FROM steps")

    def log(self, scene: int, limit: int) -> list[Line]:
        """A scene's latest lines, newest first, without those of undone steps."""
        sql = "SELECT line FROM log WHERE step <= ? AND scene = ? ORDER BY step DESC, number DESC LIMIT ?"
        with self._explained("read"):
            found = self._database.execute(sql, (self.position, scene, limit)).fetchall()
            return [load_line(line) for (line,) in found]

    def whole_log(self) -> list[tuple[int, Line]]:
        """Every line that stands, oldest first, each with its scene."""
        sql = "SELECT scene, line FROM log WHERE step <= ? ORDER BY step, number"
        with self._explained("read"):
            return [(scene, load_line(line)) for scene, line in self._database.execute(sql, (self.position,))]

    def stored(self) -> dict[str, list[Data]]:
        """Every record as plain data, by kind, also the kinds that this version does not know."""
        found: dict[str, list[Data]] = {}
        with self._explained("read"):
            for kind, record_id, text in self._database.execute("SELECT kind, id, json FROM records ORDER BY kind, id"):
                found.setdefault(kind, []).append({"id": record_id, **json.loads(text)})
        return found
