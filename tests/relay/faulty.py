"""A bad network between clients and a relay on this machine: it delays, cuts and silently kills their lines."""

import asyncio
import random
from contextlib import suppress
from types import SimpleNamespace


class FaultyLine:
    """A TCP proxy. Use it as `async with FaultyLine(relay.port, seed) as line`, and connect to `line.port`."""

    def __init__(self, relay_port, seed, longest_delay=0.02):
        self._relay_port, self._chance, self.longest_delay = relay_port, random.Random(seed), longest_delay
        self._lines, self._tasks = [], []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *failure):
        self._server.close()
        self.cut(share=1)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def cut(self, share=0.5):
        """Both ends notice."""
        for line in self._some(share):
            for end in line.ends:
                end.transport.abort()

    def silence(self, share=0.5, ways=("up", "down")):
        """Neither end notices. With only "down" lost, a command takes effect and its answer never comes."""
        for line in self._some(share):
            line.lost.update(ways)

    def _some(self, share):
        return [line for line in self._lines if self._chance.random() < share]

    async def _carry(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            from_relay, to_relay = await asyncio.open_connection("127.0.0.1", self._relay_port)
            self._lines.append(line := SimpleNamespace(ends=(to_client, to_relay), lost=set()))
            await asyncio.gather(
                self._pump(line, "up", from_client, to_relay), self._pump(line, "down", from_relay, to_client)
            )
            self._lines.remove(line)
        to_client.transport.abort()

    async def _pump(self, line, way, source, target):
        with suppress(OSError):
            while data := await source.read(65536):
                await asyncio.sleep(self._chance.random() * self.longest_delay)
                if way not in line.lost:
                    target.write(data)
        if way not in line.lost:
            target.transport.abort()
