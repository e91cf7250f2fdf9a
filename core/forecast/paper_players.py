"""What a forecast takes a player on paper to be. The numbers are our own, and are never saved."""

from typing import NamedTuple

from core.engine.state.game_state import GameState
from core.model.records import Combatant
from core.packs.schema.cards import Card

ATTRIBUTES = ("strength", "dexterity", "stamina", "wits")
# Each game has only some of these.
SKILLS = ("brawl", "weaponry", "melee", "firearms", "athletics", "dodge")
UNARMED = "unarmed"
# For each way to arm them, the first of these cards that the game has.
ARMS = {UNARMED: (), "knives": ("knife",), "blades": ("machete", "sword"), "pistols": ("light-pistol",)}


class Level(NamedTuple):
    name: str
    attribute: int = 0
    skill: int = 0
    arms: str = UNARMED

    @property
    def description(self) -> str:
        return (
            f"{self.name} (our own numbers: physical Attributes and Wits {self.attribute}, fighting Skills and "
            f"Athletics {self.skill}, so {self.attribute + self.skill} dice to attack)"
        )


# Their unset traits are left as anybody's, so that a mirror match is even.
BYSTANDERS = Level("bystanders")
STARTING = Level("starting characters", 3, 2)
VETERANS = Level("veterans", 4, 3)
LEVELS = {level.name: level for level in (BYSTANDERS, STARTING, VETERANS)}


def usual_level(play: GameState) -> Level:
    """Starting characters, unless no foe's sheet says more than a paper player's: then both sides are taken alike."""
    sheets = [play.sheet(who) for who in play.combatants]
    of_foes = {name for sheet in sheets if sheet.allegiance == "foes" for name in (*sheet.traits, *sheet.pools)}
    is_alike = all(of_foes <= {*sheet.traits, *sheet.pools} for sheet in sheets if sheet.pc and sheet.paper)
    return BYSTANDERS if is_alike else STARTING


def assumed_traits(play: GameState, who: Combatant, level: Level) -> dict[str, int]:
    """Only those that the sheet leaves unset."""
    sheet = play.sheet(who)
    if not level.attribute or not (sheet.pc and sheet.paper):
        return {}
    ratings = dict.fromkeys(ATTRIBUTES, level.attribute) | dict.fromkeys(SKILLS, level.skill)
    return {
        name: rating
        for name, rating in ratings.items()
        if name in play.rules.trait_by_key and play.rules.written(sheet, name) is None
    }


def holds_nothing(play: GameState, who: Combatant) -> bool:
    sheet, arms = play.sheet(who), play.arms(who)
    return not (arms.weapons or arms.last_weapon or any(pool.damage for pool in sheet.pools.values()))


def assumed_weapon(play: GameState, who: Combatant, level: Level) -> Card | None:
    sheet = play.sheet(who)
    if not (sheet.pc and sheet.paper and holds_nothing(play, who)):
        return None
    return next(filter(None, (play.rules.card(play, f"{play.rules.id}/{name}") for name in ARMS[level.arms])), None)
