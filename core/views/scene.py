"""The scene as a whole: its heading, and the chronicle around it."""

from typing import NamedTuple

from core import game_list
from core.chronicle import OpenChronicle
from core.commands.cast import offstage
from core.commands.scenes import in_order
from core.engine.players_screen import visibility
from core.engine.story import journal
from core.engine.turns import order
from core.model.records import Combatant, PendingPrompt

DAY = 86400


class Heading(NamedTuple):
    chronicle: str
    scene: str
    scene_id: int
    # Empty if the scene on the players' screen was deleted.
    players_scene: str
    players_are_here: bool
    game: str
    moment: str
    round_word: str
    declares: bool
    declarations: tuple[str, ...]
    has_dice: bool
    health_resource: str
    has_attacks: bool
    fighting: bool
    first_turn: bool
    active: tuple[int, ...]
    notes: str
    # The game's word for the worst kind of failure.
    botch: str
    session: int
    # The title of the game's form for building a character, if it has one.
    builder: str


def samples() -> dict[str, str]:
    return {sample_id: sample.title for sample_id, sample in game_list.SAMPLES.items()}


def editions() -> dict[str, game_list.Edition]:
    return dict(game_list.EDITIONS)


def heading(table: OpenChronicle) -> Heading:
    play = table.state
    day, seconds = divmod(play.scene.clock, DAY)
    moment = [f"{play.rules.round_word} {play.fight.round}"] if play.fight else ([f"Day {day + 1}"] if day else [])
    slot, watched = order.active(play), visibility.players_scene(play)
    return Heading(
        chronicle=play.chronicle.name,
        scene=play.scene.name,
        scene_id=play.scene.id,
        players_scene=watched.name if watched else "",
        players_are_here=play.chronicle.players_scene is None,
        game=play.rules.title(play),
        moment=" · ".join([*moment, f"{seconds // 3600:02}:{seconds // 60 % 60:02}"]),
        round_word=play.rules.round_word.lower(),
        declares=play.rules.declares,
        declarations=tuple(play.rules.declarations),
        has_dice=play.rules.has_dice,
        health_resource=play.rules.health_resource,
        has_attacks=play.rules.attacks is not None,
        fighting=play.fight is not None,
        first_turn=play.fight is not None and not play.fight.done and not play.fight.late,
        active=tuple(who.id for who in slot.members) if slot else (),
        notes=play.scene.notes,
        botch=game_list.GAMES[play.rules.id].botch,
        session=journal.session_number(play),
        builder=play.rules.builder_title,
    )


def scenes(table: OpenChronicle) -> list[tuple[int, str]]:
    return [(scene.id, scene.name) for scene in in_order(table.state)]


def people(table: OpenChronicle) -> dict[int, str]:
    play = table.state
    return dict(play.cached("names by id", lambda: {who.id: play.name(who) for who in play.combatants}))


def absent(table: OpenChronicle) -> list[tuple[str, bool]]:
    """The cast who are not in this scene, each with whether they are in no scene at all."""
    placed = {who.character for who in table.state.all(Combatant)}
    return [(character.name, character.id not in placed) for character in offstage(table.state)]


def options(table: OpenChronicle) -> list[tuple[str, str, bool]]:
    play = table.state
    return [(name, option.label, play.option(name)) for name, option in play.rules.options.items()]


def recap(table: OpenChronicle) -> str:
    """Where a scene was left: whose turn it is, what is due, and the last note."""
    from core.views.prompts import strips

    play, slot = table.state, order.active(table.state)
    told = [f"{heading(table).moment}: {order.slot_name(play, slot)} is up."] if slot else []
    waiting = {ask.prompt for strip in strips(table) for ask in strip.asks}
    # The Conditions that one card offers somebody are one choice.
    choices = {
        (one.frame.who, one.frame.card) if one.kind == "offer" else one.id
        for one in play.in_scene(PendingPrompt)
        if one.id in waiting
    }
    if due := len(choices):
        told.append(f"{due} waiting for an answer.")
    if play.scene.notes.strip():
        told.append(f"Last note: {play.scene.notes.strip().splitlines()[-1][:140]}")
    return " ".join(told)


def combatant_of(table: OpenChronicle, character: int) -> int | None:
    return next((who.id for who in table.state.combatants if who.character == character), None)


def character_of(table: OpenChronicle, combatant: int | None) -> int | None:
    return who.character if (who := table.state.find(Combatant, combatant)) else None


def is_between_sessions(table: OpenChronicle) -> bool:
    """A session has ended, and nothing is written in the next."""
    number = journal.session_number(table.state)
    return number > 1 and not any(journal.newest_first(table.state, session=number))
