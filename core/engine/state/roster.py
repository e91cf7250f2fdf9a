"""Finds combatants and places from what a command names: an id from the window, or typed words."""

from collections.abc import Iterable
from typing import TypeVar

from core.engine.state.game_state import GameState
from core.errors import BadInput
from core.model.records import Character, Combatant, Group, Scene, Zone
from core.text.matching import name_key, pick

Ref = int | str
Place = Scene | Zone
WHOLE_SCENE = "scene"
Located = TypeVar("Located", bound=Combatant | Group | Scene | Zone)


def _in_this_scene(play: GameState, found: Located) -> Located:
    """An id can outlive a change of scene, in an open popover for one."""
    record: Combatant | Group | Scene | Zone = found
    if (record.id if isinstance(record, Scene) else record.scene) != play.scene.id:
        name = play.name(record) if isinstance(record, Combatant) else record.name
        raise BadInput(f"{name} is not part of this scene.")
    return found


def members(play: GameState, group: int) -> list[Combatant]:
    return list(play.where(Combatant, "group", group))


def _named(play: GameState) -> list[tuple[str, Combatant | Group]]:
    return [*((play.name(who), who) for who in play.combatants), *((one.name, one) for one in play.in_scene(Group))]


def _unfolded(play: GameState, found: Combatant | Group) -> list[Combatant]:
    return members(play, found.id) if isinstance(found, Group) else [found]


def find_combatants(play: GameState, refs: Iterable[Ref]) -> list[Combatant]:
    """A group's name stands for its members."""
    found: dict[int, Combatant] = {}
    for ref in refs:
        if isinstance(ref, int) and (who := play.find(Combatant, ref)) and who.scene == play.chronicle.scene:
            found[ref] = who
            continue
        if isinstance(ref, int):
            named: Combatant | Group = play.find(Group, ref) or play.get(Combatant, ref)
        else:
            named = pick(ref, _named(play), "combatant")
        found.update((who.id, who) for who in _unfolded(play, _in_this_scene(play, named)))
    if not found:
        raise BadInput("Nobody was named.")
    return list(found.values())


def find_combatant(play: GameState, ref: Ref) -> Combatant:
    first, *others = find_combatants(play, [ref])
    if others:
        raise BadInput(f"That is a group. Name one of them, such as “{play.name(first)}”.")
    return first


def all_places(play: GameState) -> list[Place]:
    return [play.scene, *play.in_scene(Zone)]


def _places(play: GameState) -> list[tuple[str, Place]]:
    return [(WHOLE_SCENE, play.scene), *((zone.name, zone) for zone in play.in_scene(Zone))]


def place(play: GameState, ref: Ref) -> Place:
    if isinstance(ref, int):
        return _in_this_scene(play, play.find(Scene, ref) or play.get(Zone, ref))
    return pick(ref, _places(play), "zone")


def zone(play: GameState, ref: Ref) -> Zone:
    if isinstance(found := place(play, ref), Zone):
        return found
    raise BadInput("That needs a zone, not the whole scene.")


def targets(play: GameState, refs: Iterable[Ref]) -> list[Combatant | Place]:
    found: list[Combatant | Place] = []
    for ref in refs:
        named: Combatant | Group | Place
        if isinstance(ref, int):
            named = play.find(Scene, ref) or play.find(Zone, ref) or play.find(Group, ref) or play.get(Combatant, ref)
        else:
            choices: list[tuple[str, Combatant | Group | Place]] = [*_named(play), *_places(play)]
            named = pick(ref, choices, "combatant or zone")
        _in_this_scene(play, named)
        found += [named] if isinstance(named, Scene | Zone) else _unfolded(play, named)
    if not found:
        raise BadInput("Nobody was named.")
    return list({target.id: target for target in found}.values())


def host_of(target: Combatant | Place) -> int:
    return target.character if isinstance(target, Combatant) else target.id


def target_of(play: GameState, host: int) -> Combatant | Place | None:
    """What an effect's host is in this scene, if it is here."""
    scene = play.chronicle.scene
    if host == scene:
        return play.scene
    found: list[Combatant | Zone | None] = [play.find(Zone, host), *play.where(Combatant, "character", host)]
    return next((target for target in found if target and target.scene == scene), None)


def place_name(found: Place) -> str:
    return found.name if isinstance(found, Zone) else "the scene"


def places_of(play: GameState, who: Combatant) -> list[Place]:
    """The places whose effects reach a combatant."""
    if play.is_deserted:
        return []
    current = play.as_placed(who)
    inside = play.find(Zone, current.zone)
    spared = current.exempt or (inside is not None and inside.sheltered)
    return [*([inside] if inside else []), *([] if spared else [play.scene])]


def reached_by(play: GameState, target: Combatant | Place) -> list[Combatant]:
    if isinstance(target, Combatant):
        return [target]
    return [who for who in play.combatants if any(found.id == target.id for found in places_of(play, who))]


def taken_names(play: GameState) -> set[str]:
    """Keys of the names that a new combatant or zone must not have."""
    names = [name for name, _ in (*_named(play), *_places(play))]
    return {name_key(name) for name in (*names, *(character.name for character in play.all(Character)))}
