"""Writes an export so that it appears whole or not at all."""

import contextlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from core.storage.file import StorageError
from core.table import Reply, Table


def file_name(title: str, suffix: str) -> str:
    """A name that every system accepts."""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split()
    return (" ".join(words)[:60].strip(". ") or "Export") + suffix


def with_suffix(chosen: Path, suffix: str) -> Path:
    """Nobody was asked about replacing a file whose name we complete, so that name must be a free one."""
    if chosen.suffix.casefold() == suffix:
        return chosen
    path, number = chosen.with_name(chosen.name + suffix), 1
    while os.path.lexists(path):
        number += 1
        path = chosen.with_name(f"{chosen.name} {number}{suffix}")
    return path


def write(table: Table, path: Path, content: Callable[[], str | bytes]) -> Reply:
    draft = path.with_name(f".nightscreen-{os.getpid()}.new")
    try:
        if path.exists() and path.samefile(table.path):
            return Reply(False, f"{path} is the open chronicle. Choose another name.")
        made = content()
        with draft.open("wb") as file:
            file.write(made.encode() if isinstance(made, str) else made)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except StorageError as error:
        return Reply(False, str(error))
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        return Reply(False, f"{path} cannot be written: {error.strerror}.")
    return Reply(True, f"Saved {path}.")
