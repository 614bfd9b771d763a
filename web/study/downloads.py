"""Files that Study hands to the player."""

import time

from game.history.entry import LibraryEntry
from game.rules.json_fields import compact
from game.ui.study.open_library import OpenLibrary
from web.shell import transfer


def save(what: str, suffix: str, text: str) -> None:
    transfer.save_file(f"sheshbesh-{what}-{time.strftime('%Y-%m-%d')}{suffix}", text)


async def save_progress(library: OpenLibrary, entries: list[LibraryEntry] | None = None) -> None:
    save("progress", ".json", compact((await (await library.read()).export(entries)).to_json()) + "\n")
