"""What the nets and the search must know of the games in which both sides travel the same way round.

As in features.py, the trainer compiles these very functions, and a set of points is a bit mask.
"""

from functools import lru_cache

from game.ai.features import BIT_COUNTS, ESCAPES, REMEMBERED, race_lead, survey
from game.rules import CHECKERS, HEAD, HOME

SECOND_HALF = 0x1FFE  # Points 12 to 1.
_ROW = 0b111111
FIRST_QUARTER = _ROW << HEAD - 5


def across(points: int) -> int:
    """The same points in the other side's numbering."""
    return (points & SECOND_HALF) << 12 | points >> 12 & SECOND_HALF


def path_ahead(side: bytes) -> int:
    """The points that none of a side's checkers has reached."""
    front = 0
    while not side[front]:
        front += 1
    return (1 << front) - 1 & ~1


def makes_block(held: int, landed: int, their_path_ahead: int) -> bool:
    """Long nardy: whether the point just landed on is one of six in a row ahead of all their checkers."""
    path = across(held) & their_path_ahead
    threes = path & path >> 1 & path >> 2
    return threes & threes >> 3 & across(landed) * _ROW >> 5 != 0


def shutting_row(theirs: bytes) -> int:
    """Fevga: the six points that would shut in all of the other side, or none."""
    for point in range(HOME + 1, HEAD + 1):
        if theirs[point] == CHECKERS:
            return across(_ROW << point - 6)
    return 0


@lru_cache(REMEMBERED)
def barrier(walls: int, rear: int) -> tuple[int, int, int]:
    """Ahead of the rear checker: the rolls that the worst spot stops, and the longest row's length and last point."""
    fewest = 36
    for point in range(HOME + 1, rear + 1):
        fewest = min(fewest, ESCAPES[walls << 12 >> point & 0xFFF])
    length = last = 0
    rows = walls & (1 << rear) - 1
    while rows:
        length += 1
        last = rows
        rows &= rows >> 1
    end = 0
    while last > 1:
        last >>= 1
        end += 1
    return 36 - fewest, length, end


def count_of(points: int) -> int:
    return BIT_COUNTS[points & 0x1FFF] + BIT_COUNTS[points >> 13]


def freedom(side: bytes, held: int, rear: int, walls: int) -> tuple[int, ...]:
    """Fifteen facts about how freely one side can move, and for how long."""
    worst, row, row_end = barrier(walls, rear)
    stopped = behind = to_home = in_hand = spares = 0
    for point in range(HOME + 1, rear + 1):
        count = side[point]
        if count:
            stopped += count * (36 - ESCAPES[walls << 12 >> point & 0xFFF])
            to_home += count * (point - HOME)
            if point > row_end:
                behind += count
            else:
                in_hand += count * (point - HOME)
            if count > 1:
                spares |= 1 << point
    free, outside = ~walls, held >> 7 << 7
    stuck_dice = 0
    for die in range(1, 7):
        if not spares >> die & free:
            stuck_dice += 12
    here = 36 - ESCAPES[walls << 12 >> rear & 0xFFF]
    return (
        6 * count_of(outside >> 1 & free), 6 * count_of(outside >> 2 & free), 6 * count_of(outside >> 3 & free),
        6 * count_of(outside >> 4 & free), 6 * count_of(outside >> 5 & free), 6 * count_of(outside >> 6 & free),
        stuck_dice, here, worst, 8 * row, 4 * behind, stopped >> 2, to_home >> 2, in_hand >> 1, 2 * rear,
    )  # fmt: skip


def one_way_features(mine: bytes, theirs: bytes) -> tuple[int, ...]:
    """FEATURE_COUNT bytes for the position after my play."""
    me, them = survey(mine), survey(theirs)
    my_freedom = freedom(mine, me.occupied, me.rear, across(them.occupied))
    their_freedom = freedom(theirs, them.occupied, them.rear, across(me.occupied))
    return my_freedom + their_freedom + (race_lead(me.pips, them.pips), me.pips + them.pips >> 3)
