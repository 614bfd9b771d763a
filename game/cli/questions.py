"""What the commands that answer positions share: their flags, and one JSON line for each position."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator

from game.formats.ids import read_position
from game.formats.notation import notation
from game.formats.xgid import Diagram, write_board, write_pins
from game.rules import VARIANTS, GameError, Play, Roll
from game.rules.json_fields import Json


def add_variant(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--variant", choices=VARIANTS, metavar="ID", help=f"one of {', '.join(VARIANTS)}")


def add_position_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("positions", nargs="*", metavar="XGID", help="without any, one a line on standard input")
    add_variant(parser)
    parser.add_argument(
        "--koks",
        action=argparse.BooleanOptionalAction,
        help="whether a koks counts; unset, it does in money play and with a cube",
    )


def answer_each(options: argparse.Namespace, answer: Callable[[Diagram], Json]) -> int:
    """Prints each position's answer, or its error, and returns the exit status."""
    status = 0
    for line in options.positions or _input_lines():
        try:
            reply = answer(read_position(line, VARIANTS.get(options.variant), koks=options.koks))
        except GameError as error:
            reply, status = {"error": str(error)}, 1
        print(json.dumps(reply), flush=True)
    return status


def roll_of(diagram: Diagram) -> Roll:
    if diagram.situation.roll is None:
        raise GameError("the position has no dice to play")
    return diagram.situation.roll


def describe_play(play: Play, diagram: Diagram) -> Json:
    """A play's notation, and its result the same way up as the question."""
    result = play.result.flipped() if diagram.mover_on_top else play.result
    pins = {"pins": write_pins(result)} if diagram.situation.terms.variant.pins else {}
    return {"notation": notation(play.steps), "result": write_board(result), **pins}


def _input_lines() -> Iterator[str]:
    """Line by line, so that another program can hold a conversation. Blank lines ask nothing."""
    for raw in sys.stdin.buffer:
        # IDs are ASCII, so without byte order marks and zero bytes UTF-16 reads like UTF-8.
        line = raw.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"").decode(errors="replace")
        yield from (part for part in line.split("\r") if part.strip())
