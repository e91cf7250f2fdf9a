"""What the action bar is set to, how that starts each turn, and the command that it makes."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import cycle
from typing import NamedTuple

from core.chronicle import OpenChronicle
from core.commands import Attack, AttackInTurn, Command, Damage, PoolRequest, Roll, UsePower
from core.commands.dice import CallForRoll
from core.engine.game import Preset
from core.engine.procedures import actions, powers
from core.engine.state.game_state import GameState
from core.engine.turns import round_actions
from core.engine.values import derive, health
from core.engine.values.parts import Part
from core.errors import BadInput
from core.model.records import Combatant
from core.packs.schema.effect_rules import Param
from core.text.checks import whole_number
from core.text.matching import name_key
from core.views import attacks
from core.views import powers as power_views
from core.views.attacks import WeaponChoice

MOST_DAMAGE = 999
# Between the two results of a contest.
VERSUS = re.compile(r"vs?\.?|/", re.IGNORECASE)


class Kind(Enum):
    ATTACK = auto()
    POWER = auto()
    ROLL = auto()
    # In a game without rules for attacks, the bar takes the damage that the table worked out.
    DAMAGE = auto()


class Intent(NamedTuple):
    """An attack, unless it has a `power` or a `roll`. Several `actors` are a group, or all make the `roll`."""

    actors: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    weapon: WeaponChoice = WeaponChoice()
    power: str = ""
    roll: PoolRequest | None = None
    choices: Mapping[str, int | str] = {}
    tags: frozenset[str] = frozenset()
    # The keys of the pool's parts that were switched on or off by hand, and the changes to dice and difficulty.
    flipped: frozenset[str] = frozenset()
    bonus: int = 0
    shift: int = 0
    # It is untouched since it was filled in from their last action.
    is_repeat: bool = False
    # The common roll that `roll` came from, and the target's pool if it is a contest.
    preset: Preset | None = None
    against: tuple[str, ...] = ()

    @property
    def is_opposed(self) -> bool:
        """Whether it is a roll that takes an opponent."""
        return bool(self.roll and len(self.actors) == 1 and (self.against or (self.preset and self.preset.resisted_by)))

    def edited(self, **fields: object) -> "Intent":
        return self._replace(is_repeat=False, **fields)  # type: ignore[arg-type]

    def unadjusted(self) -> "Intent":
        return self._replace(flipped=frozenset(), bonus=0, shift=0)


def kind_of(table: OpenChronicle, intent: Intent) -> Kind:
    if intent.roll:
        return Kind.ROLL
    if intent.power:
        return Kind.POWER
    return Kind.ATTACK if table.state.rules.attacks else Kind.DAMAGE


def _standing(play: GameState, ids: tuple[int, ...]) -> tuple[int, ...]:
    present = (who for one in ids if (who := play.find(Combatant, one)) and who.scene == play.scene.id)
    return tuple(who.id for who in present if not health.is_out(play, who))


def _has_given_up(play: GameState, who_id: int) -> bool:
    cards = play.rules.attacks.given_up if play.rules.attacks else ()
    return any(effect.card in cards for effect in play.effects_on(play.get(Combatant, who_id).character))


def can_attack(table: OpenChronicle, who_id: int) -> bool:
    """An extra action waits for its own place in the order, and a grappler has moves of their own."""
    play = table.state

    def is_allowed() -> bool:
        who = play.get(Combatant, who_id)
        need = round_actions.Need(physical=round_actions.in_extra_action(play, who))
        return not (actions.check(play, who, "attack", need=need).reason or play.rules.forbids(play, who, "maneuver"))

    return play.cached(("can attack", who_id), is_allowed)


def still_to_act(table: OpenChronicle, intent: Intent) -> tuple[int, ...]:
    """Of a group, those who have yet to act, or else one to show why none can."""
    if len(intent.actors) < 2 or intent.roll:
        return intent.actors
    able = tuple(who for who in intent.actors if can_attack(table, who))
    return able or _standing(table.state, intent.actors)[-1:] or intent.actors[:1]


def _own_last(table: OpenChronicle, who_id: int, *, attack_only: bool) -> Intent:
    play = table.state
    last = play.get(Combatant, who_id).last_action
    intent = Intent((who_id,), weapon=attacks.usual_weapon(table, who_id))
    if last is None:
        return intent
    targets = tuple(one for one in _standing(play, last.targets) if not _has_given_up(play, one))
    if last.power and (attack_only or not powers.usable(play.card(last.power))):
        return intent
    intent = intent._replace(targets=targets, power=last.power, choices=last.choices, tags=frozenset(last.tags))
    return _with_valid_choices(table, intent)._replace(is_repeat=bool(targets or not last.targets))


def starting(table: OpenChronicle, actors: tuple[int, ...], *, attack_only: bool = False) -> Intent:
    """As they left it. A group starts from its first member who still has a target."""
    if not actors:
        return Intent()
    able = still_to_act(table, Intent(actors))
    own = [_own_last(table, who, attack_only=attack_only or len(actors) > 1) for who in able]
    first = next((one for one in own if one.targets), own[0])
    targets = tuple(dict.fromkeys(target for one in own for target in one.targets))
    return first._replace(actors=actors, targets=targets)


def _with_valid_choices(table: OpenChronicle, intent: Intent) -> Intent:
    """Keeps the choices that the weapon or power takes, and that differ from its defaults."""
    valid = {}
    for param in params_of(table, intent):
        if (value := intent.choices.get(param.name, param.default)) != param.default:
            try:
                valid[param.name] = param.read(value)
            except BadInput:
                continue
    return intent._replace(choices=valid)


def params_of(table: OpenChronicle, intent: Intent) -> list[Param]:
    """The settings of the intent's weapon or power."""
    if intent.roll or not intent.actors:
        return []
    if intent.power:
        return power_views.form(table, intent.power).params
    return attacks.choices(table, intent.actors[0], intent.weapon.typed)


def with_choices(table: OpenChronicle, intent: Intent, choices: Mapping[str, int | str]) -> Intent:
    changed = _with_valid_choices(table, intent.edited(choices=choices))
    spread_ended = takes_several(table, intent) and not takes_several(table, changed)
    return changed._replace(targets=changed.targets[:1]) if spread_ended else changed


def with_weapon(table: OpenChronicle, intent: Intent, weapon: WeaponChoice) -> Intent:
    choices = intent.choices if kind_of(table, intent) is Kind.ATTACK else {}
    attack = intent.edited(weapon=weapon, power="", roll=None, preset=None, against=(), tags=frozenset()).unadjusted()
    return with_choices(table, attack, choices)


def with_power(table: OpenChronicle, intent: Intent, power: str) -> Intent:
    """The targets of a repeated attack are not the power's, unless it needs one."""
    wanted = power_views.form(table, power).targets
    targets = {"self": (), "one": intent.targets[:1]}.get(wanted, () if intent.is_repeat else intent.targets)
    if wanted == "optional":
        targets = targets[:1]
    return Intent(still_to_act(table, intent)[:1], targets, intent.weapon, power)


def with_targets(table: OpenChronicle, intent: Intent, targets: tuple[int, ...]) -> Intent:
    """Choices about a target, such as cover, are dropped if none of the old targets is left."""
    if intent.power and not takes_several(table, intent):
        targets = () if power_views.form(table, intent.power).targets == "self" else targets[-1:]
    if targets == intent.targets:
        return intent
    rules = table.state.rules.attacks
    if intent.targets and set(intent.targets).isdisjoint(targets):
        dropped = rules.target_choices if rules and not intent.power else frozenset()
        kept = {name: value for name, value in intent.choices.items() if name not in dropped}
        intent = intent._replace(choices=kept).unadjusted()
    return intent.edited(targets=targets)


def takes_several(table: OpenChronicle, intent: Intent) -> bool:
    """Whether the action is meant for several targets, as a burst is."""
    if intent.power:
        return power_views.form(table, intent.power).targets == "many"
    rules = table.state.rules.attacks
    quick = rules.quick_choices if rules and not intent.roll else ()
    return any(one.spreads and intent.choices.get(one.name) == one.value for one in quick)


def reconciled(table: OpenChronicle, intent: Intent) -> Intent:
    """Without those who have left the scene."""
    present = {who.id for who in table.state.combatants}
    if present.issuperset(intent.actors + intent.targets):
        return intent
    actors, targets = (tuple(who for who in ids if who in present) for ids in (intent.actors, intent.targets))
    return intent._replace(actors=actors, targets=targets)


def after_acting(table: OpenChronicle, intent: Intent) -> Intent:
    """What is ready next. Willpower and one-off choices are for one roll, and after a power comes the attack."""
    if intent.power:
        attack = starting(table, intent.actors, attack_only=True)
        return attack if attack.targets else attack._replace(targets=intent.targets[:1])
    rules = table.state.rules.attacks
    one_off = rules.one_off_choices if rules else frozenset()
    choices = {name: value for name, value in intent.choices.items() if name not in one_off}
    return intent._replace(choices=choices, tags=intent.tags - {"willpower"}).unadjusted()


def _resisted(play: GameState, intent: Intent, request: PoolRequest) -> PoolRequest:
    """With the target's trait off the dice, or in the difficulty. In a contest they roll instead."""
    if not (intent.is_opposed and intent.targets):
        return request
    request = request._replace(target=intent.targets[0])
    if intent.against or not intent.preset:
        return request._replace(about=request.about | {"contest"}) if intent.against else request
    preset, other = intent.preset, play.get(Combatant, intent.targets[0])
    part = derive.trait_part(play, other, preset.resisted_by)
    part = part._replace(label=f"{play.name(other)}'s {part.label}", owner=(other.id, name_key(preset.resisted_by)))
    if preset.difficulty is not None:
        return request._replace(difficulty_parts=(part, Part(preset.name, preset.difficulty, card=preset.card)))
    unknown = part.assumed and not derive.may_assume(play, other)
    part = part._replace(amount=-part.amount, operation="add", key="resisted", card=preset.card, assumed=unknown)
    return request._replace(parts=(part._replace(rating_of=""),))


def roll_request(table: OpenChronicle, intent: Intent) -> PoolRequest:
    assert intent.roll
    request = _resisted(table.state, intent, intent.roll)
    looks_for_them = intent.against and intent.targets and "perception" in request.tags
    return request._replace(
        target=intent.targets[0] if looks_for_them else request.target,
        tags=intent.roll.tags | intent.tags,
        flipped=intent.flipped,
        bonus=intent.roll.bonus + intent.bonus,
        shift=intent.shift,
    )


def power_command(intent: Intent, typed: str = "") -> UsePower:
    return UsePower(
        who=intent.actors[0],
        power=intent.power,
        targets=intent.targets,
        params=intent.choices,
        result=typed,
        tags=tuple(sorted(intent.tags)),
        at_once=True,
        flipped=intent.flipped,
        bonus=intent.bonus,
        shift=intent.shift,
    )


def attack_commands(table: OpenChronicle, intent: Intent, typed: str = "") -> list[Attack]:
    """One for each who is still to act. Members of a group repeat their own attacks, or share the targets out."""
    actors = still_to_act(table, intent)
    each = [intent._replace(actors=actors)]
    if len(intent.actors) > 1 and intent.targets:
        shared = _standing(table.state, intent.targets) or intent.targets
        each = []
        for who, target in zip(actors, cycle(shared)):
            own = _own_last(table, who, attack_only=True) if intent.is_repeat else Intent()
            targets = intent.targets if takes_several(table, intent) else (target,)
            each.append(own if own.targets else intent._replace(actors=(who,), targets=targets))
    return [
        Attack(
            who=one.actors,
            targets=one.targets,
            weapon=one.weapon.typed,
            choices=one.choices,
            pool=() if one.weapon.weapon or not one.weapon.dice else (str(one.weapon.dice),),
            result=typed,
            tags=tuple(sorted(one.tags)),
            at_once=True,
            asks_further=bool(typed.strip()),
            flipped=one.flipped,
            bonus=one.bonus,
            shift=one.shift,
        )
        for one in each
    ]


def _roll_command(table: OpenChronicle, intent: Intent, typed: str) -> Command:
    request = roll_request(table, intent)
    if len(intent.actors) > 1:
        return CallForRoll(who=intent.actors, request=request, name=intent.preset.name if intent.preset else "")
    rival = intent.targets[0] if intent.against and intent.targets else None
    ours, *theirs = VERSUS.split(typed, maxsplit=1) if rival else [typed]
    return Roll(
        who=intent.actors[0],
        request=request,
        result=ours,
        rival=rival,
        rival_terms=intent.against,
        rival_result="".join(theirs).strip(),
    )


def command(table: OpenChronicle, intent: Intent, typed: str) -> Command:
    """Real dice are for the first of a group; with none, the program rolls for them all. Raises `BadInput`."""
    kind = kind_of(table, intent)
    if kind is Kind.ROLL:
        return _roll_command(table, intent, typed)
    if kind is Kind.POWER:
        return power_command(intent, typed)
    if not intent.targets:
        raise BadInput("Click a row to choose the target.")
    if kind is Kind.DAMAGE:
        amount = whole_number(typed.strip(), "The damage", 1, MOST_DAMAGE)
        return Damage(who=intent.targets, amount=amount, kind="lethal", attackers=intent.actors)
    commands = attack_commands(table, intent, typed)
    return commands[0] if typed.strip() or len(commands) == 1 else AttackInTurn(attacks=tuple(commands))
