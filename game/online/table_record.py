"""What the relay keeps of a table besides its log and chat."""

from hashlib import sha256
from typing import Any, NamedTuple

from game.dice.shares import Reveal
from game.formats.friend.entry import Refused, Share
from game.formats.friend.log import Log
from game.online.protocol import Holding, Subscription


class StoredSeat(NamedTuple):
    token: str | None = None  # Hashed. None while the seat is free.
    name: str = ""
    device: str = ""  # The one that last took the seat, and so may reconnect to it unasked.
    private: bool = False  # This player wants no watchers.
    free_chat: bool = False  # This player will hear more than the phrases from a stranger.
    push: Subscription | None = None
    notified: str = ""  # The occasion of the last push, while that lasts.
    player: str = ""  # Made up by a browser, and the same at all its friend tables.
    left: bool = False  # For good, after a match.
    saw_end: float | None = None  # When this player first saw how the latest match ended.
    held_roll: Share | None = None
    held_opening: Share | None = None


class StoredRoom(NamedTuple):
    id: str
    address: str
    dice_key: bytes
    seats: tuple[StoredSeat, ...]
    password: str | None = None  # Hashed.
    moved: float = 0.0
    kind: str = "live"  # Or "slow", or "finished". Each has its own limit.
    deadline: float | None = None  # These three are only for slow tables.
    due: float | None = None  # When it must next be looked at.
    kept_until: float | None = None

    def with_seat(self, number: int, **changes: Any) -> "StoredRoom":
        seats = (seat._replace(**changes) if index == number else seat for index, seat in enumerate(self.seats))
        return self._replace(seats=tuple(seats))

    @property
    def is_private(self) -> bool:
        return bool(self.password) or any(seat.private for seat in self.seats)

    @property
    def pair(self) -> str:
        """The same at every table of these two browsers."""
        players = sorted(seat.player for seat in self.seats)
        return sha256(" ".join(players).encode()).hexdigest()[:16] if all(players) else ""

    @property
    def held_shares(self) -> list[list[Share]]:
        return [[share for share in (seat.held_roll, seat.held_opening) if share] for seat in self.seats]

    def holding(self, log: Log, seat: int, message: Holding) -> "StoredRoom":
        """The record with the shares, if any, that a seat leaves for later."""
        roll, opening, cup = message.get("hold_roll"), message.get("hold_opening"), log.cup
        if not (roll or opening):
            return self
        if not (log.is_slow and log.playing and cup.draw.roll):
            raise Refused("not-allowed", "shares are held only during a game at a slow table")
        for share, its_cup in ((roll, cup), (opening, cup.for_next_game())):
            if share and not its_cup.fits(seat, Reveal(**share)):
                raise Refused("bad-share", "a share to hold is not the one committed to")
        own = self.seats[seat]
        return self.with_seat(seat, held_roll=roll or own.held_roll, held_opening=opening or own.held_opening)
