"""Computes game/rules/worst_dice.table: `python -m tools.worst_dice`, about half a minute, with Numba.

It solves every race in which a resignation's cost can depend on the dice: fifteen million ways for one side to stand.
"""

import struct
import zlib
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from game.rules import BAR, CHECKERS, HOME, side
from game.rules.worst_dice import MOST_PIPS, fewest_turns_to_bear_off, home_index, outside_index, outsides

Points = tuple[int, ...]  # One for each checker, the highest first.
Numbers: TypeAlias = NDArray[np.int64]
HOME_POINTS = range(1, HOME + 1)
MOST_STEPS = 16  # By one die, in any of these positions.


def _counts(points: Points) -> bytes:
    return side({point: points.count(point) for point in points}, len(points))


def _outsides(points: Points = ()) -> Iterator[Points]:
    """All that might still get a checker off before the slowest side that has passed them, with a turn for a draw."""
    yield points
    for point in range(HOME + 1, points[-1] + 1 if points else BAR - 1) if len(points) < CHECKERS else ():
        more = (*points, point)
        sixes = CHECKERS * -(-(BAR - 1 - more[0]) // 6)
        if fewest_turns_to_bear_off(_counts((*more, 1))) <= -(-sixes // 4) + 1:
            yield from _outsides(more)


def _without(points: Points, point: int) -> Points:
    return points[: points.index(point)] + points[points.index(point) + 1 :]


def _with(points: Points, point: int) -> Points:
    return tuple(sorted((*points, point), reverse=True))


@numba.njit
def _solve(first_home: Numbers, start: Numbers, steps: Numbers, put: Numbers, taken: Numbers) -> NDArray[np.uint8]:
    """The turns in which each position is sure to bear off a checker. Every step leads to an earlier position.

    Beside a position's own turns, at 0, are kept the fewest after one, two and three steps by each die.
    """
    borne_off = start[-1]
    turns = np.zeros((borne_off + 1, 19), np.uint8)
    reached, after_two = np.zeros(MOST_STEPS, np.int64), np.zeros((7, 7), np.uint8)
    for outside in range(len(first_home)):
        for position in range(start[outside], start[outside + 1]):
            home, worst = first_home[outside] + position - start[outside], 0
            for die in range(1, 7):
                count = 0
                for to, landing in steps[outside, die]:
                    if to >= 0:
                        reached[count] = start[to] + put[home, landing] - first_home[to]
                        count += 1
                for point in range(die + 1, HOME + 1):
                    if taken[home, point] >= 0:
                        reached[count] = position + put[taken[home, point], point - die] - home
                        count += 1
                if outside == 0 and (taken[home, die] >= 0 or not count):
                    reached[0], count = borne_off, 1
                best = after_two[die]
                best[:] = after_three = after_four = 99
                for index in range(count):
                    after = turns[reached[index]]
                    for other in range(7):
                        best[other] = min(best[other], after[other])
                    after_three, after_four = min(after_three, after[6 + die]), min(after_four, after[12 + die])
                turns[position, die], turns[position, 6 + die], turns[position, 12 + die] = (
                    best[0],
                    best[die],
                    after_three,
                )
                worst = max(worst, after_four)
                for lower in range(1, die):
                    worst = max(worst, min(best[lower], after_two[lower, die]))
            turns[position, 0] = worst + 1
    return turns[:, 0].copy()


def _packed(outer: list[Points], homes: list[Points], turns: NDArray[np.uint8]) -> bytes:
    """The part of the table for one count of checkers outside."""
    lowest = [home[-1] if home else HOME for home in homes]
    usual = np.array([[fewest_turns_to_bear_off(_counts((*each, low))) for low in HOME_POINTS] for each in outer])
    extra = (turns - usual[:, np.array(lowest) - 1]).astype(np.uint8)
    extra = extra[:, np.argsort([home_index(_counts(home)) for home in homes])]
    extra, row_of = np.unique(extra, axis=0, return_inverse=True)
    extra, columns = np.unique(extra, axis=1, return_inverse=True)
    rows = np.zeros(outsides(MOST_PIPS, len(outer[0])), np.uint8)
    rows[[outside_index(_counts(each)) for each in outer]] = row_of
    sizes = struct.pack("<3H", *extra.shape, len(homes))
    return b"".join([sizes, rows.tobytes(), columns.astype("<u2").tobytes(), extra.T.tobytes()])


def main() -> None:
    outer = sorted(_outsides(), key=lambda points: sum(points) - HOME * len(points))
    homes = [sorted(combinations_with_replacement(HOME_POINTS[::-1], size), key=sum) for size in range(CHECKERS + 1)]
    outer_number = {points: number for number, points in enumerate(outer)}
    home_number = {home: number for number, home in enumerate(home for size in homes for home in size)}

    steps = np.full((len(outer), 7, MOST_STEPS - HOME, 2), -1)  # To which outside, and to which home point if any.
    for points, number in outer_number.items():
        for index, point in enumerate(set(points)):
            rest = _without(points, point)
            for die, end in ((die, point - die) for die in range(1, 7)):
                step = (outer_number[_with(rest, end)], 0) if end > HOME else (outer_number[rest], end)
                steps[number, die, index] = step
    put, taken = np.full((2, len(home_number), HOME + 1), -1)  # The home with a checker more, or less, on a point.
    for home, number in home_number.items():
        put[number, 0] = number
        for point in set(home):
            taken[number, point] = smaller = home_number[_without(home, point)]
            put[smaller, point] = number

    inside = [homes[CHECKERS - len(points)] for points in outer]
    start = np.cumsum([0, *map(len, inside)])
    turns = _solve(np.array([home_number[each[0]] for each in inside]), start, steps, put, taken)
    parts = []
    for count in range(CHECKERS + 1):
        numbers = [number for points, number in outer_number.items() if len(points) == count]
        solved = np.array([turns[start[number] : start[number + 1]] for number in numbers])
        parts.append(_packed([outer[number] for number in numbers], homes[CHECKERS - count], solved))
    (Path(__file__).parents[1] / "game/rules/worst_dice.table").write_bytes(zlib.compress(b"".join(parts), 9))


if __name__ == "__main__":
    main()
