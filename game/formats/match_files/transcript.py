"""A game as other programs' files tell it, before any rule is checked."""

import re
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from game.formats.errors import FormatError
from game.formats.record import LONGEST_NAME, Record
from game.i18n import _
from game.rules import MONEY, STANDARD, VARIANTS, Position, Roll, Terms, Variant
from game.rules.endings import first_to_bear_off
from game.rules.json_fields import clean_text
from game.rules.terms import LONGEST
from game.table import CubeSet, GameEnded, History, Match, Misplayed, Phase, Resigned, Score, State, Took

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


def can_export(terms: Terms) -> bool:
    """Other programs know only games that are played by the standard rules, from whatever start."""
    variant = terms.variant
    is_special = terms.draws or terms.giveaway or terms.tavli or terms.opens_afresh or terms.winner_starts
    return not (variant.ban or variant.ending is not first_to_bear_off or is_special)


def suffixes_for(match: Match) -> tuple[str, ...]:
    """The formats that can hold a match, the best first.

    GNU Backgammon gives every .mat a cube, and at match point it misreads a game that is set up or starts the file.
    """
    if not can_export(match.terms):
        return (".json",)
    starts = [start for start in map(start_of, match.games()) if start.score.count(match.terms.length - 1) == 1]
    lacks_cube = not match.terms.cube and match.terms.length != 1
    if lacks_cube or any(needs_setting_up(start) or (start.game == 1 and not start.crawford) for start in starts):
        return ".sgf", ".mat", ".json"
    return ".mat", ".sgf", ".json"


def require_few_actions(count: int) -> None:
    if count > MOST_ACTIONS:
        raise FormatError(_("a match may have at most {most} turns").format(most=MOST_ACTIONS))


def checked_length(length: int) -> int:
    if not MONEY <= length <= LONGEST:
        raise FormatError(_("a match may be to at most {most} points").format(most=LONGEST))
    return length


def read_date(text: str) -> str:
    """As YYYY-MM-DD, or nothing. Only with the year first is it sure which is the month."""
    found = re.match(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else ""
    except ValueError:
        return ""


def require_exportable(record: Record, suffix: str) -> None:
    if not can_export(record.match.terms):
        cause = _("a {suffix} file cannot hold a match with these rules; save it as a Sheshbesh match")
        raise FormatError(cause.format(suffix=suffix))
    if not record.match.state.game:
        raise FormatError(_("the match has no game yet"))
    for (_earlier, before), (state, event) in pairwise(record.match.history()):
        has_no_roll = isinstance(event, Misplayed) and not state.roll
        moved_by_hand = has_no_roll and state.apply(event).position != state.position
        if moved_by_hand or (isinstance(event, CubeSet) and not isinstance(before, Took)):
            cause = _("a {suffix} file cannot hold a game whose board or cube was changed by hand")
            raise FormatError(cause.format(suffix=suffix))


def variant_named(name: str) -> Variant | None:
    """The variant that a file's tag means: `NackGammon`, `Hypergammon3`, `HyperGammon (3)`."""
    named = {_letters(each): variant for variant in VARIANTS.values() for each in (variant.id, *names_of(variant))}
    return named.get(_letters(name) or "?")


def names_of(variant: Variant) -> tuple[str, str]:
    return variant.file_names or (variant.name, variant.name)


def known_start(variant: Variant) -> Position:
    """Where other programs start a game of this variant. Any other start has to be set up in the file."""
    known = variant if variant.file_names else STANDARD
    return known.layout(1, lambda choices: 0)


def start_of(game: History) -> State:
    before, started = game[0]
    return before.apply(started)


def needs_setting_up(start: State) -> bool:
    return start.position != known_start(start.terms.variant) or start.cube_value > 1 or start.cube_owner is not None


def unplayed_roll(game: History) -> State | None:
    """The state in which a game stopped, if a roll was then still to be played."""
    stops = (state for state, event in game if isinstance(event, Resigned | GameEnded))
    state = next(stops, game[-1][0].apply(game[-1][1]))
    return state if state.phase == Phase.MOVE else None


def clean_name(name: str) -> str:
    return clean_text(name, LONGEST_NAME)


def exported_names(record: Record) -> tuple[str, str]:
    first, second = (_fit(clean_name(name)) or f"Player {seat + 1}" for seat, name in enumerate(record.players))
    return first, second


def _fit(name: str, size: int = 31) -> str:
    """GNU Backgammon keeps 31 bytes of a name, and would cut a letter in half."""
    return name.encode()[:size].decode(errors="ignore").strip()


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
