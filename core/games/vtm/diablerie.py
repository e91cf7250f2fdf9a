"""Drinking a vampire's soul, and what comes of it."""

from core.commands import Command, Ref
from core.commands.base import ReportedResult, result_of
from core.engine.effects import active_effects, effects
from core.engine.procedures import card_actions, prompts, rolls
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import journal
from core.engine.values import derive, health, points
from core.errors import BadInput
from core.games.vtm import checks, degeneration, kinds, traits
from core.model.records import Combatant, Effect, EffectContext, Timer, Wound
from core.packs.schema.steps import ApplyStep, AskStep, HandlerStep, OfferStep, RollStep

RULE = "vtm/diablerie"
UNDER_WAY = "vtm/diablerizing"
AFTERWARD = "vtm/effects-of-diablerie"
VEINS = "vtm/stained-aura"
# A victim this many generations lower may give more than one.
FAR_OLDER = 5
# The program rolls no more turns than this in one go.
MOST_TURNS = 60
DRINK = RollStep(
    pool=("Strength",),
    difficulty=9,
    text="drinks at the soul of {source}",
    success=(HandlerStep(name="soul-drunk", text="an aggravated level for each"),),
    failure=(HandlerStep(name="soul-drunk", text="the turn is wasted"),),
    no="Pause",
)
CRUELTY = OfferStep(
    text="may lose another dot of Humanity, if the killing was cruel",
    then=(
        RollStep(
            pool=("Conscience",),
            difficulty=degeneration.DIFFICULTY,
            text="faces a cruel killing",
            failure=(degeneration.LOSS,),
        ),
    ),
    yes="It was cruel",
)
ANOTHER_GENERATION = OfferStep(
    text="drank a far older soul, and may gain a further generation",
    then=(HandlerStep(name="lower-generation"),),
)


class Diablerize(Command):
    """Begins it, or goes on with it. `result` is of one turn's roll."""

    who: Ref
    target: Ref
    result: ReportedResult | str = ""

    def run(self, play: Transaction) -> None:
        who, victim = checks.vampire(play, self.who), roster.find_combatant(play, self.target)
        if who.character == victim.character:
            raise BadInput("That needs two different vampires.")
        if not kinds.of(play, victim).kindred:
            raise BadInput(f"{play.name(victim)} is not a vampire, so there is no diablerie.")
        if play.rules.state(play, victim) == "dead":
            raise BadInput(f"{play.name(victim)} has met Final Death, and the soul is gone.")
        if not points.is_unknown(play, victim, "blood") and (left := points.remaining(play, victim, "blood")):
            play.refuse_unless_forced(f"{play.name(victim)} must be drained first, and still has {left} blood.")
            points.set_remaining(play, victim, "blood", 0)
        effect = effects.find_on(play, who, UNDER_WAY)
        if effect is None or effect.by != victim.character:
            burned = sum(wound.kind == "aggravated" for wound in play.character(victim).wounds)
            needed = max(1, health.boxes(play, victim) - burned)
            effect = effects.apply(play, play.card(UNDER_WAY), who, {"needed": needed}, source=victim.id)
        if effect is None:
            return
        frame, result = active_effects.context_of(effect, who), result_of(self.result)
        card_actions.withdraw(play, frame, HandlerStep(name="withdraw"))
        prompts.ask_or_take(play, frame, DRINK, result)
        for _ in range(MOST_TURNS if result == prompts.NOT_ROLLED and not play.fighting else 0):
            if _is_asked(play, frame) or play.find(Effect, effect.id) is None:
                break
            prompts.ask(play, frame, DRINK)


def _is_asked(play: GameState, frame: EffectContext) -> bool:
    who = play.get(Combatant, frame.who or 0)
    return rolls.asks(play, who) or prompts.pool_for(play, frame, DRINK).rests_on_a_guess


def _drink_on(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    card_actions.withdraw(play, frame, step)
    prompts.ask(play, frame, DRINK)


def _wound(play: Transaction, victim: Combatant, levels: int) -> None:
    """They push lighter wounds off the track, so that only the last of them destroys the victim."""
    sheet, blow = play.character(victim), play.new_wound_id()
    new = [Wound(id=play.new_wound_id(), kind="aggravated", blow=blow, card=RULE) for _ in range(levels)]
    if not sheet.paper:
        play.update_character(victim, wounds=health.worst_first((*sheet.wounds, *new))[: health.boxes(play, victim)])


def _drunk(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who, victim = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if who is None or (effect := play.find(Effect, frame.effect)) is None:
        return
    if victim is None or play.rules.state(play, victim) == "dead":
        effects.end(play, effect)
        return
    levels = min(frame.successes, needed := int(effect.params.get("needed", 1)))
    _wound(play, victim, levels)
    if levels < needed:
        play.update(effect, params={**effect.params, "needed": needed - levels})
        play.log(victim, f" takes {levels} aggravated, with {needed - levels} to go.")
        if not play.fighting and _is_asked(play, frame):
            prompts.ask(play, frame, DRINK)
        return
    effects.end(play, effect)
    play.update_character(victim, status="dead")
    told = (who, " diablerizes ", victim, ", who meets Final Death.")
    play.log(*told)
    journal.note(play, *told)
    steps = [AskStep(name="generation"), AskStep(name="generation", on="source"), AskStep(name="humanity")]
    after = EffectContext(card=AFTERWARD, who=who.id, source=victim.id)
    play.run_steps(after, [*steps, HandlerStep(name="soul-taken")])


def _known(play: GameState, who: Combatant | None, trait: str) -> int | None:
    if who is None or derive.is_unknown(play, who, value := derive.trait(play, who, trait)):
        return None
    return value.total


def _lower_generation(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who = play.get(Combatant, frame.who or 0)
    was, held = derive.trait(play, who, "generation").total, points.remaining(play, who, "blood")
    now = max(min(traits.GENERATIONS), was - 1)
    play.update_character(who, traits={**play.sheet(who).traits, "generation": now})
    points.set_remaining(play, who, "blood", held)
    play.log(who, f": Generation {was} → {now}.")
    journal.note(play, who, f": Generation {was} → {now}.")


def _taken(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who, victim = play.get(Combatant, frame.who or 0), play.find(Combatant, frame.source)
    own, theirs = _known(play, who, "generation"), _known(play, victim, "generation")
    gap = own - theirs if own and theirs else 0
    if play.option("v20") and traits.of_clan(play, who, "Assamite"):
        play.log(who, " is an Assamite: they gain nothing, and take a level for each dot of the victim's Willpower.")
        health.damage(play, who, _known(play, victim, "willpower") or 0, "aggravated", play.card("vtm/assamite"))
    elif gap > 0:
        _lower_generation(play, frame, step)
        if gap >= FAR_OLDER:
            prompts.offer(play, frame, ANOTHER_GENERATION)
    years = Timer(kind="seconds", left=max(1, gap) * effects.SECONDS["years"])
    earlier = effects.find_on(play, who, VEINS)
    lasts_longer = earlier and earlier.timer and earlier.timer.left > years.left
    effects.apply(play, play.card(VEINS), who, timer=None if lasts_longer else years)
    if (humanity := _known(play, who, "humanity")) is not None and play.rules.state(play, who) == "ok":
        euphoria = RollStep(
            pool=("Instinct" if derive.trait(play, who, "instinct").total else "Self-Control",),
            difficulty=max(2, 10 - humanity),
            tags=("frenzy",),
            text="resists the euphoria",
            failure=(ApplyStep(card="vtm/frenzy"),),
        )
        prompts.ask(play, frame, euphoria)
    if degeneration.path_of(play, who):
        play.log(who, " follows a Path, whose own sins say whether this calls for a roll.")
    else:
        play.run_steps(frame, [degeneration.LOSS, CRUELTY])


HANDLERS = {
    "drink-soul": _drink_on,
    "soul-drunk": _drunk,
    "soul-taken": _taken,
    "lower-generation": _lower_generation,
}
