"""What the review says of a decision, and of a player."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.ai.review.decisions import Decision, Kind
from game.ai.review.difference import Difference
from game.rules import Play


class Mark(StrEnum):
    DOUBTFUL = "doubtful"
    BAD = "bad"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.16, Mark.BAD: 0.08, Mark.DOUBTFUL: 0.04}
PR_SCALE = 500


class CubeValues(NamedTuple):
    """The doubler's equity after each course."""

    no_double: float
    take: float
    passed: float

    @property
    def should_take(self) -> bool:
        return self.take <= self.passed

    @property
    def should_double(self) -> bool:
        return min(self.take, self.passed) > self.no_double

    @property
    def too_good(self) -> bool:
        """Playing on for a mars is worth more than the point that a double would cash."""
        return not self.should_take and self.no_double > self.passed


class Verdict(NamedTuple):
    """Equities are in points at a stake of 1, and all figures are the deciding side's."""

    decision: Decision
    loss: float
    counts: bool  # Towards PR: it was neither forced nor trivial.
    wins: float  # The chance of winning this game, after what was done.
    luck: float = 0.0  # Of a play's roll: how much better it was than the average roll.
    best: Play | None = None  # Of a play. The play that was made, if none is better.
    difference: Difference | None = None  # Of a marked play.
    cube: CubeValues | None = None  # Of a cube decision.

    @property
    def mark(self) -> Mark | None:
        return next((mark for mark, least in THRESHOLDS.items() if self.loss >= least), None)

    def wins_for(self, seat: int) -> float:
        return self.wins if seat == self.decision.seat else 1 - self.wins


class Summary(NamedTuple):
    decisions: int  # Those that count.
    play_loss: float
    cube_loss: float
    luck: float
    marks: dict[Mark, int]

    @property
    def loss(self) -> float:
        return self.play_loss + self.cube_loss

    @property
    def pr(self) -> float | None:
        """The performance rating, where lower is better. None without a decision to rate."""
        return PR_SCALE * self.loss / self.decisions if self.decisions else None


def summarise(verdicts: Iterable[Verdict], seat: int) -> Summary:
    own = [verdict for verdict in verdicts if verdict.decision.seat == seat]
    return Summary(
        sum(verdict.counts for verdict in own),
        sum(verdict.loss for verdict in own if verdict.decision.kind == Kind.PLAY),
        sum(verdict.loss for verdict in own if verdict.decision.kind != Kind.PLAY),
        sum(verdict.luck for verdict in own),
        {mark: sum(verdict.mark == mark for verdict in own) for mark in Mark},
    )
