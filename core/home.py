"""Where the program keeps its files. NIGHTSCREEN_HOME moves all of them."""

import os
from pathlib import Path


def folder(name: str) -> Path:
    """A subfolder of the data folder. It may not exist yet."""
    if home := os.environ.get("NIGHTSCREEN_HOME"):
        return Path(home) / name
    import platformdirs

    return platformdirs.user_data_path("Nightscreen", appauthor=False) / name
