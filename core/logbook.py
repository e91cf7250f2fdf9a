"""The file that unexpected errors are written to."""

import logging
from functools import cache
from pathlib import Path

from core import home

LARGEST = 1_000_000


@cache
def _attach(path: Path) -> None:
    from logging.handlers import RotatingFileHandler

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=LARGEST, backupCount=1, encoding="utf-8")
    except OSError:
        return
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)


def start() -> Path:
    """Sends the log to its file, and says where that is."""
    path = home.folder("logs") / "nightscreen.log"
    _attach(path)
    return path
