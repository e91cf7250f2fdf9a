"""Writing on a sheet."""

from collections.abc import Mapping

from core.commands.base import Command, Ref
from core.commands.effects import effect_card
from core.engine import derive, gear, points, pools, roster
from core.engine.play import Play
from core.model.errors import BadInput
from core.model.names import checked_name, checked_text, key, matches, pick, whole_number, yes_or_no
from core.model.records import Combatant, Counter, NamedPool
from core.packs.vocabulary import TAGS

ROW_SWITCHES = ("hidden", "exempt", "out")
SHEET_SWITCHES = ("pc", "paper", "painless")
TEXTS = ("track", "notes", "motive", "secret", "immune", "state", "public")
UNSPOKEN = ("notes", "motive", "secret")
STATES = ("ok", "unconscious", "stable", "torpor", "dead")


def write_entries(play: Play, who: Combatant, entries: Mapping[str, str | int]) -> None:
    """An empty value clears an entry."""
    specials = [*ROW_SWITCHES, *SHEET_SWITCHES, *TEXTS, *play.rules.words]
    traits = [name for trait in play.rules.traits for name in (trait.name, *trait.aka)]
    named = []
    for typed, value in entries.items():
        found = matches(typed, [(name, key(name)) for name in (*specials, *traits)])
        is_special = len(found) == 1 and found[0] in specials
        named.append((found[0] if is_special else pools.trait_named(play, typed, who).key, str(value).strip()))
    # Points left depend on the other entries, so they go last.
    for name, value in sorted(named, key=lambda entry: entry[0] in play.rules.resources):
        ratings = {resource: derive.trait(play, who, resource) for resource in play.sheet(who).points}
        if not play.rules.write(play, who, name, value):
            _write(play, who, name, value)
        for resource, rating in ratings.items():
            # While a rating was a guess, only the points spent were a fact.
            if rating.assumed and (error := points.most(play, who, resource) - rating.total):
                points.write(play, who, resource, play.sheet(who).points.get(resource, rating.total) + error)


def _write(play: Play, who: Combatant, name: str, value: str) -> None:
    sheet = play.sheet(who)
    if name in ROW_SWITCHES:
        play.update(who, **{name: yes_or_no(value, name.capitalize())})
    elif name in SHEET_SWITCHES:
        play.edit(who, **{name: yes_or_no(value, name.capitalize())})
    elif name == "immune":
        play.edit(who, immunities=tuple(effect_card(play, word).name for word in value.split(",") if word.strip()))
    elif name == "state":
        state = pick(value, [(state, state) for state in STATES], "state")
        play.edit(who, status="" if state == "ok" else state)
    elif name in TEXTS:
        play.edit(who, **{name: checked_name(value) if value and name in ("track", "public") else checked_text(value)})
    elif name in play.rules.words:
        choices = [(choice, choice) for choice in play.rules.words[name]]
        word = value and (pick(value, choices, name) if choices else checked_name(value))
        play.edit(who, words={other: text for other, text in {**sheet.words, name: word}.items() if text})
    elif not value:
        play.edit(who, traits={other: number for other, number in sheet.traits.items() if other != name})
    else:
        trait = pools.trait_named(play, name, who)
        if trait.highest == 1:
            number = int(yes_or_no(value, trait.name))
        else:
            number = whole_number(value, trait.name, trait.lowest, trait.highest)
        play.edit(
            who,
            traits={**sheet.traits, name: number},
            paper=sheet.paper and name not in ("health", play.rules.health_resource),
        )


class Set(Command):
    who: tuple[Ref, ...]
    entries: Mapping[str, str | int]

    def run(self, play: Play) -> None:
        if not self.entries:
            raise BadInput("Say what to set, such as strength=3.")
        found = roster.everyone(play, self.who)
        for who in found:
            write_entries(play, who, self.entries)
        told = [
            name if key(name) in UNSPOKEN else f"{name} {value or 'cleared'}" for name, value in self.entries.items()
        ]
        play.say(found, f": {', '.join(told).replace('_', ' ')}.")


def _others(entries: Mapping[str, object], name: str) -> list[str]:
    return [other for other in entries if key(other) != key(name)]


class SetPool(Command):
    """A pool that stands in for traits, such as "Claws 7". A tag such as "+1L" is its damage. No dice removes it."""

    who: tuple[Ref, ...]
    name: str
    dice: int | str | None
    tags: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        name, found = checked_name(self.name), roster.everyone(play, self.who)
        if "+" in name or name.isdigit():
            raise BadInput("A pool's name cannot be a number or hold a plus sign.")
        damage = next((tag for tag in self.tags if gear.BARE.fullmatch(tag)), "")
        tags = tuple(pick(tag, [(known, known) for known in TAGS], "tag") for tag in self.tags if tag != damage)
        for who in found:
            current = play.sheet(who).pools
            kept = {other: current[other] for other in _others(current, name)}
            if self.dice is not None:
                kept[name] = NamedPool(dice=whole_number(self.dice, name, 0, pools.MOST_DICE), tags=tags, damage=damage)
            play.edit(who, pools=kept)
        play.say(found, f": {name} {'removed' if self.dice is None else self.dice}.")


class SetCounter(Command):
    """An extra counter such as Essence. `value` is "9" or "9/15"; none removes it."""

    who: tuple[Ref, ...]
    name: str
    value: int | str | None

    def run(self, play: Play) -> None:
        name, found = checked_name(self.name), roster.everyone(play, self.who)
        for who in found:
            counters = dict(play.sheet(who).counters)
            name = next((other for other in counters if key(other) == key(name)), name)
            if self.value is None:
                counters.pop(name, None)
            else:
                left, slash, full = str(self.value).partition("/")
                most = whole_number(full, name, 0, 9999) if slash else counters[name].most if name in counters else None
                counters[name] = Counter(value=whole_number(left, name, 0, 9999 if most is None else most), most=most)
            play.edit(who, counters=counters)
        play.say(found, f": {name} {'removed' if self.value is None else self.value}.")
