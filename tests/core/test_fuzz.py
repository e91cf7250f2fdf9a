import runpy
from pathlib import Path

import pytest

FUZZ = runpy.run_path(str(Path(__file__).parents[2] / "packaging/fuzz.py"))


@pytest.mark.parametrize("parser", FUZZ["PARSERS"])
def test_damaged_input_is_read_or_cleanly_refused(parser, tmp_path):
    counts, failures = FUZZ["run"](parser, 600, 1, tmp_path, most=25)
    assert failures == {}
    assert counts.total() == 75
    assert counts["accepted"] and counts["refused"]
