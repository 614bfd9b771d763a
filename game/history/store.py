"""The library's storage. What the database will not take stays in the page, where it can still be exported."""

from contextlib import suppress
from typing import Literal, Protocol, get_args

StoreName = Literal["entries", "moves", "verdicts", "mistakes", "cards", "profile"]
STORES: tuple[StoreName, ...] = get_args(StoreName)
Changes = dict[tuple[StoreName, str], str | None]  # None deletes.


class Database(Protocol):
    """Single lines of text, by store and key. Any method may raise OSError."""

    is_stale: bool  # It has not been read since another tab wrote to it.

    async def ask_to_keep(self) -> bool:
        """Whether the browser promises not to erase it."""

    async def read(self, store: StoreName, key: str) -> str | None: ...

    async def read_all(self, store: StoreName) -> dict[str, str]: ...

    async def write(self, changes: Changes) -> None:
        """All of them or none, and on disk when it returns."""


class LibraryStore:
    """Never raises."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: Changes = {}
        self._is_refused = False
        self._is_unread = False  # Then what is stored is unknown, and must not be written over.

    @property
    def is_saved(self) -> bool:
        return not self._is_refused

    async def read(self, store: StoreName, key: str) -> str | None:
        if (store, key) in self._unsaved:
            return self._unsaved[store, key]
        with suppress(OSError):
            return await self._database.read(store, key)
        return None

    async def read_all(self, store: StoreName) -> dict[str, str]:
        try:
            stored = await self._database.read_all(store)
        except OSError:
            stored, self._is_unread, self._is_refused = {}, True, True
        newer = {key: text for (where, key), text in self._unsaved.items() if where == store}
        return {key: text for key, text in (stored | newer).items() if text is not None}

    async def write(self, changes: Changes) -> bool:
        """With all that failed before. Deletions go first and alone, since they make room for the rest."""
        self._unsaved |= changes
        deletions: Changes = {place: None for place, text in self._unsaved.items() if text is None}
        additions: Changes = {place: text for place, text in self._unsaved.items() if text is not None}
        for batch in (deletions, additions):
            if batch and not await self._try_to_write(batch):
                self._is_refused = True
                return False
        self._is_refused = self._is_unread
        return not self._is_unread

    async def _try_to_write(self, batch: Changes) -> bool:
        if self._is_unread:
            return False
        try:
            await self._database.write(batch)
        except OSError:
            return False
        self._unsaved = dict(self._unsaved.items() - batch.items())  # What has changed again meanwhile stays.
        return True
