"""A progress file, written and read a few matches at a time, so that thousands need little memory and no long pause."""

from collections.abc import AsyncIterator

from game.history.entry import LibraryEntry
from game.history.library import Library
from game.history.progress import FORMAT, Kept, Progress
from game.rules.json_fields import compact

MATCHES_A_PIECE = 50
HEAD = f'{{"format":"{FORMAT}",'.encode()
# Neither of these can stand inside a string of JSON, where a quote has a backslash before it.
MATCHES, NEXT_MATCH = '"matches":[', b',{"entry":'


async def write_pieces(library: Library, entries: list[LibraryEntry] | None = None) -> AsyncIterator[str]:
    """All, or only these matches. Verdicts are left out: they are bulky, and can be found again."""
    rest = Progress()
    if entries is None:
        entries = library.oldest_first()
        rest = library.profile._replace(cards=(*library.cards.values(),), positions=(*library.positions.values(),))
    head, tail = compact(rest.to_json()).split(MATCHES)
    yield head + MATCHES
    for first in range(0, len(entries), MATCHES_A_PIECE):
        some = entries[first : first + MATCHES_A_PIECE]
        keys = [entry.id for entry in some]
        parts = await library.storage.read("moves", *keys), await library.storage.read("mistakes", *keys)
        yield ("," if first else "") + ",".join(compact(kept.to_json()) for kept in map(Kept, some, *parts))
    yield tail + "\n"


async def read_pieces(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Cuts a file that begins with HEAD into small progress files, which together hold the same."""
    unread = b""
    async for chunk in chunks:
        unread += chunk
        if (cut := unread.rfind(NEXT_MATCH)) > 0:
            yield unread[:cut] + b'],"puzzles":[]}'
            unread = b"".join(unread.partition(MATCHES.encode())[:2]) + unread[cut + 1 :]
    yield unread
