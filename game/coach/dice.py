"""Each side's rolls beside what chance predicts."""

from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from game.rules import Roll
from game.rules.roll import FACES
from game.table import Match, Rolled

MEAN_PIPS = 49 / 6
FEWEST_TO_JUDGE = 15  # Rolls. With fewer, a face is expected under five times and the chi-squared test misleads.


class Count(NamedTuple):
    """How often a face came up."""

    seen: int
    tries: int

    @property
    def expected(self) -> float:
        return self.tries / 6

    @property
    def usual(self) -> tuple[float, float]:
        """Two standard deviations either way: fair dice land here about 19 times in 20."""
        margin = 2 * sqrt(self.tries * 5 / 36)
        return max(0, self.expected - margin), self.expected + margin


class Tally(NamedTuple):
    rolls: tuple[Roll, ...]

    @classmethod
    def of(cls, match: Match, seat: int) -> "Tally":
        """Opening throws are left out: they are never doubles, and belong to both sides."""
        return cls(tuple(event.roll for event in match.events if isinstance(event, Rolled) and event.seat == seat))

    @property
    def faces(self) -> list[Count]:
        return [Count(sum(roll.count(face) for roll in self.rolls), 2 * len(self.rolls)) for face in FACES]

    @property
    def doubles(self) -> int:
        return sum(roll.is_double for roll in self.rolls)

    @property
    def mean_pips(self) -> float:
        return sum(sum(roll.dice) for roll in self.rolls) / len(self.rolls)

    @property
    def ordinariness(self) -> float | None:
        """How often fair dice give faces at least this uneven: the chi-squared test, at five degrees of freedom."""
        if len(self.rolls) < FEWEST_TO_JUDGE:
            return None
        chi2 = sum((count.seen - count.expected) ** 2 / count.expected for count in self.faces)
        return erfc(sqrt(chi2 / 2)) + sqrt(2 * chi2 / pi) * exp(-chi2 / 2) * (1 + chi2 / 3)
