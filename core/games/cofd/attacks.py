"""An attack's costs, its damage after armor, and the Tilts that it causes."""

from enum import StrEnum
from typing import NamedTuple

from core.dice.again import EXCEPTIONAL
from core.engine.effects import active_effects, effects
from core.engine.procedures import actions, attacks, gear, prompts, trait_questions
from core.engine.procedures.attacks import AttackRules, Forecast, Strike, conclude, then
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.turns.round_actions import ONE_ACTION, Need
from core.engine.values import derive, health, pools, sums
from core.engine.values.parts import Pool
from core.games.cofd import attack_pool, beats, changed_bodies, grapples, kinds, physical_disciplines, wound_links
from core.games.cofd.attack_pool import Choices
from core.games.cofd.dice import reader
from core.games.cofd.harm import harm, left_to_the_player
from core.games.cofd.physical_disciplines import Pieces
from core.model.damage import DamageKind
from core.model.records import Combatant, EffectContext, Params, Timer
from core.packs.schema.cards import Card, Weapon
from core.packs.schema.effect_rules import Param
from core.packs.schema.steps import ActionStep, ApplyStep, HandlerStep, OfferStep, RollPart, RollStep

MOST_SUCCESSES = 45
UNLIKELY = 1e-7
DEFENSE_KEY = prompts.part_key(attack_pool.DEFENSE_PART)
WRACKS = {"arm": "arm-wrack", "leg": "leg-wrack"}
INJECTED: dict[str, tuple[str, Params]] = {
    "drug": ("drugged", {}),
    "hallucinogen": ("insensate", {"drugs": 1}),
    "poison": ("poisoned", {"severity": "moderate"}),
    "grave-poison": ("poisoned", {"severity": "grave"}),
}
HARMLESS = ("touch", "blind", "grapple", "disarm", *INJECTED)


class Stage(StrEnum):
    """Where an attack goes on after a roll or an offer. The values are saved in chronicles."""

    HIT = attacks.HIT
    DODGED = "dodged"
    KEPT_HOLD = "kept hold"
    SHOT = "shot"
    WRACKED = "wracked"


class ChroniclesAttacks(AttackRules):
    bare_attack_card = "cofd/bare-attack"
    later_rolls = ("dodge",)
    quick_choices = attack_pool.QUICK_CHOICES
    natural_weapons = ("cofd/unarmed",)
    one_off_choices = frozenset({"to", "withhold", "braced"})
    given_up = ("cofd/surrendered",)
    target_choices = frozenset({"range", "yards", "cover", "concealment", "see-through", "crowd", "bane"})
    obstacle = staticmethod(attack_pool.obstacle)
    roll = staticmethod(attack_pool.roll)

    def choices(self, play: GameState, weapon: Weapon) -> list[Param]:
        return attack_pool.choices(weapon)

    def default_weapon(self, play: GameState, who: Combatant) -> Card:
        return next(iter(gear.in_hand(play, who) or self.body_weapons(play, who)), None) or play.card("cofd/unarmed")

    def body_weapons(self, play: GameState, who: Combatant) -> list[Card]:
        natural = kinds.rules_of(play, who).natural_weapons(play, who)
        return [*changed_bodies.weapons(play, who), *map(play.card, natural)]

    def need(self, play: GameState, strike: Strike) -> Need | None:
        return None if grapples.is_a_move(play, strike) else ONE_ACTION

    def pay(self, play: Transaction, strike: Strike) -> None:
        chosen = Choices.of(strike)
        attacker = strike.attacker
        gear.fire(play, attacker, strike.card, attack_pool.BURSTS[chosen.burst][0])
        if play.fighting and chosen.style in ("all-out", "charge"):
            effects.apply(play, play.card("cofd/exposed"), attacker)
        if play.fighting and strike.has("shield"):
            play.add_count(attacker, "round/bashed")
        if grapples.is_a_move(play, strike) and (won := effects.find_on(play, attacker, grapples.UPPER_HAND)):
            effects.drop_stack(play, won)
        _end(play, attacker, "cofd/aiming")

    def one_roll_for_all(self, strike: Strike) -> bool:
        return Choices.of(strike).burst == "covering"

    def declared(self, play: Transaction, strike: Strike, pool: Pool) -> Strike | None:
        chosen = Choices.of(strike)
        if chosen.to == "kill":
            missing = pools.missing_traits(play, strike.attacker, pool.dice)
            trait_questions.require(
                play, missing, "A killing blow deals the whole pool, so it", ", or give the pool as a number"
            )
            if missing:
                play.log(strike.attacker, f"'s pool is assumed to be {pool.dice.total}.")
            _wound(play, strike, max(1, pool.dice.total))
            return None
        if chosen.braced and attack_pool.defense_applies(play, strike):
            actions.pay(play, strike.target, attack_pool.defense_verdict(play, strike).costs)
        if not [part for part in pool.dice.parts if part.key == DEFENSE_KEY and part.on]:
            return strike
        if [part for part in pool.dice.parts if part.owner and part.assumed and part.on]:
            return strike._replace(state=strike.state.replace(defense_pending=True))
        _wear_down(play, strike.target)
        return strike

    def stage(self, play: Transaction, strike: Strike, name: str, successes: int) -> None:
        match name:
            case Stage.HIT:
                self._hit(play, strike.having_rolled(successes), successes)
            case Stage.DODGED:
                _wear_down(play, strike.target)
                _land(play, strike, strike.state.rolled - successes)
            case Stage.WRACKED:
                _cripple(play, strike.target, WRACKS[Choices.of(strike).at], strike.state.blow)
            case Stage.KEPT_HOLD:
                _contest_for_the_weapon(play, strike, successes)
            case Stage.SHOT:
                _wound(play, strike, strike.state.rolled)

    def _hit(self, play: Transaction, strike: Strike, successes: int) -> None:
        chosen = Choices.of(strike)
        if strike.state.defense_pending:
            _wear_down(play, strike.target)
        if successes and attack_pool.dodged(play, strike):
            prompts.ask(
                play, strike.frame(by_target=True), _dodge(strike, successes), "Dodge", strike.state.given.get("dodge")
            )
        elif successes and chosen.to == "disarm":
            hold = RollStep(
                pool=("Strength", "Athletics"),
                text="hangs on to their weapon",
                then=then(Stage.KEPT_HOLD),
                skipped=then(Stage.KEPT_HOLD),
            )
            prompts.ask(play, strike.frame(by_target=True), hold, "Disarm")
        elif successes and chosen.burst == "covering":
            text = "is under covering fire, and must take cover or go prone"
            offer = OfferStep(text=text, yes="Takes it", no="Ducks", then=then(Stage.SHOT))
            prompts.offer(play, strike.frame(by_target=True), offer)
        else:
            _land(play, strike, successes)

    def forecast(self, play: GameState, strike: Strike, pool: Pool) -> Forecast | None:
        chosen = Choices.of(strike)
        if chosen.to == "kill":
            return Forecast(1, harm(play, strike, max(1, pool.dice.total)).total)
        if chosen.to == "disarm":
            return None
        dodges = [1.0]
        if attack_pool.dodged(play, strike):
            dodges = reader(prompts.pool_for(play, strike.frame(by_target=True), _dodge(strike, 0))).odds(
                MOST_SUCCESSES
            )
        net = [0.0] * (MOST_SUCCESSES + 1)
        for rolled, chance in enumerate(reader(pool).odds(MOST_SUCCESSES)):
            for dodge, weight in enumerate(dodges if chance > UNLIKELY else ()):
                net[max(0, rolled - dodge)] += chance * weight
        hurts = chosen.to not in HARMLESS
        return Forecast(
            1 - net[0],
            hurts
            * sum(chance * harm(play, strike, count).total for count, chance in enumerate(net) if chance > UNLIKELY),
        )


def _dodge(strike: Strike, against: int) -> RollStep:
    stumble = ApplyStep(card="cofd/off-balance", when=("fight",))
    return RollStep(
        pool=("Dodge",),
        parts=(RollPart(label="Willpower", add=3 * Choices.of(strike).braced, card="cofd/willpower"),),
        text=f"dodges {{source}}, who rolled {sums.successes(against)}",
        then=then(Stage.DODGED),
        botch=(stumble,),
        skipped=then(Stage.DODGED),
    )


def _end(play: Transaction, who: Combatant, card_id: str) -> None:
    if effect := effects.find_on(play, who, card_id):
        effects.end(play, effect)


def _wear_down(play: Transaction, who: Combatant) -> None:
    if play.fighting and not kinds.of(play, who).inanimate:
        play.add_count(who, "round/defended")
    _end(play, who, "cofd/aiming")


def _contest_for_the_weapon(play: Transaction, strike: Strike, theirs: int) -> None:
    won = strike.state.rolled > theirs
    verb = "disarms" if won else "fails to disarm"
    if won:
        gear.disarm(play, strike.target, strike.attacker if strike.state.rolled >= EXCEPTIONAL else None)
    conclude(play, strike, f"{verb} {{target}} ({sums.successes(strike.state.rolled)} against {theirs})")


def _land(play: Transaction, strike: Strike, successes: int) -> None:
    cover = strike.weapon.ranged and active_effects.find_active(play, strike.target, "cofd/behind-a-body")
    if cover and (shield := play.find(Combatant, cover.frame.source)):
        strike = strike._replace(target=shield)
    aim, target = Choices.of(strike).to, strike.target
    if successes < 1:
        rolled = strike.state.rolled
        dodge = f", who dodges ({sums.successes(rolled)}{sums.term(successes - rolled, 'dodged')})" if rolled else ""
        conclude(play, strike, "misses {target}" + dodge)
        return
    attacks.announce_hit(play, strike)
    _end(play, target, "cofd/insensate")
    if aim not in HARMLESS:
        _wound(play, strike, successes)
        return
    if aim == "blind":
        _dazzle(play, target)
    elif aim in INJECTED:
        effects.apply(play, play.card(f"cofd/{INJECTED[aim][0]}"), target, INJECTED[aim][1])
    elif aim == "grapple":
        grapples.begin(play, strike.attacker, target)
        if successes >= EXCEPTIONAL:
            effects.apply(play, play.card("cofd/upper-hand"), strike.attacker, {"dots": successes}, source=target.id)
    conclude(
        play, strike, {"blind": "blinds", "grapple": "grabs", "touch": "touches"}.get(aim, "injects") + " {target}"
    )


def _dazzle(play: Transaction, who: Combatant) -> None:
    """Blinds for a turn, and keeps what was already wrong with the eyes."""
    before = effects.find_on(play, who, "cofd/blinded")
    timer = before.timer if before and before.timer else Timer(kind="turns", left=1)
    if timer.kind == "turns" and timer.left == 1:
        timer = timer.replace(running=False)
    if effect := effects.apply(play, play.card("cofd/blinded"), who, {"sides": "2"}, timer=timer):
        play.update(effect, ties=wound_links.lasting_wound_links(before))


def _cripple(play: Transaction, who: Combatant, tilt: str, blow: int, sides: int = 1) -> None:
    wound_links.link_to_wound(play, play.card(f"cofd/{tilt}"), who, blow, sides)


class _Blow(NamedTuple):
    """What a hit comes to. `kind` is that of its first piece, and `told` and `worked_out` put it into words."""

    total: int
    kind: DamageKind
    pieces: Pieces
    told: str
    worked_out: str


@attacks.shared_by_strike
def _blow(play: GameState, strike: Strike, successes: int) -> _Blow:
    target, dealt = strike.target, harm(play, strike, successes)
    kind = kinds.of(play, target).damage_from_weapon(
        strike.weapon.kind, bool(Choices.of(strike).bane), strike.has("supernatural")
    )
    kind = kinds.rules_of(play, target).damage_taken_as(play, strike, kind)
    kind = changed_bodies.damage_from_weapon(play, target, kind)
    pieces: Pieces = [(dealt.total, kind)] if kind == "bashing" else [(dealt.full, kind), (dealt.softened, "bashing")]
    pieces, downgrade = physical_disciplines.downgraded(play, target, strike.card.id, pieces)
    told = " and ".join(f"{amount} {one}" for amount, one in pieces if amount)
    changed = f", {strike.weapon.kind} made {kind}" if kind != strike.weapon.kind and dealt.full else ""
    changed += f", {downgrade}" if downgrade else ""
    return _Blow(dealt.total, kind, pieces, told, dealt.worked_out + changed)


def _wound(play: Transaction, strike: Strike, successes: int) -> None:
    target, dealt, blow = strike.target, _blow(play, strike, successes), play.new_wound_id()
    for amount, kind in dealt.pieces:
        health.damage(play, target, amount, kind, strike.card, blow, by_attack=True)
    play.data["damage"] = dealt.total
    if not play.is_silent:
        outcome = attacks.hit_text(play, strike, dealt.told, dealt.worked_out, left_to_the_player(play, strike))
        conclude(play, strike, outcome, dealt.pieces)
    if not health.is_out(play, target) and not kinds.of(play, target).inanimate:
        _cause_tilts(play, strike, successes, dealt, blow)
    if dealt.total:
        kinds.rules_of(play, strike.attacker).hit_dealt(play, strike, blow)
        kinds.rules_of(play, target).hit_taken(play, strike)
        _resolve_bestial(play, strike)


def _resolve_bestial(play: Transaction, strike: Strike) -> None:
    """Damage in somebody's last three boxes resolves it."""
    target, effect = strike.target, effects.find_on(play, strike.attacker, "cofd/bestial")
    if effect is None or kinds.of(play, target).inanimate:
        return
    if len(health.marked(play, target)) > health.boxes(play, target) - beats.LAST_BOXES:
        play.run_steps(active_effects.context_of(effect, strike.attacker), [ActionStep(name="resolve")])


def _cause_tilts(play: Transaction, strike: Strike, successes: int, dealt: _Blow, blow: int) -> None:
    chosen, target, weapon = Choices.of(strike), strike.target, strike.weapon
    spot, damage, size = chosen.at, dealt.total, derive.trait(play, strike.target, "size").total
    if spot != "body":
        is_for_good = (dealt.kind == "aggravated" and dealt.pieces[0][0]) or any(
            wound.kind == "aggravated" and blow in (wound.blow, *wound.worsened) for wound in play.wounds(target)
        )
        _hurt_the_spot(play, strike, successes, damage, 0 if is_for_good else blow)
    halved = strike.has("stun") and spot == "head" and play.option("stun-halves-size")
    doubled = weapon.damage if strike.has("stun") and not play.option("stun-halves-size") else 0
    if damage and damage + doubled >= (size // 2 if halved else size - (spot == "head")):
        effects.apply(play, play.card("cofd/stunned"), target)
    if chosen.to == "knockdown" and not active_effects.find_active(play, target, "cofd/knocked-down"):
        effects.apply(play, play.card("cofd/knocked-down"), target, {"weapon": min(10, weapon.damage)})


def _hurt_the_spot(play: Transaction, strike: Strike, successes: int, damage: int, blow: int) -> None:
    """A blow of 0 is aggravated, and what it does is for good."""
    target, spot = strike.target, Choices.of(strike).at
    stamina = derive.trait(play, target, "stamina")
    wrack = WRACKS.get(spot)
    if wrack and damage > 1 and derive.is_unknown(play, target, stamina):
        card = f"cofd/{wrack}"
        text = f"took {damage} to the {spot}: is that more than their Stamina?"
        prompts.offer(
            play,
            strike._replace(state=strike.state.replace(blow=blow)).frame(by_target=True),
            OfferStep(card=card, text=text, then=then(Stage.WRACKED)),
        )
    elif wrack and damage > stamina.total:
        _cripple(play, target, wrack, blow)
    if damage and (tilt := {"hand": "arm-wrack", "ear": "deafened", "eye": "blinded"}.get(spot)):
        _cripple(play, target, tilt, blow, 1 + (spot == "eye" and successes >= EXCEPTIONAL))
    if spot == "heart" and damage >= EXCEPTIONAL:
        play.log(target, "'s heart is pierced.")


def grapple_damage(play: Transaction, frame: EffectContext, step: HandlerStep) -> None:
    """The Damage move: the successes as bashing, or with the rating of a weapon that is under control."""
    winner, loser = play.find(Combatant, frame.who), play.find(Combatant, frame.source)
    if winner and loser:
        in_reach = [*gear.in_hand(play, winner), *gear.in_hand(play, loser)]
        card = (
            in_reach[0]
            if in_reach and active_effects.find_active(play, winner, "cofd/weapon-control")
            else play.card("cofd/unarmed")
        )
        _wound(play, Strike.plain(winner, loser, card, play.chronicle.serial), int(frame.params.get("dots", 1)))


def wound_with(play: Transaction, attacker: Combatant, target: Combatant, card: Card, successes: int) -> None:
    """A hit that a power has rolled for. The card has the weapon that it counts as."""
    _land(play, Strike.plain(attacker, target, card, play.chronicle.serial, successes), successes)
