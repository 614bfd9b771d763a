"""IndexedDB, as the library wants it: lines of text by store and key. The page's review queue runs on it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from game.formats.saved.storage import Storage
from game.history.store import STORES, Changes, StoreName
from game.ui.study.open_library import OpenLibrary
from game.ui.study.review_queue import ReviewQueue
from web.shell.dom import start
from web.worker import client as worker

NAME = "sheshbesh"
VERSION = 1
OPENING_SECONDS = 20  # Safari has been known never to answer.


class IndexedDatabase:
    def __init__(self) -> None:
        self.is_stale = True
        self._connection: Any = None
        self._other_tabs = js.BroadcastChannel.new(NAME + ".library")
        self._other_tabs.onmessage = lambda _event: setattr(self, "is_stale", True)

    async def ask_to_keep(self) -> bool:
        """Safari erases the storage of a site after a week with no visit, and any browser may when short of room."""
        try:
            return bool(await js.navigator.storage.persist())
        except (AttributeError, JsException):  # Over plain HTTP there is no way to ask.
            return False

    async def read(self, store: StoreName, key: str) -> str | None:
        async with self._transaction("readonly") as transaction:
            request = transaction.objectStore(store).get(key)
        return request.result or None

    async def read_all(self, store: StoreName) -> dict[str, str]:
        async with self._transaction("readonly") as transaction:
            requests = transaction.objectStore(store).getAllKeys(), transaction.objectStore(store).getAll()
        keys, lines = (request.result.join("\n").split("\n") for request in requests)  # One crossing, not thousands.
        return {key: line for key, line in zip(keys, lines, strict=True) if key}

    async def write(self, changes: Changes) -> None:
        async with self._transaction("readwrite") as transaction:
            stores = {store: transaction.objectStore(store) for store in STORES}
            for (store, key), text in changes.items():
                stores[store].delete(key) if text is None else stores[store].put(text, key)
        self._other_tabs.postMessage("written")

    @asynccontextmanager
    async def _transaction(self, mode: str) -> AsyncIterator[Any]:
        """Waits at the end for it to commit. Inside nothing may be awaited, or it would close."""
        transaction = None
        try:
            self._connection = self._connection or await asyncio.wait_for(self._open(), OPENING_SECONDS)
            transaction = self._connection.transaction(to_js(STORES), mode, durability="strict")
            yield transaction
        except (JsException, AttributeError) as error:
            self._connection = None
            with suppress(JsException):
                transaction and transaction.abort()
            raise OSError(str(error)) from None
        await _outcome(transaction, "oncomplete", "onabort")

    async def _open(self) -> Any:
        request = js.indexedDB.open(NAME, VERSION)
        request.onupgradeneeded = lambda _event: [request.result.createObjectStore(store) for store in STORES]
        await _outcome(request, "onsuccess", "onerror")
        request.result.onversionchange = lambda event: event.target.close()  # Or a newer release would wait for ever.
        return request.result


class PageQueue(ReviewQueue):
    def __init__(self, storage: Storage, is_playing: Callable[[], bool]) -> None:
        super().__init__(OpenLibrary(IndexedDatabase(), storage), worker.run, is_playing)
        start(self.work_when_woken())


async def _outcome(target: Any, success: str, failure: str) -> None:
    succeeded = asyncio.Future[bool]()
    setattr(target, success, lambda _event: succeeded.set_result(True))
    setattr(target, failure, lambda _event: succeeded.set_result(False))
    if not await asyncio.shield(succeeded):
        raise OSError(str(target.error))
