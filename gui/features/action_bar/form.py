"""What is filled in on the action bar, and how it follows the turn and the selection."""

from contextlib import suppress
from typing import NamedTuple

from core.chronicle import CommandResult
from core.commands import AnswerPrompts, Command, PoolRequest, SetSheetEntries
from core.errors import BadInput
from core.views import attacks, numbers, tracker
from core.views.action_bar import intent as intents
from core.views.action_bar import stage as stages
from core.views.action_bar.intent import Intent, Kind
from core.views.action_bar.stage import MissingTrait, Stage
from core.views.attacks import WeaponChoice
from gui.state.session import Session

OUTCOME_LINES = 2


class Refusal(NamedTuple):
    """`retry` runs it after all, if only the rules stand in the way."""

    text: str
    retry: Command | None = None


class Setting(NamedTuple):
    """How the bar stood when it ran a command."""

    turn: object
    intent: Intent
    put_aside: Intent | None


class ActionForm:
    """It is for whoever is up, until another is picked. Outside a fight it follows the selection."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.intent = Intent()
        self.typed = ""
        # The result of the last power, roll or other action. An attack's is saved in the chronicle.
        self.outcome = ""
        self.refusal: Refusal | None = None
        # The turn's own action, while somebody else's or a plain roll has the bar.
        self.put_aside: Intent | None = None
        self._is_picked = False
        self._turn: object = None
        self._followed: tuple[int, ...] = ()
        self._usual_weapon: tuple[int, WeaponChoice] | None = None
        self._skipped_traits: set[MissingTrait] = set()
        # Set while the traits are asked for that the program needs before it can roll.
        self._program_will_roll = False
        # Set while a suggested turn waits for a player's number, such as their Defense.
        self._suggestion_waits = False
        self._refused_the_action = False
        # By the number of the step that each led to, in order.
        self._settings: list[tuple[int, Setting]] = []
        self._staged: tuple[object, Intent | None, Stage | None] = None, None, None

    @property
    def is_for_the_story(self) -> bool:
        """Then it starts on a roll, and not on an attack."""
        return self._session.navigation.shows_story and not self._session.heading.active

    @property
    def takes_targets(self) -> bool:
        """Whether a click on a row chooses the target, and not who acts."""
        if self.is_for_the_story and self.intent.roll:
            return self._is_picked and self.intent.is_opposed
        return bool(self.intent.actors) and (self._is_picked or bool(self._session.heading.active))

    @property
    def to_suggest_for(self) -> tuple[int, ...]:
        """In a fight, those who have the bar. One member of the group that is up stands for them all."""
        active, actors = self._session.heading.active, self.intent.actors
        return active if not active or set(actors) <= set(active) else actors

    @property
    def stage(self) -> Stage | None:
        table = self._session.table
        if self._staged[:2] != (table.state, self.intent):
            self._staged = table.state, self.intent, stages.current(table, self.intent) if self.intent.actors else None
        return self._staged[2]

    def missing_trait(self, stage: Stage) -> MissingTrait | None:
        missing = stages.missing_trait(self._session.table, stage, own_too=self._program_will_roll)
        return None if missing in self._skipped_traits else missing

    def update(self) -> None:
        """Brings the form in line with the chronicle and the selection."""
        table, active = self._session.table, self._session.heading.active
        self.intent = intents.reconciled(table, self.intent)
        if (turn := (numbers.turn(table), active, self.is_for_the_story)) != self._turn or not self.intent.actors:
            self._turn, self._is_picked, self.put_aside, self.outcome = turn, False, None, ""
            self._skipped_traits.clear()
            self.typed = ""
            self.set_intent(self._starting(active or self._subject()))
        elif self.is_for_the_story:
            if self._subject() != self._followed and not (self.takes_targets and self._session.selection.ids):
                self.follow_selection()
        elif not self.takes_targets and self.intent.actors != self._subject():
            self.set_intent(intents.starting(table, self._subject()))
        self._followed = self._subject()
        self._follow_weapon_in_hand()
        self._follow_undo()

    def _follow_undo(self) -> None:
        table = self._session.table
        while self._settings and self._settings[-1][0] > table.position:
            _, setting = self._settings.pop()
            if setting.turn == self._turn and (intent := intents.reconciled(table, setting.intent)).actors:
                self.set_intent(intent)
                self.put_aside = setting.put_aside

    def _starting(self, actors: tuple[int, ...]) -> Intent:
        if not self.is_for_the_story:
            return intents.starting(self._session.table, actors)
        from core.views.action_bar import common_rolls

        return common_rolls.starting(self._session.table, actors, self.intent)

    def follow_selection(self) -> None:
        """The selected are the next to roll. What was typed was for somebody else."""
        self._is_picked = False
        if self.intent.actors != self._subject():
            self.typed = ""
            self.set_intent(self._starting(self._subject()))

    def _subject(self) -> tuple[int, ...]:
        if self.is_for_the_story and self._session.selection.ids:
            return self._session.selection.ids
        subject = self._session.selection.subject
        return () if subject is None else (subject,)

    def _follow_weapon_in_hand(self) -> None:
        if self.intent.actors:
            table, who = self._session.table, self.intent.actors[0]
            before, self._usual_weapon = self._usual_weapon, (who, attacks.usual_weapon(table, who))
            if before and before[0] == who and before != self._usual_weapon:
                weapon = self._usual_weapon[1]
                if intents.kind_of(table, self.intent) is Kind.ATTACK and weapon != self.intent.weapon:
                    self.intent = intents.with_weapon(table, self.intent, weapon)

    def set_intent(self, intent: Intent) -> None:
        self.intent, self.refusal, self._program_will_roll = intent, None, False
        self._suggestion_waits = False

    def choose(self, intent: Intent) -> None:
        """Takes the Storyteller's own choice. From then on, a click on a row is the target."""
        self._is_picked = True
        self.set_intent(intent)

    def pick_actors(self, actors: tuple[int, ...]) -> None:
        active = self._session.heading.active
        if actors == self.intent.actors:
            self._is_picked = True
            return
        is_their_turn = set(actors) <= set(active)
        if is_their_turn:
            self.put_aside = None
        elif active and self.put_aside is None:
            self.put_aside = self.intent
        self.typed = ""
        self.choose(self._starting(actors))

    def go_back(self) -> None:
        """Returns to the action that was put aside."""
        if self.put_aside:
            self.set_intent(intents.reconciled(self._session.table, self.put_aside))
        self.put_aside, self.typed = None, ""

    def begin_attack(self, attacker: int, targets: tuple[int, ...], weapon: str = "") -> None:
        """`attacker` is a combatant or a group. Without `weapon`, they use the one that they would."""
        table = self._session.table
        self.pick_actors(next((row.ids for row in tracker.rows(table) if row.ref == attacker), (attacker,)))
        if weapon or intents.kind_of(table, self.intent) in (Kind.POWER, Kind.ROLL):
            chosen = attacks.weapon_called(table, self.intent.actors[0], weapon) if weapon else self.intent.weapon
            self.choose(intents.with_weapon(table, self.intent, chosen))
        if targets:
            self.set_targets(targets)

    def begin_power(self, user: int, card: str, targets: tuple[int, ...]) -> None:
        self.pick_actors((user,))
        self.choose(intents.with_power(self._session.table, self.intent, card))
        if targets:
            self.set_targets(targets)

    def begin_roll(self, who: int, request: PoolRequest) -> None:
        if self.put_aside is None and self._session.heading.active:
            self.put_aside = self.intent
        self.typed = ""
        self.choose(Intent((who,), weapon=attacks.usual_weapon(self._session.table, who), roll=request))

    def set_targets(self, targets: tuple[int, ...]) -> None:
        self.choose(intents.with_targets(self._session.table, self.intent, targets))

    def target_selection(self) -> None:
        """Targets the selected. Of a whole group, one who is standing, unless the action takes several."""
        table = self._session.table
        chosen = tuple(who for who in self._session.selection.ids if who not in self.intent.actors)
        for row in tracker.rows(table):
            if row.is_group and set(row.ids) <= set(chosen):
                standing = [member.id for member in row.members if not member.gone]
                kept = standing if intents.takes_several(table, self.intent) else standing[:1]
                chosen = tuple(who for who in chosen if who not in row.ids or who in kept)
        if chosen and self.intent.is_opposed:
            self.set_targets(chosen[-1:])
        elif chosen and not self.intent.roll:
            if self.intent.is_repeat and self.intent.power and not self.intent.targets:
                # They last used a power on nobody, so a click on somebody means an attack.
                self.intent = intents.starting(table, self.intent.actors, attack_only=True)
            self.set_targets(chosen)

    def submit(self) -> None:
        """Takes what is typed. With nothing typed, the program rolls."""
        if (stage := self.stage) is None:
            return
        if missing := self.missing_trait(stage):
            self._write_trait(missing)
            return
        if self.typed.strip() and not stage.takes:
            why = "Each is asked for their own result" if self.intent.roll else "This takes no roll"
            self.refusal = Refusal(f"{why}. Clear the field, and press Enter.")
            return
        if not self.typed.strip() and not self._program_will_roll:
            self._program_will_roll = True
            if self.missing_trait(stage):
                return
        self._program_will_roll = False
        try:
            command = self._command_for(stage)
        except BadInput as error:
            self.refusal = Refusal(str(error))
            return
        if doubt := stages.doubt_about(self._session.table, stage, self.typed):
            self.refusal, self._refused_the_action = Refusal(doubt, command), stage.prompt is None
        else:
            self.run(command, is_the_action=stage.prompt is None)

    def foresee(self) -> None:
        """Gets ready for Enter, in the moment after a result is typed."""
        if self.typed.strip() and (stage := self.stage) and stage.takes and not self.missing_trait(stage):
            with suppress(BadInput):
                self._session.foresee(self._command_for(stage))

    def _command_for(self, stage: Stage) -> Command:
        if stage.prompt is None:
            return intents.command(self._session.table, self.intent, self.typed)
        return AnswerPrompts(prompts=(stage.prompt,), result=self.typed)

    def take_typed(self, typed: str) -> bool:
        """Returns whether a refusal went with the text that it was about."""
        had_refusal = self.refusal is not None and typed != self.typed
        self.typed = typed
        if had_refusal:
            self.refusal = None
        return had_refusal

    def show_outcome(self, reply: CommandResult | None) -> None:
        """The last lines of a reply, unless the chronicle has saved them as an attack's result."""
        self.refusal, self.outcome = None, ""
        if reply and not stages.is_reported(reply):
            lines = reply.text.splitlines()
            # Without a roll, the first line says what was done, and the last only what came with it.
            deed = [] if reply.rolls else lines[:-OUTCOME_LINES][:1]
            self.outcome = str(reply.data.get("summary") or " ".join(deed + lines[-OUTCOME_LINES:]))
            if (lapsed := str(reply.data.get("lapsed", ""))) not in self.outcome:
                self.outcome += f" {lapsed}"

    def _write_trait(self, missing: MissingTrait) -> None:
        if not self.typed.strip():
            self.refusal = Refusal("Type the number from their sheet, or skip it.")
            return
        will_roll = self._program_will_roll
        if self.run(SetSheetEntries(who=(missing.who,), entries={missing.trait: self.typed.strip()})):
            self.outcome, self._program_will_roll = "", will_roll
            if will_roll and (stage := self.stage) and not self.missing_trait(stage):
                self.submit()
            elif self._suggestion_waits:
                self._finish_suggestion()

    def _finish_suggestion(self) -> None:
        """Makes the rolls that waited, up to the next number that has to be asked for."""
        while (stage := self.stage) and stages.is_for_the_program(self._session.table, stage):
            if self.missing_trait(stage):
                return
            if not self.run(self._command_for(stage)) or self.stage == stage:
                break
        self._suggestion_waits = False

    def skip(self) -> None:
        """Goes on without the value that is asked for, or without a later roll."""
        if (stage := self.stage) is None:
            return
        if missing := self.missing_trait(stage):
            if not self._program_will_roll:
                self._skipped_traits.add(missing)
            self.typed = ""
            self.set_intent(self.intent)
        elif stage.prompt is not None:
            self.run(AnswerPrompts(prompts=(stage.prompt,), skip=True))

    def play_suggestion(self) -> None:
        """Afterward the bar is set to what they did."""
        from core.tactics.auto import Auto

        actors = self.to_suggest_for
        if self.run(Auto(who=actors)):
            if self.put_aside:
                self.go_back()
            else:
                self.set_intent(intents.starting(self._session.table, actors))
            self._suggestion_waits = bool((stage := self.stage) and stage.prompt and self.missing_trait(stage))

    def force(self) -> None:
        if self.refusal and self.refusal.retry:
            self.run(self.refusal.retry, is_the_action=self._refused_the_action, force=True)

    def run(self, command: Command, *, is_the_action: bool = False, force: bool = False) -> bool:
        """A refusal is kept to be shown in place, and what was typed stays."""
        session, intent = self._session, self.intent
        setting = Setting(self._turn, intent, self.put_aside) if session.heading.active else None
        reply = session.do(command, force, initiator=self, shows_refusal=False)
        if not reply.ok:
            self.refusal = Refusal(reply.text, command if reply.forceable else None)
            self._refused_the_action = is_the_action
            return False
        if setting and reply.changes:
            self._settings.append((session.table.position, setting))
        self.typed = ""
        self.show_outcome(reply)
        if is_the_action:
            self._go_on_from(intents.reconciled(session.table, intent))
        return True

    def _go_on_from(self, intent: Intent) -> None:
        """In a group's turn, the next member steps up."""
        table, active = self._session.table, self._session.heading.active
        if self.put_aside:
            self.go_back()
        elif self.is_for_the_story:
            self._is_picked = False
            if len(intent.actors) > 1 and intent.roll:
                self.set_intent(self._starting(self._subject() or intent.actors[:1]))
            else:
                self.set_intent(
                    intents.after_acting(table, intent) if intent.roll else self._starting(intent.actors[:1])
                )
        elif intent.actors:
            intent = intents.after_acting(table, intent)
            if (
                len(intent.actors) == 1
                and intent.actors[0] in active
                and not intents.can_attack(table, intent.actors[0])
            ):
                waiting = [who for who in active if intents.can_attack(table, who)]
                if waiting:
                    weapon = attacks.usual_weapon(table, waiting[0])
                    intent = intents.with_weapon(table, intent._replace(actors=(waiting[0],)), weapon)
            self.set_intent(intent)
        if active:
            self._session.selection.clear()
