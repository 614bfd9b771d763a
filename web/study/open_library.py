"""The library in this tab: read when it is first wanted, and again after another tab has changed it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import js
from pyodide.ffi import JsException

from game.formats.saved.storage import Storage
from game.history.entry import Finished, LibraryEntry
from game.history.library import Library
from game.history.packing import pack
from game.history.progress import Kept, Progress
from game.history.reminder import NEVER, Reminder
from game.rules.json_fields import compact
from web.shell import transfer
from web.shell.dom import start
from web.study.database import IndexedDatabase


class OpenLibrary:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.listeners: list[Callable[[], object]] = []
        self.waiting = 0  # Matches that have yet to be reviewed.
        self.is_safe = True  # Until the browser declines to promise that it will keep the library.
        self._database = IndexedDatabase()
        self._library = Library(self._database)
        self._loading = asyncio.Lock()
        self._has_asked_to_keep = False

    async def read(self) -> Library:
        async with self._loading:
            if self._database.is_stale:
                self._database.is_stale = False
                await self._library.load()
                await self._library.take_over(self.storage)
                self._note_change()
        return self._library

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Library]:
        yield await self.read()
        self._note_change()
        self._tell()

    async def note_result(self, driver: Finished) -> None:
        """Once, though a finished match is announced again at each start, and perhaps after it has been deleted."""
        entry = LibraryEntry.played(driver, time.time())
        if entry.id not in Reminder.load(self.storage).noted:
            kept = Kept(entry, pack(driver.record.to_json()))
            async with self.change() as library:
                await library.merge(Progress((kept,)))
            if library.storage.is_saved:
                self.remind(noted=(*Reminder.load(self.storage).noted, entry.id))

    async def export(self, entries: list[LibraryEntry] | None = None) -> None:
        progress = await (await self.read()).export(entries)
        transfer.save_file(file_name("progress", ".json"), compact(progress.to_json()) + "\n")

    def remind(self, **changes: Any) -> None:
        Reminder.load(self.storage)._replace(**changes).save(self.storage)

    def _note_change(self) -> None:
        library = self._library
        self.waiting = sum(entry.awaits_review for entry in library.entries.values())
        self.remind(due=min((card.due for card in library.cards.values()), default=NEVER), has_queue=self.waiting > 0)
        if (library.entries or library.cards) and not self._has_asked_to_keep:
            self._has_asked_to_keep = True
            start(self._ask_to_keep())

    async def _ask_to_keep(self) -> None:
        """Safari erases the storage of a site after a week with no visit, and any browser may when short of room."""
        try:
            self.is_safe = await js.navigator.storage.persist()
        except (AttributeError, JsException):  # Over plain HTTP there is no way to ask.
            self.is_safe = False
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            start(listener())


def file_name(what: str, suffix: str) -> str:
    return f"sheshbesh-{what}-{time.strftime('%Y-%m-%d')}{suffix}"
