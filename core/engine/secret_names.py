"""Keeps secret names out of what the Storyteller typed: the names of zones and of own effects."""

import re

from core.engine.play import Play
from core.model.names import LONGEST_NAME
from core.model.records import Character

SOMEONE = "Someone"
POSSESSIVE = r"(?=['’]s?(?!\w))"
SMALL_WORDS = frozenset({"the", "of", "and", "in", "with", "from", "von", "van", "del"})


def masked(play: Play, text: str) -> str:
    stand_ins = play.remember("stand-ins", lambda: _stand_ins(play))
    found = sorted((name for name in stand_ins if name in text.lower()), key=len, reverse=True)
    if not found:
        return text
    pattern = "|".join(f"({re.escape(name)}){stand_ins[name][1]}" for name in found)
    return re.sub(
        rf"(?<!\w)(?:{pattern})(?!\w)",
        lambda match: stand_ins[found[(match.lastindex or 1) - 1]][0],
        text,
        flags=re.IGNORECASE,
    )


def _parts(name: str) -> list[str]:
    """Each run of words in a name that could stand for it."""
    words = re.sub(r" \d+$", "", name).lower().split()
    runs = [words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
    return [" ".join(run) for run in runs if len("".join(run)) > 2 and SMALL_WORDS.isdisjoint((run[0], run[-1]))]


def _stand_ins(play: Play) -> dict[str, tuple[str, str]]:
    """Each secret name or part of one, with what the players read instead, and a pattern for what must follow it.

    One word of a hidden combatant's name counts only as an owner: "Ramp guard" must not turn the Ramp into Someone.
    """
    seen = {who.character for who in play.combatants if not who.hidden}
    known = {part for sheet in play.all(Character) if sheet.id in seen for part in _parts(sheet.public or sheet.name)}
    parts: dict[str, tuple[str, str]] = {}
    whole: dict[str, tuple[str, str]] = {}
    for sheet in play.all(Character):
        if sheet.public or sheet.id not in seen:
            instead, own = sheet.public if sheet.id in seen else SOMEONE, _parts(sheet.name)
            for part in set(own) - known:
                telling = sheet.public or " " in part or len(own) == 1
                if telling or part not in parts:
                    parts[part] = instead, "" if telling else POSSESSIVE
            whole |= {name.lower(): (instead, "") for name in (sheet.name, sheet.name[: LONGEST_NAME // 2])}
    return parts | whole
