"""A match file of any kind, as it was saved. What it holds decides how it is read, not its name."""

import json
import re

from game import i18n
from game.formats.errors import FormatError
from game.formats.friend import file as friend_file
from game.formats.friend.log import Log
from game.formats.links.match import read_match_link
from game.formats.match_files import xg_reader
from game.formats.match_files.importer import Imported
from game.formats.match_files.limits import check_file
from game.formats.match_files.mat_reader import read_mat
from game.formats.match_files.sgf_reader import SGF, read_sgf
from game.formats.match_files.text import CODE_PAGES, UNICODE, WESTERN, code_page_named, code_page_warning, decode
from game.formats.record import NewerVersionError, Record, clean_name
from game.i18n import _
from game.rules import GameError, Terms
from game.rules.json_fields import Json, read_list, read_object
from game.table import Event, Match

SGF_CODE_PAGE = re.compile(rb"(?<![A-Z])CA\[([-\w]{1,20})\]")
JSON = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)


def read_match(data: bytes) -> Record:
    """The match alone, for a program that has no use for the warnings."""
    return import_match(data).record


def import_match(data: bytes, *, language: str = "en", encoding: str | None = None) -> Imported:
    """From a file that holds one match."""
    first, *others = import_matches(data, language=language, encoding=encoding)
    if others:
        raise FormatError(_("the file holds several matches"))
    return first


def import_matches(data: bytes, *, language: str = "en", encoding: str | None = None) -> list[Imported]:
    """From .mat, .sgf, .xg, .xgp, a saved Sheshbesh match, a match's link or a friend table's log.

    What is not in Unicode is read in `encoding`, or the code page that an .sgf names, or that of the language.
    """
    check_file(data)
    named = SGF_CODE_PAGE.search(data)
    its_own = code_page_named(named[1].decode()) if named else None
    code_page = encoding or its_own or CODE_PAGES.get(language, WESTERN)
    if data.startswith(xg_reader.MAGIC):
        return [xg_reader.read_xg(data, code_page)]
    text, found = decode(data, code_page)
    if not text.strip():
        raise FormatError(_("the file is empty"))
    if saved := _read_json(text):
        return [Imported(_read_own(saved))]
    if "\n" not in text.strip() and not SGF.search(text) and (linked := read_match_link(text)):
        return [Imported(linked)]
    first, *others = read_sgf(text) if SGF.search(text) else read_mat(text)
    if found not in UNICODE and not text.isascii():
        first = first._replace(warnings=(code_page_warning(found), *first.warnings))
    return [first, *others]


def read_saved(data: bytes) -> Json | None:
    """The object in a JSON file, such as a saved match or exported progress, or None for any other file."""
    try:
        text, _encoding = decode(data)
    except FormatError:
        return None
    return _read_json(text)


def _read_json(text: str) -> Json | None:
    """Only our own JSON may have a title above it."""
    start = JSON.search(text)
    if not start or (text[: start.start()].strip() and '"sheshbesh-' not in text):
        return None
    try:
        value, end = json.JSONDecoder().raw_decode(text, text.index("{", start.start()))
    except json.JSONDecodeError as error:
        raise FormatError(_("this is not valid JSON: the file is damaged or cut off"), error.lineno) from None
    except (RecursionError, ValueError):
        raise FormatError(_("the JSON is nested too deeply, or has too long a number")) from None
    if more := JSON.search(text, end):
        line = text.count("\n", 0, more.end()) + 1
        raise FormatError(_("a second match starts here, and a file may hold only one"), line)
    return read_object(value, "the file")


def _read_own(saved: Json) -> Record:
    try:
        return _last_friend_match(saved) if saved.get("format") == friend_file.FORMAT else Record.from_json(saved)
    except NewerVersionError:
        raise
    except GameError as error:  # The checks of its fields speak only English.
        cause = _("this is not a saved Sheshbesh match, or it is damaged") if i18n.installed() else str(error)
        raise FormatError(cause) from None


def _last_friend_match(saved: Json) -> Record:
    """The last match of the log in which a game was dealt."""
    friend_file.verify(saved)
    first, second = (clean_name(str(name)) for name in read_list(saved.get("names"), "the names", 2, 2))
    log, matches = Log(), dict[int, tuple[Terms, list[Event]]]()
    for entry in saved["entries"]:
        log = friend_file.follow(log, entry)
        if log.events and log.state.game:
            matches.setdefault(log.matches, (log.state.terms, []))[1].extend(log.events)
    if not matches:
        raise FormatError(_("no game was played at this table"))
    terms, events = matches[max(matches)]
    return Record(Match.new(terms).after(events), (first, second))
