"""All that is said of one position: its plays or, before the roll, its cube and what each roll would bring."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import Chances, CubeEquities, RankedPlay
from game.ai.boards import board_of
from game.ai.levels import FULL_BUDGET
from game.ai.nodes import ByFormula
from game.ai.stakes import Stakes, stakes_of
from game.coach.decisions import Decision, Kind
from game.coach.judge import GLANCE, SHOWN, explained
from game.coach.verdicts import Verdict
from game.rules import MONEY, ROLLS, Roll, Situation, Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer

STEPS = 1000  # A window's edges are found to a tenth of a percent.


class Window(NamedTuple):
    """Winning chances of the side that may double."""

    opens: float  # From here a double is right,
    closes: float  # from here it should be passed,
    too_good: float | None  # and from here, if anywhere, playing on is worth more than the pass.

    @property
    def take_point(self) -> float:
        """The least chance with which the other side takes."""
        return 1 - self.closes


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
    match_chances = None if situation.terms.length == MONEY else ((stakes.loss + 1) / 2, (stakes.win + 1) / 2)
    searched = (computer.judge_cube(situation, budget) for budget in (GLANCE, FULL_BUDGET))
    for cube in computer.deepest_cube(situation) if job.deepest else searched:
        chances = cube.chances.flipped() if decision.kind == Kind.TAKE else cube.chances
        own, plain = (window(situation, cube), plain_window(situation)) if situation.cube_matters else (None, None)
        yield Analysis(Verdict(decision, 0.0, False, chances, cube=cube), (), tuple(rolls), own, plain, match_chances)


def _on_scale(ranked: RankedPlay, played: Situation, stakes: Stakes) -> RankedPlay:
    """With its equity at the stake before a double, like every other figure."""
    own = stakes_of(played)
    return ranked._replace(equity=stakes.equity(own.worth_of_equity(ranked.equity)))


def window(situation: Situation, cube: CubeEquities) -> Window:
    """A net knows this position's worth alone, so Janowski's curve stands in for those with other chances.

    The curve is bent to pass through the position's own equities. Gammons keep their share of each side's wins.
    """
    board, chances, now = board_of(situation.position.flipped()), cube.chances, stakes_of(situation)

    def curve(stakes: Stakes, win: float) -> float:
        won, lost = win / max(chances.win, 1e-9), (1 - win) / max(chances.lose, 1e-9)
        scaled = Chances(
            win, chances.mars * won, chances.koks * won, chances.lose_mars * lost, chances.lose_koks * lost
        )
        return ByFormula(board, scaled.flipped()).worth_of_rolling(stakes)

    known = {now: cube.no_double, now.taken: cube.take}
    misses = {stakes: now.worth_of_equity(equity) - curve(stakes, chances.win) for stakes, equity in known.items()}

    def worth(stakes: Stakes, win: float) -> float:
        nearness = min(win / max(chances.win, 1e-9), (1 - win) / max(chances.lose, 1e-9))
        return curve(stakes, win) + nearness * misses[stakes]

    return _window(now, worth)


def plain_window(situation: Situation) -> Window:
    return _window(stakes_of(situation), lambda stakes, win: stakes.played_out(Chances(win)))


def _window(stakes: Stakes, worth: Callable[[Stakes, float], float]) -> Window:
    def first(holds: Callable[[float], bool]) -> float:
        """The lowest chance at which it holds, or 1. Each is tried half a step up, which rounds the answer."""
        return bisect_left(range(STEPS), True, key=lambda step: holds((step + 0.5) / STEPS)) / STEPS

    closes = first(lambda win: worth(stakes.taken, win) >= stakes.win)
    opens = first(lambda win: worth(stakes.taken, win) > worth(stakes, win))
    too_good = first(lambda win: CubeEquities(stakes.equity(worth(stakes, win)), 1, 1, Chances(win)).is_too_good)
    return Window(min(opens, closes), closes, max(too_good, closes) if too_good < 1 else None)
