"""The stages of an attack: hit, defense, damage, soak, and what follows."""

from enum import StrEnum

from core.engine.effects import active_effects, effects
from core.engine.procedures import actions, attacks, gear, offers, prompts
from core.engine.procedures.attacks import AttackRules, Forecast, Strike, conclude, then
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns import round_actions
from core.engine.values import derive, health, sums
from core.engine.values.parts import Pool
from core.games.vtm import armor, attack_pool, defense_pool, defenses, dice, grapples, kinds, soak
from core.games.vtm.attack_pool import Choices
from core.games.vtm.defense_pool import Right
from core.model.records import Combatant, EffectContext
from core.packs.schema.cards import Card, Weapon
from core.packs.schema.effect_rules import Param
from core.packs.schema.steps import (
    ActionStep,
    ApplyStep,
    DamageStep,
    HandlerStep,
    OfferStep,
    RollStep,
    StatusStep,
)

MOST_SUCCESSES = 24
STAKING_LEVELS = 3
PAST_THE_QUILLS = 3
UNLIKELY = 1e-7


class Stage(StrEnum):
    """Where an attack goes on after a roll. The values are saved in chronicles."""

    HIT = attacks.HIT
    ABORT = "abort"
    DEFENDED = "defended"
    UNDEFENDED = "undefended"
    DAMAGE = "damage"
    DEALT = "dealt"


class MasqueradeAttacks(AttackRules):
    bare_attack_card = "vtm/bare-attack"
    later_rolls = ("defense", "damage", "soak")
    quick_choices = attack_pool.QUICK_CHOICES
    natural_weapons = ("vtm/strike", "vtm/clinch")
    one_off_choices = frozenset({"to", "defense", "abort", "from", "actions"})
    first_attack_choices = frozenset({"abort"})
    target_choices = frozenset({"range", "yards", "cover"})
    roll = staticmethod(attack_pool.roll)

    def choices(self, play: GameState, weapon: Weapon) -> list[Param]:
        return attack_pool.choices(weapon)

    def default_weapon(self, play: GameState, who: Combatant) -> Card:
        claw = play.card("vtm/claw")
        clawed = claw.weapon is not None and attack_pool.armed_by(play, who, *claw.weapon.needs)
        return next(iter(gear.in_hand(play, who)), None) or (claw if clawed else play.card("vtm/strike"))

    def obstacle(self, play: GameState, strike: Strike) -> str:
        return attack_pool.obstacle(play, strike) or defense_pool.obstacle(play, strike)

    def need(self, play: GameState, strike: Strike) -> round_actions.Need:
        return attack_pool.need(strike)

    def pay(self, play: Transaction, strike: Strike) -> None:
        attacker = strike.attacker
        gear.fire(play, attacker, strike.card, attack_pool.rounds(play, strike))
        if play.fighting and strike.weapon.rate:
            play.add_count(attacker, attack_pool.SHOTS, attack_pool.need(strike).parts)
        if aim := effects.find_on(play, attacker, "vtm/aiming"):
            effects.end(play, aim)

    def one_roll_for_all(self, strike: Strike) -> bool:
        return Choices.of(strike).burst == "strafe"

    def stage(self, play: Transaction, strike: Strike, name: str, successes: int) -> None:
        stages = {
            Stage.HIT: _hit,
            Stage.ABORT: _aborted,
            Stage.DEFENDED: _defended,
            Stage.UNDEFENDED: _declined,
            Stage.DAMAGE: _damage_rolled,
            Stage.DEALT: _dealt,
        }
        stages[Stage(name)](play, strike, successes)

    def forecast(self, play: GameState, strike: Strike, pool: Pool) -> Forecast | None:
        chosen = Choices.of(strike)
        guard, dodges = defense_pool.guard(play, strike), [1.0]
        if guard:
            dodges = _odds(play, strike.frame(by_target=True), defense_pool.roll(play, strike, guard))
            if guard.right is Right.ABORTED and chosen.abort == "roll":
                tries = 1 - _odds(play, strike.frame(by_target=True), _abort_roll())[0]
                dodges = [chance * tries + (1 - tries if count == 0 else 0) for count, chance in enumerate(dodges)]
        net = [0.0] * (MOST_SUCCESSES + 1)
        for rolled, chance in enumerate(dice.reader(play, pool).odds(MOST_SUCCESSES)):
            if chance > UNLIKELY:
                share = _share(play, strike, rolled)
                for dodge, weight in enumerate(dodges):
                    net[max(0, share - dodge)] += chance * weight
        if strike.has("harmless") or chosen.to == "disarm":
            return Forecast(1 - net[0], 0)
        levels = [0.0] * (MOST_SUCCESSES + 1)
        damage = prompts.pool_for(play, strike.frame(), attack_pool.damage(play, strike, 1))
        # Each success past the first is one more die, unless the pool is halved, capped or at its floor.
        is_a_sum = damage.dice.total == sum(part.amount for part in damage.dice.parts if part.on) and all(
            part.operation in ("base", "add") for part in damage.dice.parts if part.on
        )
        for count, chance in enumerate(net):
            if count and chance > UNLIKELY:
                if is_a_sum:
                    odds = dice.reader(play, damage.resized(damage.dice.total + count - 1)).odds(MOST_SUCCESSES)
                else:
                    odds = _odds(play, strike.frame(), attack_pool.damage(play, strike, count))
                for rolled, weight in enumerate(odds):
                    levels[rolled] += chance * weight
        return Forecast(1 - net[0], soak.expected(play, strike.target, levels, _blow(play, strike, 1)))


def _odds(play: GameState, frame: EffectContext, step: RollStep) -> list[float]:
    return dice.reader(play, prompts.pool_for(play, frame, step)).odds(MOST_SUCCESSES)


def _share(play: GameState, strike: Strike, successes: int) -> int:
    """A strafe is shared among its targets, and a lone one gets half. The helpless are always hit."""
    if Choices.of(strike).burst == "strafe":
        ways = max(2, strike.state.target_count)
        successes = successes // ways + (strike.state.target_count > 1 and strike.state.nth <= successes % ways)
    return max(successes, int(attack_pool.helpless(play, strike.target)))


def _abort_roll() -> RollStep:
    return RollStep(
        pool=("Willpower",),
        tags=("reflexive",),
        text="tries to abort to a defense",
        then=then(Stage.ABORT),
        skipped=then(Stage.ABORT),
    )


def _hit(play: Transaction, strike: Strike, successes: int) -> None:
    chosen = Choices.of(strike)
    strike = strike.having_rolled(_share(play, strike, successes))
    if not strike.state.rolled:
        conclude(play, strike, "misses {target}")
    elif (guard := defense_pool.guard(play, strike)) and guard.right is Right.ABORTED and chosen.abort == "roll":
        prompts.ask(play, strike.frame(by_target=True), _abort_roll(), "Abort")
    else:
        _defend(play, strike)


def _aborted(play: Transaction, strike: Strike, successes: int) -> None:
    if successes:
        _defend(play, strike)
        return
    if play.fighting:
        play.add_count(strike.target, defenses.FAILED_ABORTS)
    _undefended(play, strike, 0)


def _defend(play: Transaction, strike: Strike) -> None:
    """The action goes before the roll comes in, so that it cannot meet a second attack meanwhile."""
    target, given = strike.target, strike.state.given.get("defense")
    if (guard := defense_pool.guard(play, strike)) is None:
        _undefended(play, strike, 0)
        return
    step = defense_pool.roll(play, strike, guard).replace(then=then(Stage.DEFENDED), skipped=then(Stage.UNDEFENDED))
    if given is None and defenses.is_full(play, target):
        pool = prompts.pool_for(play, strike.frame(by_target=True), step)
        if pool.barred and not pool.size_unknown:
            play.log(target, " has no dice left to defend with.")
            _undefended(play, strike, 0)
            return
    if guard.right is Right.DECLARED:
        defenses.use_declared(play, target, guard.name)
    elif guard.right is Right.ABORTED:
        actions.pay(play, target, defenses.abort_verdict(play, target, Choices.of(strike).abort).costs)
        round_actions.use(play, target, guard.claim)
    if play.fighting:
        play.add_count(target, defenses.MADE)
    state = strike.state.replace(defense_declared=guard.right is Right.DECLARED and guard.claim.parts > 0)
    frame = strike._replace(params={**strike.params, "defense": guard.name}, state=state).frame(by_target=True)
    prompts.ask(play, frame, step, guard.name.capitalize(), given)


def _declined(play: Transaction, strike: Strike, successes: int) -> None:
    """A declared defense that is not rolled is kept for a later attack."""
    if made := play.count(strike.target, defenses.MADE):
        round_actions.set_count(play, strike.target, defenses.MADE, made - 1)
        if strike.state.defense_declared:
            defenses.keep_for_later(play, strike.target, Choices.of(strike).defense)
    _undefended(play, strike, 0)


def _defended(play: Transaction, strike: Strike, successes: int) -> None:
    chosen = Choices.of(strike)
    if successes < strike.state.rolled:
        _undefended(play, strike, successes)
        return
    conclude(
        play,
        strike,
        f"misses {{target}}, who {'parries' if chosen.defense == 'parry' else chosen.defense + 's'}"
        f" ({sums.successes(strike.state.rolled)} against {successes})",
    )
    blades = [
        card
        for card in gear.in_hand(play, strike.target)
        if card.weapon and card.weapon.style == "melee" and card.weapon.kind != "bashing"
    ]
    margin = successes - strike.state.rolled
    if chosen.defense == "parry" and strike.weapon.style == "unarmed" and blades and margin:
        riposte = Strike.plain(strike.target, strike.attacker, blades[0], strike.state.volley, rolled=margin + 1)
        _undefended(play, riposte, 0)


def _prick(play: Transaction, strike: Strike) -> None:
    """Quills turn a clumsy attacker's own Strength against them."""
    strength = derive.trait(play, strike.attacker, "strength")
    if derive.is_unknown(play, strike.attacker, strength):
        play.log("Call out: the quills deal ", strike.attacker, " their own Strength in dice of lethal damage.")
        health.report_last_line(play, strike.attacker, play.card("vtm/bone-quills"))
        return
    frame = EffectContext(card="vtm/bone-quills", who=strike.attacker.id, source=strike.target.id)
    play.run_steps(frame, [DamageStep(amount=strength.total, kind="lethal", rolled=True)])


def _undefended(play: Transaction, strike: Strike, cancelled: int) -> None:
    if strike.has("grips") and grapples.is_formless(play, strike.target):
        conclude(play, strike, "finds nothing of {target} to hold")
        return
    attacks.announce_hit(play, strike)
    clumsy = strike.weapon.style == "unarmed" and strike.state.rolled < PAST_THE_QUILLS
    if clumsy and attack_pool.under(play, strike.target, "vtm/bone-quills"):
        _prick(play, strike)
    if strike.has("grips"):
        effects.apply(
            play,
            play.card("vtm/held"),
            strike.target,
            {"clinch": int(not strike.has("harmless"))},
            source=strike.attacker.id,
        )
    if insensate := effects.find_on(play, strike.target, "cofd/insensate"):
        effects.end(play, insensate)
    if strike.has("harmless"):
        conclude(play, strike, "holds {target}")
        return
    step = _damage_roll(play, strike, strike.state.rolled - cancelled)
    prompts.ask(play, strike.frame(), step, "Damage", strike.state.given.get("damage"))


@attacks.shared_by_strike
def _damage_roll(play: GameState, strike: Strike, net: int) -> RollStep:
    return attack_pool.damage(play, strike, net).replace(then=then(Stage.DAMAGE), skipped=then(Stage.DAMAGE))


def _blow(play: GameState, strike: Strike, levels: int) -> DamageStep:
    return DamageStep(amount=levels, kind=attack_pool.kind(play, strike.attacker, strike), then=then(Stage.DEALT))


def _damage_rolled(play: Transaction, strike: Strike, successes: int) -> None:
    target, blow = strike.target, _blow(play, strike, successes)
    if attack_pool.envenomed(play, strike) and (
        venom := active_effects.find_active(play, strike.attacker, "vtm/baals-caress")
    ):
        play.run_steps(venom.frame, [ActionStep(name="hit")])
    if Choices.of(strike).to == "disarm":
        strength = derive.trait(play, target, "strength")
        if derive.is_unknown(play, target, strength):
            conclude(play, strike, f"disarms {{target}} if their Strength is under {successes}")
            return
        if successes > strength.total:
            gear.disarm(play, target)
        verb = "disarms" if successes > strength.total else "fails to disarm"
        conclude(play, strike, f"{verb} {{target}} ({successes} rolled against Strength {strength.total})")
        return
    frame = strike._replace(state=strike.state.replace(kind=blow.kind)).frame(by_target=True)
    worn = armor.against(play, target, blow.kind)
    if worn and successes >= 2 * worn:
        wreck = HandlerStep(name="wreck-armor")
        text = f"was hit for {successes}, twice their armor or more, which may wreck it"
        offers.once_in_a_fight(play, frame, OfferStep(card="vtm/armour", text=text, yes="Wreck it", then=(wreck,)))
    soak.harm(play, target, successes, blow, frame, was_rolled=True)


def _dealt(play: Transaction, strike: Strike, levels: int) -> None:
    chosen = Choices.of(strike)
    target, creature = strike.target, kinds.of(play, strike.target)
    play.data["damage"] = levels
    kind = creature.damage_taken(strike.state.kind)
    told, worked_out = f"{levels} {kind}" if levels else "", str(strike.params[soak.WORKED_OUT])
    outcome = attacks.hit_text(play, strike, told, worked_out, soak.left_to_the_player(strike.params))
    conclude(play, strike, outcome, [(levels, kind)])
    if health.is_out(play, target):
        return
    if (
        levels
        and creature.frail
        and strike.has("bite")
        and attack_pool.under(play, strike.attacker, "vtm/form-of-the-cobra")
    ):
        play.run_steps(strike.frame(by_target=True), [StatusStep(name="dead")])
    elif strike.has("stake") and chosen.at == "heart" and creature.undead and levels >= STAKING_LEVELS:
        _stake(play, target)
    else:
        _daze(play, strike, levels, creature)
    if strike.has("tackle") or strike.has("sweep") or chosen.to == "sweep":
        _topple(play, strike)


def _stake(play: Transaction, target: Combatant) -> None:
    if ward := effects.find_on(play, target, "vtm/deflection-of-wooden-doom"):
        play.log("The stake crumbles before it reaches ", target, "'s heart.")
        effects.end(play, ward)
    elif attack_pool.under(play, target, "vtm/heart-of-darkness"):
        play.log(target, "'s heart is not there to be staked.")
    else:
        effects.apply(play, play.card("vtm/staked"), target)


def _daze(play: Transaction, strike: Strike, levels: int, creature: kinds.Kind) -> None:
    stamina, leeway = derive.trait(play, strike.target, "stamina"), 0 if creature.frail else 2
    if not derive.is_unknown(play, strike.target, stamina):
        if levels > stamina.total + leeway:
            effects.apply(play, play.card("vtm/dazed"), strike.target)
    elif levels > 1 + leeway:
        text = f"took {levels} levels, and is dazed if their Stamina is under {levels - leeway}"
        offer = OfferStep(card="vtm/dazed", when=("conscious",), text=text, then=(ApplyStep(card="vtm/dazed"),))
        prompts.offer(play, strike.frame(by_target=True), offer)


def _topple(play: Transaction, strike: Strike) -> None:
    fall = (ApplyStep(card="vtm/floored"),)
    footing = RollStep(pool=("Dexterity", "Athletics"), tags=("reflexive",), text="tries to stay up", failure=fall)
    if strike.has("tackle"):
        effects.apply(play, play.card("vtm/tackled"), strike.target, source=strike.attacker.id)
    for by_target in (True, False) if strike.has("tackle") else (True,):
        prompts.ask(
            play, strike.frame(by_target), footing.replace(difficulty=7 if strike.has("tackle") else 8), "Knockdown"
        )


def crush(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """A clinch's damage on a later turn."""
    victim, holder = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if victim and holder:
        strike = Strike.plain(holder, victim, play.card("vtm/clinch"), play.chronicle.serial)
        prompts.ask(
            play, strike.frame(), attack_pool.damage(play, strike, 1).replace(then=then(Stage.DAMAGE)), "Damage"
        )
