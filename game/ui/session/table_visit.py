"""One visit to a table: the client, the seat that it keeps up to date, and the driver of the match on show."""

from collections.abc import Callable
from typing import Any

from game.formats.bookmark import Bookmark
from game.online.client import Client
from game.online.credentials import Credentials
from game.online.protocol import MAX_NAME
from game.online.seats import Seat, Seats
from game.rules import Terms
from game.rules.json_fields import clean_text
from game.table import Phase, other
from game.ui.session.friend import FriendDriver

MOST_REPLAYED = 8  # Events. A player who has missed more is shown the board as it stands.


class TableVisit:
    def __init__(
        self, seats: Seats, credentials: Credentials, transmit: Callable[[], None], terms: Terms | None = None
    ) -> None:
        """`transmit` sends what the client has to say. With `terms`, it opens a new table."""
        stored = seats.find(credentials.room)
        self._seats, self._transmit = seats, transmit
        self.seat = stored._replace(credentials=credentials) if stored else Seat(credentials, int(seats.clock()))
        self.client = Client(credentials, self._keep_credentials, terms)
        self.driver = FriendDriver(self.client, self._keep_bookmark, self._transmit)
        if credentials.length:
            seats.save(self.seat)  # It may have come by a private link.
        if terms and seats.name:
            self.client.talk.set_name(seats.name)

    @property
    def friend(self) -> str:
        return self.driver.name(other(self.driver.seat))

    @property
    def is_my_turn(self) -> bool:
        """From the log, not the board, whose animations all but stop in a hidden tab."""
        log, seat = self.client.log, self.driver.seat
        is_due = log.state.actor == seat or log.state.phase == Phase.GAME_OVER
        return self.driver.number > 0 and is_due and not (self.driver.pending or log.cup.shown[seat])

    def follow(self) -> bool:
        """Catches up with the client. Says whether there is a new driver, which the page must then open."""
        client, driver = self.client, self.driver
        shown = driver.seat, driver.number, driver.match.terms
        due = client.seat_to_be, client.log.matches, client.match.terms if client.log.matches else client.next_terms
        is_new = shown != due and client.live
        if is_new:
            self.driver = FriendDriver(client, self._keep_bookmark, self._transmit)
        self.driver.follow()
        if client.live and client.seat is not None:
            self._describe()
        elif client.trouble in ("no-room", "table-full", "wrong-password"):
            self._turned_away()
        return is_new

    def bookmark(self) -> Bookmark | None:
        """Where the page should take up a new driver's match."""
        bookmark = self.seat.bookmark if self.seat.match == self.driver.number else Bookmark()
        return bookmark if 0 <= len(self.driver.match.events) - bookmark.events <= MOST_REPLAYED else None

    def rename(self, name: str) -> None:
        self._seats.rename(clean_text(name, MAX_NAME))
        self.client.talk.set_name(name)

    def mute(self, muted: bool) -> None:
        self._save(muted=muted)

    def _describe(self) -> None:
        log, me = self.client.log, self.driver.seat
        self._save(
            stage="playing" if log.playing else "finished" if log.matches else "invited",
            friend=self.client.talk.names[other(me)],
            terms=self.driver.match.terms,
            score=(log.state.score[me], log.state.score[other(me)]),
        )

    def _turned_away(self) -> None:
        stored = self._seats.find(self.client.credentials.room)
        if stored and stored.credentials.secret == self.client.credentials.secret:
            self._save(stage="gone")
        elif stored and stored.stage != "gone" and self.client.trouble == "table-full":
            self.client.trouble = "replaced"  # It was another tab of this browser that joined.

    def _keep_credentials(self, credentials: Credentials) -> None:
        seen = self.seat.seen if credentials.length == self.seat.credentials.length else int(self._seats.clock())
        self._save(credentials=credentials, seen=seen)

    def _keep_bookmark(self, bookmark: Bookmark) -> None:
        if not self.client.stopped:
            self._save(match=self.driver.number, bookmark=bookmark)

    def _save(self, **changes: Any) -> None:
        before, self.seat = self.seat, self.seat._replace(**changes)
        if self.seat != before:
            self._seats.save(self.seat)
