"""Choices among the tables at which this browser has a seat."""

from collections.abc import Iterable

from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.online.seats import Seat

MOST_SOCKETS = 8


def in_order(seats: Iterable[Seat]) -> list[Seat]:
    """Those that wait for the player come first, and finished ones last."""
    return sorted(seats, key=lambda seat: (not seat.wanted_for, seat.stage == "finished", -seat.seen))


def worth_a_socket(seats: Iterable[Seat]) -> list[str]:
    """The rooms to listen to. A club's table has no rematch to wait for."""
    lively = [seat for seat in seats if not (club_of(seat.room) and seat.stage == "finished")]
    return [seat.room for seat in sorted(lively, key=lambda seat: seat.stage == "finished")[:MOST_SOCKETS]]


def own_seat(held: Seat | None, linked: Credentials) -> Credentials | None:
    """What to sit down with when a private link is opened. None if the seat is new here, so the player must agree."""
    if held and held.credentials.secret == linked.secret:
        return max(held.credentials, linked, key=lambda each: each.length)
    return held.credentials if held and held.stage != "gone" else None  # A link must not take a seat away.
