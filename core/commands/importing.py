"""Characters from a file."""

from pathlib import Path

from core.commands import Bring, Command
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.names import key, listed
from core.model.records import Character

SHOWN_NAMES = 5


def already_here(play: Play, characters: tuple[Character, ...]) -> list[str]:
    known = {key(one.name) for one in play.all(Character)}
    return list(dict.fromkeys(one.name for one in characters if key(one.name) in known))


def clash_text(names: list[str]) -> str:
    shown = names if len(names) <= SHOWN_NAMES else [*names[: SHOWN_NAMES - 1], f"{len(names) - SHOWN_NAMES + 1} more"]
    return f"{listed(shown)} {'is' if len(names) == 1 else 'are'} already in this chronicle."


class Import(Command):
    """`twice` is "update" or "copy", and is needed only if somebody of the same name is here."""

    path: str
    twice: str = ""
    pc: bool = False

    def run(self, play: Play) -> None:
        from core.importing import reading

        path = Path.home() / self.path[2:] if self.path.startswith("~/") else Path(self.path)
        characters = tuple(one.but(pc=one.pc or self.pc) for one in reading.read(reading.load(path), play).characters)
        if not self.twice and (names := already_here(play, characters)):
            raise BadInput(f"{clash_text(names)} End the line with “update” or “copy”.")
        Bring(characters, update=self.twice == "update").run(play)
        if noted := [one.name for one in characters if one.notes]:
            play.say(f"What has no place on a sheet is in the notes of {noted[0] if len(noted) == 1 else 'each'}.")
