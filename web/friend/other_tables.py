"""The tables that are not on show, each with a socket that listens for its news."""

import asyncio
from collections.abc import Callable
from functools import partial

import js

from game.online import links
from game.online.client import Farewell
from game.online.lookout import Lookout
from game.online.protocol import club_of
from game.online.seats import Seat, Seats
from game.rules.json_fields import Json
from web.boot import release
from web.shell.relay_socket import ANSWER_SECONDS, RelaySocket

MOST_SOCKETS = 8


def socket_address(room: str) -> str:
    return links.socket_address(js.location.origin, release.RELAY, room)


class OtherTables:
    def __init__(self, seats: Seats, on_change: Callable[[], None]) -> None:
        self._seats, self._on_change = seats, on_change
        self._lookouts: dict[str, Lookout] = {}
        self._sockets: dict[str, RelaySocket] = {}
        self._told: dict[str, object] = {}

    @property
    def seats(self) -> list[Seat]:
        return [lookout.seat for lookout in self._lookouts.values() if not lookout.stopped]

    @property
    def push_key(self) -> str | None:
        return next((each.talk.push_key for each in self._lookouts.values() if each.talk.push_key), None)

    def is_attended(self, room: str) -> bool:
        """Whether another tab or device sits at this table, and so does its own calling."""
        return room in self._lookouts and self._lookouts[room].is_attended

    def take_stock(self, but: str | None) -> None:
        stored = {seat.credentials.room: seat for seat in self._seats.listed() if seat.credentials.room != but}
        known = {room: lookout for room, lookout in self._lookouts.items() if not lookout.stopped}
        self._lookouts = {room: known.get(room) or Lookout(seat) for room, seat in stored.items()}
        for room, seat in stored.items():
            self._lookouts[room].update(seat)
        # A club's table has no rematch to wait for.
        lively = [room for room, seat in stored.items() if not (club_of(room) and seat.stage == "finished")]
        wanted = sorted(lively, key=lambda room: stored[room].stage == "finished")[:MOST_SOCKETS]
        for room in [room for room in self._sockets if room not in wanted or room not in known]:
            self._sockets.pop(room).stop()
        for room in wanted:
            if room not in self._sockets:
                self._sockets[room] = RelaySocket(partial(self._heard, self._lookouts[room]))
                self._sockets[room].start(socket_address(room), self._lookouts[room])

    def tell_reach(self, hidden: bool, subscription: Json | None) -> None:
        for room, socket in self._sockets.items():
            self._lookouts[room].talk.set_reach(hidden, subscription)
            socket.flush()

    def wake(self) -> None:
        for socket in self._sockets.values():
            socket.wake()

    async def give_up(self, seat: Seat) -> bool:
        """Says whether the relay heard of it. Otherwise the friend would wait at a table that nobody can come to."""
        room, is_done = seat.credentials.room, asyncio.Event()
        if seat.stage != "finished":
            farewell = Farewell(seat.credentials, lambda credentials: None)
            socket = RelaySocket(lambda: is_done.set() if farewell.is_done else None)
            socket.start(socket_address(room), farewell)
            try:
                await asyncio.wait_for(is_done.wait(), ANSWER_SECONDS)
            except TimeoutError:
                return False
            finally:
                socket.stop()
        self._seats.remove(room)
        return True

    def _heard(self, lookout: Lookout) -> None:
        room = lookout.seat.credentials.room
        if lookout.trouble in ("no-room", "damaged") and (stored := self._seats.find(room)):
            self._seats.save(stored._replace(stage="gone"))
        if self._told.get(room) != (news := (lookout.seat, lookout.is_attended, lookout.live)):
            self._told[room] = news
            self._on_change()
