"""The players' screen, and the Storyteller's controls for it."""

from core.engine import public
from core.engine.public import Exhibit, Health, PublicRow, PublicView
from core.model.records import Combatant, Effect
from core.table import Table

__all__ = ["Exhibit", "Health", "PublicRow", "PublicView", "all_hidden", "health_style", "public_name", "screen"]


def screen(table: Table) -> PublicView:
    return public.view(table.now)


def health_style(table: Table, of_players: bool) -> str:
    chronicle = table.now.chronicle
    return chronicle.players_health if of_players else chronicle.others_health


def public_name(table: Table, who: int) -> str:
    return table.now.sheet(table.now.get(Combatant, who)).public


def all_hidden(table: Table, effects: tuple[int, ...]) -> bool:
    return all(effect.hidden for one in effects if (effect := table.now.find(Effect, one)))
