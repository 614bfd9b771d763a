"""The page's line to the computer, which thinks in one long-lived worker so that the page never freezes."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from typing import Any, cast

from pyodide.ffi import JsException, to_js
from pyscript import document, window

from game.ai.answers import CubeAction, RankedPlay
from game.i18n import _
from game.rules import STANDARD, Roll, Situation, Terms
from web.boot.release import URLS
from web.shell import features
from web.worker.wire import pack, unpack

RETRY_SECONDS = (0.5, 2.0)


class Unavailable(Exception):
    """The worker or its files could not be loaded. The message is for the player, and asking again tries again."""


class _Worker:
    """Requests and replies are pickled and numbered. A message in plain text is the worker's last: why it failed."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._numbers = count(1)
        self._started: asyncio.Future[Any] = asyncio.Future()
        self._waiting = {0: self._started}
        self._worker = window.Worker.new(URLS["boot"] + "worker.js", type="module")
        self._worker.onmessage = self._receive
        self._worker.onerror = lambda _event: self._fail("The worker's script failed")
        self._worker.postMessage(json.dumps(URLS))

    async def ask(self, *request: Any) -> Any:
        await asyncio.shield(self._started)
        if self.failure:
            raise ConnectionError(self.failure)
        number = next(self._numbers)
        self._waiting[number] = asyncio.Future()
        self._worker.postMessage(to_js(pack((number, pack(request)))))
        return unpack(await self._waiting[number])

    def _receive(self, event: Any) -> None:
        if isinstance(event.data, str):
            self._fail(event.data)
            return
        number, error, result = unpack(event.data.to_bytes())
        reply = self._waiting.pop(number)
        if not reply.cancelled():
            reply.set_exception(error) if error else reply.set_result(result)

    def _fail(self, reason: str) -> None:
        self.failure = reason
        self._worker.terminate()
        for reply in self._waiting.values():
            if not reply.done():
                reply.set_exception(ConnectionError(reason))


_worker: _Worker | None = None


async def run(job: str, terms: Terms, *arguments: Any) -> Any:
    """Calls `job` ("module:function") in the worker, with a Computer that can play `terms`, then the arguments."""
    global _worker
    for pause in (*RETRY_SECONDS, None):
        try:
            if _worker is None or _worker.failure:
                _worker = _Worker()
            await features.fetch_all_code()  # The answer may be of a class that the first screen did without.
            return await _worker.ask(job, terms, arguments)
        except (ConnectionError, JsException) as error:
            window.console.warn(f"The computer failed to load: {error}")
            if pause is not None:
                await asyncio.sleep(pause)
    raise Unavailable(_("The computer could not be loaded. Check the connection and try again."))


async def start() -> None:
    """Loads the worker ahead of the first question. If that fails, the first question tries again."""
    with suppress(Unavailable):
        await choose_play(Situation(STANDARD.layout(1, lambda _count: 0), Roll(3, 1)), "expert")
        document.documentElement.dataset.computer = "ready"


async def choose_play(situation: Situation, level: str, budget: int | None = None) -> RankedPlay:
    """Here and below, the budget is by default as much as this device can search in good time."""
    return cast(RankedPlay, await _search("choose_play", budget, situation, level))


async def choose_cube(situation: Situation, level: str, budget: int | None = None) -> CubeAction:
    return cast(CubeAction, await _search("choose_cube", budget, situation, level))


async def _search(method: str, budget: int | None, situation: Situation, *more: Any) -> Any:
    return await run("web.worker.server:search", situation.terms, method, budget, situation, *more)
