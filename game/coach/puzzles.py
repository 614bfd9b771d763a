"""A position with a question: a past mistake set again, or one that came with the game."""

from typing import NamedTuple

from game.coach import Decision, Kind
from game.formats.record import digest
from game.formats.xgid import read_xgid
from game.rules import VARIANTS, ClockSpeed, GameError, Roll, Situation
from game.rules.json_fields import Json, read_choice, read_object

CUBE = "cube"  # The one theme of all shipped cube puzzles: a finer one would give the answer away.
SCORE, TAKE_POINTS = "score", "take-points"  # A play, and an answer to a double, in a match.
NARDY = "long-nardy"  # Another game's puzzles have its id for their theme.
FIRST_ROLLS, REPLIES = "first-rolls", "replies"
ALL = "all"  # The difficulty of those two, which are learnt by heart.


class Puzzle(NamedTuple):
    kind: Kind
    situation: Situation

    @classmethod
    def of(cls, decision: Decision) -> "Puzzle":
        return cls(decision.kind, decision.situation)

    @property
    def id(self) -> str:
        return digest(self.to_json())

    @property
    def as_kept(self) -> "Puzzle":
        """The same from a match as from the editor, which knows no clock, order of dice, or mostly who began."""
        it = self.situation
        roll, terms = it.roll and Roll(it.roll.high, it.roll.low), it.terms._replace(clock=ClockSpeed.NONE)
        return Puzzle(self.kind, it._replace(roll=roll, terms=terms, started=it.started and terms.draws))

    def to_json(self) -> Json:
        return {"kind": self.kind.value, "situation": self.situation.to_json()}

    @property
    def has_question(self) -> bool:
        return bool(self.situation.roll if self.kind == Kind.PLAY else self.situation.may_double)

    @classmethod
    def read(cls, value: object) -> "Puzzle":
        """Any position, even one with nothing to decide."""
        data = read_object(value, "a puzzle")
        kind = Kind(read_choice(data.get("kind"), "a puzzle's kind", list(Kind)))
        return cls(kind, Situation.from_json(data.get("situation")))

    @classmethod
    def from_json(cls, value: object) -> "Puzzle":
        puzzle = cls.read(value)
        if not puzzle.has_question:
            raise GameError("there is nothing to decide in it")
        return puzzle


class Shipped(NamedTuple):
    """A line of the file that tools/puzzles.py writes."""

    id: str
    theme: str
    difficulty: str
    kind: str
    xgid: str

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(Kind(self.kind), read_xgid(self.xgid, VARIANTS.get(self.theme)).situation)


def read_shipped(text: str) -> list[Shipped]:
    return [Shipped(*line.split()) for line in text.splitlines()]
