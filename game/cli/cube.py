"""Show whether the side on roll doubles in each position, and whether a double should be taken."""

import argparse

from game.cli.kernel import load_computer
from game.cli.questions import add_position_arguments, answer_each
from game.cli.thinking import add_budget, add_level
from game.formats.xgid import Diagram
from game.rules.json_fields import Json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    add_level(parser)
    add_budget(parser)


def run(options: argparse.Namespace) -> int:
    def action(diagram: Diagram) -> Json:
        before_rolling = diagram.situation._replace(roll=None)
        return load_computer().choose_cube(before_rolling, options.level, options.budget)._asdict()

    return answer_each(options, action)
