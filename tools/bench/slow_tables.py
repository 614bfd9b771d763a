"""Fills a relay with idle slow tables, restarts it, and lets a day pass in which every one of them times out."""

import gc
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from game.online.client import Client
from game.online.clock import DAY, SECONDS_TO_RECONNECT
from game.online.credentials import Credentials
from game.rules import ClockSpeed, Terms
from relay.hub import Hub
from relay.limits import Limits
from relay.peer import Peer
from relay.store import Store
from tools.bench import Figure

DOWN_SECONDS = 2 * DAY
TICK_SECONDS = 1
COPIES = "WITH RECURSIVE copies (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM copies WHERE i < :count)"


class Time:
    now = 1e9

    def __call__(self) -> float:
        return self.now


def first_table(hub: Hub) -> str:
    """A real one, with its opening thrown. Both players then leave."""
    host = Client(Credentials.new(), lambda credentials: None, Terms(7, cube=True, clock=ClockSpeed.THREE_DAYS))
    guest = Client(Credentials.new(host.credentials.room), lambda credentials: None)
    clients = {Peer(host.credentials.room, "bench"): client for client in (host, guest)}

    def send(peer: Peer, text: str) -> None:
        for to, texts, _last in hub.receive(peer, hub.read(peer, text)):
            for each in texts:
                clients[to].receive(each)

    for peer, client in clients.items():
        hub.connect(peer)
        send(peer, client.hello())
    guest.join()
    while not host.log.rolls:
        for peer, client in clients.items():
            for text in client.outgoing():
                send(peer, text)
    for peer in clients:
        hub.disconnect(peer)
    return host.credentials.room


def copy_table(store: Store, room: str, count: int) -> None:
    """The copies' deadlines are spread over one day."""
    values = {"room": room, "count": count, "gap": DAY / count}
    with store.db:
        times = "moved, kind, deadline + i * :gap, due + i * :gap, kept_until + i * :gap"
        rooms = f"SELECT printf('%024d', i), i, dice_key, seats, password, {times} FROM copies, rooms WHERE id = :room"
        store.db.execute(f"{COPIES} INSERT INTO rooms {rooms}", values)
        entries = "SELECT printf('%024d', i), n, entry, clock FROM copies, entries WHERE room = :room"
        store.db.execute(f"{COPIES} INSERT INTO entries {entries}", values)
    store.delete(room)
    store.empty_journal()


def run(quick: bool) -> Iterator[Figure]:
    count, clock = 2000 if quick else 100_000, Time()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "relay.db")
        with closing(Store(path)) as store:
            hub = Hub(store, Limits(), clock)
            copy_table(store, first_table(hub), count)
            hub.uptime.record()
            deadlines = dict(store.db.execute("SELECT id, deadline FROM rooms"))
        yield Figure(f"disk for each of {count} slow tables, kB", f"{path.stat().st_size / count / 1000:.1f}")
        clock.now += DOWN_SECONDS
        tracemalloc.start()
        began = time.process_time()
        with closing(Store(path)) as store:
            hub = Hub(store, Limits(), clock)
            yield Figure("start after two days down, processor s", f"{time.process_time() - began:.2f}")
            for _ in (*hub.tick(), *hub.sweep()):
                pass
            gc.collect()
            kilobytes = tracemalloc.get_traced_memory()[0] / 1000
            tracemalloc.stop()
            yield Figure("the relay's objects, kB", f"{kilobytes:.0f}", "under 100", kilobytes < 100)
            yield from time_out(hub, clock, {room: when + DOWN_SECONDS for room, when in deadlines.items()})


def time_out(hub: Hub, clock: Time, deadlines: dict[str, float]) -> Iterator[Figure]:
    clock.now = hub.uptime.last_awake = min(deadlines.values()) - SECONDS_TO_RECONNECT
    began, end, most_loaded = time.process_time(), max(deadlines.values()) + 2 * TICK_SECONDS, 0
    while clock.now < end:
        clock.now += TICK_SECONDS
        for _ in hub.tick():
            most_loaded = max(most_loaded, len(hub.rooms))
    each_ms = 1000 * (time.process_time() - began) / len(deadlines)
    ended = dict(hub.store.db.execute("SELECT id, moved FROM rooms WHERE kind = 'finished'"))
    on_time = sum(0 <= ended.get(room, 0) - when + 0.01 <= TICK_SECONDS + 0.02 for room, when in deadlines.items())
    yield Figure("timed out at the first tick after their time", str(on_time), "all", on_time == len(deadlines))
    yield Figure("most tables in memory at once", str(most_loaded), "1", most_loaded <= 1)
    yield Figure("processor ms for each, idle ticks included", f"{each_ms:.2f}")
