"""A board as most programs store it: the other side's bar, points 1 to 24 with that side negative, and our bar."""

from collections.abc import Sequence

from game.rules import BAR, POINTS, Position, opposite, side


def read_signed_board(counts: Sequence[int], checkers: int) -> Position:
    mine = {point: counts[point] for point in POINTS if counts[point] > 0} | {BAR: abs(counts[BAR])}
    theirs = {opposite(point): -counts[point] for point in POINTS if counts[point] < 0} | {BAR: abs(counts[0])}
    return Position(side(mine, checkers), side(theirs, checkers))


def signed_board(position: Position) -> list[int]:
    points = [position.mine[point] - position.theirs[opposite(point)] for point in POINTS]
    return [-position.theirs[BAR], *points, position.mine[BAR]]
