"""How each kind of character fights when it plays itself."""

from collections.abc import Iterator, Sequence

from core.commands import TakeAction, UsePower
from core.commands.attacks import SpendActionOn
from core.engine.state.game_state import GameState
from core.engine.values import derive, health
from core.games.cofd import attack_pool, grapples, kinds
from core.games.cofd.attacks import ChroniclesAttacks
from core.games.cofd.ephemeral import twilight
from core.games.cofd.vampire import blood
from core.games.cofd.werewolf import forms, gauru, regeneration, shifting
from core.games.cofd.wounds import BEATEN_DOWN
from core.model.records import Combatant, Params, Temperament
from core.packs.schema.cards import Weapon
from core.tactics.game_tactics import (
    DAMAGE_WORTH,
    CombatPower,
    Fighter,
    GameTactics,
    Remedy,
    Suggestion,
    dice_in,
    is_under,
)

# A werewolf who is not reckless keeps Gauru until they are this hurt.
GAURU_AT = 0.25
CHANCE_DIE = 0.3


def _move(fighter: Fighter, card: str, action: str, caption: str, reason: str) -> Suggestion:
    return Suggestion(TakeAction(target=fighter.who.id, action=action, card=card), reason, caption, goes_on=True)


def _grapple_moves(fighter: Fighter) -> Iterator[Suggestion]:
    play, who, habits = fighter.play, fighter.who, fighter.habits
    if is_under(play, who, grapples.UPPER_HAND):
        partner = grapples.partner_of(play, who)
        is_outmatched = partner is not None and not habits.is_reckless and _grip(play, partner) > _grip(play, who)
        if not (is_outmatched or habits.is_careful or fighter.harm >= habits.flees_at):
            yield _move(fighter, grapples.UPPER_HAND, "damage", "Damage", "has the upper hand")
        yield _move(fighter, grapples.UPPER_HAND, "escape", "Break free", "better off out of the grapple")
    elif not play.count(who, grapples.CONTESTED):
        yield _move(fighter, grapples.GRAPPLING, "struggle", "Struggle", "grappling")._replace(goes_on=play.fighting)


def _grip(play: GameState, who: Combatant) -> int:
    return dice_in(play, who, ("strength", "brawl"))


def _shifts(fighter: Fighter) -> Iterator[Suggestion]:
    play, who = fighter.play, fighter.who
    form, wanted = forms.current(play, who), []
    if gauru.overstay(play, who):
        wanted.append((forms.DALU, "time in Gauru is up"))
    elif form != forms.GAURU and play.fighting and not gauru.is_used(play, who):
        is_hurt = fighter.harm >= GAURU_AT
        if is_hurt or fighter.habits.is_reckless:
            wanted.append((forms.GAURU, "hurt, and Gauru heals" if is_hurt else "out for the kill"))
    if form in (forms.HISHU, forms.URHAN):
        wanted.append((forms.DALU, "a better form to fight in"))
    for name, reason in wanted:
        for reflexive in (True, False):
            command = shifting.Shift(who=(who.id,), form=name, reflexive=reflexive)
            yield Suggestion(command, reason, f"Shift to {name.capitalize()}", goes_on=True)


def _regeneration(fighter: Fighter) -> Iterator[Suggestion]:
    if not fighter.play.count(fighter.who, regeneration.LETHAL_HEALED):
        yield Suggestion(regeneration.HealWithEssence(who=fighter.who.id), "hurt", "Heal lethal", goes_on=True)


class ChroniclesTactics(GameTactics):
    pace = "speed"
    given_up = ChroniclesAttacks.given_up
    terrified = ("cofd/frightened",)
    steeled = ("cofd/holding-firm",)
    enraged = ("cofd/frenzy", "cofd/basu-im", "cofd/gauru")
    remedies = (
        Remedy(kinds.FIRE, "douse", "on fire", takes_turn=True),
        Remedy("cofd/immobilized", "break-free", "immobilized"),
        Remedy("cofd/dread-snared", "escape", "snared"),
        Remedy("cofd/knocked-down", "stand", "knocked down"),
    )
    powers = (
        CombatPower("cofd/dread-regenerate", "heal", "hurt"),
        CombatPower("cofd/numen-regenerate", "heal", "hurt"),
        CombatPower(
            "cofd/unnatural-aspect",
            "close boost",
            "for talons",
            ("cofd/unnatural-aspect", "cofd/aspect-talons", "cofd/aspect-wings", "cofd/aspect-rubbery"),
        ),
        CombatPower("cofd/vigor-strike", "close boost", "to hit harder"),
        CombatPower("cofd/resilience-armor", "boost", "to take less damage"),
        CombatPower("cofd/mortal-terror", "harm", "hits hardest"),
        CombatPower("cofd/numen-blast", "harm", "hits hardest"),
        CombatPower("cofd/face-of-the-beast", "hinder", "to drive them off", ("cofd/frightened",)),
        CombatPower("cofd/numen-awe", "hinder", "to stop them acting"),
        CombatPower("cofd/numen-rapture", "hinder", "to stop them acting", ("cofd/insensate",)),
        CombatPower("cofd/numen-dement", "hinder", "to unhinge them", ("cofd/insane",)),
    )

    def usual_temperament(self, play: GameState, who: Combatant) -> Temperament:
        return "fearless" if kinds.of(play, who).family == "horror" else super().usual_temperament(play, who)

    def harm(self, play: GameState, who: Combatant) -> float:
        """Bashing damage counts half for those who cannot be knocked out by it."""
        if not (wounds := play.damage(who)):
            return 0
        bashing = 0 if kinds.of(play, who).faints else wounds.count("bashing")
        return min(1, (len(wounds) - bashing / 2) / max(1, health.boxes(play, who)))

    def weapon_worth(self, play: GameState, who: Combatant, weapon: Weapon, dice: int, target: Combatant) -> float:
        if not dice and kinds.of(play, who).ephemeral:
            dice = dice_in(play, who, ("power", "finesse"))
        elif not dice:
            ratings = [derive.trait(play, who, name).total for name in weapon.pool or attack_pool.POOLS[weapon.style]]
            dice = sum(ratings) - ratings.count(0)
        defense = 0 if weapon.style == "firearm" else derive.rating(play, target, "defense").total
        rolled = max(CHANCE_DIE, dice + weapon.dice - defense)
        damage = rolled * self.successes_per_die + (1 - 0.7**rolled) * weapon.damage
        victim = kinds.of(play, target)
        is_bane = victim.family == "werewolf" and "silver" in weapon.features
        kind = victim.damage_from_weapon(weapon.kind, is_bane, "supernatural" in weapon.features)
        return float(damage * DAMAGE_WORTH[kind])

    def attack_choices(self, fighter: Fighter, weapon: Weapon, rounds_left: int | None) -> Params:
        if "autofire" in weapon.features and (rounds_left or 0) >= attack_pool.BURSTS["short"][0]:
            return {"burst": "short"}
        is_open = fighter.habits.is_reckless and not fighter.play.count(fighter.who, "round/defended")
        return {"style": "all-out"} if is_open and not weapon.ranged else {}

    def also_acting(self, play: GameState, who: Combatant) -> Sequence[Combatant]:
        partner = grapples.partner_of(play, who)
        return [partner] if partner and is_under(play, partner, grapples.UPPER_HAND) else []

    def pressing(self, fighter: Fighter) -> Iterator[Suggestion]:
        play, who = fighter.play, fighter.who
        fights_on = (
            fighter.habits.never_flees and fighter.may_spend("willpower") if is_under(play, who, BEATEN_DOWN) else True
        )
        if not fights_on and fighter.foes:
            yield _move(fighter, BEATEN_DOWN, "surrender", "Surrender", "Beaten Down")._replace(goes_on=False)
        if is_under(play, who, grapples.GRAPPLING):
            yield from _grapple_moves(fighter)
        if fighter.harm >= fighter.habits.flees_at and fighter.foes and kinds.of(play, who).family == "werewolf":
            yield from _shifts(fighter)

    def healing(self, fighter: Fighter) -> Iterator[Suggestion]:
        play, who = fighter.play, fighter.who
        family = kinds.of(play, who).family
        if family == "vampire" and fighter.may_spend("vitae") and play.damage(who)[-1] != "aggravated":
            yield Suggestion(blood.Mend(who=who.id), "hurt", "Heal with Vitae", goes_on=True)
        elif family == "werewolf" and (gauru.is_used(play, who) or not fighter.foes):
            yield from _regeneration(fighter)

    def openings(self, fighter: Fighter) -> Iterator[Suggestion]:
        if kinds.of(fighter.play, fighter.who).family == "werewolf":
            yield from _shifts(fighter)
        elif twilight.is_intangible(fighter.play, fighter.who):
            command = UsePower(who=fighter.who.id, power="cofd/manifestation-materialize")
            yield Suggestion(command, "cannot touch them from Twilight", "Materialize")

    def boosts(self, fighter: Fighter, weapon: Weapon) -> Iterator[Suggestion]:
        play, who = fighter.play, fighter.who
        if kinds.of(play, who).family != "vampire" or not fighter.can_spare("vitae"):
            return
        if fighter.habits.is_reckless or not is_under(play, who, blood.INTENSITY):
            name = (weapon.pool or attack_pool.POOLS[weapon.style])[0].capitalize()
            command = blood.Intensify(who=who.id, attribute=name)
            yield Suggestion(command, "has Vitae to spare", f"+{blood.INTENSITY_DICE} {name}", goes_on=True)

    def last_resorts(self, fighter: Fighter) -> Iterator[Suggestion]:
        if fighter.play.fighting:
            yield Suggestion(SpendActionOn(who=(fighter.who.id,), card="cofd/dodging"), "cannot attack", "Dodge")


TACTICS = ChroniclesTactics()
