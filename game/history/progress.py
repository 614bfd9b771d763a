"""A player's progress as one value: what is exported, what is imported, and what version 1 kept in `localStorage`."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from game.coach.puzzles import Puzzle
from game.coach.review import Review, Subject
from game.formats.errors import FormatError
from game.formats.record import LONGEST_NAME, NewerVersionError, Record
from game.history.cards import Card
from game.history.entry import LATEST_TIME, LibraryEntry, read_id, read_number
from game.history.kept_position import KeptPosition
from game.history.packing import LARGEST_UNPACKED, pack, pack_mistakes, restore_verdicts, unpack_moves
from game.history.results import Earlier
from game.i18n import _
from game.online.rating import Rating
from game.rules import GameError
from game.rules.json_fields import Json, read_bool, read_int, read_list, read_object, read_text
from game.table import other
from game.table.codec import read_seat

T = TypeVar("T")

FORMAT = "sheshbesh-progress"
VERSION = 3
MATCHES = '"matches":['  # A large file is written and read in pieces from here on.
MOST_ITEMS = 100_000  # In each list of a file.


class Kept(NamedTuple):
    """A match with its bulky parts, which are packed."""

    entry: LibraryEntry
    moves: str = ""
    mistakes: str = ""

    @classmethod
    def imported(cls, record: Record, now: float) -> "Kept":
        """Under its own date, at noon, which is the same day in nearly every time zone."""
        noon = datetime.fromisoformat(record.date).replace(hour=12, tzinfo=UTC).timestamp() if record.date else now
        names = record.players[0] or _("White"), record.players[1] or _("Black")
        return cls(LibraryEntry.from_file(record, names, noon if 0 <= noon <= now else now), pack(record.to_json()))

    def completed(self, verdicts: str) -> "Kept":
        """With what earlier versions did not note of a match: its outline, and the details of its mistakes."""
        review = Review(Subject(unpack_moves(self.moves), self.entry.names))
        restore_verdicts(review, verdicts)
        mistakes = pack_mistakes(review) if review.is_complete else ""
        return Kept(self.entry.outlined(review.subject.record), mistakes=mistakes)

    def to_json(self) -> Json:
        return self._asdict() | {"entry": self.entry.to_json()}

    @classmethod
    def from_json(cls, value: object) -> "Kept":
        data = read_object(value, "a match")
        entry = LibraryEntry.from_json(data.get("entry"))
        moves, mistakes = (read_text(data.get(name), name, LARGEST_UNPACKED) for name in ("moves", "mistakes"))
        return cls(entry._replace(has_moves=bool(moves)), "".join(moves.split()), "".join(mistakes.split()))


class Progress(NamedTuple):
    matches: tuple[Kept, ...] = ()
    cards: tuple[Card, ...] = ()
    names: tuple[str, ...] = ()  # The player's, in imported matches.
    solved: tuple[str, ...] = ()  # Ids of puzzles that version 1 put away for good.
    earlier: Earlier = Earlier()
    positions: tuple[KeptPosition, ...] = ()
    days_tried: tuple[int, ...] = ()  # Counted from 1970: those whose puzzle of the day is done with,
    days_solved: tuple[int, ...] = ()  # and those on which it was solved.

    def combined(self, other: "Progress") -> "Progress":
        """The profile that holds both: all but matches, cards and positions."""
        return Progress(
            names=tuple(dict.fromkeys(self.names + other.names)),
            solved=tuple(dict.fromkeys(self.solved + other.solved)),
            earlier=max(self.earlier, other.earlier, key=lambda each: (each.until, each != Earlier())),
            days_tried=tuple(sorted({*self.days_tried, *other.days_tried})),
            days_solved=tuple(sorted({*self.days_solved, *other.days_solved})),
        )

    def to_json(self) -> Json:
        (rating, experience), until = self.earlier
        return {
            "format": FORMAT,
            "version": VERSION,
            "earlier": {"rating": rating, "experience": experience, "until": until},
            "names": self.names,
            "solved": self.solved,
            "days_tried": self.days_tried,
            "days_solved": self.days_solved,
            "matches": [kept.to_json() for kept in self.matches],
            "puzzles": [card._asdict() for card in self.cards],
            "positions": [position._asdict() for position in self.positions],
        }

    @classmethod
    def from_json(cls, data: Json) -> "Progress":
        if data.get("format") != FORMAT:
            raise FormatError(_("this is not a Sheshbesh progress file"))
        version = read_int(data.get("version"), "the version", 1, 2**53)
        if version > VERSION:
            cause = _("it was saved by a newer Sheshbesh, which writes version {version}")
            raise NewerVersionError(cause.format(version=version))
        earlier = read_object(data.get("earlier"), "earlier")
        rating = Rating(
            read_number(earlier.get("rating"), "the rating", -10_000, 10_000),
            read_int(earlier.get("experience"), "the experience", 0, 10**9),
        )
        data = {name: [] for name in ("names", "positions", "days_tried", "days_solved")} | data  # Not in all versions.
        return cls(
            _read_each(data, "matches", _match_of_version_1 if version == 1 else Kept.from_json),
            _read_each(data, "puzzles", _card_of_version_1 if version == 1 else Card.from_json),
            _read_each(data, "names", lambda name: read_text(name, "a name", LONGEST_NAME)),
            _read_each(data, "solved", read_id),
            Earlier(rating, read_int(earlier.get("until"), "the time", 0, LATEST_TIME)),
            _read_each(data, "positions", KeptPosition.from_json),
            _read_each(data, "days_tried", _read_day),
            _read_each(data, "days_solved", _read_day),
        )


def _read_each(data: Json, name: str, read: Callable[[object], T]) -> tuple[T, ...]:
    items = []
    for number, item in enumerate(read_list(data.get(name), name, 0, MOST_ITEMS), 1):
        try:
            items.append(read(item))
        except GameError as error:
            raise FormatError(f"{name}, item {number}: {error}") from None
    return tuple(items)


def _read_day(value: object) -> int:
    return read_int(value, "a day", 0, LATEST_TIME)


def _match_of_version_1(value: object) -> Kept:
    """Its pairs had the player first, not seat 0."""
    data = read_object(value, "a match")
    seat = read_seat(data.get("seat"))
    order = -1 if seat else 1
    entry = {name: data.get(name) for name in ("id", "ended", "terms", "level", "rated")} | {
        "seat": seat,
        "imported": False,
        "plays": "",
        "reviewed": False,
        "names": ["", data.get("friend")][::order],
        "score": read_list(data.get("score"), "the score", 2, 2)[::order],
        "winner": seat if read_bool(data.get("won"), "won") else other(seat),
        "sides": [(data.get("pr"), {}, []), (None, {}, [])][::order],
    }
    return Kept.from_json({"entry": entry, "moves": data.get("moves"), "mistakes": ""})


def _card_of_version_1(value: object) -> Card:
    return Card(Puzzle.from_json(value).to_json())
