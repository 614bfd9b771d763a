"""Paired cubeless games against GNU Backgammon: expert against its 0-ply, and master against its 2-ply."""

import time
from collections.abc import Iterator
from functools import partial

from game.ai.duel import Pair, paired_games
from game.cli.duel import player
from game.cli.kernel import load_computer
from tools.bench import Figure, gnubg
from tools.bench.sparring import CUBELESS, on_every_core, seeds_until

_MOST_GAMES = 20_000
_HALF_AN_HOUR = 1800
_LEAD = 0.01  # In points a game.


def spar(level: str, plies: int, deadline: float, seeds: range) -> list[Pair]:
    with gnubg.opponent(plies) as opponent:
        luck = load_computer().luck if plies else None  # Worth its time only where games are few.
        return list(paired_games(player(level), opponent, CUBELESS, seeds_until(seeds, deadline), luck))


def run(quick: bool) -> Iterator[Figure]:
    gnubg.program()
    for level, plies, games, seconds in (
        ("expert", 0, 100 if quick else _MOST_GAMES, float("inf")),
        ("master", 2, 4 if quick else _MOST_GAMES, _HALF_AN_HOUR),
    ):
        per_core = 1 if plies else 6  # At 0-ply gnubg sleeps through most of each play.
        score = on_every_core(partial(spar, level, plies, time.time() + seconds), games, per_core)
        mean, interval = score.without_luck
        yield Figure(
            f"{level} against gnubg at {plies}-ply", str(score), f"+{_LEAD}, clear of 0", mean >= max(_LEAD, interval)
        )
