"""One SQLite file holds a chronicle's rows, its undo history and its log. Each step is one transaction."""

import contextlib
import json
import os
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from core.model.frozen import Data
from core.model.records import Character, Chronicle, Combatant, Record
from core.model.state import KINDS, Change, Line, Rows, Span

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"NSCR", "big")

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
BEGIN;
CREATE TABLE records (kind TEXT, id INTEGER, json TEXT NOT NULL, crc INTEGER, PRIMARY KEY (kind, id))
    WITHOUT ROWID;
CREATE TABLE steps (number INTEGER PRIMARY KEY, label TEXT NOT NULL, changes TEXT NOT NULL, crc INTEGER);
CREATE TABLE log (number INTEGER PRIMARY KEY, step INTEGER NOT NULL, scene INTEGER NOT NULL, line TEXT NOT NULL);
CREATE INDEX log_by_step ON log (step);
CREATE TABLE position (step INTEGER NOT NULL);
INSERT INTO position VALUES (0);
COMMIT;
"""


_OPEN: "weakref.WeakSet[ChronicleFile]" = weakref.WeakSet()
_OPEN_LOCK = threading.Lock()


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


def _dump(record: Record | None) -> str | None:
    return None if record is None else json.dumps(record.to_data())


def _load(kind: str, text: str | None, intact: bool) -> Record | None:
    """A row whose checksum holds is as we wrote it; any other is checked field by field."""
    if text is None:
        return None
    return (KINDS[kind].from_data if intact else KINDS[kind].validated)(json.loads(text))


def _line(text: str) -> Line:
    return tuple(Span(*span) for span in json.loads(text))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode())


def _check_header(path: Path) -> None:
    """Reads the header by hand, so that SQLite never gets the chance to touch a file that is not ours."""
    try:
        # On POSIX, closing any handle to a file drops every lock that this process holds on it.
        with _OPEN_LOCK:
            identities = [other.identity for other in _OPEN]
        if any(os.path.samestat(path.stat(), identity) for identity in identities):
            raise StorageError(f"{path} cannot be opened: it is already open in this Nightscreen.")
        with path.open("rb") as file:
            header = file.read(100)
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
    def create(
        path: Path,
        records: Iterable[Record],
        unknown: Iterable[tuple[str, Data]] = (),
        log: Iterable[tuple[int, Line]] = (),
    ) -> None:
        """The file appears whole or not at all. `unknown` holds records of a newer Nightscreen's kinds."""
        if path.exists():
            raise StorageError(f"{path} already exists.")
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.closing(sqlite3.connect(draft)) as database:
                database.executescript(SCHEMA)
                with database:
                    rows = [(one.KIND, one.id, text := _dump(one) or "", _crc(text)) for one in records]
                    # Without a checksum, the version that knows the kind will check the record.
                    unchecked = [(kind, data["id"], json.dumps(data), None) for kind, data in unknown]
                    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", [*rows, *unchecked])
                    database.executemany(
                        "INSERT INTO log (step, scene, line) VALUES (0, ?, ?)",
                        [(scene, json.dumps(line)) for scene, line in log],
                    )
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            with contextlib.suppress(OSError):
                draft.unlink()
            raise StorageError(f"{path} cannot be created: {error}.") from error

    @staticmethod
    def create_from(path: Path, image: bytes) -> None:
        """Writes a chronicle's bytes to a new file, which appears only if it proves sound."""
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")
        try:
            if path.exists():
                raise StorageError(f"{path} already exists. Choose a new name.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(image)
                file.flush()
                os.fsync(file.fileno())
            ChronicleFile.verify(draft)
            draft.replace(path)
        except Damaged as error:
            raise Damaged(str(error).replace(str(draft), "The file being copied")) from error
        except OSError as error:
            raise StorageError(f"{path} cannot be created: {error.strerror}.") from error
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()

    @staticmethod
    def verify(path: Path) -> None:
        """Reads every page of a file that is not open, which opening it has no time for."""
        with contextlib.closing(ChronicleFile(path)) as file, file._explained("read"):
            if file._database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise ValueError("part of it is unreadable")

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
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
        with _OPEN_LOCK:
            _OPEN.add(self)

    def close(self) -> None:
        with _OPEN_LOCK:
            _OPEN.discard(self)
        self._database.close()

    @contextlib.contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if not hasattr(error, "sqlite_errorcode"):
                raise Damaged(f"{self.path} is damaged: some of its text is unreadable.") from error
            cause = CAUSES.get(error.sqlite_errorcode & 0xFF, str(error))
            raise StorageError(f"{self.path} cannot be {verb}: {cause}.") from error
        except (sqlite3.Error, ValueError, TypeError, KeyError, AttributeError) as error:
            raise Damaged(f"{self.path} is damaged: {str(error).splitlines()[0]}.") from error

    @contextlib.contextmanager
    def _moving_to(self, position: int) -> Iterator[None]:
        if obstacle := self._obstacle():
            raise Unsaved(f"{self.path} cannot be saved: {obstacle}. Nothing was changed.")
        try:
            with self._explained("saved"), self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield
                self._database.execute("UPDATE position SET step = ?", (position,))
        except StorageError as error:
            self.damaged = self.damaged or isinstance(error, Damaged)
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
        with self._explained("copied"):
            return self._database.serialize()

    def _read_rows(self) -> Rows:
        rows: Rows = {}
        for kind, record_id, text, crc in self._database.execute("SELECT * FROM records ORDER BY kind, id"):
            if kind in KINDS and (record := _load(kind, text, crc == _crc(text))):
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
                    "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (kind, record_id, text, _crc(text))
                )

    def label(self, number: int) -> str | None:
        with self._explained("read"):
            found = self._database.execute("SELECT label FROM steps WHERE number = ?", (number,)).fetchone()
        return found[0] if found else None

    def changes(self, number: int) -> list[Change]:
        with self._explained("read"):
            found = self._database.execute("SELECT changes, crc FROM steps WHERE number = ?", (number,)).fetchone()
            stored = json.loads(found[0]) if found else []
            intact = bool(found) and found[1] == _crc(found[0])
            return [
                Change(kind, id_, _load(kind, before, intact), _load(kind, after, intact))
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
        stored = [(change.kind, change.id, _dump(change.before), _dump(change.after)) for change in changes]
        with self._moving_to(number):
            self._write((change.kind, change.id, _dump(change.after)) for change in undone or ())
            self._write((kind, record_id, after) for kind, record_id, _, after in stored)
            self._database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            self._database.execute("DELETE FROM log WHERE step >= ?", (number,))
            text = json.dumps(stored)
            self._database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, label, text, _crc(text)))
            self._database.executemany(
                "INSERT INTO log (step, scene, line) VALUES (?, ?, ?)",
                [(number, scene, json.dumps(line)) for line in lines],
            )

    def move(self, position: int, changes: Sequence[Change]) -> None:
        """Undoes or redoes one step."""
        with self._moving_to(position):
            self._write((change.kind, change.id, _dump(change.after)) for change in changes)

    def forget_history(self) -> None:
        with self._moving_to(self.position):
            self._database.execute("DELETE FROM steps")

    def log(self, scene: int, limit: int) -> list[Line]:
        """A scene's latest lines, newest first, without those of undone steps."""
        sql = "SELECT line FROM log WHERE step <= ? AND scene = ? ORDER BY step DESC, number DESC LIMIT ?"
        with self._explained("read"):
            found = self._database.execute(sql, (self.position, scene, limit)).fetchall()
            return [_line(line) for (line,) in found]

    def whole_log(self) -> list[tuple[int, Line]]:
        """Every line that stands, oldest first, each with its scene."""
        sql = "SELECT scene, line FROM log WHERE step <= ? ORDER BY step, number"
        with self._explained("read"):
            return [(scene, _line(line)) for scene, line in self._database.execute(sql, (self.position,))]

    def stored(self) -> dict[str, list[Data]]:
        """Every record as plain data, by kind, also the kinds that this version does not know."""
        found: dict[str, list[Data]] = {}
        with self._explained("read"):
            for kind, record_id, text in self._database.execute("SELECT kind, id, json FROM records ORDER BY kind, id"):
                found.setdefault(kind, []).append({"id": record_id, **json.loads(text)})
        return found
