"""Fills one relay's lounge, on loopback: half the crowd plays, a few come and go from tables, and the rest look on."""

import asyncio
import gc
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator

from websockets.asyncio.client import ClientConnection, connect

from game.online.club.client import ClubClient
from game.online.club.memberships import Membership
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.credentials import Credentials
from game.rules import Terms
from game.rules.json_fields import Json
from relay.__main__ import make_room_for_many_sockets
from tools.bench import CannotRun, Figure
from tools.bench.relay import SECONDS_A_MOVE, RelayedMatch, load, serving
from tools.bench.yardstick import timed

WANTED_PAIRING_MS, WANTED_P99_MS = 1000, 20
PAUSE_SECONDS = 0.2  # Between one short match and the next.
IDLERS_WATCHED = 20


class Person:
    """Looks at the lounge's first page all the time, which is the most that a page asks for."""

    def __init__(self, number: int, port: int) -> None:
        self.client = ClubClient(Membership.new(LOUNGE_ADDRESS))
        self.received = 0
        self._number, self._port = number, port
        self._is_in, self._seats = asyncio.Event(), asyncio.Queue[Credentials]()

    async def arrive(self) -> None:
        self._socket = await self._connect(f"club/{LOUNGE_ADDRESS}")
        self.client.send({"type": "join", "name": ""})
        self.client.look("play")
        await self._socket.send(self.client.hello())
        self._listening = asyncio.create_task(self._listen())
        await self._is_in.wait()

    async def find_opponent(self, terms: Terms) -> Credentials:
        self.client.offer(terms)
        await self._flush()
        return await self._seats.get()

    async def sit(self, seat: Credentials) -> tuple[int, ClientConnection, Json]:
        """Gives the seat's number, its socket, and the table's state."""
        socket = await self._connect(seat.room)
        await socket.send(json.dumps({"type": "hello", "version": 2, "token": seat.token}))
        heard: Json = {}
        while "state" not in heard:
            heard |= json.loads(await socket.recv())
        return heard["seat"], socket, heard["state"]

    def leave(self) -> None:
        self._listening.cancel()
        self._socket.transport.abort()

    async def _connect(self, path: str) -> ClientConnection:
        # As behind a proxy, each has an address, so the relay's limits stay as they ship.
        address = {"X-Forwarded-For": f"10.0.{self._number // 256}.{self._number % 256}"}
        settings: Json = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 60}
        return await connect(f"ws://127.0.0.1:{self._port}/ws/{path}", additional_headers=address, **settings)

    async def _flush(self) -> None:
        for text in self.client.outgoing():
            await self._socket.send(text)

    async def _listen(self) -> None:
        async for text in self._socket:
            self.received += len(text)
            self.client.receive(str(text))
            for seat in self.client.take_seats():
                self._seats.put_nowait(seat)
            if self.client.me:
                self._is_in.set()
            await self._flush()


class LoungeMatch(RelayedMatch):
    def __init__(self, number: int, players: list[tuple[Person, Credentials]]) -> None:
        super().__init__(number)
        self._players = players

    async def start(self, port: int) -> None:
        seated = {}
        for person, credentials in self._players:
            seat, socket, self.state = await person.sit(credentials)
            seated[seat] = socket, credentials.dice_key
        await next(iter(seated.values()))[0].recv()  # The first to arrive is told of the second.
        self.sockets, self.keys = [seated[0][0], seated[1][0]], (seated[0][1], seated[1][1])
        await self._roll()

    async def resign(self) -> None:
        await self._command(0, {"type": "resign", "what": "match"})
        await asyncio.gather(*(socket.close() for socket in self.sockets))


async def pair(number: int, people: list[Person], terms: Terms) -> list[LoungeMatch]:
    tables: dict[str, list[tuple[Person, Credentials]]] = {}
    for person, seat in zip(people, await asyncio.gather(*(each.find_opponent(terms) for each in people)), strict=True):
        tables.setdefault(seat.room, []).append((person, seat))
    return [LoungeMatch(number + index, players) for index, players in enumerate(tables.values())]


async def crowd(size: int, port: int, pid: int, seconds: int) -> Json:
    people, matches, pairings = [Person(number, port) for number in range(size)], list[LoungeMatch](), {}
    for at in range(0, size, 50):
        await asyncio.gather(*(person.arrive() for person in people[at : at + 50]))
    playing, idle, restless = people[: size // 2], people[-IDLERS_WATCHED:], people[size // 2 : -IDLERS_WATCHED]
    for at in range(0, len(playing), 50):
        matches += await pair(len(matches), playing[at : at + 50], Terms(7))

    async def come_and_go() -> None:
        while True:
            restless[:] = restless[2:] + restless[:2]
            began = time.perf_counter()
            (match,) = await pair(0, restless[:2], Terms(1))
            pairings[began] = time.perf_counter() - began
            await match.start(port)
            await match.resign()
            await asyncio.sleep(PAUSE_SECONDS)

    churn = asyncio.create_task(come_and_go())
    began, before = time.perf_counter(), sum(person.received for person in idle)
    figures = await load([*matches], port, pid, seconds, SECONDS_A_MOVE)
    received = (sum(person.received for person in idle) - before) / len(idle) / (time.perf_counter() - began)
    if churn.done():
        churn.result()
    churn.cancel()
    for person in people:
        person.leave()
    # While the matches are being set up, it is the players' one process that is flat out.
    waits = [1000 * wait for at, wait in pairings.items() if at > time.perf_counter() - seconds]
    return figures | {"pairing": statistics.median(waits), "slowest": max(waits), "idle": received}


def measure(size: int, seconds: int) -> Json:
    gc.disable()  # A pause in the players would be charged to the server.
    try:
        with tempfile.TemporaryDirectory() as folder:
            options = "--db", f"{folder}/relay.db", "--trust-proxy", "127.0.0.1", "--port"
            with serving("relay", *options) as (port, pid):
                return asyncio.run(crowd(size, port, pid, seconds))
    finally:
        gc.enable()


def run(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        raise CannotRun("The load test reads /proc, so it needs Linux.")
    make_room_for_many_sockets()
    few, many, seconds = (100, 200, 5) if quick else (200, 2000, 30)
    small, large = measure(few, min(seconds, 10)), measure(many, seconds)
    slowest, p99, idle = large["slowest"], large["p99"], large["idle"]
    yield Figure(f"pairing among {many}, median ms", f"{large['pairing']:.0f}")
    yield timed("pairing, worst ms", f"{slowest:.0f}", slowest, WANTED_PAIRING_MS)
    yield timed(f"Done to opponent, {many // 4} matches, p99 ms", f"{p99:.1f}", p99, WANTED_P99_MS)
    target = f"at most the {small['idle']:.0f} among {few}"
    yield Figure("bytes a second to an idle member", f"{idle:.0f}", target, idle <= small["idle"])
    yield Figure("peak memory, MB", f"{large['memory']:.0f}")
    yield Figure("share of one core, %", f"{large['cpu']:.0f}")
