"""Play two levels against each other on paired dice, without the cube."""

import argparse

from game.ai.duel import Player, Score, paired_games
from game.ai.levels import FULL_BUDGET, LEVELS
from game.cli.kernel import load_computer
from game.cli.questions import add_variant
from game.cli.thinking import add_budget, at_least
from game.formats.xgid import implied_terms
from game.rules import MONEY, STANDARD, VARIANTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", nargs="?", choices=LEVELS, default="expert", help="expert unless given")
    parser.add_argument("second", nargs="?", choices=LEVELS, default="club", help="club unless given")
    parser.add_argument("--games", type=at_least(4), default=200, metavar="N", help="in pairs, so even (200)")
    parser.add_argument("--seed", type=at_least(0), default=0, metavar="N", help="of the first pair's dice (0)")
    add_variant(parser)
    add_budget(parser)


def player(level: str, budget: int = FULL_BUDGET) -> Player:
    return lambda situation: load_computer().choose_play(situation, level, budget).play.result


def run(options: argparse.Namespace) -> int:
    terms = implied_terms(MONEY, VARIANTS.get(options.variant, STANDARD), cube=False)
    seeds = range(options.seed, options.seed + options.games // 2)
    first, second = player(options.first, options.budget), player(options.second, options.budget)
    pairs = paired_games(first, second, terms, seeds, load_computer().luck)
    print(f"{options.first} against {options.second}: {Score.of(pairs)}")
    return 0
