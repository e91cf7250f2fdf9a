"""An hour's hunt, for one vampire or the whole coterie."""

from core.commands import Command, Ref, Wait
from core.commands.base import ReportedResult, result_of
from core.engine.procedures import prompts, rolls
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import journal
from core.engine.turns import nights
from core.engine.values import derive, points
from core.errors import BadInput
from core.games.vtm import blood, checks, degeneration, feeding, rising, traits
from core.model.records import Combatant, EffectContext, PendingPrompt
from core.packs.schema.steps import AskStep, HandlerStep, OfferStep, RollPart, RollStep, SayStep, Step
from core.text.checks import whole_number
from core.text.english import counted, joined_with_commas
from core.text.matching import pick

CARD = "vtm/hunting"
# Each area's words and difficulty.
AREAS = {
    "slum": ("Slum or the Rack", 4),
    "bohemian": ("Low-income or bohemian", 5),
    "downtown": ("Downtown or warehouses", 6),
    "suburb": ("Suburb", 7),
    "patrolled": ("Heavily patrolled", 8),
}
AREA_ALIASES = {"rack": "slum", "low-income": "bohemian", "warehouses": "downtown"}
# V20 leaves the pool to the Storyteller. These pairs are ours.
METHODS = {
    "prowl": ("Perception",),
    "stalk": ("Wits", "Stealth"),
    "seduce": ("Appearance", "Subterfuge"),
    "befriend": ("Charisma", "Empathy"),
    "waylay": ("Strength", "Brawl"),
}
LOWEST_DIFFICULTY = 3
TASTE_OF_BLOOD = 6
HOUR = 3600
HUMAN = traits.VESSELS["human"]
# The clock's reading when a character's last hunt ended.
HUNTED_UNTIL = "night/hunted until"

FOUND = HandlerStep(name="hunt-drink", text="-")
BLOOD_FOUND = RollStep(
    pool=("0",),
    asks=prompts.ONE_DIE,
    text="finds prey. How much blood? Type the d10, or less",
    then=(FOUND,),
    skipped=(HandlerStep(name="hunt-yield", text="-"),),
    no="Roll the die",
)
TROUBLE = "runs into trouble on the hunt, such as a dead vessel, disease, trespass or a gang"


class Hunt(Command):
    """`found` is the d10 for the blood, if it has been rolled. With no `vessels`, enough share the loss to be safe."""

    who: tuple[Ref, ...]
    area: str = "downtown"
    method: str = "prowl"
    on_domain: int = 0
    harder: int = 0
    vessels: int = 0
    found: int | None = None
    result: ReportedResult | str = ""

    def run(self, play: Transaction) -> None:
        hunters, result = checks.vampires(play, self.who), result_of(self.result)
        area = pick(self.area, [*((name, name) for name in AREAS), *AREA_ALIASES.items()], "area")
        if len(hunters) > 1 and (result != prompts.NOT_ROLLED or self.found is not None):
            raise BadInput("Each hunter rolls their own dice. Leave the result out, and answer for each.")
        if play.fighting:
            raise BadInput("A hunt takes an hour. End the fight first, or feed from somebody in it.")
        params = {"vessels": whole_number(self.vessels, "Vessels", 0, HUMAN)}
        if self.found is not None:
            params["found"] = whole_number(self.found, "The yield", 1, 10)
        due = [
            (who, EffectContext(card=CARD, who=who.id, params=dict(params)), self._roll(play, who, area))
            for who in hunters
        ]
        for who in hunters:
            _must_be_free(play, who)
        sizes = [(who, prompts.pool_for(play, frame, step)) for who, frame, step in due]
        told = [
            f"{play.name(who)} ({'their pool' if pool.rests_on_a_guess else play.rules.size_text(pool)})"
            for who, pool in sizes
        ]
        play.log(play.card(CARD), f", {AREAS[area][0]}: {joined_with_commas(told)}.")
        _spend_the_hour(play, hunters)
        for _, frame, step in due:
            prompts.ask_or_take(play, frame, step, result)

    def _roll(self, play: GameState, who: Combatant, area: str) -> RollStep:
        difficulty = AREAS[area][1]
        left, parts = difficulty - LOWEST_DIFFICULTY, []
        for name in ("Fame", "Domain") if self.on_domain else ("Fame",):
            eased = min(left, derive.trait(play, who, name.lower()).total)
            left -= eased
            parts.append(RollPart(label=name, id=name, add=-eased, to="difficulty", card=f"vtm/{name.lower()}"))
        parts.append(RollPart(label="Looks inhuman", add=whole_number(self.harder, "Harder", 0, 3), to="difficulty"))
        method = METHODS[pick(self.method, [(name, name) for name in METHODS], "method")]
        return RollStep(
            pool=(*method, "Herd") if derive.trait(play, who, "herd").total else method,
            difficulty=difficulty,
            parts=tuple(parts),
            text="hunts for an hour",
            success=(HandlerStep(name="hunt-catch", text="1d10 blood"),),
            failure=(SayStep(text="finds nobody."),),
            botch=(HandlerStep(name="hunt-trouble", text="trouble"),),
        )


def _must_be_free(play: Transaction, who: Combatant) -> None:
    if cause := derive.flag_source(play, who, "no-feeding"):
        play.refuse_unless_forced(f"{play.name(who)} cannot feed under {cause.card.name}.")
    waiting = play.where(PendingPrompt, "frame.who", who.id)
    if any(prompt.kind == "roll" and prompt.frame.card == CARD for prompt in waiting):
        raise BadInput(f"{play.name(who)} is still hunting. Answer that question first.")


def _spend_the_hour(play: Transaction, hunters: list[Combatant]) -> None:
    """Those who set out one after another share an hour, until one of them hunts again."""
    now = play.scene.clock
    just_back = {who.id for who in play.combatants if play.count(who, HUNTED_UNTIL) == now}
    if not just_back or any(who.id in just_back for who in hunters):
        if nights.is_day(play):
            play.refuse_unless_forced("It is day. A hunt must wait for nightfall.")
        elif nights.until(nights.DAWN, now) <= HOUR:
            play.refuse_unless_forced("A hunt takes an hour, and dawn would catch it.")
        Wait(amount=1, unit="hours").run(play)
    for who in hunters:
        play.add_count(who, HUNTED_UNTIL, play.scene.clock - play.count(who, HUNTED_UNTIL))


def _catch(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who = play.get(Combatant, frame.who or 0)
    left = rising.nights_provided_for(play, who)
    may_be_hungry = left is not None and left < rising.HUNGER - 1
    asked = [AskStep(name=rising.restraint(play, who))] if may_be_hungry else []
    play.run_steps(frame, [*asked, HandlerStep(name="hunt-restraint")])


def _restraint(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who = play.get(Combatant, frame.who or 0)
    if not rising.is_hungry(play, who):
        _feed(play, frame, step)
        return
    gorge = (HandlerStep(name="hunt-gorge", text="drinks until full, or the vessel dies"),)
    check = RollStep(
        pool=(play.rules.trait_by_key[rising.restraint(play, who)].name,),
        difficulty=TASTE_OF_BLOOD,
        tags=("frenzy",),
        text="is hungry, and resists frenzy over the prey",
        success=(HandlerStep(name="hunt-feed", text="feeds in control"),),
        failure=gorge,
        skipped=gorge,
        no="Give in",
    )
    prompts.ask(play, frame, check)


def _feed(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if "found" in frame.params:
        play.run_steps(frame.replace(successes=int(frame.params["found"])), [FOUND])
    elif rolls.asks(play, play.get(Combatant, frame.who or 0)):
        prompts.ask(play, frame, BLOOD_FOUND)
    else:
        _roll_yield(play, frame, step)


def _roll_yield(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    play.run_steps(frame.replace(successes=play.dice.face()), [FOUND])


def _take(play: Transaction, who: Combatant, most: int, vessels: int) -> None:
    is_known = not points.is_unknown(play, who, "blood")
    taken = min(most, points.spent(play, who, "blood")) if is_known else most
    if is_known:
        points.change(play, who, "blood", taken)
    else:
        blood.receive(play, who, taken)
    full = f" of the {most} to be had, and is full" if taken < most else ""
    if full and blood.room_left(play, who) is None:
        full = f" of the {most} to be had. Set their generation if they hold more"
    play.log(who, f" takes {taken} blood{full}.")
    if vessels and (danger := feeding.danger_to_vessel(share := -(-taken // vessels), HUMAN)):
        play.data["warning"] = danger
        play.log(f"{'The vessel' if vessels == 1 else 'One of ' + counted(vessels, 'vessel')} {danger}.")
        if share >= HUMAN:
            journal.note(play, who, " drains a vessel to death.")
            degeneration.offer(play, who, degeneration.KILLING_IN_HUNGER, "has killed a vessel")


def _drink(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    _take(play, play.get(Combatant, frame.who or 0), frame.successes, int(frame.params.get("vessels", 0)))


def _gorge(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    who = play.get(Combatant, frame.who or 0)
    play.log(who, " frenzies while feeding.")
    journal.note(play, who, " frenzies while feeding.")
    _take(play, who, HUMAN, vessels=1)


def _trouble(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    journal.note(play, play.get(Combatant, frame.who or 0), " runs into trouble on the hunt.")
    told: list[Step] = [SayStep(text=f"{TROUBLE}."), OfferStep(text=TROUBLE)]
    play.run_steps(frame, told)


HANDLERS = {
    "hunt-catch": _catch,
    "hunt-restraint": _restraint,
    "hunt-feed": _feed,
    "hunt-yield": _roll_yield,
    "hunt-drink": _drink,
    "hunt-gorge": _gorge,
    "hunt-trouble": _trouble,
}
