"""What the action bar's field takes next: the action's own roll, a later roll of it, or a value from a paper sheet."""

import re
from collections import Counter
from typing import NamedTuple

from core.chronicle import CommandResult, OpenChronicle
from core.dice.sources import MOST_SUCCESSES
from core.engine.procedures import actions, card_actions, questions
from core.engine.values.parts import PoolRequest
from core.model.attack_state import AttackReport
from core.model.records import Combatant, PendingPrompt
from core.model.state import LogLine
from core.text.english import signed
from core.views import attacks, numbers, powers, prompts
from core.views.action_bar import intent as intents
from core.views.action_bar.intent import Intent, Kind
from core.views.numbers import PartView, PoolView

VERBS = {Kind.ATTACK: "Attack", Kind.POWER: "Use", Kind.ROLL: "Roll", Kind.DAMAGE: "Damage"}
NO_TARGET = "Click a row to choose the target."


class MissingTrait(NamedTuple):
    """`question` is such as "Jun's Defense?"."""

    who: int
    trait: str
    question: str


class Stage(NamedTuple):
    """`prompt` is set for a later roll, which waits as a question with that id and that `title`."""

    roller: int
    pool: PoolView
    verb: str
    # What the field takes; empty if there is nothing to type.
    takes: str
    # The cost, or the damage to expect.
    note: str = ""
    prompt: int | None = None
    title: LogLine = ()
    skip: str = ""
    # The combatant and trait on which it depends whether the action is allowed.
    needs: tuple[int, str] | None = None


def current(table: OpenChronicle, intent: Intent) -> Stage:
    return _later_roll(table) or _first_roll(table, intent)


def _later_roll(table: OpenChronicle) -> Stage | None:
    waiting = prompts.action_stage(table)
    tuning = prompts.tuning(table, waiting.prompts[0]) if waiting else None
    if waiting is None or tuning is None or tuning.who is None:
        return None
    pool = tuning.pool if waiting.yes else PoolView("")
    takes = "successes, or faces" if waiting.yes else waiting.unit
    return Stage(tuning.who, pool, waiting.yes or "Set", takes, "", waiting.prompts[0], waiting.title, waiting.no)


def under_way(table: OpenChronicle, stage: Stage | None) -> Intent | None:
    """Who attacks whom in the attack that the stage is a later roll of."""
    prompt = table.state.find(PendingPrompt, stage.prompt) if stage and stage.prompt else None
    if prompt is None or (attack := prompt.frame.attack) is None:
        return None
    sides = intents.reconciled(table, Intent((attack.attacker,), (attack.target, *attack.other_targets)))
    return sides if sides.actors and sides.targets else None


def _first_roll(table: OpenChronicle, intent: Intent) -> Stage:
    kind, rules = intents.kind_of(table, intent), table.state.rules
    actors = intents.still_to_act(table, intent)
    takes = "successes, or faces" if rules.has_dice else rules.success_words[1]
    stage = Stage(actors[0], PoolView(""), VERBS[kind], takes)
    if kind is Kind.ROLL:
        return _plain_roll(table, intent, stage)
    if kind is Kind.POWER:
        power = powers.plan(table, intents.power_command(intent))
        cost = f"costs {power.cost}" if power.cost else "no cost"
        cost = ", ".join(filter(None, [power.contest, cost]))
        if not intent.targets and powers.form(table, intent.power).takes_everybody:
            cost = f"on everybody here, {cost}"
        return stage._replace(pool=power.pool, takes=takes if power.rolls else "", note=cost, needs=power.needs)
    if kind is Kind.DAMAGE:
        return stage._replace(takes="damage dealt", note="" if intent.targets else NO_TARGET)
    if not intent.targets:
        return stage._replace(note=NO_TARGET)
    if reason := _bar_to_any_attack(table, actors[0]):
        return stage._replace(pool=PoolView("", problem=reason))
    attack = attacks.plan(table, intents.attack_commands(table, intent)[0])
    switch = "free draw" if table.state.fighting and attacks.drawing(table, actors, intent.weapon) else ""
    stage = stage._replace(pool=attack.pool, note=", ".join(filter(None, (attack.forecast, switch))))
    if len(actors) > 1:
        first = table.state.name(table.state.get(Combatant, actors[0]))
        return stage._replace(verb=f"Roll all {len(actors)}", takes=f"{first}'s dice")
    return stage


def _plain_roll(table: OpenChronicle, intent: Intent, stage: Stage) -> Stage:
    request = intents.roll_request(table, intent)
    pool = numbers.pool(table, stage.roller, request)
    if len(intent.actors) > 1:
        usual = request.difficulty or table.state.rules.default_difficulty
        difficulty = usual and min(max(usual + request.shift, 2), 10)
        size = ["their own pools", signed(request.bonus) if request.bonus else "", f"at {difficulty}" if usual else ""]
        parts = (PartView(" + ".join(request.terms), ""),)
        pool = PoolView(" ".join(filter(None, size)), parts=parts, difficulty=difficulty)
        return stage._replace(pool=pool, verb=f"Ask all {len(intent.actors)}", takes="")
    if intent.is_opposed and not intent.targets:
        return stage._replace(pool=pool, note="click a rival")
    if intent.is_opposed and intent.against:
        theirs = numbers.pool(table, intent.targets[0], PoolRequest(intent.against, difficulty=request.difficulty))
        return stage._replace(pool=pool._replace(chance=""), note=f"against {theirs.size}", takes="3, or both: 3 vs 1")
    return stage._replace(pool=pool)


def _bar_to_any_attack(table: OpenChronicle, who_id: int) -> str:
    """What a grappler or the buyer of a head-butt may do depends on the attack, so that has to be worked out."""
    play = table.state
    who = play.get(Combatant, who_id)
    reason = actions.check(play, who, "attack").reason
    depends = reason and (card_actions.attacks_bought(play, who) or play.rules.forbids(play, who, "maneuver"))
    return "" if depends else reason


def missing_trait(table: OpenChronicle, stage: Stage, *, own_too: bool) -> MissingTrait | None:
    """A value that the pool needs from a paper sheet. A player knows their own, unless the program is to roll."""
    play = table.state
    wanted = [stage.needs] if stage.needs else []
    for part in stage.pool.parts:
        owner = part.owner or stage.roller
        if part.is_unknown and part.ask and part.on and (own_too or owner != stage.roller):
            wanted.append((owner, part.ask))
    if wanted and not stage.pool.problem:
        owner, trait = wanted[0]
        name = play.rules.trait_by_key[trait].name
        return MissingTrait(owner, trait, f"{play.name(play.get(Combatant, owner))}'s {name}?")
    return None


def is_for_the_program(table: OpenChronicle, stage: Stage) -> bool:
    """Whether it is a waiting roll that the program would have made, had it known every number."""
    play = table.state
    is_roll = stage.prompt is not None and bool(stage.pool.size)
    return is_roll and not play.option("ask-storyteller") and not play.sheet(play.get(Combatant, stage.roller)).pc


def doubt_about(table: OpenChronicle, stage: Stage, typed: str) -> str:
    """Questions a count of successes that the pool could hardly give."""
    count = typed.strip()
    is_count = bool(table.state.rules.has_dice and stage.pool.size and re.fullmatch("[0-9]{1,3}", count))
    if is_count and stage.pool.most_likely < int(count) <= MOST_SUCCESSES:
        return f"{count} successes? For the faces of dice, put spaces between them."
    return ""


def _totals(report: AttackReport) -> list[str]:
    """What each target took in all, if any was hit more than once."""
    taken: dict[str, Counter[str]] = {}
    for hit in report.hits:
        taken.setdefault(hit.target, Counter()).update(hit.damage)
    if len(taken) == len(report.hits):
        return []
    told = (
        f"{name} {' and '.join(f'{amount} {kind}' for kind, amount in damage.items())}"
        for name, damage in taken.items()
    )
    return [f"In all: {', '.join(told)}"]


def last_result(table: OpenChronicle) -> tuple[str, bool]:
    """The results of the latest attack of this round, and whether that was in this turn."""
    play = table.state
    for prompt in play.in_scene(PendingPrompt):
        if prompt.report:
            lines = [*_totals(prompt.report), *prompt.report.lines]
            return " ".join(f"{line}." for line in lines), questions.is_of_this_turn(play, prompt)
    return "", False


def is_reported(reply: CommandResult) -> bool:
    """Whether a command has saved an attack's result."""
    return any(isinstance(change.after, PendingPrompt) and change.after.report for change in reply.changes)
