"""A state machine over every command of every game. NIGHTSCREEN_SEED and NIGHTSCREEN_EFFORT make it search further."""

import math
import os
import shutil
from collections import Counter
from itertools import count
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from random_commands import Builder, kinds

from core import Table, rulesets
from core import commands as c
from core.engine import health, order, pools, triggers
from core.model.records import DAMAGE_KINDS, Character, Combatant, Effect, Group, Prompt, Scene, Zone
from core.model.state import KINDS
from core.samples import create_sample

SEED, EFFORT = int(os.environ.get("NIGHTSCREEN_SEED", "0")), int(os.environ.get("NIGHTSCREEN_EFFORT", "1"))
SEEDS = st.integers(0, 2**32)
COMMON = [c.Next, c.Next, c.Next, c.Apply, c.Apply, c.Start, c.Add, c.Answer, c.Damage]


def rows(table):
    return {kind: table.now.all(record) for kind, record in KINDS.items()}


def sum_of(value):
    """The arithmetic of a pool, written a second time."""

    def amounts(*operations):
        return [part.amount for part in value.parts if part.on and part.operation in operations]

    result = sum(amounts("base", "add")) * math.prod(amounts("multiply")) // 2 ** len(amounts("halve"))
    return max([min([min(amounts("set"), default=result), *amounts("cap")]), *amounts("floor")])


class Evening(RuleBasedStateMachine):
    def __init__(self, sample, path, tried):
        super().__init__()
        self.table, self.tried = Table(shutil.copy(sample, path), seed=1), tried
        self.history = {self.table.position: rows(self.table)}
        self.fired = {self.table.position: frozenset()}

    def teardown(self):
        self.table.close()

    @initialize(number=SEEDS)
    def every_command_once(self, number):
        builder = Builder(self.table, number)
        every = kinds(self.table.ruleset)
        for offset, kind in enumerate(builder.chance.sample(every, len(every))):
            self.attempt(Builder(self.table, number + offset).command(kind), force=False)
            self.table_is_sound()

    @rule(number=SEEDS, force=st.booleans())
    def play_on(self, number, force):
        for offset in range(8):
            builder = Builder(self.table, number + offset)
            kind = builder.one(*builder.one(COMMON, kinds(self.table.ruleset)))
            self.attempt(builder.command(kind), force)
            self.table_is_sound()

    def attempt(self, command, force):
        table, before, fire = self.table, self.table.position, triggers.fire
        what, fired = (type(command).__name__, vars(command)), []
        self.tried.add(type(command))
        table.preview(command)
        assert rows(table) == self.history[before], what

        def watched(play, who, *events):
            if play.fight and not (set(events) == {"turn-start"} or ((slot := order.active(play)) and slot.extra)):
                fired.extend((play.fight.id, play.fight.round, who.id, one) for one in events if "turn" in one)
            fire(play, who, *events)

        with patch.object(triggers, "fire", watched):
            reply = table.do(command, force)
        assert reply.text, what
        if table.position == before or not reply.ok:
            assert (table.position, rows(table)) == (before, self.history[before]), what
            return
        # Going back to a checkpoint plays the same turns again.
        earlier = frozenset() if type(command).__name__ == "GoBack" else self.fired[before]
        assert [turn for turn, times in Counter([*earlier, *fired]).items() if times > 1] == [], what
        self.history[table.position], self.fired[table.position] = rows(table), earlier.union(fired)

    @rule(back=st.integers(1, 6), forth=st.integers(0, 6))
    def undo_and_redo(self, back, forth):
        for travel in [self.table.undo] * back + [self.table.redo] * forth:
            travel()
            assert rows(self.table) == self.history[self.table.position]

    @rule()
    def reopen(self):
        before = self.table.position, self.table.whole_log(), self.table.redo_label
        self.table.close()
        self.table = Table(self.table.path, seed=1)
        assert (self.table.position, self.table.whole_log(), self.table.redo_label) == before

    @rule(number=SEEDS)
    def pools_equal_their_parts(self, number):
        builder, play = Builder(self.table, number), self.table.now
        for who in play.combatants:
            tags = frozenset([builder.one("attack", "perception", "movement", "social")])
            dice = pools.build(play, who, c.PoolRequest((builder.trait(), "3"), tags, bonus=builder.one(-2, 0, 3))).dice
            assert dice.total == (max(0, sum_of(dice)) if play.rules.has_dice else sum_of(dice)), dice

    @rule(pieces=st.integers(2, 5), turns=st.sampled_from([1, 2, 7, 20]))
    def one_long_wait_equals_many_short_ones(self, pieces, turns):
        if self.table.now.fight and turns > 2:
            self.attempt(c.Stop(), force=False)
        outcomes = []
        self.table.close()
        for waits in ([pieces * turns], [turns] * pieces):
            with Table(shutil.copy(self.table.path, self.table.path.with_suffix(".copy")), seed=2) as table:
                for amount in waits:
                    if not table.do(c.Wait(amount, "turns")).ok or table.now.scene.waiting:
                        break
                halted = table.now.scene.waiting or table.now.here(Prompt)
                outcomes.append(None if halted else rows(table))
        self.table = Table(self.table.path, seed=1)
        # A wait that stops for the Storyteller has not run its length.
        assert None in outcomes or outcomes[0] == outcomes[1]

    @invariant()
    def table_is_sound(self):
        play = self.table.now
        assert rows(self.table) == self.history[self.table.position]
        for who in play.combatants:
            severity = [DAMAGE_KINDS.index(wound.kind) for wound in play.sheet(who).wounds]
            assert severity == sorted(severity, reverse=True)
            assert len(severity) <= health.boxes(play, who)
        assert not play.fight or not play.fight.active or order.active(play)
        for who in play.all(Combatant):
            assert play.find(Character, who.character) and play.find(Scene, who.scene)
            assert who.zone is None or play.find(Zone, who.zone)
            assert who.group is None or play.find(Group, who.group)
        for effect in play.all(Effect):
            assert any(play.find(kind, effect.host) for kind in (Character, Scene, Zone))


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_every_command_keeps_every_promise(tmp_path, game):
    create_sample(sample := tmp_path / "sample.chronicle", game).close()
    numbers, tried = count(), set()
    run_state_machine_as_test(
        seed(SEED)(lambda: Evening(sample, tmp_path / f"{next(numbers)}.chronicle", tried)),
        settings=settings(
            max_examples=2 * EFFORT,
            stateful_step_count=25,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert tried >= {c.Bring, c.DuplicateScene, c.ShiftScene, c.HoldBack, c.SendIn, *kinds(game)}
