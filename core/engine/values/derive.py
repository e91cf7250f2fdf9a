"""Derived values. Each is worked out, with its parts, from the sheet and the cards at work; none is stored."""

import operator
import re
from collections.abc import Iterable
from typing import NamedTuple

from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.state.game_state import GameState
from core.engine.values.parts import NO_ROLL, Circumstances, Operation, Part, PartRole, Value, total
from core.model.records import Character, Combatant, Effect, EffectContext
from core.packs.schema.amounts import Amount, evaluate, terms_of
from core.packs.schema.effect_rules import Modifier
from core.packs.schema.vocabulary import OPT_IN_TAGS, PLAIN_TERMS, TAGS, Predicate, predicates_of
from core.text.matching import name_key

Numbered = list[tuple[int, Modifier]]
COMPARISONS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
# The terms that read a trait. Only "source" reads the source's.
TRAIT_TERMS = ("trait.", "left.", "source.")

# The counts of a round's ordinary action: the parts that are used, and all its parts. Both are saved in chronicles.
ACTIONS_USED = "round/attacks"
ACTIONS_SPLIT = "round/split"


class MissingTrait(NamedTuple):
    """A trait of the combatant `who` that only their player knows."""

    who: int
    trait: str


def rating(play: GameState, who: Combatant, name: str) -> Value:
    """A trait as the sheet has it, before any effect."""
    name = name_key(name)
    if other := play.rules.stand_in(play, who, name):
        return trait(play, who, other)
    known = play.rules.trait_by_key.get(name)
    label = known.name if known else name.title()
    written = play.rules.written(play.sheet(who), name)
    if written is not None:
        return Value(written, (Part(label, written, "base", rating_of=name),))
    if known and known.assumed is None:
        return total(play.rules.derive(play, who, name))
    guess = known.assumed or 0 if known else 0
    return Value(guess, (Part(label, guess, "base", assumed=bool(known and not known.optional), rating_of=name),))


def trait(play: GameState, who: Combatant, name: str, roll: Circumstances = NO_ROLL) -> Value:
    name = name_key(name)
    return play.cached(("trait", who.id, name, roll), lambda: _trait(play, who, name, roll))


def _trait(play: GameState, who: Combatant, name: str, roll: Circumstances) -> Value:
    # A user's card may make a trait depend on itself; the inner reading is then the sheet's.
    if (who.id, name) in play.deriving:
        return Value(play.rules.written(play.sheet(who), name) or 0)
    play.deriving.add((who.id, name))
    try:
        return _modified(play, who, name, roll)
    finally:
        play.deriving.discard((who.id, name))


def _modified(play: GameState, who: Combatant, name: str, roll: Circumstances) -> Value:
    changes = [part for part in modifier_parts(play, who, "trait", roll, name) if part.on]
    for active in play.rules.trait_passives(play, who, name):
        own = [(index, one) for index, one in enumerate(active.card.rules.modifier) if name_key(one.trait) == name]
        changes += [part for index, one in own if (part := _part(play, active, index, one, roll)) and part.on]
    base = rating(play, who, name)
    return total([*base.parts, *changes]) if changes else base


def trait_part(play: GameState, who: Combatant, name: str) -> Part:
    """A trait as one part of a larger sum."""
    value = trait(play, who, name)
    known = play.rules.trait_by_key.get(play.rules.stand_in(play, who, name_key(name)) or name_key(name))
    label, key = (known.name, known.key) if known else (name.title(), name_key(name))
    return Part(label, value.total, "base", assumed=value.assumed, rating_of=key)


def points_left(play: GameState, who: Combatant, resource: str) -> int:
    if kept := play.rules.counter_resources.get(resource):
        counter = kept.read(play, who)
        return counter.value if counter else 0
    full = trait(play, who, resource).total
    return min(full, play.points(who).get(resource, full))


def may_assume(play: GameState, who: Combatant) -> bool:
    """Whether an assumed value may stand in for one that is not on the sheet."""
    return play.rules.has_dice and not play.sheet(who).pc


def is_unknown(play: GameState, who: Combatant, value: Value) -> bool:
    """Whether only the player knows this number."""
    return not may_assume(play, who) and value.assumed and not value.fixed


def missing_traits(
    play: GameState, frame: EffectContext, when: Iterable[str] = (), amounts: Iterable[Amount | None] = ()
) -> list[MissingTrait]:
    """The unknown traits that conditions and amounts depend on. There are none if a condition fails regardless."""
    when = tuple(when)
    undecided = {
        clause: missing
        for clause in when
        if (missing := [one for test in predicates_of(clause) for one in _missing_in_test(play, frame, test)])
        and not conditions_met(play, frame, [clause])
    }
    found = [one for missing in undecided.values() for one in missing]
    found += _missing_in_terms(play, frame, [name for value in amounts for name in terms_of(value)])
    return (
        found if found and conditions_met(play, frame, [clause for clause in when if clause not in undecided]) else []
    )


def _missing_in_test(play: GameState, frame: EffectContext, test: Predicate) -> list[MissingTrait]:
    return _missing_in_terms(play, frame, (test.subject, test.other))


def _missing_in_terms(play: GameState, frame: EffectContext, terms: Iterable[str]) -> list[MissingTrait]:
    missing = []
    for text in terms:
        if text.startswith(TRAIT_TERMS):
            family, _, name = text.partition(".")
            who = play.find(Combatant, frame.source if family == "source" else frame.who)
            if who and not may_assume(play, who) and is_unknown(play, who, trait(play, who, name)):
                missing.append(MissingTrait(who.id, play.rules.stand_in(play, who, name_key(name)) or name_key(name)))
    return missing


def apart_from_the_roll(when: Iterable[str]) -> list[str]:
    return [clause for clause in when if not any(test.about_roll for test in predicates_of(clause))]


def modifier_parts(
    play: GameState, who: Combatant, to: str, roll: Circumstances = NO_ROLL, name: str = "", opponent: bool = False
) -> list[Part]:
    """What the cards on `who` do to a number. An effect that would count for another roll is listed, off."""
    parts = []
    for active, modifiers in play.cached_for(who, _modifiers).get((to, name, opponent), ()):
        found = [part for index, modifier in modifiers if (part := _part(play, active, index, modifier, roll))]
        parts += [part for part in found if part.on] or found[: active.frame.effect is not None]
    return parts


def own_dice_parts(play: GameState, active: ActiveEffect, roll: Circumstances) -> list[Part]:
    """What one card does to its bearer's dice, with the parts that this roll does not get."""
    own = [
        (index, one) for index, one in enumerate(active.card.rules.modifier) if one.to == "dice" and not one.opponent
    ]
    return [part for index, modifier in own if (part := _part(play, active, index, modifier, roll))]


def _modifiers(play: GameState, who: Combatant) -> dict[tuple[str, str, bool], list[tuple[ActiveEffect, Numbered]]]:
    """Each card's modifiers, by what they change."""
    index: dict[tuple[str, str, bool], list[tuple[ActiveEffect, Numbered]]] = {}
    for active in active_effects.modifier_sources(play, who):
        for number, modifier in enumerate(active.card.rules.modifier):
            cards = index.setdefault((modifier.to, modifier.flag or name_key(modifier.trait), modifier.opponent), [])
            if not cards or cards[-1][0] is not active:
                cards.append((active, []))
            cards[-1][1].append((number, modifier))
    return index


def _part(play: GameState, active: ActiveEffect, index: int, modifier: Modifier, roll: Circumstances) -> Part | None:
    for tag in roll.tags & OPT_IN_TAGS if modifier.to != "trait" else ():
        if not any(test.subject == tag for clause in modifier.when for test in predicates_of(clause)):
            return None
    failed = [clause for clause in modifier.when if not conditions_met(play, active.frame, [clause], roll)]
    if not all(any(test.about_roll or test.subject == "fight" for test in predicates_of(clause)) for clause in failed):
        return None
    changes: list[tuple[Operation, Amount | None]] = [
        ("add", modifier.add),
        ("multiply", modifier.multiply),
        ("halve", 0 if modifier.halve else None),
        ("set", modifier.set),
        ("cap", modifier.cap),
        ("floor", modifier.floor),
    ]
    operation, change = next((operation, change) for operation, change in changes if change is not None)
    if _missing_in_terms(play, active.frame, terms_of(change)):
        return None
    number = evaluate_amount(play, active.frame, change, roll)
    if operation == "add" and not number:
        return None
    card = active.card
    part = Part(card.name, number, operation, f"{card.id}#{index}", card.page, active.origin)
    return part._replace(on=False, reason=f"only: {modifier.label}", role=PartRole.FOR_OTHER_ROLLS) if failed else part


def flag_source(play: GameState, who: Combatant, flag: str, roll: Circumstances = NO_ROLL) -> ActiveEffect | None:
    """The first card that puts a flag on a combatant."""
    for active, modifiers in play.cached_for(who, _modifiers).get(("flag", flag, False), ()):
        if (who.id, flag) not in play.deriving:
            play.deriving.add((who.id, flag))
            found = any(conditions_met(play, active.frame, modifier.when, roll) for _, modifier in modifiers)
            play.deriving.discard((who.id, flag))
            if found:
                return active
    return None


def evaluate_amount(play: GameState, frame: EffectContext, value: Amount | None, roll: Circumstances = NO_ROLL) -> int:
    if isinstance(value, int):
        return value
    return evaluate(value or 0, lambda name: evaluate_term(play, frame, name, roll))


def evaluate_term(play: GameState, frame: EffectContext, text: str, roll: Circumstances = NO_ROLL) -> int:
    family, _, name = text.partition(".")
    match family:
        case "param":
            param = play.card(frame.card).param(name)
            value = param.number(frame.params) if param else frame.params.get(name, 0)
            return value if isinstance(value, int) else 1
        case "stacks":
            return frame.stacks
        case "successes":
            return frame.successes
        case "roll":
            return roll.yards if name == "yards" else roll.range
        case "uses":
            return int(name_key(name) in roll.traits)
        case "option":
            return int(play.option(name))
    who = play.find(Combatant, frame.source if family.startswith("source") else frame.who)
    family = family.removeprefix("source-")
    if who and family in ("hours", "count"):
        hours, count = play.exposure_in_hours(who, frame.card)
        return count if family == "count" else hours
    if family in ("turns", "hours"):
        play.note_time_read()
        effect = play.find(Effect, frame.effect)
        seconds = active_effects.exposure(play, who, frame.card).seconds if who else effect.seconds if effect else 0
        return seconds // (3600 if family == "hours" else play.rules.turn_seconds)
    if who is None:
        card_id = play.card(frame.card).sibling(name)
        return int(family == "has" and any(effect.card == card_id for effect in play.effects_on(frame.place)))
    match family:
        case "has":
            active = active_effects.find_active(play, who, play.card(frame.card).sibling(name))
            return active.frame.stacks if active else 0
        case "bears":
            card_id = play.card(frame.card).sibling(name)
            return sum(one.stacks for one in play.effects_on(who.character) if one.card == card_id)
        case "from":
            source, card_id = play.find(Combatant, frame.source), play.card(frame.card).sibling(name)
            theirs = [one for one in play.effects_on(who.character) if source and one.by == source.character]
            return sum(one.stacks for one in theirs if one.card == card_id)
        case "remembers":
            source = play.find(Combatant, frame.source)
            return play.count(who, memory_key(name, source)) if source else 0
        case "left":
            return points_left(play, who, name)
        case "known":
            return int(not is_unknown(play, who, trait(play, who, name)))
        case "printed":
            sheet = play.sheet(who)
            return int(
                name_key(name) in sheet.traits or (sheet.paper and is_unknown(play, who, rating(play, who, name)))
            )
        case "word":
            return int(bool(play.rules.shown_word(play, who, name)))
    return trait(play, who, name).total


def memory_key(name: str, source: Combatant) -> str:
    """The count under which a character keeps a number about somebody else."""
    return f"remembers {name} of {source.character}"


def render_template(play: GameState, frame: EffectContext, text: str) -> str:
    """A card's text with {source}, {count}, {stacks}, {successes} and {param.NAME} filled in."""

    def value(found: re.Match[str]) -> str:
        if found[1] != "source":
            return str(evaluate_term(play, frame, found[1]))
        effect, source = play.find(Effect, frame.effect), play.find(Combatant, frame.source)
        sheet = play.find(Character, source.character if source else effect.by if effect else None)
        return sheet.name if sheet else "somebody"

    return re.sub(r"\{(source|count|stacks|successes|param\.\w+)\}", value, text)


def conditions_met(play: GameState, frame: EffectContext, when: Iterable[str], roll: Circumstances = NO_ROLL) -> bool:
    """A test of a trait that only the player knows fails, whether or not it is negated."""
    return all(
        any(
            _passes(play, frame, test, roll) != test.negated and not _missing_in_test(play, frame, test)
            for test in predicates_of(clause)
        )
        for clause in when
    )


def _passes(play: GameState, frame: EffectContext, test: Predicate, roll: Circumstances) -> bool:
    if test.subject in TAGS:
        return test.subject in roll.tags
    if test.operator:
        return _compares(play, frame, test, roll)
    if test.subject == "fight":
        return play.fighting
    if test.subject == "with-source":
        other, effect = play.find(Combatant, frame.other), play.find(Effect, frame.effect)
        return other is not None and (other.id == frame.source or (effect is not None and effect.by == other.character))
    if test.subject == "personal":
        return frame.place is None
    if "." in test.subject or test.subject in ("stacks", "count", "turns", "hours", "successes"):
        return bool(evaluate_term(play, frame, test.subject, roll))
    who = play.find(Combatant, frame.who)
    if who is None:
        return False
    match test.subject:
        case "pc":
            return play.sheet(who).pc
        case "conscious":
            return play.rules.state(play, who) == "ok"
        case "acted":
            return play.fight is not None and (str(who.group or who.id) in play.fight.done or is_spent(play, who))
    return flag_source(play, who, test.subject) is not None


def is_spent(play: GameState, who: Combatant) -> bool:
    """Whether nothing is left of the round's ordinary action."""
    return play.count(who, ACTIONS_USED) >= max(1, play.count(who, ACTIONS_SPLIT))


def _compares(play: GameState, frame: EffectContext, test: Predicate, roll: Circumstances) -> bool:
    if test.other.lstrip("-").isdigit():
        other = int(test.other)
    elif test.operator == "=" and "." not in test.other and test.other not in PLAIN_TERMS:
        family, _, name = test.subject.partition(".")
        if family.endswith("word"):
            who = play.find(Combatant, frame.who if family == "word" else frame.source)
            return who is not None and name_key(play.rules.shown_word(play, who, name)) == name_key(test.other)
        param = play.card(frame.card).param(name)
        return frame.params.get(name, param.default if param else "") == test.other
    else:
        other = evaluate_term(play, frame, test.other, roll)
    return bool(COMPARISONS[test.operator](evaluate_term(play, frame, test.subject, roll), other))
