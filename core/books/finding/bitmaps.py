"""Scores all passages at once. A set of passages is one integer, with a bit for each.

FTS5 scores a common word's rows one by one, which takes many keystrokes' time over 10,000 pages.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_


def heaviest(weighted: Iterable[tuple[int, int]], limit: int) -> list[int]:
    """The positions with the greatest sums, given sets with a weight for each. Among equals, the first ones."""
    digits = _sums(weighted)
    sure, tied, room = 0, reduce(or_, digits, 0), limit
    for digit in reversed(digits):
        if ahead := tied & digit:
            if (count := ahead.bit_count()) > room:
                tied = ahead
            else:
                sure, tied, room = sure | ahead, tied ^ ahead, room - count
    return first_ones(sure, limit) + first_ones(tied, room)


def _sums(weighted: Iterable[tuple[int, int]]) -> list[int]:
    """Binary digit by binary digit, lowest first, added as a carry-save adder does."""
    columns: dict[int, list[int]] = {}
    for members, weight in weighted:
        for place in range(weight.bit_length() if members else 0):
            if weight >> place & 1:
                columns.setdefault(place, []).append(members)
    digits: list[int] = []
    while columns:
        column = columns.pop(len(digits), [0])
        total = column.pop()
        while column:
            one, other = column.pop(), column.pop() if column else 0
            either = one ^ other
            if carry := (one & other) | (total & either):
                columns.setdefault(len(digits) + 1, []).append(carry)
            total ^= either
        digits.append(total)
    return digits


def first_ones(members: int, limit: int) -> list[int]:
    octets = members.to_bytes((members.bit_length() + 7) // 8, "little")
    occupied, start = octets.translate(b"\0" + b"\1" * 255), -1
    found: list[int] = []
    while len(found) < limit and (start := occupied.find(1, start + 1)) >= 0:
        found += [8 * start + bit for bit in range(8) if octets[start] >> bit & 1]
    return found[:limit]


def held_within(sets: Mapping[str, bytearray], positions: range) -> list[str]:
    """The names of the sets that have any of the positions. Bytes can be sliced, while an integer is shifted whole."""
    span = slice(positions.start // 8, positions.stop // 8 + 1)
    mask = ((1 << len(positions)) - 1) << positions.start % 8
    return [name for name, octets in sets.items() if int.from_bytes(octets[span], "little") & mask]
