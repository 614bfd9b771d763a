"""What the review says of a decision, and of a player."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.coach.decisions import Decision, Kind
from game.coach.habits import Habit
from game.coach.reasons.claims import NO_MISTAKE, Reason
from game.rules import Play, Terms


class Mark(StrEnum):
    DOUBTFUL = "doubtful"
    BAD = "bad"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.16, Mark.BAD: 0.08, Mark.DOUBTFUL: 0.04}
PR_SCALE = 500
ONE_POINT_WEIGHT = 1.5


def pr_scale(terms: Terms) -> float:
    """With no gammon and no cube, errors are smaller. eXtreme Gammon makes up for that, and so do we."""
    return PR_SCALE * ONE_POINT_WEIGHT if terms.length == 1 else PR_SCALE


class Verdict(NamedTuple):
    """Equities are in points at a stake of 1, and all figures are the deciding side's."""

    decision: Decision
    loss: float
    counts: bool  # Towards PR: it was neither forced nor trivial.
    chances: Chances  # After a play, or before the roll for a cube decision.
    luck: float = 0.0  # Of a play's roll: how much better it was than the average roll.
    plays: tuple[RankedPlay, ...] = ()  # The best few, and the one that was made.
    habits: tuple[Habit, ...] = ()  # Of a mistake that has been explained.
    cube: CubeEquities | None = None  # Of a cube decision, from the doubler's side.
    reasons: tuple[Reason, ...] | None = None  # None until they are worked out. They are never stored.

    @property
    def best(self) -> Play | None:
        return self.plays[0].play if self.plays else None

    @property
    def rival(self) -> RankedPlay | None:
        """What the reasons compare the best play with: the one made, or else the first that is clearly worse."""
        worse = [each for each in self.plays if self.plays[0].equity - each.equity >= NO_MISTAKE]
        made = [each for each in worse if self.decision.play and each.play.result == self.decision.play.result]
        return next(iter(made or worse), None)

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
    scale: float = PR_SCALE

    @property
    def loss(self) -> float:
        return self.play_loss + self.cube_loss

    @property
    def pr(self) -> float | None:
        """The performance rating, where lower is better. None without a decision to rate."""
        return self.scale * self.loss / self.decisions if self.decisions else None


def summarise(verdicts: Iterable[Verdict], seat: int) -> Summary:
    own = [verdict for verdict in verdicts if verdict.decision.seat == seat]
    return Summary(
        sum(verdict.counts for verdict in own),
        sum(verdict.loss for verdict in own if verdict.decision.kind == Kind.PLAY),
        sum(verdict.loss for verdict in own if verdict.decision.kind != Kind.PLAY),
        sum(verdict.luck for verdict in own),
        {mark: sum(verdict.mark == mark for verdict in own) for mark in Mark},
        pr_scale(own[0].decision.situation.terms) if own else PR_SCALE,
    )
