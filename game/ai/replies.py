"""The boards that each of the 21 rolls can lead to, fast enough for the inside of a search.

The rule book spells out steps and refusals; this wants only results, by the standard rules. A board is one big
integer, a byte to a count, so a step is one addition. Sets of points are bit masks. Rear checkers move first, which
leaves out most orders of the same steps.
"""

from functools import lru_cache

from game.ai.features import survey
from game.ai.weights import BOARD_SIZE, SIDE_SIZE
from game.rules import BAR, HOME, OFF, ROLLS

_ONE = [1 << 8 * slot for slot in range(BOARD_SIZE)]
_THEIR_BAR = BOARD_SIZE - 1
_FACES = range(1, 7)

# A board part of the way through a turn, the mover's points, the lone enemies, and the points that may still move.
_Partial = tuple[int, int, int, int]
# A step's change to the board, its start's count as a mask on the board, its start and end as bits, and the starts
# that may follow it.
_Step = tuple[int, int, int, int, int]


@lru_cache(maxsize=1 << 14)
def _steps(die: int, starts: int, hitting: int) -> tuple[_Step, ...]:
    steps = []
    for start in range(BAR, OFF, -1):
        bit = 1 << start
        if starts & bit:
            end = max(start - die, OFF)
            change = _ONE[end] - _ONE[start]
            if hitting & bit:
                change += _ONE[_THEIR_BAR] - _ONE[_THEIR_BAR - end]
            steps.append((change, 255 * _ONE[start], bit, 1 << end & ~1, 2 * bit - 1))
    return tuple(steps)


def _starts(points: int, die: int, open_starts: int) -> int:
    """The points from which a die can be played."""
    if points >> BAR:
        return open_starts & 1 << BAR
    starts = points & open_starts
    if points >> HOME + 1 or not points:
        return starts
    return starts | points & 1 << min(die, points.bit_length() - 1)


def _advance(partials: list[_Partial], die: int, open_starts: int) -> list[_Partial]:
    advanced = []
    for board, points, targets, allowed in partials:
        starts = _starts(points, die, open_starts) & allowed
        for change, count, start, end, following in _steps(die, starts, starts & targets << die):
            after = board + change
            advanced.append((after, (points if after & count else points ^ start) | end, targets & ~end, following))
    return advanced


def _finish(partials: list[_Partial], die: int, open_starts: int) -> list[int]:
    """The same as `_advance` for a turn's last step, where only the board is wanted."""
    return [
        board + step[0]
        for board, points, targets, allowed in partials
        for starts in (_starts(points, die, open_starts) & allowed,)
        for step in _steps(die, starts, starts & targets << die)
    ]


def replies(board: bytes) -> list[list[bytes]]:
    """For each of ROLLS, the boards that the mover can reach; the board itself if the turn passes."""
    points = survey(board[:SIDE_SIZE]).occupied | bool(board[BAR]) << BAR
    enemy = survey(board[SIDE_SIZE:])
    begun = [(int.from_bytes(board, "little"), points, enemy.targets, -1)]
    open_starts = {die: (~enemy.walls & (1 << BAR) - 2) << die for die in _FACES}
    after_one = {die: _advance(begun, die, open_starts[die]) for die in _FACES}
    results = []
    for high, low in ROLLS:
        if high == low:
            two = _advance(after_one[high], high, open_starts[high])
            three = _advance(two, high, open_starts[high])
            whole, partials = _finish(three, high, open_starts[high]), three or two or after_one[high]
        else:
            both = _finish(after_one[high], low, open_starts[low]) + _finish(after_one[low], high, open_starts[high])
            whole, partials = list(dict.fromkeys(both)), after_one[high] or after_one[low]
        found = whole or [partial[0] for partial in partials or begun]
        results.append([number.to_bytes(BOARD_SIZE, "little") for number in found])
    return results
