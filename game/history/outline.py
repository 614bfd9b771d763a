"""What the library notes of a match's moves, so that it need not open them: above all, how to know a copy of it."""

from typing import NamedTuple

from game.formats.record import ID_LENGTH, Record, digest
from game.rules import How
from game.rules.json_fields import read_choice, read_int, read_list, read_text
from game.table import GameEnded, Match, Moved
from game.table.match import MOST_EVENTS

FIRST_TURNS = 6  # Enough that few matches share them. A copy that is cut off sooner is not known as one.


class Outline(NamedTuple):
    start: str = ""  # The digest of its first turns. Empty until the moves of a match from version 2 have been read.
    turns: int = 0
    cut_short: str = ""  # As a match's state has it.
    gammons: tuple[int, ...] = (0, 0)  # Won, by seat.
    comments: int = 0

    @classmethod
    def of(cls, record: Record, turns: list[object]) -> "Outline":
        endings = [event for event in record.match.events if isinstance(event, GameEnded)]
        winners = [ending.winner for ending in endings if ending.how in (How.MARS, How.KOKS)]
        gammons = winners.count(0), winners.count(1)
        return cls(digest(turns[:FIRST_TURNS]), len(turns), record.match.state.cut_short, gammons, len(record.comments))

    @classmethod
    def from_json(cls, value: object) -> "Outline":
        start, turns, cut_short, gammons, comments = read_list(value, "the outline", 5, 5)
        return cls(
            read_text(start, "the start's digest", ID_LENGTH),
            read_int(turns, "the turns", 0, MOST_EVENTS),
            read_choice(cut_short, "the ending", ["", "resigned", "time"]),
            tuple(read_int(count, "the gammons", 0, MOST_EVENTS) for count in read_list(gammons, "the gammons", 2, 2)),
            read_int(comments, "the comments", 0, MOST_EVENTS),
        )


def turns_of(match: Match) -> list[object]:
    """Each roll and the board that it was played from. Formats differ on seats, steps' order and how a game ends."""
    return [
        (sorted(state.roll), state.position_for(event.seat).mine.hex())
        for state, event in match.history()
        if isinstance(event, Moved) and event.steps and state.roll
    ]
