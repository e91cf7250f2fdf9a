"""What a combatant's menu offers."""

from core import commands
from core.commands.attacks import Prepare
from core.commands.effects import TakeAction
from core.engine import bearing
from core.engine.play import Play
from core.engine.ruleset import Move
from core.model.names import signed
from core.model.records import Combatant
from core.rulesets.cofd import fuel, kinds, traits
from core.rulesets.cofd.beats import TakeBeat

CONDITIONS_SHELF = "Core Conditions"
BREAKING_POINT = "cofd/breaking-point"
AMOUNTS = range(1, 6)


def _fuel(play: Play, who: Combatant) -> list[Move]:
    if (own := fuel.of(play, who)) is None:
        return []
    entries = [
        Move("Spend", submenu=[Move(str(amount), fuel.Burn(who.id, amount)) for amount in AMOUNTS]),
        Move("Gain", submenu=[Move(str(amount), fuel.Feed(who.id, amount)) for amount in AMOUNTS]),
    ]
    if own is fuel.VITAE:
        boosts = [Move(name, fuel.Intensify(who.id, name)) for name in traits.ATTRIBUTES["physical"]]
        entries += [Move("Heal the mildest wound", fuel.Mend(who.id)), Move("Two more dice on", submenu=boosts)]
    return [Move(own.name, submenu=entries)]


def _conditions(play: Play, who: Combatant) -> Move:
    entries = [
        Move(f"Resolve {active.card.name}", TakeAction(who.id, "resolve", active.card.id))
        for active in bearing.placed(play, who)
        if active.card.shelf == CONDITIONS_SHELF
    ]
    offered = [
        Move(entry["name"], commands.Apply(card_id, (who.id,)))
        for card_id, entry in play.library.entries("cofd").items()
        if entry.get("shelf") == CONDITIONS_SHELF and entry["kind"] == "condition"
    ]
    entries += [Move("Give a Condition", submenu=offered), Move("Take a Beat", TakeBeat((who.id,)))]
    if kinds.of(play, who) == "mortal":
        rolls = [
            Move(
                f"At {signed(dice)}" if dice else "Unmodified",
                commands.Apply(BREAKING_POINT, (who.id,), params={"modifier": dice}),
            )
            for dice in range(5, -6, -1)
        ]
        entries.append(Move("Breaking point", submenu=rolls))
    return Move("Conditions and Beats", submenu=entries)


def moves(play: Play, who: Combatant) -> list[Move]:
    actions = [
        Move("Dodge this turn", Prepare((who.id,), "cofd/dodging")),
        Move("Aim", Prepare((who.id,), "cofd/aiming")),
        Move("Drop prone", commands.Apply("cofd/knocked-down", (who.id,))),
    ]
    if kinds.of(play, who) == "vampire":
        actions.append(Move("Step into the sun", commands.Apply(kinds.SUN, (who.id,))))
    return [Move("Action", submenu=actions), *_fuel(play, who), _conditions(play, who)]
