"""Compiled play generation. A board is 52 counts: the mover's 26, then the other side's."""

import numpy as np
from numpy import ndarray

from game.ai.weights import BOARD_SIZE, PINNED, SIDE_SIZE
from tools.train.compiled import compiled, inlined

ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
ROLL_CHANCES = np.array([(1 if high == low else 2) / 36 for high, low in ROLLS], np.float32)
MOST_PLAYS = 8192  # More than any roll's steps can reach, part-played boards included.

_BAR, _THEIR_BAR = 25, 51
_STRIDE = 64  # A scratch board is padded, to be copied as eight words.
_LAST_SOURCE = BOARD_SIZE  # The padding remembers where the latest step began.


@inlined
def _step_all(scratch: ndarray, words: ndarray, begin: int, end: int, die: int, pins: bool, size: int) -> int:
    """Appends every step by `die` from scratch[begin:end]. Rear checkers go first, which cuts out most repeats."""
    for parent in range(begin, end):
        rear = _BAR
        while rear and not scratch[parent, rear]:
            rear -= 1
        may_bear_off = rear <= 6
        if pins and may_bear_off:
            for point in range(1, 7):
                may_bear_off &= scratch[parent, point] != PINNED
        lowest = _BAR if rear == _BAR else 1
        for source in range(min(rear, scratch[parent, _LAST_SOURCE]), lowest - 1, -1):
            count = scratch[parent, source]
            if count in (0, PINNED):
                continue
            target = max(source - die, 0)
            enemies = scratch[parent, _THEIR_BAR - target] if target else 0
            if target:
                if 2 <= enemies < PINNED or scratch[parent, target] == PINNED:
                    continue
            elif not may_bear_off or source not in (die, rear):
                continue
            for word in range(_STRIDE // 8):
                words[size, word] = words[parent, word]
            scratch[size, _LAST_SOURCE] = source
            scratch[size, source] -= 1
            scratch[size, target] += 1
            if pins:
                if enemies == 1:
                    scratch[size, _THEIR_BAR - target] = PINNED
                if count == 1 and scratch[size, _THEIR_BAR - source] == PINNED:
                    scratch[size, _THEIR_BAR - source] = 1
            elif enemies:
                scratch[size, _THEIR_BAR - target] = 0
                scratch[size, _THEIR_BAR] += 1
            size += 1
    return size


@inlined
def _play_roll(scratch: ndarray, words: ndarray, high: int, low: int, pins: bool) -> tuple[int, int]:
    """The span of `scratch` that holds the whole plays from scratch[0]; that board itself if the turn passes."""
    if high == low:
        begin, end = 0, 1
        for _ in range(4):
            size = _step_all(scratch, words, begin, end, high, pins, end)
            if size == end:
                break
            begin, end = end, size
        return begin, end
    after_high = _step_all(scratch, words, 0, 1, high, pins, 1)
    after_low = _step_all(scratch, words, 0, 1, low, pins, after_high)
    size = _step_all(scratch, words, 1, after_high, low, pins, after_low)
    size = _step_all(scratch, words, after_high, after_low, high, pins, size)
    if size > after_low:
        return after_low, size
    if after_high > 1:
        return 1, after_high
    return (1, after_low) if after_low > 1 else (0, 1)


@compiled
def all_plays(boards: ndarray, pins: bool, plays: ndarray, starts: ndarray) -> int:
    """Writes the results of all 21 rolls from each board; those of board b and roll r begin at starts[21 * b + r]."""
    scratch = np.zeros((MOST_PLAYS, _STRIDE), np.uint8)
    words = scratch.view(np.int64)
    keys = np.empty(MOST_PLAYS, np.int64)
    size = 0
    for board in range(len(boards)):
        for slot in range(BOARD_SIZE):
            scratch[0, slot] = boards[board, slot]
        scratch[0, _LAST_SOURCE] = _BAR
        for roll in range(len(ROLLS)):
            high, low = ROLLS[roll]
            first = starts[board * len(ROLLS) + roll] = size
            begin, end = _play_roll(scratch, words, high, low, pins)
            if size + end - begin > len(plays):
                raise OverflowError("too many plays for the buffer")
            for found in range(begin, end):
                repeated = False
                if high != low:
                    scratch[found, _LAST_SOURCE] = _BAR
                    key = 0
                    for word in range(_STRIDE // 8):
                        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + words[found, word]
                    keys[size - first] = key
                    for earlier in range(size - first):
                        repeated |= keys[earlier] == key
                if not repeated:
                    for slot in range(BOARD_SIZE):
                        plays[size, slot] = scratch[found, slot]
                    size += 1
    starts[len(boards) * len(ROLLS)] = size
    return size


def flipped(boards: ndarray) -> ndarray:
    return np.concatenate((boards[:, SIDE_SIZE:BOARD_SIZE], boards[:, :SIDE_SIZE]), axis=1)
