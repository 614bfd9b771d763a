"""Check that the dice of a saved computer match, or of a friend match's log, were fair."""

import argparse

from game.cli.match_file import add_file_argument, read_file
from game.formats.errors import FormatError
from game.formats.files import read_saved
from game.formats.friend import file as friend_file
from game.formats.record import Record
from game.formats.saved.fairness import check_seeds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "a saved match or a friend match's log")


def run(options: argparse.Namespace) -> int:
    data = read_saved(read_file(options.file))
    if data is None:
        raise FormatError("only a saved Sheshbesh match or a friend match's log holds proof of its dice")
    is_friend_log = data.get("format") == friend_file.FORMAT
    print(friend_file.verify(data) if is_friend_log else _verify_seeds(Record.from_json(data)))
    return 0


def _verify_seeds(record: Record) -> str:
    games, rolls, sealed = check_seeds(record)
    if not games:
        raise FormatError("the first game is still being played, so its seed is secret and nothing can be checked yet")
    found = f"All {rolls} rolls of {games} game{'s' if games > 1 else ''} follow from the committed seeds."
    return f"{found} Game {games + 1} is still being played, so its seed is secret." if sealed else found
