"""Who is in the scene."""

import re
from collections.abc import Mapping

from core.commands.base import Command, Ref
from core.commands.disposable_characters import is_disposable
from core.commands.sheets import write_entries
from core.engine.effects import effects, events
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import order, rounds
from core.engine.values import sheet_validation
from core.errors import BadInput
from core.model.records import Character, Combatant, Effect, Group, Scene
from core.model.state import Span
from core.text.checks import checked_name, whole_number
from core.text.english import joined_with_commas
from core.text.matching import LONGEST_NAME, name_key, pick

MOST_COPIES = 200
MOST_COMBATANTS = 1000


def free_name(play: GameState, name: str) -> str:
    name = checked_name(name)
    if name_key(name) in roster.taken_names(play):
        raise BadInput(f"The name “{name}” is taken.")
    return name


def new_names(play: Transaction, name: str, count: int, numbered: bool, taken: set[str] | None = None) -> list[str]:
    """A name that has had numbered copies takes the next number, never a used one."""
    taken = roster.taken_names(play) if taken is None else taken
    last = play.chronicle.numbered.get(name_key(name))
    if not numbered and last is None and name_key(name) not in taken:
        return [name]
    number = last or int(name_key(name) in taken and not numbered)
    names: list[str] = []
    while len(names) < count:
        number += 1
        if name_key(candidate := f"{name[: LONGEST_NAME - 5]} {number}") not in taken:
            names.append(candidate)
    play.update(play.chronicle, numbered={**play.chronicle.numbered, name_key(name): number})
    return names


def enter(play: Transaction, character: Character, **fields: object) -> Combatant:
    if len(play.combatants) >= MOST_COMBATANTS:
        raise BadInput(f"A scene holds {MOST_COMBATANTS} combatants at most.")
    if any(character.id in one.characters for one in play.scene.reserves):
        rest = [
            one.replace(characters=tuple(other for other in one.characters if other != character.id))
            for one in play.scene.reserves
        ]
        play.update(play.scene, reserves=tuple(one for one in rest if one.characters))
    who = Combatant(id=play.new_id(), scene=play.scene.id, character=character.id, hidden=character.left_hidden)
    play.update(character, left_hidden=False)
    return play.put(who.replace(**fields))


def entry_name(typed: str) -> str:
    name = checked_name(typed)
    if name_key(name) == roster.WHOLE_SCENE:
        raise BadInput(f"“{name}” means the whole scene, so it cannot be a name.")
    return name


def admit(
    play: Transaction,
    name: str,
    characters: list[Character],
    grouped: bool,
    entries: Mapping[str, str | int],
    **fields: object,
) -> list[Combatant]:
    group = None
    if grouped and len(characters) > 1:
        span = f"{characters[0].name}–{characters[-1].name.split()[-1]}"
        label = name if name_key(name) not in roster.taken_names(play) else span
        group = play.put(Group(id=play.new_id(), scene=play.scene.id, name=label)).id
    added = [enter(play, character, group=group, **fields) for character in characters]
    for who in added:
        write_entries(play, who, entries)
    play.log(added, " join the scene." if len(added) > 1 else " joins the scene.")
    rounds.join(play, list(dict.fromkeys(order.slot_id(who) for who in added)))
    return added


def offstage(play: GameState) -> list[Character]:
    here = {who.character for who in play.combatants}
    return [character for character in play.all(Character) if character.id not in here]


class AddCombatants(Command):
    """A member of the cast who is not in this scene is brought in as they are."""

    name: str
    count: int = 1
    pc: bool = False
    entries: Mapping[str, str | int] = {}
    group: bool = False

    def run(self, play: Transaction) -> None:
        name = entry_name(self.name)
        count = whole_number(self.count, "The number of copies", 1, MOST_COPIES)
        numbered = count > 1
        returning = [] if numbered else [one for one in offstage(play) if name_key(one.name) == name_key(name)]
        names = [] if returning else new_names(play, name, count, numbered)
        characters = returning or [play.put(Character(id=play.new_id(), name=one, pc=self.pc)) for one in names]
        added = admit(play, name, characters, self.group, {**({"pc": "yes"} if self.pc else {}), **self.entries})
        if returning and not returning[0].pc:
            play.log(added, " is back from the cast, as they left.")
        play.data["names"] = [play.name(who) for who in added]


def unhurt_copy(play: Transaction, sheet: Character) -> Character:
    (name,) = new_names(play, re.sub(r" \d+$", "", sheet.name), 1, numbered=False)
    fresh = {"wounds": (), "status": "", "points": {}, "exposures": {}, "counts": {}}
    return play.put(sheet_validation.mended(sheet, play.rules).replace(id=play.new_id(), name=name, **fresh))


class DuplicateCombatant(Command):
    """An unhurt copy, in the same zone and group."""

    who: Ref

    def run(self, play: Transaction) -> None:
        original = roster.find_combatants(play, [self.who])[-1]
        copy = unhurt_copy(play, play.character(original))
        in_order = ("initiative", "initiative_change", "tiebreak") if original.group else ()
        shared = {name: getattr(original, name) for name in in_order}
        who = enter(play, copy, zone=original.zone, group=original.group, hidden=original.hidden, **shared)
        play.log(who, " joins the scene.")
        rounds.join(play, [] if who.group else [order.slot_id(who)])


def leave(play: Transaction, who: Combatant) -> None:
    """Takes a combatant out of their scene. Whoever has anything of their own stays in the cast."""
    if who.scene == play.scene.id:
        events.announce(play, who, "left")
    disposable = is_disposable(play, who)
    for effect in play.where(Effect, "waits_for", who.id):
        effects.end(play, effect)
    play.delete(who)
    others, sheet = play.all(Combatant), play.character(who)
    if who.group and all(other.group != who.group for other in others):
        play.drop(play.get(Group, who.group))
    is_waiting = any(sheet.id in one.characters for scene in play.all(Scene) for one in scene.reserves)
    if disposable and not is_waiting and all(other.character != who.character for other in others):
        play.delete(sheet)
    elif not is_waiting and all(other.character != who.character for other in others):
        play.update(sheet, left_hidden=who.hidden)


def take_out(play: Transaction, leaving: list[Combatant]) -> None:
    waiting = [slot.id for slot in rounds.upcoming(play)] if play.fight else []
    for who in leaving:
        leave(play, who)
    if play.fight and not play.combatants:
        rounds.stop(play)
    elif play.fight:
        order.roll_missing(play)
        if order.active(play) is None:
            play.update(play.fight, late=tuple(one for one in play.fight.late if one not in waiting))
            rounds.resume(play)


class RemoveCombatants(Command):
    who: tuple[Ref, ...]

    def run(self, play: Transaction) -> None:
        leaving = roster.find_combatants(play, self.who)
        play.log(leaving, " leave the scene." if len(leaving) > 1 else " leaves the scene.")
        sheets = [play.character(who) for who in leaving]
        told = len(play.lines)
        take_out(play, leaving)
        play.lines[told - 1] += (Span(_whereabouts(play, sheets)),)


def _whereabouts(play: GameState, sheets: list[Character]) -> str:
    kept = [sheet.name for sheet in sheets if play.find(Character, sheet.id)]
    if not kept:
        return " With nothing of their own to keep, they leave the cast too."
    if len(kept) == len(sheets):
        return " They stay in the cast: open Cast to bring them back."
    names = kept if len(kept) <= 6 else [*kept[:5], f"{len(kept) - 5} more"]
    return (
        f" The cast keeps {joined_with_commas(names)}: open Cast to bring them back. The rest had nothing of their own."
    )


class ForgetCharacter(Command):
    """Drops somebody who is in no scene from the cast."""

    name: str

    def run(self, play: Transaction) -> None:
        character = pick(self.name, [(one.name, one) for one in play.all(Character)], "member of the cast")
        if any(who.character == character.id for who in play.all(Combatant)):
            raise BadInput(f"{character.name} is still in a scene. Remove them from it first.")
        play.log(Span(character.name, strong=True), " leaves the cast.")
        play.delete(character)


class RenameCombatant(Command):
    who: Ref
    name: str

    def run(self, play: Transaction) -> None:
        found = roster.find_combatants(play, [self.who])
        whole_group = found[0].group if len(found) > 1 or self.who == found[0].group else None
        record = play.find(Group, whole_group) or play.character(found[0])
        name = checked_name(self.name) if name_key(self.name) == name_key(record.name) else free_name(play, self.name)
        play.update(record, name=name)
        play.log(f"{record.name} is now called ", Span(name, strong=True), ".")


class SplitOff(Command):
    """Gives members of a group rows of their own."""

    who: tuple[Ref, ...]

    def run(self, play: Transaction) -> None:
        for who in roster.find_combatants(play, self.who):
            if who.group is None:
                raise BadInput(f"{play.name(who)} is not in a group.")
            play.update(who, group=None, tiebreak=who.tiebreak - who.id * 1e-9)
            rounds.carry_over(play, str(who.group), str(who.id))
            play.log(who, " acts alone from now on.")
            if not roster.members(play, who.group):
                play.drop(play.get(Group, who.group))
                if play.fight and play.fight.active == str(who.group):
                    rounds.give_way(play)
