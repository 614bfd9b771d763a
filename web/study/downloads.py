"""Files that Study hands to the player."""

import time

import js
from pyodide.ffi import to_js

from game.history.entry import LibraryEntry
from game.history.library import Library
from game.history.pieces import write_pieces
from game.history.progress import Progress
from game.history.store import StorageError
from game.i18n import _
from web.shell import transfer


def save(what: str, suffix: str, *parts: object) -> None:
    transfer.save_file(f"sheshbesh-{what}-{time.strftime('%Y-%m-%d')}{suffix}", *parts)


async def save_progress(library: Library, what: str, rest: Progress, entries: list[LibraryEntry]) -> None:
    """Raises StorageError, with no file or, where the page holds things that it could not save, with only those."""
    is_part = library.storage.is_unread
    if entries or rest != Progress() or not is_part:
        pieces = [js.Blob.new(to_js([piece])) async for piece in write_pieces(library, rest, entries)]
        save(f"part-of-{what}" if is_part else what, ".json", *pieces)
    if is_part:
        raise StorageError(_("This browser's storage does not answer, so what is stored in it was not exported."))
