"""Each level against the one below it, in paired cubeless games."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from game.ai.duel import Pair, paired_games
from game.ai.levels import LEVELS
from game.cli.duel import player
from game.cli.kernel import load_computer
from tools.bench import Figure
from tools.bench.sparring import CUBELESS, on_every_core


def spar(upper: str, lower: str, seeds: range) -> list[Pair]:
    return list(paired_games(player(upper), player(lower), CUBELESS, seeds, load_computer().luck))


def run(quick: bool) -> Iterator[Figure]:
    for lower, upper in pairwise(LEVELS):
        score = on_every_core(partial(spar, upper, lower), 4 if quick else 200)
        yield Figure(f"{upper} against {lower}", str(score), "ahead", score.without_luck.mean > 0)
