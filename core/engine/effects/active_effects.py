"""What a combatant is under: their own effects, and those of their zone and scene."""

from typing import NamedTuple

from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.model.records import Combatant, Effect, EffectContext, Exposure, Params, Zone
from core.packs.schema.cards import Card
from core.packs.schema.effect_rules import Event
from core.text.matching import name_key

NO_EXPOSURE = Exposure()


class ActiveEffect(NamedTuple):
    """A card at work on one combatant. While `paused`, no time passes for it."""

    card: Card
    frame: EffectContext
    origin: str = ""
    paused: bool = False


def implicit_effect(
    play: GameState, who: Combatant, card_id: str, params: Params | None = None, paused: bool = False
) -> ActiveEffect:
    return ActiveEffect(play.card(card_id), EffectContext(card=card_id, who=who.id, params=params or {}), paused=paused)


def context_of(effect: Effect, who: Combatant | None) -> EffectContext:
    return EffectContext(
        card=effect.card,
        who=who.id if who else None,
        effect=effect.id,
        params=effect.params,
        stacks=effect.stacks,
        source=effect.source,
        place=None if who and who.character == effect.host else effect.host,
    )


def is_immune(play: GameState, who: Combatant, card: Card) -> bool:
    by_hand = any(name_key(name) in (name_key(card.name), name_key(card.slug)) for name in play.sheet(who).immunities)
    return by_hand or play.rules.ignores(play, who, card)


def applied_effects(play: GameState, who: Combatant) -> list[ActiveEffect]:
    """The same card from two places counts once, at its strongest."""
    return play.cached_for(who, _applied_effects)


def _applied_effects(play: GameState, who: Combatant) -> list[ActiveEffect]:
    hosts = [(who.character, "")]
    hosts += [(one.id, one.name if isinstance(one, Zone) else "scene") for one in roster.places_of(play, who)]
    found: dict[str, ActiveEffect] = {}
    for host, origin in hosts:
        for effect in play.effects_on(host):
            card = play.card(effect.card, effect.name)
            if effect.delay or who.character in effect.spared or is_immune(play, who, card):
                continue
            active = ActiveEffect(card, context_of(effect, who), origin)
            found[card.id] = _stronger(found[card.id], active) if card.id in found else active
    replaced = {one.card.sibling(other) for one in found.values() for other in one.card.rules.replaces}
    return [active for active in found.values() if active.card.id not in replaced]


def _stronger(nearer: ActiveEffect, farther: ActiveEffect) -> ActiveEffect:
    strength = nearer.card.rules.strength
    if (strength(farther.frame.params), farther.frame.stacks) <= (strength(nearer.frame.params), nearer.frame.stacks):
        return nearer
    if nearer.frame.place is None:
        return nearer._replace(frame=nearer.frame.replace(params=farther.frame.params, stacks=farther.frame.stacks))
    return farther


def _gear(play: GameState, who: Combatant) -> list[ActiveEffect]:
    sheet = play.sheet(who)
    return [implicit_effect(play, who, card_id) for card_id in (*sheet.ready, sheet.worn) if card_id]


def modifier_sources(play: GameState, who: Combatant) -> list[ActiveEffect]:
    return play.cached_for(who, _modifier_sources)


def _modifier_sources(play: GameState, who: Combatant) -> list[ActiveEffect]:
    return [*applied_effects(play, who), *_gear(play, who), *play.rules.passives(play, who)]


def trigger_sources(play: GameState, who: Combatant) -> list[ActiveEffect]:
    return play.cached_for(who, _trigger_sources)


def _trigger_sources(play: GameState, who: Combatant) -> list[ActiveEffect]:
    return [*modifier_sources(play, who), *play.rules.processes(play, who)]


def awaited_events(play: GameState, who: Combatant) -> set[Event]:
    """Those for which a card on them has a trigger."""
    return {one.on for active in trigger_sources(play, who) for one in active.card.rules.trigger}


def borne(play: GameState, who: Combatant) -> list[ActiveEffect]:
    """The cards at work on a combatant. One that several others have put there counts for each of them."""
    found = []
    for active in trigger_sources(play, who):
        if active.card.rules.per_source and active.frame.effect and active.frame.place is None:
            alike = [one for one in play.effects_on(who.character) if one.card == active.card.id and not one.delay]
            found += [active._replace(frame=context_of(one, who)) for one in alike]
        else:
            found.append(active)
    return found


def find_active(play: GameState, who: Combatant, card_id: str) -> ActiveEffect | None:
    for active in play.cached_for(who, _modifier_sources):
        if active.card.id == card_id:
            return active
    return None


def preventer(play: GameState, who: Combatant, card_id: str) -> Card | None:
    """A card at work on a combatant that keeps this one off them."""
    cards = (active.card for active in modifier_sources(play, who))
    return next((card for card in cards if card_id in map(card.sibling, card.rules.prevents)), None)


def exposure(play: GameState, who: Combatant, card_id: str) -> Exposure:
    play.note_time_read()
    return play.character(who).exposures.get(card_id, NO_EXPOSURE)


def set_count(play: Transaction, who: Combatant, card_id: str, count: int) -> None:
    counted = exposure(play, who, card_id).replace(count=count)
    play.update_character(who, exposures={**play.character(who).exposures, card_id: counted})
