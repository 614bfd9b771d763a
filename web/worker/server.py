"""The worker's side: it fetches the nets that a job needs, runs it, and sends back each answer."""

import asyncio
import gc
import json
import pickle
import time
import traceback
from typing import Any

import js
from pyodide.ffi import to_js

from game import i18n
from game.ai.computer import Computer
from game.ai.files import files_for
from game.ai.jobs import Job
from game.ai.levels import Pace
from game.rules import GameError
from web.boot.download import download
from web.worker import kernel


class _Jobs:
    def __init__(self, urls: dict[str, str], wasm: bytes) -> None:
        self._urls = urls
        self._files: dict[str, bytes] = {}
        self._computer = Computer(self._files.__getitem__, kernel.load(wasm))
        self._pace = Pace()
        self._running: dict[int, asyncio.Task[None]] = {}

    def receive(self, event: Any) -> None:
        """A number without a job cancels that job."""
        number, job, catalogue = pickle.loads(event.data.to_bytes())
        if catalogue:
            i18n.install(catalogue)
        if job:
            self._running[number] = asyncio.create_task(self._answer(number, job))
        elif task := self._running.pop(number, None):
            task.cancel()

    async def _answer(self, number: int, job: Job[object]) -> None:
        try:
            result = await self._run(number, job)
        except (GameError, ConnectionError) as error:
            result = GameError(str(error)) if isinstance(error, GameError) else error
        except Exception:
            result = RuntimeError(traceback.format_exc())
        del self._running[number]
        _send(number, result, is_last=True)
        gc.collect()
        gc.freeze()  # Or a later search would pause to look through all the caches, for seconds on a slow phone.

    async def _run(self, number: int, job: Job[object]) -> object:
        missing = [name for name in files_for(job.terms) if name not in self._files] if job.terms else []
        contents = await asyncio.gather(*(download(self._urls[name]) for name in missing))
        self._files.update(zip(missing, contents, strict=True))
        answer, positions, began = None, self._computer.positions, time.perf_counter()
        for answer in job.answers(self._computer, self._pace.budget):
            self._pace.record(self._computer.positions - positions, time.perf_counter() - began)
            _send(number, answer, is_last=False)
            await asyncio.sleep(0)
            positions, began = self._computer.positions, time.perf_counter()
        return answer


def _send(number: int, answer: object, *, is_last: bool) -> None:
    js.postMessage(to_js(pickle.dumps((number, is_last, answer))))


async def serve(urls_json: str) -> None:
    gc.disable()  # It collects after each job instead, when nobody waits.
    urls = json.loads(urls_json)
    js.onmessage = _Jobs(urls, await download(urls["kernel.wasm"])).receive
    _send(0, None, is_last=True)
