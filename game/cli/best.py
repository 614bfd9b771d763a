"""Show the play that the computer makes in each position."""

import argparse

from game.cli.kernel import load_computer
from game.cli.questions import answer_each, describe_play, roll_of
from game.cli.thinking import add_decision_arguments
from game.formats.xgid import Diagram
from game.rules.json_fields import Json

add_arguments = add_decision_arguments


def run(options: argparse.Namespace) -> int:
    def best(diagram: Diagram) -> Json:
        situation = diagram.situation._replace(roll=roll_of(diagram))
        if options.deepest:
            *_, (choice, *_) = load_computer().deepest_plays(situation)
        else:
            choice = load_computer().choose_play(situation, options.level, options.budget)
        return describe_play(choice.play, diagram) | {"equity": round(choice.equity, 4)}

    return answer_each(options, best)
