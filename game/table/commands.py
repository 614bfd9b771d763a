"""What may be asked of the table. Dice come from outside, so any source of them can use it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules import Roll, Situation, Step


class Deal(NamedTuple):
    """Starts the next game: the layout, opening throws until one is no tie, and the first roll if a custom asks."""

    dice: Iterator[int]  # As many faces, 1 to 6, as that takes.


class LayOut(NamedTuple):
    """Starts the next game, and leaves its opening to `Throw`: for dice entered by hand."""

    dice: Iterator[int]  # Read only by a random layout.


class SetUp(NamedTuple):
    """Starts a match from a given position and score."""

    situation: Situation
    seat: int  # The side on roll.


class Throw(NamedTuple):
    """The dice of the side on roll, or of the opening. A turn that they leave with no move passes at once."""

    roll: Roll


class Move(NamedTuple):
    """A whole turn's steps."""

    seat: int
    steps: tuple[Step, ...]


class _CubeCommand(NamedTuple):
    """As bare tuples, a double, a take and a pass by one seat would be equal."""

    seat: int

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return self.seat


class Double(_CubeCommand):
    """Offers the cube, before rolling."""


class Take(_CubeCommand):
    """Accepts a double."""


class Pass(_CubeCommand):
    """Refuses a double, and loses the game."""


class Resign(NamedTuple):
    """Gives up the game, or the match. Leaving an open session gives up only the game in play."""

    seat: int
    whole_match: bool = False
    on_time: bool = False  # From whoever keeps the clock: the match is lost, whatever the score.


Command = Deal | LayOut | SetUp | Throw | Move | Double | Take | Pass | Resign
