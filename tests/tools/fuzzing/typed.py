"""What is typed: command lines, the add field, searches, and the small fields."""

import random
from collections.abc import Iterator
from functools import partial

from core.chronicle import OpenChronicle
from core.commands import Command, PoolRequest, Roll
from core.commands.generating import Generate
from core.commands.journal import WriteLine
from core.generating import request
from core.views import journal, newcomers, progress, search
from core.views.completion import complete
from core.views.story_search import StoryFinder
from fuzzing.damage import ROOT, Case, garbled

# No scenario has these, and they fit into any.
PLAYED_OUT = ("auto", "auto Ann", "auto Ann,Bo", "forecast fights=1", "forecast fights=2 seed=7")
MOST_FIGHTS = 3
RESULTS = ("3", "0", "b", "dramatic", "8 10 2 4", "d7", "d 0,9;1", "")
HELPERS = ("2, 1", "b 3", "")
POOLS = ("Wits + Strength", "str+2", "4", "Dexterity + Athletics - 1")


def is_done(table: OpenChronicle, command: Command) -> bool:
    """It is undone again, so that the chronicle does not grow."""
    reply = table.do(command)
    assert not reply.changes or table.undo().ok, "It could not be undone."
    return reply.ok


def lines(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """Goes through a scenario, trying damaged copies of each line before the line itself."""
    scripts = [path.read_text("utf-8") for path in sorted((ROOT / "tests/scenarios").glob("*.scenario"))]
    scripts = [script for script in scripts if f"ruleset: {table.ruleset}" in script]

    def attempt(line: str) -> bool:
        complete.complete(table, line)
        preview = table.preview(line)
        # Damage to "fights=1" can leave a forecast of hundreds.
        return preview.ok and (preview.data.get("fights", 0) > MOST_FIGHTS or table.do(line).ok)

    while True:
        typed = [line for line in chance.choice(scripts).splitlines() if line.partition(" ")[0] in table.verbs]
        good = [line.partition(" =>")[0] for line in typed if not line.startswith("import")]
        for line in chance.sample(PLAYED_OUT, 2):
            good.insert(chance.randrange(min(len(good), 60) + 1), line)
        start = table.position
        for line in good[:60]:
            for case in (*(garbled(line, chance.choice(good), chance) for _ in range(4)), line):
                yield case, partial(attempt, case)
        while table.position > start:
            table.undo()


def generator_words(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """The generator's words, by themselves and as a line of the add field."""
    topics: dict[str, list[str]] = {}
    for name, word in request.vocabulary(table.state).items():
        topics.setdefault(word.topic, []).append(f"{name} {chance.randrange(14)}" if word.topic == "scale" else name)

    def some_words() -> str:
        return " ".join(chance.choice(names) for names in chance.sample(list(topics.values()), chance.randint(1, 3)))

    def attempt(typed: str) -> bool:
        offered = [one.command for one in newcomers.choices(table, typed, player=False)]
        commands = (Generate(words=typed), newcomers.generated(table, typed), offered[0])
        return is_done(table, chance.choice(commands))

    while True:
        case = chance.choice(("{}", "{}", "two {}s", "{} x2 init 9", "Ruiz: {}")).format(some_words())
        case = garbled(case, some_words(), chance) if chance.random() < 0.7 else case
        yield case, partial(attempt, case)


def questions() -> list[str]:
    rows = (ROOT / "tests/questions/table.tsv").read_text("utf-8").splitlines()
    return [row.split("\t")[1] for row in rows if "\t" in row]


def queries(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """A search of the cards and the story. One that finds nothing counts as refused."""
    play, finder = table.state, StoryFinder(table)
    good = [*questions(), *map(play.name, play.combatants)]

    def attempt(typed: str) -> bool:
        search.names_somebody(table, typed)
        search.reads_as_question(typed)
        search.named_in(table, typed)
        return bool([*finder.named(typed), *finder.lines(typed), *(h for h in search.find(table, typed) if h.answer)])

    while True:
        case = garbled(chance.choice(good), chance.choice(good), chance)
        case = case[: chance.choice((len(case), chance.randint(0, len(case))))]
        yield case, partial(attempt, case)


def fields(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """A roll's fields for real dice, helpers and the pool, and the journal's line with its @ names."""
    people = [who.id for who in table.state.combatants]
    names = [table.state.name(who) for who in table.state.combatants]

    def roll(result: str, helpers: str, pool: str) -> bool:
        asked = PoolRequest(progress.read_pool(pool), helpers=progress.read_helpers(helpers)[0])
        return is_done(table, Roll(who=chance.choice(people), request=asked, result=result))

    def jot(line: str) -> bool:
        journal.mention_at_end(table, line)
        return is_done(table, WriteLine(text=line))

    while True:
        typed = [chance.choice(good) for good in (RESULTS, HELPERS, POOLS)]
        at = chance.choice((0, 0, 1, 2))
        typed[at] = garbled(typed[at], " ".join(typed), chance)
        yield typed, partial(roll, *typed)
        line = garbled("@{}'s debt is owed to @{}".format(*chance.sample(names, 2)), "@ @@ a@b", chance)
        yield line, partial(jot, line)
