"""A game as other programs' files tell it, before any rule is checked."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.formats.errors import FormatError
from game.i18n import _
from game.rules import MONEY, Position, Roll
from game.rules.terms import LONGEST
from game.table import Score

MOST_ACTIONS = 20_000  # In a file: about 400 games.


class Leg(NamedTuple):
    """A checker's way from one named point to the next, by one die or by several."""

    start: int
    end: int
    starred: bool = False


class Act(Enum):
    PLAY = auto()
    DOUBLE = auto()  # In answer to a double, it is a beaver.
    TAKE = auto()
    PASS = auto()
    NO_ROLL = auto()  # A turn that passed, whose dice are not given.
    SET_BOARD = auto()
    SET_CUBE = auto()
    UNREADABLE = auto()


SETTING_UP = (Act.SET_BOARD, Act.SET_CUBE)


class Action(NamedTuple):
    line: int
    act: Act
    seat: int | None
    guessed: bool = False  # The seat was read from a column alone, so whose turn it is counts for more.
    roll: Roll | None = None
    legs: tuple[Leg, ...] | None = None  # None where the play is not recorded.
    boards: tuple[Position, ...] = ()  # The position that was left, from seat 0: each way that it might be meant.
    cube: int | None = None  # Its new value.
    cause: str = ""  # Why it is unreadable.
    comment: str = ""


@dataclass
class Transcript:
    line: int
    score: Score | None = None
    actions: list[Action] = field(default_factory=list)
    ended: bool = False  # The file says that the game is over, though perhaps not who won.
    winner: int | None = None
    points: int | None = None
    wins_match: bool = False
    forfeit: int | None = None  # The seat that resigned the match.
    crawford: bool | None = None  # Whether it is the Crawford game, if the file says.
    remarks: list[tuple[int, str]] = field(default_factory=list)  # The reader's warnings, with their lines.
    result_line: int = 0
    comment: str = ""  # On the game as a whole.

    def add_comment(self, text: str) -> None:
        """To the last play or cube action so far, or else to the game."""
        if not text:
            return
        if self.actions and self.actions[-1].act not in SETTING_UP:
            self.actions[-1] = self.actions[-1]._replace(comment=f"{self.actions[-1].comment}\n{text}")
        else:
            self.comment += f"\n{text}"

    @property
    def last_line(self) -> int:
        return max(self.line, self.result_line, *(action.line for action in self.actions[-1:]))


def require_few_actions(count: int) -> None:
    if count > MOST_ACTIONS:
        raise FormatError(_("a match may have at most {most} turns").format(most=MOST_ACTIONS))


def checked_length(length: int) -> int:
    if not MONEY <= length <= LONGEST:
        raise FormatError(_("a match may be to at most {most} points").format(most=LONGEST))
    return length
