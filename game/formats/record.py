"""The saved match: its events, who played, and the seeds that let anyone check its dice."""

import json
import re
from datetime import date
from hashlib import sha256
from typing import NamedTuple, Protocol

from game.dice import SeededDice
from game.formats.errors import FormatError, reading
from game.i18n import _
from game.rules import GameError
from game.rules.json_fields import Json, clean_text, compact, read_int, read_list, read_object, read_text
from game.table import IN_PLAY, Match
from game.table.match import MOST_EVENTS

FORMAT = "sheshbesh-match"
VERSION = 1
LONGEST_NAME = 64
LONGEST_TITLE = 128
LONGEST_COMMENT = 10_000
LONGEST_SEED = 128
ID_LENGTH = 12


class NewerVersionError(FormatError):
    """Written by a later release. It is not damaged, so it should be kept."""


class SeedCommitment(NamedTuple):
    """One game's dice: the hash shown as it started, and the seed, unless that is still secret."""

    commitment: str
    seed: str | None

    @classmethod
    def of(cls, dice: SeededDice) -> "SeedCommitment":
        return cls(dice.commitment, dice.seed)


class Comment(NamedTuple):
    event: int  # The place among the match's events of what it is about: a game's start, a roll, a play or the cube.
    text: str


class Record(NamedTuple):
    """A match with all that a file says about it."""

    match: Match
    players: tuple[str, str] = ("", "")  # By seat.
    seals: tuple[SeedCommitment, ...] = ()  # One for each game, or none if the dice were not seeded.
    comments: tuple[Comment, ...] = ()
    title: str = ""  # The tournament or the occasion.
    date: str = ""  # YYYY-MM-DD, if it is known when the match was played.

    def public(self) -> "Record":
        """Fit to show or hand out: without the seed of a game that is still being played."""
        if not self.seals or self.match.state.phase not in IN_PLAY:
            return self
        return self._replace(seals=(*self.seals[:-1], self.seals[-1]._replace(seed=None)))

    def to_json(self) -> Json:
        head: Json = {"format": FORMAT, "version": VERSION, "players": list(self.players)}
        head |= {name: text for name, text in (("title", self.title), ("date", self.date)) if text}
        if self.comments:
            head["comments"] = [list(comment) for comment in self.comments]
        return head | {"seals": [seal._asdict() for seal in self.seals]} | self.match.to_json()

    @classmethod
    def from_json(cls, value: object) -> "Record":
        if not isinstance(value, dict) or value.get("format") != FORMAT:
            raise FormatError(_("this is not a saved Sheshbesh match"))
        version = value.get("version")
        if type(version) is not int or version < VERSION:
            raise FormatError("the saved match's version must be a whole number from 1")
        if version > VERSION:
            cause = _("the match was saved by a newer Sheshbesh, which writes version {version}: update to open it")
            raise NewerVersionError(cause.format(version=version))
        with reading():
            match = Match.from_json(value)
            names = read_list(value.get("players"), "players", 2, 2)
            first, second = (read_text(name, "a name", LONGEST_NAME) for name in names)
            seals = tuple(map(_read_seal, read_list(value.get("seals"), "seals", 0, match.state.game)))
            written = read_list(value.get("comments", []), "comments", 0, MOST_EVENTS)
            comments = tuple(_read_comment(comment, match) for comment in written)
            title = read_title(value)
            day = read_date(read_text(value.get("date", ""), "the date", LONGEST_TITLE))
        return cls(match, (first, second), seals, comments, title, day)


class Finished(Protocol):
    """What the library must be told of a match that is over. Any driver will do."""

    seats: tuple[int, ...]  # Those played on this device.
    level: str | None
    assisted: bool

    @property
    def record(self) -> Record: ...

    def name(self, seat: int) -> str: ...


def write_record(record: Record) -> str:
    """The text of a file to hand out, so without a seed that is still secret."""
    return json.dumps(record.public().to_json()) + "\n"


def read_title(data: Json) -> str:
    return clean_text(read_text(data.get("title", ""), "the title", LONGEST_TITLE), LONGEST_TITLE)


def read_date(text: str) -> str:
    """As YYYY-MM-DD, or nothing. Only with the year first is it sure which is the month."""
    found = re.match(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else ""
    except ValueError:
        return ""


def clean_name(name: str) -> str:
    return clean_text(name, LONGEST_NAME)


def clean_comment(text: str) -> str:
    """Printable lines. RTF and JSON may spell an emoji as two halves, which are joined here."""
    whole = text[:LONGEST_COMMENT].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "\n".join(clean_text(line, LONGEST_COMMENT) for line in whole.splitlines()).strip()


def _read_comment(value: object, match: Match) -> Comment:
    event, text = read_list(value, "a comment", 2, 2)
    place = read_int(event, "a comment's event", 0, len(match.events) - 1)
    return Comment(place, clean_comment(read_text(text, "a comment", LONGEST_COMMENT)))


def _read_seal(value: object) -> SeedCommitment:
    data = read_object(value, "a seal")
    commitment = read_text(data.get("commitment"), "a commitment", LONGEST_SEED)
    seed = None if data.get("seed") is None else read_text(data["seed"], "a seed", LONGEST_SEED)
    if not (commitment + (seed or "")).isascii():
        raise GameError("a seed and its commitment must be hexadecimal")
    return SeedCommitment(commitment, seed)


def digest(data: object) -> str:
    return sha256(compact(data).encode()).hexdigest()[:ID_LENGTH]
