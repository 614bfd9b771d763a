"""Opens a match. Most of it is jobs for the worker, since checking every play of a long one would freeze the page."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.coach.review import Review, Subject
from game.formats.errors import FormatError
from game.formats.links.match import read_match_link
from game.formats.record import Record
from game.history.entry import LibraryEntry
from game.history.mistakes import pack_mistakes
from game.history.packing import restore_verdicts, unpack
from game.history.progress import Kept
from game.i18n import _
from game.rules.json_fields import read_list, read_object
from game.table.match import MOST_EVENTS


class UnpackMoves(NamedTuple):
    moves: str
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[Record]:
        yield unpack(self.moves, Record.from_json)


def first_game(moves: str) -> Record:
    """Quick enough for the page itself. Raises FormatError."""

    def read(value: object) -> Record:
        data = read_object(value, "a match")
        events = read_list(data.get("events"), "the events", 0, MOST_EVENTS)
        starts = (at for at, event in enumerate(events) if read_object(event, "an event").get("type") == "game-started")
        return Record.from_json(
            data | {"events": events[: next(islice(starts, 1, None), None)], "seals": [], "comments": []}
        )

    return unpack(moves, read)


class ReadLink(NamedTuple):
    address: str
    now: float
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[Kept]:
        record = read_match_link(self.address)
        if record is None:
            raise FormatError(_("the link has been cut short"))
        yield Kept.imported(record, self.now)


class Complete(NamedTuple):
    """Works out what earlier versions did not note of a match: its outline, and the details of its mistakes."""

    entry: LibraryEntry
    moves: str
    verdicts: str
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[Kept]:
        record = unpack(self.moves, Record.from_json)
        review = Review(Subject(record, self.entry.names))
        restore_verdicts(review, self.verdicts)
        yield Kept(self.entry.outlined(record), mistakes=pack_mistakes(review) if review.is_complete else "")
