"""Compiled play generation. A board is 52 counts: the mover's 26, then the other side's."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from game.ai.one_way import FIRST_QUARTER, SECOND_HALF, makes_block, path_ahead, shutting_row
from game.ai.weights import BOARD_SIZE, PINNED, SIDE_SIZE
from game.rules import BAR, CHECKERS, HEAD, HOME
from tools.train.compiled import compile_calls_to, compiled, inlined

ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
ROLL_CHANCES = np.array([(1 if high == low else 2) / 36 for high, low in ROLLS], np.float32)

_MOST_PLAYS = 1 << 14  # More than any roll's steps can reach, part-played boards included.
_THEIR_BAR = BOARD_SIZE - 1
# A scratch board is nine words: its counts, a mask of the mover's points, and a key that tells it from others.
_WORDS, _HELD, _KEY = 9, 7, 8
_CODES = np.random.default_rng(0).integers(2**60, size=BOARD_SIZE + 8)  # For each slot, then for each die.

compile_calls_to(makes_block, path_ahead, shutting_row)


class Rules(NamedTuple):
    """What a game changes in the standard moves, in a form that can be compiled."""

    pins: bool = False
    long_nardy: bool = False
    fevga: bool = False


@inlined
def _may_leave_head(scratch: ndarray, parent: int, held: int, cramped: bool, rules: Rules) -> bool:
    if rules.long_nardy:
        return bool(scratch[parent, HEAD] == scratch[0, HEAD] or (cramped and scratch[parent, HEAD] == CHECKERS - 1))
    return bool(not rules.fevga or scratch[parent, HEAD] == CHECKERS or held & (SECOND_HALF | 1))


@compiled
def _step_all(
    words: ndarray, seen: ndarray, begin: int, end: int, die: int, cramped: bool, rules: Rules, size: int
) -> int:
    """Appends to words[:size] every step by `die` from words[begin:end], but for those that `seen` remembers."""
    scratch = words.view(np.uint8)
    one_way = rules.long_nardy or rules.fevga
    ahead = path_ahead(scratch[0, SIDE_SIZE:]) if rules.long_nardy else 0
    for parent in range(begin, end):
        rear, held = BAR, words[parent, _HELD]
        while rear and not scratch[parent, rear]:
            rear -= 1
        may_bear_off = rear <= HOME
        if rules.pins and may_bear_off:
            for point in range(1, HOME + 1):
                may_bear_off &= scratch[parent, point] != PINNED
        for source in range(rear, HEAD if rear == BAR else 0, -1):
            count = scratch[parent, source]
            if count in (0, PINNED) or (source == HEAD and not _may_leave_head(scratch, parent, held, cramped, rules)):
                continue
            target = max(source - die, 0)
            their_slot = SIDE_SIZE + (target + 11) % 24 + 1 if one_way else _THEIR_BAR - target
            enemies = scratch[parent, their_slot] if target else 0
            if target:
                if (1 if one_way else 2) <= enemies < PINNED or scratch[parent, target] == PINNED:
                    continue
            elif not may_bear_off or source not in (die, rear):
                continue
            now_held = (held ^ 1 << source if count == 1 else held) | 1 << target
            if ahead and makes_block(now_held, now_held & ~held, ahead):
                continue
            hits = enemies == 1 and not rules.pins
            key = words[parent, _KEY] + _CODES[target] - _CODES[source] + _CODES[BOARD_SIZE + die]
            key += _CODES[their_slot] if hits else 0
            if seen[key & _MOST_PLAYS - 1] == key:
                continue
            for word in range(_HELD):
                words[size, word] = words[parent, word]
            words[size, _HELD] = now_held
            words[size, _KEY] = seen[key & _MOST_PLAYS - 1] = key
            scratch[size, source] -= 1
            scratch[size, target] += 1
            if hits:
                scratch[size, their_slot] = 0
                scratch[size, _THEIR_BAR] += 1
            elif rules.pins:
                if enemies == 1:
                    scratch[size, their_slot] = PINNED
                if count == 1 and scratch[size, _THEIR_BAR - source] == PINNED:
                    scratch[size, _THEIR_BAR - source] = 1
            size += 1
    return size


@compiled
def _play_roll(words: ndarray, seen: ndarray, high: int, low: int, at_start: bool, rules: Rules, ends: ndarray) -> None:
    """Fills `words` with five groups of boards, each making better use of the dice than the last; see `ends`."""
    ends[0], ends[1] = 0, 1
    if high == low:
        cramped = at_start and high in (3, 4, 6)
        for group in range(1, 5):
            ends[group + 1] = _step_all(words, seen, ends[group - 1], ends[group], high, cramped, rules, ends[group])
    else:
        cramped = high == low
        ends[2] = _step_all(words, seen, ends[0], ends[1], low, cramped, rules, ends[1])
        ends[3] = ends[4] = _step_all(words, seen, ends[0], ends[1], high, cramped, rules, ends[2])
        size = _step_all(words, seen, ends[1], ends[2], high, cramped, rules, ends[3])
        ends[5] = _step_all(words, seen, ends[2], ends[3], low, cramped, rules, size)


@compiled
def all_plays(boards: ndarray, rules: Rules, plays: ndarray, starts: ndarray) -> int:
    """Writes the results of all 21 rolls from each board; those of board b and roll r begin at starts[21 * b + r].

    Now and then a result comes twice, which does no harm.
    """
    words, seen = np.zeros((_MOST_PLAYS, _WORDS), np.int64), np.zeros(_MOST_PLAYS, np.int64)
    scratch, ends = words.view(np.uint8), np.zeros(6, np.int64)
    size = 0
    for board in range(len(boards)):
        words[0, _HELD] = 0
        for slot in range(BOARD_SIZE):
            scratch[0, slot] = boards[board, slot]
            if slot < SIDE_SIZE and boards[board, slot]:
                words[0, _HELD] |= 1 << slot
        quarter, shutting = (FIRST_QUARTER, shutting_row(boards[board, SIDE_SIZE:])) if rules.fevga else (0, 0)
        for roll in range(len(ROLLS)):
            high, low = ROLLS[roll]
            first = starts[board * len(ROLLS) + roll] = size
            words[0, _KEY] += _CODES[-1]
            _play_roll(words, seen, high, low, boards[board, HEAD] == CHECKERS, rules, ends)
            if size + ends[5] > len(plays):
                raise OverflowError("too many plays for the buffer")
            for one, other in ((quarter, shutting), (quarter, 0), (0, 0)):  # A ban that cannot be obeyed lapses.
                for group in range(4, -1, -1):
                    if size == first:
                        for found in range(ends[group], ends[group + 1]):
                            free = ~words[found, _HELD]
                            if (not one or one & free) and (not other or other & free):
                                for slot in range(BOARD_SIZE):
                                    plays[size, slot] = scratch[found, slot]
                                size += 1
    starts[len(boards) * len(ROLLS)] = size
    return size


def flipped(boards: ndarray) -> ndarray:
    return np.concatenate((boards[:, SIDE_SIZE:BOARD_SIZE], boards[:, :SIDE_SIZE]), axis=1)
