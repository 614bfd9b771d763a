"""Reads eXtreme Gammon's .xg, a match, and .xgp, a position, by the layout that its makers publish in xg_format.pas.

A file is a header, a thumbnail, and an archive of members that zlib has packed. The member temp.xg is a row of records,
each of one size. They name their comments by a place in temp.xgc.
"""

import struct
import zlib
from collections.abc import Iterator
from datetime import date, timedelta
from enum import IntEnum

from striprtf.striprtf import rtf_to_text

from game.formats.errors import FormatError, reading
from game.formats.match_files.conventions import known_start
from game.formats.match_files.importer import Imported, transcribe
from game.formats.match_files.text import UNICODE, code_page_warning, decode
from game.formats.match_files.transcript import MOST_ACTIONS, Act, Action, Leg, Transcript, checked_length
from game.formats.text_boards import read_signed_board
from game.i18n import _
from game.rules import BAR, MONEY, OFF, VARIANTS, Cube, Owner, Position, Roll, Terms
from game.table import seen_by

MAGIC = b"RGMH"
RECORD_SIZE = 2560
LARGEST_INFLATED = MOST_ACTIONS * RECORD_SIZE  # 51 MB: a turn has two records.
LARGEST_COMMENTS = 5_000_000
MOST_MEMBERS = 16

FILE_HEADER = struct.Struct("<8x I 8x I")  # Its own size, and the thumbnail's.
ARCHIVE_END = struct.Struct("<4x I 4x I 4x ? 15x")  # Members, the size of their list, whether that is compressed.
MEMBER = struct.Struct("<256p 256x 4x I I I ? 3x")  # Name, packed size, start, CRC, whether it is stored as it is.

# Names in a code page; length, variation; Crawford, Jacoby, beavers; date; version; event and names in Unicode.
MATCH = struct.Struct("<9x 41p 41p x i i ??? 25x d 416x i 66x 258s 258s 258s")
GAME = struct.Struct("<12x I I ? 43x i")  # Score, Crawford game, automatic doubles.
CUBE = struct.Struct("<12x 6i 26s")  # Side; doubled; the answers to a double, a beaver and a raccoon; cube; board.
PLAY = struct.Struct("<9x 26s 26s 3x i 8i 2i i 2196x ? 171x i")  # Boards, side, legs, dice, cube, played, fault.
RESULT = struct.Struct("<24x i i")  # Side, points.

VARIATIONS = ("standard", "nackgammon", "hypergammon", "longgammon")
UNLIMITED = 99999
FIRST_IN_UNICODE, FIRST_WITH_AUTOMATIC_DOUBLES = 24, 26  # Versions.
DAY_ZERO = date(1899, 12, 30)
ILLEGAL = 2
ANSWERS = {0: Act.PASS, 1: Act.TAKE, 2: Act.DOUBLE}


class RecordKind(IntEnum):
    """Of a record, in its ninth byte."""

    MATCH = 0
    GAME = 1
    CUBE = 2
    PLAY = 3
    RESULT = 4


DECISIONS = (RecordKind.CUBE, RecordKind.PLAY)
# Where a record has the numbers of its comments, or -1. A match and a game have one before them and one after.
COMMENT_PLACES: dict[int, str] = {
    RecordKind.MATCH: "<576x 2i", RecordKind.GAME: "<56x 2i", RecordKind.CUBE: "<292x i", RecordKind.PLAY: "<2524x i",
}  # fmt: skip


def read_xg(data: bytes, code_page: str) -> Imported:
    try:
        content = memoryview(_member(data, b"temp.xg", LARGEST_INFLATED))
        records = [content[start : start + RECORD_SIZE] for start in range(0, len(content), RECORD_SIZE)]
        with reading():
            return _read_records(records, dict(enumerate(_read_comments(data))), code_page)
    except (struct.error, zlib.error, LookupError):
        raise FormatError(_("this file of eXtreme Gammon's is damaged or cut off")) from None


def _member(data: bytes, wanted: bytes, most: int) -> bytes:
    """Empty if there is none. Damage raises struct.error, zlib.error or LookupError."""
    archive = data[sum(FILE_HEADER.unpack_from(data)) :]
    count, list_size, is_compressed = ARCHIVE_END.unpack(archive[-ARCHIVE_END.size :])
    listing = archive[-ARCHIVE_END.size - list_size : -ARCHIVE_END.size]
    if is_compressed:
        listing = zlib.decompressobj().decompress(listing, MOST_MEMBERS * MEMBER.size)
    for name, size, start, crc, is_stored in MEMBER.iter_unpack(listing[: count * MEMBER.size]):
        if name == wanted:
            packed = archive[start : start + size]
            content = packed if is_stored else zlib.decompressobj().decompress(packed, most + 1)
            if len(content) > most:
                raise FormatError(_("the file unpacks to more than any match could fill"))
            if zlib.crc32(content) != crc:
                raise LookupError(wanted)
            return content
    return b""


def _read_comments(data: bytes) -> list[str]:
    """They are in RTF, one to a line, with their own line breaks disguised."""
    lines = _member(data, b"temp.xgc", LARGEST_COMMENTS).decode("latin-1").split("\r\n")
    return [_plain_text(line.replace("\1\2", "\n")) for line in lines]


def _plain_text(rtf: str) -> str:
    try:
        return str(rtf_to_text(rtf, errors="replace"))  # type: ignore[no-untyped-call]
    except (LookupError, TypeError, ValueError):  # The words can still be read among the markup.
        return rtf


def _read_records(records: list[memoryview], comments: dict[int, str], code_page: str) -> Imported:
    heading = MATCH.unpack_from(records[0])
    *old_names, length, variation, _crawford, jacoby, beavers, day, version, event, first, second = heading
    length, variant = MONEY if length == UNLIMITED else checked_length(length), VARIANTS[VARIATIONS[variation]]
    terms = Terms(length, variant, cube=True, koks=variant.koks, jacoby=jacoby, beavers=beavers)
    kinds = [record[8] for record in records]
    is_position = RecordKind.RESULT not in kinds and max(map(kinds.count, DECISIONS)) <= 1
    transcripts = _transcripts(records, comments, terms, version, is_position)
    if kinds[0] != RecordKind.MATCH or not transcripts:
        raise LookupError(kinds[0])
    names = [(_wide_text(name), UNICODE[0]) for name in (first, second)]
    if version < FIRST_IN_UNICODE or not any(name for name, _encoding in names):
        names = [decode(name, code_page) for name in old_names]
    guessed = {code_page_warning(found) for name, found in names if found not in UNICODE and not name.isascii()}
    title = _wide_text(event) if version >= FIRST_IN_UNICODE else ""
    played = (DAY_ZERO + timedelta(int(day))).isoformat() if 1 < day < 100_000 else ""
    imported = transcribe(terms, transcripts, [name for name, _encoding in names], title, played)
    imported = imported.as_position() if is_position else imported
    return imported._replace(warnings=(*guessed, *imported.warnings))


def _transcripts(
    records: list[memoryview], comments: dict[int, str], terms: Terms, version: int, is_position: bool
) -> list[Transcript]:
    """Records have no lines, so every action's is 0."""
    transcripts: list[Transcript] = []
    automatic, is_new, said = 0, False, ""
    for record in records:
        kind = record[8]
        places = struct.unpack_from(COMMENT_PLACES[kind], record) if kind in COMMENT_PLACES else ()
        said = "\n".join([said, *(comments.get(place, "") for place in places)]).strip()
        if kind == RecordKind.GAME:
            first, second, crawford, doubles = GAME.unpack_from(record)
            transcripts.append(Transcript(0, (first, second), crawford=crawford))
            automatic, is_new = max(doubles, 0) if version >= FIRST_WITH_AUTOMATIC_DOUBLES else 0, True
        elif kind in DECISIONS:
            actions = transcripts[-1].actions
            if is_new:
                actions += _set_up(record, terms, automatic, is_position)
            is_new = False
            is_cube = kind == RecordKind.CUBE
            actions += _cube_actions(record, is_position) if is_cube else [_play(record, terms, is_position)]
        elif kind == RecordKind.RESULT:
            winner, points = RESULT.unpack_from(record)
            if winner and points > 0:
                transcripts[-1].winner, transcripts[-1].points = _seat(winner), points
        # The match's comments wait for its first game, and one on not doubling for the play.
        if kind in (RecordKind.GAME, RecordKind.PLAY) or (kind == RecordKind.CUBE and CUBE.unpack_from(record)[1] == 1):
            transcripts[-1].add_comment(said)
            said = ""
    return transcripts


def _set_up(record: memoryview, terms: Terms, automatic: int, is_position: bool) -> Iterator[Action]:
    """From a game's first record. The board is the first player's view, and a positive cube is theirs."""
    if record[8] == RecordKind.CUBE:
        mover, *_actions, cube, board = CUBE.unpack_from(record)
    else:
        board, _after, mover, *_play, cube, _played, _fault = PLAY.unpack_from(record)
    position = _read_board(board, terms)
    if is_position or position != known_start(terms.variant):
        yield Action(0, Act.SET_BOARD, _seat(mover), boards=(position,))
    value = Cube.from_json([2 ** min(abs(cube) + automatic, 99), Owner.NOBODY]).value
    yield Action(0, Act.SET_CUBE, _seat(cube) if cube else None, cube=value)


def _cube_actions(record: memoryview, is_position: bool) -> Iterator[Action]:
    """A position asks its question, and leaves out the answer."""
    mover, doubled, *answers, _cube, _board = CUBE.unpack_from(record)
    if doubled != 1:
        return
    seat = _seat(mover)
    yield Action(0, Act.DOUBLE, seat)
    for answer in answers:
        if is_position or answer not in ANSWERS:
            return
        seat = 1 - seat
        yield Action(0, ANSWERS[answer], seat)
        if ANSWERS[answer] != Act.DOUBLE:
            return


def _play(record: memoryview, terms: Terms, is_position: bool) -> Action:
    """Legs are from and to, counted from 0, whatever the layout's comment says. The last board is the mover's view."""
    _before, after, mover, *points, first, second, _cube, is_played, fault = PLAY.unpack_from(record)
    action = Action(0, Act.PLAY, _seat(mover), roll=Roll.from_json([first, second]))
    if is_position or not is_played:
        return action
    if fault == ILLEGAL:
        return action._replace(boards=(seen_by(_seat(mover), _read_board(after, terms)),))
    legs = []
    for start, end in zip(points[::2], points[1::2], strict=True):
        if start < 0:
            break
        if max(start, end) >= BAR:
            raise LookupError(start)
        if start != end:
            legs.append(Leg(start + 1, max(end + 1, OFF)))
    return action._replace(legs=tuple(legs))


def _read_board(board: bytes, terms: Terms) -> Position:
    return read_signed_board(struct.unpack("26b", board), terms.variant.checkers)


def _seat(sign: int) -> int:
    return int(sign < 0)


def _wide_text(field: bytes) -> str:
    return field.decode("utf-16-le", errors="replace").partition("\0")[0]
