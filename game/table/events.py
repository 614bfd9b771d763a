"""What can happen in a match. Each event ends with its type, which tells equal-looking tuples apart."""

from typing import Literal, NamedTuple

from game.rules import How, Position, Roll, Step

Score = tuple[int, int]  # Seat 0's, then seat 1's.


class GameStarted(NamedTuple):
    """The checkers are laid out."""

    position: Position  # Seen from seat 0.
    score: Score
    crawford: bool = False
    # The rest are for a game that starts from a given position, with no opening throw.
    turn: int | None = None
    starter: int | None = None
    cube_value: int = 1
    cube_owner: int | None = None
    type: Literal["game-started"] = "game-started"


class OpeningThrown(NamedTuple):
    """One die each, seat 0's first. After a tie they throw again; otherwise the higher side starts."""

    roll: Roll
    type: Literal["opening-thrown"] = "opening-thrown"


class Rolled(NamedTuple):
    """A side threw both dice."""

    seat: int
    roll: Roll
    type: Literal["rolled"] = "rolled"


class Moved(NamedTuple):
    """A turn was played."""

    seat: int
    steps: tuple[Step, ...]  # In the order made, in the mover's numbering. None at all if the turn passed.
    type: Literal["moved"] = "moved"


class Misplayed(NamedTuple):
    """A play against the rules that was left standing, or a turn with no roll. Only imported matches have these."""

    seat: int
    position: Position  # As it was left, seen from this seat.
    type: Literal["misplayed"] = "misplayed"


class Doubled(NamedTuple):
    """The cube was offered."""

    seat: int
    type: Literal["doubled"] = "doubled"


class Took(NamedTuple):
    """A double was accepted."""

    seat: int
    type: Literal["took"] = "took"


class Passed(NamedTuple):
    """A double was refused."""

    seat: int
    type: Literal["passed"] = "passed"


class CubeSet(NamedTuple):
    """The cube changed by a rule that we do not have, such as a beaver. Only imported matches have these."""

    cube_value: int
    cube_owner: int | None
    type: Literal["cube-set"] = "cube-set"


class Resigned(NamedTuple):
    """A side gave up. The event that follows says what it cost."""

    seat: int
    whole_match: bool = False
    on_time: bool = False  # Its clock ran out.
    type: Literal["resigned"] = "resigned"


class GameEnded(NamedTuple):
    """The points are scored."""

    winner: int | None  # None in a draw.
    points: int
    how: How
    type: Literal["game-ended"] = "game-ended"


class MatchEnded(NamedTuple):
    """Nothing follows this."""

    winner: int
    type: Literal["match-ended"] = "match-ended"


Event = (
    GameStarted
    | OpeningThrown
    | Rolled
    | Moved
    | Misplayed
    | Doubled
    | Took
    | Passed
    | CubeSet
    | Resigned
    | GameEnded
    | MatchEnded
)
