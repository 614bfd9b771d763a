"""Play each match of a file through, and print who won each game."""

import argparse
import json
import sys

from game.cli.match_file import add_match_arguments, import_file
from game.formats.mat import write_mat
from game.formats.match_files.conventions import suffixes_for
from game.formats.record import Record, write_record
from game.formats.sgf import write_sgf
from game.rules.json_fields import Json
from game.table import GameEnded, History, Misplayed, Moved

WRITERS = {"mat": write_mat, "sgf": write_sgf, "json": write_record}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_match_arguments(parser)
    parser.add_argument("--to", choices=WRITERS, help="print the whole match in this format instead")


def run(options: argparse.Namespace) -> int:
    for record, *_rest in import_file(options.file, options.encoding):
        print(WRITERS[options.to](record) if options.to else json.dumps(_outline(record)) + "\n", end="")
        if options.to == "mat" and suffixes_for(record.match)[0] == ".sgf":
            print("warning: GNU Backgammon misreads this match as a .mat file; use --to sgf", file=sys.stderr)
    return 0


def _outline(record: Record) -> Json:
    games = [_game(game) for game in record.match.games()]
    return {"players": record.players, "length": record.match.terms.length, "games": games}


def _game(game: History) -> Json:
    winner, points, plays = None, 0, 0
    for state, event in game:
        if isinstance(event, Moved | Misplayed):
            plays += state.apply(event).position != state.position
        elif isinstance(event, GameEnded):
            winner, points = event.winner, event.points
    terms = state.apply(event).terms
    return {"winner": winner, "points": points, "plays": plays} | ({"variant": terms.variant.id} if terms.tavli else {})
