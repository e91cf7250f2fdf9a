"""What else the actor could do: the bar's buttons, toggles and menus."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.commands import Command, HandleWeapon, TakeAction
from core.engine.game import MenuEntry
from core.engine.procedures import card_actions, gear
from core.engine.procedures.powers import usable
from core.engine.state.game_state import GameState
from core.model.records import Combatant, Effect
from core.packs.schema.effect_rules import Param
from core.packs.schema.vocabulary import TAGS
from core.views import attacks, tracker
from core.views.action_bar import intent as intents
from core.views.action_bar.intent import Intent, Kind
from core.views.attacks import WeaponChoice

MOST_POWERS = 3
MOST_TOGGLES_FOR_ONE_SETTING = 5
# One more fits if each caption is a single word.
MOST_SHORT_TOGGLES = 6
ATTACK_BOOSTS = ("willpower", "specialty")


class Choice(NamedTuple):
    """A button: it sets the bar to what `intent` returns, or runs `command` at once."""

    caption: str
    is_on: bool = False
    hint: str = ""
    intent: Callable[[], Intent] | None = None
    command: Command | None = None
    # It stands a little apart from the one before.
    starts_group: bool = False
    # Words that follow it, such as the cost of its group.
    note: str = ""


def actors(table: OpenChronicle) -> list[tuple[tuple[int, ...], str]]:
    """Everybody who is still standing, and each group as a whole."""
    found = []
    for row in tracker.rows(table):
        standing = [member for member in row.members if not member.gone]
        if row.is_group and standing:
            found.append((row.ids, f"All of {row.name}"))
        found += [((member.id,), member.name) for member in standing]
    return found


def actors_name(table: OpenChronicle, intent: Intent) -> str:
    """A group goes by its name while several of it are still to act."""
    acting = intents.still_to_act(table, intent)
    if len(acting) > 1 and intent.roll:
        return f"Each of {len(acting)}"
    if len(acting) > 1:
        group = next((row.plain_name for row in tracker.rows(table) if acting[0] in row.ids), "")
        return f"{group} ×{len(acting)}"
    return table.state.name(table.state.get(Combatant, acting[0])) if acting else "Nobody"


def may_have_suggestion(table: OpenChronicle, actors: tuple[int, ...]) -> bool:
    """A quick test, so that a player's turn loads no tactics. In theirs, only somebody they affect has a move."""
    play = table.state
    present = (who for one in actors if (who := play.find(Combatant, one)))
    return any(not play.sheet(who).pc or play.where(Effect, "source", who.id) for who in present)


def effect_actions(play: GameState, who: Combatant) -> list[MenuEntry]:
    """What can be done about their own effects, such as standing up, and reloading an empty gun."""
    openings, entries = card_actions.open_to(play, who), []
    for one in openings:
        frame, action = one
        other = play.find(Combatant, frame.who if action.by == "source" else frame.source)
        has_a_twin = sum(each.action.label == action.label for each in openings) > 1
        label = f"{action.label}: {play.name(other)}" if other and has_a_twin else action.label
        command = TakeAction(target=who.id, action=action.id, card=frame.card, effects=one.effects)
        entries.append(MenuEntry(label, command))
    for card in gear.in_hand(play, who):
        if gear.rounds_left(play, who, card) == 0:
            entries.insert(0, MenuEntry("Reload", HandleWeapon(who=(who.id,), how="reload", weapon=card.id)))
    return entries


def _turn_actions(play: GameState, who_id: int) -> list[MenuEntry]:
    def compute() -> list[MenuEntry]:
        who = play.get(Combatant, who_id)
        entries = [*effect_actions(play, who), *play.rules.turn_actions(play, who)]
        return sorted(entries, key=lambda entry: not entry.is_pressing)

    return play.cached(("turn actions", who_id), compute)


def power_buttons(table: OpenChronicle, intent: Intent) -> list[Choice]:
    """The powers that they have used."""
    play = table.state
    used = play.character(play.get(Combatant, intents.still_to_act(table, intent)[0])).powers_used[:MOST_POWERS]
    cards = [play.card(card_id) for card_id in dict.fromkeys((*sorted(used), intent.power)) if card_id]
    return [
        Choice(
            card.name,
            card.id == intent.power,
            intent=partial(intents.with_power, table, intent, card.id),
            starts_group=not number,
        )
        for number, card in enumerate(card for card in cards if usable(card))
    ]


def buttons(table: OpenChronicle, intent: Intent) -> list[Choice]:
    """Their weapons, the powers that they have used, and other things to do with the turn."""
    play, who_id = table.state, intents.still_to_act(table, intent)[0]
    is_attack, found = intents.kind_of(table, intent) is Kind.ATTACK, []
    for weapon, caption in attacks.weapons_to_hand(table, who_id, intent.weapon):
        chosen = partial(intents.with_weapon, table, intent, weapon)
        found.append(Choice(caption, is_attack and weapon == intent.weapon, intent=chosen))
    found += power_buttons(table, intent)
    direct = [entry for entry in _turn_actions(play, who_id) if entry.command]
    if is_attack and (draw := attacks.drawing(table, intents.still_to_act(table, intent), intent.weapon)):
        direct.append(MenuEntry("Draw (an action)", draw))
    return found + [
        Choice(entry.label, command=entry.command, starts_group=not number) for number, entry in enumerate(direct)
    ]


def body_forms(table: OpenChronicle, intent: Intent) -> list[Choice]:
    """A shapeshifter's forms. A click on the one that they are in does nothing."""
    play = table.state
    who = play.get(Combatant, intents.still_to_act(table, intent)[0])
    forms = play.rules.body_forms(play, who)
    found = [Choice(one.name, one.is_on, one.hint, command=None if one.is_on else one.command) for one in forms]
    return [*found[:-1], found[-1]._replace(note=forms[-1].cost)] if forms else []


def other_actions(table: OpenChronicle, who_id: int) -> list[list[MenuEntry]]:
    """The menu of all that is neither an attack nor a power, in sections."""
    play = table.state
    return [_turn_actions(play, who_id), play.rules.menu_entries(play, play.get(Combatant, who_id))]


def _toggle(table: OpenChronicle, intent: Intent, param: Param, value: int | str, caption: str) -> Choice:
    is_on = intent.choices.get(param.name) == value
    chosen = partial(
        intents.with_choices, table, intent, {**intent.choices, param.name: param.default if is_on else value}
    )
    meaning = next((one.label for one in param.choices if one.id == value), "" if param.switch else str(value))
    return Choice(caption, is_on, f"{param.label}: {meaning}" if meaning else param.label, chosen)


def _fits_as_toggles(param: Param) -> bool:
    are_short = all(" " not in one.label.partition(" (")[0] for one in param.choices)
    return len(param.choices) <= (MOST_SHORT_TOGGLES if are_short else MOST_TOGGLES_FOR_ONE_SETTING)


def _settings(table: OpenChronicle, intent: Intent) -> list[tuple[Param, int | str, str]]:
    """The values that get a toggle, with their captions. One that was set elsewhere gets a toggle while it holds."""
    params, rules = {one.name: one for one in intents.params_of(table, intent)}, table.state.rules.attacks
    found: list[tuple[Param, int | str, str]] = []
    if intent.power:
        for param in params.values():
            if param.switch:
                found.append(
                    (param, 1 - int(param.default), param.label if not param.default else f"Not: {param.label}")
                )
            elif _fits_as_toggles(param):
                others = (one for one in param.choices if one.id != param.default)
                found += [(param, one.id, one.label.partition(" (")[0].capitalize()) for one in others]
    elif rules:
        play = table.state
        foes = {"", *(play.rules.word(play.sheet(play.get(Combatant, one)), "kind") for one in intent.targets)}
        for quick in (one for one in rules.quick_choices if one.against in foes):
            offered = params.get(quick.name)
            if offered and (not offered.choices or any(one.id == quick.value for one in offered.choices)):
                found.append((offered, quick.value, quick.caption))
    for name, value in intent.choices.items():
        if name in params and not any(param.name == name and one == value for param, one, _ in found):
            param = params[name]
            shown = param.shown(dict(intent.choices))
            caption = shown.capitalize() if param.choices else param.label if param.switch else f"{param.label} {shown}"
            found.append((param, value, caption))
    return found


def toggles(table: OpenChronicle, intent: Intent, *, rolls: bool) -> list[Choice]:
    """The options that apply. Willpower and the like come first, so that they keep their places."""
    kind, rules = intents.kind_of(table, intent), table.state.rules
    boosts = [tag for tag in rules.boost_tags if kind is Kind.ROLL or tag in ATTACK_BOOSTS]
    found = [
        Choice(
            TAGS[tag].removeprefix("Spend "),
            tag in intent.tags,
            TAGS[tag],
            partial(intent.edited, tags=intent.tags ^ {tag}),
        )
        for tag in (boosts if rolls and rules.has_dice else ())
    ]
    before = ""
    for param, value, caption in _settings(table, intent):
        found.append(_toggle(table, intent, param, value, caption)._replace(starts_group=param.name != before))
        before = param.name
    return found


def weapon_menu(table: OpenChronicle, intent: Intent) -> dict[str, list[Choice]]:
    """Every weapon of the game, by its style."""
    play, found = table.state, dict[str, list[Choice]]()
    for card in gear.armory(play):
        assert card.weapon
        weapon = WeaponChoice(card.id)
        choice = Choice(card.name, weapon == intent.weapon, intent=partial(intents.with_weapon, table, intent, weapon))
        found.setdefault(card.weapon.style.capitalize(), []).append(choice)
    return found
