"""A forecast in words, and as the fields of a JSON reply."""

from math import ceil

from core.engine.state.game_state import GameState
from core.engine.values import points
from core.forecast import assumptions, garbage, setup
from core.forecast.fight import play_fights
from core.forecast.paper_players import Level
from core.forecast.tally import FighterTally, Tally
from core.text.english import counted

# A mean below this would be shown as 0.0.
LEAST_SPENT = 0.05


def percent(share: float) -> str:
    """What happened at all is never 0%, and what once failed is never 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def margin_text(tally: Tally) -> str:
    return f"± {ceil(tally.margin * 100)}"


def length_text(play: GameState, tally: Tally) -> str:
    median = counted(tally.rounds_at(0.5), play.rules.round_word.lower())
    short, long = tally.rounds_at(0.1), tally.rounds_at(0.9)
    return median if short == long else f"{median}, mostly {short} to {long}"


def deadly_text(tally: Tally) -> str:
    if not tally.deadly:
        return "None of them died"
    return f"Any of them dead or dying: {percent(tally.share(tally.deadly))}"


def spent_text(play: GameState, tally: Tally, person: FighterTally) -> str:
    means = {points.label(play, name): tally.share(total) for name, total in sorted(person.spent.items())}
    return ", ".join(f"{mean:.1f} {label}" for label, mean in means.items() if mean >= LEAST_SPENT)


def fate_text(play: GameState, tally: Tally, person: FighterTally) -> str:
    counts = {"falls": person.falls, "is dead or dying": person.deaths, "flees or yields": person.gives_up}
    told = ", ".join(f"{words} in {percent(tally.share(count))}" for words, count in counts.items() if count)
    spent = spent_text(play, tally, person)
    return f"{person.fighter.name} {told or 'never fell'}{f'; spends {spent}' if spent else ''}."


def forecast(play: GameState, fights: int, seed: int, level: Level) -> tuple[str, dict[str, object]]:
    """Plays the fights in this process."""
    scene = setup.prepare(play, level=level)
    tally = Tally(scene.fighters)
    with garbage.collected_seldom():
        for outcome in play_fights(scene, seed, range(fights)):
            tally.add(outcome)
    assumed = assumptions.listed(play, scene.fighters, level)
    stalemates = tally.share(tally.endings["stalemate"])
    lines = [
        f"The players win {percent(tally.players_win)} {margin_text(tally)} of {counted(fights, 'fight')}"
        + (f", and {percent(stalemates)} are stalemates" if stalemates else "")
        + f". {deadly_text(tally)}.",
        f"It takes {length_text(play, tally)}.",
        *(fate_text(play, tally, person) for person in tally.people),
        *assumed,
    ]
    people = {person.fighter.name: person for person in tally.people}
    return "\n".join(lines), {
        "fights": fights,
        "players_win": tally.players_win,
        "margin": tally.margin,
        "foes_win": tally.share(tally.endings["foes"]),
        "stalemates": stalemates,
        "rounds": tally.rounds_at(0.5),
        "falls": {name: tally.share(person.falls) for name, person in people.items()},
        "dies": {name: tally.share(person.deaths) for name, person in people.items()},
        "gives_up": {name: tally.share(person.gives_up) for name, person in people.items()},
        "spent": {
            name: {resource: tally.share(total) for resource, total in person.spent.items()}
            for name, person in people.items()
        },
        "players": level.name,
        "arms": level.arms,
        "assumed": assumed,
    }
