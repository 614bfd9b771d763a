"""The worker's side of `web.worker.client`: it fetches the nets that a request needs, thinks, and replies."""

import asyncio
import importlib
import json
import time
import traceback
from typing import Any

import js
from pyodide.ffi import to_js

from game.ai.computer import Computer, files_for
from game.ai.pace import Pace
from game.rules import GameError, Terms
from web.boot.download import download
from web.worker import kernel
from web.worker.wire import pack, unpack

_pace = Pace()


class _Server:
    def __init__(self, urls: dict[str, str], wasm: bytes) -> None:
        self._urls = urls
        self._files: dict[str, bytes] = {}
        self._computer = Computer(self._files.__getitem__, kernel.load(wasm))
        self._one_at_a_time = asyncio.Lock()

    async def answer(self, request: bytes) -> None:
        number, question = unpack(request)
        try:
            async with self._one_at_a_time:
                _reply(number, None, await self._run(*unpack(question)))
        except GameError as error:
            _reply(number, GameError(str(error)))
        except ConnectionError as error:
            _reply(number, error)
        except Exception:
            _reply(number, RuntimeError(traceback.format_exc()))

    async def _run(self, job: str, terms: Terms, arguments: tuple[Any, ...]) -> Any:
        missing = [name for name in files_for(terms) if name not in self._files]
        contents = await asyncio.gather(*(download(self._urls[name]) for name in missing))
        self._files.update(zip(missing, contents, strict=True))
        module, _, function = job.partition(":")
        return getattr(importlib.import_module(module), function)(self._computer, *arguments)


def _reply(number: int, error: Exception | None, result: Any = None) -> None:
    js.postMessage(to_js(pack((number, error, pack(result)))))


async def serve(urls_json: str) -> None:
    urls = json.loads(urls_json)
    server = _Server(urls, await download(urls["kernel.wasm"]))
    js.onmessage = lambda event: asyncio.create_task(server.answer(event.data.to_bytes())) and None
    _reply(0, None)


def search(computer: Computer, method: str, budget: int | None, *arguments: Any) -> Any:
    """Calls a method that takes a budget. Unless one is given, it is what this device can do in good time."""
    positions, began = computer.positions, time.perf_counter()
    answer = getattr(computer, method)(*arguments, budget=_pace.budget if budget is None else budget)
    _pace.record(computer.positions - positions, time.perf_counter() - began)
    return answer
