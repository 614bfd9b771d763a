"""Print a variant's starting position."""

import argparse
import json

from game.cli.questions import add_variant
from game.dice import SeededDice
from game.formats.xgid import write_xgid
from game.rules import STANDARD, VARIANTS, Terms
from game.table import LayOut, Match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_variant(parser)
    parser.add_argument("--seed", help="the same seed gives the same random layout")


def run(options: argparse.Namespace) -> int:
    dice = SeededDice.new() if options.seed is None else SeededDice(options.seed)
    match = Match.new(Terms(variant=VARIANTS.get(options.variant, STANDARD))).do(LayOut(dice.deal()))
    print(json.dumps({"xgid": write_xgid(match.state.situation)}))
    return 0
