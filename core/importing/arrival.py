"""What an import has found, and the command that brings it in."""

from typing import NamedTuple

from core.commands import Bring, Command, SaveCard
from core.commands.cards import keep
from core.engine.play import Play
from core.model.names import key, listed
from core.model.records import Character, Effect, OwnCard

SHOWN_NAMES = 5


class Found(NamedTuple):
    """`source` says what the input was taken for. An effect's `host` is a position in `characters`."""

    source: str
    characters: tuple[Character, ...]
    effects: tuple[Effect, ...] = ()
    cards: tuple[OwnCard, ...] = ()

    def clash(self, play: Play) -> str:
        known = {key(one.name) for one in play.all(Character)}
        names = list(dict.fromkeys(one.name for one in self.characters if key(one.name) in known))
        if len(names) > SHOWN_NAMES:
            names[SHOWN_NAMES - 1 :] = [f"{len(names) - SHOWN_NAMES + 1} more"]
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} already in this chronicle." if names else ""


class Arrive(Command):
    """Somebody who is updated keeps the effects that they have here."""

    found: Found
    update: bool = False
    players: bool = False

    def run(self, play: Play) -> None:
        self._add_cards(play)
        before = {one.id for one in play.all(Character)}
        Bring(tuple(one.but(pc=one.pc or self.players) for one in self.found.characters), self.update).run(play)
        names, ids = play.data["names"], {one.name: one.id for one in play.all(Character)}
        assert isinstance(names, list)
        for effect in self.found.effects:
            if (host := ids[names[effect.host]]) not in before:
                play.put(_unlinked(effect).but(id=play.new_id(), host=host))

    def _add_cards(self, play: Play) -> None:
        """Cards may name each other, so all are in place before any is checked."""
        missing = [one.entry for one in self.found.cards if play.library.find(one.card) is None]
        here = {one.card: one.entry for one in play.all(OwnCard)}
        for one in self.found.cards:
            if one.entry not in missing and here.get(one.card) != one.entry:
                play.say("This chronicle's own ", play.card(one.card), " is used, not the file's.")
        for entry in missing:
            keep(play, entry)
        for entry in missing:
            SaveCard(entry).run(play)


def _unlinked(effect: Effect) -> Effect:
    """Without the ids of another chronicle. What waited for somebody's turn there lasts one turn here."""
    timer = effect.timer
    if timer and timer.who is not None:
        timer = timer.but(kind="turns", left=1, who=None)
    return effect.but(source=None, by=None, spared=(), ties=tuple(tie for tie in effect.ties if not tie), timer=timer)
