"""How Masquerade's characters use blood, Disciplines and holds when they play themselves."""

from collections.abc import Iterator, Sequence

from core.commands import Declare
from core.engine.effects import active_effects
from core.engine.state.game_state import GameState
from core.engine.turns import round_actions
from core.engine.values import derive, points
from core.games.vtm import attack_pool, defenses, grapples, kinds, traits
from core.games.vtm.blood_spending import SpendBlood
from core.model.records import Combatant, Params, Temperament
from core.packs.schema.cards import Weapon
from core.tactics.game_tactics import DAMAGE_WORTH, CombatPower, Fighter, GameTactics, Remedy, Suggestion, dice_in

CELERITY = "vtm/celerity"
# The dots that blood adds to one Attribute, unless they are reckless.
USUAL_BOOST = 2


def _mendable(fighter: Fighter) -> int:
    """The levels that they can heal in this turn. A vampire's last blood point keeps them from torpor."""
    play, who = fighter.play, fighter.who
    if not kinds.of(play, who).spends_blood:
        return 0
    wounds = sum(kind != "aggravated" for kind in play.damage(who))
    return max(0, min(wounds, fighter.may_spend("blood"), points.remaining(play, who, "blood") - 1))


def _heal(fighter: Fighter, reason: str, *, acting: bool) -> Iterator[Suggestion]:
    if amount := _mendable(fighter):
        command = SpendBlood(who=fighter.who.id, amount=amount, use="healing", acting=acting)
        yield Suggestion(command, reason, f"Heal {amount} with blood", goes_on=acting)


class MasqueradeTactics(GameTactics):
    successes_per_die = 0.4
    needs_dice = True
    terrified = ("vtm/rotschreck",)
    enraged = ("vtm/frenzy",)
    # They work only on ghosts.
    story_powers = ("vtm/torment", "vtm/compel-soul")
    remedies = (
        Remedy("vtm/fire", "douse", "on fire", takes_turn=True),
        Remedy("vtm/floored", "spring-up", "knocked down", goes_on=True),
        Remedy(grapples.HELD, "escape", "held", waits=True),
        Remedy(grapples.HELD, "crush", "has them in a clinch"),
        Remedy("vtm/shadow-coils", "escape", "held by shadows"),
        Remedy("vtm/telekinesis", "struggle", "held in the air"),
    )
    powers = (
        CombatPower(CELERITY, "boost", "for extra actions", ("vtm/celerity-readied",), only="!v20"),
        CombatPower(CELERITY, "boost", "for extra actions", only="v20"),
        CombatPower("vtm/feral-claws", "close boost", "for aggravated damage"),
        CombatPower("vtm/horrid-form", "close boost", "for strength"),
        CombatPower("vtm/skin-of-the-adder", "boost", "to soak better"),
        CombatPower("vtm/potence", "close boost", "to hit harder", only="v20"),
        CombatPower("vtm/cauldron-of-blood", "harm", "hits hardest"),
        CombatPower("vtm/taste-of-death", "harm", "hits hardest"),
        CombatPower("vtm/dread-gaze", "hinder", "to cow them"),
        CombatPower("vtm/theft-of-vitae", "hinder", "to drain their blood"),
    )

    def usual_temperament(self, play: GameState, who: Combatant) -> Temperament:
        return "fearless" if kinds.of(play, who).dies_when_incapacitated else super().usual_temperament(play, who)

    def weapon_worth(self, play: GameState, who: Combatant, weapon: Weapon, dice: int, target: Combatant) -> float:
        dice = (dice or dice_in(play, who, weapon.pool or ("Dexterity", attack_pool.POOLS[weapon.style]))) + weapon.dice
        if dice < 1:
            return 0
        strength = dice_in(play, who, ("strength", "potence")) if weapon.adds_strength else 0
        damage = weapon.damage + strength + max(0, dice * self.successes_per_die - 1)
        victim = kinds.of(play, target)
        kind = "bashing" if victim.undead and "bullets" in weapon.features else victim.damage_taken(weapon.kind)
        halved = 0.5 if victim.undead and kind == "bashing" else 1
        # A clinch ties the attacker down too.
        bound = 0.5 if "grips" in weapon.features else 1
        return (1 - 0.6**dice) * max(0.1, damage) * self.successes_per_die * DAMAGE_WORTH[kind] * halved * bound

    def further_weapons(self, play: GameState, who: Combatant) -> Sequence[str]:
        claws = ["vtm/claw"] if attack_pool.under(play, who, "vtm/feral-claws") else []
        return claws + (["vtm/bite"] if kinds.of(play, who).kindred and grapples.victim_of(play, who) else [])

    def power_choices(self, fighter: Fighter, card: str) -> Params:
        if card != CELERITY or not fighter.play.option("v20"):
            return {}
        dots = range(1, min(10, derive.trait(fighter.play, fighter.who, "celerity").total) + 1)
        return {"dots": max((one for one in dots if fighter.can_spare("blood", one, past_limit=True)), default=1)}

    def pressing(self, fighter: Fighter) -> Iterator[Suggestion]:
        if fighter.harm == 1 and fighter.play.rules.state(fighter.play, fighter.who) == "incapacitated":
            yield from _heal(fighter, "Incapacitated", acting=False)

    def healing(self, fighter: Fighter) -> Iterator[Suggestion]:
        if fighter.habits.is_careful or not fighter.foes:
            yield from _heal(fighter, "hurt", acting=False)
        elif not round_actions.in_extra_action(fighter.play, fighter.who):
            yield from _heal(fighter, "hurt", acting=True)

    def boosts(self, fighter: Fighter, weapon: Weapon) -> Iterator[Suggestion]:
        play, who = fighter.play, fighter.who
        if not (play.fighting and kinds.of(play, who).spends_blood and fighter.can_spare("blood")):
            return
        name = "strength" if weapon.adds_strength else "dexterity"
        boost = active_effects.find_active(play, who, f"vtm/{name}-boost")
        is_enough = boost is not None and boost.frame.stacks >= USUAL_BOOST and not fighter.habits.is_reckless
        if not is_enough and derive.trait(play, who, name).total <= traits.generation(play, who).highest_trait:
            command = SpendBlood(who=who.id, amount=1, use=name)
            yield Suggestion(command, "has blood to spare", f"+1 {name.capitalize()}", goes_on=True)

    def last_resorts(self, fighter: Fighter) -> Iterator[Suggestion]:
        if not (defenses.are_free(fighter.play) or defenses.is_full(fighter.play, fighter.who)):
            yield Suggestion(Declare(who=fighter.who.id, text="Full defense"), "cannot attack", "Full defense")


TACTICS = MasqueradeTactics()
