"""The tables that are not on show, each with a socket that listens for its news."""

import asyncio
from collections.abc import Callable
from functools import partial

from game.online.client import GivingUp
from game.online.listener import TableListener
from game.online.protocol import Subscription
from game.online.seats import Seat, Seats
from game.ui.friend.tables import worth_a_socket
from web.shell.relay_socket import ANSWER_SECONDS, RelaySocket


class OtherTables:
    def __init__(self, seats: Seats, on_change: Callable[[], None]) -> None:
        self._seats, self._on_change = seats, on_change
        self._listeners: dict[str, TableListener] = {}
        self._sockets: dict[str, RelaySocket] = {}
        self._told: dict[str, object] = {}

    @property
    def seats(self) -> list[Seat]:
        return [listener.seat for listener in self._listeners.values() if not listener.stopped]

    @property
    def push_key(self) -> str | None:
        return next((each.talk.push_key for each in self._listeners.values() if each.talk.push_key), None)

    def is_attended(self, room: str) -> bool:
        """Whether another tab or device sits at this table, and so does its own alerting."""
        return room in self._listeners and self._listeners[room].is_attended

    def reload_seats(self, but: str | None) -> None:
        stored = {seat.room: seat for seat in self._seats.listed() if seat.room != but}
        known = {room: listener for room, listener in self._listeners.items() if not listener.stopped}
        self._listeners = {room: known.get(room) or TableListener(seat) for room, seat in stored.items()}
        for room, seat in stored.items():
            self._listeners[room].update(seat)
        wanted = worth_a_socket(stored.values())
        for room in [room for room in self._sockets if room not in wanted or room not in known]:
            self._sockets.pop(room).stop()
        for room in wanted:
            if room not in self._sockets:
                self._sockets[room] = RelaySocket(partial(self._heard, self._listeners[room]))
                self._sockets[room].start(room, self._listeners[room])

    def tell_reach(self, hidden: bool, subscription: Subscription | None) -> None:
        for room, socket in self._sockets.items():
            self._listeners[room].talk.set_reach(hidden, subscription)
            socket.flush()

    async def give_up(self, seat: Seat) -> bool:
        """Says whether the relay heard of it. Otherwise the friend would wait at a table that nobody can come to."""
        room, is_done = seat.room, asyncio.Event()
        if seat.stage != "finished":
            giving_up = GivingUp(seat.credentials, lambda credentials: None)
            socket = RelaySocket(lambda: is_done.set() if giving_up.is_done else None)
            socket.start(room, giving_up)
            try:
                await asyncio.wait_for(is_done.wait(), ANSWER_SECONDS)
            except TimeoutError:
                return False
            finally:
                socket.stop()
        self._seats.remove(room)
        return True

    def _heard(self, listener: TableListener) -> None:
        room = listener.seat.room
        if listener.trouble in ("no-room", "damaged") and (stored := self._seats.find(room)):
            self._seats.save(stored._replace(stage="gone"))
        if self._told.get(room) != (news := (listener.seat, listener.is_attended, listener.live)):
            self._told[room] = news
            self._on_change()
