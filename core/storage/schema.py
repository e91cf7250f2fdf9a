"""The tables of a chronicle file, and how records, steps and log lines are written in them."""

import json
import zlib
from collections.abc import Iterable

from core.model.frozen import Data, Frozen
from core.model.saved import Record
from core.model.state import KINDS, Change, LogLine, Rows, Span
from core.model.upgrade import upgraded
from core.storage import edits

# Format 2 can hold a step as edits. Every file of format 1 is also one of format 2.
FORMAT = 2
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


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False, default=Frozen.set_fields)


def as_json(data: object) -> str:
    """Half of a surrogate pair is no UTF-8, and becomes a JSON escape."""
    return _ENCODER.encode(data).encode(errors="backslashreplace").decode()


def dump(record: Record | None) -> str | None:
    return None if record is None else as_json(record)


def load(kind: str, data: Data, intact: bool) -> Record:
    """A row whose checksum holds is as we wrote it; any other is checked field by field."""
    data = upgraded(kind, data)
    return KINDS[kind].from_data(data) if intact else _salvaged(kind, data)


def load_intact(kind: str, text: str) -> Record:
    return load(kind, json.loads(text), intact=True)


def _salvaged(kind: str, data: Data) -> Record:
    """Leaves out the fields that are faulty. A record that has notes says there what they held."""
    from pydantic import ValidationError

    try:
        return KINDS[kind].validated(data)
    except ValidationError as error:
        faulty = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]} & set(data)
    sound = {name: value for name, value in data.items() if name not in faulty}
    if "notes" in KINDS[kind].field_names():
        lost = [f"Unreadable in the file: {name} = {as_json(data[name])}" for name in sorted(faulty)]
        sound["notes"] = "\n".join([*lost, sound.get("notes", "")]).strip()
    if "name" in KINDS[kind].field_names():
        sound.setdefault("name", "Unreadable name")
    return KINDS[kind].validated(sound)


def _edit(before: Record, after: Record) -> edits.Edit:
    """A changed record shares most of its values with the old one, and those need not be compared."""
    old, new = vars(before), vars(after)
    touched = [name for name in old | new if old.get(name, edits.ABSENT) is not new.get(name, edits.ABSENT)]
    return edits.of_fields(*(one.data_of(filter(vars(one).__contains__, touched)) for one in (before, after)))


def dump_step(changes: Iterable[Change]) -> str:
    """A record that comes or goes is `[kind, id, before, after]`, and one that changes `[kind, id, edit]`."""
    return as_json(
        [
            [kind, record_id, _edit(before, after)]
            if before and after
            else [kind, record_id, dump(before), dump(after)]
            for kind, record_id, before, after in changes
        ]
    )


def load_step(text: str, intact: bool, rows: Rows, backward: bool) -> list[Change]:
    """The changes that redo a step, or undo it, starting from `rows`."""
    changes = []
    for kind, record_id, *stored in json.loads(text):
        if len(stored) == 1:
            now = rows[kind][record_id]
            data = edits.applied(now.to_data(), stored[0], backward)
            changes.append(Change(kind, record_id, now, load(kind, data, intact)))
        else:
            before, after = (None if side is None else load(kind, json.loads(side), intact) for side in stored)
            change = Change(kind, record_id, before, after)
            changes.append(change.inverse() if backward else change)
    return changes


def load_line(text: str) -> LogLine:
    return tuple(Span(*span) for span in json.loads(text))


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())
