"""Files that Study hands to the player."""

import time

import js
from pyodide.ffi import to_js

from game.history.entry import LibraryEntry
from game.history.store import StorageError
from game.i18n import _
from game.ui.study.open_library import OpenLibrary
from web.shell import transfer


def save(what: str, suffix: str, *parts: object) -> None:
    transfer.save_file(f"sheshbesh-{what}-{time.strftime('%Y-%m-%d')}{suffix}", *parts)


async def save_progress(opened: OpenLibrary, entries: list[LibraryEntry] | None = None) -> None:
    """All, or only these matches. Raises StorageError, with no file or with only what this page could not save."""
    library = await opened.read()
    is_part = library.storage.is_unread
    if library.entries or library.cards or not is_part:
        pieces = [js.Blob.new(to_js([piece])) async for piece in library.exported(entries)]
        save("part-of-progress" if is_part else "progress", ".json", *pieces)
    if is_part:
        raise StorageError(_("This browser's storage does not answer, so what is stored in it was not exported."))
