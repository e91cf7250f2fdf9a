"""Ready-made characters, from a file or the library, enter the scene."""

from core.commands.base import Command
from core.commands.cast import MOST_COPIES, admit, enter, entry_name, new_names
from core.engine import order, turns
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.names import key, whole_number
from core.model.records import Character

# What has happened to someone in this chronicle, which a newer sheet does not take away.
LIVED = ("name", "wounds", "status", "points", "exposures", "counts", "ledger")


class Bring(Command):
    """Adds copies. With `update`, someone of the same name takes the new sheet instead."""

    characters: tuple[Character, ...]
    update: bool = False
    count: int = 1
    group: bool = False

    def run(self, play: Play) -> None:
        if not self.characters:
            raise BadInput("There is nobody to bring in.")
        count = whole_number(self.count, "The number of copies", 1, MOST_COPIES)
        known = {key(one.name): one for one in play.all(Character)} if self.update else {}
        brought: list[str] = []
        for template in self.characters:
            name = entry_name(template.name)
            if old := known.pop(key(name), None):
                brought.append(_update(play, old, template))
                continue
            copies = [_copy(play, template, one) for one in new_names(play, name, count, count > 1)]
            brought += [play.name(who) for who in admit(play, name, copies, self.group, {})]
        play.data["names"] = brought


def _copy(play: Play, template: Character, name: str) -> Character:
    """Wounds get new ids, since those of another chronicle may be taken here."""
    wounds = tuple(wound.but(id=play.new_id(), blow=0, worsened=()) for wound in template.wounds)
    return play.put(template.but(id=play.new_id(), name=name, wounds=wounds))


def _update(play: Play, old: Character, template: Character) -> str:
    notes = old.notes if template.notes in old.notes else "\n\n".join(filter(None, (old.notes, template.notes)))
    merged = {
        name: {**getattr(old, name), **getattr(template, name)}
        for name in ("traits", "words", "pools", "counters", "weapons")
    }
    merged |= {name: getattr(template, name) or getattr(old, name) for name in ("motive", "secret", "public")}
    kept = {name: getattr(old, name) for name in (*LIVED, "ready", "worn", "immunities") if getattr(old, name)}
    new = play.put(template.but(id=old.id, pc=old.pc or template.pc, notes=notes, **merged, **kept))
    here = next((who for who in play.combatants if who.character == old.id), None)
    who = here or enter(play, new)
    play.say(who, "'s sheet is updated.")
    if here is None:
        turns.join(play, [order.slot_id(who)])
    return new.name
