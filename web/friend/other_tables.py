"""The tables that are not on show: a socket listens to each, and errands are run there for the player."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from game.formats.record import Finished
from game.online.away import GivingUp, TableListener
from game.online.client import Client
from game.online.protocol import Subscription
from game.online.seats import Seat, Seats
from game.ui.friend.driver import FriendDriver
from game.ui.friend.table_visit import TableVisit
from game.ui.friend.tables import worth_a_socket
from web.shell.relay_socket import RelaySocket

SETTLING_SECONDS = 0.05  # Thirty tables that answer at once are drawn once.
ERRAND_RETRY_SECONDS = 60


class OtherTables:
    def __init__(
        self, seats: Seats, on_change: Callable[[], None], on_result: Callable[[Finished], Awaitable[None]]
    ) -> None:
        self._seats, self._on_change, self._on_result = seats, on_change, on_result
        self._listeners: dict[str, TableListener] = {}
        self._sockets: dict[str, RelaySocket] = {}
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._told: dict[str, object] = {}
        self._telling: asyncio.TimerHandle | None = None

    @property
    def seats(self) -> list[Seat]:
        return [listener.table for listener in self._listeners.values() if not listener.is_turned_away]

    @property
    def push_key(self) -> str | None:
        return next((each.talk.push_key for each in self._listeners.values() if each.talk.push_key), None)

    def is_attended(self, room: str) -> bool:
        """Whether another tab or device sits at this table, and so does its own alerting."""
        return room in self._listeners and self._listeners[room].is_attended

    def reload_seats(self, but: str | None) -> None:
        stored = {seat.room: seat for seat in self._seats.listed() if seat.room != but}
        known = {room: listener for room, listener in self._listeners.items() if not listener.stopped}
        self._listeners = {room: known.get(room) or TableListener(it, self._seats) for room, it in stored.items()}
        for room, seat in stored.items():
            self._listeners[room].update(seat)
        for room in self._errands.keys() - stored.keys():
            self._errands.pop(room).cancel()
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

    async def give_up(self, seat: Seat) -> GivingUp:
        """Resigns only a match that was on when the player was asked."""
        client = GivingUp(seat.credentials, may_resign=seat.stage == "playing")
        if await _visit(client, lambda: client.is_done) and seat.stage == "playing" and client.log.is_over:
            client.keep_score(self._seats)
            await self._on_result(FriendDriver(client))
        return client

    def _heard(self, listener: TableListener) -> None:
        is_free, seat = listener.keep() and listener.live and not listener.is_attended, listener.table
        if is_free and (seat.has_result_to_keep or seat.credentials.pending) and seat.room not in self._errands:
            self._errands[seat.room] = asyncio.create_task(self._run_errand(seat))
        if self._told.get(seat.room) != (news := (seat, listener.is_attended, listener.live, listener.stopped)):
            self._told[seat.room] = news
            self._telling = self._telling or asyncio.get_event_loop().call_later(SETTLING_SECONDS, self._tell)

    def _tell(self) -> None:
        self._telling = None
        self._on_change()

    async def _run_errand(self, seat: Seat) -> None:
        """Sends a move that its player went away from, or takes a match that ended meanwhile to the library."""
        client = TableVisit(self._seats, seat.credentials, lambda: None).client
        client.peeks = not (seat.credentials.pending or client.talk.is_sending)
        client.talk.is_hidden = True
        if not await _visit(client, lambda: client.live and not (client.credentials.pending or client.talk.is_sending)):
            await asyncio.sleep(ERRAND_RETRY_SECONDS)
        elif client.log.is_over:
            await self._on_result(FriendDriver(client))
            if stored := self._seats.find(seat.room):
                self._seats.save(stored._replace(results_kept=sum(client.log.tally)))
                self._seats.drop_copy(seat.room)
        del self._errands[seat.room]


async def _visit(client: Client, is_done: Callable[[], bool]) -> bool:
    """Stays connected until that is so, or something goes wrong."""
    has_ended = asyncio.Event()

    def heard() -> None:
        if is_done() or client.trouble or socket.failures:
            has_ended.set()

    socket = RelaySocket(heard)
    socket.start(client.credentials.room, client)
    try:
        await has_ended.wait()
        return is_done()
    finally:
        socket.stop()
