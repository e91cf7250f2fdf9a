"""Resisting frenzy, falling into it, and riding the wave."""

from core.commands.base import Command, Ref, ReportedResult, result_of
from core.engine.effects import effects
from core.engine.procedures import offers, prompts, trait_questions
from core.engine.procedures.attacks import Strike
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health, points
from core.engine.values.parts import Part
from core.errors import BadInput
from core.games.cofd import beats, figures, grapples, kinds, vitae_essence
from core.games.cofd.vampire import detachment, feeding, kindred
from core.model.records import Combatant, Effect, EffectContext, Params, PendingPrompt
from core.packs.schema.steps import ApplyStep, HandlerStep, OfferStep, RollPart, RollStep
from core.text.checks import whole_number
from core.text.english import counted

CARD, EFFECTS_CARD = "cofd/requiem-frenzy", "cofd/requiem-frenzy-effects"
FRENZY, RISING, RIDING = detachment.FRENZY, "cofd/rising-beast", "cofd/riding-the-wave"
TEMPTED, SATED, JADED = "cofd/tempted", "cofd/sated", "cofd/jaded"
POOL = ("Resolve", "Composure")
WILLPOWER_SPENT = "scene/willpower against frenzy"
# Resisting at this many dice or worse resolves Sated.
GRAVE_PENALTY = -3
WAVE_GOAL, WAVE_LEVEL = 5, 8
TALK_DOWN_FACTOR = 3


def _check_calm(play: Transaction, who: Combatant) -> None:
    kindred.require_awake(play, who)
    if effects.find_on(play, who, FRENZY):
        play.refuse_unless_forced(f"{play.name(who)} is already in frenzy.")


class ResistFrenzy(Command):
    """`willpower` is the points that were spent on putting the roll off."""

    who: tuple[Ref, ...]
    modifier: int | str = 0
    willpower: int | str = 0
    result: ReportedResult | str = ""

    def run(self, play: Transaction) -> None:
        people = [kindred.find(play, who.id) for who in roster.find_combatants(play, self.who)]
        result, held = kindred.one_result(people, self.result), whole_number(self.willpower, "Willpower", 0, 20)
        for who in people:
            _check_calm(play, who)
            if held:
                _pay_to_hold(play, who, held)
            _resist(play, who, {"modifier": kindred.dice_modifier(self.modifier), "held": held}, result)


def _pay_to_hold(play: Transaction, who: Combatant, turns: int) -> None:
    if effects.find_on(play, who, JADED):
        play.refuse_unless_forced(f"{play.name(who)} is Jaded, and cannot hold off a frenzy with Willpower.")
    points.spend(play, who, "willpower", turns, f" to hold off the Beast for {counted(turns, 'turn')}")
    play.add_count(who, WILLPOWER_SPENT, turns)


def _waiting(play: GameState, who: Combatant, card: str) -> list[PendingPrompt]:
    return [one for one in prompts.of(play, who, offers=False) if one.frame.card == card]


def _resist(play: Transaction, who: Combatant, params: Params, result: ReportedResult = prompts.NOT_ROLLED) -> None:
    """While the roll waits, a chip lets them put it off."""
    step = RollStep(
        pool=POOL,
        parts=(
            RollPart(id="modifier", label="Provocation", add=int(params.get("modifier", 0))),
            RollPart(id="held", label="Held off with Willpower", add=int(params.get("held", 0))),
        ),
        tags=("resist", "no-wounds", "frenzy"),
        text="fights the Beast",
        then=(kindred.handler("beast-faced"),),
        exceptional=(kindred.handler("beast-mastered", "Willpower back"),),
        success=(ApplyStep(card=TEMPTED),),
        failure=(kindred.handler("give-in", "frenzy"),),
        botch=(kindred.handler("give-in", "frenzy until a breaking point", lasting=1),),
        skipped=(kindred.handler("beast-skipped"),),
    )
    for earlier in _waiting(play, who, CARD):
        play.drop(earlier)
    kindred.roll(play, EffectContext(card=CARD, who=who.id), step, result)
    if _waiting(play, who, CARD) and not play.preview:
        if rising := effects.find_on(play, who, RISING):
            play.update(rising, params=params)
        else:
            effects.apply(play, play.card(RISING), who, params)


def pool_parts(play: GameState, who: Combatant) -> list[Part]:
    """Hunger and wounds that are on a paper sheet are listed, for the Storyteller to switch on."""

    def part(row: str, label: str) -> Part:
        return Part(label, figures.numbers(play, CARD, row)[0], key=row, card=CARD)

    def unsure(*found: Part) -> list[Part]:
        return [one._replace(on=False, reason="if it applies") for one in found]

    sheet, parts = play.character(who), []
    if vitae_essence.held(play, who) is None:
        parts += unsure(part("hungry", "Hungry"), part("starving", "Starving"))
    elif hunger := kindred.hunger(play, who):
        parts.append(part(hunger, hunger.capitalize()))
    wounded, badly = part("wounded", "Wounded"), part("badly-wounded", "Badly wounded")
    if sheet.paper:
        parts += [wounded] if sheet.wounds else unsure(wounded)
        parts += unsure(badly._replace(label="And in the last three boxes", amount=badly.amount - wounded.amount))
    elif sheet.wounds:
        parts.append(badly if len(sheet.wounds) > health.boxes(play, who) - beats.LAST_BOXES else wounded)
    cap = Part("Gangrel bane", kindred.dots(play, who, "humanity"), "cap", "gangrel", kindred.CLANS_CARD)
    if kindred.clan(play, who) == "Gangrel" and kindred.unknown(play, who, "humanity"):
        parts.append(cap._replace(assumed=True, lacks="humanity"))
    elif kindred.has_bane_of(play, who, "Gangrel"):
        parts.append(cap)
    return parts


def enter(play: Transaction, who: Combatant, params: Params) -> None:
    effects.apply(play, play.card(FRENZY), who, params)
    if play.character(who).pc and not params.get("ridden"):
        beats.give(play, who)


class GiveIn(Command):
    """Falls into frenzy without a roll."""

    who: Ref

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        _check_calm(play, who)
        enter(play, who, {})


class RideTheWave(Command):
    """One roll toward a frenzy that the vampire steers."""

    who: Ref
    modifier: int | str = 0
    result: ReportedResult | str = ""

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        _check_calm(play, who)
        if _waiting(play, who, RIDING):
            raise BadInput(f"{play.name(who)} has yet to make the last roll to ride the wave.")
        modifier = kindred.dice_modifier(self.modifier)
        for resisting in _waiting(play, who, CARD):
            play.drop(resisting)
        _drop(play, who, RISING)
        points.spend(play, who, "willpower", 1, " to ride the wave")
        step = RollStep(
            pool=POOL,
            parts=(RollPart(id="modifier", label="Circumstances", add=modifier),),
            tags=("resist",),
            text="tries to ride the wave",
            success=(kindred.handler("wave-ridden", f"they add up to {WAVE_GOAL}"),),
            failure=(kindred.handler("give-in", "frenzy until a breaking point", lasting=1),),
        )
        frame = EffectContext(card=RIDING, who=who.id, params={"modifier": modifier})
        kindred.roll(play, frame, step, result_of(self.result))


class TalkDown(Command):
    """Adds successes that a Touchstone has rolled toward ending a frenzy."""

    who: Ref
    successes: int | str

    def run(self, play: Transaction) -> None:
        who = kindred.find(play, self.who)
        if (frenzy := effects.find_on(play, who, FRENZY)) is None:
            raise BadInput(f"{play.name(who)} is not in frenzy.")
        if frenzy.params.get("lasting"):
            play.refuse_unless_forced(f"{play.name(who)}'s frenzy lasts until a breaking point.")
        trait_questions.require(play, kindred.unknown(play, who, "blood potency"), "Talking them down")
        gathered = int(frenzy.params.get("talked", 0)) + whole_number(self.successes, "Successes", 0, 99)
        goal = TALK_DOWN_FACTOR * max(1, kindred.dots(play, who, "blood potency"))
        play.log(who, f"'s Touchstone has {gathered} of the {goal} successes to talk them down.")
        frenzy = play.update(frenzy, params={**frenzy.params, "talked": gathered})
        if gathered >= goal:
            effects.end(play, frenzy)


def note_hit(play: Transaction, strike: Strike) -> None:
    """A kill resolves Tempted. In frenzy, a bite also grabs and feeds."""
    who, target = strike.attacker, strike.target
    if play.rules.state(play, target) == "dead":
        kindred.resolve_condition(play, who, TEMPTED)
    if strike.has("bite") and effects.find_on(play, who, FRENZY) and feeding.has_blood(play, target):
        if not grapples.partner_of(play, who) and not health.is_out(play, target):
            grapples.begin(play, who, target)
        feeding.swallow(play, who, target)


def offer_for_burns(play: Transaction, who: Combatant) -> None:
    sheet = play.character(who)
    newest = max(sheet.wounds, key=lambda wound: max(wound.blow, *wound.worsened, 0), default=None)
    is_burned = newest is not None and newest.card in (kinds.FIRE, kinds.SUN)
    if is_burned and play.fighting and play.rules.state(play, who) == "ok" and not effects.find_on(play, who, FRENZY):
        step = OfferStep(
            card=CARD, when=("conscious",), text="is burned", yes="Roll to resist", then=(kindred.handler("frenzy"),)
        )
        offers.once_in_a_fight(play, EffectContext(card=CARD, who=who.id), step)


def _drop(play: Transaction, who: Combatant, card: str) -> None:
    if effect := effects.find_on(play, who, card):
        play.drop(effect)


def _provoke(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    """`amount` is the provocation's dice. Anybody who cannot frenzy now is passed over."""
    if kindred.is_vampire(play, who) and play.rules.state(play, who) == "ok" and not effects.find_on(play, who, FRENZY):
        _resist(play, who, {"modifier": derive.evaluate_amount(play, frame, step.amount), "held": 0})


def _hold(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    """In a fight the roll comes back at the start of their next turn. Outside one it comes back at once."""
    _pay_to_hold(play, who, 1)
    params = {**frame.params, "held": int(frame.params.get("held", 0)) + 1}
    if (rising := play.find(Effect, frame.effect)) and play.fighting:
        for waiting in _waiting(play, who, CARD):
            play.drop(waiting)
        play.update(rising, params=params)
    else:
        _resist(play, who, params)


def _roll_now(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    if not (kindred.is_vampire(play, who) and play.rules.state(play, who) == "ok"):
        _drop(play, who, RISING)
    elif not _waiting(play, who, CARD):
        _resist(play, who, frame.params)


def _skipped(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    _drop(play, who, RISING)


def _faced(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    _drop(play, who, RISING)
    if frame.successes:
        play.log(who, " resists the frenzy.")
    pool = next((one.pool for one in reversed(play.rolled) if one.who == who.id), None)
    changes = pool.dice.changes if pool and frame.successes else []
    if sum(one.amount for one in changes if one.operation == "add" and one.amount < 0) <= GRAVE_PENALTY:
        kindred.resolve_condition(play, who, SATED)


def _mastered(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    spent = play.count(who, WILLPOWER_SPENT)
    play.add_count(who, WILLPOWER_SPENT, -spent)
    if not derive.flag_source(play, who, "no-willpower"):
        points.gain(play, who, "willpower", figures.numbers(play, CARD, "exceptional")[0] + spent)


def _give_in(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    enter(play, who, {"lasting": int("lasting" in step.params)})


def _began(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    for card in (RISING, RIDING):
        _drop(play, who, card)
    for waiting in (*_waiting(play, who, CARD), *_waiting(play, who, RIDING)):
        play.drop(waiting)
    for card in (TEMPTED, SATED):
        kindred.resolve_condition(play, who, card)


def _ridden(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    earlier = effects.find_on(play, who, RIDING)
    if (earlier.stacks if earlier else 0) + frame.successes < WAVE_GOAL:
        effects.apply(play, play.card(RIDING), who, {"modifier": frame.params["modifier"]}, stacks=frame.successes)
        return
    enter(play, who, {"ridden": 1})
    play.log(who, " chooses what the Beast wants.")
    detachment.offer(play, who, WAVE_LEVEL, "has ridden the wave")


def _ride_on(play: Transaction, who: Combatant, frame: EffectContext, step: HandlerStep) -> None:
    RideTheWave(who=who.id, modifier=frame.params.get("modifier", 0)).run(play)


HANDLERS = kindred.on_the_bearer(
    {
        "frenzy": _provoke,
        "hold-the-beast": _hold,
        "face-the-beast": _roll_now,
        "beast-skipped": _skipped,
        "beast-faced": _faced,
        "beast-mastered": _mastered,
        "give-in": _give_in,
        "frenzy-began": _began,
        "wave-ridden": _ridden,
        "ride-on": _ride_on,
    }
)
