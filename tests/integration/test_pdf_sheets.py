"""Fillable character sheets. The PDFs are made here, with the field names of the real ones."""

from functools import cache

import pytest

from core.chronicle import OpenChronicle
from core.errors import BadInput
from core.exchange.importing import detect
from core.exchange.importing.pdf_sheets import chronicles, labels, masquerade
from core.views import importing
from gui.app.made_form import fillable_pdf


@cache
def reference(game):
    return OpenChronicle.for_reading(game)


def read(content, game):
    return detect.read(content, reference(game).state)


def dots(first, rating, count=5, prefix="dot", suffix=""):
    return {f"{prefix}{first + at}{suffix}": at < rating for at in range(count)}


def sheet(names, ratings, marks, fields):
    rows = [(name, dots(1 + 8 * at, ratings.get(name, at < 9))) for at, name in enumerate(names)]
    fields = marks | fields
    return fillable_pdf([*rows, ("Integrity", {}), *(("", {name: value}) for name, value in fields.items())])


def v20(ratings={}, fields={}, names=(*masquerade.ATTRIBUTES, *masquerade.ABILITIES)):  # noqa: B006
    return sheet(
        names, ratings, {"disciplines1": "", "back1": "", "dot409": True, "hdot1": False, "willdot1": False}, fields
    )


def cofd(ratings, fields):
    marks = {"merits1": "", "integdot1": False, "hdot1": False, "willdot1": False}
    return sheet((*chronicles.ATTRIBUTES, *chronicles.SKILLS), ratings, marks, fields)


def test_a_v20_sheet():
    ratings = {name: 1 + at % 5 for at, name in enumerate((*masquerade.ATTRIBUTES, *masquerade.ABILITIES))}
    fields = {"name": "Zoë Marsh", "player": "Kim", "Clan": "City Gangrel", "gen": "8th", "abilities4": "Claws"}
    fields |= {"disciplines1": "Protean", **dots(313, 8, 8), "dot320a": True, "disciplines2": "Ogham", **dots(321, 2)}
    fields |= {"back1": "Generation", **dots(361, 5), "back2": "Rituals", "dot369": True, "dot371": True}
    fields |= {"abilities31": "Dodge", **dots(145, 3, suffix="q"), "virtue1": "Conviction", **dots(409, 4)}
    fields |= {"pathofenlight": "Path Of Night", **dots(1, 4, prefix="hdot"), **dots(1, 5, prefix="willdot")}
    fields |= {"check1": True, **dots(11, 4, prefix="check"), "health1": "X", "health2": "/", "haven1": "A barge"}
    (one,) = read(v20(ratings, fields), "vtm").characters
    more = {"generation": 8, "protean": 9, "rituals background": 2, "dodge": 3, "conviction": 4, "humanity": 4}
    more |= {"willpower": 5, "self control": 0, "courage": 0}
    assert one.traits == {name.lower(): rating for name, rating in ratings.items()} | more
    assert (one.name, one.pc, one.words["clan"], one.words["road"]) == ("Zoë Marsh", True, "Gangrel", "Path Of Night")
    assert (one.points, [wound.kind for wound in one.wounds]) == ({"willpower": 4, "blood": 4}, ["lethal", "bashing"])
    for note in (
        "City Gangrel",
        "Brawl (Claws)",
        "Ogham 2",
        "Generation 5",
        "a gap, counted: Rituals 2",
        "Haven: A barge",
    ):
        assert note in one.notes


def test_a_chronicles_sheet_keeps_derived_values_only_where_they_differ():
    ratings = {"Strength": 3, "Dexterity": 2, "Athletics": 2, "Firearms": 3, "Subterfuge": 4}
    fields = {"name": "Ida", "player": "NPC", "Virtue": "Loyal", "aspirations2": "Go home", "armor": "1/3"}
    fields |= {"merits1": "Fleet of Foot", **dots(265, 2), "merits12x": "Allies (Police)", **dots(337, 3, suffix="za")}
    fields |= {"merits24": "Ambidextrous", **dots(424, 3), "speed": "12", "defense": "6", "exp": "2", "beats1": True}
    fields |= {"weap/att1": "Light Pistol", "weap/att5": "1", "weap/att13": "17+1", "weap2": "Oar", "weap7": "2B"}
    (one,) = read(cofd(ratings, fields | {"history1": "Born", "history2": "at sea."}), "cofd").characters
    wanted = {"subterfuge": 4, "fleet of foot": 2, "allies": 3, "ambidextrous": 1, "defense": 6, "speed": None}
    assert {name: one.traits.get(name) for name in wanted} == wanted
    assert (one.pc, one.words, one.traits["ballistic armor"]) == (
        False,
        {"virtue": "Loyal", "aspiration 1": "Go home"},
        3,
    )
    assert (list(one.weapons), one.pools["Oar"].damage, one.counters["Experiences"].value) == (
        ["cofd/light-pistol"],
        "+2B",
        2,
    )
    assert "History: Born at sea." in one.notes and "Allies (Police) 3" in one.notes


def test_another_sheet_with_the_same_field_names_is_read_by_what_it_prints():
    names = [*masquerade.ATTRIBUTES, *masquerade.ABILITIES]
    names[11:13] = "Brawl", "Dodge"
    found = read(v20({"Brawl": 4, "Dodge": 2}, {"name": "Old Tom"}, names), "vtm")
    traits = found.characters[0].traits
    assert ("unknown layout" in found.source, traits["brawl"], traits["dodge"], traits.get("awareness")) == (
        True,
        4,
        2,
        None,
    )


def test_an_unknown_sheet_is_read_by_its_field_names():
    rows = [{"Character Name": "Lux"}, {"Strength": "3"}, dots(1, 2, prefix="animalKen_"), dots(1, 4, prefix="dex")]
    (one,) = read(fillable_pdf([("", row) for row in rows]), "cofd").characters
    assert (one.name, one.traits) == ("Lux", {"strength": 3, "animal ken": 2, "dexterity": 4})


FLATTENED = fillable_pdf([(f"{name}______OOOOO", {}) for name in (*chronicles.ATTRIBUTES, *chronicles.SKILLS)])
REFUSED = {
    "sheet is blank": v20(),
    "Chronicles of Darkness sheet": cofd({}, {}),
    "flattened": FLATTENED,
    "a scan": fillable_pdf([]),
    "unknown kind": fillable_pdf([("Income", {"f1": "12"})]),
    "21 pages": fillable_pdf([], more_pages=20),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        read(REFUSED[cause], "vtm")


def test_a_book_with_a_form_in_it_is_still_a_book(tmp_path):
    form = [("", dots(1, 2, 20))]
    files = {"sheet": fillable_pdf(form), "flat": FLATTENED, "booklet": fillable_pdf(form, 4), "damaged": b"%PDF-1.7"}
    files |= {"book": fillable_pdf(form, 30), "letter": fillable_pdf([("Dear Prince", {})])}
    for name, content in files.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    assert {path.stem for path in importing.character_sheets(list(tmp_path.glob("*.pdf")))} == {"sheet", "flat"}


def test_a_field_with_a_very_long_number_in_its_name_is_read():
    assert labels.stem(f"page1.wits{'9' * 200_000}_dot3") == "Wits"
