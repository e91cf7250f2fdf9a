"""Damage on its way to a character: dice that become levels, soak, and halving."""

from collections.abc import Sequence

from core.engine.procedures import prompts
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health, points, sums
from core.engine.values.parts import Circumstances, Part, total
from core.games.vtm import armor, dice, kinds, traits
from core.model.damage import DAMAGE_KINDS, DamageKind
from core.model.records import Combatant, EffectContext, Params
from core.packs.schema.steps import UNPRINTED, DamageStep, HandlerStep, RollStep
from core.text.english import joined_with_commas
from core.text.matching import matches

CARD = "vtm/soak"
# The frame's parameters that hold the sum so far, and say that a paper player's armor was not rolled.
WORKED_OUT = "worked out"
UNSOAKED = "unsoaked"
NO_SOAK = "no soak"
METHODS = ("normal", "none", "no-armor", "half-armor", "fortitude")


def parts(play: GameState, who: Combatant, kind: str, method: str = "normal") -> list[Part]:
    """`method` is a damage step's `soak`. A soak printed on the sheet stands for the body and its armor."""
    creature, printed = kinds.of(play, who), play.rules.written(play.sheet(who), "soak")
    dry = creature.needs_blood_to_soak_lethal and kind == "lethal" and not points.remaining(play, who, "blood")
    tough = not creature.frail and not dry
    by_hide = derive.flag_source(play, who, "stamina-soaks-aggravated") is not None and method == "normal"
    stamina = method != "fortitude" and (kind == "bashing" or (tough and (kind == "lethal" or by_hide)))
    if printed is not None and stamina:
        other = armor.against(play, who, kind) - derive.trait(play, who, "armor").total if method == "normal" else 0
        difference = [Part(f"Armor against {kind}", other, "base", card=CARD)] if other else []
        return [Part("Soak", printed, "base", card=CARD), *difference]
    found = [derive.trait_part(play, who, "stamina")] if stamina else []
    dots = derive.trait(play, who, "fortitude").total
    unsure = play.sheet(who).pc and not any(name.casefold() in play.sheet(who).traits for name in traits.DISCIPLINES)
    if tough and (dots or unsure) and (creature.fortitude_soaks_aggravated or kind != "aggravated"):
        found.append(Part("Fortitude", dots, "base", card="vtm/fortitude", assumed=unsure, rating_of="fortitude"))
    worn = armor.against(play, who, kind) // (2 if method == "half-armor" else 1)
    if worn and method in ("normal", "half-armor"):
        found.append(Part("Armor", worn, "base", card=CARD))
    return found or [Part("Nothing soaks it", 0, "base", card=CARD)]


def own_pool(play: GameState, who: Combatant, name: str) -> tuple[list[Part], frozenset[str]] | None:
    """Reads "soak lethal", and "soak aggravated fortitude"."""
    first, _, rest = name.partition(" ")
    typed, _, method = (rest or "lethal").partition(" ")
    found, method = matches(typed, [(kind, kind) for kind in DAMAGE_KINDS]), method.replace(" ", "-") or "normal"
    if first != "soak" or len(found) != 1 or method not in METHODS:
        return None
    return parts(play, who, found[0], method), frozenset({"soak"})


def harm(
    play: Transaction, who: Combatant, amount: int, step: DamageStep, frame: EffectContext, was_rolled: bool = False
) -> None:
    if step.rolled:
        roller = play.find(Combatant, frame.source) or who
        landing = HandlerStep(name="damage-rolled", text=UNPRINTED, damage=step.replace(rolled=False))
        told = f"rolls {step.kind} damage" + ("" if roller.id == who.id else f" on {play.name(who)}")
        roll = RollStep(pool=(str(amount),), tags=("damage",), text=told, then=(landing,))
        prompts.ask(play, frame.replace(who=roller.id, params={**frame.params, "victim": who.id}), roll)
        return
    told = f"{amount} rolled" if was_rolled else sums.of_amount(play, frame, step.amount) or str(amount)
    if (reaching := _reaching(play, who, amount, step)) != amount:
        causes = [part.label for part in _changes(play, who, step) if part.on]
        amount, told = reaching, f"{told}, {reaching} under {joined_with_commas(causes)}"
    frame = frame.replace(
        who=who.id, successes=0, params={**frame.params, "levels": amount, WORKED_OUT: told, UNSOAKED: 0}
    )
    roll = _soak_roll(play, who, amount, step)
    roll = roll.replace(text=f"{roll.text} from {{source}}") if frame.attack else roll
    pool = prompts.pool_for(play, frame, roll)
    if step.soak == "none" and amount:
        kind = kinds.of(play, who).damage_taken(step.kind)
        health.damage(play, who, amount, kind, play.card(frame.card), worked_out=_noted(told, amount, NO_SOAK))
    elif amount and (pool.dice.total or pool.unknown):
        given = frame.attack.given.get("soak") if frame.attack else None
        prompts.ask(play, frame, roll, "Soak" if step.then else "", given)
    else:
        is_armor_unknown = step.soak in ("normal", "half-armor") and "armor" not in play.sheet(who).traits
        is_left = bool(amount) and is_armor_unknown and play.sheet(who).paper
        told = f"{told}, {NO_SOAK}" if amount else told
        frame = frame.replace(params={**frame.params, WORKED_OUT: told, UNSOAKED: int(is_left)})
        _land(play, frame, step.replace(kind=kinds.of(play, who).damage_taken(step.kind)))


def _noted(told: str, amount: int, note: str) -> str:
    """A sum with a note after it. One that is only the amount says nothing."""
    return note if told == str(amount) else f"{told}, {note}"


def _changes(play: GameState, who: Combatant, step: DamageStep) -> list[Part]:
    return list(derive.modifier_parts(play, who, "harm", Circumstances(frozenset(step.tags))))


def _reaching(play: GameState, who: Combatant, amount: int, step: DamageStep) -> int:
    return total([Part("Damage", amount, "base"), *_changes(play, who, step)]).total if amount else 0


def _soak_roll(play: GameState, who: Combatant, amount: int, step: DamageStep) -> RollStep:
    """The damage step's `then` runs afterwards, with the levels dealt as its successes."""
    kind = kinds.of(play, who).damage_taken(step.kind)
    damage = DamageStep(amount=amount, kind=kind, then=step.then)
    landing = HandlerStep(name="soaked", text=UNPRINTED, damage=damage)
    return RollStep(
        pool=(f"soak {kind} {step.soak}",),
        difficulty=step.difficulty,
        parts=step.parts,
        tags=(*step.tags, *(["reflexive"] if step.botch is not None and kinds.of(play, who).kindred else [])),
        text=f"soaks {amount} {kind}",
        no="Take it all",
        success=(landing,),
        failure=(landing,),
        botch=(landing.replace(damage=damage.replace(kind="aggravated")),),
        skipped=(landing,),
    )


def _after_soak(play: GameState, who: Combatant, levels: int, kind: DamageKind) -> int:
    return max(0, levels) // _divisor(play, who, kind)


def _divisor(play: GameState, who: Combatant, kind: DamageKind) -> int:
    return 2 if kind == "bashing" and kinds.of(play, who).undead else 1


def expected(play: GameState, who: Combatant, amounts: Sequence[float], step: DamageStep) -> float:
    """The levels that get through on average, given the chance of each amount of damage from 0."""
    soak_pool = prompts.pool_for(play, EffectContext(who=who.id), _soak_roll(play, who, 1, step))
    soaks = dice.reader(play, soak_pool).odds(len(amounts))
    changes, divisor = _changes(play, who, step), _divisor(play, who, step.kind)
    average = 0.0
    for amount, chance in enumerate(amounts):
        if amount and chance:
            reaching = total([Part("Damage", amount, "base"), *changes]).total
            average += chance * sum(
                weight * ((reaching - count) // divisor) for count, weight in enumerate(soaks[:reaching])
            )
    return average


def damage_rolled(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if step.damage and (victim := play.find(Combatant, int(frame.params["victim"]))):
        if frame.successes:
            harm(play, victim, frame.successes, step.damage, frame, was_rolled=True)
        else:
            play.log(victim, " takes nothing from ", play.card(frame.card), ".")


def soaked(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    if step.damage:
        _land(play, frame, step.damage)


def _land(play: Transaction, frame: EffectContext, step: DamageStep) -> None:
    """Marks the levels that the soak roll left, and runs the steps that follow the damage."""
    if (who := play.find(Combatant, frame.who)) is None:
        return
    reached, card = int(frame.params["levels"]), play.card(frame.card)
    levels = _after_soak(play, who, reached - frame.successes, step.kind)
    told = str(frame.params.get(WORKED_OUT, reached))
    told += f" − {frame.successes} soaked" if reached and not told.endswith(NO_SOAK) else ""
    told += ", halved" if levels < reached - frame.successes else ""
    by_attack = frame.attack is not None and bool(step.then)
    if levels:
        left = left_to_the_player(frame.params)
        worked_out = told.removeprefix(f"{levels}, ") + (f"; {left}" if left else "")
        health.damage(play, who, levels, step.kind, card, worked_out=worked_out, by_attack=by_attack)
    elif not by_attack:
        play.log(who, " takes nothing from ", card, sums.in_brackets(told if reached else ""), ".")
        if play.fighting:
            health.report_last_line(play, who, card)
    play.run_steps(frame.replace(successes=levels, params={**frame.params, WORKED_OUT: told}), step.then)


def left_to_the_player(params: Params) -> str:
    """Armor that is only on a paper sheet has not been rolled."""
    return "less what any armor soaks" if params.get(UNSOAKED) else ""
