"""Paired games, spread over every core."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from game.ai.duel import Pair, Score
from game.rules import MONEY, VARIANTS, Terms

CUBELESS = Terms(MONEY, koks=True)
GAMES = {name: Terms(MONEY, variant) for name, variant in VARIANTS.items()} | {"giveaway": Terms(MONEY, giveaway=True)}


def on_every_core(play: Callable[[range], list[Pair]], games: int) -> Score:
    workers = os.cpu_count() or 1
    with ProcessPoolExecutor(workers) as pool:
        return Score.of(chain(*pool.map(play, [range(first, games // 2, workers) for first in range(workers)])))
