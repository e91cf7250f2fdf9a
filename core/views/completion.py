"""What could come next in a half-typed line. Each verb's usage says what its words are."""

import re
from typing import NamedTuple

from core.model.names import loose
from core.packs.cards import Card
from core.table import Table
from core.views import effects, scene

WORD = re.compile(r'(?:"[^"]*"?|[^\s"])+')
LAST_PART = re.compile(r'(?:"[^"]*"?|[^",])*$')
PEOPLE = {"WHO", "NAME", "TARGET", "OTHER", "VESSEL"}
CARD_PARTS = {"EFFECT": ("effect",), "POWER": ("power", "use"), "ARMOR": ("armor",), "WEAPON": ("weapon",)}
# After these verbs, NAME is not a combatant.
NAMING = {"add", "zone", "new", "improvise", "scene", "option", "forget"}


class Completion(NamedTuple):
    """`line` is the whole line with `word` put in."""

    word: str
    detail: str
    line: str


def complete(table: Table, line: str) -> list[Completion]:
    words = WORD.findall(line)
    begun = words.pop() if words and line.endswith(words[-1]) else ""
    if not words:
        offers = {name: verb.usage for name, verb in sorted(table.verbs.items())} if begun else {}
    elif words[0].casefold() not in table.verbs:
        return []
    elif "=" in begun:
        name, _, begun = begun.partition("=")
        offers = _values(table, words, name.casefold())
    else:
        begun = next(LAST_PART.finditer(begun))[0]
        offers = _next_words(table, words)
    head, wanted = line[: len(line) - len(begun)], loose(begun.strip('"'))
    return [
        Completion(word, detail, head + (f'"{word}"' if re.search(r"[\s,]", word) else word) + " " * (word[-1] != "="))
        for word, detail in offers.items()
        if loose(word).startswith(wanted) and (wanted or not begun.strip('"'))
    ]


def _forms(table: Table, words: list[str]) -> list[list[str]]:
    """The usage's words, once for each way of using the verb."""
    usage = table.verbs[words[0].casefold()].usage
    return [re.sub(r"[\[\],]", "", form).split() for form in re.split(r" \| |; |,? or ", usage)]


def _cards(table: Table, slot: str) -> list[Card]:
    entries = table.now.library.entries(table.ruleset)
    ids = [card for card, entry in entries.items() if any(part in entry for part in CARD_PARTS[slot])]
    if slot == "EFFECT":
        ids += [tile.card for tile in effects.tiles(table) if table.now.card(tile.card).effect]
    return sorted(map(table.now.card, dict.fromkeys(ids)), key=lambda card: card.name)


def _slot(table: Table, slot: str) -> dict[str, str]:
    if slot in PEOPLE:
        return dict.fromkeys(scene.people(table).values(), "combatant")
    if slot == "ZONE":
        return {place.name: "zone" for place in effects.places(table) if place.is_zone}
    if slot in CARD_PARTS:
        return {card.name: slot.casefold() for card in _cards(table, slot)}
    return {slot: ""} if re.fullmatch("[a-z-]+", slot) else {}


def _next_words(table: Table, words: list[str]) -> dict[str, str]:
    offers: dict[str, str] = {}
    position = sum("=" not in word for word in words)
    for form in _forms(table, words):
        slots = form[position] if position < len(form) else ""
        new_name = slots == "NAME" and (position > 1 or words[0].casefold() in NAMING)
        if "=" not in slots and not new_name:
            for slot in slots.split("|"):
                offers |= _slot(table, slot)
    if not offers:
        given = {word.partition("=")[0].casefold() for word in words if "=" in word}
        offers = {f"{name}=": label for name, (label, _) in _parameters(table, words).items() if name not in given}
    return offers


def _parameters(table: Table, words: list[str]) -> dict[str, tuple[str, list[str]]]:
    """Each parameter's label and values: those of the effect that is named, then those of the verb."""
    found: dict[str, tuple[str, list[str]]] = {}
    forms = _forms(table, words)
    if words[1:] and forms[0][1:2] == ["EFFECT"]:
        named = loose(words[1].strip('"'))
        cards = [card for card in _cards(table, "EFFECT") if loose(card.name).startswith(named)]
        for card in sorted(cards, key=lambda card: len(card.name))[:1]:
            for param in card.effect.param if card.effect else ():
                values = ["yes", "no"] if param.switch else [str(choice.id) for choice in param.choices]
                found[param.name] = param.label, values
    for name, value in re.findall(r"([a-z-]+)=([^\s|]*)", " ".join(word for form in forms for word in form)):
        if not value.startswith("value"):
            found.setdefault(name, ("", []))
    return found


def _values(table: Table, words: list[str], name: str) -> dict[str, str]:
    if name == "weapon" and words[0].casefold() == "attack":
        return _slot(table, "WEAPON")
    label, values = _parameters(table, words).get(name, ("", []))
    return dict.fromkeys(values, label)
