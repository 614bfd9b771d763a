"""One checker moved by one die, compiled. The rule book in game/rules says the same at length, and a test compares."""

from typing import NamedTuple

from game.ai import one_way
from game.rules import BAR, CHECKERS, HEAD, HOME, OFF
from game.rules.position import HALF, PRIME
from tools.train.boards import Side, added, count_on, highest, points_with
from tools.train.compiler import compiled
from tools.train.player_code import compiled_copy

across, makes_block = compiled_copy(one_way.across), compiled_copy(one_way.makes_block)


class Rules(NamedTuple):
    """What a game changes in the standard moves."""

    pins: bool = False
    long_nardy: bool = False
    fevga: bool = False


class State(NamedTuple):
    """A board part of the way through a turn."""

    mine: Side
    theirs: Side
    movable: int  # The points that have a checker of mine that is not pinned.


class Limits(NamedTuple):
    """What holds for a whole turn."""

    rules: Rules
    walls: int  # The points that are closed to me.
    must_stay: int  # Long nardy: so many checkers may not leave the head.
    ahead: int  # Long nardy: the points, by their numbers, that none of their checkers has reached.


@compiled
def limits_of(mine: Side, theirs: Side, high: int, low: int, rules: Rules) -> Limits:
    if not (rules.long_nardy or rules.fevga):
        walls = mine.pinned
        for point in range(1, BAR):
            if count_on(theirs, point) > 1:
                walls |= 1 << BAR - point
        return Limits(rules, walls, 0, 0)
    held, on_head = points_with(theirs, 1), count_on(mine, HEAD)
    is_cramped_start = on_head == CHECKERS and high == low and high in (3, 4, 6)
    ahead = 0 if count_on(theirs, OFF) else (held & -held) - 2
    return Limits(rules, across(held), on_head - (2 if is_cramped_start else 1), ahead)


@compiled
def open_starts(state: State, limits: Limits, die: int) -> int:
    """The points from which the die could be played, were there no bans."""
    movable, blocked = state.movable, limits.walls << die
    if movable >> BAR:
        return 1 << BAR & ~blocked
    starts = movable & ~blocked & ~((2 << die) - 1)
    if 0 < movable < 2 << HOME and not state.mine.pinned:
        starts |= movable & 1 << min(die, highest(movable))
    return starts


@compiled
def stepped(state: State, limits: Limits, start: int, die: int) -> State:
    end, theirs = max(start - die, OFF), state.theirs
    mine = added(added(state.mine, start, -1), end, 1)
    movable = (state.movable | 1 << end) & ~(1 << OFF)
    if not count_on(mine, start):
        movable ^= 1 << start
        theirs = Side(theirs.low, theirs.high, theirs.pinned & ~(1 << BAR - start))
    is_one_way = limits.rules.long_nardy or limits.rules.fevga
    if end != OFF and not is_one_way and count_on(theirs, BAR - end):
        if limits.rules.pins:
            theirs = Side(theirs.low, theirs.high, theirs.pinned | 1 << BAR - end)
        else:
            theirs = added(added(theirs, BAR - end, -1), BAR, 1)
    return State(mine, theirs, movable)


@compiled
def _is_banned(state: State, limits: Limits, start: int, die: int) -> bool:
    on_head = count_on(state.mine, HEAD)
    if limits.rules.fevga:
        is_first_checker_round = state.movable & (1 << HALF) - 1 != 0 or count_on(state.mine, OFF) > 0
        return start == HEAD and on_head < CHECKERS and not is_first_checker_round
    if start == HEAD and on_head <= limits.must_stay:
        return True
    held = stepped(state, limits, start, die).movable
    return makes_block(held, held & ~state.movable, limits.ahead)


@compiled
def has_bans(limits: Limits) -> bool:
    return limits.rules.long_nardy or limits.rules.fevga


@compiled
def legal_starts(state: State, limits: Limits, die: int) -> int:
    legal = unchecked = open_starts(state, limits, die)
    while has_bans(limits) and unchecked:
        start = highest(unchecked)
        unchecked ^= 1 << start
        if _is_banned(state, limits, start, die):
            legal ^= 1 << start
    return legal


@compiled
def is_legal(state: State, limits: Limits, start: int, die: int) -> bool:
    is_open = open_starts(state, limits, die) >> start & 1 == 1
    return is_open and not (has_bans(limits) and _is_banned(state, limits, start, die))


@compiled
def shutting_row(theirs: Side) -> int:
    """Fevga: the six points that would shut in all of the other side, or none."""
    point = highest(points_with(theirs, CHECKERS))
    return across((1 << PRIME) - 1 << point - PRIME) if point > PRIME else 0
