"""The thin shell round the hub and the clubs: sockets, their send queues, the health check and the timers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from aiohttp import WSMsgType, web

from game.formats.friend.entry import VERSION, Refused
from game.online.protocol import MAX_MESSAGE, club_of
from game.rules.json_fields import Json
from relay import club_orders, logger
from relay.addresses import Network, client_address, is_loopback
from relay.clubs import Clubs
from relay.courier import GROUP_SECONDS, Connection, Courier
from relay.garbage import Collector
from relay.hub import Hub
from relay.peer import Delivery, Peer
from relay.service import Service

HEARTBEAT_SECONDS = 30


class Server:
    def __init__(self, hub: Hub, proxies: Sequence[Network] = (), home_site: str | None = None) -> None:
        self._hub, self._proxies, self._home_site = hub, proxies, home_site
        self._clubs = Clubs(hub)
        hub.load_club = self._clubs.loading
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._courier = Courier(hub.store)
        self._connections, self._deliver = self._courier.connections, self._courier.deliver
        self._hasher, self._collector = ThreadPoolExecutor(1), Collector()
        self._journal = asyncio.Lock()  # A sweep ends by emptying it.
        self.jobs: list[tuple[float, Callable[[], Awaitable[None]]]] = [  # Each rests for so many seconds between runs.
            (GROUP_SECONDS, self._courier.release),
            (0.25, lambda: self._deliver_in_steps(hub.tick())),
            (0.1, lambda: self._deliver_in_steps(self._clubs.tick())),
            (0.1, lambda: self._deliver_in_steps(self._clubs.work())),
            (0.1, self._collector.collect_young),
            (5, self._collector.collect_old),
            (1, self.shorten_journal),
            (60, self.sweep),
            (60 * 60, self.inspect),
        ]

    def app(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/healthz", self._health)
        app.router.add_get("/ws/{room}", partial(self._socket, self._hub))
        app.router.add_get("/ws/club/{room}", partial(self._socket, self._clubs))
        app.cleanup_ctx.append(self._keeping_time)
        app.cleanup_ctx.append(lambda _app: club_orders.listening(self._clubs, self._deliver_in_steps))
        app.on_shutdown.append(self._close_all)
        return app

    async def sweep(self) -> None:
        try:
            await self.shorten_journal()
            async with self._journal:
                await self._deliver_in_steps(self._hub.sweep())
            await self._deliver_in_steps(self._clubs.sweep())
        except sqlite3.Error as error:
            logger.error("idle rooms could not be deleted: %s", error)

    async def shorten_journal(self) -> None:
        store = self._hub.store
        async with self._journal:
            try:
                if store.has_long_journal:
                    await asyncio.to_thread(store.copy_journal)
                    store.empty_journal(erase=False)
            except sqlite3.Error as error:
                logger.error("the database's journal could not be copied: %s", error)

    async def inspect(self) -> None:
        if damage := await asyncio.to_thread(self._hub.store.find_damage):
            logger.error("the database is damaged: %s", damage)
            self._hub.file_damage = damage

    async def _health(self, request: web.Request) -> web.Response:
        report: Json = {"protocol": VERSION, "rooms": len(self._hub.rooms), "sockets": len(self._connections)}
        for name, damaged in (("damaged_rooms", self._hub.damaged), ("damaged_clubs", self._clubs.damaged)):
            if damaged:
                report[name] = len(damaged)
        trouble = self._hub.file_damage or self._clubs.file_damage or self._courier.disk_fault
        try:
            self._hub.store.check()
        except sqlite3.Error as error:
            trouble = str(error)
        report |= {"ok": False, "error": trouble} if trouble else {"ok": True}
        return web.json_response(report, status=503 if trouble else 200, headers={"Cache-Control": "no-store"})

    async def _socket(self, service: Service[Any], request: web.Request) -> web.StreamResponse:
        # Pings are answered by hand, so that they count against the rate too.
        socket = web.WebSocketResponse(
            max_msg_size=4 * MAX_MESSAGE, heartbeat=HEARTBEAT_SECONDS, compress=False, autoping=False
        )
        try:
            await socket.prepare(request)
        except ConnectionError:  # The client reset the connection without waiting for an answer.
            return web.Response()
        if request.transport is None:
            return socket
        address = client_address(request.remote or "", request.headers.getall("X-Forwarded-For", []), self._proxies)
        peer = Peer(request.match_info["room"], address, self._home_site if is_loopback(address) else None)
        connection = self._connections[peer] = Connection(socket, request.transport, address, self._hub.limits)
        reading = asyncio.create_task(self._read(service, peer, connection))
        try:
            await connection.write()
        except ConnectionError:
            pass
        finally:
            del self._connections[peer]
            connection.close()
            self._collector.closed_sockets += 1
        await reading
        return socket

    async def _read(self, service: Service[Any], peer: Peer, connection: Connection) -> None:
        try:
            self._hub.connect(peer)
            async with asyncio.timeout(self._hub.limits.hello_seconds) as deadline:
                async for frame in connection.socket:
                    self._hub.count_frame(peer)
                    if frame.type is WSMsgType.PING:
                        await connection.socket.pong(frame.data)
                    elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                        if not peer.token:
                            deadline.reschedule(None)
                        if not await self._answer(service, peer, frame.data):
                            break
        except Refused as refusal:
            self._deliver([service.refuse(peer, refusal)])
        except (TimeoutError, ConnectionError):
            pass
        finally:
            self._clubs.leave(peer)
            self._deliver([Delivery(peer, (), last=True), *self._hub.disconnect(peer)])

    async def _answer(self, service: Service[Any], peer: Peer, data: str | bytes) -> bool:
        """Handles one message, and says whether the socket goes on."""
        try:
            if isinstance(data, bytes):
                raise Refused("malformed", "a message is a text frame")
            message = service.read(peer, data)
            if message["type"] == "hello":
                # One socket has a log read, and the others wait for that.
                async with self._loading.setdefault(club_of(peer.room) or peer.room, asyncio.Lock()):
                    for _ in service.load(peer):
                        self._collector.pass_over_young()
                        await asyncio.sleep(0)
            if "password" in message:
                work = service.password_work(peer, message)
                message["password"] = await asyncio.wrap_future(self._hasher.submit(work)) if work else None
            deliveries = service.receive(peer, message)
        except Refused as refusal:
            deliveries = [service.refuse(peer, refusal)]
        self._deliver(deliveries)
        return not any(to is peer and last for to, _, last in deliveries)

    async def _deliver_in_steps(self, steps: Iterator[list[Delivery]]) -> None:
        for deliveries in steps:
            self._deliver(deliveries)
            await asyncio.sleep(0)

    async def _keeping_time(self, app: web.Application) -> AsyncIterator[None]:
        async def every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
            while True:
                try:
                    await work()
                except Exception:  # A fault at one table must not stop the clocks of all.
                    logger.exception("a timed job failed")
                await asyncio.sleep(seconds)

        timers = asyncio.gather(*(every(seconds, work) for seconds, work in self.jobs))
        yield
        timers.cancel()
        with suppress(asyncio.CancelledError):
            await timers
        self._hasher.shutdown(cancel_futures=True)

    async def _close_all(self, app: web.Application) -> None:
        for connection in self._connections.values():
            connection.close()
