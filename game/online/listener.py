"""Hears how a table stands while its player is elsewhere. It decides nothing, so it need check nothing."""

import time
from collections.abc import Callable
from contextlib import suppress

from game.formats.friend.entry import VERSION, encode
from game.formats.friend.log import Summary
from game.online.client import FINAL, deadline_of
from game.online.clock import Clock
from game.online.protocol import Hello, read_news
from game.online.seats import Seat, Seats
from game.online.talk import Talk

ALL_ENTRIES = 10**9


class TableListener:
    def __init__(self, seat: Seat, now: Callable[[], float]) -> None:
        self.seat, self._now = seat, now
        self.talk = Talk()
        self.live = False
        self.trouble: str | None = None
        self._number = 0
        self._clock: Clock | None = None
        self._state: Summary | None = None

    @property
    def stopped(self) -> bool:
        return self.trouble in FINAL

    @property
    def is_attended(self) -> bool:
        return self.live and self.talk.online[self._number]

    def hello(self) -> str:
        hello = Hello(type="hello", version=VERSION, token=self.seat.credentials.token, have=ALL_ENTRIES, peek=True)
        return encode({**hello, **self.talk.hello()})

    def hang_up(self) -> None:
        self.live = False

    def try_again(self) -> None:
        self.trouble = None

    def outgoing(self) -> list[str]:
        return self.talk.outgoing() if self.live else []

    def receive(self, text: str) -> None:
        with suppress(ValueError, LookupError, RecursionError):  # At the table, a `Client` will say so.
            if not (message := read_news(text)):
                return
            self.talk.receive(message)
            match message["type"]:
                case "welcome":
                    self._number, self.trouble = message["seat"] or 0, None
                case "log":
                    self._state, self.live = message["state"], True
                    self._clock = Clock.from_json(message["clock"], time.monotonic()) if "clock" in message else None
                case "error" if message["code"] != "no-push":
                    self.trouble = message["code"]
            if self.stopped:
                self.seat = self.seat._replace(stage="gone", wanted_for="")
            else:
                self.update(self.seat)

    def keep(self, seats: Seats) -> bool:
        """Stores what it has heard, for other tabs and for Study. Says whether the seat is still held."""
        if not (stored := seats.find(self.seat.room)):
            return False
        self.update(stored)
        if self.trouble in ("no-room", "damaged"):
            seats.save(stored._replace(stage="gone"))
        elif self.live and not self.stopped and not self.is_attended and self.seat.to_json() != stored.to_json():
            seats.save(self.seat)
        return not self.stopped

    def update(self, stored: Seat) -> None:
        """Another tab may be at the table, and have read its chat."""
        if self.stopped:
            return
        self.seat = stored
        if self._state:
            now = self._now()
            self.seat = stored.described(self._number, self._state, self.talk, deadline_of(self._clock, now), now)
