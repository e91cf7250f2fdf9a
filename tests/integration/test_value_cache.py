"""Values that are kept from step to step must be what working them out afresh gives."""

import copy
from unittest.mock import patch

import pytest
from random_commands import Builder, kinds

from core import commands as c
from core.chronicle import OpenChronicle
from core.engine.players_screen import public_view
from core.engine.state import cache
from core.engine.state.game_state import GameState
from core.samples import create_sample
from core.views import effects, numbers, prompts, scene, tracker
from core.views.action_bar import choices as bar_choices
from core.views.action_bar import intent, stage
from core.views.stat_card import card

COMMON = [
    c.NextTurn,
    c.NextTurn,
    c.NextTurn,
    c.NextTurn,
    c.ApplyEffect,
    c.AnswerPrompts,
    c.Damage,
    c.Heal,
    c.Wait,
    c.Attack,
    c.Attack,
]
STEPS = 250


def seen(table):
    people = [who.id for who in table.state.combatants]
    pools = [numbers.pool(table, who, c.PoolRequest(("Strength",), frozenset({"attack"}))) for who in people]
    choices = [numbers.roll_choices(table, who) for who in people]
    intents = [intent.starting(table, (who,)) for who in scene.heading(table).active[:1]]
    return (
        [card.of(table, who) for who in people[:4]],
        [(stage.current(table, one), [b.caption for b in bar_choices.buttons(table, one)]) for one in intents],
        [intent.can_attack(table, who) for who in people],
        tracker.rows(table),
        effects.places(table),
        prompts.strips(table),
        public_view.view(table.state),
        pools,
        choices,
    )


def seen_afresh(table):
    forgetful = copy.copy(table)
    forgetful.packs_changed()
    return seen(forgetful)


@pytest.mark.parametrize("game", ["cofd", "vtm", "ap"])
def test_random_play_goes_the_same_with_and_without_memory(tmp_path, game):
    create_sample(tmp_path / "a", game).close()
    (tmp_path / "b").write_bytes((tmp_path / "a").read_bytes())
    with OpenChronicle(tmp_path / "a", seed=1) as table, OpenChronicle(tmp_path / "b", seed=1) as twin:
        for number in range(STEPS):
            builder = Builder(table, number)
            command = "undo" if number % 9 == 8 else builder.command(builder.one(*builder.one(COMMON, kinds(game))))
            reply = table.do(command, force=True)
            with patch.object(cache, "outdated", return_value=[cache.EVERYTHING]):
                other = twin.do(command, force=True)
            assert (reply.text, reply.changes) == (other.text, other.changes)
            assert seen(table) == seen_afresh(table), command


def test_a_penalty_that_grows_with_time_is_not_kept(table):
    for line in ("add Ann stamina=5", "apply extreme-cold to scene", "wait 1 hour"):
        assert table.do(line).ok
    before = seen(table)
    table.do("wait 1 hour")
    assert before != seen(table) == seen_afresh(table)


def test_a_wound_leaves_the_other_rows_as_they_were_worked_out(table):
    for line in ("add Ann", "add Bo"):
        table.do(line)
    before = tracker.rows(table)
    table.do("damage Ann 1")
    assert [new.members is old.members for new, old in zip(tracker.rows(table), before, strict=True)] == [False, True]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("attack Ann Bo successes=0", [True, True]),
        ("damage Ann 1", [True, True]),
        ("damage Ann 5", [True, False]),
        ("set Ann wits=4", [False, False]),
    ],
)
def test_a_stat_card_keeps_the_sections_that_a_step_leaves_alone(table, line, kept):
    for setup in ("add Ann", "add Bo", "init Ann 9", "init Bo 1", "start"):
        assert table.do(setup).ok
    ann = table.state.combatants[0].id
    before = card.of(table, ann).sections
    assert table.do(line).ok
    after = card.of(table, ann).sections
    attributes, rolls = 0, -1
    assert [after[n].entries is before[n].entries for n in (attributes, rolls)] == kept


def test_a_refused_command_leaves_the_kept_values_able_to_go_stale(table):
    table.do("add Ann")
    seen(table)
    assert not table.do(c.Batch(commands=(c.Damage(who=("Ann",), amount=1), c.Damage(who=("Nobody",), amount=1)))).ok
    assert table.do("damage Ann 2").ok
    assert seen(table) == seen_afresh(table)


def test_everybodys_values_are_one_list_until_one_of_them_changes(table):
    for line in ("add Ann", "add Bo", "start"):
        assert table.do(line).ok
    before = table.state.cached_for_all(GameState.damage)
    assert table.do("next").ok and table.state.cached_for_all(GameState.damage) is before
    assert table.do("damage Bo 1").ok and table.state.cached_for_all(GameState.damage) == [[], ["bashing"]]
    assert table.do("add Cy").ok and len(table.state.cached_for_all(GameState.damage)) == 3


def test_a_command_that_is_refused_halfway_leaves_nothing_in_memory(table):
    for line in ("add Ann", "add Bo"):
        assert table.do(line).ok
    before, bo = seen(table), tracker.rows(table)[1]
    wound = c.Damage(who=("Ann",), amount=6)
    assert not table.do(
        c.Batch(
            commands=(wound, c.Roll(who="Ann", request=c.PoolRequest(("Strength",))), c.Heal(who=("Cy",), amount=1))
        )
    ).ok
    assert seen(table) == before
    assert tracker.rows(table)[1] is bo
