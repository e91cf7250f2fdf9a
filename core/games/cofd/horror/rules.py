from collections.abc import Mapping

from core.commands import UsePower
from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.game import MenuEntry
from core.engine.procedures.attacks import Strike
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health, sums
from core.engine.values.parts import Circumstances, Part
from core.games.cofd import dread_powers, ephemeral_traits, figures, kinds, merits
from core.games.cofd.attack_pool import Choices
from core.games.cofd.ephemeral import numina
from core.games.cofd.horror import nightmares, powers
from core.games.cofd.kind_rules import Hit, KindRules
from core.games.cofd.traits import ATTRIBUTES
from core.model.records import Combatant
from core.packs.schema.cards import Card

HOME_GROUND = "cofd/dread-home-ground"
# The cards at work by a trait alone.
PASSIVES = {
    "chameleon horror": "cofd/dread-camouflage",
    "fire elemental": "cofd/dread-ablaze",
}
# A roll with one of these is for a Dread Power, a Numen or an Influence.
OF_POWERS = frozenset({"dread powers", "dread pool", "power", "finesse"})
WORDS = (*dread_powers.NIGHTMARE_WORDS, *ephemeral_traits.WORDS)


def _is_brief(play: GameState, who: Combatant) -> bool:
    return not kinds.of(play, who).has_skills


class HorrorRules(KindRules):
    handlers = powers.HANDLERS

    def derive(self, play: GameState, who: Combatant, trait: str) -> list[Part]:
        if _is_brief(play, who):
            return nightmares.derived(play, who, trait)
        if trait == "defense" and merits.dots(play, who, "stalwart"):
            return [derive.trait_part(play, who, "stamina")._replace(label="Stamina (Stalwart)")]
        if trait != "dread pool":
            return []
        attributes = [derive.trait_part(play, who, name) for names in ATTRIBUTES.values() for name in names]
        return [max(attributes, key=lambda part: part.amount), derive.trait_part(play, who, "potency")]

    def pool_base(self, play: GameState, who: Combatant, roll: Circumstances) -> list[Part]:
        if _is_brief(play, who):
            return nightmares.rolled(play, who, roll, is_power=not OF_POWERS.isdisjoint(roll.traits))
        return [derive.trait_part(play, who, "dread pool")] if roll.traits & {"power", "finesse"} else []

    def passives(self, play: GameState, who: Combatant) -> list[ActiveEffect]:
        cards = [card for name, card in PASSIVES.items() if merits.dots(play, who, name)]
        cards += ["cofd/nightmare-willpower"] if _is_brief(play, who) else []
        return [active_effects.implicit_effect(play, who, card) for card in cards] + numina.passives(play, who)

    def ignores(self, play: GameState, who: Combatant, card: Card) -> bool:
        return card.slug in ("fire", "burning", "dread-scorched") and bool(merits.dots(play, who, "fire elemental"))

    def pays_with(self, play: GameState, who: Combatant, resource: str) -> str:
        return "willpower" if resource == "essence" else resource

    def forbids_power(self, play: GameState, who: Combatant, card: Card, costs: Mapping[str, int]) -> str:
        return powers.regeneration_barred(play, who, costs["willpower"]) if card.id == powers.REGENERATE else ""

    def withstands(self, play: GameState, who: Combatant, hit: Hit) -> Hit:
        if active_effects.find_active(play, who, HOME_GROUND):
            less = min(hit.amount, -figures.numbers(play, HOME_GROUND, "damage")[0])
            hit = hit._replace(amount=hit.amount - less, worked_out=hit.worked_out + sums.term(-less, "Home Ground"))
        if hit.amount and hit.is_ordinary and merits.dots(play, who, "unbreakable"):
            amount = figures.numbers(play, "cofd/dread-unbreakable", "damage")[0]
            return hit._replace(amount=amount, made_bashing=True, worked_out=f"{hit.worked_out}, but Unbreakable")
        return hit

    def natural_weapons(self, play: GameState, who: Combatant) -> list[str]:
        dots = min(merits.dots(play, who, "natural weapons"), play.rules.trait_by_key["natural weapons"].highest)
        return [f"cofd/dread-natural-weapons-{dots}", "cofd/unarmed"] if dots else []

    def hit_dealt(self, play: Transaction, strike: Strike, blow: int) -> None:
        if merits.dots(play, strike.attacker, "toxic") and not health.is_out(play, strike.target):
            powers.infect(play, strike.attacker, strike.target)

    def hit_taken(self, play: Transaction, strike: Strike) -> None:
        who = strike.target
        if Choices.of(strike).bane and play.rules.state(play, who) == "dead" and merits.dots(play, who, "immortal"):
            play.add_count(who, powers.KILLED_BY_BANE)
            play.log(who, " is killed by its bane, and will not return.")

    def card_lines(self, play: GameState, who: Combatant) -> dict[str, str]:
        words = {name.capitalize(): play.rules.word(play.sheet(who), name) for name in WORDS}
        return {label: text for label, text in words.items() if text}

    def menu_entries(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        return powers.return_entries(play, who)

    def story_buttons(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        return [*(one for one in powers.return_entries(play, who) if one.command), *self.turn_actions(play, who)]

    def turn_actions(self, play: GameState, who: Combatant) -> list[MenuEntry]:
        is_of_use = merits.dots(play, who, "regeneration") and powers.can_regenerate(play, who)
        if not is_of_use or play.rules.state(play, who) == "dead":
            return []
        return [MenuEntry("Heal for 1 Willpower", UsePower(who=who.id, power=powers.REGENERATE))]
