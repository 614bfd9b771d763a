"""The boards that each of the 21 rolls can lead to, fast enough for the inside of a search.

The rule book spells out steps and refusals; this wants only results. A board is one big integer, a byte to a count, so
a step is one addition. Sets of points are bit masks. Rules that have no fast way here get the rule book itself.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeVar

from game.ai.boards import board_of, position_of, unpinned
from game.ai.features import survey
from game.ai.one_way import FIRST_QUARTER, across, makes_block, path_ahead, shutting_row
from game.ai.weights import BOARD_SIZE, PINNED, SIDE_SIZE
from game.rules import BAR, CHECKERS, HEAD, HOME, OFF, POINTS, ROLLS, VARIANTS, Variant, legal_plays
from game.rules.roll import FACES

# For each of ROLLS, the boards that the mover can reach; the board itself if the turn passes.
Replies = Callable[[bytes], list[list[bytes]]]
State = TypeVar("State")

_ONE = [1 << 8 * slot for slot in range(BOARD_SIZE)]
_THEIR_BAR = BOARD_SIZE - 1
_HOME_POINTS = (2 << HOME) - 2
_PAST_THEIR_HEAD = (1 << 12) - 2  # Points 11 to 1.
_BOARD_BITS = 8 * BOARD_SIZE
_ON_BAR, _HELD_BACK = 1 << BAR, 2 << BAR  # The second is no place: it only keeps a side from bearing off.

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


def _open_starts(walls: int) -> dict[int, int]:
    """For each die, the places from which it lands on an open point."""
    return {die: (~walls & (1 << BAR) - 2) << die for die in FACES}


def _as_boards(numbers: Iterable[int]) -> list[bytes]:
    return [number.to_bytes(BOARD_SIZE, "little") for number in numbers]


def _starts(points: int, die: int, open_starts: int) -> int:
    """The points from which a die can be played."""
    if points & _ON_BAR:
        return open_starts & _ON_BAR
    starts = points & open_starts
    if points > _HOME_POINTS or not points:
        return starts
    return starts | points & 1 << min(die, points.bit_length() - 1)


def _advance(partials: list[_Partial], die: int, open_starts: int) -> list[_Partial]:
    return [
        (after := board + change, (points if after & count else points ^ start) | end, targets & ~end, following)
        for board, points, targets, allowed in partials
        for starts in (_starts(points, die, open_starts) & allowed,)
        for change, count, start, end, following in _steps(die, starts, starts & targets << die)
    ]


def _finish(partials: list[_Partial], die: int, open_starts: int) -> list[int]:
    """The same as `_advance` for a turn's last step, where only the board is wanted."""
    return [
        board + step[0]
        for board, points, targets, allowed in partials
        for starts in (_starts(points, die, open_starts) & allowed,)
        for step in _steps(die, starts, starts & targets << die)
    ]


def _rear_first(board: bytes, points: int, targets: int, walls: int, once: int = 0) -> Iterator[list[int]]:
    """For each of ROLLS, where it leads. Rear checkers move first, which leaves out most orders of the same steps.

    `once` is a rear point that only the turn's first step may leave.
    """
    begun = [(int.from_bytes(board, "little"), points, targets, -1)]
    open_starts = _open_starts(walls)
    after_one = {die: _advance(begun, die, open_starts[die]) for die in FACES}
    if once:
        open_starts = {die: starts & ~once for die, starts in open_starts.items()}
    for high, low in ROLLS:
        if high == low:
            two = _advance(after_one[high], high, open_starts[high])
            three = _advance(two, high, open_starts[high])
            whole, partials = _finish(three, high, open_starts[high]), three or two or after_one[high]
        else:
            both = _finish(after_one[high], low, open_starts[low]) + _finish(after_one[low], high, open_starts[high])
            whole, partials = list(dict.fromkeys(both)), after_one[high] or after_one[low]
        yield whole or [each[0] for each in partials or begun]


def _movers_points(board: bytes) -> int:
    points = survey(board[:SIDE_SIZE]).occupied
    return points | _ON_BAR if board[BAR] else points


def _standard(board: bytes) -> list[list[bytes]]:
    points = _movers_points(board)
    enemy = survey(board[SIDE_SIZE:])
    return list(map(_as_boards, _rear_first(board, points, enemy.targets, enemy.walls)))


def _in_any_order(
    begun: dict[int, State], advance: Callable[[dict[int, State], int, bool], dict[int, State]]
) -> Iterator[list[dict[int, State]]]:
    """For each of ROLLS, where its steps lead: first by the best use of the dice, and last by none.

    Under a ban the order of steps matters. `advance` plays one die, and is told whether the roll is a double.
    """
    after_one = {die: advance(begun, die, False) for die in FACES}
    for high, low in ROLLS:
        if high == low:
            uses = [after_one[high], begun]
            for _ in range(3):
                uses.insert(0, advance(uses[0], high, True))
        else:
            both = advance(after_one[high], low, False) | advance(after_one[low], high, False)
            uses = [both, after_one[high], after_one[low], begun]
        yield [use for use in uses if use]


def _stepped(reached: dict[int, int], die: int, starts_of: Callable[[int, int], int]) -> dict[int, int]:
    """One step on from boards with the mover's points, where nothing is hit."""
    return {
        (after := board + change): (points if after & count else points ^ start) | end
        for board, points in reached.items()
        for change, count, start, end, _ in _steps(die, starts_of(board, points), 0)
    }


def _caucasian(board: bytes) -> list[list[bytes]]:
    enemy = survey(board[SIDE_SIZE:])
    if not enemy.targets & _HOME_POINTS:
        return _standard(board)
    open_starts = _open_starts(enemy.walls)

    def advance(reached: dict[int, tuple[int, int]], die: int, is_double: bool) -> dict[int, tuple[int, int]]:
        """The points of the checkers that have hit at home ride above a board's bits."""
        advanced = {}
        for number, (points, targets) in reached.items():
            starts, hitters = _starts(points, die, open_starts[die]), number >> _BOARD_BITS
            for change, count, start, end, _ in _steps(die, starts, starts & targets << die):
                after, bound = number + change, end & targets & _HOME_POINTS
                alone, to_safety = not after & count, not end & ~points
                if start & hitters and not to_safety:
                    after, bound = after - (start << _BOARD_BITS), end if alone else bound
                elif start & hitters and alone:
                    continue
                advanced[after | bound << _BOARD_BITS] = (points ^ start if alone else points) | end, targets & ~end
        return advanced

    points = _movers_points(board)
    by_roll = _in_any_order({int.from_bytes(board, "little"): (points, enemy.targets)}, advance)
    return [_as_boards(dict.fromkeys(number % (1 << _BOARD_BITS) for number in uses[0])) for uses in by_roll]


@lru_cache(maxsize=1 << 10)
def _pinning(counts: int) -> int:
    return sum((PINNED - 1) * _ONE[_THEIR_BAR - point] for point in POINTS if counts >> 8 * point & 255)


def _plakoto(board: bytes) -> list[list[bytes]]:
    """Their pinned checkers are set free for the turn, and pinned again wherever it ends on a lone one."""
    freed = unpinned(board[SIDE_SIZE:])
    own, enemy = survey(board[:SIDE_SIZE]), survey(freed)
    on_targets = sum(255 * _ONE[point] for point in POINTS if (enemy.targets & ~own.pinned) >> point & 1)
    points = own.occupied | _HELD_BACK if own.pinned else own.occupied
    by_roll = _rear_first(board[:SIDE_SIZE] + freed, points, 0, enemy.walls | own.pinned)
    return [_as_boards([each + _pinning(each & on_targets) for each in numbers]) for numbers in by_roll]


def _on_head(board: int) -> int:
    return board >> 8 * HEAD & 255


def _long_nardy(board: bytes) -> list[list[bytes]]:
    own, walls = survey(board[:SIDE_SIZE]).occupied, across(survey(board[SIDE_SIZE:]).occupied)
    ahead = path_ahead(board[SIDE_SIZE:])
    watched = across(ahead)
    if board[HEAD] < CHECKERS and ahead.bit_count() < 6:  # No room for a block, so no order is banned.
        return list(map(_as_boards, _rear_first(board, own, 0, walls, once=1 << HEAD)))
    open_starts = _open_starts(walls)

    def advance(reached: dict[int, int], die: int, is_double: bool) -> dict[int, int]:
        must_stay = board[HEAD] - (2 if is_double and die in (3, 4, 6) and board[HEAD] == CHECKERS else 1)
        free, but_head = open_starts[die], open_starts[die] & ~(1 << HEAD)

        def starts_of(number: int, points: int) -> int:
            starts = _starts(points, die, free if _on_head(number) > must_stay else but_head)
            if (points & watched).bit_count() >= 5:
                for _, count, start, end, _ in _steps(die, starts & _gaps(points & watched, ahead) << die, 0):
                    held = points if number - count // 255 & count else points ^ start
                    if makes_block(held | end, end, ahead):
                        starts ^= start
            return starts

        return _stepped(reached, die, starts_of)

    return [_as_boards(uses[0]) for uses in _in_any_order({int.from_bytes(board, "little"): own}, advance)]


@lru_cache(maxsize=1 << 12)
def _gaps(held: int, ahead: int) -> int:
    """The free points on which one more checker would make a block."""
    path = across(held)
    beside = across(path << 1 & ahead | path >> 1 & ahead) & ~held
    return sum(bit for point in POINTS if (bit := beside & 1 << point) and makes_block(held | bit, bit, ahead))


def _fevga(board: bytes) -> list[list[bytes]]:
    own, walls = survey(board[:SIDE_SIZE]).occupied, across(survey(board[SIDE_SIZE:]).occupied)
    shutting = shutting_row(board[SIDE_SIZE:]) or FIRST_QUARTER
    if own & _PAST_THEIR_HEAD and shutting == FIRST_QUARTER:  # The first checker is round, so no order is banned.
        whole = map(_as_boards, _rear_first(board, own, 0, walls))
        if all(by_roll := [[each for each in boards if 0 in each[HEAD - 5 : BAR]] for boards in whole]):
            return by_roll
    open_starts = _open_starts(walls)

    def advance(reached: dict[int, int], die: int, is_double: bool) -> dict[int, int]:
        free, but_head = open_starts[die], open_starts[die] & ~(1 << HEAD)

        def starts_of(number: int, points: int) -> int:
            return _starts(points, die, free if points & _PAST_THEIR_HEAD or _on_head(number) == CHECKERS else but_head)

        return _stepped(reached, die, starts_of)

    def allowed(uses: list[dict[int, int]]) -> Iterable[int]:
        """A ban that cannot be obeyed lapses."""
        for row in (shutting, FIRST_QUARTER):
            for use in uses:
                if found := [each for each, held in use.items() if FIRST_QUARTER & ~held and row & ~held]:
                    return found
        return uses[0]

    return [_as_boards(allowed(uses)) for uses in _in_any_order({int.from_bytes(board, "little"): own}, advance)]


def _by_the_book(variant: Variant, board: bytes) -> list[list[bytes]]:
    position = position_of(board)
    return [[board_of(play.result) for play in legal_plays(position, roll, variant)] or [board] for roll in ROLLS]


def _moving_rules(variant: Variant) -> object:
    return variant.track, variant.land, variant.ban, variant.turn_bans


_FAST = {
    _moving_rules(VARIANTS["standard"]): _standard,
    _moving_rules(VARIANTS["caucasian"]): _caucasian,
    _moving_rules(VARIANTS["plakoto"]): _plakoto,
    _moving_rules(VARIANTS["long-nardy"]): _long_nardy,
    _moving_rules(VARIANTS["fevga"]): _fevga,
}


def replies_for(variant: Variant) -> Replies:
    return _FAST.get(_moving_rules(variant), partial(_by_the_book, variant))
