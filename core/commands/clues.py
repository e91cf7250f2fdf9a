"""Clues, and showing or dropping a clue or progress by its title."""

from typing import Literal, get_args

from core.commands.base import Command, Ref, ReportedResult, result_of
from core.commands.dice import Roll
from core.commands.progress import DropProgress, ShowProgress
from core.engine.procedures import rolls
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import clues, journal, progress
from core.engine.story.clues import Investigation
from core.engine.values import roll_tags
from core.engine.values.parts import PoolRequest
from core.errors import BadInput
from core.model.progress import MOST_ELEMENTS, Clue, ClueState, Progress
from core.model.state import Span
from core.text.checks import checked_name, checked_text, whole_number
from core.text.english import counted, signed
from core.text.matching import name_key, pick

STATES: tuple[ClueState, ...] = get_args(ClueState)
MOST_NEEDED = 99


def _named(play: GameState, name: str) -> Clue | None:
    return next((one for one in clues.of_the_case(play) if name_key(one.name) == name_key(name)), None)


def _investigation(play: GameState) -> Investigation:
    if (rules := play.rules.investigation()) is None:
        raise BadInput(f"{play.rules.name} has no rules for finding or spending clues. Note them by hand.")
    return rules


class WriteClue(Command):
    """A new clue, or changes to `clue`. What is None stays as it is."""

    name: str
    clue: int | None = None
    elements: int | str | None = None
    state: str | None = None
    note: str | None = None
    shown: bool | None = None

    def run(self, play: Transaction) -> None:
        name = checked_name(self.name)
        if (twin := _named(play, name)) and twin.id != self.clue:
            if self.clue is not None or (self.elements, self.state, self.note, self.shown) == (None,) * 4:
                raise BadInput(f"There is already a clue called “{twin.name}”.")
            clue = twin
        else:
            clue = Clue(id=play.new_id(), name=name) if self.clue is None else play.get(Clue, self.clue)
            clue = clue.replace(name=name)
        if self.elements is not None:
            clue = clue.replace(elements=whole_number(self.elements, "Elements", 0, MOST_ELEMENTS))
        if self.state is not None:
            clue = clue.replace(state=pick(self.state, [(one, one) for one in STATES], "state of a clue"))
        if self.note is not None:
            clue = clue.replace(note=checked_text(self.note))
        play.put(clue)
        play.log("Clue: ", Span(clue.name, strong=True), f", {clues.summary(clue)}.")
        play.data["elements"] = clue.elements
        if self.shown not in (None, clue.shown):
            ShowClue(clue=clue.id, shown=not clue.shown).run(play)


class ShowClue(Command):
    clue: Ref
    shown: bool = True

    def run(self, play: Transaction) -> None:
        clue = clues.find(play, self.clue)
        play.update(clue, shown=self.shown, found=clue.found or self.shown)
        play.log(f"Clue {'shown to' if self.shown else 'hidden from'} the players: ", Span(clue.name, strong=True), ".")
        if self.shown and not clue.found:
            journal.note(play, f"Clue shown to the players: {clue.name}.")


class DropClue(Command):
    clue: Ref

    def run(self, play: Transaction) -> None:
        play.drop(clue := clues.find(play, self.clue))
        play.log("The clue ", Span(clue.name, strong=True), " is removed.")


class FindClue(Command):
    """Rolls for a new clue, or for one that the Storyteller has ready."""

    name: str
    who: Ref
    request: PoolRequest = progress.NO_CHANGES
    result: ReportedResult | str = ReportedResult()

    def run(self, play: Transaction) -> None:
        rules, who, name = _investigation(play), roster.find_combatant(play, self.who), checked_name(self.name)
        clue = _named(play, name) or Clue(id=play.new_id(), name=name)
        if clue.skill:
            play.refuse_unless_forced(f"“{clue.name}” has been rolled for, and a clue takes one roll.")
        tags = frozenset(roll_tags.named(play, tag) for tag in self.request.tags)
        pool = rules.pool(play, who, self.request._replace(terms=self.request.terms or rules.usual_pool, tags=tags))
        thrown = rolls.throw(play, who, pool, result_of(self.result), " for a clue")
        clue = play.put(rules.found(play, who, clue.replace(found=True), pool, thrown))
        play.log(who, " finds ", Span(clue.name, strong=True), f": {clues.summary(clue)}.")
        journal.note(play, who, f" found a clue: {clue.name}.")
        rolls.report(play, pool, thrown)
        play.data.update(elements=clue.elements, state=clue.state)


class TapClues(Command):
    """Spends an element for each time that a clue is named, on a roll that `who` is about to make."""

    who: Ref
    clues: tuple[Ref, ...]

    def run(self, play: Transaction) -> None:
        rules, who = _investigation(play), roster.find_combatant(play, self.who)
        spent = [clues.find(play, ref) for ref in self.clues]
        if not spent:
            raise BadInput("No clue was named.")
        for clue in spent:
            if spent.count(clue) > clue.elements:
                raise BadInput(f"“{clue.name}” has {counted(clue.elements, 'element')} left.")
        rules.check_spending(play, who, spent)
        dice = rules.dice_from(spent)
        for clue in spent:
            play.update(clue, elements=clue.elements - spent.count(clue))
        unit = "die" if abs(dice) == 1 else "dice"
        play.log(who, f" spends {counted(len(spent), 'element')}: {signed(dice)} {unit} on the roll.")
        play.data["bonus"] = dice


class RollWithClues(Command):
    """Spends the elements, and makes the roll that they help."""

    who: Ref
    clues: tuple[Ref, ...]
    request: PoolRequest = progress.NO_CHANGES
    result: ReportedResult | str = ReportedResult()

    def run(self, play: Transaction) -> None:
        request = _investigation(play).helped(self.request, [clues.find(play, ref) for ref in self.clues])
        TapClues(who=self.who, clues=self.clues).run(play)
        Roll(who=self.who, request=request, result=self.result).run(play)


class SolveCase(Command):
    """Closes the clues that the characters hold. Those that they never found stay."""

    needed: int | str

    def run(self, play: Transaction) -> None:
        _investigation(play)
        needed = whole_number(self.needed, "The clues needed", 1, MOST_NEEDED)
        found = [clue for clue in clues.of_the_case(play) if clue.found]
        held = [clue for clue in found if clue.state != "incomplete"]
        if not held:
            raise BadInput("The characters hold no complete clue. Reveal or find one first.")
        cost, elements = min(needed, len(held)), sum(clue.elements for clue in held)
        if elements < cost:
            play.refuse_unless_forced(f"Solving it takes {counted(cost, 'element')}, and their clues have {elements}.")
        for clue in found:
            play.update(clue, closed=True, shown=False)
        missing = needed - cost
        told = f"The case is solved with {counted(len(held), 'clue')}"
        told += f" and {counted(missing, 'complication')}." if missing else "."
        play.log(told)
        journal.note(play, told)
        play.data["complications"] = missing


class ByTitle(Command):
    """Shows, hides or drops the clue or the progress that has this title."""

    name: str
    do: Literal["reveal", "conceal", "discard"] = "reveal"

    def run(self, play: Transaction) -> None:
        listed: list[Clue | Progress] = [*progress.listed(play), *clues.of_the_case(play)]
        shown = self.do == "reveal"
        # Of two with one title, it means the later one that this would change.
        listed.sort(key=lambda one: self.do == "discard" or one.shown != shown)
        found = pick(self.name, {one.name: one for one in listed}.items(), "clue or progress")
        command: Command
        if isinstance(found, Clue):
            command = DropClue(clue=found.id) if self.do == "discard" else ShowClue(clue=found.id, shown=shown)
        elif self.do == "discard":
            command = DropProgress(progress=found.id)
        else:
            command = ShowProgress(progress=found.id, shown=shown)
        command.run(play)
