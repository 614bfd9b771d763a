"""Facts about a position that a net is slow to discover from bare counts: shots, primes, escapes, the race.

The trainer compiles these very functions with Numba, so they keep to integers, tuples, lists and loops. A set of
points is a bit mask, with bit p for point p; a side is its 26 counts.
"""

from functools import lru_cache
from typing import NamedTuple

from game.ai.weights import PINNED

FEATURE_SCALE = 1 / 32  # Each feature is a byte; the net sees it times this.
REMEMBERED = 1 << 12  # A search meets the same half of a board again and again.


class Survey(NamedTuple):
    """Where one side stands."""

    occupied: int  # By a checker that is not pinned. The bar is left out.
    made: int
    pinned: int
    targets: int  # Its lone checkers, in the enemy's numbering.
    walls: int  # Its made points, in the enemy's numbering.
    pips: int
    rear: int  # The point of its last checker.
    anchor: int  # How far its front anchor has come.


def _rolls_that_get_through(walls: int) -> int:
    """Of 36 rolls, how many take a checker both dice forward. Bit 12 - n of `walls` closes the point n pips ahead."""
    free = [not walls >> (12 - pips) & 1 for pips in range(13)]
    return sum((free[a] or free[b]) and free[a + b] for a in range(1, 7) for b in range(1, 7))


ESCAPES = bytes(_rolls_that_get_through(walls) for walls in range(1 << 12))


@lru_cache(REMEMBERED)
def survey(side: bytes) -> Survey:
    occupied = made = pinned = targets = walls = pips = rear = anchor = 0
    for point in range(1, 25):
        count = side[point]
        if count == PINNED:
            rear = point
            pips += point
            pinned |= 1 << point
        elif count:
            rear = point
            pips += count * point
            occupied |= 1 << point
            if count == 1:
                targets |= 1 << (25 - point)
            else:
                made |= 1 << point
                walls |= 1 << (25 - point)
    if side[25]:
        rear = 25
        pips += 25 * side[25]
    for point in range(24, 17, -1):
        if made >> point & 1:
            anchor = 26 - point
    return Survey(occupied, made, pinned, targets, walls, pips, rear, anchor)


@lru_cache(REMEMBERED)
def shots(occupied: int, on_bar: int, targets: int, walls: int) -> tuple[int, int, int, int]:
    """Of 36 rolls, how many hit: at all, two checkers, outside the hitter's home, and deep in the enemy's half."""
    hits = twice = outside = deep = 0
    if not targets:
        return hits, twice, outside, deep
    free = ~walls
    movers = 1 << 25 if on_bar else occupied
    for high in range(1, 7):
        by_high = movers >> high & free
        for low in range(1, high + 1):
            if low == high:
                ways = 1
                reached = by_high
                if by_high:
                    for _ in range(4 - max(on_bar, 1)):
                        reached |= (reached | occupied) >> high & free
            else:
                ways = 2
                by_low = movers >> low & free
                reached = by_high | by_low
                if on_bar < 2:
                    if by_high:
                        reached |= (by_high | occupied) >> low
                    if by_low:
                        reached |= (by_low | occupied) >> high
            hit = reached & targets
            if hit:
                hits += ways
                if hit & (hit - 1):
                    twice += ways
                if hit >= 1 << 7:
                    outside += ways
                    if hit >= 1 << 16:
                        deep += ways
    return hits, twice, outside, deep


@lru_cache(REMEMBERED)
def confinement(walls: int, rear: int) -> tuple[int, int, int, int]:
    """Rolls that stop the rear checker where it is, at the worst spot ahead, and if hit; and the longest prime."""
    ahead = anywhere = 36
    for point in range(14, 26):
        escapes = ESCAPES[walls >> (point - 12) & 0xFFF]
        if escapes < anywhere:
            anywhere = escapes
        if point == rear:
            ahead = anywhere
    here = ESCAPES[(walls >> (rear - 12) if rear > 12 else walls << (12 - rear)) & 0xFFF]
    prime = 0
    while walls:
        walls &= walls >> 1
        prime += 1
    return 36 - here, 36 - ahead, 36 - anywhere, 8 * prime


@lru_cache(REMEMBERED)
def pips_to_pass(side: bytes, last_enemy: int) -> int:
    pips = 0
    for point in range(last_enemy + 1, 26):
        pips += side[point] % PINNED * (point - last_enemy)
    return min(pips >> 1, 255)


@lru_cache(REMEMBERED)
def stuck_dice(outside: int, walls: int) -> int:
    """How many numbers no checker outside home can play."""
    stuck = 0
    for die in range(1, 7):
        if outside and not outside >> die & ~walls:
            stuck += 16
    return stuck


def prospects(side: bytes, own: Survey, enemy: Survey) -> tuple[int, ...]:
    """Fifteen facts about what one side can do next, and what stands in its way."""
    occupied, _, pinned, _, _, _, rear, anchor = own
    targets, walls, on_bar = enemy.targets & (1 << rear) - 1 & ~pinned, enemy.walls | pinned, side[25]
    dances = (walls >> 19 & 63).bit_count() ** 2
    facts = (
        2 * rear, 4 * anchor, pips_to_pass(side, 25 - enemy.rear), stuck_dice(occupied >> 7 << 7, walls),
        8 * targets.bit_count(), dances, dances if on_bar else 0,
    )  # fmt: skip
    return shots(occupied, on_bar, targets, walls) + confinement(walls, rear) + facts


def race_lead(pips: int, their_pips: int) -> int:
    """A lead is worth more the shorter the race; being on roll is worth four pips to them."""
    return max(0, min(int(64.5 + 12 * (their_pips - pips - 4) / (their_pips + pips + 1) ** 0.5), 128))


def features(mine: bytes, theirs: bytes) -> tuple[int, ...]:
    """For the position after my play."""
    me, them = survey(mine), survey(theirs)
    contact = 32 if me.rear + them.rear > 25 else 0
    return prospects(mine, me, them) + prospects(theirs, them, me) + (race_lead(me.pips, them.pips), contact)
