"""What Plakoto's net must know besides the usual features: where the pins are, and how long each side can keep them.

As in features.py, the trainer compiles these very functions, and a set of points is a bit mask.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai.features import REMEMBERED, Survey, confinement, features, shots, survey
from game.ai.reach import ALL_POINTS, awkward_rolls, landings, steps_open
from game.ai.weights import PINNED
from game.rules import HOME

_BURIED = 3  # A checker that has passed this point is of no more use.


class Stock(NamedTuple):
    """The checkers that one side can move without letting a pinned enemy go."""

    one: int  # The points that have at least one.
    two: int
    three: int
    pinning: int
    rear: int  # The point of its last checker that is not pinned.
    facts: list[int]  # Where it is pinned itself, and the pips and checkers that it has in hand.


@lru_cache(REMEMBERED)
def stock(side: bytes, their_pinned: int) -> Stock:
    one = two = three = pinning = rear = in_hand = to_home = outside = 0
    for point in range(1, 25):
        count = side[point]
        if count == PINNED:
            to_home += max(point - HOME, 0)
        elif count:
            rear, holding = point, their_pinned >> 25 - point & 1
            loose = count - holding
            pinning |= holding << point
            one, two, three = one | (loose > 0) << point, two | (loose > 1) << point, three | (loose > 2) << point
            in_hand += loose * max(point - _BURIED, 0)
            to_home += count * max(point - HOME, 0)
            outside += loose if point > HOME else 0
    pinned = [32 if side[point] == PINNED else 0 for point in range(1, 25)]
    reserves = [in_hand >> 1, min(in_hand, 64), to_home >> 1, 6 * outside, 2 * rear]
    pins = [16 * pinning.bit_count(), 16 * (pinning & ~one).bit_count()]
    return Stock(one, two, three, pinning, rear, pinned + reserves + pins)


def holding_out(own: Stock, walls: int) -> list[int]:
    return own.facts + list(confinement(walls, own.rear)) + steps_open(own.one, own.two, ALL_POINTS & ~walls)


def next_roll(own: Stock, side: Survey, targets: int, walls: int, enemy_rear: int) -> list[int]:
    """What the side on roll can pin, with any checker or with a spare one, and what it may have to give up."""
    free, out_of_reach = ALL_POINTS & ~walls, (1 << 25 - enemy_rear) - 1
    spare = own.one & (~own.two | own.three | own.pinning | out_of_reach)  # Leaves no new lone checker behind.
    safe = free & (side.occupied | targets | out_of_reach)
    stuck = awkward_rolls(side.occupied, side.made, free, free)
    releasing = awkward_rolls(own.one, own.two, free, free) - stuck
    risky = awkward_rolls(spare, spare & own.two & (~own.three | own.pinning), free, safe) - stuck
    contact = 32 if own.rear + enemy_rear > 25 else 0
    counts = (stuck, releasing, risky, 8 * spare.bit_count(), 8 * (safe & ~out_of_reach).bit_count(), contact)
    ahead = targets & (1 << own.rear) - 1
    totals = shots(own.one, 0, ahead, walls) + shots(spare, 0, ahead, walls) + counts
    return list(totals) + landings(side.occupied, walls, ahead) + landings(own.one, walls, ahead)


def plakoto_features(mine: bytes, theirs: bytes) -> list[int]:
    """For the position after my play."""
    me, them = survey(mine), survey(theirs)
    my_stock, their_stock = stock(mine, them.pinned), stock(theirs, me.pinned)
    their_walls = me.walls | them.pinned
    return (
        list(features(mine, theirs))
        + holding_out(my_stock, them.walls | me.pinned)
        + holding_out(their_stock, their_walls)
        + next_roll(their_stock, them, me.targets & ~them.pinned, their_walls, my_stock.rear)
    )
