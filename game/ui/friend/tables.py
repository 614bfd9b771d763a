"""Choices among the tables at which this browser has a seat."""

from collections.abc import Iterable
from math import inf

from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.online.seats import Seat

MOST_SOCKETS = 50


def in_order(seats: Iterable[Seat]) -> list[Seat]:
    """Those that wait for the player come first, the most pressing of them at the top, and finished ones last."""

    def rank(seat: Seat) -> tuple[float, bool, bool, int]:
        return seat.deadline if seat.owes_move else inf, not seat.wanted_for, seat.stage == "finished", -seat.seen

    return sorted(seats, key=rank)


def next_to_play(seats: Iterable[Seat], here: str) -> list[Seat]:
    """The other tables that wait for a move."""
    return [seat for seat in in_order(seats) if seat.owes_move and seat.room != here and not seat.credentials.pending]


def table_with(pair: str, seats: Iterable[Seat]) -> Seat | None:
    """Where two friends can play their next match without a new link."""
    theirs = [seat for seat in in_order(seats) if seat.pair == pair and not seat.has_friend_left]
    return min(theirs, key=lambda seat: seat.stage != "finished", default=None)


def worth_a_socket(seats: Iterable[Seat]) -> list[str]:
    """The rooms to listen to. A club's table has no rematch to wait for."""
    lively = [seat for seat in seats if seat.stage != "finished" or seat.has_result_to_keep or not club_of(seat.room)]
    return [seat.room for seat in sorted(lively, key=lambda seat: seat.stage == "finished")[:MOST_SOCKETS]]


def own_seat(held: Seat | None, linked: Credentials) -> Credentials | None:
    """What to sit down with when a private link is opened. None if the seat is new here, so the player must agree."""
    if held and held.credentials.secret == linked.secret:
        return max(held.credentials, linked, key=lambda each: each.length)
    return held.credentials if held and held.stage != "gone" else None  # A link must not take a seat away.
