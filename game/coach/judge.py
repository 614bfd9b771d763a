"""Judges one decision. Deep search is spent only where the play that was made may be wrong."""

from collections.abc import Iterator
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import RankedPlay
from game.ai.levels import FULL_BUDGET
from game.coach.decisions import Decision, Kind
from game.coach.difference import difference
from game.coach.verdicts import Verdict
from game.rules import ROLLS, Play, Situation, Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer

SHOWN = 5  # Plays in a verdict.
GLANCE = 4_000  # A budget that looks one roll ahead.
SCRUTINY = 25_000  # Enough to take the best play and the one made two rolls ahead.
SUSPECT = 0.03  # A loss that might earn a mark, once looked at properly.
GLARING = 0.12  # A loss that a deeper look will not explain away.
TRIVIAL = 0.001  # With less than this between the best and the worst, nothing was at stake.
OBVIOUS = 0.2  # Not doubling is no decision when it is right by this much.


class Judge(NamedTuple):
    """The same as a job for the worker."""

    decision: Decision
    with_luck: bool = False

    @property
    def terms(self) -> Terms:
        return self.decision.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Verdict]:
        """A review, which alone wants the luck, has hundreds of decisions, and searches as the device allows."""
        yield judge(computer, self.decision, budget) if self.with_luck else judge_choice(computer, self.decision)


def judge(computer: "Computer", decision: Decision, budget: int = FULL_BUDGET) -> Verdict:
    verdict = judge_choice(computer, decision, budget)
    if decision.opening:
        return verdict._replace(luck=_opening_luck(computer, decision.situation))
    return verdict._replace(luck=computer.luck(decision.situation)) if decision.kind == Kind.PLAY else verdict


def judge_choice(computer: "Computer", decision: Decision, budget: int = FULL_BUDGET) -> Verdict:
    """The same without the luck of the roll."""
    if decision.kind != Kind.PLAY:
        return _judge_cube(computer, decision, budget)
    if decision.play:
        return _judge_play(computer, decision, decision.play, budget)
    ranked = computer.rank_plays(decision.situation, budget, at_least=SHOWN)
    return Verdict(decision, 0.0, False, ranked[0].chances, plays=tuple(ranked[:SHOWN]))


def _judge_play(computer: "Computer", decision: Decision, play: Play, budget: int) -> Verdict:
    situation = decision.situation
    ranked, made = _rank(computer, situation, play, min(budget, GLANCE))
    if SUSPECT <= ranked[0].equity - made.equity < GLARING and budget > GLANCE:
        ranked, made = _rank(computer, situation, play, min(budget, SCRUTINY))
    best = ranked[0]
    shown = ranked[:SHOWN] if made in ranked[:SHOWN] else [*ranked[:SHOWN], made]
    counts = best.equity - ranked[-1].equity >= TRIVIAL
    verdict = Verdict(decision, best.equity - made.equity if counts else 0.0, counts, made.chances, plays=tuple(shown))
    return verdict._replace(difference=difference(situation, play, best.play)) if verdict.mark else verdict


def _rank(computer: "Computer", situation: Situation, play: Play, budget: int) -> tuple[list[RankedPlay], RankedPlay]:
    ranked = computer.rank_plays(situation, budget, also=play.result)
    return ranked, next(each for each in ranked if each.play.result == play.result)


def _judge_cube(computer: "Computer", decision: Decision, budget: int) -> Verdict:
    cube = computer.judge_cube(decision.situation, min(budget, GLANCE))
    if decision.kind == Kind.TAKE or decision.yes or cube.doubled > cube.no_double - SUSPECT:
        cube = computer.judge_cube(decision.situation, min(budget, SCRUTINY))
    if decision.kind == Kind.TAKE:
        loss = (cube.take if decision.yes else cube.passed) - cube.doubled
        return Verdict(decision, loss, True, cube.chances.flipped(), cube=cube)
    loss = max(cube.no_double, cube.doubled) - (cube.doubled if decision.yes else cube.no_double)
    counts = decision.yes or (cube.no_double - cube.doubled < OBVIOUS and cube.no_double > 0) or loss >= TRIVIAL
    return Verdict(decision, loss if counts else 0.0, counts, cube.chances, cube=cube)


def _opening_luck(computer: "Computer", situation: Situation) -> float:
    """The opening throw is never a double, and might as easily have gone to the other side."""

    def equities(side: Situation) -> dict[str, float]:
        rolls = (roll for roll in ROLLS if not roll.is_double)
        return {str(roll): computer.rank_plays(side._replace(roll=roll, started=True), 0)[0].equity for roll in rolls}

    mine, theirs = equities(situation), equities(situation.flipped())
    return mine[str(situation.roll)] - (fmean(mine.values()) - fmean(theirs.values())) / 2
