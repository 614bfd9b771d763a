"""The plays of many rolls at once.

A GPU has no recursion and no sets, so a turn is nested loops, ordered so that few plays come twice. Each function
writes its plays from place `at` on, and returns the next free place.
"""

from functools import cache
from itertools import permutations

import numpy as np
import torch
from torch import Tensor

from game.ai.one_way import FIRST_QUARTER
from game.rules import BAR, ROLLS
from tools.train.boards import WORDS, highest, points_with, sides_of, store
from tools.train.compiler import Array, Kernel, compiled
from tools.train.device import DEVICE, empty
from tools.train.steps import (
    Limits,
    Rules,
    State,
    has_bans,
    is_legal,
    legal_starts,
    limits_of,
    open_starts,
    shutting_row,
    stepped,
)

_HIGH, _LOW = np.array([roll.high for roll in ROLLS]), np.array([roll.low for roll in ROLLS])
_ORDERS = np.array(list(permutations(range(4))))
_NO_STEP = 0  # As a start: a step that is left unplayed.

# Two rows of points, of which a turn may not end with either held in full. An empty row bans nothing.
Rows = tuple[int, int]


@compiled
def _put(state: State, rows: Rows, plays: Array, at: int) -> int:
    for row in rows:
        if row and state.movable & row == row:
            return at
    if at < len(plays):
        store(plays, at, state.mine, state.theirs)
    return at + 1


@compiled
def _take(state: State, limits: Limits, starts: int, die: int) -> tuple[State, int, int]:
    """Plays from the rearmost of the starts. Returns the new state, that start, and the other starts."""
    start = highest(starts)
    return state if start == _NO_STEP else stepped(state, limits, start, die), start, starts ^ 1 << start


@compiled
def _following(state: State, limits: Limits, die: int, last: int, is_wanted: bool) -> int:
    """The starts for a double's next step. None is behind the last, which leaves out other orders of the same steps."""
    return open_starts(state, limits, die) & (2 << last) - 1 if is_wanted else 1 << _NO_STEP


@compiled
def _has_legal_order(before: State, limits: Limits, starts: tuple[int, int, int, int], die: int) -> bool:
    """A ban may forbid a double's steps in one order, and allow them in another."""
    for order in range(len(_ORDERS)):
        state = before
        for place in range(4):
            start = starts[_ORDERS[order, place]]
            if start == _NO_STEP:
                continue
            if not is_legal(state, limits, start, die):
                break
            state = stepped(state, limits, start, die)
        else:
            return True
    return False


@compiled
def _one_die(before: State, limits: Limits, rows: Rows, die: int, steps: int, plays: Array, at: int) -> int:
    """The plays of exactly so many steps by one die."""
    firsts = _following(before, limits, die, BAR, steps > 0)
    while firsts:
        one, first, firsts = _take(before, limits, firsts, die)
        seconds = _following(one, limits, die, first, steps > 1)
        while seconds:
            two, second, seconds = _take(one, limits, seconds, die)
            thirds = _following(two, limits, die, second, steps > 2)
            while thirds:
                three, third, thirds = _take(two, limits, thirds, die)
                fourths = _following(three, limits, die, third, steps > 3)
                while fourths:
                    four, fourth, fourths = _take(three, limits, fourths, die)
                    if not has_bans(limits) or _has_legal_order(before, limits, (first, second, third, fourth), die):
                        at = _put(four, rows, plays, at)
    return at


@compiled
def _both_dice(before: State, limits: Limits, rows: Rows, high: int, low: int, plays: Array, at: int) -> int:
    for first_die, second_die in ((high, low), (low, high)):
        firsts = legal_starts(before, limits, first_die)
        while firsts:
            one, first, firsts = _take(before, limits, firsts, first_die)
            seconds = legal_starts(one, limits, second_die)
            while seconds:
                two, second, seconds = _take(one, limits, seconds, second_die)
                came_high_first = (
                    first_die == low
                    and is_legal(before, limits, second, high)
                    and is_legal(stepped(before, limits, second, high), limits, first, low)
                )
                if not came_high_first:
                    at = _put(two, rows, plays, at)
    return at


@compiled
def _best_use(before: State, limits: Limits, rows: Rows, high: int, low: int, plays: Array, at: int) -> int:
    """As many dice as possible, and else the higher; the board itself if the turn passes."""
    end = at if high == low else _both_dice(before, limits, rows, high, low, plays, at)
    for steps in range(4 if high == low else 1, -1, -1):
        if end == at:
            end = _one_die(before, limits, rows, high, steps, plays, at)
        if end == at and high != low:
            end = _one_die(before, limits, rows, low, steps, plays, at)
    return end


@cache
def listing_kernel(rules: Rules) -> Kernel:
    def list_plays(index: int, boards: Array, rolls: Array, spans: Array, plays: Array) -> None:
        theirs, mine = sides_of(boards, index % len(boards))
        high, low, start = _HIGH[rolls[index]], _LOW[rolls[index]], spans[index, 0]
        before, limits = (
            State(mine, theirs, points_with(mine, 1) & ~mine.pinned),
            limits_of(mine, theirs, high, low, rules),
        )
        quarter, shutting = (FIRST_QUARTER, shutting_row(theirs)) if rules.fevga else (0, 0)
        for kept in range(2, -1, -1):  # A ban that cannot be obeyed lapses, the last first.
            rows = (quarter if kept > 0 else 0, shutting if kept > 1 else 0)
            spans[index, 1] = end = _best_use(before, limits, rows, high, low, plays, start)
            if end > start:
                break

    return Kernel(list_plays)


def plays_of(boards: Tensor, rolls: Tensor, rules: Rules) -> tuple[Tensor, Tensor]:
    """The boards that the rolls lead to, and [roll, 2]: where each roll's start and end among them.

    A roll is its place in ROLLS, and roll i is thrown at board i modulo the boards.
    """
    list_plays = listing_kernel(rules)
    # A first pass, which starts past the end of its room, only counts.
    spans = torch.ones(len(rolls), 2, dtype=torch.int64, device=DEVICE)
    list_plays(len(rolls), boards, rolls, spans, empty(1, WORDS))
    counts = spans[:, 1] - 1
    ends = counts.cumsum(0)
    spans[:, 0] = ends - counts
    plays = empty(int(ends[-1]), WORDS)
    list_plays(len(rolls), boards, rolls, spans, plays)
    return plays, spans
