"""Positions as the nets and the search take them: 52 bytes, the mover's 26 counts and then the other side's."""

from functools import lru_cache

from game.ai.features import REMEMBERED
from game.ai.weights import PINNED, SIDE_SIZE
from game.rules import Position


def board_of(position: Position) -> bytes:
    board = bytearray(position.mine + position.theirs)
    for point in position.my_pinned:
        board[point] = PINNED
    for point in position.their_pinned:
        board[SIDE_SIZE + point] = PINNED
    return bytes(board)


def unpinned(side: bytes) -> bytes:
    return side.replace(bytes([PINNED]), b"\1")


@lru_cache(REMEMBERED)
def _counts_and_pins(side: bytes) -> tuple[bytes, frozenset[int]]:
    return unpinned(side), frozenset(point for point, count in enumerate(side) if count == PINNED)


def position_of(board: bytes) -> Position:
    if PINNED not in board:
        return Position(board[:SIDE_SIZE], board[SIDE_SIZE:])
    (mine, my_pinned), (theirs, their_pinned) = _counts_and_pins(board[:SIDE_SIZE]), _counts_and_pins(board[SIDE_SIZE:])
    return Position(mine, theirs, my_pinned, their_pinned)


def turned(board: bytes) -> bytes:
    """The same board from the other side."""
    return board[SIDE_SIZE:] + board[:SIDE_SIZE]
