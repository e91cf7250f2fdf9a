"""Health levels, torpor and death."""

from core.engine.effects import active_effects
from core.engine.effects.active_effects import ActiveEffect
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.values import derive, health, points
from core.errors import BadInput
from core.games.vtm import kinds, traits
from core.model.damage import DamageKind
from core.model.records import Combatant, Wound
from core.text.checks import whole_number

# Bruised to Crippled, then Incapacitated.
PENALTIES = [0, -1, -1, -2, -2, -5, -5]
# The count of blood points that a mortal's present wounds have cost.
BLED = "bled"
HOUR, DAY = 3600, 86400
MORTAL_HEALING = {
    "bashing": [HOUR, HOUR, HOUR, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR],
    "lethal": [DAY, 3 * DAY, 7 * DAY, 30 * DAY, 60 * DAY, 90 * DAY, 150 * DAY],
}


def read_levels(text: str) -> list[int]:
    """The penalties of a track of one's own, such as "-1 -3". Incapacitated is added after them."""
    levels = [-abs(whole_number(word, "A level's penalty", -10, 10)) for word in text.replace(",", " ").split()]
    if not 0 < len(levels) < 40:
        raise BadInput("Give the penalty of each level above Incapacitated, such as 0 -1 -1 -2 -2 -5.")
    return [*levels, levels[-1]]


def box_penalties(play: GameState, who: Combatant) -> list[int]:
    """Levels are gained and lost at the unhurt end of the track."""
    written = play.rules.word(play.sheet(who), "levels")
    levels = read_levels(written) if written else PENALTIES
    boxes = max(1, derive.trait(play, who, "health").total + len(levels) - len(PENALTIES))
    return ([0] * boxes + levels)[-boxes:]


def mark(play: Transaction, who: Combatant, amount: int, kind: DamageKind, card: str, blow: int) -> None:
    sheet, boxes, creature = play.character(who), health.boxes(play, who), kinds.of(play, who)
    wounds, status = sheet.wounds, sheet.status
    for _ in range(min(amount, 3 * boxes)):
        if creature.undead and kind == "aggravated" and (len(wounds) >= boxes or status == "torpor"):
            status = "dead"
        if len(wounds) < boxes:
            wounds = health.with_wound(wounds, Wound(id=play.new_wound_id(), kind=kind, blow=blow, card=card))
        elif creature.undead:
            status = status if status == "dead" else "torpor"
        elif kind == "bashing" and wounds[-1].kind == "bashing":
            wounds = health.worst_first((*wounds[:-1], wounds[-1].replace(kind="lethal")))
        else:
            status = "dead"
    if creature.bleeds != "never" and traits.vessel(play, who) == "human":
        left = points.remaining(play, who, "blood")
        exposed = left
        if creature.bleeds == "overflow":
            exposed -= max(0, points.maximum(play, who, "blood") - len(wounds))
        if (lost := min(exposed, len(wounds) - len(sheet.wounds))) > 0:
            points.set_remaining(play, who, "blood", left - lost)
            play.add_count(who, BLED, lost)
    play.update_character(who, wounds=wounds, status=status)


def state(play: GameState, who: Combatant) -> str:
    return play.cached_for(who, _state)


def _state(play: GameState, who: Combatant) -> str:
    if (status := play.status(who)) in ("dead", "torpor"):
        return status
    if not health.is_full(play, who):
        return "unconscious" if status else "ok"
    creature = kinds.of(play, who)
    if creature.dies_when_incapacitated:
        return "dead"
    starved = creature.undead and not points.remaining(play, who, "blood") and not points.is_unknown(play, who, "blood")
    return "torpor" if starved else "incapacitated"


def settle(play: Transaction, who: Combatant) -> None:
    sheet = play.character(who)
    if len(health.marked(play, who)) > 1 and len(sheet.wounds) > (boxes := health.boxes(play, who)):
        play.update_character(who, wounds=sheet.wounds[:boxes])
        for wound in sheet.wounds[boxes:]:
            mark(play, who, 1, wound.kind, wound.card, wound.blow)
    if (mended := play.count(who, BLED) - len(sheet.wounds)) > 0:
        play.add_count(who, BLED, -mended)
        points.set_remaining(play, who, "blood", points.remaining(play, who, "blood") + mended)
    # Blood and Willpower above a rating that has dropped are lost.
    for resource, left in play.character(who).points.items():
        if left > points.maximum(play, who, resource):
            points.set_remaining(play, who, resource, left)


def processes(play: GameState, who: Combatant) -> list[ActiveEffect]:
    sheet, creature = play.character(who), kinds.of(play, who)
    if creature.undead and sheet.status == "torpor":
        return [active_effects.implicit_effect(play, who, "vtm/rising")]
    if not creature.heals_naturally:
        return []
    found = [active_effects.implicit_effect(play, who, "vtm/regaining-blood")] if "blood" in sheet.points else []
    if sheet.wounds:
        last = sheet.wounds[-1]
        level = max(0, len(PENALTIES) - 1 - (health.boxes(play, who) - len(sheet.wounds)))
        seconds = MORTAL_HEALING["bashing" if last.kind == "bashing" else "lethal"][min(level, len(PENALTIES) - 1)]
        paused = last.kind == "bashing" and derive.flag_source(play, who, "no-bashing-healing") is not None
        found.append(active_effects.implicit_effect(play, who, "vtm/mending", {"seconds": seconds}, paused))
    return found
