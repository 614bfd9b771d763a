"""Members of a club on real sockets, who keep at it through any loss of the line, as a page does."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from game.online.client import Client
from game.online.club.client import ClubClient
from game.online.club.memberships import Founding, Membership

PATIENCE = 90


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.02)
    return value


class Line:
    """Keeps a client connected. `heard` is called after each message."""

    def __init__(self, url, client, heard=lambda: None):
        self.client, self.socket = client, None
        self.task = asyncio.create_task(self._run(url, heard))

    async def flush(self):
        for text in self.client.outgoing():
            await self.socket.send(text)

    async def _run(self, url, heard):
        while not self.client.stopped:
            with suppress(OSError, WebSocketException):
                async with connect(url, proxy=None, compression=None, open_timeout=PATIENCE) as self.socket:
                    await self.socket.send(self.client.hello())
                    async for text in self.socket:
                        self.client.receive(text)
                        heard()
                        await self.flush()
            self.client.hang_up()
            await asyncio.sleep(0.2)


class Bot:
    """Sits down whenever it is called, and at its tables does what `at_table(bot, client)` says."""

    def __init__(self, root, address, name, founds=False, at_table=lambda bot, client: None):
        self._root, self._at_table, self.tables = root, at_table, []
        founding = Founding("Club", name) if founds else None
        self.club = ClubClient(Membership.new(address)._replace(founding=founding))
        self.club.send({"type": "join", "name": name})
        self.line = Line(f"{root}/ws/club/{address}", self.club, self._heard)

    async def send(self, kind, **fields):
        self.club.send({"type": kind, **fields})
        await self.line.flush()

    async def see(self, page):
        self.club.look(page)
        await self.line.flush()
        await until(lambda: self.club.showing == page)
        return self.club.parts

    async def refusal(self, kind, **fields):
        """The reason, or None once it is done."""
        await until(lambda: not self.club.outbox.waiting)
        await self.send(kind, **fields)
        await until(lambda: not self.club.outbox.waiting)
        return self.club.outcomes.pop().refusal

    def stop(self):
        for line in (self.line, *self.tables):
            line.task.cancel()

    def _heard(self):
        for call in self.club.me["calls"] if self.club.me else []:
            if call["fixture"] and not self.club.is_ready(call):
                self.club.get_ready(call["fixture"])
        for credentials in self.club.take_seats():
            self._sit(Client(credentials, lambda kept: None))

    def _sit(self, client):
        def heard():
            if client.live and client.log.playing:
                self._at_table(self, client)
            elif client.live:
                line.task.cancel()

        line = Line(f"{self._root}/ws/{client.credentials.room}", client, heard)
        self.tables.append(line)


async def first_answer(url, message):
    async with connect(url, proxy=None) as socket:
        await socket.send(json.dumps(message))
        return json.loads(await socket.recv())
