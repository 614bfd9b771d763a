"""Solves short bear-offs with the cube, at any score, by playing out every roll, play and double to the end.

The longest have half a million states. The least likely get an estimate, which moves an answer by a few mEq.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from operator import ge, mul

from game.ai.answers import Chances
from game.ai.bearoff import Bearoff, steps_from
from game.ai.stakes import Stakes
from game.ai.weights import SIDE_SIZE
from game.rules import HOME, ROLLS, Roll, pips, rearmost

_MOST_CHECKERS = 5
_FEW_CHECKERS, _FEW_PIPS = 8, 20  # More checkers are as quick to solve, if they stand low.
_MOST_TURNS = 12
_REDOUBLING = 0.15  # About how much less a state matters for each double but the first on the way to it.
_A_SHADE = 0.02  # Of a roll.
_EFFICIENCY = 0.46  # Of the cube in an estimate; fitted to whole solutions.
_TABLE_ERROR = 0.004  # How far the one-sided table's chance may be from the true one, with room to spare.


def is_short(board: bytes) -> bool:
    """Both sides are near the end, where no mars is left to play for."""
    return _is_short(board[:SIDE_SIZE]) and _is_short(board[SIDE_SIZE:])


def _is_short(side: bytes) -> bool:
    most = _FEW_CHECKERS if pips(side) <= _FEW_PIPS else _MOST_CHECKERS
    return rearmost(side) <= HOME and 0 < sum(side[1:]) <= most


def _home(side: bytes) -> bytes:
    return b"\0" + side[1 : HOME + 1]


def _results(home: bytes, roll: Roll) -> set[bytes]:
    results: set[bytes] = set()
    for dice in {roll.dice, roll.dice[::-1]}:
        homes = {home}
        for die in dice:
            homes = {after for each in homes for after in steps_from(each, die)}
        results |= homes
    return results


def _is_clearly_faster(done: list[float], other: list[float]) -> bool:
    """A home that is only a shade slower can suit the cube better."""
    return sum(done) - sum(other) > _A_SHADE and all(map(ge, done, other))


@lru_cache(1 << 10)
def _choices(bearoff: Bearoff, home: bytes) -> list[tuple[float, tuple[bytes, ...]]]:
    """What the rolls leave to choose from, with their chances."""
    chances: defaultdict[tuple[bytes, ...], float] = defaultdict(float)
    for roll in ROLLS:
        done = {each: [not any(each), *bearoff.done_within(each)] for each in sorted(_results(home, roll))}
        kept = (each for each in done if not any(_is_clearly_faster(other, done[each]) for other in done.values()))
        chances[tuple(kept)] += roll.ways / 36
    return [(chance, choice) for choice, chance in chances.items()]


class Endgame:
    """For one decision. Its boards are seen from the side that has just moved; a worth is to the side on roll."""

    def __init__(self, bearoff: Bearoff, boards: Sequence[bytes], budget: int) -> None:
        self._bearoff = bearoff
        self._negligible = 2 / budget  # Of a state's chance of coming up, times the underdog's chance there.
        rolling = self._reach([_home(boards[0][SIDE_SIZE:])])
        waiting = self._reach([_home(board) for board in boards])
        self._reaches = (rolling, waiting), (waiting, {home: reach[1:] for home, reach in rolling.items()})
        self._worths: defaultdict[tuple[int, bytes, Stakes], dict[bytes, float]] = defaultdict(dict)
        self._estimate = cache(lambda stakes, win: stakes.worth(Chances(win), _EFFICIENCY))

    def worth_of_rolling(self, board: bytes, stakes: Stakes) -> float:
        return self._rolling(0, _home(board[SIDE_SIZE:]), _home(board), stakes, 1 / _REDOUBLING)

    def _reach(self, homes: list[bytes]) -> dict[bytes, list[float]]:
        """The chance that a side has each home after no turn, one turn and so on."""
        reach: defaultdict[bytes, list[float]] = defaultdict(lambda: [0.0] * _MOST_TURNS)
        now = dict.fromkeys(homes, 1 / len(homes))
        for turn in range(_MOST_TURNS):
            later: defaultdict[bytes, float] = defaultdict(float)
            for home, share in now.items():
                reach[home][turn] = share
                for chance, choice in _choices(self._bearoff, home):
                    for after in choice:
                        later[after] += share * chance / len(choice)
            now = later
        return reach

    def _rolling(self, side: int, mine: bytes, theirs: bytes, stakes: Stakes, weight: float) -> float:
        other, total = stakes.flipped, 0.0
        known = self._worths[side, theirs, other]
        for chance, choice in _choices(self._bearoff, mine):
            least = inf
            for after in choice:
                worth = known.get(after)
                if worth is None:
                    worth = known[after] = self._worth(1 - side, theirs, after, other, weight)
                if worth < least:
                    least = worth
            total -= chance * least
        return total

    def _worth(self, side: int, mine: bytes, theirs: bytes, stakes: Stakes, weight: float) -> float:
        """With the right to double first. Bounds from the chance without a cube spare much of the work."""
        if not any(theirs):
            return stakes.loss
        win = 1 - self._bearoff.win_after_moving(theirs, mine)
        if stakes.can_double and stakes.is_sure_pass(win - _TABLE_ERROR):
            return stakes.win
        my_reach, their_reach = self._reaches[side]
        reach = min(weight, 1) * sum(map(mul, my_reach[mine], their_reach[theirs]))
        if reach * min(win, 1 - win) < self._negligible:
            worth: float = self._estimate(stakes, round(win, 3))
            return worth
        no_double, taken = self._rolling(side, mine, theirs, stakes, weight), stakes.taken
        if not stakes.can_double or taken.loss + (win + _TABLE_ERROR) * (taken.win - taken.loss) <= no_double:
            return no_double
        return max(no_double, min(self._rolling(side, mine, theirs, taken, weight * _REDOUBLING), stakes.win))
