"""The one-sided bear-off table: for every home board, the chance of being done within each number of rolls."""

import zlib
from array import array
from itertools import accumulate
from math import comb

from game.rules import CHECKERS, HOME

HOMES = comb(CHECKERS + HOME, HOME)
CERTAIN = 2000  # Chances are kept as whole parts of this.

_SIGNATURE = b"SBOFF\x01"


def index_of(side: bytes) -> int:
    """A home board's place in the table. Neighbours mostly differ by one pip, so their chances are close."""
    return sum(comb(total + point, point + 1) for point, total in enumerate(accumulate(side[1 : HOME + 1])))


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

    def done_within(self, side: bytes) -> list[float]:
        """For one roll, two rolls and so on, the chance that every checker is off by then."""
        index = index_of(side)
        return [(total - 128 * (index + 1)) / CERTAIN for total in self._sums[index::HOMES]]

    def mean_rolls(self, side: bytes) -> float:
        return any(side[1:]) + sum(1 - chance for chance in self.done_within(side))

    def win_after_moving(self, mine: bytes, theirs: bytes) -> float:
        """They roll first, so I win if I need n rolls and they are not done within n."""
        win = before = 0.0
        for me, them in zip(self.done_within(mine), self.done_within(theirs), strict=True):
            win += (me - before) * (1 - them)
            before = me
        return win
