"""New chronicle files. Each appears whole or not at all, and none takes another's place."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from core.model.frozen import Data
from core.model.records import Record
from core.model.state import Line
from core.storage.file import ChronicleFile, Damaged, StorageError
from core.storage.layout import SCHEMA, checksum, dump


def create(
    path: Path,
    records: Iterable[Record],
    unknown: Iterable[tuple[str, Data]] = (),
    log: Iterable[tuple[int, Line]] = (),
) -> None:
    """`unknown` holds records of a newer Nightscreen's kinds."""
    if path.exists():
        raise StorageError(f"{path} already exists.")
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(draft)) as database:
            database.executescript(SCHEMA)
            with database:
                rows = [(one.KIND, one.id, text := dump(one) or "", checksum(text)) for one in records]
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
