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
