"""Where the next roll can take one side's checkers. In blocking games that matters more than who leads the race.

As in features.py, the trainer compiles these very functions, and a set of points is a bit mask.
"""

from functools import lru_cache

from game.ai.features import REMEMBERED

ALL_POINTS = (1 << 25) - 2
_FACES, _TWO_DICE = 0x7E, 0x1FFE  # Distances of 1 to 6, and of 1 to 12.
_PLENTY = 8


@lru_cache(4 * REMEMBERED)
def rolls_onto(checkers: int, walls: int) -> int:
    """Of 36 rolls, how many reach a point in one or two steps. Bit n stands for the point n pips behind it."""
    rolls = 0
    for die in range(1, 7):
        by_both = checkers >> die & ~walls if walls >> die & 1 else checkers >> die
        rolls += 6 if checkers >> die & 1 else ((checkers | by_both) & _FACES).bit_count()
    return rolls


@lru_cache(REMEMBERED)
def landings(checkers: int, walls: int, wanted: int) -> list[int]:
    """For each point, the rolls that reach it if it is a wanted one."""
    return [
        rolls_onto(checkers >> point & _TWO_DICE, walls >> point & _FACES) if wanted >> point & 1 else 0
        for point in range(1, 25)
    ]


def _steps_by(die: int, one: int, two: int, free: int) -> int:
    steps, first, second = 0, one >> die & free, two >> die & free
    while first and steps < _PLENTY:
        steps += first.bit_count() + second.bit_count()
        first, second = first >> die & free, second >> die & free
    return min(steps, _PLENTY)


@lru_cache(REMEMBERED)
def steps_open(one: int, two: int, free: int) -> list[int]:
    """For each die, how often it can be played by the checkers on `one`, and by a second one on `two`."""
    return [8 * _steps_by(die, one, two, free) for die in range(1, 7)]


@lru_cache(REMEMBERED)
def awkward_rolls(one: int, two: int, free: int, safe: int) -> int:
    """Of the 30 rolls that are no doubles, how many those checkers cannot play in full and end on safe points."""
    awkward = 0
    for high in range(2, 7):
        by_high = one & safe << high
        for low in range(1, high):
            by_low = one & safe << low
            apart = by_high and by_low and (by_high != by_low or by_low & (by_low - 1 | two))
            if not apart and not one & safe << high + low & (free << high | free << low):
                awkward += 2
    return awkward
