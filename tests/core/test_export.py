import json

import pytest

from core import rulesets
from core.exporting import documents
from core.model.errors import BadInput
from core.samples import create_sample
from core.storage.file import StorageError
from core.views import scene, tracker


def through_text(document):
    return json.loads(documents.as_text(document))


@pytest.fixture
def sample(tmp_path):
    with create_sample(tmp_path / "sample.chronicle", "cofd") as opened:
        yield opened


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_a_chronicle_and_its_characters_come_back_whole(game, tmp_path):
    with create_sample(tmp_path / "a.chronicle", game) as table:
        table.do("add Zoë")
        document = through_text(documents.of_chronicle(table))
        with documents.restore_chronicle(document, tmp_path / "b.chronicle") as copy:
            assert copy.now.rows == table.now.rows
            assert tracker.rows(copy) == tracker.rows(table)
            assert copy.do("add Late").ok
            assert copy.undo().ok
            assert copy.log() == table.log() != []
        people = through_text(documents.of_characters(table, scene.people(table)))
        sheets = [table.now.sheet(who).but(id=0) for who in table.now.combatants]
        assert documents.read_characters(people, table.now.rules) == sheets


def test_unknown_fields_and_kinds_survive(sample, tmp_path):
    document = through_text(documents.of_chronicle(sample))
    document["records"]["character"][0]["mood"] = {"tonight": ["grim"]}
    document["records"]["rumour"] = [{"id": 900, "text": "The prince is dead"}]
    with documents.restore_chronicle(document, tmp_path / "b.chronicle") as copy:
        assert documents.of_chronicle(copy) == document


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d.update(format=2), "newer Nightscreen"),
        (lambda d: d.update(game="chess"), "“game” must be one of"),
        (lambda d: d.update(game="ap"), "not the game of its chronicle"),
        (lambda d: d.pop("records"), "“records” must hold a list"),
        (lambda d: d["records"].pop("chronicle"), "one “chronicle” record"),
        (lambda d: d["records"]["character"].pop(), "names character"),
        (lambda d: d["records"]["scene"].append(d["records"]["scene"][0]), "Two records"),
        (lambda d: d["records"]["chronicle"][0].update(serial=1), "“serial” must be at least"),
        (lambda d: d["records"]["character"][0].update(traits={"wits": "high"}), "traits.wits"),
        (lambda d: d["records"]["character"][0].update(traits={"health": 10**9}), "Health must be from 1 to 40"),
        (lambda d: d["records"]["character"][0].update(name=" "), "name cannot be empty"),
        (lambda d: d["records"]["character"][0].update(name="\ud800"), "not valid Unicode"),
        (lambda d: d["records"].update(card=[{"id": 2, "card": "own/x", "entry": {}}]), "A card has a fault"),
        (lambda d: d["log"].insert(0, {"scene": 1, "line": [3]}), "Entry 1 of the file's log"),
    ],
)
def test_a_faulty_chronicle_is_refused_with_the_cause(sample, tmp_path, spoil, cause):
    document = through_text(documents.of_chronicle(sample))
    spoil(document)
    with pytest.raises(BadInput, match=cause):
        documents.restore_chronicle(document, tmp_path / "new" / "b.chronicle")
    assert not (tmp_path / "new").exists()


def test_restoring_never_replaces_a_file(sample, tmp_path):
    (taken := tmp_path / "taken.chronicle").write_text("mine")
    with pytest.raises(StorageError, match="already exists"):
        documents.restore_chronicle(documents.of_chronicle(sample), taken)
    assert taken.read_text() == "mine"


def test_a_character_of_another_game_is_refused(sample):
    document = documents.of_characters(sample, scene.people(sample))
    with pytest.raises(BadInput, match="is for Chronicles of Darkness, and this chronicle is Vampire"):
        documents.read_characters(document, rulesets.load("vtm"))
