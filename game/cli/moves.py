"""List the legal plays of each position."""

import argparse

from game.cli.questions import add_position_arguments, answer_each, describe_play, roll_of
from game.formats.xgid import Diagram
from game.rules import legal_plays
from game.rules.json_fields import Json

add_arguments = add_position_arguments


def run(options: argparse.Namespace) -> int:
    return answer_each(options, _plays)


def _plays(diagram: Diagram) -> Json:
    plays = legal_plays(diagram.situation.position, roll_of(diagram), diagram.situation.terms.variant)
    return {"plays": [describe_play(play, diagram) for play in plays]}
