"""Format 1: the tables of a chronicle file, and how records and log lines are written in them."""

import json
import zlib

from core.model.records import Record
from core.model.state import KINDS, Line, Span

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


def dump(record: Record | None) -> str | None:
    return None if record is None else json.dumps(record.to_data())


def load(kind: str, text: str | None, intact: bool) -> Record | None:
    """A row whose checksum holds is as we wrote it; any other is checked field by field."""
    if text is None:
        return None
    return (KINDS[kind].from_data if intact else KINDS[kind].validated)(json.loads(text))


def load_line(text: str) -> Line:
    return tuple(Span(*span) for span in json.loads(text))


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())
