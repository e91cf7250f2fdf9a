"""Rolls, and answers to questions and offers."""

from dataclasses import field
from typing import Literal

from core.commands.base import Command, Ref, Result, result_of
from core.commands.fight import set_initiative
from core.dice.sources import Throw
from core.engine import order, pools, prompts, rolls, roster
from core.engine.play import Play
from core.engine.values import Pool, PoolRequest
from core.model.errors import BadInput
from core.model.names import counted, pick, whole_number
from core.model.records import Combatant, Frame, Prompt, Tally, Zone
from core.packs.rules import Step


def _build(play: Play, who: Combatant | None, request: PoolRequest) -> Pool:
    if play.rules.default_difficulty is None and (request.difficulty is not None or request.actions > 1):
        raise BadInput(f"{play.rules.name} has no difficulties or split actions. Use bonus= to change the dice.")
    return pools.build(play, who, request)


class ShowPool(Command):
    who: Ref | None
    request: PoolRequest

    def run(self, play: Play) -> None:
        who = None if self.who is None else roster.one(play, self.who)
        pool = _build(play, who, self.request)
        rolls.report(play, pool)
        counting = [part for part in pool.dice.parts if part.on]
        play.data["parts"] = [{"label": part.label, "value": part.shown} for part in counting]
        parts = ", ".join(f"{part.label} {part.shown}{' (assumed)' * part.assumed}" for part in counting)
        play.say(f"{play.rules.size_text(pool)}, {play.rules.odds(play, pool).success:.0%} to succeed: {parts}.")


class Roll(Command):
    """With nobody, a bare roll. `goal` makes it one roll of an extended action; `rival` makes it contested."""

    who: Ref | None
    request: PoolRequest
    result: Result | str = field(default_factory=Result)
    goal: int | str | None = None
    rival: Ref | None = None
    rival_terms: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        who = None if self.who is None else roster.one(play, self.who)
        pool = _build(play, who, self.request)
        thrown = rolls.throw(play, who, pool, result_of(self.result))
        if self.goal is not None:
            self._add_up(play, who, pool, thrown, whole_number(self.goal, "The goal", 1))
        if self.rival is not None:
            self._contest(play, who, roster.one(play, self.rival), thrown)
        rolls.report(play, pool, thrown)

    def _contest(self, play: Play, who: Combatant | None, rival: Combatant, thrown: Throw) -> None:
        if who is None or who.id == rival.id:
            raise BadInput("A contest needs two different combatants.")
        terms = self.rival_terms or self.request.terms
        pools.build(play, rival, PoolRequest(terms))
        step = Step(
            do="roll",
            pool=terms,
            difficulty=self.request.difficulty,
            text=f"has {counted(thrown.successes, 'success', 'successes')} of {play.name(who)}'s to beat",
            then=(Step(do="handler", name="settle-contest"),),
        )
        prompts.ask(play, Frame(who=rival.id, source=who.id, params={"to beat": thrown.successes}), step, "Contest")

    @staticmethod
    def _add_up(play: Play, who: Combatant | None, pool: Pool, thrown: Throw, goal: int) -> None:
        owner = who.id if who else None
        tally = next((one for one in play.here(Tally) if (one.who, one.name) == (owner, pool.name)), None)
        if tally is None:
            allowed = None if pool.unknown else play.rules.rolls_allowed(pool)
            fresh = Tally(id=play.new_id(), scene=play.scene.id, name=pool.name, who=owner, goal=goal, allowed=allowed)
            tally = play.put(fresh)
        tally = play.update(tally, goal=goal, total=tally.total + thrown.successes, rolls=tally.rolls + 1)
        ending = ""
        if thrown.botched:
            ending = "all of it is lost"
        elif tally.total >= goal:
            ending = "done"
        elif tally.allowed is not None and tally.rolls >= tally.allowed:
            ending = "no rolls are left"
        play.say(f"{tally.total} of {goal} after {counted(tally.rolls, 'roll')}", f": {ending}" * bool(ending), ".")
        play.data.update(total=0 if thrown.botched else tally.total, finished=bool(ending))
        if ending:
            play.drop(tally)


class DropTally(Command):
    tally: int

    def run(self, play: Play) -> None:
        tally = play.get(Tally, self.tally)
        play.drop(tally)
        play.say(f"The extended roll of {tally.name} is given up at {tally.total} of {tally.goal}.")


class Answer(Command):
    """Answers prompts by id, or a combatant's oldest question (or offer, which `about` may name)."""

    prompts: tuple[int, ...] | str
    result: Result | str = field(default_factory=Result)
    skip: bool = False
    kind: Literal["question", "offer"] = "question"
    about: str = ""

    def run(self, play: Play) -> None:
        result = result_of(self.result)
        for prompt in self._chosen(play):
            if play.find(Prompt, prompt.id) is None:
                continue
            if self.skip:
                who = play.find(Combatant, prompt.frame.who)
                if prompt.kind != "offer" and who:
                    play.say(who, f" skips the roll for {prompt.name}.")
                prompts.skip(play, prompt)
            elif prompt.kind == "initiative":
                self._initiative(play, prompt, result)
            else:
                prompts.answer(play, prompt, result)

    def _chosen(self, play: Play) -> list[Prompt]:
        if isinstance(self.prompts, tuple):
            # One answer can settle other prompts of the same batch.
            return [prompt for prompt_id in self.prompts if (prompt := play.find(Prompt, prompt_id))]
        targets, offers = roster.targets(play, [self.prompts]), self.kind == "offer"
        if isinstance(target := targets[0], Combatant):
            theirs = {one.id for who in targets if isinstance(who, Combatant) for one in prompts.of(play, who, offers)}
            waiting = [one for one in play.here(Prompt) if one.id in theirs]
            name = play.name(target) if len(targets) == 1 else "That group"
        else:
            waiting = [
                one for one in play.here(Prompt) if offers and one.frame.who is None and one.frame.place == target.id
            ]
            name = target.name if isinstance(target, Zone) else "The scene"
        if not waiting:
            raise BadInput(f"{name} has no {self.kind} waiting.")
        if self.about:
            chosen = pick(self.about, [(prompt.name, prompt.name) for prompt in waiting], self.kind)
            waiting = [prompt for prompt in waiting if prompt.name == chosen]
        return waiting[:1]

    @staticmethod
    def _initiative(play: Play, prompt: Prompt, result: Result) -> None:
        """A count is the total; one face is the die."""
        if len(result.faces) > 1:
            raise BadInput("Initiative takes the total, or one die.")
        slot = order.slot_named(play, prompt.frame.who or 0)
        set_initiative(play, slot, result.successes, result.faces[0] if result.faces else None)


class TunePrompt(Command):
    """Switches parts of a question's pool, and adds dice or difficulty to it."""

    prompt: int
    flipped: frozenset[str] = frozenset()
    bonus: int = 0
    shift: int = 0

    def run(self, play: Play) -> None:
        play.update(
            play.get(Prompt, self.prompt), flipped=tuple(sorted(self.flipped)), bonus=self.bonus, shift=self.shift
        )
