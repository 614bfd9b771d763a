"""Reading .xg and .xgp. The files are made here, at the offsets that eXtreme Gammon's published layout gives."""

import random
import struct
import zlib

import pytest

from game.formats.errors import FormatError
from game.formats.files import import_match
from game.formats.match_files.xg_reader import LARGEST_INFLATED
from game.rules import BAR, Cube, Owner, Roll, Situation, Terms
from game.table import Doubled, GameEnded, GameStarted, Match, Misplayed, Moved, Rolled, Took
from tests.formats.test_export import CUBE, story
from tests.playing import START, layout, random_record

MONEY = CUBE._replace(length=0, jacoby=True, beavers=True)


def row(kind, *fields):
    data = bytearray(2560)
    data[8] = kind
    for offset in {0: (576, 580), 1: (56, 60), 2: (292,), 3: (2524,)}.get(kind, ()):
        struct.pack_into("<i", data, offset, -1)  # No comment.
    for offset, shape, *values in fields:
        struct.pack_into("<" + shape, data, offset, *values)
    return bytes(data)


def board(position):
    points = [position.mine[point] - position.theirs[BAR - point] for point in range(1, BAR)]
    return [-position.theirs[BAR], *points, position.mine[BAR]]


def header(terms, names=("Zoë", "Иван"), version=30):
    wide = [(offset, "258s", name.encode("utf-16-le")) for offset, name in zip((880, 1138), names, strict=True)]
    old = (9, "41p41p", *(name.encode("cp1251", errors="replace") for name in names))
    rules = (92, "ii???", terms.length or 99999, 0, True, terms.jacoby, terms.beavers)
    return row(0, old, rules, (128, "d", 46088.9), (552, "i", version), *wide * (version >= 24))


def cube_row(seat, position, answers=(0, -1, -1, -1), cube=0):
    return row(2, (12, "6i26b", 1 - 2 * seat, *answers, cube, *board(position)))


def play_row(seat, position, roll, steps=(), played=True, left=None):
    points = [*(point - 1 for step in steps for point in step[:2]), *[-1] * 8][:8]
    fields = (9, "26b", *board(position)), (64, "11i", 1 - 2 * seat, *points, *roll), (2308, "?", played)
    return row(3, *fields, *([(35, "26b", *board(left)), (2480, "i", 2)] if left else []))


def rows_of(match):
    rows, history = [header(match.terms)], list(match.history())
    for (state, event), (_, following) in zip(history, [*history[1:], history[0]], strict=True):
        match event:
            case GameStarted(_, score, crawford):
                rows.append(row(1, (12, "ii?", *score, crawford)))
            case Rolled(seat):
                rows.append(cube_row(seat, state.position))
            case Doubled(seat):
                rows.append(cube_row(seat, state.position, (1, isinstance(following, Took), -1, -1)))
            case Moved(seat, steps):
                rows.append(play_row(seat, state.position, state.roll, steps))
            case GameEnded(winner, points):
                rows.append(row(4, (24, "ii", 1 - 2 * winner, points)))
    return rows


def packed(rows, comments=b""):
    members, entries, thumbnail = b"", b"", b"a picture"
    for name, content in ((b"temp.xg", b"".join(rows)), (b"temp.xgc", comments)):
        member = zlib.compress(content, 1)
        entries += struct.pack(
            "<256p256piiiI4x", name, b"", len(content), len(member), len(members), zlib.crc32(content)
        )
        members += member
    listing = zlib.compress(entries)
    end = struct.pack("<5i?15x", 0, 2, 1, len(listing), len(members), True)
    return struct.pack("<4sIIqI8208x", b"RGMH", 1, 8232, 0, len(thumbnail)) + thumbnail + members + listing + end


@pytest.mark.parametrize("seed", range(3))
def test_a_match_gives_its_players_date_plays_and_results(seed):
    match = random_record(CUBE, seed).match
    record, warnings, position = import_match(packed(rows_of(match)))
    assert (record.players, warnings, record.date, position) == (("Zoë", "Иван"), (), "2026-03-07", None)
    assert story(record.match) == story(match)


def test_an_old_file_has_its_names_in_a_code_page():
    rows = [header(CUBE, ("Иван", "Bob"), version=20), *rows_of(random_record(CUBE, 1).match)[1:]]
    imported = import_match(packed(rows), language="ru")
    assert imported.record.players == ("Иван", "Bob")
    assert "Windows-1251" in imported.warnings[0]


def test_an_illegal_play_and_a_beaver_stand():
    left = layout({24: 2, 13: 5, 8: 2, 6: 4, 4: 2}, {24: 2, 13: 5, 8: 3, 6: 5})
    rows = [play_row(1, START, (3, 1), left=left), cube_row(0, START, (1, 2, 1, -1)), row(4, (24, "ii", 1, 4))]
    record, [warning], *_ = import_match(packed([header(MONEY), row(1), *rows]))
    assert Misplayed(1, left) in record.match.events
    assert (record.match.terms, record.match.state.cube_value, record.match.state.cube_owner) == (MONEY, 4, 1)
    assert warning == "the play is illegal; it stands as written, and is not reviewed (game 1)"


@pytest.mark.parametrize(("doubled", "roll"), [(0, None), (1, None), (0, Roll(5, 5))])
def test_a_position_asks_its_question(doubled, roll):
    position = layout({BAR: 1, 6: 5}, {8: 2, 5: 3})
    rows = [header(CUBE), row(1, (12, "ii", 1, 2)), cube_row(1, position, (doubled, 0, -1, -1), cube=-1)]
    diagram = import_match(packed(rows + ([play_row(1, position, roll)] if roll else []))).position
    situation = Situation(position.flipped(), roll, CUBE, Cube(2, Owner.MOVER), 2, 1)
    assert (diagram.situation._replace(started=False), diagram.doubled) == (situation, doubled)


def test_comments_are_read_as_plain_text_and_stay_with_their_decisions():
    def commented(record, offset, number):
        return record[:offset] + struct.pack("<i", number) + record[offset + 4 :]

    rtf = rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset204 Arial;}}" + b"\1\2" + rb"\f0 %b\par}"
    comments = b"".join(rtf % words + b"\r\n" for words in (rb"\'c4\'e0\par two", b"final", b"early", b"last"))
    rows = [
        commented(header(CUBE), 576, 1),
        row(1),
        commented(play_row(0, START, (3, 1), [(8, 5), (6, 5)]), 2524, 0),
        commented(cube_row(1, START), 292, 2),
        play_row(1, START, (3, 1), [(8, 5), (6, 5)]),
        commented(cube_row(0, START, (1, 1, -1, -1)), 292, 3),
    ]
    record = import_match(packed(rows, comments)).record
    about = [(record.match.events[event].type, text) for event, text in record.comments]
    assert about == [("game-started", "final"), ("moved", "Да\ntwo"), ("moved", "early"), ("took", "last")]


def test_a_file_that_is_cut_off_anywhere_is_called_so():
    whole = packed(rows_of(random_record(CUBE, 1).match))
    for size in range(4, len(whole), 7):
        with pytest.raises(FormatError, match="damaged or cut off"):
            import_match(whole[:size])


def test_what_inflates_beyond_any_match_is_refused():
    with pytest.raises(FormatError, match="more than any match"):
        import_match(packed([header(Terms()), bytes(LARGEST_INFLATED)]))


def test_a_damaged_file_is_a_sound_match_or_a_format_error():
    """Damage to the archive meets its checksum, so the records are damaged too, before they are packed."""
    chance, rows = random.Random(1), rows_of(random_record(CUBE, 3, 14, resigning=0.1).match)
    whole, read = packed(rows), 0

    def damaged(data, places):
        data = bytearray(data)
        for _ in range(chance.randint(1, 4)):
            data[chance.choice(places)] = chance.choice([0, 1, 2, 24, 127, 255, chance.randrange(256)])
        return bytes(data)

    for trial in range(600):
        if trial % 3:
            index = chance.randrange(len(rows))
            spoilt = damaged(rows[index], [*range(8, 136), 552, 555, 2308, 2480])
            data = packed([*rows[:index], spoilt, *rows[index + 1 :]][: chance.choice([3, 4, None, None])])
        else:
            data = damaged(whole, [*range(4, 24), *range(-150, 0)])[: chance.choice([None, None, trial * 17 + 4])]
        try:
            match = import_match(data).record.match
        except FormatError:
            continue
        read += 1
        assert Match.from_json(match.to_json()) == match
    assert 50 < read < 550
