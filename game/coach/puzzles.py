"""A past blunder, set again."""

from typing import NamedTuple

from game.coach import Kind
from game.formats.record import digest
from game.rules import GameError, Situation
from game.rules.json_fields import Json, read_choice, read_object


class Puzzle(NamedTuple):
    kind: Kind
    situation: Situation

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
