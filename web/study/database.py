"""IndexedDB, as the library wants it: lines of text by store and key. The page's review queue runs on it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from game.coach.review import Known
from game.formats.saved.storage import Storage
from game.history.store import STORES, Place, StorageError, StoreName
from game.ui.study.open_library import OpenLibrary
from game.ui.study.review_queue import ReviewQueue
from web.shell.app import App
from web.shell.dom import start
from web.shell.storage import ask_to_keep
from web.worker import client as worker

NAME = "sheshbesh"
VERSION = 2
OPENING_SECONDS = 20  # Safari has been known never to answer.


class IndexedDatabase:
    ask_to_keep = staticmethod(ask_to_keep)

    def __init__(self) -> None:
        self.is_stale = True
        self._connecting: tuple[asyncio.Task[Any], float] | None = None  # With the time to stop waiting for it.
        self._other_tabs = js.BroadcastChannel.new(NAME + ".library")
        self._other_tabs.onmessage = lambda _event: setattr(self, "is_stale", True)

    async def read(self, store: StoreName, keys: list[str]) -> list[str]:
        async with self._transaction("readonly") as stores:
            requests = [stores[store].get(key) for key in keys]
        return [request.result or "" for request in requests]

    async def read_all(self, store: StoreName) -> dict[str, str]:
        async with self._transaction("readonly") as stores:
            requests = stores[store].getAllKeys(), stores[store].getAll()
        keys, lines = (request.result.join("\n").split("\n") for request in requests)  # One crossing, not thousands.
        return {key: line for key, line in zip(keys, lines, strict=True) if key}

    async def write(self, changes: Mapping[Place, str | None]) -> None:
        async with self._transaction("readwrite") as stores:
            for (store, key), text in changes.items():
                stores[store].put(text, key) if text else stores[store].delete(key)

    async def clear(self) -> None:
        async with self._transaction("readwrite") as stores:
            for store in stores.values():
                store.clear()

    @asynccontextmanager
    async def _transaction(self, mode: str) -> AsyncIterator[dict[StoreName, Any]]:
        """Waits at the end for it to commit. Inside nothing may be awaited, or it would close."""
        self._connecting = self._connecting or (asyncio.create_task(_connect()), time.monotonic() + OPENING_SECONDS)
        (connecting, deadline), transaction = self._connecting, None
        try:
            connection = await asyncio.wait_for(asyncio.shield(connecting), deadline - time.monotonic())
            transaction = connection.transaction(to_js(STORES), mode, durability="strict")
            yield {store: transaction.objectStore(store) for store in STORES}
            await _outcome(transaction, "oncomplete", "onabort")
        except (JsException, AttributeError, OSError) as error:
            if connecting.done():
                self._connecting = None
            if transaction:
                with suppress(JsException):
                    transaction.abort()
            raise OSError(str(error)) from None
        if mode == "readwrite":
            self._other_tabs.postMessage("written")


async def _connect() -> Any:
    request = js.indexedDB.open(NAME, VERSION)

    def add_stores(_event: Any) -> None:
        for store in set(STORES) - set(request.result.objectStoreNames):
            request.result.createObjectStore(store)

    request.onupgradeneeded = add_stores
    await _outcome(request, "onsuccess", "onerror")
    request.result.onversionchange = lambda event: event.target.close()  # Or a newer release would wait for ever.
    return request.result


class PageQueue(ReviewQueue):
    def __init__(self, storage: Storage, is_playing: Callable[[], bool], known: Known) -> None:
        super().__init__(OpenLibrary(IndexedDatabase(), storage), worker.run, is_playing, known)
        start(self.work_when_woken())


async def or_say(app: App, work: Awaitable[object]) -> None:
    try:
        await work
    except StorageError as error:
        app.say(str(error))


async def _outcome(target: Any, success: str, failure: str) -> None:
    succeeded = asyncio.Future[bool]()
    setattr(target, success, lambda _event: succeeded.set_result(True))
    setattr(target, failure, lambda _event: succeeded.set_result(False))
    if not await asyncio.shield(succeeded):
        raise OSError(str(target.error))
