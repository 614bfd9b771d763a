"""Judges one decision, and says why. Deep search is spent only where the play that was made may be wrong."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import CubeEquities, RankedPlay
from game.ai.levels import FULL_BUDGET, GLANCE
from game.coach.decisions import Decision, Kind
from game.coach.habits import habits_of
from game.coach.reasons.claims import Reason
from game.coach.verdicts import Verdict
from game.rules import ROLLS, Situation, Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer

SHOWN = 5  # Plays in a verdict.
SCRUTINY = 25_000  # Enough to take the best play and the one made two rolls ahead.
SUSPECT = 0.03  # A loss that might earn a mark, once looked at properly.
GLARING = 0.12  # A loss that a deeper look will not explain away.
TRIVIAL = 0.001  # With less than this between the best and the worst, nothing was at stake.
OBVIOUS = 0.2  # Not doubling is no decision when it is right by this much.


class Judge(NamedTuple):
    """A job for the worker."""

    decision: Decision
    with_luck: bool = False
    deepest: bool = False  # Ever better verdicts, for about two seconds.
    is_hint: bool = False

    @property
    def terms(self) -> Terms:
        return self.decision.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Verdict]:
        """A review, which alone wants the luck, has hundreds of decisions, and searches as the device allows."""
        if self.deepest:
            for verdict in deepest_verdicts(computer, self.decision):
                yield verdict
            yield _for_review(computer, verdict) if self.with_luck else verdict
        elif self.is_hint:
            yield advise(computer, self.decision, budget)
        elif self.with_luck:
            yield judge(computer, self.decision, budget)
        else:
            yield judge_choice(computer, self.decision)


class Explain(NamedTuple):
    """`explained`, as a job for the worker."""

    verdict: Verdict

    @property
    def terms(self) -> Terms:
        return self.verdict.decision.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Verdict]:
        yield explained(computer, self.verdict)


def explained(computer: "Computer", verdict: Verdict) -> Verdict:
    """With its reasons and, if it is a mistake, the habits that they show."""
    from game.coach.reasons.cube import cube_reasons  # Only now, since the page makes these jobs and never runs them.
    from game.coach.reasons.plays import play_reasons

    decision, cube = verdict.decision, verdict.cube
    tested: Iterable[Reason | None] = ()
    if verdict.rival:
        tested = play_reasons(computer, decision.situation, verdict.plays, verdict.rival)
    elif cube and decision.situation.may_double:
        tested = cube_reasons(computer, decision, cube)
    reasons = tuple(reason for reason in tested if reason is not None)
    habits = habits_of(decision, reasons, is_too_good=bool(cube and cube.plays_on)) if verdict.mark else ()
    return verdict._replace(reasons=reasons, habits=habits)


def judge(computer: "Computer", decision: Decision, budget: int = FULL_BUDGET) -> Verdict:
    return _for_review(computer, judge_choice(computer, decision, budget))


def judge_choice(computer: "Computer", decision: Decision, budget: int = FULL_BUDGET) -> Verdict:
    """The same without the luck of the roll, or the habit behind a mistake."""
    situation, play = decision.situation, decision.play
    if decision.kind != Kind.PLAY:
        cube = computer.judge_cube(situation, min(budget, GLANCE))
        if decision.kind == Kind.TAKE or decision.yes or cube.doubled > cube.no_double - SUSPECT:
            cube = computer.judge_cube(situation, min(budget, SCRUTINY))
        return _on_cube(decision, cube)
    if play is None:
        return advise(computer, decision, budget)
    verdict = _on_play(decision, computer.rank_plays(situation, min(budget, GLANCE), also=play.result))
    if SUSPECT <= verdict.loss < GLARING and budget > GLANCE:
        return _on_play(decision, computer.rank_plays(situation, min(budget, SCRUTINY), also=play.result))
    return verdict


def advise(computer: "Computer", decision: Decision, budget: int) -> Verdict:
    """By the very search that the computer plays by, so that the reasons for a hint are about that hint."""
    if decision.kind != Kind.PLAY:
        return _on_cube(decision, computer.judge_cube(decision.situation, budget))
    return _on_play(decision, computer.rank_plays(decision.situation, budget))


def deepest_verdicts(computer: "Computer", decision: Decision) -> Iterator[Verdict]:
    if decision.kind != Kind.PLAY:
        return (_on_cube(decision, cube) for cube in computer.deepest_cube(decision.situation))
    made = decision.play.result if decision.play else None
    return (_on_play(decision, ranked) for ranked in computer.deepest_plays(decision.situation, made, SHOWN))


def _for_review(computer: "Computer", verdict: Verdict) -> Verdict:
    decision = verdict.decision
    if verdict.mark:
        verdict = explained(computer, verdict)
    if decision.opening:
        return verdict._replace(luck=_opening_luck(computer, decision.situation))
    return verdict._replace(luck=computer.luck(decision.situation)) if decision.kind == Kind.PLAY else verdict


def _on_play(decision: Decision, ranked: list[RankedPlay]) -> Verdict:
    best, shown = ranked[0], ranked[:SHOWN]
    if decision.play is None:
        return Verdict(decision, 0.0, False, best.chances, plays=tuple(shown))
    made = next(each for each in ranked if each.play.result == decision.play.result)
    if made not in shown:
        shown.append(made)
    counts = best.equity - ranked[-1].equity >= TRIVIAL
    return Verdict(decision, best.equity - made.equity if counts else 0.0, counts, made.chances, plays=tuple(shown))


def _on_cube(decision: Decision, cube: CubeEquities) -> Verdict:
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
