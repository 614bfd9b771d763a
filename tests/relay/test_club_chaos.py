"""A club on a real relay and a bad network. What a page calls done is stored once, and nothing else is stored."""

import asyncio
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from game.formats.saved.storage import Storage
from game.online.club.memberships import Founding, Membership, Memberships, new_address
from game.ui.club.feedback import spot_of
from game.ui.club.visits import Visits
from tests.online.test_outbox import Shelf
from tests.relay.club_bots import until
from tests.relay.faulty import FaultyLine
from tests.relay.running import RunningRelay

SILENCE_SECONDS = 0.6  # After which a page takes its line for dead.


class Socket:
    """As the page's: it connects again whenever its line fails or an answer is overdue."""

    def __init__(self, url, visit, heard):
        self._client, self._queue = visit.client, asyncio.Queue()
        self._task = asyncio.create_task(self._run(url, lambda: heard(visit)))

    def flush(self):
        for text in self._client.outgoing():
            self._queue.put_nowait(text)

    def stop(self):
        self._task.cancel()

    async def _run(self, url, heard):
        async def write(socket):
            with suppress(WebSocketException):
                while True:
                    await socket.send(await self._queue.get())

        patience = SILENCE_SECONDS
        while True:
            self._queue, writing = asyncio.Queue(), None
            with suppress(OSError, WebSocketException):
                socket = await connect(url, proxy=None, open_timeout=patience)
                try:
                    self._queue.put_nowait(self._client.hello())
                    writing = asyncio.create_task(write(socket))
                    while True:
                        async with asyncio.timeout(patience):  # `wait_for` may swallow the cancelling by `stop`.
                            self._client.receive(await socket.recv())
                        heard()
                        self.flush()
                finally:
                    socket.transport.abort()
                    writing.cancel()
            patience *= 1.1  # So that a loaded machine gets through too.
            self._client.hang_up()
            await asyncio.sleep(0.1)


class Page:
    """All of the page but its DOM. Only `shelf` outlives a reload."""

    def __init__(self, port, membership):
        self._port, self._address, self.shelf = port, membership.address, Shelf()
        self.given, self.done, self.refused = [], [], []
        Memberships(Storage(self.shelf)).save(membership)
        self._open()

    def give(self, command, taps=1):
        self.given.append(command)
        for _ in range(taps):
            self.client.send(dict(command))
        assert self.visit.feedback.status(spot_of(command)).count("pending"), "it shows as waiting"
        self.visit.line.flush()

    def reload(self):
        self.visit.line.stop()
        self._open()

    def _open(self):
        url = f"ws://127.0.0.1:{self._port}/ws/club/{self._address}"
        visits = Visits(Memberships(Storage(self.shelf)), lambda visit: Socket(url, visit, self._heard))
        self.visit = visits.find(self._address)
        self.client = self.visit.client
        visits.show(self.visit)

    def _heard(self, visit):
        for command, refusal in visit.feedback.take_outcomes():
            (self.refused if refusal else self.done).append(command)


def mark(command):
    """Every command of the test has a text or a score that no other has."""
    return json.dumps([command.get(field) for field in ("type", "name", "team", "title", "text", "score")])


@pytest.mark.parametrize(
    "seed", [1, pytest.param(2, marks=pytest.mark.heavy), pytest.param(3, marks=pytest.mark.heavy)]
)
async def test_what_a_page_calls_done_is_stored_once_and_what_is_not_stored_was_refused(tmp_path, seed):
    chance, address = random.Random(seed), new_address()
    with RunningRelay(tmp_path) as relay:
        async with FaultyLine(relay.port, seed) as network:
            relay.kill()  # The club is made while the relay is down, and the page reloaded.
            organiser = Page(network.port, Membership.new(address)._replace(founding=Founding("Club", "Ayşe")))
            rules = {"format": "round-robin", "terms": {"length": 25}, "wait": 5, "boards": True}
            organiser.give({"type": "tournament", "title": "Cup", **rules}, taps=2)
            for name in ("Cem", "Dina", "Emre", "Fatma"):
                organiser.give({"type": "add", "tournament": 3, "name": name})
            organiser.give({"type": "start", "tournament": 3})
            organiser.reload()
            await asyncio.to_thread(relay.start)
            await until(lambda: not organiser.client.outbox.waiting)
            pages = [organiser, *(Page(network.port, Membership.new(address)) for _ in range(3))]
            for number, page in enumerate(pages[1:]):
                page.give({"type": "join", "name": f"Member {number}"}, taps=2)

            for step in range(100):
                page, score = chance.choice(pages), (25 + step, step % 25)
                commands = [
                    {"type": "team", "team": f"Team {step}"},
                    {"type": "name", "name": f"Name {step}"},
                    {"type": "notice", "text": f"Notice {step}"},
                    {"type": "title", "title": f"Title {step}"},
                    {"type": "score", "tournament": 3, "round": 1, "winner": 2, "loser": 5, "score": score},
                ]
                page.give(chance.choice(commands), taps=chance.choice([1, 2]))
                await asyncio.sleep(chance.random() * 0.04)
                mishaps = [network.cut, network.silence, lambda: network.silence(ways=["down"]), page.reload]
                if chance.random() < 0.3:
                    chance.choice(mishaps)()
                if step == 50:
                    relay.kill()
                    await asyncio.to_thread(relay.start)
            await until(lambda: not any(page.client.outbox.waiting for page in pages))
            for page in pages:
                page.visit.line.stop()
    with closing(sqlite3.connect(relay.database)) as db:
        entries = [json.loads(entry) for (entry,) in db.execute("SELECT entry FROM club_entries WHERE n > 2")]
    done = Counter(mark(command) for page in pages for command in page.done)
    assert Counter(mark(entry) for entry in entries if entry["type"] != "round") == done
    assert set(done.values()) == {1} and len(done) > 40 and all(page.refused for page in pages[1:])
    for page in pages:
        assert sorted(map(mark, page.given)) == sorted(map(mark, page.done + page.refused))
