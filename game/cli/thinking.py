"""The flags of the commands in which the computer decides."""

import argparse
from collections.abc import Callable

from game.ai.levels import FULL_BUDGET, LEVELS
from game.cli.questions import add_position_arguments


def at_least(lowest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"must be a whole number, {lowest} or more, not {text!r}")
        return int(text)

    return whole_number


def add_decision_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument("--level", choices=LEVELS, default="master", help="master unless given")
    add_budget(parser)
    parser.add_argument("--deepest", action="store_true", help="also roll out what is close, for a few seconds")


def add_budget(parser: argparse.ArgumentParser) -> None:
    text = f"positions that master may search for a decision ({FULL_BUDGET})"
    parser.add_argument("--budget", type=at_least(0), default=FULL_BUDGET, metavar="N", help=text)
