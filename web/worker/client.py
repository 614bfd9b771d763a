"""The page's side of the one long-lived worker, where jobs run so that the page never freezes."""

import asyncio
import json
import pickle
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from pyodide.ffi import JsException, jsnull, to_js
from pyscript import document, window

from game import i18n
from game.ai.jobs import ChoosePlay, Job
from game.ai.jobs import Unavailable as Unavailable
from game.i18n import _
from game.rules import STANDARD, Roll, Situation
from web.boot.release import URLS
from web.shell import features

T = TypeVar("T")
RETRY_SECONDS = (0.5, 2.0)
WATCH_SECONDS = 4.0
MOST_SILENCES = 5  # Counted and not timed, since a phone freezes the page and its worker together.


class Worker:
    """Both sides run the same release, so jobs are pickled. A message in plain text is the last: why it failed."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._numbers = count(1)
        self._started: asyncio.Future[Any] = asyncio.Future()
        self._waiting: dict[int, tuple[asyncio.Future[Any], Callable[[Any], object] | None]] = {}
        self._waiting[0] = self._started, None
        self._worker = window.Worker.new(URLS["boot"] + "worker.js", type="module")
        self._worker.onmessage = self._receive
        self._worker.onerror = lambda _event: self.stop("The worker's script failed")
        self._worker.postMessage(json.dumps(URLS))
        self._silences = 0
        self._watch()

    async def run(self, job: Job[T], on_progress: Callable[[T], object] | None = None) -> T:
        await asyncio.shield(self._started)
        # The answer may be of a class that the first screen did without. By now the worker has fetched that code.
        await features.fetch_all_code()
        if self.failure:
            raise ConnectionError(self.failure)
        number, result = next(self._numbers), asyncio.Future[T]()
        self._waiting[number] = result, on_progress
        self._send(number, job, i18n.installed() if number == 1 else None)
        try:
            return await result
        finally:
            del self._waiting[number]
            if result.cancelled():
                self._send(number, None, None)

    def stop(self, reason: str) -> None:
        self.failure = reason
        self._worker.terminate()
        for result, _on_progress in self._waiting.values():
            if not result.done():
                result.set_exception(ConnectionError(reason))

    def _watch(self) -> None:
        """A worker that the system kills says nothing, so one that owes an answer is asked for signs of life."""
        if self._silences >= MOST_SILENCES:
            self.stop("The worker has gone silent")
        elif not self.failure:
            if any(not result.done() for result, _on_progress in self._waiting.values()):
                self._silences += 1
                self._worker.postMessage(jsnull)
            asyncio.get_event_loop().call_later(WATCH_SECONDS, self._watch)

    def _send(self, *message: object) -> None:
        self._worker.postMessage(to_js(pickle.dumps(message)))

    def _receive(self, event: Any) -> None:
        self._silences = 0
        if event.data is jsnull:
            return
        if isinstance(event.data, str):
            self.stop(event.data)
            return
        number, is_last, answer = pickle.loads(event.data.to_bytes())
        result, on_progress = self._waiting.get(number, (self._started, None))
        if is_last and not result.done():
            result.set_exception(answer) if isinstance(answer, Exception) else result.set_result(answer)
        elif on_progress:
            on_progress(answer)


_worker: Worker | None = None


async def run(job: Job[T], on_progress: Callable[[T], object] | None = None) -> T:
    """The job's result. Cancelling the task that waits for it cancels the job."""
    global _worker
    for pause in (*RETRY_SECONDS, None):
        try:
            if _worker is None or _worker.failure:
                _worker = Worker()
            return await _worker.run(job, on_progress)
        except (ConnectionError, JsException) as error:
            window.console.warn(f"The computer failed to load: {error}")
            if pause is not None:
                await asyncio.sleep(pause)
    raise Unavailable(_("The computer could not be loaded. Check the connection and try again."))


async def start() -> None:
    """Loads the worker ahead of the first question. If that fails, the first question tries again."""
    with suppress(Unavailable):
        await run(ChoosePlay(Situation(STANDARD.layout(1, lambda _count: 0), Roll(3, 1)), "expert"))
        document.documentElement.dataset.computer = "ready"
