"""Files as sites write them and as people save and pack them."""

import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from game.formats.errors import FormatError
from game.formats.files import import_match, import_matches, read_match, read_saved
from game.formats.match_files.archive import MOST_MEMBERS, files_in
from game.formats.match_files.limits import LARGEST_FILE
from game.formats.sgf import write_sgf
from game.table import GameEnded, Moved

FIXTURES = Path(__file__).parent.parent / "fixtures"
CLEAN = (FIXTURES / "club-night.mat").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "length", "results", "warning"),
    [
        ("money-game.txt", 0, [(0, 1)], None),
        ("rating-after-name.txt", 3, [(0, 1), (1, 1)], "line 17: the match has no winner"),
        ("impossible-points.txt", 3, [(1, 1), (1, 6)], "line 18: no game pays 4016 points"),
        ("echoed-last-play.mat", 5, [(1, 1), (0, 1)], "line 27: the play moves a checker from 5"),
        ("one-damaged-game.mat", 5, [(0, 1), (0, 1), (1, 1)], "line 17: the play is missing or illegal"),
        ("score-in-first-cell.mat", 7, [(0, 1), (1, 1)], "line 13: the score stands in the place of a play"),
    ],
)
def test_a_sites_habits_cost_no_game(name, length, results, warning):
    (match, players, *_), warnings, *_ = import_match((FIXTURES / "inputs" / name).read_bytes())
    assert (players, match.terms.length) == (("Ada", "Boris"), length)
    assert [event[:2] for event in match.events if isinstance(event, GameEnded)] == results
    assert warnings[0].startswith(warning) if warning else not warnings


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("chess-result.sgf", [(0, 1, 3)]),
        ("empty-first-turn.sgf", [(1, 1, 4)]),
        ("variant-in-su.sgf", [(0, 1, 3)]),
        ("row-number-twice.txt", [(1, 3, 5)]),
        ("win-before-any-play.mat", [(0, 1, 2), (0, 1, 0)]),
    ],
)
def test_a_sites_habits_cost_no_play_and_no_result(name, games):
    record, warnings, *_ = import_match((FIXTURES / "inputs" / name).read_bytes())
    found = [
        (*end[:2], sum(isinstance(event, Moved) for _, event in game))
        for game in record.match.games()
        for _, end in game
        if isinstance(end, GameEnded)
    ]
    assert (found, warnings) == (games, ())


def test_each_match_of_an_sgf_file_has_its_own_names_date_and_winner():
    data = (FIXTURES / "inputs" / "several-matches.sgf").read_bytes()
    assert [
        (each.record.players, each.record.date[-2:], each.record.match.state.winner) for each in import_matches(data)
    ] == [
        (("Ada", "Boris"), "07", 0),
        (("Ceren", "Ada"), "06", 0),
        (("Ada", "Dimos"), "05", 1),
    ]
    with pytest.raises(FormatError, match="several matches"):
        read_match(data)


@pytest.mark.parametrize(
    "second",
    [
        CLEAN,
        "\ufeffThe return match\n" + CLEAN.replace("Bob", "Cem"),
        '; [Event "Final"]\n' + CLEAN.replace("5 point", "7 point"),
        CLEAN.replace("5 point match", "Unlimited game"),
    ],
    ids=["the same", "other names", "other length", "money"],
)
def test_files_that_were_joined_read_as_they_did_apart(second):
    apart = [read_match(text.encode()) for text in (CLEAN, second)]
    assert [each.record for each in import_matches((CLEAN + second).encode())] == apart
    assert [each.record for each in import_matches("".join(map(write_sgf, apart)).encode())] == apart


def test_a_second_match_needs_no_heading_of_its_own():
    joined = CLEAN + CLEAN[CLEAN.index(" Game 1") :]
    assert [each.record for each in import_matches(joined.encode())] == [read_match(CLEAN.encode())] * 2


def test_a_match_that_cannot_be_read_costs_no_other():
    first, last = import_matches((CLEAN + CLEAN.replace("5 point", "500 point") + CLEAN).encode())
    assert first.record == last.record
    assert first.warnings[-1].endswith("at most 99 points, so that match is left out")


def test_a_match_to_16_from_any_other_site_stays_one():
    data = (FIXTURES / "inputs" / "money-game.txt").read_bytes().replace(b"BackgammonGalaxy", b"The club")
    assert import_match(data).record.match.terms.length == 16


@pytest.mark.parametrize(
    ("name", "language", "code_page"),
    [
        ("Иван", "ru", "1251"),
        ("Ayşe", "tr", "1254"),
        ("Νίκος", "el", "1253"),
        ("Zoë", "en", "1252"),
        ("Я", "ru", "1251"),
    ],
)
def test_the_players_language_picks_the_code_page_and_unicode_needs_none(name, language, code_page):
    text = CLEAN.replace("Zoë", name).replace("Wins 2", "Wins 6")
    record, [warning], *_ = import_match(text.encode(f"cp{code_page}"), language=language)
    assert record.players[0] == name
    assert f"Windows-{code_page}" in warning
    for encoding in ("utf-8", "utf-16", "utf-16-le"):
        for other in ("en", "ru", "tr", "el"):
            assert import_match(text.encode(encoding), language=other)[:2] == (record, ())


@pytest.mark.parametrize(("written", "date"), [("2026.03.07", "2026-03-07"), ("03/07/2026", ""), ("2026.13.40", "")])
def test_a_date_is_taken_only_where_it_is_sure(written, date):
    assert import_match(f'; [EventDate "{written}"]\n{CLEAN}'.encode()).record.date == date


def test_a_name_is_the_same_with_its_accent_written_apart():
    assert read_match(CLEAN.replace("ë", "e\u0308").encode()).players[0] == "Zo\u00eb"


def test_json_is_told_from_any_other_file():
    assert read_saved((FIXTURES / "progress-1.json").read_text().encode("utf-16"))["format"] == "sheshbesh-progress"
    assert read_saved(CLEAN.encode()) is read_saved(b"\x89PNG\x8d\x00\xd8") is None


def test_a_player_of_another_language_is_not_quoted_the_english_of_a_field_check(monkeypatch):
    damaged = (FIXTURES / "match-1.json").read_bytes().replace(b'"seat"', b'"chair"')
    with pytest.raises(FormatError, match="event"):
        import_match(damaged)
    monkeypatch.setattr("game.i18n._compiled", b"a catalogue")
    with pytest.raises(FormatError, match="or it is damaged"):
        import_match(damaged)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_zip_gives_its_files_and_any_other_file_itself():
    data = zipped({"2026/": "", "2026/a.mat": "one", "__MACOSX/2026/._a.mat": "x", ".DS_Store": "x", "Иван.sgf": "two"})
    assert [(each.name, each.read()) for each in files_in("all.zip", data)] == [
        ("2026/a.mat", b"one"),
        ("Иван.sgf", b"two"),
    ]
    assert [(each.name, each.read()) for each in files_in("a.mat", b"one")] == [("a.mat", b"one")]


def test_a_member_that_is_too_large_fails_alone():
    large, small = files_in("", zipped({"large": bytes(LARGEST_FILE + 1), "small": "fine"}))
    with pytest.raises(FormatError, match="5 MB"):
        large.read()
    assert small.read() == b"fine"


@pytest.mark.parametrize("size", [10, LARGEST_FILE])
def test_a_zip_in_a_zip_is_to_be_unpacked(size):
    [inner] = files_in("", zipped({"2025.zip": zipped({"a.mat": bytes(size)}, zipfile.ZIP_STORED)}))
    with pytest.raises(FormatError, match="unpack it"):
        inner.read()


def test_a_member_that_lies_about_its_size_is_not_inflated():
    size = 2 * LARGEST_FILE
    data = zipped({"bomb": bytes(size)}).replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(FormatError, match="damaged"):
        files_in("", data)[0].read()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({}), "empty"),
        (lambda: zipped({"a": CLEAN})[:-30], "cut off"),
        (lambda: zipped({"a": CLEAN}, zipfile.ZIP_BZIP2), "unusual"),
        (lambda: zipped(dict.fromkeys(map(str, range(MOST_MEMBERS + 1)), ""), zipfile.ZIP_STORED), "at most 5000"),
        (lambda: zipped({"a": bytes(7777)}).replace((7777).to_bytes(4, "little"), b"\0\0\0\x70"), "500 MB"),
    ],
)
def test_a_zip_that_cannot_be_read_gets_its_cause(make, cause):
    with pytest.raises(FormatError, match=cause):
        files_in("", make())[0].read()


def test_a_damaged_zip_gives_true_bytes_or_a_format_error():
    chance, whole = random.Random(1), zipped({"a.mat": "one" * 9, "b.mat": "two" * 9})
    for _ in range(2000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(4, len(data))] = chance.choice([0, 1, 255, chance.randrange(256)])
        with suppress(FormatError):
            assert {each.read() for each in files_in("", bytes(data))} <= {b"one" * 9, b"two" * 9, b""}
