"""What Dread Powers do beyond the steps and modifiers of their cards."""

from core.commands.base import Command, Ref
from core.engine.effects import active_effects, effects
from core.engine.game import MenuEntry
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health
from core.errors import BadInput
from core.games.cofd import figures, kinds, merits
from core.games.cofd.progress import doors
from core.model.progress import Progress
from core.model.records import Combatant, Effect, EffectContext
from core.packs.schema.steps import DamageStep, HandlerStep

REGENERATE, SHAKEN = "cofd/dread-regenerate", "cofd/shaken"
REGENERATED, KILLED_BY_BANE = "round/regenerated", "killed by its bane"


def _scorch(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """The damage is Fire's, so that those who fear fire or ignore it do so here."""
    who = play.find(Combatant, frame.who)
    if who and not active_effects.is_immune(play, who, play.card(kinds.FIRE)):
        amount = figures.numbers(play, "cofd/dread-fire-elemental", "damage")[0]
        play.run_steps(EffectContext(card=kinds.FIRE, who=who.id), [DamageStep(amount=amount, kind="lethal")])


def _give_in(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if who := play.find(Combatant, frame.who):
        active_effects.set_count(play, who, SHAKEN, 1)


def _maneuvers(play: GameState, frame: EffectContext) -> list[Progress]:
    """The source's open attempts on the bearer's Doors."""
    sides = [one.character for who in (frame.source, frame.who) if (one := play.find(Combatant, who))]
    return [one for one in play.where(Progress, "rule", "doors") if not one.ended and [one.who, one.other] == sides]


def _impress(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    for progress in _maneuvers(play, frame):
        if (effect := play.find(Effect, frame.effect)) and doors.EARLIER_IMPRESSION not in effect.params:
            play.update(effect, params={**effect.params, doors.EARLIER_IMPRESSION: progress.impression})
        play.put(doors.with_impression(play, progress, "perfect"))


def _impression_fades(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    earlier = next((one for one in doors.IMPRESSIONS if one == frame.params.get(doors.EARLIER_IMPRESSION)), None)
    for progress in _maneuvers(play, frame):
        if progress.impression == "perfect":
            play.put(doors.with_impression(play, progress, earlier or "average"))


def can_regenerate(play: GameState, who: Combatant) -> bool:
    sheet = play.character(who)
    return sheet.paper or any(wound.kind != "aggravated" for wound in sheet.wounds)


def regeneration_barred(play: GameState, who: Combatant, willpower: int) -> str:
    dots, so_far = merits.dots(play, who, "regeneration"), play.count(who, REGENERATED)
    if not can_regenerate(play, who):
        return f"{play.name(who)} has no bashing or lethal damage to heal."
    if play.fighting and dots and so_far + willpower > dots:
        already = f", and has spent {so_far} in this one" if so_far else ""
        return f"{play.name(who)} can spend {dots} Willpower a turn on Regenerate{already}."
    return ""


def _regenerate(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if (who := play.find(Combatant, frame.who)) is None:
        return
    points = derive.evaluate_amount(play, frame, step.amount)
    lethal, bashing = figures.numbers(play, REGENERATE, "heals")
    wounded = sum(wound.kind == "lethal" for wound in play.character(who).wounds)
    on_lethal = 0 if frame.params.get("bashing") else min(points, -(-wounded // lethal))
    health.heal_by_rule(play, who, on_lethal * lethal, ("lethal",))
    health.heal_by_rule(play, who, (points - on_lethal) * bashing, ("bashing",))
    if play.fighting:
        play.add_count(who, REGENERATED, points)


def infect(play: Transaction, who: Combatant, victim: Combatant) -> None:
    """A moderate dose does not ease a grave one."""
    card = play.card("cofd/sick" if merits.dots(play, who, "diseased") else "cofd/poisoned")
    earlier = effects.find_on(play, victim, card.id)
    severity = "grave" if merits.dots(play, who, "toxic") > 1 else "moderate"
    if earlier is None or earlier.params.get("severity") not in (severity, "grave"):
        effects.apply(play, card, victim, {"severity": severity}, source=who.id)


def _infect(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    victim, who = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if who and victim:
        infect(play, who, victim)


class ReturnFromDeath(Command):
    who: Ref

    def run(self, play: Transaction) -> None:
        who = roster.find_combatant(play, self.who)
        if play.rules.state(play, who) != "dead":
            raise BadInput(f"{play.name(who)} is not dead.")
        if not merits.dots(play, who, "immortal"):
            play.refuse_unless_forced(f"{play.name(who)} does not have Immortal.")
        if play.count(who, KILLED_BY_BANE):
            play.refuse_unless_forced(f"{play.name(who)} was killed by its bane, and stays dead.")
            play.add_count(who, KILLED_BY_BANE, -play.count(who, KILLED_BY_BANE))
        play.update_character(who, status="")
        play.update(who, out=False)
        health.rewrite(play, who, (), " returns from death")


def return_entries(play: GameState, who: Combatant) -> list[MenuEntry]:
    command = ReturnFromDeath(who=who.id) if play.rules.state(play, who) == "dead" else None
    return [MenuEntry("Return from death", command)] if merits.dots(play, who, "immortal") else []


HANDLERS = {
    "scorch": _scorch,
    "give-in": _give_in,
    "impress": _impress,
    "impression-fades": _impression_fades,
    "regenerate": _regenerate,
    "infect": _infect,
}
