"""Computes game/ai/data/bearoff.table: `python -m tools.bearoff`, about a minute."""

from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from game.ai.bearoff import CERTAIN, HOMES, index_of, packed, steps_from
from game.rules import CHECKERS, HOME, ROLLS

_MOST_ROLLS = 20  # Needing more is rarer than the table can show.
_EMPTY = bytes(HOME + 1)
_steps = cache(steps_from)


@cache
def _best(home: bytes, dice: tuple[int, ...]) -> tuple[float, bytes]:
    """The fewest rolls still expected after playing these dice in this order, and the home that gives it."""
    if not dice:
        return solved(home)[0], home
    return min(_best(after, dice[1:]) for after in _steps(home, dice[0]))


@cache
def solved(home: bytes) -> tuple[float, list[float]]:
    """The expected rolls, and the chances of being done within 0, 1, 2... rolls."""
    if home == _EMPTY:
        return 0.0, [1.0] * (_MOST_ROLLS + 1)
    mean, later = 1.0, [0.0] * _MOST_ROLLS
    for roll in ROLLS:
        rolls_left, after = min(_best(home, roll.dice), _best(home, roll.dice[::-1]))
        chance = roll.ways / 36
        mean += chance * rolls_left
        later = [total + chance * done for total, done in zip(later, solved(after)[1], strict=False)]
    return mean, [0.0, *later]


def main() -> None:
    columns = [[0] * HOMES for _ in range(_MOST_ROLLS)]
    for points in combinations_with_replacement(range(HOME + 1), CHECKERS):
        home = bytes([0, *map(points.count, range(1, HOME + 1))])
        index = index_of(home)
        for column, chance in zip(columns, solved(home)[1][1:], strict=True):
            column[index] = round(CERTAIN * chance)
    needed = [column for column in columns if min(column) < CERTAIN] + [[CERTAIN] * HOMES]
    (Path(__file__).parents[1] / "game/ai/data/bearoff.table").write_bytes(packed(needed))


if __name__ == "__main__":
    main()
