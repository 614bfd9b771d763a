"""A position with a question: a past mistake set again, or one that came with the game."""

from typing import NamedTuple

from game.coach import Decision, Kind
from game.formats.record import digest
from game.formats.xgid import read_xgid
from game.rules import GameError, Situation
from game.rules.json_fields import Json, read_choice, read_object

DIFFICULTIES = ("easy", "medium", "hard")
CUBE = "cube"  # The one theme of all shipped cube puzzles: a finer one would give the answer away.


class Puzzle(NamedTuple):
    kind: Kind
    situation: Situation

    @classmethod
    def of(cls, decision: Decision) -> "Puzzle":
        return cls(decision.kind, decision.situation)

    @property
    def id(self) -> str:
        return digest(self.to_json())

    def to_json(self) -> Json:
        return {"kind": self.kind.value, "situation": self.situation.to_json()}

    @classmethod
    def from_json(cls, value: object) -> "Puzzle":
        data = read_object(value, "a puzzle")
        kind = Kind(read_choice(data.get("kind"), "a puzzle's kind", list(Kind)))
        situation = Situation.from_json(data.get("situation"))
        if not (situation.roll if kind == Kind.PLAY else situation.may_double):
            raise GameError("there is nothing to decide in it")
        return cls(kind, situation)


class Shipped(NamedTuple):
    """A line of the file that tools/puzzles.py writes."""

    id: str
    theme: str
    difficulty: str
    kind: str
    xgid: str

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(Kind(self.kind), read_xgid(self.xgid).situation)


def read_shipped(text: str) -> list[Shipped]:
    return [Shipped(*line.split()) for line in text.splitlines()]


def puzzle_of_the_day(shipped: list[Shipped], day: int) -> Puzzle:
    """The same for everyone. Ids are digests, so their order mixes the themes."""
    return sorted(shipped)[day % len(shipped)].puzzle
