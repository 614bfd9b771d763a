"""The library's storage. What the database will not take stays in the page, where it can still be exported."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Literal, Protocol, TypeVar, get_args

from game.i18n import _
from game.rules import GameError

T = TypeVar("T")
StoreName = Literal["entries", "moves", "verdicts", "mistakes", "cards", "positions", "profile"]
STORES: tuple[StoreName, ...] = get_args(StoreName)
Place = tuple[StoreName, str]


class StorageError(GameError):
    """The message is for the player."""


class Database(Protocol):
    """Single lines of text, by store and key. A method that raises OSError connects afresh when it is next called."""

    is_stale: bool  # It has not been read since another tab wrote to it.

    async def ask_to_keep(self) -> bool:
        """Whether the browser promises not to erase it."""

    async def read(self, store: StoreName, keys: list[str]) -> list[str]:
        """An empty line for a key that it lacks."""

    async def read_all(self, store: StoreName) -> dict[str, str]: ...

    async def write(self, changes: Mapping[Place, str | None]) -> None:
        """All of them or none, and on disk when it returns. None, or an empty line, deletes."""

    async def clear(self) -> None: ...


class LibraryStore:
    """Reading and deleting raise StorageError, having changed nothing. Saving never raises, and can be tried again."""

    def __init__(self, database: Database) -> None:
        self.unsaved: dict[Place, str] = {}
        self.is_unread = True  # Then what is stored is unknown, and must not be written over.
        self._database = database
        self._has_been_read = self._is_refused = False
        self._writing = asyncio.Lock()  # Or a review in the background could write back what is being deleted.

    @property
    def is_saved(self) -> bool:
        return not (self._is_refused or self.is_unread)

    async def load(self, *stores: StoreName) -> list[dict[str, str]]:
        """These stores, as they are on disk."""
        try:
            stored = [await _with_retry(partial(self._database.read_all, store)) for store in stores]
        except StorageError:
            self.is_unread = True
            raise
        self.is_unread, self._has_been_read = False, True
        return stored

    async def read(self, store: StoreName, *keys: str) -> list[str]:
        newer = {key: self.unsaved[store, key] for key in keys if (store, key) in self.unsaved}
        wanted = [key for key in keys if key not in newer and self._has_been_read]
        stored = await _with_retry(lambda: self._database.read(store, wanted)) if wanted else []
        lines = dict(zip(wanted, stored, strict=True)) | newer
        return [lines.get(key, "") for key in keys]

    async def save(self) -> bool:
        """Writes all that is unsaved."""
        async with self._writing:
            batch = dict(self.unsaved)
            if batch and not self.is_unread:
                try:
                    await _with_retry(lambda: self._database.write(batch))
                except StorageError:
                    self._is_refused = True
                    return False
                self.unsaved = dict(self.unsaved.items() - batch.items())  # What has changed again meanwhile stays.
        self._is_refused = False
        return self.is_saved

    async def delete(self, places: Iterable[Place]) -> None:
        gone = dict.fromkeys(places)
        async with self._writing:
            await _with_retry(lambda: self._database.write(gone))
        self.unsaved = {place: text for place, text in self.unsaved.items() if place not in gone}

    async def clear(self) -> None:
        async with self._writing:
            await _with_retry(self._database.clear)
        self.unsaved, self._is_refused = {}, False


async def _with_retry(request: Callable[[], Awaitable[T]]) -> T:
    """A phone closes the connection of a tab in the background, and only the next request finds that out."""
    for _attempt in range(2):
        with suppress(OSError):
            return await request()
    raise StorageError(_("This browser's storage does not answer, so nothing was done. Try again, or reload the page."))
