from abc import ABC, abstractmethod
from dataclasses import Field, dataclass, field, fields
from typing import Self, dataclass_transform

from core.dice.sources import FacesError, Result, read_result
from core.engine.play import Play
from core.engine.roster import Ref
from core.model.errors import BadInput

__all__ = ["Batch", "Command", "Ref", "Result", "result_of"]


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Command(ABC):
    """Each subclass becomes a dataclass when it is first used, because making them all would slow start-up."""

    def __new__(cls, *_values: object, **_named: object) -> Self:
        cls.fields()
        return super().__new__(cls)

    @classmethod
    def fields(cls) -> tuple[Field[object], ...]:
        if "__dataclass_fields__" not in vars(cls):
            dataclass(cls, eq=False, repr=False)
        return fields(cls)  # type: ignore[arg-type]

    @abstractmethod
    def run(self, play: Play) -> None:
        """Changes the draft, or raises `Rejected`; then the draft is thrown away."""


class Batch(Command):
    """Several commands as one undo step."""

    commands: tuple[Command, ...]

    def run(self, play: Play) -> None:
        for command in self.commands:
            command.run(play)


def result_of(typed: Result | str) -> Result:
    """A result, or the text of a field for real dice."""
    try:
        return read_result(typed) if isinstance(typed, str) else typed
    except FacesError as error:
        raise BadInput(str(error)) from error
