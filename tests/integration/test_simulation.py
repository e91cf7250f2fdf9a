"""A simulation comes to what the same commands come to at the table, whatever other runs have shared with it."""

import random
import shutil

import pytest

from core import commands as c
from core.chronicle import OpenChronicle
from core.dice.sources import RandomDice
from core.engine import simulation
from core.engine.simulation import Simulation
from core.engine.state import shared_cache
from core.engine.state.cache import ValueCache
from core.engine.state.shared_cache import SharedValues, SharingCache
from core.engine.turns import order
from core.errors import Rejected
from core.forecast import setup
from core.forecast.fight import Playout, play_fights
from core.model.records import Effect
from core.samples import create_sample


def standing(play):
    """All but the ids, some of which the table spends on its reports and its journal."""
    people = []
    for who in play.combatants:
        sheet = play.character(who)
        body = [wound.kind for wound in sheet.wounds], sheet.status, sheet.points, sheet.counts, sheet.counters
        people.append((body, sheet.exposures, who.initiative, who.out, play.rules.state(play, who)))
    return people, [(one.card, one.host, one.stacks, one.timer) for one in play.all(Effect)], play.fight


def turn(play, chance):
    who, target = order.active(play).lead.id, chance.choice(play.combatants).id
    choices = chance.choice([{}, {}, {"at": "arm"}, {"at": "head"}])
    return c.Attack(who=(who,), targets=(target,), choices=choices), c.NextTurn()


@pytest.mark.parametrize("game", ["cofd", "vtm"])
def test_runs_that_share_their_values_go_as_they_do_at_the_table(tmp_path, game):
    with create_sample(tmp_path / "start", game) as first:
        first.do("option ask-players=off")
        start, shared = first.state, SharedValues()
    before = standing(start)
    for seed in range(4):
        run, chance = Simulation(start, RandomDice(seed), shared), random.Random(seed // 2)
        with OpenChronicle(shutil.copy(tmp_path / "start", tmp_path / f"{seed}"), seed=seed) as table:
            for _ in range(30):
                for command in turn(run, chance):
                    if table.do(command).ok:
                        run.step(command.run)
                    else:
                        with pytest.raises(Rejected):
                            run.step(command.run)
                    assert standing(run) == standing(table.state)
    assert standing(start) == before


BRAWLS = {
    "mortals": (
        "cofd",
        "add Ana side=players strength=4 brawl=4 temperament=ferocious",
        "add Bo side=players strength=3 weaponry=3",
        "add Cy dexterity=2 firearms=1 temperament=cunning",
        "add Di strength=3 brawl=3 temperament=cowardly",
        "equip Bo knife",
        "equip Cy light pistol",
        "apply extreme-cold to scene",
        "wait 119 minutes",
        "wait 17 turns",
        "apply poisoned to Di",
    ),
    "monsters in a grapple": (
        "cofd",
        "add Ana side=players kind=vampire strength=3 brawl=3 vigor=1 nightmare=2 presence=3 temperament=cunning",
        "add Bo kind=werewolf strength=2 brawl=2",
        "add Cy side=players strength=4 brawl=4",
        "apply heavy-winds to scene",
        "start",
        "attack Cy Bo to=grapple successes=2 force",
    ),
    "vampires": (
        "vtm",
        "add Ana side=players strength=4 brawl=4 celerity=1 protean=2",
        "add Bo kind=mortal dexterity=3 firearms=3",
        "add Cy kind=ghoul strength=3 brawl=3 potence=1",
        "equip Bo heavy pistol",
    ),
}


@pytest.fixture(params=BRAWLS)
def brawl(request, tmp_path):
    game, *lines = BRAWLS[request.param]
    with OpenChronicle.create(tmp_path / "brawl", game, seed=1) as table:
        for line in lines:
            assert table.do(line).ok, line
        return setup.prepare(table.state)


def test_sharing_changes_no_fight_however_little_room_it_has(brawl, monkeypatch):
    shared = list(play_fights(brawl, 0, range(10)))
    monkeypatch.setattr(shared_cache, "MOST_VALUES", 300)
    assert list(play_fights(brawl, 0, range(7, 10))) == shared[7:]
    monkeypatch.setattr(simulation, "SharingCache", lambda *_: ValueCache())
    assert list(play_fights(brawl, 0, range(7, 10))) == shared[7:]


def test_a_value_from_another_run_is_what_this_one_would_work_out(brawl, monkeypatch):
    checked = []

    def checking(method):
        def check(cache, name, compute, *arguments):
            is_filed = cache._filed(name)
            value = method(cache, name, compute, *arguments)
            if is_filed:
                checked.append(name)
                assert value == compute(*arguments), name
            return value

        return check

    for method in (SharingCache.share, SharingCache.keep):
        monkeypatch.setattr(SharingCache, method.__name__, checking(method))
    list(play_fights(brawl, 0, range(8)))
    assert len(checked) > 200


def test_what_is_shared_stays_within_its_limit(brawl, monkeypatch):
    monkeypatch.setattr(shared_cache, "MOST_VALUES", 50)
    shared = SharedValues()
    files = shared.for_a_run()
    Playout(brawl, brawl.state(), RandomDice(0), shared).finish()
    assert 0 < sum(len(values) for shapes in files.values.values() for values in shapes.values()) <= 50
    assert not shared.for_a_run().values


def test_a_refused_step_takes_back_what_it_had_done(table):
    table.do("add Ann")
    run = Simulation(table.state, RandomDice(0), SharedValues())
    killing = c.Damage(who=("Ann",), amount=30)
    with pytest.raises(Rejected):
        run.step(c.Batch(commands=(killing, killing.replace(who=("Nobody",)))).run)
    assert standing(run) == standing(table.state)


def test_the_dice_fall_as_the_standard_library_rolls_them():
    dice, plain = RandomDice(5), random.Random(5)
    assert [dice.face() for _ in range(200)] == [plain.randint(1, 10) for _ in range(200)]
