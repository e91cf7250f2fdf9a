"""Where new chronicles go."""

import re
from itertools import count
from pathlib import Path

from core import home

SUFFIX = ".chronicle"


def free_path(name: str) -> Path:
    stem = re.sub(r"[^\w\- ]", "", name).strip()[:40] or "Chronicle"
    paths = (home.folder("chronicles") / f"{stem}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())
