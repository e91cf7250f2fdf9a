"""Says what a forecast took for granted."""

from core.engine.effects import active_effects
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.values import derive
from core.forecast.limits import LAST_ROUND
from core.forecast.paper_players import BYSTANDERS, Level, assumed_traits, assumed_weapon, holds_nothing
from core.forecast.setup import Fighter
from core.model.records import Combatant
from core.packs.schema.cards import Power
from core.tactics import combat_powers
from core.text.english import joined_with_commas, some_names


def listed(play: GameState, fighters: tuple[Fighter, ...], level: Level = BYSTANDERS) -> list[str]:
    people = [play.get(Combatant, one.id) for one in fighters]
    return [
        *_of_the_scene(play, people, level),
        *_of_the_players(play, people, level),
        *_of_places(play),
        *_of_powers(play, people),
        *_of_the_method(play),
    ]


def _of_the_scene(play: GameState, people: list[Combatant], level: Level) -> list[str]:
    raised = [who for who in people if assumed_traits(play, who, level)]
    groups = {
        f"On paper, so their unset traits are those of {level.description}": [play.name(who) for who in raised],
        "On paper, so their health and any unset traits are an ordinary person's": [
            play.name(who) for who in people if play.sheet(who).paper and who not in raised
        ],
        "Unset traits are an ordinary person's": [
            play.name(who) for who in people if not play.sheet(who).paper and _lacks_traits(play, who)
        ],
        "On neither side, and left out": [
            play.name(who) for who in play.combatants if play.sheet(who).allegiance == "neither"
        ],
        "Everybody keeps clear of the flames, unless the Fire's chip makes it burn by itself": [
            roster.place_name(place)
            for place in roster.all_places(play)
            if any(effect.card.endswith("/fire") for effect in play.effects_on(place.id))
        ],
        "Reinforcements never arrive": [one.name for one in play.scene.reserves],
    }
    return [f"{words}: {some_names(names)}." for words, names in groups.items() if names]


def _of_the_players(play: GameState, people: list[Combatant], level: Level) -> list[str]:
    """What they fight with, which sways a fight more than their traits do."""
    groups: dict[str, list[str]] = {}
    for who in people:
        if not (sheet := play.sheet(who)).pc:
            continue
        told = []
        if weapon := assumed_weapon(play, who, level):
            told.append(f"given a {weapon.name} (our own assumption)")
        elif holds_nothing(play, who):
            told.append("unarmed")
        if sheet.paper and not any(rating for name, rating in sheet.traits.items() if "armor" in name):
            told.append("without armor")
        if sheet.paper and play.rules.may_have_powers(play, who) and not combat_powers.known(play, who):
            told.append("using no Disciplines or other powers that are not entered")
        if told:
            groups.setdefault(joined_with_commas(told), []).append(play.name(who))
    return [f"{words[0].upper()}{words[1:]}: {some_names(names)}." for words, names in groups.items()]


def _of_places(play: GameState) -> list[str]:
    told = [
        f"{joined_with_commas([effect.name for effect in effects])} on {roster.place_name(place)}"
        for place in roster.all_places(play)
        if (effects := play.effects_on(place.id))
    ]
    return [f"Played with {'; '.join(told)}."] if told else []


def _lacks_traits(play: GameState, who: Combatant) -> bool:
    sheet = play.sheet(who)
    return not sheet.pools and all(derive.trait(play, who, name).assumed for name in ("strength", "dexterity"))


def _of_the_method(play: GameState) -> list[str]:
    return [
        "Everybody takes the suggested action and can reach any enemy. Players with no temperament never flee.",
        "What follows by the rules is accepted, and offers that hang on the story are declined.",
        f"A fight that lasts {LAST_ROUND} {play.rules.round_word.lower()}s is stopped as a stalemate.",
    ]


def _of_powers(play: GameState, people: list[Combatant]) -> list[str]:
    owners: dict[str, list[str]] = {}
    for who in people:
        if play.rules.may_have_powers(play, who) and (names := _unjudged(play, who)):
            owners.setdefault(some_names(names), []).append(play.name(who))
    told = "; ".join(f"{powers} ({some_names(names)})" for powers, names in owners.items())
    return [f"Powers that it cannot judge, and never uses: {told}."] if told else []


def _unjudged(play: GameState, who: Combatant) -> list[str]:
    """Leaves out the powers that are at work already, or by themselves."""
    at_work = {one.card.id for one in (*active_effects.applied_effects(play, who), *play.rules.passives(play, who))}
    cards = combat_powers.unjudged(play, who)
    return [card.name for card in cards if card.id not in at_work and card.power and not _is_always_on(card.power)]


def _is_always_on(power: Power) -> bool:
    """A whole Discipline with no roll and no cost, such as Fortitude."""
    return not (power.level or power.pool or any(power.costs.values()))
