"""The list of checkpoints."""

from typing import NamedTuple

from core.model.checkpoint import Checkpoint
from core.table import Table


class Listed(NamedTuple):
    id: int
    name: str
    detail: str


def newest_first(table: Table) -> list[Listed]:
    return [
        Listed(one.id, one.name, " · ".join(filter(None, [one.where, one.made])))
        for one in reversed(table.now.all(Checkpoint))
    ]
