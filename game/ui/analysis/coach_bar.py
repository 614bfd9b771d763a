"""What the coach keeps out of while friend matches are on, in any tab of this browser."""

from contextlib import suppress
from functools import lru_cache

from game.online.seat import board_mark
from game.online.seats import Seats
from game.rules import GameError, Position, Situation, legal_plays
from game.ui.analysis.access import is_barred
from game.ui.session.session import Session


def bars_everything(session: Session | None, seats: Seats) -> bool:
    """During a live match. A player's own slow match would keep the coach away for weeks."""
    if session and is_barred(session):
        is_own_slow_match = session.driver.seats and session.match.terms.clock.days
        if not is_own_slow_match:
            return True
    return seats.is_playing


def bars_position(position: Position, seats: Seats) -> bool:
    """Whether a friend match that is still on has had this board, or could have it after the roll to be played."""
    mark = board_mark(position.mine, position.theirs)
    for seat in seats.listed():
        with suppress(GameError):
            if seat.situation and (mark in seat.boards or mark in _within_reach(Situation.from_json(seat.situation))):
                return True
    return False


def bars(position: Position, session: Session | None, seats: Seats) -> bool:
    return bars_everything(session, seats) or bars_position(position, seats)


@lru_cache(64)
def _within_reach(now: Situation) -> set[int]:
    plays = legal_plays(now.position, now.roll, now.terms.variant) if now.roll else ()
    return {board_mark(each.mine, each.theirs) for each in (now.position, *(play.result for play in plays))}
