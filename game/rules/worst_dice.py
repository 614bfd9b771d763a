"""How many turns a side needs in a race to be sure of something, whatever it rolls.

For getting past a point the worst roll is always 2-1. For bearing off a first checker it is not: 5-4 takes nothing off
while the 6 point holds the rest. Searching for the worst dice takes seconds, so `tools/worst_dice.py` has done it for
every race, and its table holds the turns that they cost beyond 2-1.
"""

import io
import os
import struct
import zlib
from functools import cache
from itertools import accumulate
from math import comb

from game.rules.position import CHECKERS, HOME, OFF, pips

MOST_PIPS = 38  # A side with more outside its home is too late in any race.


def turns_to_reach(counts: bytes, goal: int, spare_pips: int = 0, last_step: int = 0) -> int:
    """To bring every checker down to the goal with nothing but 2-1, and then to make one more step.

    A turn has three pips. A checker at an odd distance needs its 1, or wastes a pip.
    `spare_pips` are taken off beforehand, wherever they would help most.
    """
    distance = pips(counts[goal:].rstrip(b"\0")) + last_step - spare_pips
    odd = 0 if spare_pips else sum(counts[goal + 1 :: 2]) + last_step % 2
    return max(-(-distance // 3), -(-(distance + odd) // 4))


def fewest_turns_to_bear_off(counts: bytes, spare_pips: int = 0) -> int:
    """What 2-1 after 2-1 takes at least, until a first checker is off."""
    lowest = HOME - len(counts[1:HOME].lstrip(b"\0"))
    return turns_to_reach(counts, HOME, spare_pips, lowest)


def is_sure_to_bear_off(counts: bytes, turns: int) -> bool:
    """Within so many turns, which are no more than a side that has passed this one can need to finish."""
    if counts[OFF]:
        return True
    to_spare = turns - fewest_turns_to_bear_off(counts)
    if to_spare < 0:
        return False
    rows, columns, height, extra_turns = _table()[sum(counts[HOME + 1 :])]
    column: int = struct.unpack_from("<H", columns, 2 * home_index(counts))[0]
    return extra_turns[column * height + rows[outside_index(counts)]] <= to_spare


def home_index(counts: bytes) -> int:
    """Numbers the homes that hold as many checkers as this one."""
    return sum(comb(checkers + index, index + 1) for index, checkers in enumerate(accumulate(counts[1:HOME])))


def outside_index(counts: bytes) -> int:
    """Numbers the ways for as many checkers to stand outside home, the fewest pips first."""
    checkers, distance = sum(counts[HOME + 1 :]), pips(counts[HOME:])
    index = outsides(distance - 1, checkers)
    for count in counts[HOME + 1 :].rstrip(b"\0"):
        checkers, distance = checkers - count, distance - count
        index += _ways(distance - 1, checkers - 1)  # Those with a further checker on this point come first.
        distance -= checkers
    return index


@cache
def outsides(most_pips: int, checkers: int) -> int:
    return sum(_ways(distance, checkers) for distance in range(most_pips + 1))


@cache
def _ways(distance: int, checkers: int) -> int:
    """For so many checkers to be so many pips from home: one is a pip away, or all are further."""
    if distance <= 0 or checkers <= 0:
        return int(distance == checkers == 0)
    return _ways(distance - 1, checkers - 1) + _ways(distance - checkers, checkers)


@cache
def _table() -> list[tuple[bytes, bytes, int, bytes]]:
    """For each count of checkers outside. Outsides that fare alike share a row, and homes that do share a column."""
    with open(os.path.splitext(__file__)[0] + ".table", "rb") as file:
        data = io.BytesIO(zlib.decompress(file.read()))
    parts = []
    for outside in range(CHECKERS + 1):
        height, width, homes = struct.unpack("<3H", data.read(6))
        rows, columns = data.read(outsides(MOST_PIPS, outside)), data.read(2 * homes)
        parts.append((rows, columns, height, data.read(height * width)))
    return parts
