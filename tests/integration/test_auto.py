"""What characters choose when they play themselves."""

import pytest

from core.chronicle import OpenChronicle
from core.engine.state import roster
from core.engine.turns import order
from core.file_actions import packs
from core.model.records import PendingPrompt
from core.tactics import auto, choosing, combat_powers, targets

FOE = "add Mara pc strength=2 dexterity=2 wits=2 stamina=5 athletics=1 brawl=1 composure=2 willpower=5"


@pytest.fixture
def scene(tmp_path):
    opened = []

    def set_up(game, *lines):
        table = OpenChronicle.create(tmp_path / f"{len(opened)}.chronicle", game.replace("v20", "vtm"), seed=3)
        opened.append(table)
        for line in (*(["option v20=on"] if game == "v20" else []), *lines):
            reply = table.do(line)
            assert reply.ok, f"{line}: {reply.text}"
        return table

    yield set_up
    for table in opened:
        table.close()


def duel(scene, game, sheet, *lines):
    rolled = ["option reroll-initiative=off"] if game in ("vtm", "v20") else []
    foe = "add Mara pc hp=20 ap=4" if game == "ap" else FOE
    return scene(game, *rolled, f"add Ed {sheet}", foe, "init Ed 20", "init Mara 1", "start", *lines)


def captions(table, name="Ed"):
    return [step.caption for step in auto.foreseen_turn(table.state, roster.find_combatant(table.state, name))]


PUNCH, STRIKE = "Unarmed at Mara", "Strike at Mara"
TURNS = [
    ("cofd", "firearms=3", ["equip Ed light pistol", "equip Ed knife"], ["Light Pistol at Mara"]),
    ("cofd", "strength=5 weaponry=5 dexterity=1", ["equip Ed knife", "equip Ed light pistol"], ["Knife at Mara"]),
    ("cofd", "", ["named-pool Ed Claws 7 attack +1L"], ["Claws at Mara"]),
    ("cofd", "", ["apply knocked-down to Ed", "next round"], ["Stand up"]),
    ("cofd", "", ["damage Ed 6 bashing"], ["Flee"]),
    ("cofd", "", ["damage Ed 6 bashing", "apply immobilized to Ed"], ["Yield"]),
    ("cofd", "temperament=fearless", ["damage Ed 6 bashing"], [f"{PUNCH} (Willpower)"]),
    ("cofd", "temperament=cowardly", ["add Bo pc"], ["Flee"]),
    ("cofd", "kind=spirit rank=2 emotional-aura=1 temperament=cunning", [], ["Emotional Aura on Mara"]),
    ("vtm", "serpentis=1 temperament=cunning", [], ["The Eyes of the Serpent on Mara"]),
    ("vtm", "chimerstry=5 manipulation=5 subterfuge=5", [], ["Horrid Reality on Mara"]),
    ("cofd", "temperament=ferocious", [], [f"{PUNCH} (all-out, Willpower)"]),
    ("cofd", "", ["apply beaten-down to Ed"], ["Surrender"]),
    ("cofd", "temperament=fearless", ["apply beaten-down to Ed"], [PUNCH]),
    ("cofd", "", ["apply frightened to Ed"], ["Flee"]),
    ("cofd", "kind=vampire vigor=2 brawl=2", [], ["Vigor: Strike", "Fangs at Mara"]),
    ("cofd", "kind=vampire brawl=2", ["damage Ed 3 lethal"], ["Heal with Vitae", "Fangs at Mara"]),
    ("cofd", "kind=ghost rank=2 power=4 finesse=4 blast=1", ["apply twilight to Ed"], ["Blast on Mara"]),
    ("cofd", "kind=ghost rank=2", ["apply twilight to Ed"], ["Dodge"]),
    ("cofd", "kind=object", [], []),
    ("cofd", "side=neither", [], []),
    ("vtm", "kind=mortal", [], [STRIKE]),
    ("vtm", "", [], ["+1 Strength", STRIKE]),
    ("vtm", "blood=2", [], [STRIKE]),
    ("vtm", "celerity=2", [], ["Celerity", STRIKE]),
    ("v20", "celerity=2", [], ["Celerity", "+1 Strength", STRIKE]),
    ("vtm", "protean=2", [], ["Feral Claws", STRIKE]),
    ("vtm", "temperament=cautious", ["damage Ed 2 lethal"], ["Heal 1 with blood"]),
    ("vtm", "", ["damage Ed 7 lethal"], ["Heal 1 with blood"]),
    ("vtm", "presence=2 temperament=cunning", [], ["Dread Gaze on Mara"]),
    ("vtm", "", ["apply rotschreck to Ed"], ["Flee"]),
    ("ap", "hp=20 ap=4", ["apply prone to Ed"], ["Stand", "Go for Mara"]),
    ("ap", "hp=20 ap=4", ["damage Ed 18"], ["Flee"]),
]


@pytest.mark.parametrize(("game", "sheet", "lines", "turn"), TURNS)
def test_the_suggested_turn_fits_the_situation_and_can_be_played(scene, game, sheet, lines, turn):
    table = duel(scene, game, sheet, *lines)
    assert captions(table) == turn
    assert table.do("auto Ed").ok == bool(turn)


def test_an_empty_gun_is_reloaded(scene):
    table = duel(scene, "cofd", "dexterity=4 firearms=4", "equip Ed light revolver", "set Mara health=30")
    for _ in range(6):
        for line in ("attack Ed Mara successes=0", "next round"):
            assert table.do(line).ok
    assert captions(table) == ["Reload Light Revolver"]


def test_a_werewolf_keeps_gauru_until_hurt(scene):
    table = duel(scene, "cofd", "kind=werewolf harmony=5 primal-urge=1 brawl=2")
    assert captions(table)[0] == "Shift to Dalu"
    table.do("damage Ed 6 lethal")
    assert captions(table)[0] == "Shift to Gauru"


def test_the_winner_of_a_grapple_makes_a_move_in_a_players_turn(scene):
    table = duel(scene, "cofd", "strength=5 brawl=5", "attack Ed Mara to=grapple successes=5", "next")
    assert "Mara" in table.do("auto").text
    assert table.state.character(roster.find_combatant(table.state, "Mara")).wounds


def test_a_group_pairs_off_unless_it_is_cunning_and_is_one_step(scene):
    lines = ("add Thug x2 group", "add Ann side=players", "add Bo side=players", "damage Bo 1 bashing")
    table = scene("cofd", *lines, "init Thug 30", "start")

    def aims():
        thugs = roster.find_combatants(table.state, ["Thug"])
        return [table.state.name(roster.find_combatant(table.state, one.last_action.targets[0])) for one in thugs]

    position = table.position
    assert table.do("auto").ok
    assert (aims(), table.position) == (["Bo", "Ann"], position + 1)
    for line in ("undo", "set Thug temperament=cunning", "auto"):
        assert table.do(line).ok
    assert aims() == ["Bo", "Bo"]


def test_it_never_rolls_or_acts_for_a_player(scene):
    table = duel(scene, "vtm", "kind=mortal strength=5 dexterity=5 brawl=5")
    mara = roster.find_combatant(table.state, "Mara")
    assert table.do("auto").ok
    assert [one.frame.who for one in table.state.in_scene(PendingPrompt) if one.kind == "roll"] == [mara.id]
    assert not table.state.character(mara).wounds
    assert "is a player character" in table.do("auto Mara", force=True).text


def test_a_turn_waits_for_a_roll_to_stand_that_is_asked_for(scene):
    table = duel(scene, "vtm", "kind=mortal", "option ask-storyteller=on", "apply floored to Ed")
    assert captions(table) == ["Spring up", STRIKE]
    assert table.do("auto").ok
    assert len([one for one in table.state.in_scene(PendingPrompt) if one.kind == "roll"]) == 1
    assert "must first make the roll" in table.do("auto").text


def test_refusals_name_their_cause(scene):
    table = scene("cofd", "add Ed")
    assert "No fight" in table.do("auto").text
    assert "no foe standing" in table.do("auto Ed").text
    assert "steady, cautious" in table.do("set Ed temperament=purple").text


def test_powers_that_it_cannot_judge_are_listed(scene):
    table = duel(scene, "vtm", "celerity=1 dominate=1")
    unjudged = combat_powers.unjudged(table.state, roster.find_combatant(table.state, "Ed"))
    assert [card.name for card in unjudged] == ["Command"]


OWN_PACK = """
format = 1
name = "Hexes"

[[card]]
id = "hex"
name = "Hex"
kind = "power"
power = { discipline = "Hexes", pool = ["Wits", "Resolve"] }
use = { target = "one", success = [{ do = "damage", amount = 4, kind = "lethal" }] }

[[card]]
id = "bind"
name = "Bind"
kind = "power"
power = { discipline = "Knots", pool = ["Wits", "Resolve"] }
use = { target = "one", success = [{ do = "apply", card = "cofd/blinded", params = { sides = "2" } }] }

[[card]]
id = "bless"
name = "Bless"
kind = "power"
power = { discipline = "Knots" }
use = { target = "one", success = [{ do = "apply", card = "cofd/inspired" }] }

[[card]]
id = "webbed"
name = "Webbed"
kind = "condition"
effect = { action = [{ id = "tear", label = "Tear loose", takes = "action", steps = [{ do = "end" }] }] }
"""


def test_the_tables_own_powers_and_effects_are_judged_by_their_steps(scene, tmp_path):
    table = duel(scene, "cofd", "")
    (tmp_path / "hexes.toml").write_text(OWN_PACK)
    installed = packs.install(table, tmp_path / "hexes.toml")
    assert installed.ok, installed.text
    assert captions(table) == [PUNCH]
    assert table.do("set Ed hexes=1").ok
    assert captions(table) == ["Hex on Mara"]
    assert table.do("set Ed hexes=0 knots=1 temperament=cunning").ok
    assert captions(table) == ["Bind on Mara"]
    assert [card.name for card in combat_powers.unjudged(table.state, table.state.combatants[0])] == ["Bless"]
    assert table.do("apply cofd/blinded to Mara").ok
    assert captions(table) == [PUNCH]
    assert table.do("apply webbed to Ed").ok
    assert captions(table) == ["Tear loose"]


BRAWLS = {
    "cofd": ["kind=vampire vigor=1 nightmare=2", "kind=werewolf", "kind=spirit rank=2 blast=1", "kind=horror", ""],
    "vtm": ["celerity=2 protean=2", "kind=ghoul potence=1", "presence=2 quietus=5", "kind=mortal", "vicissitude=4"],
}


@pytest.mark.parametrize("game", BRAWLS)
def test_whatever_is_suggested_in_a_mixed_fight_is_allowed(scene, game):
    tempers = ("ferocious", "cunning", "steady", "cautious", "fearless")
    lines = [
        f"add P{n} {sheet} temperament={temper} side={'foes' if n % 2 else 'players'}"
        for n, (sheet, temper) in enumerate(zip(BRAWLS[game], tempers, strict=True))
    ]
    table, played = scene(game, *lines, "start"), 0
    for _ in range(25):
        if (slot := order.active(table.state)) and choosing.suggest(table.state, slot.lead):
            reply = table.do("auto")
            assert reply.ok, reply.text
            played += 1
        table.do("next")
    assert played > 8
    assert any(targets.harm(table.state, who) for who in table.state.combatants)
