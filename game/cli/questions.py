"""What the commands that answer positions share: their flags, and one JSON line for each position."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator

from game.cli.match_file import import_file
from game.formats.gnu_id import MATCH_LABEL, POSITION_ID
from game.formats.ids import only_position, read_position
from game.formats.links.position import read_position_link
from game.formats.match_files.text import decode
from game.formats.notation import notation
from game.formats.xgid import Diagram, write_board, write_pins
from game.rules import VARIANTS, GameError, Play, Roll
from game.rules.json_fields import Json


def add_variant(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--variant", choices=VARIANTS, metavar="ID", help=f"one of {', '.join(VARIANTS)}")


def add_position_arguments(parser: argparse.ArgumentParser) -> None:
    text = "an ID, a link, Snowie or FIBS text, or an .xgp or .sgf file; without any, one a line on standard input"
    parser.add_argument("positions", nargs="*", metavar="POSITION", help=text)
    add_variant(parser)
    text = "whether a koks counts; unset, it does in money play and with a cube"
    parser.add_argument("--koks", action=argparse.BooleanOptionalAction, help=text)


def answer_each(options: argparse.Namespace, answer: Callable[[Diagram], Json]) -> int:
    """Prints each position's answer, or its error, and returns the exit status."""
    status = 0
    for question in _with_match_ids(options.positions or _input_lines()):
        try:
            reply = answer(_read_question(question, options))
        except GameError as error:
            reply, status = {"error": str(error)}, 1
        print(json.dumps(reply), flush=True)
    return status


def roll_of(diagram: Diagram) -> Roll:
    if diagram.doubled:
        raise GameError("a double is pending, so there are no dice to play: ask `cube` whether to take")
    if diagram.situation.roll is None:
        raise GameError("the position has no dice to play")
    return diagram.situation.roll


def describe_play(play: Play, diagram: Diagram) -> Json:
    """A play's notation, and its result the same way up as the question."""
    result = play.result.flipped() if diagram.mover_on_top else play.result
    variant = diagram.situation.terms.variant
    pins = {"pins": write_pins(result)} if variant.pins else {}
    return {"notation": notation(play.steps), "result": write_board(result, variant), **pins}


def _read_question(text: str, options: argparse.Namespace) -> Diagram:
    if options.positions and text.lower().endswith((".xgp", ".sgf")):
        return only_position(import_file(text))
    variant, about_cube = VARIANTS.get(options.variant), options.command == "cube"
    return read_position_link(text) or read_position(text, variant, koks=options.koks, about_cube=about_cube)


def _with_match_ids(lines: Iterable[str]) -> Iterator[str]:
    """GNU Backgammon prints an ID on two lines. The second asks about the first again, now with dice and score."""
    earlier = ""
    for line in lines:
        position_id = POSITION_ID.search(earlier)
        is_second = position_id and MATCH_LABEL.search(line) and not POSITION_ID.search(line)
        yield f"{position_id[0]} {line}" if position_id and is_second else line
        earlier = line


def _input_lines() -> Iterator[str]:
    """Line by line, so that another program can hold a conversation. Blank lines ask nothing."""
    stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    _text, encoding = decode(stream.peek(), "latin_1")  # It has a letter for every byte, so junk spoils one line only.
    lines = (line.strip("\ufeff \t\n") for line in io.TextIOWrapper(stream, encoding, errors="replace"))
    return filter(None, lines)
