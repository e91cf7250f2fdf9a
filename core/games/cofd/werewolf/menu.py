"""A werewolf's buttons, menus and lines on the stat card."""

from core.engine.game import BodyForm, EntryForm, MenuEntry
from core.engine.procedures.attacks import choice
from core.engine.state.game_state import GameState
from core.games.cofd.werewolf import charts, forms, harmony, lunacy, rage, regeneration, shifting
from core.games.cofd.werewolf_traits import FORMS
from core.model.records import Combatant
from core.packs.pages import without_links
from core.packs.schema.effect_rules import Param

FURTHER_DICE = Param(name="modifier", label="Further dice", min=-5, max=5)


def body_forms(play: GameState, who: Combatant) -> list[BodyForm]:
    current, cost, found = forms.current(play, who), shifting.cost_text(play, who), []
    for form in FORMS:
        card, command = forms.card_of(play, form), shifting.Shift(who=(who.id,), form=form)
        hint = f"{without_links(card.summary)}\n{'' if form == current else shifting.objection(play, who, form)}"
        found.append(BodyForm(form.capitalize(), command, form == current, card.id, hint.strip(), cost))
    return found


def _shift(play: GameState, who: Combatant) -> MenuEntry:
    entries = [
        MenuEntry(f"{one.name} (now)") if one.is_on else MenuEntry(one.name, one.command, cards=(one.card,))
        for one in body_forms(play, who)
    ]
    entries.append(MenuEntry(f"A change: {shifting.cost_text(play, who)}"))
    if shifting.must_resist(play, who):
        cost = shifting.resisting_cost_text(play, who)
        entries.append(MenuEntry(f"Resist the change: {cost}", shifting.HoldForm(who=who.id)))
        entries.append(MenuEntry("Resist it with Essence", shifting.HoldForm(who=who.id, reflexive=True)))
    return MenuEntry("Shift", submenu=entries)


def _lunacy(who: Combatant) -> MenuEntry:
    form = EntryForm("Lunacy, for every human here", (FURTHER_DICE,), "Call for the rolls", lunacy.CARD)
    return MenuEntry("Lunacy…", lunacy.CauseLunacy(who=who.id), opens=form)


def entries(play: GameState, who: Combatant) -> list[MenuEntry]:
    provoked = EntryForm("Death Rage", (FURTHER_DICE,), "Call for the roll", rage.CARD)
    toward = choice("toward", "Toward", *((one, one.capitalize(), 0) for one in harmony.DIRECTIONS))
    strained = EntryForm("Breaking point", (toward, FURTHER_DICE), "Call for the roll", harmony.CARD)
    one_witness = [
        MenuEntry(play.name(human), lunacy.CauseLunacy(who=who.id, targets=(human.id,)))
        for human in lunacy.witnesses(play)
    ]
    others = [
        MenuEntry("Heal lethal with Essence", regeneration.HealWithEssence(who=who.id), cards=(regeneration.CARD,)),
        MenuEntry("Resist Death Rage…", rage.FaceDeathRage(who=(who.id,)), opens=provoked),
        _lunacy(who),
        *([MenuEntry("Lunacy for one", submenu=one_witness)] if one_witness else []),
        MenuEntry("Breaking point…", harmony.StrainHarmony(who=(who.id,)), opens=strained),
    ]
    return [_shift(play, who), MenuEntry("Werewolf", submenu=others)]


def turn_actions(play: GameState, who: Combatant) -> list[MenuEntry]:
    found = []
    if not regeneration.objection(play, who):
        found.append(MenuEntry("Heal lethal: 1 Essence", regeneration.HealWithEssence(who=who.id)))
    if play.count(who, shifting.TOOK_THE_ACTION):
        found.append(MenuEntry("Keep action: 1 Essence", shifting.KeepAction(who=who.id), is_pressing=True))
    return found


def story_buttons(play: GameState, who: Combatant) -> list[MenuEntry]:
    is_terrifying = forms.current(play, who) in lunacy.CAUSED_BY and lunacy.witnesses(play)
    return [_shift(play, who), *([MenuEntry("Lunacy", lunacy.CauseLunacy(who=who.id))] if is_terrifying else [])]


def card_lines(play: GameState, who: Combatant) -> dict[str, str]:
    form, rate, urge = forms.current(play, who), regeneration.rate(play, who), charts.dots(play, who, charts.URGE)
    lines = {}
    if form == forms.GAURU:
        lines["Heals"] = "all bashing and lethal each turn"
    elif rate:
        lines["Heals"] = f"{rate} bashing a turn, or lethal for 1 Essence"
    if form == forms.HISHU and urge:
        lines["In a crowd"] = f"−{urge} to spot or chase them"
    return lines
