"""The counters that this game's rules keep. They are found in whatever letter case they were typed."""

from core.engine.play import Play
from core.model.names import key
from core.model.records import Combatant, Counter


def _spelling(play: Play, who: Combatant, name: str) -> str:
    return next((other for other in play.sheet(who).counters if key(other) == key(name)), name)


def read(play: Play, who: Combatant, name: str) -> Counter | None:
    return play.sheet(who).counters.get(_spelling(play, who, name))


def write(play: Play, who: Combatant, name: str, counter: Counter | None) -> None:
    changed = {**play.sheet(who).counters, _spelling(play, who, name): counter}
    play.edit(who, counters={other: one for other, one in changed.items() if one is not None})
