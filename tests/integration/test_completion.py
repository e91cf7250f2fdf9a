import re

import pytest

from core.samples import create_sample
from core.views.completion.complete import complete


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dam", ["damage"]),
        ("damage ", ["Ann Lee", "Zoë"]),
        ('damage "ann l', ["Ann Lee"]),
        ("damage ann,zoe", ["Zoë"]),
        ("damage ann 2 l", ["lethal"]),
        ("move ann to ", ["Attic", "scene"]),
        ("apply leg", ["Leg Wrack"]),
        ("apply fire to ", ["Ann Lee", "Zoë", "Attic", "scene"]),
        ("apply fire to ann size=torch heat=c", ["candle", "chemical"]),
        ("apply fire to ann size=torch si", []),
        ("nonsense a", []),
        ('apply x"a b" c"d Ann', []),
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


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NIGHTSCREEN_HOME", str(folder))
        tables = {game: create_sample(folder / f"{game}.chronicle", game) for game in ("cofd", "vtm", "ap")}
    assert tables["cofd"].do("apply knocked-down to Dee").ok
    yield tables
    for table in tables.values():
        table.close()


@pytest.mark.parametrize(
    ("game", "line", "first"),
    [
        ("cofd", "damage enf", "damage Enforcer "),
        ("cofd", "pool enf", 'pool "Enforcer 1" '),
        ("cofd", "damage Dee, j", "damage Dee, Jun "),
        ("cofd", "apply heavy r", 'apply "Heavy Rain" '),
        ("cofd", "apply heavy rain ", "apply heavy rain to "),
        ("cofd", "apply heavy rain to scene until=sc", "apply heavy rain to scene until=scene "),
        ("cofd", "apply falling to dee fe", "apply falling to dee feet="),
        ("cofd", "pool mara ", "pool mara Pistol "),
        ("cofd", "pool dee wits+com", "pool dee wits+Composure "),
        ("cofd", "pool dee Wits +ani", 'pool dee Wits +"Animal Ken" '),
        ("cofd", "roll dee wits rote rote", None),
        ("cofd", "roll 5 9", "roll 5 9-again "),
        ("cofd", "roll dee wits range=m", "roll dee wits range=medium "),
        ("cofd", "roll dee wits against=j", "roll dee wits against=Jun "),
        ("cofd", "roll dee wits diff", None),
        ("cofd", "add Ann x3 gr", "add Ann x3 group "),
        ("cofd", "add Ann pc stre", "add Ann pc strength="),
        ("cofd", "set dee hidden=", "set dee hidden=yes "),
        ("cofd", "init dee roll ", None),
        ("cofd", "roll dee wits successes=1 di", None),
        ("cofd", "get clock ", None),
        ("cofd", "get rou", "get round "),
        ("cofd", "get the ess", "get the Essence "),
        ("cofd", "attack mara dee weapon=", 'attack mara dee weapon="Light Pistol" '),
        ("cofd", "attack mara dee range=l", "attack mara dee range=long "),
        ("cofd", "attack mara dee weapon=knife rang", None),
        ("cofd", "attack mara dee at=he", "attack mara dee at=head "),
        ("cofd", "reload mara ", 'reload mara "Light Pistol" '),
        ("cofd", "option beat", "option beaten-down="),
        ("cofd", "option beaten-down=of", "option beaten-down=off "),
        ("cofd", "scene ", 'scene "The Loading Dock" '),
        ("cofd", "end p", "end Poisoned "),
        ("cofd", "end poisoned on ", 'end poisoned on "Mara Voss" '),
        ("cofd", "end crane f", 'end "Crane falls" '),
        ("vtm", "set rook clan=fo", 'set rook clan="Followers of Set" '),
        ("vtm", "add Ann kind=gh", "add Ann kind=ghoul "),
        ("vtm", "set rook blood-po", "set rook blood-pool="),
        ("vtm", "pool rook soak-l", 'pool rook "soak lethal" '),
        ("vtm", "pool rook wits+soak-l", None),
        ("vtm", "pool rook wits diff", "pool rook wits difficulty="),
        ("vtm", "use rook ", "use rook Awe "),
        ("vtm", "use rook dread g", 'use rook "Dread Gaze" '),
        ("vtm", "use rook dread gaze on gh", "use rook dread gaze on Ghoul "),
        ("vtm", "spend rook 1 w", "spend rook 1 willpower "),
        ("vtm", "spend rook 1 willpower on ", "spend rook 1 willpower on wounds "),
        ("vtm", "spend rook 1 blood on d", "spend rook 1 blood on dexterity "),
        ("vtm", "gain rook 1 blood f", None),
        ("vtm", "feed rook 1 from co", "feed rook 1 from cow "),
        ("vtm", "frenzy rook hum", "frenzy rook humiliation "),
        ("vtm", "raise rook gen", None),
        ("ap", "spend mara 1 ", "spend mara 1 hp "),
        ("ap", "do oskar sta", "do oskar stabilize "),
        ("ap", "get mara stacks ", "get mara stacks Burning "),
    ],
)
def test_what_tab_makes_of_a_line(samples, game, line, first):
    assert next((one.line for one in complete(samples[game], line)), None) == first


def test_offers_that_wait_are_completed(table):
    for line in ("add Ann stamina=2", "start", "damage Ann 1 lethal"):
        assert table.do(line).ok
    (offer,) = complete(table, "accept ann ")
    assert offer.word == "Beaten Down"
    assert table.do(offer.line).ok
    assert complete(table, "accept ann ") == []


@pytest.mark.parametrize("name", ['"The ""Saint"""', '"A+B"', '"x=y"', '"Lee, Ann"', '"Force"'])
def test_an_awkward_name_is_written_so_that_it_is_read_back(table, name):
    assert table.do(f"add {name}").ok
    assert table.do(complete(table, "remove ")[0].line).ok


UNKNOWN = re.compile("There is no .* called|means nothing|could be|is a group|is not a command|has no diff|yes or no")


def followed(table, line, seen, depth=0):
    """Lines that Tab leads to, one for each new word, going on from the first and the last plain word."""
    offered = complete(table, line)
    if not offered and depth < 3:
        yield from followed(table, f"{line}1 ", seen, depth + 1)
    for one in offered:
        if one.word not in seen:
            seen.add(one.word)
            values = [value.line for value in complete(table, one.line)] if one.line.endswith("=") else [one.line]
            yield from values or [f"{one.line}1"]
    plain = [one for one in offered if not one.line.endswith("=")]
    if depth < 5:
        for one in dict.fromkeys(plain[:1] + plain[-1:] * (depth < 2)):
            yield from followed(table, one.line, seen, depth + 1)


@pytest.mark.parametrize("game", ["cofd", "vtm", "ap"])
def test_no_word_that_is_offered_is_unknown_to_its_command(samples, game):
    table = samples[game]
    lines = [line for verb in table.verbs for line in followed(table, f"{verb} ", set())]
    # Half a `get` reads as another, whole one.
    lines = [line for line in lines if not (line.startswith("get ") and complete(table, line))]
    assert len(lines) > 500
    assert [(line, text) for line in lines if UNKNOWN.search(text := table.preview(line).text)] == []


def test_every_setting_of_every_power_is_known_to_it(samples):
    table = samples["vtm"]
    starts = [f"{power.line}on Tobias " for power in complete(table, "use Rook ")]
    names = [one for start in starts for one in complete(table, start) if one.word.endswith("=") and one.detail]
    lines = [value.line for name in names for value in complete(table, name.line)]
    assert len(lines) > 20
    assert [line for line in lines if UNKNOWN.search(table.preview(line).text)] == []


def test_a_quotation_mark_inside_a_name_opens_no_quotation(table):
    assert table.do('add Ann5"4').ok
    assert [one.word for one in complete(table, 'damage Ann5"4 2 l')] == ["lethal"]
