"""Choices among the tables at which this browser has a seat, and alerts about them."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.online.seats import Seat
from game.ui.friend import words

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


class Alert(NamedTuple):
    room: str
    text: str


class Alerts:
    """What to tell a player about the tables that they are not looking at."""

    def __init__(self) -> None:
        self.notice: Alert | None = None  # The latest, for as long as it holds.
        self.waiting: dict[str, Seat] = {}  # The tables that have something for the player.
        self._known: dict[str, Seat] = {}

    def follow(self, tables: list[Seat], on_show: str | None, is_hidden: bool) -> list[Alert]:
        """Gives what is new, and worth a sound."""
        fresh = []
        for seat in tables:
            before = self._known.get(seat.room)
            if (seat.room != on_show or is_hidden) and (text := words.news(before, seat)):
                self.notice = Alert(seat.room, text)
                fresh.append(self.notice)
            elif before and self.notice == (seat.room, words.wanted_line(before)):
                self.notice = Alert(seat.room, words.wanted_line(seat))  # The name comes just after the friend.
        self._known = {seat.room: seat for seat in tables}
        self.waiting = {seat.room: seat for seat in tables if seat.wanted_for or seat.unread}
        # A slow table can wait until this one is played, and its notice would cover the status line.
        noticeable = [room for room, seat in self.waiting.items() if room != on_show and not (on_show and seat.is_slow)]
        if self.notice and self.notice.room not in noticeable:
            self.notice = None
        return fresh
