"""Friends on a real relay and a bad network. What a page no longer shows as waiting is stored, and stored once."""

import asyncio
import json
import random
import sqlite3
import time
from contextlib import closing

import pytest

from game.formats.saved.storage import Storage
from game.online.credentials import Credentials
from game.online.seats import Seats
from game.rules import ClockSpeed, Terms
from game.ui.friend.table_visit import TableVisit
from tests.relay.club_bots import until
from tests.relay.faulty import FaultyLine
from tests.relay.running import RunningRelay
from tests.relay.test_club_chaos import Socket
from tests.relay.wired import next_decision
from tests.ui.session.tables import MemoryShelf


class Page:
    """All of the page but its DOM. Only `shelf` outlives a reload."""

    def __init__(self, relay, port, room, terms=None):
        self._relay, self._url, self._room, self.shelf = relay, f"ws://127.0.0.1:{port}/ws/{room}", room, MemoryShelf()
        self.said, self.name, self.plays = [], "", []
        self._open(terms)

    def reload(self):
        self.line.stop()
        self._open()

    def act(self, chance, step):
        if chance.random() < 0.2:
            self.name = f"Name {step}"
            self.visit.rename(self.name)
        elif chance.random() < 0.4:
            self.said.append(f"Line {step}")
            for _tap in range(chance.choice([1, 2])):
                self.client.talk.say(self.said[-1])
        elif (decision := next_decision(self.client, chance, doubles=0.05)) and self.client.decide(decision):
            self.plays += [decision["steps"]] if decision["type"] == "play" else []
        self.check()
        self.line.flush()

    def check(self, _visit=None):
        """Holds the database to what the page shows at this moment."""
        self.visit.follow()
        seat, talk = self.client.seat, self.client.talk
        assert not self.client.stopped, self.client.detail
        if seat is None or not self.client.is_whole:
            return
        with closing(sqlite3.connect(self._relay.database)) as db:
            lines = [text for (text,) in db.execute("SELECT text FROM chat WHERE seat = ?", (seat,))]
            seats = json.loads(db.execute("SELECT seats FROM rooms").fetchone()[0])
            entries = [json.loads(entry) for (entry,) in db.execute("SELECT entry FROM entries ORDER BY n")]
        assert all(lines.count(line) == 1 for line in self.said if line not in talk.waiting)
        assert talk.is_sending or seats[seat]["name"] == self.name
        plays = [entry["steps"] for entry in entries if (entry["type"], entry["seat"]) == ("play", seat)]
        assert plays == self.plays or (self.client.credentials.pending and plays == self.plays[:-1])

    def _open(self, terms=None):
        seats = Seats(Storage(self.shelf), time.time)
        seat = seats.find(self._room)
        self.visit = TableVisit(seats, seat.credentials if seat else Credentials.new(self._room), lambda: None, terms)
        self.client = self.visit.client
        list(self.visit.restore())
        self.line = Socket(self._url, self.visit, lambda visit: visit.follow())


@pytest.mark.parametrize(
    ("seed", "clock"),
    [(1, ClockSpeed.DAY), *(pytest.param(seed, ClockSpeed.NONE, marks=pytest.mark.heavy) for seed in (2, 3))],
)
async def test_what_a_page_calls_done_is_stored_once_and_the_rest_shows_as_waiting(tmp_path, seed, clock):
    chance, room = random.Random(seed), "a" * 24
    with RunningRelay(tmp_path) as relay:
        async with FaultyLine(relay.port, seed) as network:
            host = Page(relay, network.port, room, Terms(25, cube=True, clock=clock))
            await until(lambda: host.client.live)
            pages = host, guest = host, Page(relay, network.port, room)
            await until(lambda: guest.client.live)
            guest.client.join()
            guest.line.flush()
            await until(lambda: guest.client.log.rolls)
            for step in range(150):
                page = chance.choice(pages)
                page.act(chance, step)
                await asyncio.sleep(chance.random() * 0.04)
                if chance.random() < 0.15:
                    chance.choice([network.cut, network.silence, lambda: network.silence(ways=["down"]), page.reload])()
                if step == 75:
                    relay.kill()
                    await asyncio.to_thread(relay.start)
            await until(lambda: all(is_settled(page.client) for page in pages) and host.client.log == guest.client.log)
            for page in pages:
                page.check()
                page.line.stop()
    assert host.plays or guest.plays


def is_settled(client):
    assert not client.stopped, client.detail
    return client.live and not (client.talk.is_sending or client.credentials.pending)
