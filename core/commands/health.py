"""Health boxes and points."""

from core.commands.base import Command, Ref
from core.engine import health, points, roster
from core.engine.play import Play
from core.model.names import pick, whole_number
from core.model.records import DAMAGE_KINDS, DamageKind


def damage_kind(typed: str) -> DamageKind:
    return pick(typed, [(kind, kind) for kind in DAMAGE_KINDS], "kind of damage")


def resource_named(play: Play, typed: str) -> str:
    named = [(name, one) for one in play.rules.resources for name in (one, *play.rules.trait_by_key[one].aka)]
    return pick(typed, named, "resource")


class Damage(Command):
    who: tuple[Ref, ...]
    amount: int | str
    kind: str = "bashing"

    def run(self, play: Play) -> None:
        amount, kind = whole_number(self.amount, "Damage"), damage_kind(self.kind)
        for who in roster.everyone(play, self.who):
            health.damage(play, who, amount, kind)


class Heal(Command):
    who: tuple[Ref, ...]
    amount: int | str
    kind: str = ""

    def run(self, play: Play) -> None:
        amount = whole_number(self.amount, "Healing")
        for who in roster.everyone(play, self.who):
            if not health.heal(play, who, amount, [damage_kind(self.kind)] if self.kind else DAMAGE_KINDS):
                play.say(who, " has nothing to heal.")


class SetBox(Command):
    """Corrects one marked box; no kind clears it."""

    who: Ref
    box: int
    kind: str = ""

    def run(self, play: Play) -> None:
        who = roster.one(play, self.who)
        wounds = list(play.sheet(who).wounds)
        old = wounds.pop(whole_number(self.box, "The box", 0, len(wounds) - 1))
        if not self.kind:
            health.rewrite(play, who, wounds, f" loses a {old.kind} wound")
            return
        kind = damage_kind(self.kind)
        health.rewrite(play, who, [*wounds, old.but(kind=kind)], f" has a wound turn {kind}")
        if DAMAGE_KINDS.index(kind) > DAMAGE_KINDS.index(old.kind):
            play.rules.damaged(play, who, 1, kind)


class Spend(Command):
    who: tuple[Ref, ...]
    amount: int | str
    resource: str

    def run(self, play: Play) -> None:
        for who in roster.everyone(play, self.who):
            points.spend(play, who, resource_named(play, self.resource), whole_number(self.amount, "The amount", 1))


class Gain(Command):
    who: tuple[Ref, ...]
    amount: int | str
    resource: str

    def run(self, play: Play) -> None:
        for who in roster.everyone(play, self.who):
            points.gain(play, who, resource_named(play, self.resource), whole_number(self.amount, "The amount", 1))


class SetPoints(Command):
    """Corrects the points left; no cost or limit applies."""

    who: Ref
    resource: str
    value: int | str

    def run(self, play: Play) -> None:
        who, resource = roster.one(play, self.who), resource_named(play, self.resource)
        label = points.label(play, resource)
        points.write(play, who, resource, whole_number(self.value, label, 0, points.most(play, who, resource)))
        play.say(who, f" has {points.left(play, who, resource)} {label} left.")
