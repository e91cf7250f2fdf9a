"""Rotating copies of a chronicle, kept in the data folder. Only a copy that proves sound displaces an older one."""

import contextlib
import os
import zlib
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from core import home, locks
from core.storage import making
from core.storage.file import ChronicleFile, StorageError

KEPT = 10
STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(NamedTuple):
    made: datetime
    occasion: str
    path: Path

    @property
    def title(self) -> str:
        return f"{self.made.astimezone():%d %b %Y, %H:%M:%S}, {self.occasion}"

    def restore(self, path: Path) -> None:
        """Makes a new chronicle of the backup. Nothing is written over."""
        try:
            making.create_from(path, locks.read(self.path))
        except OSError as error:
            raise StorageError(f"{self.path} cannot be read: {error.strerror}.") from error


def _folder(chronicle: Path) -> Path:
    return home.folder("backups") / f"{chronicle.stem[:40]} {zlib.crc32(os.fsencode(chronicle.resolve())):08x}"


def of(chronicle: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in _folder(chronicle).glob("*.chronicle"):
        stamp, _, occasion = path.stem.partition(" ")
        with contextlib.suppress(ValueError):
            found.append(Backup(datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), occasion, path))
    return sorted(found, reverse=True)


def newest_good(chronicle: Path) -> Backup | None:
    for backup in of(chronicle):
        with contextlib.suppress(StorageError):
            ChronicleFile.verify(backup.path)
            return backup
    return None


def keep(chronicle: Path, image: bytes, occasion: str) -> None:
    """Adds a backup, unless the newest one is the same."""
    older = of(chronicle)
    with contextlib.suppress(OSError):
        if older and locks.read(older[0].path) == image:
            return
    making.create_from(_folder(chronicle) / f"{datetime.now(UTC):{STAMP}} {occasion}.chronicle", image)
    with contextlib.suppress(OSError):
        for path in [*(backup.path for backup in older[KEPT - 1 :]), *_folder(chronicle).glob("*.new")]:
            path.unlink()
