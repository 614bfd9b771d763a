"""A file or a link on its way into the library: a match, a position or exported progress, whichever it is."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from game.formats.errors import FormatError
from game.formats.links.match import read_match_link
from game.history.packing import unpack_moves
from game.history.progress import FORMAT, MATCHES, Kept, Progress
from game.i18n import _

# How a large progress file is known, and cut. No string of JSON can hold these, as a quote has a backslash there.
HEAD, NEXT_MATCH = f'{{"format":"{FORMAT}",'.encode(), b',{"entry":'


class Found(NamedTuple):
    progress: Progress = Progress()
    warnings: tuple[str, ...] = ()
    position: str = ""  # The address of a lone position, which is for the editor and not the library.


def read_file(data: bytes, language: str, now: float) -> Found:
    """Raises GameError."""
    from game.formats.files import import_matches, read_saved  # Only now, since the page leaves this to the worker.
    from game.formats.links.position import position_address

    if (saved := read_saved(data)) and saved.get("format") == FORMAT:
        progress = Progress.from_json(saved)
        return Found(progress._replace(matches=tuple(map(_with_plays, progress.matches))))
    found = import_matches(data, language=language)
    warnings = tuple(dict.fromkeys(warning for each in found for warning in each.warnings))
    matches = tuple(Kept.imported(each.record, now) for each in found if not each.position)
    if not matches and (position := found[0].position):
        return Found(warnings=warnings, position=position_address(position.situation, position.doubled))
    played = tuple(kept for kept in matches if kept.entry.outline.turns)
    if not played:
        raise FormatError(_("no move was made in it"))
    if left_out := len(found) - len(played):
        warnings += (_("Left out, since no move was made in them: {count}.").format(count=left_out),)
    return Found(Progress(played), warnings)


def read_link(address: str, now: float) -> Kept:
    if (record := read_match_link(address)) is None:
        raise FormatError(_("the link has been cut short"))
    return Kept.imported(record, now)


def _with_plays(kept: Kept) -> Kept:
    """Version 1 had no digest, without which a match would be added beside its copy from a file."""
    if kept.moves and not kept.entry.plays:
        with suppress(FormatError):
            return kept._replace(entry=kept.entry.outlined(unpack_moves(kept.moves)))
    return kept


async def read_pieces(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Cuts a file that begins with HEAD into small progress files, which together hold the same."""
    unread = b""
    async for chunk in chunks:
        unread += chunk
        if (cut := unread.rfind(NEXT_MATCH)) > 0:
            yield unread[:cut] + b'],"puzzles":[]}'
            unread = b"".join(unread.partition(MATCHES.encode())[:2]) + unread[cut + 1 :]
    yield unread
