"""What the review says of a decision, and of a player."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.coach.decisions import Decision, Kind
from game.coach.difference import Difference
from game.rules import Play


class Mark(StrEnum):
    DOUBTFUL = "doubtful"
    BAD = "bad"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.16, Mark.BAD: 0.08, Mark.DOUBTFUL: 0.04}
PR_SCALE = 500


class Verdict(NamedTuple):
    """Equities are in points at a stake of 1, and all figures are the deciding side's."""

    decision: Decision
    loss: float
    counts: bool  # Towards PR: it was neither forced nor trivial.
    chances: Chances  # After a play, or before the roll for a cube decision.
    luck: float = 0.0  # Of a play's roll: how much better it was than the average roll.
    plays: tuple[RankedPlay, ...] = ()  # The best few, and the one that was made.
    difference: Difference | None = None  # Of a marked play.
    cube: CubeEquities | None = None  # Of a cube decision, from the doubler's side.

    @property
    def best(self) -> Play | None:
        return self.plays[0].play if self.plays else None

    @property
    def mark(self) -> Mark | None:
        return next((mark for mark, least in THRESHOLDS.items() if self.loss >= least), None)

    def wins_for(self, seat: int) -> float:
        return self.chances.win if seat == self.decision.seat else self.chances.lose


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
