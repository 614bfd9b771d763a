"""A rollout: what is asked, and what its trials add up to. The games themselves are played in rollout_trials.py.

Trial number n has the same dice whoever plays it, and trials are counted in order. So the result for a seed is the same
on any number of cores.
"""

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

from game.ai.answers import Chances, CubeEquities
from game.rules import Play, Situation

QUICK_TURNS = 7
MOST_TRIALS = 1296
FEWEST_TRIALS = 72  # With fewer, the spread so far says too little of the true one.
THROWS = 36
INTERVAL = 1.96  # Standard errors either way, for 95%.
CLEAR = 3.0  # More than that, because the answer is looked at after every trial.
FINE_ENOUGH = 0.002  # A difference with this standard error is known, however small it is.
LONE_ERROR = 0.005  # The standard error to reach where there is nothing to compare.
PASS = 1.0


class TrialResult(NamedTuple):
    """One choice in one trial, from the side that chose, with the luck taken out."""

    equity: float
    chances: Chances


Trial = tuple[TrialResult, ...]  # One for each choice.


class Rollout(NamedTuple):
    situation: Situation
    plays: tuple[Play, ...] = ()  # With none it is of the cube: no double and, if there may be one, double and take.
    seed: int = 0
    turns: int | None = None  # A game is cut short after so many, and the net judges the rest.
    most: int = MOST_TRIALS
    error: float | None = None  # If given, it stops when each equity has this standard error, and not when it is clear.
    is_even: bool = False  # In each turn, every 36 trials have every roll once. The intervals are then too wide.

    @property
    def choices(self) -> int:
        return len(self.plays) or 1 + self.situation.may_double


class ChoiceEstimate(NamedTuple):
    equity: float
    error: float  # The standard error.
    chances: Chances

    @property
    def margin(self) -> float:
        """The 95% interval reaches so far either way."""
        return INTERVAL * self.error


class RolloutTally:
    """The trials so far."""

    def __init__(self, rollout: Rollout) -> None:
        self.rollout = rollout
        self.trials = 0
        self.is_settled = False  # The answer is clear, or too close to matter, or as exact as was asked.
        self._early: dict[int, Trial] = {}  # These wait for a trial with a lower number.
        choices = range(rollout.choices)
        self._sums = [[0.0] * (1 + len(Chances._fields)) for _ in choices]  # The equity, then the chances.
        self._products = [[0.0 for _ in choices] for _ in choices]  # Of the equities, two by two.

    @property
    def is_done(self) -> bool:
        return self.is_settled or self.trials >= self.rollout.most

    @property
    def estimates(self) -> list[ChoiceEstimate]:
        """One for each choice, once there is a trial."""
        means = [[total / self.trials for total in sums] for sums in self._sums]
        return [
            ChoiceEstimate(equity, self._error(choice), Chances(*(min(max(chance, 0.0), 1.0) for chance in chances)))
            for choice, (equity, *chances) in enumerate(means)
        ]

    @property
    def best(self) -> int:
        """The choice with the highest equity."""
        return max(range(self.rollout.choices), key=lambda choice: self._sums[choice][0])

    @property
    def is_clear(self) -> bool:
        """Whether more trials would hardly change which choice is right."""
        return self.trials >= FEWEST_TRIALS and all(abs(lead) >= CLEAR * error for lead, error in self._leads())

    @property
    def cube(self) -> CubeEquities:
        no_double, take = self.estimates
        may_beaver = self.rollout.situation.terms.beavers
        return CubeEquities(no_double.equity, take.equity, PASS, no_double.chances, may_beaver)

    def add(self, played: dict[int, Trial]) -> None:
        self._early |= {number: trial for number, trial in played.items() if number >= self.trials}
        while not self.is_done and self.trials in self._early:
            self._count(self._early.pop(self.trials))
            may_stop = self.trials >= FEWEST_TRIALS and not (self.rollout.is_even and self.trials % THROWS)
            self.is_settled = may_stop and self._needs_no_more()

    def _count(self, trial: Sequence[TrialResult]) -> None:
        self.trials += 1
        for (equity, chances), sums, products in zip(trial, self._sums, self._products, strict=True):
            sums[:] = [total + figure for total, figure in zip(sums, (equity, *chances), strict=True)]
            products[:] = [total + equity * other.equity for total, other in zip(products, trial, strict=True)]

    def _error(self, choice: int, rival: int | None = None) -> float:
        """Of a choice's equity, or of its lead over a rival. On the same dice, the lead is known the better."""
        if self.trials < 2:
            return inf
        total, squares = self._sums[choice][0], self._products[choice][choice]
        if rival is not None:
            total -= self._sums[rival][0]
            squares += self._products[rival][rival] - 2 * self._products[choice][rival]
        return sqrt(max(squares - total * total / self.trials, 0.0) / (self.trials - 1) / self.trials)

    def _leads(self) -> list[tuple[float, float]]:
        """Each difference that the answer depends on, with its standard error."""
        equities, best = [sums[0] / self.trials for sums in self._sums], self.best
        if self.rollout.plays or len(equities) == 1:
            return [
                (equities[best] - equity, self._error(best, rival))
                for rival, equity in enumerate(equities)
                if rival != best
            ]
        no_double, take = equities
        doubling = (take - no_double, self._error(1, 0)) if take < PASS else (PASS - no_double, self._error(0))
        return [doubling, (take - PASS, self._error(1))]

    def _needs_no_more(self) -> bool:
        rollout = self.rollout
        if rollout.error or rollout.choices == 1:
            return all(self._error(choice) <= (rollout.error or LONE_ERROR) for choice in range(rollout.choices))
        return all(abs(lead) >= CLEAR * error or error <= FINE_ENOUGH for lead, error in self._leads())
