"""Turns what the table reports, or the program's own dice, into the result of a pool."""

from core.dice.sources import MOST_SUCCESSES, ReportedResult, Throw, TypedFaces
from core.engine.effects import active_effects
from core.engine.procedures import trait_questions
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Rolled, Speech, Transaction
from core.engine.values import derive, points, pools
from core.engine.values.parts import Circumstances, Pool
from core.errors import BadInput
from core.model.records import Combatant
from core.model.state import plain_text
from core.text.checks import whole_number
from core.text.english import counted


def asks(play: GameState, who: Combatant) -> bool:
    """Whether this combatant's rolls wait for real dice."""
    return (
        play.preview
        or not play.rules.has_dice
        or play.option("ask-players" if play.sheet(who).pc else "ask-storyteller")
    )


def result_text(throw: Throw, words: tuple[str, str] = ("success", "successes")) -> str:
    text = counted(throw.successes, *words) if throw.successes else throw.outcome
    text += ", exceptional" if throw.outcome == "exceptional" else ""
    return text + (f" ({' '.join(map(str, throw.faces))})" if throw.faces else "")


def _read_typed(play: GameState, pool: Pool, faces: tuple[int, ...]) -> Throw:
    for face in faces:
        whole_number(face, "A die", 1, 10)
    typed = TypedFaces(faces)
    throw = play.rules.read_faces(play, pool, typed)
    if typed.wanted == len(faces) and not pool.size_unknown:
        return throw
    if pool.size_unknown:
        # Nobody here knows the size of the pool, so find the one that these faces complete.
        for size in range(len(faces), -1, -1):
            typed = TypedFaces(faces)
            throw = play.rules.read_faces(play, pool.resized(size), typed)
            if typed.wanted == len(faces):
                return throw
        raise BadInput("These faces make no whole roll. Give the first throw, and then the rerolls.")
    raise BadInput(
        f"This roll of {play.rules.size_text(pool)} takes {counted(typed.wanted, 'face')}, rerolls last; "
        f"{len(faces)} {'was' if len(faces) == 1 else 'were'} given."
    )


def require_traits(play: Transaction, who: Combatant | None, pool: Pool, result: ReportedResult) -> None:
    """A count of successes needs no sheet. Faces need what scores them, and the program's dice need the pool too."""
    if result.faces:
        missing = pools.missing_traits(play, who, pool.difficulty, pool.automatic)
        trait_questions.require(play, missing, "Scoring these faces", ", or give the successes")
    elif result.successes is None:
        missing = pools.missing_traits(play, who, pool.dice, pool.difficulty, pool.automatic)
        trait_questions.require(play, missing, "This roll", ", or give the successes")


def _described(play: GameState, pool: Pool, result: ReportedResult) -> str:
    """A pool in the log. What was guessed is left out, or marked if the Storyteller had it rolled anyway."""
    size = play.rules.size_text(pool)
    if pool.rests_on_a_guess and result.successes is None and not result.faces and "automatic" not in pool.tags:
        return f"{pool.name} (assumed {size})"
    if result.faces and pool.difficulty and pool.rests_on_a_guess:
        guessed = pool.difficulty_guessed or pool.automatic_guessed
        return f"{pool.name} (at {'an assumed ' if guessed else ''}{pool.difficulty.total})"
    if pool.rests_on_a_guess:
        return pool.name
    if pool.difficulty:
        # Nothing on a row or a power's card shows this part.
        size += "".join(f", with {one.label}" for one in pool.difficulty.parts if one.key == "untrained" and one.on)
    return size if pool.name.isdigit() else f"{pool.name} ({size})"


def throw(play: Transaction, who: Combatant | None, pool: Pool, result: ReportedResult, *about: Speech) -> Throw:
    """Pays for the roll, reads it, logs it and runs what a botch sets off."""
    if pool.barred and not pool.size_unknown:
        play.refuse_unless_forced(pool.barred)
    if "automatic" not in pool.tags:
        require_traits(play, who, pool, result)
    if who and "willpower" in pool.tags:
        points.spend(play, who, "willpower", 1)
        play.rules.spent_on_a_roll(play, who)
    if "automatic" in pool.tags:
        thrown = play.rules.without_rolling(play, pool)
    elif result.faces:
        thrown = _read_typed(play, pool, result.faces)
    elif result.successes is not None:
        successes = whole_number(result.successes, "Successes", 0, MOST_SUCCESSES)
        thrown = play.rules.outcome_from_count(play, pool, successes, result.botched)
    else:
        thrown = play.rules.read_faces(play, pool, play.dice)
    as_rolled, thrown = thrown, play.rules.amend_throw(pool, thrown)
    if pool.flagged and "rolls-fail" in pool.flags:
        thrown = Throw(0, "dramatic failure" if "failure-is-dramatic" in pool.flags else "failure", thrown.faces)
    told = ""
    if not play.is_silent:
        added = 0 if result.successes is None or result.faces else as_rolled.successes - result.successes
        worked_out = f" ({result.successes} + {added} automatic)" if added > 0 else ""
        play.log(
            *((who, " rolls ") if who else ("Rolled ",)),
            _described(play, pool, result),
            *about,
            f": {result_text(thrown, play.rules.success_words)}{worked_out}.",
        )
        told = plain_text(play.lines[-1])
    play.rolled.append(Rolled(who.id if who else None, thrown, told, pool))
    if who:
        _run_triggers(play, who, pool, as_rolled.successes, ("rolled", "botch") if thrown.botched else ("rolled",))
    return thrown


def _run_triggers(play: Transaction, who: Combatant, pool: Pool, successes: int, events: tuple[str, ...]) -> None:
    if play.cached_for(who, active_effects.awaited_events).isdisjoint(events):
        return
    roll = Circumstances(pool.tags, pool.traits)
    due = [
        (frame, trigger)
        for active in active_effects.modifier_sources(play, who)
        for trigger in active.card.rules.trigger
        if trigger.on in events
        and derive.conditions_met(play, frame := active.frame.replace(successes=successes), trigger.when, roll)
    ]
    for frame, trigger in due:
        play.run_steps(frame, trigger.steps)


def report(play: Transaction, pool: Pool, thrown: Throw | None = None) -> None:
    """Adds a pool's numbers, and its result, to the command's reply."""
    if play.is_silent:
        return
    odds = play.rules.odds(play, pool)
    if play.rules.has_dice:
        play.data.update(dice=pool.dice.total, chance=round(odds.success, 6))
    else:
        play.data.update(modifier=pool.dice.total)
    if pool.difficulty:
        play.data.update(difficulty=pool.difficulty.total, botch=round(odds.others.get("botch", 0), 6))
    if thrown:
        play.data.update(successes=thrown.successes, outcome=thrown.outcome, faces=list(thrown.faces))
