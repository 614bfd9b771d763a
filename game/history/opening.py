"""Opens a match. Most of it is jobs for the worker, since checking every play of a long one would freeze the page."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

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

T = TypeVar("T")


class Call(NamedTuple, Generic[T]):
    """Any function that needs no net, with its arguments, as a job for the worker."""

    work: Callable[[], T]
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[T]:
        yield self.work()


def unpack_moves(moves: str) -> Record:
    return unpack(moves, Record.from_json)


def first_game(moves: str) -> Record:
    """Quick enough for the page itself. Raises FormatError."""

    def read(value: object) -> Record:
        data = read_object(value, "a match")
        events = read_list(data.get("events"), "the events", 0, MOST_EVENTS)
        starts = (at for at, event in enumerate(events) if read_object(event, "an event").get("type") == "game-started")
        second_start = next(islice(starts, 1, None), None)
        return Record.from_json(data | {"events": events[:second_start], "seals": [], "comments": []})

    return unpack(moves, read)


def read_link(address: str, now: float) -> Kept:
    if (record := read_match_link(address)) is None:
        raise FormatError(_("the link has been cut short"))
    return Kept.imported(record, now)


def complete(entry: LibraryEntry, moves: str, verdicts: str) -> Kept:
    """Works out what earlier versions did not note of a match: its outline, and the details of its mistakes."""
    review = Review(Subject(unpack_moves(moves), entry.names))
    restore_verdicts(review, verdicts)
    return Kept(entry.outlined(review.subject.record), mistakes=pack_mistakes(review) if review.is_complete else "")
