"""The one account of a character's actions in a round: the ordinary one, its parts if it is split, and extras."""

from typing import NamedTuple

from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.model.records import Combatant

# The parts of the ordinary action that are used, whatever on.
USED = derive.ACTIONS_USED
# The parts that it is split into, those that are kept for declared defenses, and the extra actions that are used.
SPLIT = derive.ACTIONS_SPLIT
KEPT = "round/kept"
EXTRAS_USED = "round/extras"
ALL_EXTRAS = 99


class Need(NamedTuple):
    """What something takes: so many `parts` of a turn that is `split` so many ways, or the `whole` of it.

    Only what is `physical` can be an extra action. What is `early` must come before their turn is over.
    """

    parts: int = 1
    split: int = 1
    physical: bool = True
    whole: bool = False
    early: bool = False


ONE_ACTION = Need()
WHOLE_TURN = Need(physical=False, whole=True, early=True)


class Claim(NamedTuple):
    """What would be used: `parts` from the `nth` of `split`, or an `extra` one, unless there is a `reason`."""

    reason: str = ""
    parts: int = 0
    split: int = 1
    nth: int = 1
    extra: bool = False

    @property
    def share(self) -> tuple[int, int]:
        """As a roll's `actions`."""
        return self.split, min(self.nth, self.split)


def has_acted(play: GameState, who: Combatant) -> bool:
    """Whether their turn in this round is over."""
    return play.fight is not None and str(who.group or who.id) in play.fight.done


def in_extra_action(play: GameState, who: Combatant) -> bool:
    return play.extra_action().startswith(f"{who.id}+")


def is_up(play: GameState, who: Combatant) -> bool:
    return play.fight is not None and (play.fight.active == str(who.group or who.id) or in_extra_action(play, who))


def extras_left(play: GameState, who: Combatant) -> int:
    given = sum(part.amount for part in derive.modifier_parts(play, who, "turns") if part.on)
    return max(0, given - play.count(who, EXTRAS_USED))


def claim(play: GameState, who: Combatant, need: Need) -> Claim:
    """The ordinary action goes first. The split is settled once a part of it is used."""
    asked = max(need.split, need.parts)
    if not (play.fighting and play.rules.counts_actions):
        return Claim(split=asked)
    used, settled = play.count(who, USED), max(1, play.count(who, SPLIT))
    split = settled if used else max(settled, asked)
    ordinary = Claim(parts=need.parts, split=split, nth=used + 1)
    is_extra = in_extra_action(play, who)
    reason = "" if is_extra else _why_not(play, who, need, ordinary)
    if not (is_extra or reason):
        return ordinary
    name, has_extra = play.name(who), extras_left(play, who) > 0
    if has_extra and need.physical and asked == 1:
        return Claim(extra=True)
    if has_extra and need.physical:
        reason = f"{name} has only an extra action to use, and that cannot be split."
    elif is_extra:
        reason = f"{name}'s extra action {'must be a single physical one' if has_extra else 'is used up'}."
    return Claim(reason, need.parts, asked, used % asked + 1)


def _why_not(play: GameState, who: Combatant, need: Need, wanted: Claim) -> str:
    name, word = play.name(who), play.rules.round_word.lower()
    used, kept = play.count(who, USED), play.count(who, KEPT)
    if used >= wanted.split or (need.early and wanted.split == 1 and has_acted(play, who)):
        return f"{name} has no action left this {word}."
    if play.current(who).action_lost:
        return f"{name} has lost this action."
    if kept and used + kept + need.parts > wanted.split:
        advice = "" if used or need.whole else f" Split the {word} to do more."
        return f"{name} is keeping that action to defend.{advice}"
    if need.whole and wanted.split > 1:
        return f"That takes the whole {word}, and {name} has split it."
    if need.split > wanted.split or used + need.parts > wanted.split:
        return f"{name} has split this {word} in {wanted.split}, and has used {used}."
    return ""


def use(play: Transaction, who: Combatant, claimed: Claim) -> None:
    if claimed.extra:
        play.add_count(who, EXTRAS_USED)
    elif claimed.parts:
        play.add_count(who, USED, claimed.parts)
        if claimed.split > 1:
            set_count(play, who, SPLIT, claimed.split)


def give_back(play: Transaction, who: Combatant) -> None:
    """Returns one part of the ordinary action."""
    set_count(play, who, USED, play.count(who, USED) - 1)


def settle_loss(play: Transaction, who: Combatant) -> None:
    """At the end of their turn: an action that was lost stays lost for the rest of the round."""
    if play.current(who).action_lost:
        set_count(play, who, USED, max(1, play.count(who, SPLIT), play.count(who, USED)))
        set_count(play, who, KEPT, 0)
        play.update(who, action_lost=False)


def lose_extras(play: Transaction, who: Combatant) -> None:
    """Takes the round's extra actions, and any that they may yet gain."""
    set_count(play, who, EXTRAS_USED, ALL_EXTRAS)


def set_count(play: Transaction, who: Combatant, name: str, number: int) -> None:
    counts = {other: value for other, value in play.character(who).counts.items() if other != name}
    play.update_character(who, counts={**counts, name: number} if number > 0 else counts)
