"""Each level against the one below it, in paired cubeless games."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from game.ai.duel import Pair, paired_games
from game.ai.levels import LEVELS
from game.cli.duel import player
from game.cli.kernel import load_computer
from game.rules import Terms
from tools.bench import Figure
from tools.bench.sparring import CUBELESS, GAMES, on_every_core


def spar(terms: Terms, upper: str, lower: str, seeds: range) -> list[Pair]:
    return list(paired_games(player(upper), player(lower), terms, seeds, load_computer().luck))


def run(quick: bool) -> Iterator[Figure]:
    for terms in (CUBELESS, GAMES["long-nardy"], GAMES["fevga"]):
        for lower, upper in pairwise(LEVELS):
            score = on_every_core(partial(spar, terms, upper, lower), 4 if quick else 200)
            yield Figure(
                f"{terms.variant.id}: {upper} against {lower}", str(score), "ahead", score.without_luck.mean > 0
            )
