"""One file on its way into the library: a match, a position or exported progress, whichever it turns out to be."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from game.coach import decisions
from game.formats.errors import FormatError
from game.formats.files import import_match, read_saved
from game.formats.links.position import position_address
from game.history.progress import FORMAT, Kept, Progress
from game.i18n import _


class Found(NamedTuple):
    progress: Progress = Progress()
    warnings: tuple[str, ...] = ()
    position: str = ""  # The address of a lone position, which is for the editor and not the library.


class ReadFile(NamedTuple):
    """A job for the worker. It needs no net."""

    data: bytes
    language: str
    now: float
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[Found]:
        yield read_file(self.data, self.language, self.now)


def read_file(data: bytes, language: str, now: float) -> Found:
    """Raises GameError."""
    if (saved := read_saved(data)) and saved.get("format") == FORMAT:
        return Found(Progress.from_json(saved))
    record, warnings, date, position = import_match(data, language=language)
    if position:
        return Found(warnings=warnings, position=position_address(position.situation, position.doubled))
    if not any(each.play and each.play.steps for each in decisions(record.match)):
        raise FormatError(_("no move was made in it"))
    # Noon is the same day in nearly every time zone.
    ended = datetime.fromisoformat(date).replace(hour=12, tzinfo=UTC).timestamp() if date else now
    return Found(Progress((Kept.imported(record, ended if 0 <= ended <= now else now),)), warnings)
