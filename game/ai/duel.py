"""Two players on paired dice: every game is played twice with the seats swapped, so that much luck cancels."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from game.rules import Position, Roll, Situation, Terms
from game.rules.roll import FACES

# The position after the player's play.
Player = Callable[[Situation], Position]
# What a roll is worth beyond the average roll. It averages to nothing, so taking it out favours neither side.
Luck = Callable[[Situation], float]


class Outcome(NamedTuple):
    points: int
    luck: float

    def flipped(self) -> "Outcome":
        return Outcome(-self.points, -self.luck)


Pair = tuple[Outcome, Outcome]


class Estimate(NamedTuple):
    mean: float
    interval: float  # Half the width of a 95% confidence interval.

    @classmethod
    def of(cls, samples: list[float]) -> "Estimate":
        return cls(fmean(samples), 1.96 * stdev(samples) / len(samples) ** 0.5)

    def __str__(self) -> str:
        return f"{self.mean:+.3f} ± {self.interval:.3f}"


class Score(NamedTuple):
    """The first player's."""

    games: int
    won: float
    points: Estimate
    without_luck: Estimate

    @classmethod
    def of(cls, pairs: Iterable[Pair]) -> "Score":
        played = list(pairs)
        return cls(
            2 * len(played),
            fmean([game.points > 0 for pair in played for game in pair]),
            Estimate.of([fmean([game.points for game in pair]) for pair in played]),
            Estimate.of([fmean([game.points - game.luck for game in pair]) for pair in played]),
        )

    def __str__(self) -> str:
        adjusted = f" ({self.without_luck} without luck)" if self.without_luck != self.points else ""
        return f"{self.points} points a game{adjusted}, {self.won:.1%} of {self.games:,} games won"


def play_game(first: Player, second: Player, terms: Terms, seed: int, luck: Luck | None = None) -> Outcome:
    """For the player who starts, without the cube. The seed gives the layout and the dice."""
    rng = Random(seed)
    start = terms.variant.layout(rng.randint(1, 2), rng.randrange)
    opening = rng.choices(FACES, k=2) if terms.opens_afresh else rng.sample(FACES, 2)
    situation = Situation(start, Roll(*opening), terms, started=True)
    first_luck = 0.0
    while True:
        if luck:
            first_luck += luck(situation) if situation.started else -luck(situation)
        result = (first if situation.started else second)(situation)
        if ending := situation.ending(result):
            points = terms.value(ending.how)
            return Outcome(points if ending.mover_won == situation.started else -points, first_luck)
        situation = situation.after(result)._replace(roll=Roll(rng.randint(1, 6), rng.randint(1, 6)))


def paired_games(
    first: Player, second: Player, terms: Terms, seeds: Iterable[int], luck: Luck | None = None
) -> Iterator[Pair]:
    for seed in seeds:
        yield play_game(first, second, terms, seed, luck), play_game(second, first, terms, seed, luck).flipped()
