"""Sends to sockets, and tells nobody of a write until the disk has it. One wait for the disk serves many writes."""

import asyncio
from collections.abc import Iterable

from aiohttp import WSCloseCode, web

from relay import logger
from relay.limits import Limits
from relay.peer import Delivery, Peer
from relay.store import Store

GOODBYE_SECONDS = 3
GROUP_SECONDS = 0.005  # After one wait for the disk, writes gather for so long before the next.


class Connection:
    """The sending half of a socket. Nobody waits for it: a client that falls too far behind is cut off."""

    __slots__ = ("_address", "_closing", "_queue", "_transport", "socket")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, address: str, limits: Limits):
        self.socket, self._transport, self._address = socket, transport, address
        self._queue: asyncio.Queue[Iterable[str] | None] = asyncio.Queue(limits.unsent_messages)
        self._closing = False

    def send(self, texts: Iterable[str] | None) -> None:
        try:
            self._queue.put_nowait(texts)
        except asyncio.QueueFull:
            if not self._transport.is_closing():
                logger.warning("%s is cut off: it reads too slowly", self._address)
            self._transport.abort()

    def close(self) -> None:
        """After what is queued, if the client takes that in good time."""
        if not self._closing:
            self._closing = True
            self.send(None)
            asyncio.get_running_loop().call_later(GOODBYE_SECONDS, self._transport.abort)

    async def write(self) -> None:
        while (texts := await self._queue.get()) is not None:
            for index, text in enumerate(texts):
                await self.socket.send_str(text)
                if index:
                    await asyncio.sleep(0)  # Between pages of history, other rooms get their turn.
        await self.socket.close(code=WSCloseCode.GOING_AWAY)


class Courier:
    def __init__(self, store: Store) -> None:
        self.connections: dict[Peer, Connection] = {}
        self.disk_fault: str | None = None
        self._store, self._synced = store, -1  # A killed relay may have left writes that the disk has yet to take.
        self._held: list[Delivery] = []
        self._has_work = asyncio.Event()

    def deliver(self, deliveries: list[Delivery]) -> None:
        """In order, so whatever comes after a held message is held too."""
        if self._held or self._store.db.total_changes != self._synced:
            self._held += deliveries
            self._has_work.set()
        else:
            self._send(deliveries)

    async def release(self) -> None:
        """Waits for writes, then for the disk, and sends what was held for them."""
        await self._has_work.wait()
        self._has_work.clear()
        changes, count = self._store.db.total_changes, len(self._held)
        try:
            await asyncio.to_thread(self._store.sync)
        except OSError as error:
            logger.error("the disk did not take the latest writes: %s", error)
            self.disk_fault = str(error)
            self._held[:count] = [Delivery(to, (), last=True) for to, _, _ in self._held[:count]]
        else:
            self._synced = changes
        ready, self._held = self._held[:count], self._held[count:]
        self._send(ready)

    def _send(self, deliveries: list[Delivery]) -> None:
        for to, texts, last in deliveries:
            if connection := self.connections.get(to):
                connection.send(texts)
                if last:
                    connection.close()
