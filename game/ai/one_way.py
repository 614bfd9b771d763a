"""What the nets and the search must know of the games in which both sides travel the same way round.

As in features.py, the trainer compiles these very functions, and a set of points is a bit mask.
"""

from functools import lru_cache

from game.ai.features import ESCAPES, REMEMBERED, Survey, race_lead, survey
from game.ai.reach import ALL_POINTS, awkward_rolls, landings, steps_open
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
        6 * (outside >> 1 & free).bit_count(), 6 * (outside >> 2 & free).bit_count(),
        6 * (outside >> 3 & free).bit_count(), 6 * (outside >> 4 & free).bit_count(),
        6 * (outside >> 5 & free).bit_count(), 6 * (outside >> 6 & free).bit_count(),
        stuck_dice, here, worst, 8 * row, 4 * behind, stopped >> 2, to_home >> 2, in_hand >> 1, 2 * rear,
    )  # fmt: skip


@lru_cache(REMEMBERED)
def by_point(held: int, walls: int, in_the_way: int) -> list[int]:
    """For each point, the rolls that take it if it is empty and in the enemy's way; then those that stop a checker."""
    stopped = [36 - ESCAPES[walls << 12 >> point & 0xFFF] if held >> point & 1 else 0 for point in range(1, 25)]
    return landings(held, walls, in_the_way & ~walls & ~held) + stopped


def contest(own: Survey, walls: int, in_the_way: int) -> list[int]:
    """How one side stands in the fight for the points that the enemy has yet to pass."""
    steps = steps_open(own.occupied, own.made, ALL_POINTS & ~walls)
    return by_point(own.occupied, walls, in_the_way) + steps + [4 * (own.occupied & in_the_way).bit_count()]


def one_way_features(mine: bytes, theirs: bytes) -> list[int]:
    """For the position after my play."""
    me, them = survey(mine), survey(theirs)
    my_walls, their_walls = across(them.occupied), across(me.occupied)
    my_way, their_way = across((1 << me.rear) - 1), across((1 << them.rear) - 1)
    freedoms = freedom(mine, me.occupied, me.rear, my_walls) + freedom(theirs, them.occupied, them.rear, their_walls)
    race = (race_lead(me.pips, them.pips), me.pips + them.pips >> 3)
    free = ALL_POINTS & ~their_walls
    stuck = awkward_rolls(them.occupied, them.made, free, free)
    breaking = awkward_rolls(them.made | them.occupied & ~my_way, them.made & ~my_way, free, free) - stuck
    totals = freedoms + race + (stuck, breaking)
    return list(totals) + contest(me, my_walls, their_way) + contest(them, their_walls, my_way)
