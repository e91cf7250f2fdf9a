import runpy
from pathlib import Path

import pytest

from core.errors import BadInput
from core.games import registry
from core.packs import files

FUZZ = runpy.run_path(str(Path(__file__).parents[2] / "tests/tools/fuzz.py"))


@pytest.mark.parametrize("parser", FUZZ["PARSERS"])
def test_damaged_input_is_read_or_cleanly_refused(parser, tmp_path):
    counts, failures = FUZZ["run"](parser, 600, 1, tmp_path, most=15)
    assert failures == {}
    assert counts.total() == 45
    assert counts["accepted"]
    # What does not fit on a sheet goes to its notes, so few are refused.
    assert counts["refused"] or parser == "sheets"


@pytest.mark.parametrize("name", ["", "?!", "int"])
def test_a_stray_field_of_a_card_is_named(name):
    pack = files.parse("a.toml", f'format = 1\n[[card]]\n"{name}" = 1'.encode(), registry.EveryGame())
    assert pack.entries == {}
    assert f"There is no field “{name}”." in pack.problems[0]


@pytest.mark.parametrize(
    "line",
    ["name = 0x" + "f" * 5000, "name = " + ("{a" + ".a" * 80 + " = ") * 15 + "1" + "}" * 15],
    ids=["number", "depth"],
)
def test_a_value_that_cannot_be_put_into_words_is_refused(line):
    with pytest.raises(BadInput, match="nested too deeply, or holds too long a number"):
        files.parse("a.toml", f"format = 1\n[[card]]\n{line}".encode(), registry.EveryGame())


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_full_stops_in_a_text_or_a_comment_are_no_dotted_key(quote):
    prose = "Run. " * 200
    text = f'format = 1 # {prose}\n[[card]]\nname = "A"\nkind = "rule"\nsummary = {quote}{prose}{quote}'
    assert list(files.parse("a.toml", text.encode(), registry.EveryGame()).entries) == ["own/a"]


def test_a_field_in_the_wrong_table_is_not_offered_as_its_own_correction():
    text = b'format = 1\n[[card]]\nname = "A"\nkind = "rule"\ntrigger = []'
    assert "belongs in another table" in files.parse("a.toml", text, registry.EveryGame()).problems[0]
