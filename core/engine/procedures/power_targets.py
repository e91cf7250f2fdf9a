"""Whom a power with many targets reaches, and in what order."""

from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.engine.values.derive import MissingTrait
from core.model.records import Combatant, EffectContext
from core.packs.schema.amounts import Formula
from core.packs.schema.cards import CURRENT, Usage
from core.text.matching import name_key


def bystanders(play: GameState, user: Combatant) -> list[Combatant]:
    """Everybody else who is here and on their feet, apart from the user's own creatures."""
    return [
        who
        for who in play.combatants
        if user.id not in (who.id, who.master) and not play.current(who).out and play.rules.state(play, who) == "ok"
    ]


def _unknown(play: GameState, who: Combatant, traits: list[str]) -> list[MissingTrait]:
    terms = Formula(of=tuple(f"trait.{name_key(name)}" for name in traits))
    return derive.missing_traits(play, EffectContext(who=who.id), amounts=[terms])


def hardest_first(play: GameState, targets: list[Combatant], difficulty_from: tuple[str, ...]) -> list[Combatant]:
    """The first target sets the difficulty. One whose sheet is on paper might be the hardest, and so is asked first."""
    traits = [name.removeprefix(CURRENT) for name in difficulty_from]

    def ease(who: Combatant) -> tuple[bool, int]:
        return not _unknown(play, who, traits), -sum(derive.trait(play, who, name).total for name in traits)

    return sorted(targets, key=ease) if traits else targets


def _places(usage: Usage, targets: list[Combatant], successes: int) -> int:
    return usage.reaches[successes - 1] if 0 < successes <= len(usage.reaches) else len(targets)


def needed_to_choose(play: GameState, usage: Usage, targets: list[Combatant], successes: int) -> list[MissingTrait]:
    """What decides who is reached. Nothing does if the successes reach them all."""
    if not usage.lowest_first or _places(usage, targets, successes) >= len(targets):
        return []
    return [missing for who in targets for missing in _unknown(play, who, [usage.lowest_first])]


def reached(play: GameState, usage: Usage, targets: list[Combatant], successes: int) -> list[Combatant]:
    """A rating that nobody would give comes last. Equals keep the order in which they were named."""

    def rank(who: Combatant) -> tuple[bool, int]:
        return bool(_unknown(play, who, [usage.lowest_first])), derive.trait(play, who, usage.lowest_first).total

    return (sorted(targets, key=rank) if usage.lowest_first else targets)[: _places(usage, targets, successes)]
