"""Positions as the nets and the search take them: 52 bytes, the mover's 26 counts and then the other side's."""

from game.ai.weights import PINNED, SIDE_SIZE
from game.rules import Position


def board_of(position: Position) -> bytes:
    board = bytearray(position.mine + position.theirs)
    for point in position.my_pinned:
        board[point] = PINNED
    for point in position.their_pinned:
        board[SIDE_SIZE + point] = PINNED
    return bytes(board)


def position_of(board: bytes) -> Position:
    if PINNED not in board:
        return Position(board[:SIDE_SIZE], board[SIDE_SIZE:])
    counts = board.replace(bytes([PINNED]), b"\1")
    pins = [slot for slot, count in enumerate(board) if count == PINNED]
    return Position(
        counts[:SIDE_SIZE],
        counts[SIDE_SIZE:],
        frozenset(slot for slot in pins if slot < SIDE_SIZE),
        frozenset(slot - SIDE_SIZE for slot in pins if slot >= SIDE_SIZE),
    )


def turned(board: bytes) -> bytes:
    """The same board from the other side."""
    return board[SIDE_SIZE:] + board[:SIDE_SIZE]
