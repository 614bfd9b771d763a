"""The saved match: its events, who played, and the seeds that let anyone check its dice."""

import json
from hashlib import sha256
from typing import NamedTuple

from game.dice import SeededDice
from game.formats.errors import FormatError
from game.i18n import _
from game.rules import GameError
from game.rules.json_fields import Json, compact, read_list, read_object, read_text
from game.table import IN_PLAY, Match

FORMAT = "sheshbesh-match"
VERSION = 1
LONGEST_NAME = 64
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


class Record(NamedTuple):
    """A match with all that a file says about it."""

    match: Match
    players: tuple[str, str] = ("", "")  # By seat.
    seals: tuple[SeedCommitment, ...] = ()  # One for each game, or none if the dice were not seeded.

    def public(self) -> "Record":
        """Fit to show or hand out: without the seed of a game that is still being played."""
        if not self.seals or self.match.state.phase not in IN_PLAY:
            return self
        return self._replace(seals=(*self.seals[:-1], self.seals[-1]._replace(seed=None)))

    def to_json(self) -> Json:
        head = {"format": FORMAT, "version": VERSION, "players": list(self.players)}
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
        try:
            match = Match.from_json(value)
            first, second = (
                read_text(name, "a name", LONGEST_NAME) for name in read_list(value.get("players"), "players", 2, 2)
            )
            seals = tuple(map(_read_seal, read_list(value.get("seals"), "seals", 0, match.state.game)))
        except GameError as error:
            raise FormatError(str(error)) from None
        return cls(match, (first, second), seals)


def write_record(record: Record) -> str:
    """The text of a file to hand out, so without a seed that is still secret."""
    return json.dumps(record.public().to_json()) + "\n"


def _read_seal(value: object) -> SeedCommitment:
    data = read_object(value, "a seal")
    seal = SeedCommitment(
        read_text(data.get("commitment"), "a commitment", LONGEST_SEED),
        None if data.get("seed") is None else read_text(data["seed"], "a seed", LONGEST_SEED),
    )
    if not (seal.commitment + (seal.seed or "")).isascii():
        raise GameError("a seed and its commitment must be hexadecimal")
    return seal


def digest(data: object) -> str:
    return sha256(compact(data).encode()).hexdigest()[:ID_LENGTH]
