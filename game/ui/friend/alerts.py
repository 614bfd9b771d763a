"""What to tell a player about the tables that they are not looking at."""

from typing import NamedTuple

from game.online.seats import Seat
from game.ui.friend import words


class Alert(NamedTuple):
    room: str
    text: str


class Alerts:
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
