"""How a game ends on the board. Each test is made after a whole turn, from the side that just moved."""

from enum import StrEnum
from typing import NamedTuple

from game.rules.position import BAR, HEAD_ON, HOME, OFF, Position, Track, opposite, rearmost
from game.rules.roll import FACES
from game.rules.steps import open_steps

MOTHER = 24


class How(StrEnum):
    SINGLE = "single"
    MARS = "mars"
    KOKS = "koks"
    HIT = "hit"  # Sudden Death.
    MOTHER = "mother"  # Plakoto.
    GIVEAWAY = "giveaway"
    DRAW = "draw"
    PASSED = "passed"
    RESIGNED = "resigned"


class Ending(NamedTuple):
    mover_won: bool | None  # None in a draw.
    how: How


DRAW = Ending(None, How.DRAW)


def all_off(counts: bytes) -> bool:
    return rearmost(counts) == OFF


def in_enemy_home(counts: bytes) -> bool:
    """Whether a checker is on the bar or in the other side's home."""
    return rearmost(counts) >= opposite(HOME)


def defeat(loser: bytes) -> How:
    """How badly a side stands when the other has borne off. The terms say what that is worth."""
    if loser[OFF]:
        return How.SINGLE
    return How.KOKS if in_enemy_home(loser) else How.MARS


def is_deadlocked(position: Position, track: Track = HEAD_ON) -> bool:
    """Whether neither side can move, whatever it rolls."""
    return not any(any(open_steps(view, die, track)) for view in (position, position.flipped()) for die in FACES)


def first_to_bear_off(position: Position) -> Ending | None:
    if all_off(position.mine):
        return Ending(True, defeat(position.theirs))
    if all_off(position.theirs):
        return Ending(False, defeat(position.mine))
    return None


def first_to_hit(position: Position) -> Ending | None:
    if position.theirs[BAR]:
        return Ending(True, How.HIT)
    return Ending(False, How.HIT) if position.mine[BAR] else first_to_bear_off(position)


def mother_pinned(position: Position) -> Ending | None:
    """Also covers neither side ever being able to move, for that needs both mothers pinned.

    A side that shuts in a checker with a row of points can move along that row. So in a deadlock every free checker is
    on its 1 point, and each side is kept from bearing off by a checker that is pinned on the other's 1 point.
    """
    mine_pinned, theirs_pinned = MOTHER in position.my_pinned, MOTHER in position.their_pinned
    if mine_pinned and theirs_pinned:
        return DRAW
    if theirs_pinned and not position.mine[MOTHER]:
        return Ending(True, How.MOTHER)
    if mine_pinned and not position.theirs[MOTHER]:
        return Ending(False, How.MOTHER)
    return first_to_bear_off(position)
