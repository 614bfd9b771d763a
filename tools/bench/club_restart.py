"""Restarts a relay on a very long club log and a very long lounge, and has everybody come back at once."""

import asyncio
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from statistics import median

from websockets.asyncio.client import ClientConnection, connect

from game.formats.friend.entry import encode
from game.online.club.entries import Change, Entry
from game.online.club.memberships import new_address
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.protocol import club_of
from game.rules import Terms
from game.rules.json_fields import Json
from relay.__main__ import make_room_for_many_sockets
from relay.club_store import ClubStore
from relay.store import Store
from tools.bench import CannotRun, Figure
from tools.bench.relay import serving
from tools.bench.yardstick import timed

WANTED_SECONDS, WANTED_HOLD_MS = 10, 50
REPEATS = 3


def token(member: int) -> str:
    return f"{member:064x}"


def history(address: str, members: int, entries: int) -> Iterator[Entry]:
    """A club's begins with a tournament, so that correcting it makes every rating since out of date."""
    chance, terms, now = random.Random(1), Terms(3).to_json(), int(time.time())
    changes: list[Change] = [{"type": "found", "address": address, "title": "Bench"}]
    for member in range(1, members + 1):
        changes.append(
            {"type": "join", "name": f"Player {member}", "token": sha256(token(member).encode()).hexdigest()}
        )
    if address != LOUNGE_ADDRESS:
        cup = len(changes) + 1
        changes.append(
            {"type": "tournament", "title": "", "format": "swiss", "terms": terms, "wait": 5, "boards": True}
        )
        changes += [{"type": "enter", "tournament": cup, "member": member, "on": True} for member in (1, 2, 3, 4)]
        changes.append({"type": "start", "tournament": cup})
        changes.append({"type": "round", "tournament": cup, "pairs": [(1, 2), (3, 4)]})
        changes.append({"type": "score", "tournament": cup, "round": 1, "winner": 1, "loser": 2})
    yield from (Entry(change, now) for change in changes)
    for number in range((entries - len(changes)) // 2):
        room, (one, other) = f"{club_of(address)}~{number:024x}", chance.sample(range(1, members + 1), 2)
        yield Entry({"type": "table", "room": room, "players": (one, other), "terms": terms, "fixture": None}, now)
        yield Entry({"type": "result", "room": room, "winner": one, "score": (3, 1)}, now)


async def greet(port: int, address: str, member: int) -> ClientConnection:
    # As behind a proxy, each has an address, so the relay's limits stay as they ship.
    headers = {"X-Forwarded-For": f"10.0.{member // 256}.{member % 256}"}
    settings: Json = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 60, "max_size": None}
    socket = await connect(f"ws://127.0.0.1:{port}/ws/club/{address}", additional_headers=headers, **settings)
    await socket.send(encode({"type": "hello", "version": 2, "token": token(member)}))
    return socket


async def hear(socket: ClientConnection, words: str) -> None:
    while words not in (text := str(await socket.recv()))[:2000]:
        if '"type":"error"' in text[:2000]:
            raise CannotRun(f"The relay refused: {text}")


async def come_back(port: int, address: str, members: int) -> dict[str, tuple[float, float]]:
    """When each stage began and ended."""

    async def one(member: int) -> ClientConnection:
        await asyncio.sleep(member / members)  # Pages spread their tries over a second or more.
        socket = await greet(port, address, member)
        await hear(socket, '"me":')
        await socket.send(encode({"type": "look", "at": "play"}))
        await hear(socket, '"at":"play"')
        return socket

    began = time.monotonic()
    organiser, *others = await asyncio.gather(*map(one, range(1, members + 1)))
    stages = {"coming back": (began, time.monotonic())}
    correction = {"type": "score", "tournament": members + 2, "round": 1, "winner": 2, "loser": 1, "id": "1"}
    for name, message, answer in [
        ("exporting", {"type": "export"}, "winner's score"),
        ("correcting", correction, "done"),
        ("deleting", {"type": "delete"}, "no-club"),
    ]:
        if address != LOUNGE_ADDRESS:
            began = time.monotonic()
            await organiser.send(json.dumps(message))
            await hear(organiser, answer)
            await asyncio.sleep(4)  # Some work goes on after its answer.
            stages[name] = began, time.monotonic()
    for socket in (organiser, *others):
        socket.transport.abort()
    return stages


def restart(database: Path, address: str, members: int) -> dict[str, float]:
    """The milliseconds until all are back, and the longest that the relay was held in each stage. It uses a copy."""
    with tempfile.TemporaryDirectory() as folder:
        notes, copy = Path(folder, "held.txt"), shutil.copy(database, folder)
        options = "--db", str(copy), "--trust-proxy", "127.0.0.1", "--port"
        with serving("tools.bench.relay_watched", str(notes), *options) as (port, _pid):
            stages = asyncio.run(come_back(port, address, members))
        holds = [tuple(map(float, line.split())) for line in notes.read_text().splitlines()]
    found = {"all back": 1000 * (stages["coming back"][1] - stages["coming back"][0])}
    for stage, (began, ended) in stages.items():
        found[f"held up while {stage}"] = max((ms for at, ms in holds if began <= at <= ended), default=0)
    return found


def run(quick: bool) -> Iterator[Figure]:
    make_room_for_many_sockets()
    for kind, address, members, entries in (
        ("club", new_address(), 300, 200_000),
        ("lounge", LOUNGE_ADDRESS, 2000, 202_001),
    ):
        members, entries = (members // 10, entries // 10) if quick else (members, entries)
        with tempfile.TemporaryDirectory() as folder:
            with closing(Store(path := Path(folder, "relay.db"))) as store:
                ClubStore(store.db).found(club_of(address), "", list(history(address, members, entries)))
            restarts = [restart(path, address, members) for _ in range(1 if quick else REPEATS)]
        yield Figure(kind, f"{entries} entries, {members} people")
        for name in restarts[0]:
            times = sorted(each[name] for each in restarts)
            limit = 1000 * WANTED_SECONDS if name == "all back" else WANTED_HOLD_MS
            yield timed(f"  {name}, ms", ", ".join(f"{ms:.0f}" for ms in times), median(times), limit)
