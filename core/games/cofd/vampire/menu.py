"""A vampire's menu entries and buttons."""

from core.engine.effects import effects
from core.engine.game import EntryForm, MenuEntry
from core.engine.procedures import trait_questions
from core.engine.procedures.attacks import choice
from core.engine.state.game_state import GameState
from core.engine.values import health
from core.engine.values.derive import MissingTrait
from core.games.cofd import figures, kinds, traits
from core.games.cofd.vampire import aura, blood, bonds, detachment, feeding, frenzy, kindred
from core.model.records import Combatant
from core.packs.schema.effect_rules import Param

USUAL_LEVEL = "4"
VITAE_CARD = "cofd/requiem-vitae"


def _others(play: GameState, who: Combatant) -> list[Combatant]:
    return [
        one
        for one in play.combatants
        if one.id != who.id and not health.is_out(play, one) and not kinds.of(play, one).inanimate
    ]


def _modifier(label: str) -> Param:
    return Param(name="modifier", label=label, min=-kindred.MOST_DICE, max=kindred.MOST_DICE)


def _lacking(play: GameState, missing: list[MissingTrait]) -> tuple[tuple[int, str], ...]:
    return tuple((one.who, trait_questions.trait_name(play, one.trait)) for one in missing)


def _subject(play: GameState, people: list[Combatant]) -> str:
    return play.name(people[0]) if len(people) == 1 else "The coterie"


def feed(play: GameState, who: Combatant, label: str = "Feed…") -> MenuEntry:
    vessels = [(feeding.HUMAN, "A human, off stage", 0), (feeding.ANIMAL, "Animals", 0)]
    vessels += [(f"#{one.id}", play.name(one), 0) for one in _others(play, who) if feeding.has_blood(play, one)]
    params: tuple[Param, ...] = (
        choice("vessel", "From", *vessels),
        Param(name="amount", label="Vitae", default=1, min=1, max=feeding.MOST_AT_ONCE),
    )
    if any(kindred.is_vampire(play, one) for one in _others(play, who)):
        params += (Param(name="resists", label="Resists a vampire's bond (1 Willpower)", switch=True),)
    form = EntryForm(f"{play.name(who)} feeds", params, "Feed", feeding.CARD)
    return MenuEntry(label, feeding.Drink(who=who.id), opens=form)


def _give_blood(play: GameState, who: Combatant, other: Combatant) -> MenuEntry:
    params = (
        Param(name="amount", label="Vitae", default=1, min=1, max=feeding.MOST_AT_ONCE),
        Param(name="resists", label="They resist the bond (1 Willpower)", switch=True),
    )
    form = EntryForm(f"{play.name(other)} drinks from {play.name(who)}", params, "Drink", bonds.CARD)
    return MenuEntry(f"{play.name(other)}…", feeding.Drink(who=other.id, vessel=who.id), opens=form)


def resist_frenzy(play: GameState, people: list[Combatant], label: str = "Resist frenzy…") -> MenuEntry:
    params = (
        _modifier("Dice for the provocation"),
        Param(name="willpower", label="Willpower spent to hold it off", max=10),
    )
    title = f"{_subject(play, people)} resists frenzy"
    form = EntryForm(title, params, "Resist", frenzy.CARD, takes_dice=len(people) == 1)
    return MenuEntry(label, frenzy.ResistFrenzy(who=tuple(who.id for who in people)), opens=form)


def breaking_point(play: GameState, people: list[Combatant], label: str = "Breaking point…") -> MenuEntry:
    rows = figures.of_card(play, detachment.HUMANITY_CARD)
    levels = [
        (str(level), f"{level}: {rows[row].cells('')[1]}" if (row := f"level-{level}") in rows else str(level), 0)
        for level in detachment.LEVELS
    ]
    params = (
        choice("level", "Level", *levels).replace(default=USUAL_LEVEL),
        choice(
            "protecting",
            "To protect",
            ("nothing", "Neither", 0),
            ("masquerade", "The Masquerade", 0),
            ("requiem", "Their Requiem", 0),
        ),
        _modifier("Further dice"),
    )
    title = f"{_subject(play, people)} faces detachment"
    form = EntryForm(title, params, "Face it", detachment.CARD, takes_dice=len(people) == 1)
    if len(people) == 1:
        form = form._replace(lacking=_lacking(play, kindred.unknown(play, people[0], "humanity", "touchstones")))
    command = detachment.FaceDetachment(who=tuple(who.id for who in people), level=USUAL_LEVEL)
    return MenuEntry(label, command, opens=form, cards=(detachment.HUMANITY_CARD,))


def _lash_out(play: GameState, who: Combatant, target: Combatant) -> MenuEntry:
    aspects = [(name, name.capitalize(), 0) for name in aura.ASPECTS]
    params = [
        choice("aspect", "Aspect", *aspects).replace(default=aura.strongest_aspect(play, who)),
        choice("answer", "The target answers", *aspects, (aura.FLEE, "Flees", 0)).replace(
            default=aura.strongest_aspect(play, target)
        ),
    ]
    if kindred.dots(play, who, "feeding grounds"):
        params.append(Param(name="territory", label="On their own Feeding Grounds", switch=True))
    title = f"{play.name(who)} lashes out at {play.name(target)}"
    form = EntryForm(
        title,
        tuple(params),
        "Lash out",
        aura.CARD,
        takes_dice=True,
        lacking=_lacking(play, aura.potency_traits(play, who, target)),
    )
    return MenuEntry(f"{play.name(target)}…", aura.LashOut(who=who.id, target=target.id), opens=form)


def _talk_down(play: GameState, who: Combatant) -> MenuEntry:
    params = (Param(name="successes", label="The Touchstone's successes", default=1),)
    lacking = _lacking(play, kindred.unknown(play, who, "blood potency"))
    form = EntryForm(f"Talk {play.name(who)} down", params, "Add them", frenzy.EFFECTS_CARD, lacking=lacking)
    return MenuEntry("Talk down…", frenzy.TalkDown(who=who.id, successes=1), opens=form)


def _intensity(who: Combatant, label: str) -> MenuEntry:
    boosts = [MenuEntry(name, blood.Intensify(who=who.id, attribute=name)) for name in traits.ATTRIBUTES["physical"]]
    return MenuEntry(label, submenu=boosts)


def vitae_entries(play: GameState, who: Combatant) -> list[MenuEntry]:
    entries = [MenuEntry("Heal the mildest wound", blood.Mend(who=who.id)), _intensity(who, "Two more dice on")]
    if not kindred.is_vampire(play, who):
        return entries
    others = [one for one in _others(play, who) if feeding.has_blood(play, one)]
    mortals = [one for one in others if kinds.of(play, one) is kinds.MORTAL]
    die = Param(name="die", label="The die (0: roll it for me)", max=10)
    entries += [
        MenuEntry("Blush of Life", blood.Blush(who=who.id), cards=(VITAE_CARD,)),
        feed(play, who),
        MenuEntry(
            "Give blood to",
            submenu=[_give_blood(play, who, one) for one in others],
            cards=(bonds.CARD,),
        ),
        MenuEntry(
            "Make a ghoul of",
            submenu=[MenuEntry(play.name(one), feeding.MakeGhoul(who=who.id, target=one.id)) for one in mortals],
            cards=("cofd/requiem-ghouls",),
        ),
        MenuEntry(
            "Roll starting Vitae…",
            blood.RollStartingVitae(who=who.id),
            opens=EntryForm("Starting Vitae", (die,), "Set"),
        ),
    ]
    if play.character(who).wounds:
        entries.append(MenuEntry("Keep a wound through the day (1 Willpower)", blood.KeepWound(who=who.id)))
    return entries


def beast(play: GameState, who: Combatant) -> MenuEntry:
    if effects.find_on(play, who, frenzy.FRENZY):
        entries = [_talk_down(play, who)]
    else:
        form = EntryForm(
            f"{play.name(who)} rides the wave",
            (_modifier("Further dice"),),
            "Ride",
            frenzy.RIDING,
            takes_dice=True,
        )
        entries = [resist_frenzy(play, [who]), MenuEntry("Ride the wave…", frenzy.RideTheWave(who=who.id), opens=form)]
        entries.append(MenuEntry("Give in to frenzy", frenzy.GiveIn(who=who.id)))
    targets = [_lash_out(play, who, one) for one in _others(play, who)]
    entries += [MenuEntry("Lash out at", submenu=targets, cards=(aura.CARD,)), breaking_point(play, [who])]
    return MenuEntry("The Beast", submenu=entries)


def turn_actions(play: GameState, who: Combatant) -> list[MenuEntry]:
    sheet = play.character(who)
    entries = [MenuEntry("Vitae: +2 Str", blood.Intensify(who=who.id, attribute="Strength"))]
    entries.append(MenuEntry("Vitae: +2 Dex", blood.Intensify(who=who.id, attribute="Dexterity")))
    return entries + ([MenuEntry("Heal with Vitae", blood.Mend(who=who.id))] if sheet.wounds or sheet.paper else [])


def story_buttons(play: GameState, who: Combatant) -> list[MenuEntry]:
    if play.rules.state(play, who) != "ok":
        return []
    entries = [_talk_down(play, who)._replace(label="Talk down")] if effects.find_on(play, who, frenzy.FRENZY) else []
    return ([feed(play, who, "Feed")] if kindred.hunger(play, who) else []) + entries


def story_entries(play: GameState) -> list[MenuEntry]:
    coterie = [who for who in play.combatants if play.sheet(who).pc and kindred.is_vampire(play, who)]
    if not (awake := [who for who in coterie if play.rules.state(play, who) == "ok"]):
        return []
    calm = [who for who in awake if not effects.find_on(play, who, frenzy.FRENZY)]
    entries = [resist_frenzy(play, calm, "The coterie resists frenzy…")] if calm else []
    return [*entries, breaking_point(play, awake, "Detachment for the coterie…")]
