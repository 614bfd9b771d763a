"""How each game ends, compiled. A test takes the side that has just moved and the other, and gives an outcome."""

from collections.abc import Callable
from functools import cache

from torch import Tensor

from game.rules import BAR, HOME, OFF
from game.rules.endings import MOTHER
from tools.train.boards import Side, count_on, points_with, sides_of
from tools.train.compiler import Array, Kernel, compiled
from tools.train.device import empty

# For the side that has just moved. The first six are in the order of a net's outputs.
WIN, MARS, KOKS, LOSS, MARS_LOST, KOKS_LOST, DRAW, GOING_ON = range(8)

Ending = Callable[[Side, Side], int]


@compiled
def _is_all_off(side: Side) -> bool:
    return side.low == count_on(side, OFF) and side.high == 0


@compiled
def single(mine: Side, theirs: Side) -> int:
    return WIN if _is_all_off(mine) else GOING_ON


@compiled
def with_mars(mine: Side, theirs: Side) -> int:
    if not _is_all_off(mine):
        return GOING_ON
    return WIN if count_on(theirs, OFF) else MARS


@compiled
def with_koks(mine: Side, theirs: Side) -> int:
    outcome = with_mars(mine, theirs)
    return KOKS if outcome == MARS and points_with(theirs, 1) >> BAR - HOME else outcome


@compiled
def first_hit(mine: Side, theirs: Side) -> int:
    return WIN if count_on(theirs, BAR) else single(mine, theirs)


@compiled
def giveaway(mine: Side, theirs: Side) -> int:
    return LOSS if _is_all_off(mine) else GOING_ON


@compiled
def mother_pinned(mine: Side, theirs: Side) -> int:
    mine_pinned, theirs_pinned = mine.pinned >> MOTHER & 1, theirs.pinned >> MOTHER & 1
    if mine_pinned and theirs_pinned:
        return DRAW
    if theirs_pinned and not count_on(mine, MOTHER):
        return MARS
    if mine_pinned and not count_on(theirs, MOTHER):
        return MARS_LOST
    return with_mars(mine, theirs)


@cache
def ending_kernel(ending: Ending) -> Kernel:
    def judge(index: int, boards: Array, outcomes: Array) -> None:
        outcomes[index] = ending(*sides_of(boards, index))

    return Kernel(judge)


def outcomes_of(boards: Tensor, ending: Ending) -> Tensor:
    outcomes = empty(len(boards))
    ending_kernel(ending)(len(boards), boards, outcomes)
    return outcomes
