import pytest

from core.samples import create_sample
from core.views.completion import complete


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dam", ["damage"]),
        ("damage ", ["Ann Lee", "Zoë"]),
        ('damage "ann l', ["Ann Lee"]),
        ("damage ann,zoe", ["Zoë"]),
        ("damage ann 2 l", ["lethal"]),
        ("move ann to ", ["Attic"]),
        ("apply leg", ["Leg Wrack"]),
        ("apply fire to ", ["Ann Lee", "Zoë", "Attic", "scene"]),
        ("apply fire to ann size=torch heat=c", ["candle", "chemical"]),
        ("apply fire to ann size=torch s", []),
        ("nonsense a", []),
        ("", []),
    ],
)
def test_what_could_come_next(table, line, words):
    for given in ('add "Ann Lee"', "add Zoë", "zone Attic"):
        assert table.do(given).ok
    assert [one.word for one in complete(table, line)] == words


@pytest.mark.parametrize("game", ["cofd", "vtm", "ap"])
def test_a_completion_keeps_the_verb_whatever_follows_it(tmp_path, game):
    with create_sample(tmp_path / "Sample.chronicle", game) as table:
        assert complete(table, "apply ")
        for verb in table.verbs:
            for rest in ("", '"', "=", "a ", "a,", "a b ", "a b weapon=", "a b c d e "):
                assert all(one.line.startswith(f"{verb} ") for one in complete(table, f"{verb} {rest}"))
