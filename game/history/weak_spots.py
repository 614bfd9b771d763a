"""The player's errors over all their matches, by theme, with no more claimed than the sample can bear."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

from game.coach.themes import Theme
from game.coach.verdicts import PR_SCALE
from game.history.entry import PlayerFigures

FEWEST_TO_JUDGE = 30  # Decisions.
STANDARD_ERRORS = 2  # Chance goes further than this about one time in twenty.


class Sample(NamedTuple):
    decisions: float = 0
    mistakes: float = 0
    loss: float = 0
    squares: float = 0

    @classmethod
    def of(cls, matches: Sequence[Sequence[float]]) -> "Sample":
        return cls(*map(sum, zip(*matches, strict=True)))

    @property
    def is_enough(self) -> bool:
        return self.decisions >= FEWEST_TO_JUDGE

    @property
    def pr(self) -> float:
        return PR_SCALE * self.loss / self.decisions

    @property
    def margin(self) -> float:
        """How far chance alone may have moved the PR."""
        variance = max(0.0, self.squares - self.loss**2 / self.decisions) / (self.decisions - 1)
        return STANDARD_ERRORS * PR_SCALE * sqrt(variance / self.decisions)


class WeakSpot(NamedTuple):
    theme: Theme
    whole: Sample
    older: Sample  # The first half of the matches in which the theme came up,
    newer: Sample  # and the second.

    @property
    def has_trend(self) -> bool:
        return self.older.is_enough and self.newer.is_enough

    @property
    def is_change_clear(self) -> bool:
        return abs(self.newer.pr - self.older.pr) > hypot(self.newer.margin, self.older.margin)


def weak_spots(sides: Sequence[PlayerFigures]) -> list[WeakSpot]:
    """From the player's sides, oldest first. The theme that has cost the most comes first."""
    spots, totals = [], [side.themes for side in sides]
    for theme in Theme:
        if matches := [themes[theme] for themes in totals if theme in themes and themes[theme][0]]:
            half = len(matches) // 2
            spots.append(WeakSpot(theme, Sample.of(matches), Sample.of(matches[:half]), Sample.of(matches[half:])))
    return sorted(spots, key=lambda spot: -spot.whole.loss)
