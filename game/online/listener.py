"""Hears how a table stands while its player is elsewhere. It decides nothing, so it need check nothing."""

from contextlib import suppress

from game.formats.friend.entry import VERSION, encode
from game.formats.friend.log import Summary
from game.online.client import FINAL
from game.online.protocol import read_news
from game.online.seats import Seat
from game.online.talk import Talk

ALL_ENTRIES = 10**9


class TableListener:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.talk = Talk()
        self.live = False
        self.trouble: str | None = None
        self._number = 0
        self._state: Summary | None = None

    @property
    def stopped(self) -> bool:
        return self.trouble in FINAL

    @property
    def is_attended(self) -> bool:
        return self.live and self.talk.online[self._number]

    def hello(self, automatic: bool = False) -> str:
        token = self.seat.credentials.token
        return encode({"type": "hello", "version": VERSION, "token": token, "have": ALL_ENTRIES, "peek": True})

    def hang_up(self) -> None:
        self.live = False

    def try_again(self) -> None:
        self.trouble = None

    def outgoing(self) -> list[str]:
        return [encode(message) for message in self.talk.outgoing()] if self.live else []

    def receive(self, text: str) -> None:
        with suppress(ValueError, LookupError, RecursionError):  # At the table, a `Client` will say so.
            if not (message := read_news(text)):
                return
            match message["type"]:
                case "welcome":
                    self._number, self.trouble = message["seat"] or 0, None
                    self.talk.welcomed(message)
                case "log":
                    self._state, self.live = message["state"], True
                case "error" if message["code"] != "no-push":
                    self.trouble = message["code"]
                case _:
                    self.talk.receive(message)
            if self.stopped:
                self.seat = self.seat._replace(stage="gone", wanted_for="")
            else:
                self.update(self.seat)

    def update(self, stored: Seat) -> None:
        """Another tab may be at the table, and have read its chat."""
        if not self.stopped:
            self.seat = stored.described(self._number, self._state, self.talk) if self._state else stored
