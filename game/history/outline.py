"""What the library notes of a match's moves, so that it need not open them: above all, how to know a copy of it."""

from typing import Literal, NamedTuple

from game.formats.record import Record, digest
from game.formats.shapes import Count
from game.rules import How
from game.table import GameEnded, Match, Moved

FIRST_TURNS = 6  # Enough that few matches share them. A copy that is cut off sooner is not known as one.


class Outline(NamedTuple):
    start: str = ""  # The digest of its first turns. Empty until the moves of a match from version 2 have been read.
    turns: Count = 0
    cut_short: Literal["", "resigned", "time"] = ""  # As a match's state has it.
    gammons: tuple[Count, Count] = (0, 0)  # Won, by seat.
    comments: Count = 0

    @classmethod
    def of(cls, record: Record, turns: list[object]) -> "Outline":
        endings = [event for event in record.match.events if isinstance(event, GameEnded)]
        winners = [ending.winner for ending in endings if ending.how in (How.MARS, How.KOKS)]
        gammons = winners.count(0), winners.count(1)
        return cls(digest(turns[:FIRST_TURNS]), len(turns), record.match.state.cut_short, gammons, len(record.comments))


def turns_of(match: Match) -> list[object]:
    """Each roll and the board that it was played from. Formats differ on seats, steps' order and how a game ends."""
    return [
        (sorted(state.roll), state.position_for(event.seat).mine.hex())
        for state, event in match.history()
        if isinstance(event, Moved) and event.steps and state.roll
    ]
