"""Pools that succeed on 8 and up, and roll high dice again."""

from dataclasses import dataclass

from core.dice.sources import Faces, Throw

TARGET = 8
EXCEPTIONAL = 5


def outcome(successes: int) -> str:
    return "exceptional" if successes >= EXCEPTIONAL else "success" if successes else "failure"


@dataclass(frozen=True)
class AgainPool:
    """Zero dice is the chance die. `again` above 10 turns rerolls off."""

    dice: int
    again: int = 10
    rote: bool = False

    def read(self, source: Faces) -> Throw:
        if self.dice < 1:
            return self._read_chance_die(source)
        faces: list[int] = []
        owed, successes = self.dice, 0
        while owed:
            face = source.face()
            is_second_chance = self.rote and face < TARGET and len(faces) < self.dice
            owed -= face < self.again and not is_second_chance
            successes += face >= TARGET
            faces.append(face)
        return Throw(successes, outcome(successes), tuple(faces))

    def _read_chance_die(self, source: Faces) -> Throw:
        faces = [source.face()]
        if self.rote and 1 < faces[0] < 10:
            faces.append(source.face())
        if faces[-1] == 1:
            return Throw(0, "dramatic failure", tuple(faces))
        return Throw(faces[-1] // 10, outcome(faces[-1] // 10), tuple(faces))

    def odds(self, most: int = EXCEPTIONAL) -> list[float]:
        """The chance of each count of successes from 0; the last entry is `most` or more."""
        if self.dice < 1:
            hit = 0.1 + (0.8 * 0.1 if self.rote else 0)
            exact = [1 - hit, hit, *[0.0] * most][:most]
        else:
            one = self._one_die(most)
            exact = [1.0] + [0.0] * (most - 1)
            for _ in range(self.dice):
                exact = [sum(exact[have] * one[total - have] for have in range(total + 1)) for total in range(most)]
        return [*exact, max(0.0, 1 - sum(exact))]

    def _one_die(self, most: int) -> list[float]:
        miss, repeat = (TARGET - 1) / 10, (11 - self.again) / 10
        plain = [miss]
        for count in range(1, most):
            plain.append(repeat * plain[-1] + (1 - miss - repeat if count == 1 else 0))
        if self.rote:
            return [miss * chance + (chance if count else 0) for count, chance in enumerate(plain)]
        return plain
