"""The scene as a forecast plays it: who fights on which side, and all that a child process needs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.commands.base import Batch, Command
from core.dice.sources import RandomDice
from core.engine.procedures import gear
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import health
from core.errors import BadInput
from core.forecast.limits import MOST_FIGHTERS
from core.forecast.paper_players import BYSTANDERS, Level, assumed_traits, assumed_weapon
from core.forecast.sandbox import Sandbox
from core.games import registry
from core.model.journal import JOURNAL_RECORDS
from core.model.records import Combatant, Side
from core.model.state import LAZY_KINDS, Rows
from core.packs.library import RawCard, built_in
from core.tactics import targets


class Fighter(NamedTuple):
    id: int
    name: str
    side: Side


class Setup(NamedTuple):
    """It can be pickled. `newcomers` were added to a running fight, and roll their initiative afresh each time."""

    ruleset: str
    rows: Rows
    pack_cards: Mapping[str, RawCard]
    fighters: tuple[Fighter, ...]
    newcomers: tuple[int, ...] = ()

    def state(self) -> GameState:
        return GameState(self.rows, built_in().overlaid(self.pack_cards), registry.load(self.ruleset))


def fighters_of(play: GameState) -> tuple[Fighter, ...]:
    """The players' side comes first."""
    found = [
        Fighter(who.id, play.name(who), side)
        for who in play.combatants
        if (side := play.sheet(who).allegiance) != "neither" and targets.stands(play, who)
    ]
    return tuple(sorted(found, key=lambda one: one.side != "players"))


def check(play: GameState) -> tuple[Fighter, ...]:
    """Raises `BadInput` if the scene holds no fight that can be played out."""
    if not play.rules.has_dice or play.rules.attacks is None:
        raise BadInput(f"A forecast needs the game's dice and attacks, and Nightscreen has none for {play.rules.name}.")
    fighters = fighters_of(play)
    sides = {one.side for one in fighters}
    if "players" not in sides:
        raise BadInput("Nobody on the players' side can fight. Add a player, or type: set NAME side=players")
    if "foes" not in sides:
        raise BadInput("No foe here can fight. Add one first.")
    if len(fighters) > MOST_FIGHTERS:
        raise BadInput(f"A forecast plays {MOST_FIGHTERS} fighters at most, and this scene has {len(fighters):,}.")
    return fighters


def changed(play: GameState, changes: Sequence[Command]) -> GameState:
    """The scene as it would be after these commands."""
    if not changes:
        return play
    sandbox = Sandbox(play, RandomDice(0))
    sandbox.do(Batch(commands=tuple(changes)))
    return sandbox.state


def prepare(play: GameState, newcomers: Sequence[int] = (), level: Level = BYSTANDERS) -> Setup:
    """Everybody becomes a Storyteller character with a health track, so that nothing has to be asked."""
    check(play)
    rows = {kind: table for kind, table in play.rows.items() if kind not in LAZY_KINDS and kind not in JOURNAL_RECORDS}
    draft = Transaction(rows, play.installed, play.rules, RandomDice(0))
    draft.update(draft.chronicle, options={**draft.chronicle.options, "ask-players": False, "ask-storyteller": False})
    for who in draft.combatants:
        if assumed := assumed_traits(draft, who, level):
            draft.update_character(who, traits={**draft.sheet(who).traits, **assumed})
        if weapon := assumed_weapon(draft, who, level):
            gear.equip(draft, who, weapon)
        _hand_to_the_program(draft, who)
    return Setup(play.rules.id, draft.rows, play.installed.overlay, check(draft), tuple(newcomers))


def _hand_to_the_program(play: Transaction, who: Combatant) -> None:
    sheet = play.character(who)
    play.update_character(who, pc=False, paper=False, side=sheet.allegiance)
    if sheet.pc and not sheet.temperament:
        play.update_character(who, temperament="fearless")
    if sheet.paper:
        # They are still standing, whatever was called out to them, so the assumed track keeps a box free.
        play.update_character(who, wounds=sheet.wounds[: max(0, health.boxes(play, who) - 1)])
