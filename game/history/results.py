"""A finished match as the history keeps it."""

import binascii
import zlib
from typing import NamedTuple, Protocol

from game.formats.errors import FormatError
from game.formats.files import LARGEST_FILE, read_match
from game.formats.record import ID_LENGTH, LONGEST_NAME, Record, digest
from game.formats.transcript import clean_name
from game.history.rating import LEVEL_RATINGS
from game.i18n import _
from game.rules import GameError, Terms
from game.rules.json_fields import Json, compact, read_bool, read_choice, read_int, read_list, read_object, read_text
from game.rules.situation import HIGHEST_SCORE
from game.table import other

LATEST_TIME = 2**34  # Seconds since 1970: any date that a browser can show.
HIGHEST_PR = 10_000


class Finished(Protocol):
    """A match that is over, as its driver knows it."""

    seats: tuple[int, ...]
    level: str | None
    assisted: bool

    @property
    def record(self) -> Record: ...

    def name(self, seat: int) -> str: ...


class Result(NamedTuple):
    id: str
    ended: int  # Seconds since 1970.
    terms: Terms
    level: str | None  # None against a friend.
    friend: str
    seat: int
    score: tuple[int, int]  # The player's first.
    won: bool
    rated: bool
    pr: float | None = None  # Known once the match has been reviewed.
    moves: str = ""  # The whole record, packed. It is the first thing to go when room is short.

    @classmethod
    def of(cls, driver: Finished, now: float) -> "Result":
        """Of a match that is over, with one seat played on this device."""
        record, (seat,) = driver.record, driver.seats
        state = record.match.state
        level = driver.level
        return cls(
            match_id(record),
            int(now),
            state.terms,
            level,
            friend="" if level else clean_name(driver.name(other(seat))),
            seat=seat,
            score=(state.score[seat], state.score[other(seat)]),
            won=state.winner == seat,
            rated=bool(level) and not driver.assisted,
            moves=_pack(record),
        )

    def record(self) -> Record:
        try:
            return read_match(zlib.decompressobj().decompress(binascii.a2b_base64(self.moves), LARGEST_FILE))
        except (zlib.error, ValueError):
            raise FormatError(_("The moves of this match are damaged.")) from None

    def to_json(self) -> Json:
        return self._asdict() | {"terms": self.terms.to_json()}

    @classmethod
    def from_json(cls, value: object) -> "Result":
        data = read_object(value, "a match")
        level = None if data.get("level") is None else read_choice(data["level"], "the level", LEVEL_RATINGS)
        mine, theirs = (read_int(n, "a score", 0, HIGHEST_SCORE) for n in read_list(data.get("score"), "score", 2, 2))
        result = cls(
            read_text(data.get("id"), "the id", ID_LENGTH),
            read_int(data.get("ended"), "the time", 0, LATEST_TIME),
            Terms.from_json(data.get("terms")),
            level,
            clean_name(read_text(data.get("friend"), "the friend's name", LONGEST_NAME)),
            read_int(data.get("seat"), "the seat", 0, 1),
            (mine, theirs),
            read_bool(data.get("won"), "won"),
            read_bool(data.get("rated"), "rated"),
            None if data.get("pr") is None else read_number(data["pr"], "the PR", 0, HIGHEST_PR),
            read_text(data.get("moves"), "the moves", LARGEST_FILE),
        )
        if result.rated and not level:
            raise GameError("only a match against the computer can be rated")
        return result


def match_id(record: Record) -> str:
    return digest([record.match.to_json(), record.seals])


def read_number(value: object, name: str, lowest: int, highest: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
        raise GameError(f"{name} must be a number from {lowest} to {highest}")
    return float(value)


def _pack(record: Record) -> str:
    return binascii.b2a_base64(zlib.compress(compact(record.to_json()).encode()), newline=False).decode()
