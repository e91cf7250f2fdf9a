"""What is imported or installed: stat blocks, packs, rosters, exports, Foundry actors and fillable sheets."""

import io
import json
import random
import re
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import openpyxl
import tomli_w

from core.books.form_records import Form, FormField
from core.chronicle import OpenChronicle
from core.exchange.exporting import documents
from core.exchange.importing import detect
from core.exchange.importing.pdf_sheets import chronicles, masquerade
from core.exchange.importing.pdf_sheets import reader as sheet_reader
from core.exchange.importing.pdf_sheets.form_sheet import FormSheet
from core.exchange.importing.stat_blocks import reader
from core.file_actions import restoring
from core.games import registry
from core.packs import files, pages
from core.packs.library import built_in
from core.views import importing
from fuzzing.damage import ROOT, Case, garbled, reshaped
from fuzzing.typed import is_done

SAMPLES = ROOT / "tests/support/import_samples"
LAYOUTS = {"vtm": masquerade, "cofd": chronicles}
ANSWERS = ("3", "12", "0", "8th", "1/3", "2B", "+1L", "17+1", "20/40/80", "X", "/", "*", "NPC", "Allies (Police)")
ANSWERS += ("Light Pistol", "Kevlar Vest 1/3", "City Gangrel", "ghoul", "Path of Night", "Conviction", "Zoë Marsh")


def stat_blocks(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    good = [path.read_text("utf-8") for path in sorted(SAMPLES.rglob("*")) if path.suffix in (".txt", ".md")]

    def attempt(text: str) -> bool:
        found = reader.read(text, table.state.rules).characters
        return all(one.validated(one.to_data()) for one in found) and _imports(table, text)

    while True:
        case = garbled(chance.choice(good), chance.choice(good), chance)
        yield case, partial(attempt, case)


def packs(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    example = (ROOT / "docs/manual/example-pack.toml").read_text("utf-8")
    cards = [
        {"overrides": card, **{name: value for name, value in entry.items() if name != "id"}}
        for card, entry in built_in().entries(table.ruleset).items()
    ]

    def attempt(text: str) -> bool:
        pack = files.parse("fuzz.toml", text.encode(errors="surrogatepass"), registry.EveryGame())
        library = built_in().overlaid(pack.entries)
        return bool([pages.page(card, library) for name in pack.entries if (card := library.find(name))])

    while True:
        whole = chance.choice((tomllib.loads(example), {"format": 1, "card": [chance.choice(cards)]}))
        case = garbled(example, example, chance) if chance.random() < 0.2 else tomli_w.dumps(reshaped(whole, chance))
        yield case, partial(attempt, case)


def _imports(table: OpenChronicle, content: bytes | str) -> bool:
    if document := detect.chronicle_in(content):
        with tempfile.TemporaryDirectory() as folder, restoring.restore(document, Path(folder, "a.chronicle")) as made:
            made.do("next")
        return True
    if isinstance(content, str):
        importing.preview(table, content)
    return is_done(table, detect.read(content, table.state).command(False, False))


def _workbook(roster: str) -> bytes:
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in roster.splitlines():
        book.worksheets[0].append(re.sub("[\0-\x1f\ud800]", "", row).split(","))
    book.save(data)
    return data.getvalue()


def imports(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    roster = (SAMPLES / "roster.csv").read_text("utf-8")
    good = [json.loads(path.read_bytes()) for path in sorted(SAMPLES.glob("*.json"))]
    good += [
        documents.of_characters(table, [who.id for who in table.state.combatants[:2]]),
        documents.of_chronicle(table),
    ]
    while True:
        kind = chance.random()
        case: bytes | str = garbled(roster, roster, chance)
        if kind < 0.6:
            case = json.dumps(reshaped(chance.choice(good), chance))
        elif kind < 0.65:
            case = _workbook(str(case))
        elif kind < 0.8:
            whole = _workbook(roster) if kind < 0.7 else roster.encode(chance.choice(("utf-8", "utf-16")))
            at = chance.randrange(len(whole))
            case = whole[:at] + chance.randbytes(3) + whole[at + chance.choice((0, 3, 9999)) :]
        yield case, partial(_imports, table, case)


def actors(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """Actors of each Foundry system, with a few values changed or a text garbled."""
    good = json.loads(Path(__file__).with_name("actors.json").read_bytes())
    good.append(json.loads((SAMPLES / "wod20-vampire.json").read_bytes()))

    def retyped(found: re.Match[str]) -> str:
        return f": {json.dumps(garbled(found[1], '', chance))}" if chance.random() < 0.1 else found[0]

    while True:
        case = re.sub(r': "([^"\\]*)"', retyped, json.dumps(reshaped(chance.choice(good), chance)))
        yield case, partial(_imports, table, case)


def _field_names(table: OpenChronicle, read: Callable[[FormSheet], None]) -> list[str]:
    """Those that a layout's reader asks for."""
    with patch.object(FormSheet, "text", autospec=True, return_value="") as text:
        read(FormSheet(table.state, Form(1)))
    return list(dict.fromkeys(["player", *(call.args[1] for call in text.call_args_list)]))


def _known_form(names: list[str], answers: list[str], chance: random.Random) -> Iterator[FormField]:
    filled = chance.choice((0.02, 0.3, 0.9))
    for line, name in enumerate(names):
        is_box = re.search("dot|check|beats", name) is not None
        value = ("Yes" if is_box else chance.choice(answers)) if chance.random() < filled else ""
        yield FormField(name, value, is_box, 0, 100, 108, -12 * line)


def _unknown_form(traits: list[str], answers: list[str], chance: random.Random) -> Iterator[FormField]:
    """Each trait is a text, a row of boxes, or radio buttons."""
    for line, trait in enumerate(["Name", *chance.sample(traits, min(len(traits), 12))]):
        style, dots = chance.choice(("text", "boxes", "radio")) if line else "text", chance.randrange(5)
        if style == "text":
            yield FormField(trait, chance.choice((str(dots), *answers[:20])), False, 0, 100, 108, -12 * line, trait)
        for at in range(0 if style == "text" else 5):
            name, is_marked = (f"{trait}_dot{at}", at <= dots) if style == "boxes" else (trait, at == dots)
            left, caption = 100 + 8 * at, "" if at else trait
            yield FormField(name, str(at) if is_marked else "", True, 0, left, left + 8, -12 * line, caption)


def _as_pdfium_gives(text: str) -> str:
    return text.encode("utf-16-le", "replace").decode("utf-16-le").replace("\0", "").strip()


def sheets(table: OpenChronicle, chance: random.Random) -> Iterator[Case]:
    """The fields of a fillable sheet, as the child process reports them."""
    traits = [trait.name for trait in table.state.rules.traits]
    names = _field_names(table, LAYOUTS[table.ruleset].read) if table.ruleset in LAYOUTS else []

    def attempt(form: Form) -> bool:
        with patch.object(sheet_reader, "_form", return_value=form):
            return _imports(table, detect.PDF)

    while True:
        answers = [*ANSWERS, *chance.sample(traits, min(len(traits), 15))]
        is_known = bool(names) and chance.random() < 0.6
        fields = list(_known_form(names, answers, chance) if is_known else _unknown_form(traits, answers, chance))
        texts = [at for at, field in enumerate(fields) if not field.is_box]
        changes = {}
        for _ in range(chance.choice((1, 5, 30))):
            at = chance.choice(chance.choice((texts, range(len(fields)))))
            part = chance.choice(("value",) * (40 if is_known else 3) + ("name", "caption", "heading"))
            changes[fields[at].name, part] = text = _as_pdfium_gives(
                garbled(getattr(fields[at], part), chance.choice(answers), chance)
            )
            fields[at] = fields[at]._replace(**{part: text})
        yield changes, partial(attempt, Form(1, tuple(fields), chance.choice(("", "Integrity"))))
