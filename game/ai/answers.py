"""What the computer answers with. The page imports this, and not the computer itself.

An equity is on the scale of the present stake: a single win is +1 and a single loss -1, in a match too.
"""

from typing import NamedTuple

from game.rules import Play

_REAL_GAIN = 0.005  # Less than this from playing on for a mars is within the nets' error.


class Chances(NamedTuple):
    """How a game ends if it is played out. A win includes a mars, and a mars includes a koks."""

    win: float
    mars: float = 0.0
    koks: float = 0.0
    lose_mars: float = 0.0
    lose_koks: float = 0.0

    @property
    def lose(self) -> float:
        return 1 - self.win

    def flipped(self) -> "Chances":
        win, mars, koks, lose_mars, lose_koks = self
        return Chances(1 - win, lose_mars, lose_koks, mars, koks)


class RankedPlay(NamedTuple):
    play: Play  # With no steps if the turn passes.
    equity: float
    chances: Chances
    depth: int = 0  # How many rolls ahead the search looked, or ROLLED_OUT.


class CubeAction(NamedTuple):
    double: bool
    take: bool


class CubeEquities(NamedTuple):
    """All from the side that may double."""

    no_double: float
    take: float
    passed: float
    chances: Chances
    may_beaver: bool = False

    @property
    def doubled(self) -> float:
        """The equity after a double and the right answer."""
        return self.beaver if self.should_beaver else min(self.take, self.passed)

    @property
    def plays_on(self) -> bool:
        """Whether playing on is worth more than a pass, even if a double would be taken."""
        return self.no_double > self.passed

    @property
    def is_too_good(self) -> bool:
        """Whether playing on gains more than the other side's pass would."""
        return self.take >= self.passed and self.no_double > self.passed + _REAL_GAIN

    @property
    def action(self) -> CubeAction:
        if self.take >= self.passed:
            return CubeAction(not self.is_too_good, False)
        return CubeAction(self.doubled > self.no_double, True)

    @property
    def beaver(self) -> float:
        """For money: the equity if the taker at once doubles again, and keeps the cube."""
        return 2 * self.take

    @property
    def should_beaver(self) -> bool:
        return self.may_beaver and self.beaver < self.take
