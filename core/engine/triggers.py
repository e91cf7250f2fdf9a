"""Finds the triggers that an event sets off, and runs them."""

from collections.abc import Iterable

from core.engine import bearing, derive, health, steps
from core.engine.bearing import Active
from core.engine.play import Play
from core.model.records import Combatant, Frame
from core.packs.cards import Card
from core.packs.rules import Event, Trigger

Due = list[tuple[Frame, Trigger]]


def of_card(play: Play, card: Card, frame: Frame, event: Event, whole: bool = False) -> Due:
    return [
        (frame, trigger)
        for trigger in card.rules.trigger
        if trigger.on == event and trigger.whole == whole and derive.holds(play, frame, trigger.when)
    ]


def ticking(play: Play, who: Combatant) -> list[Active]:
    return [] if health.gone(play, who) else [active for active in bearing.running(play, who) if not active.paused]


def run(play: Play, due: Iterable[tuple[Frame, Trigger]]) -> None:
    """Conditions are read before any step runs, so that one trigger does not set off the next."""
    for frame, trigger in list(due):
        who = play.find(Combatant, frame.who)
        if who is None or trigger.on in ("end", "expire") or not health.gone(play, who):
            steps.run(play, frame, trigger.steps)


def fire(play: Play, who: Combatant, *events: Event) -> None:
    actives = ticking(play, who)
    due = [one for active in actives for event in events for one in of_card(play, active.card, active.frame, event)]
    run(play, sorted(due, key=lambda one: one[1].order))
