"""What happens to a combatant that cards can hook: on the combatant, and on whoever bears an effect of theirs."""

from collections.abc import Sequence
from typing import cast, get_args

from core.engine.effects import active_effects, triggers
from core.engine.effects.active_effects import ActiveEffect
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive
from core.model.records import Combatant, Effect, HeldAttack, Params, PendingPrompt
from core.packs.schema.effect_rules import Event, Happening

STANDING, FALLEN, DEAD = range(3)
HAPPENINGS = frozenset(get_args(Happening))
FALLS: tuple[Happening, ...] = ("fell", "died")
# Marks the frame of a question that an attack waits for.
BEFORE_AN_ATTACK = "before an attack"


def _caused(play: GameState, who: Combatant) -> list[ActiveEffect]:
    """The effects that a combatant is the source of, once for each bearer in this scene."""
    found = []
    for effect in play.effects_by(who):
        card, target = play.card(effect.card, effect.name), roster.target_of(play, effect.host)
        if target and card.rules.trigger and not effect.delay:
            bearers = [one for one in roster.reached_by(play, target) if one.character not in effect.spared]
            found += [
                ActiveEffect(card, active_effects.context_of(effect, one).replace(source=who.id)) for one in bearers
            ]
    return found


def is_heeded(play: GameState, *people: Combatant) -> bool:
    """False if no card can hook anything that happens to any of them."""
    for who in people:
        if not HAPPENINGS.isdisjoint(play.cached_for(who, active_effects.awaited_events)) or play.effects_by(who):
            return True
    return False


def _hooks(play: GameState, who: Combatant, happening: Happening) -> list[tuple[ActiveEffect, Event]]:
    found: list[tuple[ActiveEffect, Event]] = []
    if happening in play.cached_for(who, active_effects.awaited_events):
        found += [(active, happening) for active in active_effects.borne(play, who)]
    if play.effects_by(who):
        found += [(active, cast(Event, f"source-{happening}")) for active in _caused(play, who)]
    return found and [(active, on) for active, on in found if any(one.on == on for one in active.card.rules.trigger)]


def announce(
    play: Transaction, who: Combatant, happening: Happening, other: Combatant | None = None, facts: Params | None = None
) -> None:
    """Runs the triggers for something that happens to `who`. They read `facts` as parameters."""
    if not (hooks := _hooks(play, who, happening)):
        return
    due: triggers.Due = []
    for active, event in hooks:
        frame = active.frame.replace(params={**active.frame.params, **(facts or {})}, other=other.id if other else None)
        due += triggers.of_card(play, active.card, frame, event)
    for frame, trigger in sorted(due, key=lambda one: one[1].order):
        if frame.effect is None or play.find(Effect, frame.effect):
            play.run_steps(frame, trigger.steps)


def _is_before_an_attack(prompt: PendingPrompt) -> bool:
    return prompt.kind == "roll" and BEFORE_AN_ATTACK in prompt.frame.params


def awaited(play: GameState, attacker: Combatant) -> PendingPrompt | None:
    """The question that a card has put between an attacker and their attack."""
    waiting = play.where(PendingPrompt, "frame.who", attacker.id)
    return next((one for one in waiting if _is_before_an_attack(one)), None) if waiting else None


def holds_up_attack(
    play: Transaction, attacker: Combatant, targets: Sequence[Combatant], facts: Params, held: HeldAttack
) -> str:
    """Announces an attack that is about to be made. If a card holds it up, says what the attacker does instead.

    A question that comes first keeps `held`, so that the attack can go on from the answer.
    """
    if play.force or attacker.id in play.cleared_to_attack:
        return ""
    if earlier := awaited(play, attacker):
        play.refuse_unless_forced(f"{play.name(attacker)} must first make the roll for {earlier.name}.")
    was_free = derive.flag_source(play, attacker, "no-attacks") is None
    for target in targets:
        announce(play, target, "will-be-attacked", attacker, facts)
        announce(play, attacker, "will-attack", target, {**facts, BEFORE_AN_ATTACK: 1})
    if question := awaited(play, attacker):
        play.update(question, held=held)
        return f"must roll for {question.name} first"
    return "gives up the attack" if was_free and derive.flag_source(play, attacker, "no-attacks") else ""


def attack_made(play: Transaction, attacker: Combatant, target: Combatant, facts: Params) -> None:
    announce(play, attacker, "attacks", target, facts)
    announce(play, target, "attacked", attacker, facts)


def attack_landed(play: Transaction, attacker: Combatant, target: Combatant, facts: Params) -> None:
    announce(play, attacker, "hits", target, facts)
    announce(play, target, "is-hit", attacker, facts)


def _footing(play: GameState, who: Combatant) -> int:
    state = play.rules.state(play, who)
    return DEAD if state == "dead" else FALLEN if state != "ok" or play.current(who).out else STANDING


def _unheeded_footing(play: GameState, who: Combatant) -> tuple[int, int] | None:
    """Their id and footing, or None if they are down and a card may hook that."""
    footing = _footing(play, who)
    return None if footing != STANDING and any(_hooks(play, who, fall) for fall in FALLS) else (who.id, footing)


def settle(play: Transaction) -> None:
    """Announces the wounds and falls since the last call. A state has many causes, so it is compared, not reported."""
    while True:
        for who_id, amount, kind in list(play.wounds_dealt):
            if (who := play.find(Combatant, who_id)) and is_heeded(play, who):
                announce(play, who, "hurt", facts={"damage": amount, "damage-kind": kind})
        # Damage that these triggers deal is not announced, so two cards cannot pass a wound back and forth.
        play.wounds_dealt = []
        if None not in (footings := play.cached_for_all(_unheeded_footing)):
            play.footings = footings
            return
        if not _announce_falls(play):
            return


def _announce_falls(play: Transaction) -> bool:
    """Returns whether there were any."""
    footings, has_announced = dict(filter(None, play.footings)), False
    earlier: GameState | None = None
    for who in play.combatants:
        now = play.cached_for(who, _footing)
        if now == STANDING:
            footings[who.id] = now
        elif not play.is_new(who) and any(_hooks(play, who, fall) for fall in FALLS):
            if who.id not in footings:
                earlier = earlier or play.before()
                footings[who.id] = _footing(earlier, who)
            was, footings[who.id] = footings[who.id], now
            for fall in FALLS[was:now]:
                announce(play, who, fall)
                has_announced = True
    play.footings = list(footings.items())
    return has_announced
