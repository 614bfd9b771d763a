"""Boards packed into six words each, which a GPU keeps in registers: the side that has just moved, then the other."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Tensor

from game.ai.boards import board_of
from game.ai.weights import BOARD_SIZE, PINNED, SIDE_SIZE
from game.rules import Position
from tools.train.compiler import Array, Kernel, compiled
from tools.train.device import DEVICE, empty, indexes

WORDS = 6
_COUNTS_A_WORD = 13


class Side(NamedTuple):
    """A count takes four bits. A set of points is a mask, with bit p for point p."""

    low: int  # The checkers that are off, and those on points 1 to 12.
    high: int  # Those on points 13 to 24, and on the bar.
    pinned: int  # The points on which its one checker is pinned.


@compiled
def sides_of(boards: Array, index: int) -> tuple[Side, Side]:
    words = boards[index]
    return Side(words[0], words[1], words[2]), Side(words[3], words[4], words[5])


@compiled
def store(boards: Array, index: int, mine: Side, theirs: Side) -> None:
    boards[index, 0], boards[index, 1], boards[index, 2] = mine
    boards[index, 3], boards[index, 4], boards[index, 5] = theirs


@compiled
def count_on(side: Side, point: int) -> int:
    return (side.low >> 4 * point if point < _COUNTS_A_WORD else side.high >> 4 * (point - _COUNTS_A_WORD)) & 15


@compiled
def added(side: Side, point: int, checkers: int) -> Side:
    if point < _COUNTS_A_WORD:
        return Side(side.low + (checkers << 4 * point), side.high, side.pinned)
    return Side(side.low, side.high + (checkers << 4 * (point - _COUNTS_A_WORD)), side.pinned)


@compiled
def points_with(side: Side, least: int) -> int:
    """The points that have so many checkers or more, the bar among them."""
    points = 0
    for point in range(1, SIDE_SIZE):
        if count_on(side, point) >= least:
            points |= 1 << point
    return points


@compiled
def highest(points: int) -> int:
    point = 0
    for shift in (16, 8, 4, 2, 1):
        if points >> (point + shift):
            point += shift
    return point


def packed(positions: Iterable[Position]) -> Tensor:
    """`mine` is the side that has just moved."""
    counts = torch.frombuffer(bytearray().join(map(board_of, positions)), dtype=torch.uint8)
    sides = counts.to(DEVICE).view(-1, SIDE_SIZE).long()
    is_pinned = sides == PINNED
    words = (sides.masked_fill(is_pinned, 1).view(-1, 2, _COUNTS_A_WORD) << 4 * indexes(_COUNTS_A_WORD)).sum(2)
    pins = (is_pinned.long() << indexes(SIDE_SIZE)).sum(1, keepdim=True)
    return torch.cat((words, pins), 1).view(-1, WORDS)


@Kernel
def _look_up_counts(index: int, boards: Array, table: Array, out: Array) -> None:
    board, slot = index // BOARD_SIZE, index % BOARD_SIZE
    first, point = 3 * (slot // SIDE_SIZE), slot % SIDE_SIZE
    side = Side(boards[board, first], boards[board, first + 1], boards[board, first + 2])
    out[index] = table[PINNED if side.pinned >> point & 1 else count_on(side, point)]


def look_up_counts(boards: Tensor, table: Tensor) -> Tensor:
    """[board, slot]: the table's entry for each of the player's 52 counts."""
    out = empty(len(boards) * BOARD_SIZE, dtype=table.dtype)
    _look_up_counts(len(out), boards, table, out)
    return out.view(-1, BOARD_SIZE)


def counts_of(boards: Tensor) -> Tensor:
    """The boards as the player has them."""
    return look_up_counts(boards, torch.arange(PINNED + 1, dtype=torch.uint8, device=DEVICE))


@Kernel
def _copy_rows(index: int, table: Array, places: Array, out: Array) -> None:
    row, column = index // table.shape[1], index % table.shape[1]
    out[row, column] = table[places[row], column]


def rows_at(table: Tensor, places: Tensor) -> Tensor:
    """`table[places]`, which PyTorch is slow at for short rows."""
    words = table.view(torch.int64)
    out = empty(places.numel(), words.shape[1])
    _copy_rows(out.numel(), words, places.contiguous().flatten(), out)
    return out.view(table.dtype).view(*places.shape, -1)
