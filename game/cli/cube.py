"""Show whether the side on roll doubles in each position, and whether a double should be taken."""

import argparse

from game.ai.levels import LEVELS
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
        answer = load_computer().choose_cube(before_rolling, options.level, options.budget)._asdict()
        if before_rolling.terms.beavers:
            budget = options.budget if LEVELS[options.level].searches else 0
            answer["beaver"] = answer["take"] and load_computer().judge_cube(before_rolling, budget).should_beaver
        return answer

    return answer_each(options, action)
