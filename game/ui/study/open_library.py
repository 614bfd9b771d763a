"""The library in this tab: read when it is first wanted, and again after another tab has changed it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from game.formats.record import Record
from game.formats.saved.finished import Finished
from game.formats.saved.storage import Storage
from game.history.entry import LibraryEntry
from game.history.library import Library
from game.history.packing import pack
from game.history.progress import Kept, Progress
from game.history.reminder import NEVER, Reminder
from game.history.store import Database
from game.i18n import _
from game.rules import GameError


class OpenLibrary:
    def __init__(self, database: Database, storage: Storage) -> None:
        self.storage = storage
        self.listeners: list[Callable[[], object]] = []
        self.waiting = 0  # Matches that have yet to be reviewed.
        self.is_safe = True  # Until the browser declines to promise that it will keep the library.
        self._database = database
        self._library = Library(database)
        self._loading = asyncio.Lock()
        self._asking_to_keep: asyncio.Task[None] | None = None

    @property
    def must_ask_names(self) -> bool:
        is_answered = self._library.profile.names or Reminder.load(self.storage).names_asked
        return not is_answered and any(entry.imported for entry in self._library.entries.values())

    async def read(self) -> Library:
        async with self._loading:
            if self._database.is_stale:
                self._database.is_stale = False
                await self._library.load()
                await self._library.move_version_1_in(self.storage)
                self._note_change()
        return self._library

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Library]:
        yield await self.read()
        self._note_change()
        self._tell()

    async def note_result(self, match: Finished, now: float) -> None:
        """Once, though a finished match is announced again at each start, and perhaps after it has been deleted."""
        entry = LibraryEntry.played(match, now)
        if entry.id not in Reminder.load(self.storage).noted:
            kept = Kept(entry, pack(match.record.to_json()))
            async with self.change() as library:
                await library.merge(Progress((kept,)))
            if library.storage.is_saved:
                self.remind(noted=(*Reminder.load(self.storage).noted, entry.id))

    async def add(self, record: Record, now: float) -> str:
        """A match that was not played here. Gives its id once it is stored, or raises GameError."""
        kept = Kept.imported(record, now)
        async with self.change() as library:
            await library.merge(Progress((kept,)))
        if not (library.storage.is_saved and (entry := library.twin(kept.entry))):
            raise GameError(_("This browser's storage is blocked or full, so it was not saved."))
        return entry.id

    def remind(self, **changes: Any) -> None:
        Reminder.load(self.storage)._replace(**changes).save(self.storage)

    def _note_change(self) -> None:
        library = self._library
        self.waiting = sum(entry.awaits_review for entry in library.entries.values())
        self.remind(due=min((card.due for card in library.cards.values()), default=NEVER), has_queue=self.waiting > 0)
        if (library.entries or library.cards) and not self._asking_to_keep:
            self._asking_to_keep = asyncio.create_task(self._ask_to_keep())  # Firefox waits for the player's answer.

    async def _ask_to_keep(self) -> None:
        self.is_safe = await self._database.ask_to_keep()
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()
