"""The player's errors over all their matches, by kind, with no more claimed than the sample can bear."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from game.coach.verdicts import PR_SCALE, pr_scale
from game.history.entry import LibraryEntry, PlayerFigures

FEWEST_TO_JUDGE = 30  # Decisions.
USUAL_DECISIONS = 50  # Of one side, in a short match.
FIELDS = 4  # Of a sample.
STANDARD_ERRORS = 2  # Chance goes further than this about one time in twenty.


class Sample(NamedTuple):
    decisions: float = 0
    mistakes: float = 0
    loss: float = 0
    squares: float = 0

    @classmethod
    def of(cls, figures: Sequence[float]) -> "Sample":
        """The sum of any number of samples, written one after another."""
        return cls(*(sum(figures[field::FIELDS]) for field in range(FIELDS)))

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
    kind: str  # A theme or a habit.
    whole: Sample
    older: Sample  # The first half of the matches in which it came up,
    newer: Sample  # and the second.

    @property
    def has_trend(self) -> bool:
        return self.older.is_enough and self.newer.is_enough

    @property
    def is_change_clear(self) -> bool:
        return abs(self.newer.pr - self.older.pr) > hypot(self.newer.margin, self.older.margin)


def weak_spots(sides: Sequence[tuple[LibraryEntry, PlayerFigures]]) -> list[WeakSpot]:
    """By theme and by habit, from the player's sides, oldest first. What has cost the most comes first."""
    by_kind: dict[str, list[float]] = defaultdict(list)  # Flat, as thousands of small lists keep the collector busy.
    for entry, side in sides:
        weight = pr_scale(entry.terms) / PR_SCALE
        for kind, (decisions, mistakes, loss, squares) in (side.themes | side.habits).items():
            by_kind[kind] += decisions, mistakes, weight * loss, weight * weight * squares
    spots = []
    for kind, figures in by_kind.items():
        half = len(figures) // FIELDS // 2 * FIELDS
        spots.append(WeakSpot(kind, Sample.of(figures), Sample.of(figures[:half]), Sample.of(figures[half:])))
    return sorted(spots, key=lambda spot: -spot.whole.loss)


def mean_pr(sides: Iterable[PlayerFigures]) -> float:
    """Of sides that have one. Each decision counts the same, so a short match counts for little."""
    prs, weights = zip(*((side.pr or 0.0, side.decisions or USUAL_DECISIONS) for side in sides), strict=True)
    return fmean(prs, weights)
