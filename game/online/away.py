"""The clients for a table that is not on show: one hears how it stands, and one gives its seat up."""

from game.formats.friend.entry import encode
from game.formats.friend.log import Summary
from game.online.client import Client
from game.online.credentials import Credentials
from game.online.protocol import News
from game.online.seats import Seat, Seats

ALL_ENTRIES = 10**9


class TableListener(Client):
    """It decides nothing, so it takes the relay's word for the state, and reads no log."""

    def __init__(self, table: Seat, seats: Seats) -> None:
        super().__init__(Credentials(table.room, table.credentials.secret))
        self.table, self._seats, self.peeks = table, seats, True
        self._state: Summary | None = None

    @property
    def is_attended(self) -> bool:
        return self.live and self.talk.online[self.seat_to_be]

    @property
    def is_turned_away(self) -> bool:
        return self.trouble in ("no-room", "damaged", "table-full")

    def hello(self, have: int = ALL_ENTRIES) -> str:
        return super().hello(have)

    def update(self, stored: Seat) -> None:
        """Another tab may be at the table, and have read its chat."""
        self.table = stored.described(self, self._state, self._seats.clock()) if self._state else stored

    def keep(self) -> bool:
        """Stores what it has heard, for other tabs and for Study. Says whether the seat is still held."""
        if not (stored := self._seats.find(self.table.room)):
            return False
        self.update(stored)
        if self.trouble in ("no-room", "damaged"):
            self._seats.save(stored._replace(stage="gone"))
        elif self.live and not self.stopped and not self.is_attended and self.table.to_json() != stored.to_json():
            self._seats.save(self.table)
        return not self.stopped

    def _hear(self, news: News) -> None:
        if news["type"] == "log":
            self._state, self.live, self.trouble = news["state"], True, None
            news["entries"] = []
        super()._hear(news)


class GivingUp(Client):
    """It resigns only if its player agreed to that. It withdraws an invitation, or says that no rematch will come."""

    def __init__(self, credentials: Credentials, may_resign: bool) -> None:
        super().__init__(credentials._replace(pending=None))
        self._may_resign, self._said = may_resign, ""
        self.peeks, self.talk.is_hidden = not may_resign, True

    @property
    def finds_match_under_way(self) -> bool:
        """It has begun since the player was asked, so the seat is kept."""
        return self.log.playing and not self._may_resign

    @property
    def is_done(self) -> bool:
        has_left = self.log.length > 0 if self.seat is None else self.talk.left[self.seat]
        return self.stopped or self.finds_match_under_way or has_left

    def keep_score(self, seats: Seats) -> None:
        """The running score with this friend outlasts the seat."""
        if stored := seats.find(self.credentials.room):
            seats.save(stored.described(self, self.log.summary(), seats.clock()))

    def try_again(self) -> None:
        super().try_again()
        self._said = ""

    def outgoing(self) -> list[str]:
        if not self.live or self.is_done:
            return []
        if self.log.playing:
            self.decide({"type": "resign", "what": "match"})
            return super().outgoing()
        said, self._said = self._said, "leave" if self.log.matches else "withdraw"
        return [encode({"type": self._said})] if self._said != said else []
