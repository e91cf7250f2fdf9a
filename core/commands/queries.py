"""`get`: reads one value and changes nothing."""

from collections.abc import Callable

from core.commands.base import Command
from core.commands.effects import effect_card
from core.engine.effects import active_effects
from core.engine.players_screen import public_view
from core.engine.procedures import prompts, questions, rolls
from core.engine.state import roster
from core.engine.state.game_state import GameState
from core.engine.state.transaction import Transaction
from core.engine.story import journal, ties
from core.engine.turns import order
from core.engine.values import derive, health, points, pools
from core.errors import BadInput
from core.model.progress import Clue, Progress
from core.model.records import Combatant, Scene, Zone
from core.text.matching import in_reach, matches, name_key, pick

Answer = int | str | list[str]


def _order(play: GameState) -> list[str]:
    return [play.name(who) for slot in order.slots(play) for who in slot.members]


def _first_turns(play: GameState) -> list[str]:
    return [play.name(who) for slot in order.slots(play) if not slot.extra for who in slot.members]


def _recap(play: GameState) -> str:
    from core.engine.story import recap

    return recap.of(play).text


OF_THE_SCENE: dict[str, Callable[[Transaction], Answer]] = {
    "round": lambda play: play.fight.round if play.fight else 0,
    "active": lambda play: order.slot_name(play, slot) if (slot := order.active(play)) else "",
    "order": _order,
    "declare-order": lambda play: _first_turns(play)[::-1],
    "names": lambda play: [play.name(who) for who in play.combatants],
    "zones": lambda play: [zone.name for zone in play.in_scene(Zone)],
    "scene": lambda play: play.scene.name,
    "scenes": lambda play: [scene.name for scene in play.all(Scene)],
    "players-screen": lambda play: public_view.view(play).text,
    "clock": lambda play: play.scene.clock,
    "session": journal.session_number,
    "journal": lambda play: journal.typed_lines(play, session=journal.session_number(play)),
    "recap": _recap,
    "progress": lambda play: [one.name for one in play.all(Progress) if not one.ended],
    "clues": lambda play: [one.name for one in play.all(Clue) if not one.closed],
}


def _question(play: Transaction, who: Combatant) -> str:
    for prompt in prompts.of(play, who, offers=False):
        if prompt.kind == "roll":
            step = questions.roll_of(prompt)
            play.data.update({name: prompt.frame.params[name] for name in step.params})
            if not step.asks:
                rolls.report(play, prompts.pool_for(play, prompt.frame, step, prompt.adjustments))
        return prompt.name
    return ""


OF_A_COMBATANT: dict[str, Callable[[Transaction, Combatant], Answer]] = {
    "health": health.track,
    "called-out": health.called_out_text,
    "wounds": lambda play, who: health.penalty(play, who).total,
    "state": lambda play, who: play.rules.state(play, who),
    "effects": lambda play, who: sorted({active.card.name for active in active_effects.applied_effects(play, who)}),
    "offers": lambda play, who: sorted({prompt.name for prompt in prompts.of(play, who, offers=True)}),
    "question": _question,
    "journal": lambda play, who: journal.typed_lines(play, about=who.character),
    "side": lambda play, who: play.sheet(who).allegiance,
    "temperament": lambda play, who: play.sheet(who).temperament or "",
    "look": lambda play, who: play.sheet(who).look,
    "manner": lambda play, who: play.sheet(who).manner,
    "motive": lambda play, who: play.sheet(who).motive,
    "ties": lambda play, who: ties.listed(play, who.character),
    "initiative": lambda play, who: "" if (total := order.total_of(who)) is None else total,
    "zone": lambda play, who: zone.name if (zone := play.find(Zone, who.zone)) else roster.WHOLE_SCENE,
}


class Get(Command):
    what: str
    who: str = ""
    effect: str = ""

    def run(self, play: Transaction) -> None:
        if self.who and name_key(self.what) == "ties" and not self.effect:
            value: Answer = ties.listed(play, ties.find_person(play, self.who).id)
        elif self.who and name_key(self.what) == "journal" and not self.effect:
            value = journal.typed_lines(play, about=ties.find_person(play, self.who).id)
        elif self.who:
            value = self._of(play, roster.find_combatant(play, self.who))
        else:
            value = pick(self.what, OF_THE_SCENE.items(), "value of the scene")(play)
        play.data["value"] = value
        play.log((", ".join(value) if isinstance(value, list) else str(value)) or "none")

    def _of(self, play: Transaction, who: Combatant) -> Answer:
        sheet = play.character(who)
        if self.effect:
            if name_key(self.what) != "stacks":
                raise BadInput("Only “get NAME stacks EFFECT” names an effect.")
            held = matches(
                self.effect, [(one.card.name, one.card.id) for one in active_effects.applied_effects(play, who)]
            )
            active = active_effects.find_active(
                play, who, held[0] if len(held) == 1 else effect_card(play, self.effect).id
            )
            return active.frame.stacks if active else 0
        if fact := play.rules.facts.get(name_key(self.what)):
            return fact(play, who)
        words = [name for name in play.rules.words if name not in play.rules.grouped_words]
        others = [*OF_A_COMBATANT, *words, *sheet.counters]
        first = [(name, name) for name in (*others, *(one.key for one in play.rules.traits if not one.gives_way))]
        later = [(name, name) for name in (*play.rules.trait_by_key, *sheet.traits, *play.rules.grouped_words)]
        found = matches(self.what, in_reach(self.what, first, later))
        if len(found) == 1 and found[0] in OF_A_COMBATANT:
            return OF_A_COMBATANT[found[0]](play, who)
        if len(found) == 1 and found[0] in play.rules.words:
            return play.rules.shown_word(play, who, found[0])
        if len(found) == 1 and found[0] in sheet.counters:
            return sheet.counters[found[0]].value
        name = pools.trait_named(play, self.what, who).key
        if not play.rules.has_dice and derive.is_unknown(play, who, derive.trait(play, who, name)):
            return "?"
        return (
            points.remaining(play, who, name) if name in play.rules.resources else derive.trait(play, who, name).total
        )
