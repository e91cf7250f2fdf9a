"""The chronicles that this process has open.

On POSIX, closing any handle to a file drops every lock that the process holds on it. So a path that the user chose
is opened only after asking here.
"""

import errno
import os
import threading
import weakref
from pathlib import Path

_HELD: "weakref.WeakKeyDictionary[object, os.stat_result]" = weakref.WeakKeyDictionary()
_GUARD = threading.Lock()


def hold(owner: object, identity: os.stat_result) -> None:
    with _GUARD:
        _HELD[owner] = identity


def release(owner: object) -> None:
    with _GUARD:
        _HELD.pop(owner, None)


def keep_off(path: Path) -> None:
    """Raises `OSError` if the path leads to an open chronicle."""
    with _GUARD:
        held = list(_HELD.values())
    if path.exists() and any(os.path.samestat(path.stat(), identity) for identity in held):
        raise OSError(errno.EBUSY, "it is a chronicle that is already open in this Nightscreen")


def read(path: Path, most: int = -1) -> bytes:
    keep_off(path)
    with path.open("rb") as file:
        return file.read(most)
