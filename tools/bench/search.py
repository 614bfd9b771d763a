"""What searching gains on expert, in games that no other engine can judge. A good net leaves it little to find."""

from collections.abc import Iterator
from functools import partial

from game.ai.duel import Pair, paired_games
from game.ai.levels import FULL_BUDGET
from game.cli.duel import player
from game.cli.kernel import load_computer
from tools.bench import Figure
from tools.bench.sparring import GAMES, on_every_core

_ONE_ROLL = 4_400  # A budget that never pays for a second roll.
_INTERVAL = 0.015


def spar(name: str, budget: int, seeds: range) -> list[Pair]:
    return list(paired_games(player("master", budget), player("expert"), GAMES[name], seeds, load_computer().luck))


def run(quick: bool) -> Iterator[Figure]:
    score = on_every_core(partial(spar, "sudden-death", _ONE_ROLL), 8 if quick else 1000)
    yield Figure("sudden-death, one roll", str(score), "under 0.02", score.without_luck.mean < 0.02)
    for name in ("long-nardy", "fevga", "plakoto"):
        score = on_every_core(partial(spar, name, FULL_BUDGET), 4 if quick else 1000)
        gain, interval = score.without_luck
        holds = 0 < gain < 0.06 and interval <= _INTERVAL
        yield Figure(f"{name}, two rolls", str(score), f"0 to 0.06, ± {_INTERVAL}", holds)
