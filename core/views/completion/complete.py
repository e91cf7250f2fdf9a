"""What could come next in a half-typed line. Each form of its verb is read as far as the line goes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.errors import BadInput, Rejected
from core.language import spaced_names
from core.language.grammar import Flag, Named, Option, OtherSettings, Parts, Phrase, Rest, Slot
from core.language.parser import Form, Values, Verb, find_verb
from core.language.setting_suggestions import SettingOffer, SettingOffers
from core.language.suggestions import Offers, Typed
from core.language.tokenizer import Word, Words, split
from core.text.matching import loose_key, matches, name_key
from core.views import attacks
from core.views.effects import tiles

LONGEST_LINE = 1000
# As in the tokenizer, a quotation mark in the middle of a name opens nothing.
WORD = re.compile(r'(?:(?<![^\s,=+:"])"[^"]*"?|\s*,\s*|\s*\+\s*(?![\d\s])|\S)+')


class Completion(NamedTuple):
    """`line` is the whole line with `word` put in."""

    word: str
    detail: str
    line: str


class _Progress:
    """How far a line has come in one variant of a form. Raises `Rejected` if the line cannot be of that variant."""

    def __init__(self, form: Form, parts: Parts, found: list[Word]) -> None:
        self.form, self.parts, self.values = form, parts, Values()
        # The slots that the next word could go in, each with the number of its words that are typed already.
        self.open_slots: list[tuple[Slot[object], int]] = []
        # The first word of each slot that is filled, or the whole of a phrase.
        self.filled: dict[Slot[object], Word] = {}
        self.is_whole = True
        words = Words(found)
        for part in parts:
            if not isinstance(part, Slot):
                self.values.read(part, words)
            elif self.is_whole:
                self._read_slot(part, words)
        if words.left:
            raise BadInput("Words are left over.")

    def _read_slot(self, slot: Slot[object], words: Words) -> None:
        before = list(words.plain)
        if not before and not isinstance(slot, Rest):
            self.open_slots.append((slot, 0))
            self.is_whole = False
            return
        if not slot.fits(words):
            raise BadInput("The words are of another form.")
        self.values.read(slot, words)
        if isinstance(slot, Rest):
            self.open_slots.append((slot, 0))
        elif isinstance(slot, Phrase):
            self.filled[slot] = Word((self.values[slot],))
            if not words.plain and not before[0].quoted:
                self.open_slots.append((slot, len(before)))
        else:
            self.filled[slot] = before[0]

    def typed(self, table: OpenChronicle, last_word: str) -> Typed:
        command = None
        if self.is_whole:
            with suppress(Rejected):
                command = self.form.build(self.values)
        return Typed(
            table.state,
            subject=next((word.items for slot, word in self.filled.items() if slot.subject), ()),
            first=next((word.text for word in self.filled.values()), ""),
            command=command,
            joining="+" in last_word,
            board_cards=lambda: {tile.card: tile.name for tile in tiles(table)},
            attack_choices=partial(attacks.choices, table),
        )

    def options(self, typed: Typed) -> list[Option[object]]:
        """Those that this game has, less those that the line has ruled out."""
        options = [part for part in self.parts if isinstance(part, Option)]
        closed = {one.family for one in options if one.family and self.values[one] not in (None, "")}
        return [
            one for one in options if one.family not in closed and (not one.offered or one.offered(typed.play.rules))
        ]

    def settings(self, typed: Typed) -> SettingOffers:
        """Those of the card or the sheet come first, then the verb's own."""
        options = self.options(typed)
        found: SettingOffers = {}
        for option in options:
            if isinstance(option, OtherSettings):
                found |= option.suggest(typed)
        for option in options:
            if isinstance(option, Named):
                found.setdefault(option.name, SettingOffer("", option.suggest, option.joiner))
        return {name.replace(" ", "-").replace("'", ""): setting for name, setting in found.items()}

    def flags(self, typed: Typed) -> list[str]:
        unused = [one for one in self.options(typed) if isinstance(one, Flag) and not self.values[one]]
        return [word for flag in unused for word in flag.choices]


def complete(table: OpenChronicle, line: str) -> list[Completion]:
    """What Tab offers for the last word of the line, best first."""
    if len(line) > LONGEST_LINE:
        return []
    found = list(WORD.finditer(line.replace("“", '"').replace("”", '"')))
    start = found.pop().start() if found and found[-1].end() == len(line) else len(line)
    if not found:
        begun = _fitting(line, start, dict.fromkeys(sorted(table.verbs), "")) if line.strip() else ()
        return [one._replace(detail=table.verbs[one.word].usage) for one in begun]
    verb = find_verb(found[0][0], table.verbs)
    if verb is None:
        return []
    offered: dict[str, Completion] = {}
    with suppress(Rejected):
        starts = [*(word.start() for word in found[1:]), start]
        for one in _completions(table, verb, line, starts):
            offered.setdefault(name_key(one.word), one)
        if start < len(line) or not offered:
            for one in _rest_of_a_name(table, verb, line, starts):
                offered.setdefault(name_key(one.word), one)
    return list(offered.values())


def _rest_of_a_name(table: OpenChronicle, verb: Verb, line: str, starts: list[int]) -> Iterator[Completion]:
    """Offers of several words, of which the first are typed already without a quote."""
    for count in range(len(starts) - 1, max(0, len(starts) - spaced_names.MOST_WORDS), -1):
        if re.search('["“”]', line[starts[count - 1] :]):
            return
        yield from (one for one in _completions(table, verb, line, starts[:count]) if " " in one.word)


def _completions(table: OpenChronicle, verb: Verb, line: str, starts: list[int]) -> Iterator[Completion]:
    """`starts` says where each word after the verb starts; the last of them is the one being typed."""
    words, start = split(line[: starts[-1]])[1:], starts[-1]
    if len(words) >= len(starts):
        # Quotations within quotations were cut differently, so where each word starts is not known.
        return
    possible = [one for way in spaced_names.joinings(table.state, words) for one in _possible(verb, way)]
    readings = [(one, one.typed(table, line[start:])) for one in possible]
    whole = [(one, typed) for one, typed in readings if one.is_whole]
    if named := re.match(r'([^"=]*)=', line[start:]):
        for one, typed in whole:
            settings = one.settings(typed)
            if len(names := matches(named[1], [(name, name) for name in settings])) == 1:
                setting = settings[names[0]]
                yield from _fitting(line, start + named.end(), setting.values(typed), setting.joiner)
        return
    for one, typed in readings:
        if any(slot.must_exist for slot in one.filled) and not typed.people:
            continue
        for slot, begun in one.open_slots:
            for suggest in slot.suggest:
                offers = suggest(typed)
                if isinstance(slot, Rest):
                    offers = _without(offers, list(one.values[slot]))
                yield from _fitting(line, starts[-1 - begun], offers, slot.joiner)
    given = [f"{name_key(word.name)}=" for word in words if word.name]
    for one, typed in whole:
        labels = {f"{name}=": setting.label for name, setting in one.settings(typed).items()}
        yield from _fitting(line, start, _without(labels | dict.fromkeys(one.flags(typed), ""), given))


def _possible(verb: Verb, words: list[Word]) -> list[_Progress]:
    found = []
    for form in verb.forms:
        for parts in form.variants:
            with suppress(Rejected):
                found.append(_Progress(form, parts, words))
    return found


def _without(offers: Offers, given: list[str]) -> Offers:
    taken = set(map(name_key, given))
    return {word: detail for word, detail in offers.items() if name_key(word) not in taken}


def _fitting(line: str, start: int, offers: Offers, joiner: str = "") -> Iterator[Completion]:
    """The offers that begin as the line does from `start`, or from its last `joiner` after that."""
    if joiner and (earlier := re.match(rf'(?:"[^"]*"|[^"])*[{joiner}]\s*', line[start:])):
        offers = _without(offers, [one.strip(' "') for one in earlier[0].split(joiner)])
        start += earlier.end()
    begun = re.sub('["“”]', "", line[start:])
    wanted = loose_key(begun) + (" " if begun[-1:] == " " and not begun.isspace() else "")
    for word, detail in offers.items():
        if loose_key(word.replace('"', "")).startswith(wanted):
            yield Completion(word, detail, line[:start] + _written(word))


def _written(word: str) -> str:
    if re.fullmatch(r"[\w-]+=", word):
        return word
    if re.search(r'[\s,=+"]', word) or word.casefold() == "force":
        return '"' + word.replace('"', '""') + '" '
    return f"{word} "
