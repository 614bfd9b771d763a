"""What a lesson is made of. Every position is seen from the learner's side."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from game.rules import BAR, OFF, STANDARD, Play, Position, Roll, Terms, Variant, legal_plays, rearmost, side

Test = Callable[[Position], bool]


class Aim(NamedTuple):
    """What a play must achieve, and what to tell a learner whose play did not."""

    is_met: Test
    reason: str


class Exercise(NamedTuple):
    """A roll to play. Without aims any legal play will do, and the rules themselves answer a wrong try."""

    text: str
    position: Position
    roll: Roll
    praise: str
    aims: tuple[Aim, ...] = ()
    variant: Variant = STANDARD
    needs: tuple[int, int] | None = None  # In a Crawford game, each side's points to go, the learner's first.

    def fault(self, result: Position) -> str:
        """Why a legal play is not the one asked for, or an empty string."""
        return next((aim.reason for aim in self.aims if not aim.is_met(result)), "")

    @property
    def solutions(self) -> list[Play]:
        return [play for play in legal_plays(self.position, self.roll, self.variant) if not self.fault(play.result)]


class Answer(NamedTuple):
    label: str
    reason: str  # Why it is right, or why not.
    is_right: bool = False


class Question(NamedTuple):
    """The topic tells the tests how to work the answer out: 1, 2 or 3 points, or else yes before no."""

    text: str
    position: Position
    topic: Literal["points", "lead", "double", "take"]
    answers: tuple[Answer, ...]
    terms: Terms = Terms()
    needs: tuple[int, int] | None = None  # The same, after the Crawford game.


class Lesson(NamedTuple):
    id: str  # In its address, and in what is stored.
    title: str
    tasks: tuple[Exercise | Question, ...]


def board(mine: Mapping[int, int], theirs: Mapping[int, int]) -> Position:
    """Each side as {point: checkers}, in its own numbering. The rest are borne off."""
    return Position(side(mine), side(theirs))


def holds(*points: int, checkers: int = 2) -> Test:
    return lambda result: all(result.mine[point] >= checkers for point in points)


def at_most(checkers: int, *, on: int) -> Test:
    return lambda result: result.mine[on] <= checkers


def none_behind(point: int) -> Test:
    return lambda result: rearmost(result.mine) <= point


def has_off(checkers: int) -> Test:
    return holds(OFF, checkers=checkers)


def catches(result: Position) -> bool:
    return bool(result.theirs[BAR] or result.their_pinned)


def has_no_blot(result: Position) -> bool:
    return 1 not in result.mine[1:]
