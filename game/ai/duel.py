"""Two players on paired dice: every game is played twice with the seats swapped, so that most luck cancels."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from game.rules import Position, Roll, Situation, Terms

# The position after the player's play.
Player = Callable[[Situation], Position]
# The first player's points in the two games of a pair.
Pair = tuple[int, int]


class Score(NamedTuple):
    """The first player's, with the half-width of a 95% confidence interval."""

    games: int
    points_a_game: float
    interval: float
    won: float

    @classmethod
    def of(cls, pairs: Iterable[Pair]) -> "Score":
        played = list(pairs)
        means = [fmean(pair) for pair in played]
        wins = fmean([points > 0 for pair in played for points in pair])
        return cls(2 * len(played), fmean(means), 1.96 * stdev(means) / len(means) ** 0.5, wins)

    def __str__(self) -> str:
        return (
            f"{self.points_a_game:+.3f} ± {self.interval:.3f} points a game, {self.won:.1%} of {self.games:,} games won"
        )


def play_game(first: Player, second: Player, terms: Terms, seed: int) -> int:
    """The points of the player who starts, without the cube. The seed gives the layout and the dice."""
    rng = Random(seed)
    situation = Situation(terms.variant.layout(rng.randint(1, 2), rng.randrange), terms=terms, started=True)
    roll = Roll(*rng.sample(range(1, 7), 2))
    while True:
        result = (first if situation.started else second)(situation._replace(roll=roll))
        if ending := situation.ending(result):
            points = terms.value(ending.how)
            return points if ending.mover_won == situation.started else -points
        situation, roll = situation.after(result), Roll(rng.randint(1, 6), rng.randint(1, 6))


def paired_games(first: Player, second: Player, terms: Terms, seeds: Iterable[int]) -> Iterator[Pair]:
    for seed in seeds:
        yield play_game(first, second, terms, seed), -play_game(second, first, terms, seed)
