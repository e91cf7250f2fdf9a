"""A whole stat card: whose it is, and its sections in order."""

from itertools import islice
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.commands import Command
from core.engine.procedures import powers
from core.engine.state.game_state import GameState
from core.engine.story import journal, mentions
from core.engine.turns import order
from core.engine.values import health
from core.model.records import Combatant, Sheet
from core.model.state import plain_text
from core.text.matching import name_key
from core.views import tracker
from core.views.stat_card import buttons, ties, traits
from core.views.stat_card.entries import Entry, Section, Style

LONGEST_PROSE = 600
JOURNAL_LINES = 2
# Lines of the notes that begin with one of these and a colon, as imported sheets have them, get places of their own.
PERSONALITY = ("Concept", "Nature", "Demeanor", "Virtue", "Vice", "Mask", "Dirge")
LISTS = ("Specialties", "Merits", "Flaws", "Merits/Flaws", "Backgrounds", "Numina", "Rituals")
LABELS = {label.casefold(): label for label in (*PERSONALITY, *LISTS)}


class StatCard(NamedTuple):
    who: int
    name: str
    byline: str
    sections: tuple[Section, ...]
    # Whether the game has traits that can be rolled.
    rolls_traits: bool
    is_generated: bool = False


class Subject(NamedTuple):
    """`attacker` is their group, if all of it is meant."""

    who: int
    attacker: int


def subject(table: OpenChronicle, ids: tuple[int, ...]) -> Subject:
    """Of several, the first who is still standing."""
    play = table.state
    people = [play.get(Combatant, who) for who in ids]
    standing = (one for one in people if len(people) == 1 or not health.is_out(play, one))
    who = next(standing, people[0])
    members = play.where(Combatant, "group", who.group) if who.group and len(people) > 1 else []
    is_whole = bool(members) and all(one.id in ids or health.is_out(play, one) for one in members)
    return Subject(who.id, who.group if is_whole and who.group else who.id)


def of(table: OpenChronicle, who_id: int) -> StatCard:
    return table.state.cached(("stat card", who_id), lambda: _card(table, who_id))


def of_next_turn(table: OpenChronicle) -> StatCard | None:
    """The card that Next is likely to bring up."""
    play = table.state
    slots = tracker.upcoming(play) or order.slots(play)
    return of(table, subject(table, tuple(who.id for who in slots[0].members)).who) if slots else None


def shift_to(table: OpenChronicle, who_id: int, name: str) -> Command:
    """The command that takes the form of that name."""
    play = table.state
    commands: dict[str, Command] = {
        form.name: form.command for form in play.rules.body_forms(play, play.get(Combatant, who_id))
    }
    return commands[name]


def _power_sections(groups: list[Section], usable: tuple[Entry, ...]) -> list[Section]:
    """A trait without dots that grants one power, such as a Numen, is shown as that power's button."""
    by_card, sections = {power.card: power for power in usable}, []
    for group in (one for one in groups if one.title):
        granted = [entry for entry in group.entries if not entry.value and entry.card in by_card]
        rest = tuple(entry for entry in group.entries if entry not in granted)
        names = {entry.label for entry in rest}
        own = [by_card.pop(entry.card) for entry in granted]
        own += [by_card.pop(one.card) for one in list(by_card.values()) if own and one.label in names]
        sections += [group._replace(entries=rest), Section("" if rest else group.title, Style.BUTTONS, tuple(own))]
    return [*sections, Section("" if groups else "Powers", Style.BUTTONS, tuple(by_card.values()))]


def _forms(play: GameState, who: Combatant) -> tuple[Section, ...]:
    if not (forms := play.rules.body_forms(play, who)):
        return ()
    entries = (Entry(one.name, hint=one.hint, card=one.card, is_form=True, is_on=one.is_on) for one in forms)
    return Section("", Style.BUTTONS, tuple(entries)), prose_section({"Shift": forms[0].cost})


def _prose(label: str, words: str) -> Entry:
    words = words[:LONGEST_PROSE].strip()
    return Entry(label, " ".join(words.split()), hint=words)


def _read_notes(sheet: Sheet) -> tuple[dict[str, str], str]:
    """The labeled lines, and the rest."""
    labeled: dict[str, list[str]] = {}
    rest = []
    for line in sheet.notes.splitlines():
        head, _, words = line.partition(":")
        if (label := LABELS.get(head.strip().casefold())) and words.strip():
            labeled.setdefault(label, []).append(words.strip())
        elif line.strip():
            rest.append(line)
    return {label: ", ".join(lines) for label, lines in labeled.items()}, "\n".join(rest)


def _unrated(listed: str, sheet: Sheet) -> str:
    """A list from the notes, without what the sheet has as a trait."""
    return ", ".join(one for one in listed.split(", ") if name_key(one.rstrip(" 0123456789•●")) not in sheet.traits)


def prose_section(texts: dict[str, str]) -> Section:
    return Section("", Style.PROSE, tuple(_prose(label, words) for label, words in texts.items() if words.strip()))


def impression(sheet: Sheet) -> Section:
    """What it takes to play them."""
    return prose_section({"Look": sheet.look, "Manner": sheet.manner, "Wants": sheet.motive, "Secret": sheet.secret})


def _briefly(section: Section) -> Section:
    """On a full card it takes one line, and the rest is in its tooltip."""
    whole = "\n".join(f"{entry.label}: {entry.hint}" if entry.label else entry.hint for entry in section.entries)
    return section._replace(brief=section.entries[0]._replace(hint=whole)) if section.entries else section


def last_seen(play: GameState, character: int) -> Section:
    entries = [
        _prose(f"Session {session}", plain_text(mentions.spans(play, line)))._replace(journal=character)
        for session, line in islice(journal.newest_first(play, about=character), JOURNAL_LINES)
    ]
    return Section("Last seen", Style.PROSE, tuple(entries), brief=entries[0] if entries else None)


def _trait_of(entry: Entry) -> str:
    """A trait that is read about rather than rolled has only its name."""
    return entry.trait or name_key(entry.label)


def _concept(play: GameState, sheet: Sheet) -> str:
    if (origin := sheet.origin) is None:
        return ""
    from core.views import generating

    return play.cached(("card concept", origin.words, origin.seed), lambda: generating.concept(play, origin))


def _card(table: OpenChronicle, who_id: int) -> StatCard:
    play = table.state
    who = play.get(Combatant, who_id)
    sheet, rules = play.sheet(who), play.rules
    labeled, notes = _read_notes(sheet)
    lines = rules.card_lines(play, who)
    labeled = {**labeled, **lines, "Merits": _unrated(labeled.get("Merits", ""), sheet)}
    is_thing = rules.is_inanimate(play, who)
    groups = play.cached(("card traits", who_id), lambda: traits.groups(play, who))
    power_traits = powers.by_trait(play)
    of_powers = [one for one in groups if any(_trait_of(entry) in power_traits for entry in one.entries)]
    rated = [_trait_of(entry) for one in of_powers for entry in one.entries]
    others = [entry for one in groups if not one.title for entry in one.entries]
    personality = tuple(_prose(label, labeled[label]) for label in PERSONALITY if label in labeled)
    # Each is kept by itself, since an action changes few of them.
    numbers = play.cached(("card numbers", who_id), lambda: traits.numbers(play, who))
    weapons = play.cached(("card weapons", who_id), lambda: tuple(buttons.weapons(table, who)))
    rolls = play.cached(("card rolls", who_id), lambda: tuple(buttons.rolls(play, who)))
    usable = play.cached(("card powers", who_id, *rated), lambda: tuple(buttons.usable_powers(play, who, rated)))
    sections = (
        *_forms(play, who),
        impression(sheet),
        Section("", Style.INLINE, personality),
        _briefly(prose_section({label: words for label, words in lines.items() if label not in PERSONALITY})),
        *(one for one in groups if one.title and one not in of_powers),
        prose_section({label: labeled.get(label, "") for label in LISTS}),
        Section("", Style.INLINE, (*numbers, *others)),
        prose_section({"Immune to": ", ".join(sheet.immunities)}),
        Section("", Style.BUTTONS, () if is_thing else weapons),
        Section("", Style.BUTTONS, () if is_thing else rolls),
        *_power_sections(of_powers, usable),
        play.cached(("card ties", who_id), lambda: ties.section(play, who.character)),
        _briefly(prose_section({"": notes})),
        play.cached(("card journal", sheet.id), lambda: last_seen(play, sheet.id)),
    )
    player = ["Player, on paper" if sheet.paper else "Player"] if sheet.pc else []
    known_as = [f"known as {sheet.public}"] if sheet.public else []
    return StatCard(
        who=who.id,
        name=sheet.name,
        byline=" · ".join(
            filter(None, [*rules.description(play, who), _concept(play, sheet), sheet.temperament, *player, *known_as])
        ),
        sections=tuple(one for one in sections if one.entries),
        rolls_traits=not is_thing and any(trait.group not in ("", traits.PRINTED) for trait in rules.traits),
        is_generated=sheet.origin is not None and not sheet.pc,
    )
