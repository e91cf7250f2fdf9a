"""The buttons of a stat card: weapons, pools and powers, each with its pool as it stands, before any target."""

from collections.abc import Iterator

from core.chronicle import OpenChronicle
from core.engine.procedures import attack_action, gear, powers, prompts
from core.engine.procedures.attack_action import AttackRequest, ChosenWeapon
from core.engine.procedures.attacks import Strike
from core.engine.state.game_state import GameState
from core.engine.values import pools
from core.engine.values.parts import Pool, PoolRequest
from core.errors import Rejected
from core.model.records import Combatant
from core.packs.pages import without_links
from core.packs.schema.cards import COST_LABELS, Card, Weapon
from core.packs.schema.effect_rules import EffectRules
from core.text.english import counted, signed
from core.text.matching import name_key
from core.views import attacks
from core.views.attacks import WeaponChoice
from core.views.stat_card import entries
from core.views.stat_card.entries import Entry, Shift

# The parts of an attack roll that depend on neither the target nor the options.
ATTACKERS_PARTS = ("weapon", "weapon-difficulty", "weak", "aim", "capped-aim")


def _button(play: GameState, who: Combatant, name: str, pool: Pool, *, with_difficulty: bool = True) -> Entry:
    shift, is_unknown = entries.shift_of(play, who, pool.dice), pool.size_unknown
    if not play.rules.has_dice:
        modifier = sum(part.amount for part in pool.dice.changes)
        tone = entries.tone_of(modifier, is_assumed=False, is_unknown=False)
        return Entry(name, signed(modifier) if modifier else "", tone, "\n".join(shift.causes))
    size = entries.shown(pool.dice, is_unknown=is_unknown)
    if size == "0":
        size = play.rules.pool_size_text(pool).removeprefix("a ")
    if pool.difficulty:
        harder = entries.shift_of(play, who, pool.difficulty)
        changes = [part for part in pool.difficulty.changes if not (part.assumed and pool.rests_on_a_guess)]
        causes = (*shift.causes, *(f"Difficulty {part.shown} {part.label}" for part in changes))
        shift = Shift(shift.amount - harder.amount, causes)
        if with_difficulty and pool.difficulty.total != play.rules.default_difficulty:
            size += f" at {'?' if pool.difficulty_guessed else pool.difficulty.total}"
    hint = entries.explained(pool.dice, shift, is_unknown=is_unknown)
    if pool.automatic.total and not pool.automatic_guessed:
        hint += f"\n{counted(pool.automatic.total, 'automatic success', 'automatic successes')}"
    return Entry(name, size, entries.tone_of(shift.amount, is_assumed=pool.dice.assumed, is_unknown=is_unknown), hint)


def _damage(play: GameState, weapon: Weapon) -> str:
    """As a rating is typed: "+2L", or "4L" for dice to which nothing is added. A plain blow goes without saying."""
    if "harmless" in weapon.features or (not weapon.damage and weapon.kind == "bashing"):
        return ""
    is_added = weapon.adds_strength or play.rules.default_difficulty is None
    return f"{'+' if is_added else ''}{weapon.damage}{weapon.kind[0].upper()}"


def _chosen(play: GameState, who: Combatant, choice: WeaponChoice) -> ChosenWeapon:
    """A card is taken by its id, since searching the armory for it is slow."""
    if choice.weapon and choice.weapon not in play.sheet(who).pools and (card := play.card(choice.weapon)).weapon:
        return ChosenWeapon(card, ())
    request = AttackRequest([who], [], choice.typed, pool=(str(choice.dice),) if choice.dice else ())
    return attack_action.chosen_weapon(play, request, who)


def _weapon(play: GameState, who: Combatant, choice: WeaponChoice) -> Entry:
    chosen = _chosen(play, who, choice)
    strike = Strike.plain(who, who, chosen.card, 0)
    roll = attack_action.attack_rules(play).roll(play, strike)
    own_parts = tuple(part for part in roll.parts if part.id in ATTACKERS_PARTS)
    pool = prompts.pool_for(play, strike.frame(), roll.replace(pool=chosen.pool or roll.pool, parts=own_parts))
    found = _button(play, who, (choice.weapon or "Attack") if chosen.rating else chosen.card.name, pool)
    left = gear.rounds_left(play, who, chosen.card)
    return found._replace(
        detail=_damage(play, strike.weapon),
        hint=found.hint if left is None else f"{found.hint}\n{counted(left, 'round')} left",
        weapon=choice.typed,
        card="" if chosen.rating else chosen.card.id,
    )


def weapons(table: OpenChronicle, who: Combatant) -> Iterator[Entry]:
    """One whose card is gone, or whose pool is faulty, is left out."""
    for choice, _ in attacks.weapons_to_hand(table, who.id, WeaponChoice()):
        try:
            yield _weapon(table.state, who, choice)
        except Rejected:
            continue


def rolls(play: GameState, who: Combatant) -> Iterator[Entry]:
    """Their own pools that are not weapons, and the game's common ones that they have no pool for."""
    rules, own = play.rules, play.sheet(who).pools
    requests = {name: PoolRequest((name,)) for name, pool in own.items() if not (pool.damage and rules.attacks)}
    for preset in rules.presets:
        is_offered = preset.name in rules.card_pools and play.in_edition(preset.only)
        if is_offered and name_key(preset.name) not in map(name_key, own):
            requests[preset.name] = PoolRequest(preset.terms, frozenset(preset.tags))
    for name, request in requests.items():
        try:
            yield _button(play, who, name, pools.build(play, who, request))._replace(roll=request)
        except Rejected:
            continue


def _power(play: GameState, who: Combatant, card: Card) -> Entry | None:
    """None for a Discipline that works by itself, with nothing to roll or pay."""
    attempt = powers.Attempt(card, who, [], EffectRules(param=card.use.param if card.use else ()).defaults())
    planned, found = powers.plan(play, attempt), Entry(card.name)
    paid = [COST_LABELS[resource] for resource, cost in planned.costs.items() if cost.amount]
    if planned.roll:
        pool = prompts.pool_for(play, powers.rolling_frame(attempt), planned.roll)
        found = _button(play, who, card.name, pool, with_difficulty=False)
    elif card.kind == "discipline" and not paid:
        return None
    lines = [without_links(card.summary), found.hint, f"Costs {' and '.join(paid)}" if paid else ""]
    return found._replace(hint="\n".join(filter(None, lines)), power=card.id, card=card.id)


def usable_powers(play: GameState, who: Combatant, rated: list[str]) -> Iterator[Entry]:
    """`rated` holds the keys of the traits in which they have dots."""
    for card in powers.known(play, who, rated):
        try:
            if found := _power(play, who, card):
                yield found
        except Rejected:
            yield Entry(card.name, power=card.id, card=card.id)
