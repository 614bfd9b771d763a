"""All that is said of one position: its plays or, before the roll, its cube and what each roll would bring."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import RankedPlay
from game.ai.levels import FULL_BUDGET, GLANCE
from game.ai.stakes import Stakes, stakes_of
from game.coach.decisions import Decision, Kind
from game.coach.judge import SHOWN, explained
from game.coach.verdicts import Verdict
from game.coach.window import Window, plain_window, window
from game.rules import MONEY, ROLLS, Roll, Situation, Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer


class Analysis(NamedTuple):
    verdict: Verdict
    plays: tuple[RankedPlay, ...] = ()  # All of them, the best first.
    rolls: tuple[tuple[Roll, RankedPlay], ...] = ()  # Before the roll: each with its best play, the best roll first.
    window: Window | None = None  # With this position's gammons, and the redouble to come.
    plain_window: Window | None = None  # With no gammon and no redouble, as tables give it.
    match_chances: tuple[float, float] | None = None  # Of the side on roll, after a single loss and a single win.

    def match_chance(self, equity: float) -> float:
        """The chance of winning the match that an equity of the side on roll stands for."""
        assert self.match_chances, "only in a match"
        lost, won = self.match_chances
        return min(max(lost + (won - lost) * (equity + 1) / 2, 0.0), 1.0)


class Analyse(NamedTuple):
    """A job for the worker, which answers at a glance, then in depth, and then with the reasons."""

    decision: Decision
    deepest: bool = False  # It starts in depth, and goes on for about two seconds.

    @property
    def terms(self) -> Terms:
        return self.decision.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Analysis]:
        for analysis in (_plays if self.decision.kind == Kind.PLAY else _cube)(computer, self):
            yield analysis
        yield analysis._replace(verdict=explained(computer, analysis.verdict))


def _plays(computer: "Computer", job: Analyse) -> Iterator[Analysis]:
    decision, situation = job.decision, job.decision.situation
    searched = (computer.rank_plays(situation, budget, at_least=SHOWN) for budget in (GLANCE, FULL_BUDGET))
    for ranked in map(tuple, computer.deepest_plays(situation, at_least=SHOWN) if job.deepest else searched):
        yield Analysis(Verdict(decision, 0.0, False, ranked[0].chances, plays=ranked[:SHOWN]), ranked)


def _cube(computer: "Computer", job: Analyse) -> Iterator[Analysis]:
    decision, situation, stakes = job.decision, job.decision.situation, stakes_of(job.decision.situation)
    played = situation._replace(cube=situation.cube.taken()) if decision.kind == Kind.TAKE else situation
    rolls = [(roll, _on_scale(computer.rank_plays(played._replace(roll=roll), 0)[0], played, stakes)) for roll in ROLLS]
    rolls.sort(key=lambda each: -each[1].equity)
    match_chances = None if situation.terms.length == MONEY else stakes.match_chances
    searched = (computer.judge_cube(situation, budget) for budget in (GLANCE, FULL_BUDGET))
    for cube in computer.deepest_cube(situation) if job.deepest else searched:
        chances = cube.chances.flipped() if decision.kind == Kind.TAKE else cube.chances
        own, plain = (window(situation, cube), plain_window(situation)) if situation.cube_matters else (None, None)
        yield Analysis(Verdict(decision, 0.0, False, chances, cube=cube), (), tuple(rolls), own, plain, match_chances)


def _on_scale(ranked: RankedPlay, played: Situation, stakes: Stakes) -> RankedPlay:
    """With its equity at the stake before a double, like every other figure."""
    own = stakes_of(played)
    return ranked._replace(equity=stakes.equity(own.worth_of_equity(ranked.equity)))
