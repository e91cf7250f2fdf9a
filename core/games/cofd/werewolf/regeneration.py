"""Healing at the start of each turn, and Essence that turns it to lethal wounds."""

from core.commands.base import Command, Ref
from core.engine.effects import effects
from core.engine.state import reports
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import health, points
from core.errors import BadInput
from core.games.cofd import wounds
from core.games.cofd.werewolf import charts, forms
from core.games.cofd.werewolf.finding import find_werewolf
from core.model.damage import DamageKind
from core.model.records import Combatant, EffectContext
from core.packs.schema.steps import AskStep, HandlerStep

CARD, PAID = "cofd/werewolf-regeneration", "cofd/healing-with-essence"
BASHING_HEALED, LETHAL_HEALED = "round/bashing regenerated", "round/lethal regenerated"


def rate(play: GameState, who: Combatant) -> int | None:
    urge = charts.dots(play, who, charts.URGE)
    return None if urge is None else charts.boxes_healed(play, urge)


def _healable(play: GameState, who: Combatant, kind: DamageKind) -> int:
    return sum(
        one.kind == kind and not wounds.cannot_heal(play, who, one.kind, one.card) for one in play.character(who).wounds
    )


def _heal(play: Transaction, who: Combatant, amount: int, *kinds: DamageKind) -> None:
    sheet = play.character(who)
    if sheet.paper:
        health.heal_by_rule(play, who, amount, kinds)
        return
    open_to_it = [
        one for one in sheet.wounds if one.kind in kinds and not wounds.cannot_heal(play, who, one.kind, one.card)
    ]
    if healed := open_to_it[::-1][:amount]:
        counts = {kind: sum(one.kind == kind for one in healed) for kind in kinds}
        told = " and ".join(f"{count} {kind}" for kind, count in counts.items() if count)
        health.rewrite(play, who, (one for one in sheet.wounds if one not in healed), f" regenerates {told}")


def regenerate(play: Transaction, who: Combatant) -> None:
    """One turn's healing. A player on paper is told of it while they have wounds that are known here."""
    if health.is_out(play, who):
        return
    if paid := effects.find_on(play, who, PAID):
        play.drop(paid)
    bashing, lethal = (_healable(play, who, kind) for kind in ("bashing", "lethal"))
    if forms.current(play, who) == forms.GAURU:
        if play.sheet(who).paper and (bashing or lethal):
            play.log(reports.CALL_OUT, who, " heals all bashing and lethal damage.")
            play.update_character(
                who, wounds=tuple(one for one in play.character(who).wounds if one.kind == "aggravated")
            )
            wounds.healed(play, who)
        elif bashing or lethal:
            _heal(play, who, bashing + lethal, "lethal", "bashing")
    elif (amount := rate(play, who)) and paid:
        _heal_lethal(play, who, amount)
    elif amount and bashing:
        _heal(play, who, amount, "bashing")
        if play.fighting:
            round_actions.set_count(play, who, BASHING_HEALED, min(amount, bashing))


def _heal_lethal(play: Transaction, who: Combatant, amount: int) -> None:
    _heal(play, who, amount, "lethal")
    if play.fighting:
        round_actions.set_count(play, who, LETHAL_HEALED, 1)


def objection(play: GameState, who: Combatant) -> str:
    """Why Essence would do nothing for them."""
    name = play.name(who)
    if play.rules.state(play, who) == "dead":
        return f"{name} is dead."
    if not (_healable(play, who, "lethal") or play.sheet(who).paper):
        return f"{name} has no lethal damage to heal."
    if forms.current(play, who) == forms.GAURU:
        return f"{name} is in Gauru, and heals all lethal damage for nothing."
    return f"{name} has already paid for their next turn's healing." if effects.find_on(play, who, PAID) else ""


class HealWithEssence(Command):
    """On their own turn it replaces the bashing that has just healed. At another time it waits for their turn."""

    who: Ref

    def run(self, play: Transaction) -> None:
        who = find_werewolf(play, self.who)
        if reason := objection(play, who):
            raise BadInput(reason)
        points.spend(play, who, "essence", 1, " to heal lethal damage")
        if play.fighting and (not round_actions.is_up(play, who) or play.count(who, LETHAL_HEALED)):
            effects.apply(play, play.card(PAID), who)
            return
        steps = [] if rate(play, who) else [AskStep(name=charts.URGE)]
        play.run_steps(EffectContext(card=CARD, who=who.id), [*steps, HandlerStep(name="werewolf.heal-lethal")])


def _instead_of_bashing(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) is None or (amount := rate(play, who)) is None:
        return
    _heal_lethal(play, who, amount)
    if undone := play.count(who, BASHING_HEALED):
        round_actions.set_count(play, who, BASHING_HEALED, 0)
        mark = health.note_called_out if play.sheet(who).paper else wounds.mark
        mark(play, who, undone, "bashing", "", play.new_id())
        play.log(who, f" keeps the {undone} bashing that would have healed.")


def settle(play: Transaction, who: Combatant) -> None:
    sheet = play.character(who)
    if not sheet.wounds:
        return
    if play.rules.state(play, who) == "dying":
        play.update_character(who, status="stable")
        play.log(who, " is down, but ", play.card(CARD), " keeps them from bleeding out.")
    if rate(play, who) is None:
        charts.ask_once(play, who, charts.URGE, CARD)


def _each_turn(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        regenerate(play, who)


def _at_rest(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        _heal(play, who, rate(play, who) or 0, "lethal")


HANDLERS = {"regenerate": _each_turn, "heal-lethal": _instead_of_bashing, "heal-at-rest": _at_rest}
