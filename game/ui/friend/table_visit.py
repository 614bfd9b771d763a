"""One visit to a table: the client, the seat that it keeps up to date, and the driver of the match on show."""

import os
import time
from collections.abc import Callable, Iterator
from typing import Any

from game.formats.saved.bookmark import Bookmark
from game.online.client import Client
from game.online.credentials import Credentials
from game.online.protocol import MAX_NAME, club_of
from game.online.seats import Seat, Seats
from game.rules import Terms
from game.rules.json_fields import clean_text
from game.table import Phase, other
from game.ui.friend.driver import FriendDriver

MOST_REPLAYED = 8  # Events. A player who has missed more is shown the board as it stands.
DOUBLE_TAP_SECONDS = 3


class TableVisit:
    def __init__(
        self, seats: Seats, credentials: Credentials, transmit: Callable[[], None], terms: Terms | None = None
    ) -> None:
        """`transmit` sends what the client has to say. With `terms`, it opens a new table."""
        stored = seats.find(credentials.room)
        self._seats, self._transmit = seats, transmit
        self.seat = stored._replace(credentials=credentials) if stored else Seat(credentials, int(seats.clock()))
        self.seat = self.seat._replace(device=self.seat.device or os.urandom(8).hex())
        self.client = Client(credentials, self._keep_credentials, terms, seats.storage)
        if self.seat.wanted_terms:
            self.client.propose(Terms.from_json(self.seat.wanted_terms))
        self.client.device, self.client.takes_seat = self.seat.device, not (stored and stored.device)
        self._last_phrase = "", 0.0
        self._copied = 0  # Entries of the log.
        self._shown = 0  # Events of the match.
        self.driver = FriendDriver(self.client, self._keep_bookmark, self._send)
        if credentials.length:
            seats.save(self.seat)  # It may have come by a private link.
        self.client.player = "" if club_of(credentials.room) else seats.player()
        if terms and seats.name:
            self.client.talk.set_name(seats.name)

    @property
    def friend(self) -> str:
        return self.driver.name(other(self.driver.seat))

    @property
    def is_my_turn(self) -> bool:
        """From the log, not the board, whose animations all but stop in a hidden tab."""
        log, seat, watching = self.client.log, self.driver.seat, self.client.is_watching
        is_due = log.state.actor == seat or log.state.phase == Phase.GAME_OVER
        return self.driver.number > 0 and is_due and not (self.driver.pending or log.cup.shown[seat] or watching)

    @property
    def card(self) -> str | None:
        """What lies on the board."""
        client = self.client
        if client.stopped:
            return "trouble"
        if self.driver.number:
            is_alone = client.live and self.driver.seats and not client.talk.online[other(self.driver.seat)]
            return "away" if is_alone and client.log.state.phase == Phase.NEW and not client.log.is_slow else None
        if not client.caught_up or client.log.matches:
            return "connecting"
        return "join" if client.seat is None else "invite"

    @property
    def may_have_rematch(self) -> bool:
        return bool(self.driver.number and self.driver.seats and not club_of(self.seat.room))

    def restore(self) -> Iterator[None]:
        """Sets the board up as it stood, in short steps, before the relay has been reached."""
        client = self.client
        yield from client.restore(self._seats.copied_log(client.credentials.room))
        self._copied = client.log.length
        if client.seat is not None:
            client.talk.names[other(client.seat)] = self.seat.friend

    def follow(self) -> bool:
        """Catches up with the client. Says whether there is a new driver, which the page must then open."""
        client, driver = self.client, self.driver
        shown = driver.seat, driver.number, driver.match.terms
        due = client.seat_to_be, client.log.matches, client.match.terms if client.log.matches else client.next_terms
        missed = len(client.match.events) - self._shown if driver.number else 0
        is_new = client.is_whole and (shown != due or missed > 2 * MOST_REPLAYED)
        if is_new:
            self.driver = FriendDriver(client, self._keep_bookmark, self._send)
            self._shown = len(client.match.events)
        self.driver.follow()
        if client.is_watching or client.trouble in ("no-room", "table-full", "wrong-password", "damaged"):
            self._turned_away()
        elif client.seat is not None and not client.stopped:
            self._describe()
        return is_new

    def bookmark(self) -> Bookmark | None:
        """Where the page should take up a new driver's match."""
        bookmark = self.seat.bookmark if self.seat.match == self.driver.number else Bookmark()
        return bookmark if 0 <= len(self.driver.match.events) - bookmark.events <= MOST_REPLAYED else None

    @property
    def tally(self) -> tuple[int, int]:
        """Matches won and lost against this friend, at any table."""
        rival = self._seats.rivals.by_pair().get(self.seat.pair)
        return rival.score if rival else self.seat.tally

    def join(self, name: str, password: str) -> None:
        self.rename(name)
        self.client.join(password)

    def say_phrase(self, phrase: str) -> None:
        (last, when), now = self._last_phrase, time.monotonic()
        if phrase != last or now - when > DOUBLE_TAP_SECONDS:
            self._last_phrase = phrase, now
            self.client.talk.say(phrase)

    def see_result(self) -> None:
        if self.seat.stage == "finished" and self.client.seat is not None:
            self._save(**self.seat.having_seen_result()._asdict())

    def rename(self, name: str) -> None:
        self._seats.rename(clean_text(name, MAX_NAME))
        self.client.talk.set_name(name)

    def mute(self, muted: bool) -> None:
        self._save(muted=muted)

    def read_chat(self) -> None:
        self._save(read=self.client.talk.heard, unread=0, said="")

    def _send(self) -> None:
        if self.client.seat == 0 and self.client.next_terms != self.client.log.terms:
            self._save(wanted_terms=self.client.next_terms.to_json())
        self._transmit()

    def _describe(self) -> None:
        client, room = self.client, self.client.credentials.room
        wanted = client.next_terms.to_json() if client.next_terms != client.log.terms else None
        seat = self.seat._replace(wanted_terms=wanted)
        if client.live:
            self._send_earlier_lines()
            seat = seat.described(client, client.log.summary(), self._seats.clock())
            seat = seat._replace(heard=client.talk.heard, unsent=(), results_kept=sum(seat.tally))
            if seat.wanted_for in ("turn", "hurry") and not self.is_my_turn:  # It is answered, or will be unasked.
                seat = seat._replace(wanted_for="")
        self._save(**seat._asdict())
        if client.live and client.log.playing and self._copied < client.log.length:
            self._seats.copy_log(room, client.entries, self._copied)
            self._copied = client.log.length
        elif client.live and self._copied and not client.log.playing:
            self._seats.drop_copy(room)
            self._copied = 0

    def _send_earlier_lines(self) -> None:
        """Those that an earlier release kept with the seat, unless they had arrived."""
        talk, seat = self.client.talk, self.client.seat
        arrived = [line["text"] for line in talk.chat if line["n"] > self.seat.heard and line["seat"] == seat]
        for line in self.seat.unsent:
            if line not in arrived:
                talk.say(line)

    def _turned_away(self) -> None:
        stored, client = self._seats.find(self.client.credentials.room), self.client
        if stored and stored.credentials.secret == client.credentials.secret:
            self._save(stage="gone")
        elif stored and stored.stage != "gone" and (client.is_watching or client.trouble == "table-full"):
            client.trouble = "replaced"  # It was another tab of this browser that joined.

    def _keep_credentials(self, credentials: Credentials) -> None:
        seen = self.seat.seen if credentials.length == self.seat.credentials.length else int(self._seats.clock())
        self._save(credentials=credentials, seen=seen)

    def _keep_bookmark(self, bookmark: Bookmark) -> None:
        self._shown = bookmark.events
        if self.client.seat is not None and not self.client.stopped:
            self._save(match=self.driver.number, bookmark=bookmark)

    def _save(self, **changes: Any) -> None:
        before, self.seat = self.seat, self.seat._replace(**changes)
        if self.seat != before:
            self._seats.save(self.seat)
