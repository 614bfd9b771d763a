"""The real server in a thread of the test, which holds its clock and can make days pass."""

import asyncio
import threading
import time

from aiohttp import web

from relay.hub import Hub
from relay.limits import Limits
from relay.server import Server
from relay.site import add_site
from relay.store import Store


class HeldRelay:
    def __init__(self, folder):
        self.database, self.port, self._ahead = folder / "relay.db", 0, 0.0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._run(self._start())
        self.url = f"http://127.0.0.1:{self.port}/"
        return self

    def __exit__(self, *failure):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def socket_url(self, room):
        return f"ws://127.0.0.1:{self.port}/ws/{room}"

    def stay_up(self, days):
        async def leap():
            self._ahead += days * 86400
            self._hub.uptime.last_awake += days * 86400
            await self._server.sweep()

        self._run(leap())

    def stay_down(self, days):
        self._run(self._stop())
        self._ahead += days * 86400
        self._run(self._start())

    def sockets(self):
        return sum(self._hub.sockets.values())

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _start(self):
        self._hub = Hub(Store(self.database), Limits(), lambda: time.time() + self._ahead)
        self._server = Server(self._hub)
        add_site(app := self._server.app())
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def _stop(self):
        await self._runner.cleanup()
        self._hub.store.close()
