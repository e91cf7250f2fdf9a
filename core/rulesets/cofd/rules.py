from dataclasses import replace

from core import commands
from core.commands.attacks import Prepare
from core.commands.lines import Verb
from core.dice import again
from core.dice.sources import Faces, Throw
from core.engine import bearing, derive, gear, health
from core.engine.bearing import Active
from core.engine.play import Play
from core.engine.ruleset import SHARED_OPTIONS, Column, Move, Odds, Option, Preset, Ruleset
from core.engine.values import RANGES, Circumstances, Part, Pool, PoolRequest
from core.model.names import counted
from core.model.records import Combatant, DamageKind, Scope
from core.rulesets.cofd import traits, wounds
from core.rulesets.cofd.attacks import Attacks, grapple_damage
from core.rulesets.cofd.dice import reader

DICE_CARD = "cofd/dice"
WILLPOWER_DICE = 3


def _putting(verb: str, card: str) -> Verb:
    return Verb(f"{verb} WHO", lambda words: commands.Apply(f"cofd/{card}", words.who()))


class ChroniclesOfDarkness(Ruleset):
    id = "cofd"
    name = "Chronicles of Darkness"
    round_word = "Turn"
    traits = traits.TRAITS
    own_pools = ("dodge",)
    words = {"armor": ()}
    columns = (Column("Willpower", "willpower", "dots"), Column("Defense", "defense", "number"))
    options = {
        **SHARED_OPTIONS,
        "beaten-down": Option("Offer Beaten Down", default=True),
        "stamina-keeps-conscious": Option("Stay conscious on Stamina alone"),
        "stun-halves-size": Option("Stun weapons halve Size on a head blow, and do not double"),
    }
    verbs = {
        "surprise": _putting("surprise", "surprised"),
        "dodge": Verb("dodge WHO", lambda words: Prepare(words.who(), "cofd/dodging")),
        "aim": Verb("aim WHO", lambda words: Prepare(words.who(), "cofd/aiming")),
    }
    attacks = Attacks()
    handlers = {"grapple-damage": grapple_damage}
    roll_tags = ("willpower", "specialty", "9-again", "8-again", "rote")
    presets = (
        Preset("Unarmed", ("Strength", "Brawl"), ("attack",)),
        Preset("Melee", ("Strength", "Weaponry"), ("attack",)),
        Preset("Shoot", ("Dexterity", "Firearms"), ("attack", "ranged")),
        Preset("Throw", ("Dexterity", "Athletics"), ("attack", "ranged")),
        Preset("Dodge", ("Dodge",)),
        Preset("Perception", ("Wits", "Composure"), ("perception", "sight")),
        Preset("Listen", ("Wits", "Composure"), ("perception", "hearing")),
        Preset("Run or climb", ("Strength", "Athletics"), ("movement",)),
        Preset("Sneak", ("Dexterity", "Stealth"), ("movement",)),
        Preset("Keep calm", ("Resolve", "Composure")),
        Preset("Endure", ("Stamina", "Resolve"), ("resist",)),
    )

    def derive(self, play: Play, who: Combatant, trait: str) -> list[Part]:
        return traits.derived(play, who, trait)

    def write(self, play: Play, who: Combatant, name: str, value: str) -> bool:
        if name == "armor":
            self.wear(play, who, value)
            play.edit(who, worn="")
        return name == "armor"

    def wear(self, play: Play, who: Combatant, rating: str) -> None:
        traits.write_armor(play, who, rating)

    def passives(self, play: Play, who: Combatant) -> list[Active]:
        held = [card.weapon for card in gear.in_hand(play, who) if card.weapon]
        shield = max(
            (one.size for one in held if "shield" in one.features and not play.count(who, "round/bashed")), default=0
        )
        slowing = min((one.initiative for one in held), default=0) - (len(held) > 1)
        found = {
            "defense-spent": -play.count(who, "round/defended"),
            "weapon-in-hand": slowing,
            "shield-in-hand": shield,
        }
        return [bearing.innate(play, who, f"cofd/{card}", {"dots": dots}) for card, dots in found.items() if dots]

    def moves(self, play: Play, who: Combatant) -> list[Move]:
        actions = [
            Move("Dodge this turn", Prepare((who.id,), "cofd/dodging")),
            Move("Aim", Prepare((who.id,), "cofd/aiming")),
            Move("Drop prone", commands.Apply("cofd/knocked-down", (who.id,))),
        ]
        return [Move("Action", submenu=actions)]

    def shown_word(self, play: Play, who: Combatant, name: str) -> str:
        return traits.armor_text(play, who) if name == "armor" else super().shown_word(play, who, name)

    def own_pool(self, play: Play, who: Combatant, name: str) -> tuple[list[Part], frozenset[str]] | None:
        if name != "dodge":
            return None
        # What hinders the body has already come off Defense, so the roll is not also Physical.
        tags = frozenset({"dodge", "resist"})
        defense = derive.trait(play, who, "defense", Circumstances(tags))
        return [Part("Defense, doubled", 2 * defense.total, "base", assumed=defense.assumed)], tags

    def pool_parts(self, play: Play, who: Combatant | None, request: PoolRequest, roll: Circumstances) -> list[Part]:
        parts = []
        for skill in sorted(roll.traits & traits.UNSKILLED.keys()):
            if who and not (value := derive.trait(play, who, skill)).total:
                part = Part("Unskilled", traits.UNSKILLED[skill], key="unskilled", card=DICE_CARD)
                parts.append(replace(part, assumed=value.assumed))
        if who:
            exempt = "not on this roll" if "no-wounds" in roll.tags else ""
            parts += health.penalty_part(play, who, "cofd/wound-penalties", exempt)
        if "attack" in roll.tags and roll.range:
            parts.append(Part(f"{RANGES[roll.range].title()} range", -roll.range, key="range"))
        if "specialty" in roll.tags:
            parts.append(Part("Specialty", 1, card=DICE_CARD))
        if "willpower" in roll.tags:
            parts.append(Part("Willpower", WILLPOWER_DICE, card="cofd/willpower"))
        return parts

    def read(self, play: Play, pool: Pool, faces: Faces) -> Throw:
        return reader(pool).read(faces)

    def judge(self, play: Play, pool: Pool, successes: int, botched: bool) -> Throw:
        return Throw(successes, "dramatic failure" if botched else again.outcome(successes))

    def odds(self, play: Play, pool: Pool) -> Odds:
        dice = reader(pool)
        chances = dice.odds()
        if dice.dice < 1:
            return Odds(1 - chances[0], {"dramatic failure": 1 - chances[0]})
        return Odds(1 - chances[0], {"exceptional": chances[-1]})

    def size_text(self, pool: Pool) -> str:
        return counted(pool.dice.total, "die", "dice") if pool.dice.total else "a chance die"

    def rolls_allowed(self, pool: Pool) -> int | None:
        bases = [part for part in pool.dice.parts if part.operation == "base" or part.label == "Specialty"]
        return max(1, sum(part.amount for part in bases))

    def box_penalties(self, play: Play, who: Combatant) -> list[int]:
        return wounds.box_penalties(play, who)

    def mark(self, play: Play, who: Combatant, amount: int, kind: DamageKind, card: str, blow: int) -> None:
        wounds.mark(play, who, amount, kind, card, blow)

    def damaged(self, play: Play, who: Combatant, amount: int, kind: DamageKind) -> None:
        wounds.offer_beaten_down(play, who, amount, kind)

    def healed(self, play: Play, who: Combatant) -> None:
        wounds.healed(play, who)

    def state(self, play: Play, who: Combatant) -> str:
        return wounds.state(play, who)

    def settle(self, play: Play, who: Combatant) -> None:
        wounds.settle(play, who)

    def processes(self, play: Play, who: Combatant) -> list[Active]:
        return wounds.processes(play, who)

    def span_ended(self, play: Play, scope: Scope) -> None:
        for who in play.combatants if scope == "night" else []:
            if "willpower" in play.sheet(who).points and not health.gone(play, who):
                commands.Gain((who.id,), 1, "willpower").run(play)
