"""Expert against a rule-of-thumb player, in every variant and in giveaway."""

from collections.abc import Iterator
from functools import partial

from game.ai.duel import Pair, paired_games
from game.cli.duel import player
from tools.bench import Figure
from tools.bench.rules_of_thumb import by_rule_of_thumb
from tools.bench.sparring import GAMES, on_every_core

# Luck rules Hypergammon, and in Sudden Death the rule of thumb is nearly perfect: `search` judges that game.
_TO_WIN = {"hypergammon": 0.55, "sudden-death": 0.5}


def spar(name: str, seeds: range) -> list[Pair]:
    return list(paired_games(player("expert"), by_rule_of_thumb, GAMES[name], seeds))


def run(quick: bool) -> Iterator[Figure]:
    for name in GAMES:
        score = on_every_core(partial(spar, name), 12 if quick else 1000)
        wanted = _TO_WIN.get(name, 0.7)
        yield Figure(name, str(score), f"at least {wanted:.0%}", score.won >= wanted)
