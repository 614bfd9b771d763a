"""Play two levels against each other on paired dice, without the cube."""

import argparse
from functools import partial

from game.ai.duel import Pair, Player, Score, paired_games
from game.ai.levels import FULL_BUDGET, LEVELS
from game.cli.cores import add_cores, on_cores
from game.cli.kernel import load_computer
from game.cli.questions import add_variant
from game.cli.thinking import add_budget, at_least
from game.formats.xgid import implied_terms
from game.rules import MONEY, STANDARD, VARIANTS

PAIRS_A_CORE = 4  # Fewer would not repay starting a process.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", nargs="?", choices=LEVELS, default="expert", help="expert unless given")
    parser.add_argument("second", nargs="?", choices=LEVELS, default="club", help="club unless given")
    parser.add_argument("--games", type=at_least(4), default=200, metavar="N", help="in pairs, so even (200)")
    parser.add_argument("--seed", type=at_least(0), default=0, metavar="N", help="of the first pair's dice (0)")
    add_variant(parser)
    add_budget(parser)
    add_cores(parser)


def player(level: str, budget: int = FULL_BUDGET) -> Player:
    return lambda situation: load_computer().choose_play(situation, level, budget).play.result


def run(options: argparse.Namespace) -> int:
    seeds = range(options.seed, options.seed + options.games // 2)
    pairs = on_cores(partial(_pair, options), seeds, min(options.cores, len(seeds) // PAIRS_A_CORE))
    print(f"{options.first} against {options.second}: {Score.of(pairs)}")
    return 0


def _pair(options: argparse.Namespace, seed: int) -> Pair:
    terms = implied_terms(MONEY, VARIANTS.get(options.variant, STANDARD), cube=False)
    first, second = player(options.first, options.budget), player(options.second, options.budget)
    return next(paired_games(first, second, terms, [seed], load_computer().luck))
