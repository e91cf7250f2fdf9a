"""The typed lines of this game."""

from core import commands as c
from core.commands.lines import Verb
from core.commands.words import Words
from core.model.errors import BadInput
from core.model.names import pick
from core.rulesets.vtm.experience import Award, Raise
from core.rulesets.vtm.feeding import Feed, GainBlood, Give
from core.rulesets.vtm.spending import SpendBlood

RESOURCES = [("blood", "blood"), ("willpower", "willpower"), ("wp", "willpower"), ("xp", "xp"), ("experience", "xp")]


def _spend(words: Words) -> c.Command:
    who, amount, resource = words.who(), words.word("amount"), pick(words.word("resource"), RESOURCES, "resource")
    if resource == "xp":
        raise BadInput("Experience is spent with “raise NAME TRAIT”.")
    if not words.keyword("on"):
        return c.Spend(who, amount, resource)
    if resource == "willpower":
        words.expect("wounds")
        return c.Batch((c.Spend(who, amount, resource), c.Apply("vtm/grit", who)))
    use, acting = words.word("use"), bool(words.flag("acting"))
    return c.Batch(tuple(SpendBlood(one, amount, use, acting) for one in who))


def _gain(words: Words) -> c.Command:
    who, amount, resource = words.who(), words.word("amount"), pick(words.word("resource"), RESOURCES, "resource")
    if resource == "blood":
        return GainBlood(who, amount)
    if resource != "xp":
        return c.Gain(who, amount, resource)
    return Award(who, amount, " ".join(words.rest()) if words.keyword("for") else "Awarded")


def _feed(words: Words) -> c.Command:
    who, amount = words.word("name"), words.word("amount")
    words.keyword("blood")
    words.expect("from")
    return Feed(who, amount, words.word("vessel"))


def _give(words: Words) -> c.Command:
    who, amount = words.word("name"), words.word("amount")
    words.keyword("blood")
    words.expect("to")
    return Give(who, amount, words.word("other name"))


def _use(words: Words) -> c.Command:
    result, difficulty = words.result(), words.number("difficulty", 2, 10)
    tags = tuple(tag for tag in ("willpower", "specialty") if words.flag(tag))
    who, name = words.word("name"), [words.word("power")]
    while len(words) and words.peek() != "on":
        name.append(words.word(""))
    targets = words.who() if words.keyword("on") else ()
    return c.Use(who, " ".join(name), targets, words.settings(), result, difficulty, tags)


def _check(card: str, param: str) -> Verb:
    def read(words: Words) -> c.Command:
        who, cause = words.who(), words.optional()
        # A new cause brings its own difficulty, whatever was set by hand for the last one.
        named = {param: cause, "difficulty": "0"} if cause else {}
        return c.Apply(f"vtm/resisting-{card}", who, {**named, **words.settings()})

    return Verb(f"{card} WHO [{param.upper()}] [difficulty=N]", read)


VERBS = {
    "spend": Verb(
        "spend WHO N blood [on healing|aggravated|strength|dexterity|stamina|blush] [acting]"
        " | spend WHO N willpower [on wounds]",
        _spend,
    ),
    "gain": Verb("gain WHO N willpower|blood|xp [for REASON]", _gain),
    "feed": Verb("feed NAME N from VESSEL", _feed),
    "give": Verb("give NAME N to OTHER", _give),
    "blush": Verb("blush NAME", lambda words: SpendBlood(words.word("name"), 0, "blush")),
    "raise": Verb(
        "raise NAME TRAIT", lambda words: Raise(words.word("name"), " ".join([words.word("trait"), *words.rest()]))
    ),
    "use": Verb("use NAME POWER [on WHO] [successes=N|dice=…] [parameter=value…]", _use),
    "aim": Verb("aim WHO", lambda words: c.Apply("vtm/aiming", words.who())),
    "yield": Verb("yield NAME", lambda words: c.Hold(words.word("name"))),
    "frenzy": _check("frenzy", "cause"),
    "rotschreck": _check("rotschreck", "cause"),
}
