"""Adds to a verdict its reasons, and to a mistake the habits that they show."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.coach.habits import habits_of
from game.coach.reasons.claims import Reason
from game.coach.reasons.cube import cube_reasons
from game.coach.reasons.plays import play_reasons
from game.coach.verdicts import Verdict
from game.rules import Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer


class Explain(NamedTuple):
    """The same as a job for the worker."""

    verdict: Verdict

    @property
    def terms(self) -> Terms:
        return self.verdict.decision.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Verdict]:
        yield explained(computer, self.verdict)


def explained(computer: "Computer", verdict: Verdict) -> Verdict:
    decision, cube = verdict.decision, verdict.cube
    tested: Iterable[Reason | None] = ()
    if verdict.rival:
        tested = play_reasons(computer, decision.situation, verdict.plays, verdict.rival)
    elif cube and decision.situation.may_double:
        tested = cube_reasons(computer, decision.kind, decision.situation, cube)
    reasons = tuple(reason for reason in tested if reason is not None)
    habits = habits_of(decision, reasons, is_too_good=bool(cube and cube.is_too_good)) if verdict.mark else ()
    return verdict._replace(reasons=reasons, habits=habits)
