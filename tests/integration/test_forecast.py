import sys
import time
from functools import cache
from math import comb, sqrt

import pytest

from core import child_process
from core.chronicle import OpenChronicle
from core.forecast import setup
from core.forecast.background import BackgroundForecast
from core.forecast.paper_players import STARTING
from core.forecast.tally import interval
from core.samples import create_sample

DUELIST = "painless=yes temperament=fearless"


def given(table, *lines):
    for line in lines:
        reply = table.do(line)
        assert reply.ok, f"{line}: {reply.text}"
    return reply.data


@pytest.fixture
def masquerade(tmp_path):
    with OpenChronicle.create(tmp_path / "night.chronicle", "vtm", seed=1) as opened:
        yield opened


def is_near(found, exact, fights):
    return abs(found - exact) <= 3 * sqrt(exact * (1 - exact) / fights)


def ten_again(dice, most):
    """The chance of each number of successes below `most`, worked out without the program's dice."""
    one = [0.7] + [0.27 * 0.1 ** (count - 1) for count in range(1, most)]
    chances = [1.0] + [0.0] * (most - 1)
    for _ in range(dice):
        chances = [sum(chances[k] * one[count - k] for k in range(count + 1)) for count in range(most)]
    return chances


def first_wins(first, second):
    """Each is the chances of 0, 1… damage short of the other's whole health. They strike in turn."""

    @cache
    def chance(first_left, second_left):
        def after_reply(left, least):
            return sum(second[taken] * chance(first_left - taken, left) for taken in range(least, first_left))

        wins = 1 - sum(first[:second_left])
        wins += sum(first[dealt] * after_reply(second_left - dealt, int(not dealt)) for dealt in range(second_left))
        return wins / (1 - first[0] * second[0])

    return chance(len(second), len(first))


@pytest.mark.parametrize(("ana", "bo", "health"), [(2, 4, 1), (3, 4, 2)])
def test_a_duel_meets_its_exact_odds(table, ana, bo, health):
    given(table, "option beaten-down=off")
    for name, dice, initiative in (("Ana", ana, 20), ("Bo", bo, 1)):
        given(table, f"add {name} strength=1 weaponry={dice - 1} health={health} defense=0 {DUELIST}")
        given(table, f"equip {name} knife", f"spend {name} 4 willpower", f"init {name} {initiative}")
    result = given(table, "set Ana pc=yes", "forecast fights=300")
    assert is_near(result["players_win"], first_wins(ten_again(ana, health), ten_again(bo, health)), 300)
    assert result["falls"] == {"Ana": result["foes_win"], "Bo": result["players_win"]}


def net_successes(dice):
    """At difficulty 6, with each 1 canceling a success."""
    chances = [0.0] * (dice + 1)
    for hits in range(dice + 1):
        for ones in range(dice - hits + 1):
            ways = comb(dice, hits) * comb(dice - hits, ones)
            chances[max(0, hits - ones)] += ways * 0.5**hits * 0.1**ones * 0.4 ** (dice - hits - ones)
    return chances


def test_a_masquerade_duel_meets_its_exact_odds(masquerade):
    for name, dice, initiative in (("Ana", 2, 20), ("Bo", 4, 1)):
        given(masquerade, f"add {name} kind=mortal dexterity=1 melee={dice - 1} strength=1 willpower=1 {DUELIST}")
        given(masquerade, f"equip {name} knife", f"damage {name} 6 lethal", f"spend {name} 1 willpower")
        given(masquerade, f"init {name} {initiative}")
    result = given(masquerade, "set Ana pc=yes", "forecast fights=300")
    # A knife rolls Strength + 1, and a die for each success past the first. In a damage roll, a 1 cancels nothing.
    ana, bo = (
        sum(chance * (1 - 0.5 ** (1 + hits)) for hits, chance in enumerate(net_successes(dice)) if hits)
        for dice in (2, 4)
    )
    assert is_near(result["players_win"], first_wins([1 - ana], [1 - bo]), 300)


def test_a_mirror_match_is_even(table):
    sheet = f"strength=4 weaponry=3 health=3 {DUELIST}"
    given(table, f"add Ana pc {sheet}", f"add Bo {sheet}", "equip Ana knife", "equip Bo knife")
    assert is_near(given(table, "forecast fights=120")["players_win"], 0.5, 120)


@pytest.mark.parametrize(("players", "foes", "wins"), [(5, 1, 1), (1, 5, 0)])
def test_five_beat_one(table, players, foes, wins):
    sheet = "strength=3 brawl=3"
    given(table, f"add Ana x{players} pc {sheet}", f"add Bo x{foes} {sheet}")
    assert given(table, "forecast fights=10")["players_win"] == wins


@pytest.mark.parametrize("game", ["cofd", "vtm"])
def test_it_changes_nothing_and_repeats(tmp_path, game):
    with create_sample(tmp_path / "sample.chronicle", game) as table:
        rows = {kind: dict(records) for kind, records in table.state.rows.items()}
        before = table.stored(), table.position, table.log(), rows
        result = given(table, "forecast fights=1")
        assert result == given(table, "forecast fights=1") != given(table, "forecast fights=1 seed=1")
        assert (table.stored(), table.position, table.log(), table.state.rows) == before


def test_a_stalemate_is_stopped_and_said(table):
    given(table, "add Ana pc armor=20/20", "add Bo armor=20/20")
    result = given(table, "forecast fights=1")
    assert (result["stalemates"], result["rounds"], result["players_win"]) == (1, 30, 0)
    assert any("30 turns" in line for line in result["assumed"])


def test_sides_paper_players_and_unjudged_powers_are_told(masquerade):
    given(masquerade, "add Ana pc paper=yes", "damage Ana 12 lethal", "add Ally side=players", "add Clerk side=neither")
    result = given(masquerade, "add Bo auspex=1 fortitude=1 strength=4 brawl=4", "forecast fights=2")
    assert list(result["falls"]) == ["Ana", "Ally", "Bo"]
    told = " ".join(result["assumed"])
    assert all(words in told for words in ("to attack): Ana.", "left out: Clerk.", "uses: Heightened Senses (Bo)"))


def test_being_left_dying_counts_as_death(table):
    given(
        table, "add Ana pc health=1 defense=0 armor=0/0", "add Bo strength=5 weaponry=5 armor=20/20", "equip Bo knife"
    )
    assert given(table, "forecast fights=3")["dies"] == {"Ana": 1, "Bo": 0}


def test_a_hazard_counts(table):
    given(table, "add Ana pc armor=20/20 immune=fire", "add Bo armor=20/20", "apply fire to scene automatic=yes")
    assert given(table, "forecast fights=3")["players_win"] == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["add Bo", "forecast"], "players' side"),
        (["add Ana pc", "add Bo out=yes", "forecast"], "No foe"),
        (["add Ana pc", "add Bo x120", "forecast"], "120 fighters"),
        (["forecast fights=10001"], "Fights"),
    ],
)
def test_refusals_name_the_cause(table, lines, cause):
    for line in lines:
        reply = table.do(line)
    assert not reply.ok
    assert cause in reply.text


def finish(run):
    deadline = time.monotonic() + 60
    while run.is_running and time.monotonic() < deadline:
        time.sleep(0.01)
        run.collect()
    return run


def test_children_give_the_result_of_one_process(table, monkeypatch):
    monkeypatch.setattr("core.forecast.background.spare_cores", lambda: 2)
    monkeypatch.setattr("core.forecast.background.FIGHTS_PER_CHILD", 1)
    result = given(table, "add Ana pc strength=4 brawl=4", "add Bo strength=4 brawl=4", "forecast fights=7 seed=3")
    run = finish(BackgroundForecast(setup.prepare(table.state), 7, 3))
    assert (run.problem, run.tally.fights, run.tally.rounds_at(0.5)) == ("", 7, result["rounds"])
    assert [run.tally.share(person.falls) for person in run.tally.people] == list(result["falls"].values())


def test_a_child_that_ends_early_is_reported(table, monkeypatch):
    monkeypatch.setattr(child_process, "command", lambda *_: [sys.executable, "-c", ""])
    given(table, "add Ana pc", "add Bo")
    assert "ended before" in finish(BackgroundForecast(setup.prepare(table.state), 5, 0)).problem


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("game", ["table", "masquerade"])
def test_only_a_paper_players_unset_traits_are_raised(request, game):
    table = request.getfixturevalue(game)
    given(table, "add Ana pc paper=yes strength=1", "add Cy pc paper=no wits=2", "add Bo")
    play = setup.prepare(table.state, level=STARTING).state()
    ana, cy, bo = (play.sheet(who).traits for who in play.combatants)
    assert (ana["strength"], ana["dexterity"], ana["brawl"]) == (1, 3, 2)
    assert "brawl" not in {*cy, *bo, *table.state.sheet(table.state.combatants[0]).traits}


def test_bare_names_are_alike_on_both_sides_unless_a_level_is_chosen(table):
    given(table, "add Ana pc paper=yes", "add Bo")
    play = setup.prepare(table.state).state()
    assert play.sheet(play.combatants[0]).traits == play.sheet(play.combatants[1]).traits


@pytest.mark.parametrize(
    ("foe", "asked", "level"),
    [
        ("strength=3", "", "bystanders"),
        ("strength=3 brawl=3", "", "starting characters"),
        ("strength=3", "players=veterans", "veterans"),
        ("strength=3 brawl=3", "players=bystanders", "bystanders"),
    ],
)
def test_paper_players_are_starting_characters_unless_the_foes_are_as_sketchy(table, foe, asked, level):
    result = given(table, "add Ana pc paper=yes strength=3", f"add Bo {foe}", f"forecast fights=1 {asked}")
    assert result["players"] == level
    assert ("ordinary person" if level == "bystanders" else level) in result["assumed"][0]


@pytest.mark.parametrize(
    ("group", "more"), [("", []), ("group", []), ("", [f'init "Bo {number}" 3' for number in (1, 2, 3)])]
)
def test_equal_targets_are_equally_likely_to_be_struck(table, group, more):
    """Ana fells the first whom she strikes, and is then felled herself."""
    given(table, "option beaten-down=off", f"add Ana pc strength=5 weaponry=5 health=1 defense=0 {DUELIST}")
    given(table, f"add Bo x3 {group} strength=5 weaponry=5 health=1 defense=0 {DUELIST}", "equip Ana knife")
    given(table, *(f'equip "Bo {number}" knife' for number in (1, 2, 3)))
    assert bool(table.state.combatants[-1].group) == bool(group)
    falls = given(table, "init Ana 20", *more, "forecast fights=90")["falls"]
    assert all(is_near(falls[f"Bo {number}"], 1 / 3, 90) for number in (1, 2, 3)), falls


@pytest.mark.parametrize(("game", "blade"), [("table", "Machete"), ("masquerade", "Sword")])
def test_only_paper_players_who_hold_nothing_are_armed(request, game, blade):
    table = request.getfixturevalue(game)
    given(table, "add Ana pc paper=yes", "add Cy pc paper=yes", "equip Cy knife", "add Di pc paper=no", "add Bo")
    play = setup.prepare(table.state, level=STARTING._replace(arms="blades")).state()
    held = [[play.card(one).name for one in play.arms(who).weapons] for who in play.combatants]
    assert held == [[blade], ["Knife"], [], []]
    result = given(table, "forecast fights=1 arms=blades")
    assert result["arms"] == "blades"
    assert any(line.startswith(f"Given a {blade} (our own") and line.endswith(": Ana.") for line in result["assumed"])
    assert "Unarmed: Di." in result["assumed"]
    assert "bows" in table.do("forecast arms=bows").text


def test_the_scenes_effects_are_named(table):
    result = given(table, "add Ana pc paper=yes", "add Bo", "apply ice to scene", "forecast fights=1")
    assert {"Played with Ice on the scene.", "Unarmed and without armor: Ana."} <= set(result["assumed"])


def test_a_paper_vampire_is_said_to_have_no_disciplines(masquerade):
    result = given(masquerade, "add Ana pc paper=yes", "add Bo", "forecast fights=1")
    assert any("no Disciplines" in line and line.endswith(": Ana.") for line in result["assumed"])
