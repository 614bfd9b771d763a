"""Show whether the side on roll doubles in each position, and whether a double should be taken."""

import argparse

from game.ai.levels import LEVELS
from game.ai.style import pick_cube_action
from game.cli.kernel import load_computer
from game.cli.questions import answer_each
from game.cli.thinking import add_decision_arguments
from game.formats.xgid import Diagram
from game.rules.json_fields import Json

add_arguments = add_decision_arguments


def run(options: argparse.Namespace) -> int:
    def action(diagram: Diagram) -> Json:
        before_rolling = diagram.situation._replace(roll=None)
        level = LEVELS["master" if options.deepest else options.level]
        if options.deepest:
            *_, equities = load_computer().deepest_cube(before_rolling)
        else:
            equities = load_computer().judge_cube(before_rolling, options.budget if level.searches else 0)
        answer = pick_cube_action(equities, before_rolling, level)._asdict()
        if before_rolling.terms.beavers:
            answer["beaver"] = answer["take"] and equities.should_beaver
        return answer

    return answer_each(options, action)
