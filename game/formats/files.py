"""A match file of any kind, as it was saved. What it holds decides how it is read, not its name."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from game.formats import friend_file
from game.formats.errors import FormatError
from game.formats.friend_log import Log
from game.formats.mat_reader import read_mat
from game.formats.record import Record
from game.formats.sgf_reader import read_sgf
from game.formats.transcript import clean_name
from game.i18n import _
from game.rules import GameError, Terms
from game.rules.json_fields import Json, read_list, read_object
from game.table import Event, Match

LARGEST_FILE = 5_000_000  # Bytes. A long match with GNU Backgammon's analysis in it has about 2 MB.
SGF = re.compile(r"^[ \t]*\(\s*;\s*[A-Za-z]+\s*\[", re.MULTILINE)
JSON = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or, failing those, Windows-1252."""
    if len(data) > LARGEST_FILE:
        raise FormatError(_("a file may have at most {most} MB").format(most=LARGEST_FILE // 1000000))
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_json(text: str) -> Json:
    """The JSON object in a text, which may have a title above it."""
    start = JSON.search(text)
    try:
        value, end = json.JSONDecoder().raw_decode(text, text.index("{", start.start()) if start else 0)
    except json.JSONDecodeError as error:
        raise FormatError(_("this is not valid JSON: {cause}").format(cause=error.msg.lower()), error.lineno) from None
    except (RecursionError, ValueError):
        raise FormatError(_("the JSON is nested too deeply, or has too long a number")) from None
    if more := JSON.search(text, end):
        raise FormatError(
            _("a second match starts here, and a file may hold only one"), text.count("\n", 0, more.end()) + 1
        )
    return read_object(value, "the file")


def read_match(data: bytes) -> Record:
    """From .mat, .sgf, a saved Sheshbesh match or a friend table's log."""
    text = decode(data)
    if not text.strip():
        raise FormatError(_("the file is empty"))
    if JSON.match(text.lstrip()) or (JSON.search(text) and '"sheshbesh-' in text):
        saved = read_json(text)
        return _last_friend_match(saved) if saved.get("format") == friend_file.FORMAT else Record.from_json(saved)
    return read_sgf(text) if SGF.search(text) else read_mat(text)


class ReadMatch(NamedTuple):
    """The same as a job for the worker, since a long file takes seconds to check. It needs no net."""

    data: bytes
    terms: None = None

    def answers(self, computer: object, budget: int) -> Iterator[Record]:
        yield read_match(self.data)


def _last_friend_match(saved: Json) -> Record:
    """The last match of the log in which a game was dealt."""
    try:
        friend_file.verify(saved)
        first, second = (clean_name(str(name)) for name in read_list(saved.get("names"), "the names", 2, 2))
    except GameError as error:
        raise FormatError(str(error)) from None
    log, matches = Log(), dict[int, tuple[Terms, list[Event]]]()
    for entry in saved["entries"]:
        log = friend_file.follow(log, entry)
        if log.events and log.state.game:
            matches.setdefault(log.matches, (log.state.terms, []))[1].extend(log.events)
    if not matches:
        raise FormatError(_("no game was played at this table"))
    terms, events = matches[max(matches)]
    return Record(Match.new(terms).after(events), (first, second))
