"""The one-sided bear-off table: for every home board, the chance of being done within each number of rolls."""

import zlib
from array import array
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul, sub

from game.rules import CHECKERS, HOME, OFF

HOMES = comb(CHECKERS + HOME, HOME)
CERTAIN = 2000  # Chances are kept as whole parts of this.

_SIGNATURE = b"SBOFF\x01"


def index_of(side: bytes) -> int:
    """A home board's place in the table. Neighbours mostly differ by one pip, so their chances are close."""
    return sum(comb(total + point, point + 1) for point, total in enumerate(accumulate(side[1 : HOME + 1])))


def steps_from(home: bytes, die: int) -> set[bytes]:
    """Where one die can lead. A home is seven counts, of which the first is always 0."""
    last = len(home.rstrip(b"\0")) - 1
    results = set()
    for point in range(min(die, last), last + 1):
        if point > OFF and home[point]:
            after = bytearray(home)
            after[point] -= 1
            after[max(point - die, OFF)] += point > die
            results.add(bytes(after))
    return results or {home}


def packed(columns: list[list[int]]) -> bytes:
    """The file for columns[rolls - 1][index]: differences down each column, low bytes apart from high, deflated."""
    changes = array("h", [b - a + 128 for column in columns for a, b in zip([0, *column], column, strict=False)])
    raw = changes.tobytes()
    return _SIGNATURE + zlib.compress(raw[::2] + raw[1::2], 9)


class Bearoff:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(_SIGNATURE):
            raise ValueError("this is not a version 1 bear-off table")
        planes = zlib.decompress(data[len(_SIGNATURE) :])
        raw = bytearray(len(planes))
        raw[::2], raw[1::2] = planes[: len(planes) // 2], planes[len(planes) // 2 :]
        changes = array("h", bytes(raw))
        self._sums = array("i", [])
        for start in range(0, len(changes), HOMES):
            self._sums += array("i", accumulate(changes[start : start + HOMES]))
        self.done_within = lru_cache(1 << 11)(self._done_within)
        self._rolls_needed = lru_cache(1 << 11)(self._spread)

    def _done_within(self, side: bytes) -> list[float]:
        """For one roll, two rolls and so on, the chance that every checker is off by then."""
        index = index_of(side)
        return [(total - 128 * (index + 1)) / CERTAIN for total in self._sums[index::HOMES]]

    def mean_rolls(self, side: bytes) -> float:
        return any(side[1:]) + sum(1 - chance for chance in self.done_within(side))

    def win_after_moving(self, mine: bytes, theirs: bytes) -> float:
        """They roll first, so I win if I need n rolls and they are not done within n."""
        win: float = sum(map(mul, self._rolls_needed(mine)[0], self._rolls_needed(theirs)[1]))
        return win

    def _spread(self, side: bytes) -> tuple[list[float], list[float]]:
        """The chances of needing exactly one roll, two rolls and so on, and those of needing more."""
        done = self.done_within(side)
        done = done[: done.index(1.0) + 1]
        return list(map(sub, done, [0.0, *done])), [1 - chance for chance in done]
