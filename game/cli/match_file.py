"""The file that `replay`, `review` and `verify` are given."""

import argparse
import locale
import os
import sys

from game.formats.errors import FormatError
from game.formats.files import import_matches
from game.formats.match_files.importer import Imported
from game.formats.match_files.limits import LARGEST_FILE, check_file
from game.formats.match_files.text import CODE_PAGES, code_page_named


def add_file_argument(parser: argparse.ArgumentParser, kinds: str) -> None:
    parser.add_argument("file", metavar="FILE", help=f"{kinds}, or - for standard input")


def add_match_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser, "a .mat, .sgf, .xg or .xgp file, a saved match or a match's link")
    text = "the code page of a file that is not in Unicode, such as cp1251; unset, that of your language"
    parser.add_argument("--encoding", type=_code_page, metavar="NAME", help=text)


def read_file(name: str) -> bytes:
    """At most one byte more than a file may have is read, so that a huge one is refused at once."""
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FormatError(f"cannot read {name}: {error.strerror}") from None
    check_file(data)
    return data


def import_file(name: str, encoding: str | None = None) -> list[Imported]:
    """Each match in it. Their warnings go to standard error."""
    matches = import_matches(read_file(name), language=_language(), encoding=encoding)
    for imported in matches:
        for warning in imported.warnings:
            print(f"warning: {warning}", file=sys.stderr)
    return matches


def _code_page(name: str) -> str | None:
    if code_page_named(name) is None and not name.lower().startswith("utf"):
        raise argparse.ArgumentTypeError(f"{name!r} is no known code page; try {', '.join(CODE_PAGES.values())}")
    return code_page_named(name)


def _language() -> str:
    """From `ru_RU.UTF-8`, or from `Russian_Russia` as Windows has it."""
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return locale.normalize(name.partition("_")[0])[:2]
