"""Reading .mat files as programs and people write them."""

import random
import re
import tracemalloc
from pathlib import Path

import pytest

from game.coach import decisions
from game.formats.errors import FormatError
from game.formats.files import import_match, read_match
from game.formats.match_files.limits import LARGEST_FILE
from game.formats.notation import notation
from game.rules import BAR, How
from game.table import GameEnded, Misplayed, Moved, Phase

CLEAN = (Path(__file__).parent.parent / "fixtures" / "club-night.mat").read_text(encoding="utf-8")
CLOSED_OUT = "; Set Pos=-----N------c------bbbbbbA/0"  # The left side is on the bar against a closed board.


def read(text):
    return read_match(text.encode())


def game(*rows, length=5):
    return read(
        "\n".join([f" {length} point match", " Game 1", " Ann : 0                         Bob : 0", *rows])
    ).match


def plays(match):
    return [notation(event.steps) for event in match.events if isinstance(event, Moved)]


def test_a_clean_file_gives_its_players_plays_and_results():
    match, players, *_ = read(CLEAN)
    assert players == ("Zoë", "Bob")  # The score line is trusted, and the tags are not.
    assert plays(match)[:5] == ["13/7 8/7", "13/9(2) 8/4(2)", "24/23 13/11", "6/1* 6/2*", ""]
    results = [event for event in match.events if isinstance(event, GameEnded)]
    assert results == [GameEnded(0, 1, How.PASSED), GameEnded(1, 2, How.RESIGNED)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_every_usual_encoding_reads_the_same(encoding):
    assert read_match(CLEAN.encode(encoding)) == read(CLEAN)


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "a title": lambda text: "Club night: our 7 point match final, for money\n\n" + text,
    "a footer": lambda text: text + "\nExported on 12/05 at 21:30. Thanks for playing!\n",
    "a final score": lambda text: text + " Bob wins the game and leads 2-1\n",
    "no stars": lambda text: text.replace("*", ""),
    "25 for bar": lambda text: text.replace("bar/", "25/"),
    "other case": lambda text: text.replace("bar", "Bar").replace("Game", "GAME").replace("Wins", "wins"),
    "low die first": lambda text: re.sub(r"\b([1-6])([1-6]):", r"\2\1:", text),
    "steps spelt out": lambda text: text.replace("8/4(2)", "8/4 8/4").replace("24/14", "24/18 18/14"),
    "cannot move": lambda text: text.replace("66:\n", "66: Cannot Move\n"),
    "drifting columns": lambda text: re.sub(r"(?<=\S) {3,}", "  ", text),
    "wide columns": lambda text: re.sub(r" {8,}", lambda gap: gap[0] * 2, text),
    "tabs": lambda text: re.sub(r" {8,}", lambda gap: "\t" * (len(gap[0]) // 8), text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "passes": lambda text: text.replace("Drops", "Passes").replace("=>", "==>"),
    "a numbered result": lambda text: text.replace("      Wins 1 point", "  5)  Wins 1 point\n  6)"),
    "both cells numbered": lambda text: re.sub(r"(?m)^( +([0-9])\) .*?) {4}(?=[1-6]{2}:)", r"\1 \2) ", text),
    "dots for the empty first turn": lambda text: re.sub(r"1\) {5}", "1) ... ", text),
    "a terminal's colours": lambda text: re.sub(r"(?m)^ +2\).*", "\x1b[32m\\g<0>\x1b[0m", text),
    "a named winner": lambda text: re.sub(" +Wins 2", " Bob wins 2", text),
    "a refused resignation": lambda text: text.replace("  3) 33", "      Resigns                     Rejects\n  3) 33"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_reads_the_same_whatever_its_writers_habits(habit):
    def story(record):
        return record.players, record.match.state, plays(record.match)

    assert HABITS[habit](CLEAN) != CLEAN
    assert story(read(HABITS[habit](CLEAN))) == story(read(CLEAN))


@pytest.mark.parametrize(
    "ending",
    [
        ["                                  Wins 1 point"],
        ["  2)  Resigns                     Wins 1 point"],
        ["  2)  Losses 1 point              Wins 1 point"],
        ["  2) 53: ????                     Wins 1 point"],
        ["  2) 53:", "                                  Wins 1 point"],
        ["  2)                              Resigned Game", "                                  Wins 1 points"],
        ["  2)  Resigns normal win          Accepts"],
        ["  2)  Forfeits"],
        ["  2)  wants to resign             Wins 1 point"],
    ],
)
def test_a_resignation_has_many_spellings(ending):
    match = game("  1) 31: 8/5 6/5                 42: 8/4 6/4", *ending)
    assert (match.state.result, len(plays(match))) == (GameEnded(1, 1, How.RESIGNED), 2)


@pytest.mark.parametrize(
    "ending", [["      Wins 1 point and the match"], ["  2)  Resigned Match", "      Wins 1 point"]]
)
def test_a_win_of_the_match_short_of_its_length_is_a_forfeit(ending):
    state = game("  1) 31: 8/5 6/5", *ending).state
    assert (state.winner, state.score) == (0, (1, 0))


def test_a_forfeit_that_is_written_as_all_the_points_pays_what_a_game_can_and_wins_the_match():
    state = game("  1) 31: 8/5 6/5", "      Wins 5 points").state
    assert (state.winner, state.score) == (0, (3, 0))


def test_an_unfinished_game_has_no_result():
    state = game("  1) 31: 8/5 6/5                 42:").state
    assert (state.phase, state.turn, state.result) == (Phase.MOVE, 1, None)


def test_a_money_session_is_a_match_to_0_and_may_have_a_beaver():
    rows = ["  1) 31: 8/5 6/5                  Doubles => 2", "  2)  Beavers => 4                Takes"]
    state = game(*rows, "  3)                             42: 8/4 6/4", length=0).state
    assert (state.terms.length, state.cube_value, state.cube_owner, state.turn) == (0, 4, 0, 0)


def test_players_may_change_columns_between_games():
    text = CLEAN[: CLEAN.index(" Game 2")] + " Game 2\n Bob : 0       Zoë : 1\n  1) 31: 8/5 6/5\n      Wins 2 points"
    assert read(text).match.state.score == (1, 2)


def test_an_illegal_play_stands_as_it_was_written():
    match = game("  1) 31: 8/4 6/4                 42: 8/4 6/4")
    assert isinstance(match.events[2], Misplayed)
    assert (match.state.position.mine[4], match.state.position.theirs[4]) == (2, 2)


@pytest.mark.parametrize(
    "board",
    [
        "0;-2;0;0;2;0;4;0;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0",
        "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;0;-2;0;0;2;0",
    ],
)
def test_an_illegal_play_may_be_given_as_a_board_from_either_side(board):
    match = game(f"  1) 31: Illegal play (5;0;0;0;1;Takes (2);Bob;0;0;0;1;0;{board};0;0;)  42: 8/4 6/4")
    assert match.state == game("  1) 31: 8/4 6/4                 42: 8/4 6/4").state


@pytest.mark.parametrize(("reply", "hit"), [("31: bar/22 6/5", True), ("31: 8/5 6/5", False)])
def test_the_reply_shows_whether_a_merged_play_hit_on_its_way(reply, hit):
    match = game("  1) 62: 24/18 13/11             63: 13/4", f"  2) {reply}")
    assert plays(match)[1] == ("13/7*/4" if hit else "13/4")


@pytest.mark.parametrize("cell", ["", "Cannot Move", "00:"])
def test_the_turns_of_a_side_that_is_shut_out_may_have_no_roll(cell):
    match = game(CLOSED_OUT, "  1)                             21: 13/10", f"  2) {cell:27} 21: 13/10")
    assert (plays(match), match.state.position.mine[BAR]) == (["13/10", "13/10"], 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (" 5 point match", "", 7, "5 point match"),
        (" 5 point match", " 500 point match", 5, "at most 99 points"),
        (" Zoë : 0                         Bob : 0\n", "", 8, "Name : 0"),
        (" Game 1\n", "", 8, "before the first “Game”"),
        ('Site "A kitchen table"', 'Variation "Acey-Deucey"', 1, "Acey-Deucey"),
        ("                                  Wins 2", "Wins 2" + " " * 500, 21, "at most 500 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_gets_its_line_and_the_cause(old, new, line, cause):
    with pytest.raises(FormatError, match=cause) as error:
        read(CLEAN.replace(old, new))
    assert error.value.line == line


def results(record):
    return [event[:2] for event in record.match.events if isinstance(event, GameEnded)]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause", "kept"),
    [
        ("13/7 8/7", "13/7 9/8", 9, "from 9, where there is none", 0),
        ("13/7 8/7", "13/7 13/12", 9, "lands on 12, which the other side holds", 0),
        ("13/7 8/7", "13/7 28/27", 9, "no point 28", 0),
        ("13/7 8/7", "13/7 8/", 9, "cannot read the play", 0),
        ("61: 13/7 8/7", "71: 13/7 8/7", 9, "cannot read '71:", 0),
        ("61: 13/7 8/7", "61: ????", 9, "play of 61 is missing", 0),
        ("Doubles => 2                Drops", "Takes", 12, "no double to take", 5),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_game_keeps_its_sound_plays_and_its_result_and_spoils_no_other(old, new, line, cause, kept):
    record, [warning, _unfinished], *_ = import_match(CLEAN.replace(old, new).encode())
    assert re.match(f"line {line}: .*{cause}", warning)
    assert results(record) == results(read(CLEAN))
    whole = plays(read(CLEAN).match)
    assert plays(record.match)[:kept] == whole[:kept]
    assert plays(record.match)[kept:] == whole[-6:]


def test_a_result_keeps_the_doubles_that_damage_left_out():
    rows = [
        "  1) 31: 8/5 6/5                 42: 9/5 9/7",
        "  2)  Doubles => 2                Takes",
        "      Wins 4 points",
    ]
    assert game(*rows).state.score == (4, 0)


def test_a_file_with_nothing_sound_in_it_is_refused_with_its_first_fault():
    with pytest.raises(FormatError, match=r"line 4: .*from 9, where there is none"):
        game("  1) 31: 9/6 6/5                 42: 8/4 6/4")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (CLEAN[: CLEAN.index(" 6/5")], "line 17: the file ends in the middle of a play"),
        (CLEAN[: CLEAN.index("  4)  Takes")], "line 19: the game has no result.*cut off"),
        (CLEAN[: CLEAN.index(" Game 2")], "line 13: the match has no winner.*cut off"),
        (CLEAN[: CLEAN.index(" Zoë : 1")], "line 15: the game has no line with its players"),
        (CLEAN.replace("13/7 8/7", "13/7 8/6"), "line 9: the play is illegal"),
        (CLEAN.replace(" 5 point match", " 1 point match"), "line 15: the match is over, so the game is left out"),
        (CLEAN.replace("Wins 1 point", "Wins 1 point               64: 5/0 5/1"), "line 13: the game is already over"),
        (re.sub(r"(?m)^ +", "", CLEAN), "line 15: .*does not show by whom"),
    ],
    ids=["in a play", "in a game", "between games", "in a heading", "illegal", "too long", "junk", "no columns"],
)
def test_a_lesser_fault_is_a_warning_with_its_line(text, warning):
    imported = import_match(text.encode())
    assert results(imported.record)[0] == (0, 1)
    assert any(re.match(warning, each) for each in imported.warnings), imported.warnings


def test_a_whole_match_has_no_warning():
    assert import_match(CLEAN.replace("Wins 2 points", "Wins 6 points").encode()).warnings == ()


AT_MATCH_POINT = " 5 point match\n Game 1\n Ann : 4          Bob : 2\n  1) 31: 8/5 6/5                 "


@pytest.mark.parametrize(
    ("text", "crawford"),
    [
        (AT_MATCH_POINT + "42: 8/4 6/4", True),
        (AT_MATCH_POINT + "Doubles => 2\n  2) Takes", False),
        ('; [Crawford "Off"]\n' + AT_MATCH_POINT, False),
        (AT_MATCH_POINT.replace("Game 1", "Game 4 (post-Crawford)"), False),
    ],
)
def test_a_file_may_start_after_the_crawford_game(text, crawford):
    match = read(text).match
    assert match.state.crawford == crawford
    assert any(decision.yes for decision in decisions(match)) == ("Doubles" in text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b"\x89PNG\r\n", "not a match file"),
        (random.Random(1).randbytes(100_001), "not a match file"),
        (b"%PDF" + b"x" * 5000, "not a match file"),
        (b"x" * (LARGEST_FILE + 1), "5 MB"),
        (CLEAN.encode() + b"x\n" * 60_000, "lines"),
        (CLEAN.encode() + b"  1) 66: 24/18 24/18 13/7 13/7    66: 24/18 24/18 13/7 13/7\n" * 40_000, "20000 turns"),
        (CLEAN.encode() + b" Game 3\n Zoe : 1   Bob : 2\n 1) 31: 9/5\n" * 200, "more than 100 faults"),
    ],
    ids=["empty", "picture", "noise", "one long line", "huge", "long", "endless", "all damage"],
)
def test_what_is_no_match_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(data)


def test_endless_plays_take_up_no_memory():
    data = (
        CLEAN[: CLEAN.index("  4)  Takes")].encode() + (b"  1) 11: " + b"/".join([b"1", b"2"] * 120) + b"(4)\n") * 1_000
    )
    tracemalloc.start()
    try:
        read_match(data)
        assert tracemalloc.get_traced_memory()[1] < 10 * len(data)
    finally:
        tracemalloc.stop()
