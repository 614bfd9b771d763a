"""One checker moved by one die: where it may go, and what it does there."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from game.rules.json_fields import read_bool, read_int, read_list
from game.rules.position import BAR, HEAD_ON, HOME, OFF, Position, Track, opposite, rearmost


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbering."""

    start: int
    end: int
    die: int
    hit: bool = False  # It lands on a lone enemy checker, which it hits or pins.

    @classmethod
    def from_json(cls, value: object) -> "Step":
        """From [start, end, die] or [start, end, die, hit]."""
        start, end, die, *hit = read_list(value, "a step", 3, 4)
        start = read_int(start, "a step's start", 1, BAR)
        end = read_int(end, "a step's end", OFF, start - 1)
        return cls(start, end, read_int(die, "a die", 1, 6), bool(hit) and read_bool(hit[0], "a step's hit"))


class Refusal(StrEnum):
    """Why a step cannot be made."""

    NO_SUCH_DIE = "no unused die shows that number"
    NO_CHECKER = "no checker of yours is there"
    ENTER_FIRST = "a checker on the bar must enter first"
    PINNED = "that checker is pinned"
    BLOCKED = "that point is closed"
    NOT_ALL_HOME = "bearing off needs all checkers at home"
    PINNED_AT_HOME = "a side with a pinned checker cannot bear off"
    HIGHER_CHECKER = "a checker on a higher point must move first"
    HIT_AND_RUN = "a checker that hit at home may not run to safety in the same turn"
    HEAD = "only one checker a turn may leave the head"
    BLOCK = "six points in a row need one of the other side's checkers beyond them"
    FIRST_CHECKER = "no second checker may leave the head until the first has passed the other side's head"
    FIRST_QUARTER = "a turn may not end with all six points of the first quarter held"
    SHUT_IN = "a turn may not end with all the other side's checkers shut in on one point"
    BOTH_DICE = "as many dice as possible must be played"
    HIGHER_DIE = "only one die can be played, so it must be the higher"


def obstacle(position: Position, start: int, die: int, track: Track) -> Refusal | None:
    """What stops this one step, whatever the rest of the turn may be."""
    mine, theirs, my_pinned, _ = position
    end = start - die
    if start == OFF or not mine[start]:
        return Refusal.NO_CHECKER
    if mine[BAR] and start != BAR:
        return Refusal.ENTER_FIRST
    if start in my_pinned:
        return Refusal.PINNED
    if end > OFF:
        return Refusal.BLOCKED if theirs[track.opposite[end]] >= track.holding or end in my_pinned else None
    last = rearmost(mine)
    if last > HOME:
        return Refusal.NOT_ALL_HOME
    if my_pinned:
        return Refusal.PINNED_AT_HOME
    return Refusal.HIGHER_CHECKER if end < OFF and start < last else None


def step_from(position: Position, start: int, die: int, track: Track) -> Step:
    end = start - die
    if end <= OFF:
        return Step(start, OFF, die)
    return Step(start, end, die, not position.mine[end] and position.theirs[track.opposite[end]] == 1)


def open_steps(position: Position, die: int, track: Track = HEAD_ON) -> Iterator[Step]:
    """Every step of this die that nothing stops, the rearmost first."""
    mine = position.mine
    last = rearmost(mine)
    for start in range(last, die if last > HOME else OFF, -1):
        if mine[start] and obstacle(position, start, die, track) is None:
            yield step_from(position, start, die, track)


# What landing on a lone enemy checker does, head on. It is given that checker's point, in its owner's numbering.
Landing = Callable[[Position, int], Position]


def hit(position: Position, point: int) -> Position:
    """The checker goes to the bar."""
    return Position(position.mine, moved(position.theirs, point, BAR))


def pin(position: Position, point: int) -> Position:
    """The checker stays where it is, and cannot move."""
    return position._replace(their_pinned=position.their_pinned | {point})


def moved(counts: bytes, start: int, end: int) -> bytes:
    changed = bytearray(counts)
    changed[start] -= 1
    changed[end] += 1
    return bytes(changed)


def after_step(position: Position, step: Step, land: Landing) -> Position:
    mine, theirs, my_pinned, their_pinned = position
    mine = moved(mine, step.start, step.end)
    if their_pinned and not mine[step.start]:
        their_pinned -= {opposite(step.start)}
    position = Position(mine, theirs, my_pinned, their_pinned)
    return land(position, opposite(step.end)) if step.hit else position
