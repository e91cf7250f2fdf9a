"""Nightscreen's own JSON: characters or a whole chronicle, written and read again."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from core import rulesets
from core.engine.ruleset import Ruleset
from core.exporting import checking
from core.exporting.belongings import Unpack
from core.model.errors import BadInput
from core.model.records import Character, Combatant, Effect, OwnCard
from core.model.state import KINDS, Line, Span
from core.storage import making
from core.table import Table

Document = dict[str, Any]

MARK = "nightscreen"
FORMAT = 1


def as_text(document: Document) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _head(table: Table, kind: str) -> Document:
    return {MARK: kind, "format": FORMAT, "game": table.ruleset}


def of_characters(table: Table, combatants: Iterable[int]) -> Document:
    """The sheets, with the effects on them and the chronicle's own cards that these need."""
    from core.packs.checking import references

    play = table.now
    sheets = [play.sheet(play.get(Combatant, who)) for who in combatants]
    effects = [effect for sheet in sheets for effect in play.effects_on(sheet.id)]
    own, cards = {one.card: one.entry for one in play.all(OwnCard)}, {}
    waiting = [effect.card for effect in effects] + [card for one in sheets for card in (*one.weapons, one.worn)]
    while waiting:
        if (card := waiting.pop()) in own and card not in cards:
            cards[card] = own[card]
            waiting += [play.card(card).sibling(name) for _, name in references(own[card])]
    return {
        **_head(table, "character"),
        "characters": [_named_first(sheet.to_data()) for sheet in sheets],
        "effects": [_named_first(effect.to_data()) for effect in effects],
        "cards": list(cards.values()),
    }


def of_chronicle(table: Table) -> Document:
    stored = table.stored()
    kinds = [kind for kind in dict.fromkeys([*KINDS, *stored]) if kind in stored]
    return {
        **_head(table, "chronicle"),
        "records": {kind: [_named_first(one) for one in stored[kind]] for kind in kinds},
        "log": [{"scene": scene, "line": [_span_data(span) for span in line]} for scene, line in table.whole_log()],
    }


def _named_first(data: Document) -> Document:
    return {**{field: data[field] for field in ("id", "name") if field in data}, **data}


def _span_data(span: Span) -> str | Document:
    return {name: value for name, value in span._asdict().items() if value} if span.strong or span.card else span.text


def _rules_of(document: Document, *kinds: str) -> Ruleset:
    if document.get(MARK) not in kinds:
        raise BadInput(f"This is not a {' or a '.join(kinds)} exported by Nightscreen.")
    checking.plain_data(document)
    version, game = document.get("format", FORMAT), document.get("game")
    if not isinstance(version, int):
        raise BadInput("The file's “format” must be a whole number.")
    if version > FORMAT:
        raise BadInput(f"The file was exported by a newer Nightscreen (format {version}). Update to import it.")
    if not isinstance(game, str) or game not in rulesets.NAMES:
        raise BadInput(f"The file's “game” must be one of {', '.join(rulesets.NAMES)}.")
    return rulesets.load(game)


def read_characters(document: Document, rules: Ruleset) -> list[Character]:
    """The characters of a document of either kind, each with the id 0."""
    return [one.but(id=0) for one in _sheets(document, rules)]


def read_belongings(document: Document, rules: Ruleset) -> Unpack:
    """The command that follows the bringing in of `read_characters`, in the same batch."""
    sheets = tuple(_sheets(document, rules))
    if document[MARK] == "chronicle":
        effects, cards = (document["records"].get(kind.KIND, []) for kind in (Effect, OwnCard))
    else:
        effects, entries = document.get("effects", []), document.get("cards", [])
        if not isinstance(effects, list) or not isinstance(entries, list):
            raise BadInput("The file's “effects” and “cards” must be lists.")
        cards = [{"id": 0, "card": one.get("id"), "entry": one} if isinstance(one, dict) else one for one in entries]
    return Unpack(
        sheets,
        tuple(checking.record(Effect, one, rules) for one in effects),
        tuple(checking.record(OwnCard, one, rules) for one in cards),
    )


def _sheets(document: Document, rules: Ruleset) -> list[Character]:
    if (theirs := _rules_of(document, "character", "chronicle")).id != rules.id:
        raise BadInput(
            f"The file is for {rulesets.NAMES[theirs.id]}, and this chronicle is {rulesets.NAMES[rules.id]}."
        )
    if document[MARK] == "chronicle":
        found = [one for one in checking.records(document.get("records"), rules) if isinstance(one, Character)]
    elif isinstance(listed := document.get("characters"), list):
        found = [
            checking.record(Character, {"id": 0, **one} if isinstance(one, dict) else one, rules) for one in listed
        ]
    else:
        raise BadInput("The file has no list of “characters”.")
    if not found:
        raise BadInput("The file holds no characters.")
    return found


def restore_chronicle(document: Document, path: Path) -> Table:
    """Makes a new chronicle file and opens it. Everything is checked before anything is written."""
    rules = _rules_of(document, "chronicle")
    known = checking.records(document.get("records"), rules)
    unknown = [(kind, one) for kind, items in document["records"].items() if kind not in KINDS for one in items]
    if not isinstance(entries := document.get("log", []), list):
        raise BadInput("The file's “log” must be a list.")
    making.create(path, known, unknown, [_log_entry(one, number) for number, one in enumerate(entries, 1)])
    return Table(path)


def _log_entry(entry: object, number: int) -> tuple[int, Line]:
    match entry:
        case {"scene": int(scene), "line": list(pieces)} if 0 <= scene < checking.LARGEST_ID:
            spans = [span for piece in pieces if (span := _span(piece))]
            if len(spans) == len(pieces):
                return scene, tuple(spans)
    raise BadInput(f"Entry {number} of the file's log needs a “scene” number and a “line” of texts.")


def _span(piece: object) -> Span | None:
    match piece:
        case str(text):
            return Span(text)
        case {"text": str(text), **rest} if isinstance(card := rest.get("card", ""), str):
            return Span(text, bool(rest.get("strong")), card)
    return None
