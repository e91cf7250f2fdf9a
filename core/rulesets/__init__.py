"""What differs between the games."""

from functools import cache

from core.engine.ruleset import Ruleset

NAMES = {"cofd": "Chronicles of Darkness"}


@cache
def load(ruleset_id: str) -> Ruleset:
    """Imports a game only when a chronicle needs it."""
    from core.rulesets.cofd.rules import ChroniclesOfDarkness

    return ChroniclesOfDarkness()
