"""The library in this tab: read when it is first wanted, and again after another tab has changed it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from game.formats.record import Finished, Record
from game.formats.saved.storage import Storage
from game.history.entry import LibraryEntry
from game.history.library import VERSION_1_KEY, Library
from game.history.packing import pack
from game.history.practice import streak
from game.history.progress import Kept, Progress
from game.history.reminder import NEVER, Reminder, local_day
from game.history.results import results_by_level
from game.history.store import Database, StorageError
from game.i18n import _
from game.ui.study.match_list import review_address


class OpenLibrary:
    def __init__(self, database: Database, storage: Storage) -> None:
        self.storage = storage
        self.listeners: list[Callable[[], object]] = []
        self.waiting = 0  # Matches that have yet to be reviewed.
        self.is_safe = True  # Until the browser declines to promise that it will keep the library.
        self._database = database
        self.held = Library(database)  # As it was last read.
        self._loading = asyncio.Lock()
        self._asking_to_keep: asyncio.Task[None] | None = None

    @property
    def reminder(self) -> Reminder:
        return Reminder.load(self.storage)

    @property
    def must_ask_names(self) -> bool:
        is_answered = self.held.profile.names or self.reminder.names_asked
        return not is_answered and any(entry.imported for entry in self.held.entries.values())

    async def read(self) -> Library:
        """If the database does not answer, the library is what this page holds, and the next call asks again."""
        library = self.held
        async with self._loading:
            if self._database.is_stale or library.storage.is_unread:
                self._database.is_stale = False
                with suppress(StorageError):
                    await library.load()
                await library.move_version_1_in(self.storage)
                if day := self.reminder.daily:  # Version 1 of the reminder was the only note of it.
                    await library.merge(Progress(days_tried=(day,)))
                self._update_reminder()
        return library

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Library]:
        yield await self.read()
        self.note_change()

    def note_change(self) -> None:
        self._update_reminder()
        for listener in self.listeners:
            listener()

    async def note_result(self, match: Finished, now: float) -> None:
        """Once, though a finished match is announced again at each start, and perhaps after it has been deleted."""
        entry = LibraryEntry.played(match, now)
        if entry.id not in self.reminder.noted:
            kept = Kept(entry, pack(match.record.to_json()))
            async with self.change() as library:
                await library.merge(Progress((kept,)))
            if library.storage.is_saved:
                self.remind(noted=(*self.reminder.noted, entry.id))

    async def note_day(self, day: int, *, solved: bool) -> None:
        """That day's puzzle is done with. Solving it after seeing the answer does not count."""
        async with self.change() as library:
            if day not in library.profile.days_tried:
                await library.merge(Progress(days_tried=(day,), days_solved=(day,) if solved else ()))

    async def add(self, kept: Kept) -> tuple[str, bool]:
        """A match that was not played here. Gives the id that it has here, and whether it is new."""
        async with self.change() as library:
            is_new = await library.merge(Progress((kept,))) > 0
        return (await library.twin(kept.entry) or kept.entry).id, is_new

    async def add_written(self, record: Record, earlier: str, now: float) -> tuple[str, str]:
        """A score sheet's match replaces its `earlier` copy, but never a match that was here anyway."""
        kept = Kept.imported(record, now)
        async with self.change() as library:
            if earlier in library.entries and await library.storage.read("moves", earlier) != [kept.moves]:
                await library.delete([library.entries[earlier]])
        entry_id, is_new = await self.add(kept)
        self.require_saved()
        return review_address(entry_id), entry_id if is_new or entry_id == earlier else ""

    async def erase(self) -> None:
        """Raises StorageError, and then nothing has been erased."""
        async with self.change() as library:
            await library.erase()
            self.storage.remove(VERSION_1_KEY)
            Reminder(noted=self.reminder.noted).save(self.storage)

    def require_saved(self) -> None:
        if not self.held.storage.is_saved:
            raise StorageError(_("This browser's storage is blocked or full, so it was not saved."))

    def remind(self, **changes: Any) -> None:
        self.reminder._replace(**changes).save(self.storage)

    def _update_reminder(self) -> None:
        library, today = self.held, local_day(time.time())
        entries, profile = library.entries.values(), library.profile
        self.waiting = sum(entry.awaits_review for entry in entries)
        daily = max((day for day in profile.days_tried if day <= today), default=0)
        self.remind(daily=daily)
        if not library.storage.is_unread:
            self.remind(
                due=min((card.due for card in library.cards.values()), default=NEVER),
                has_queue=self.waiting > 0 or any(entry.awaits_outline for entry in entries),
                streak=streak(profile.days_solved, daily),
                results=results_by_level(library.oldest_first()),
            )
        if (entries or library.cards or library.positions) and not self._asking_to_keep:
            self._asking_to_keep = asyncio.create_task(self._ask_to_keep())  # Firefox waits for the player's answer.

    async def _ask_to_keep(self) -> None:
        self.is_safe = await self._database.ask_to_keep()
        self.note_change()
