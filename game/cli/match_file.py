"""The file that `replay`, `review` and `verify` are given."""

import argparse
import sys

from game.formats.errors import FormatError
from game.formats.files import LARGEST_FILE


def add_file_argument(parser: argparse.ArgumentParser, kinds: str = "a .mat, .sgf or saved match") -> None:
    parser.add_argument("file", metavar="FILE", help=f"{kinds}, or - for standard input")


def read_file(name: str) -> bytes:
    """At most one byte more than a file may have, so that a huge one is refused at once."""
    if name == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1)
    try:
        with open(name, "rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FormatError(f"cannot read {name}: {error.strerror}") from None
