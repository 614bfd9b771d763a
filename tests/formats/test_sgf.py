"""Reading .sgf files."""

import pytest

from game.formats.errors import FormatError
from game.formats.files import import_match, read_match
from game.formats.record import Comment, write_record
from game.formats.sgf import write_sgf
from game.rules import BAR, How, Roll
from game.table import GameEnded, Phase

ROOT = "(;FF[4]GM[6]MI[length:5][game:0][ws:1][bs:0]PW[Ann]PB[Bob]RU[Crawford]"
CLEAN = ROOT + "RE[B+2R]\n;W[31hefe]\n;B[double]\n;W[take]\n;B[64aggk])\n"


def read(text):
    return read_match(text.encode())


def test_a_game_gives_its_players_score_plays_and_result():
    match, players, *_ = read(CLEAN)
    assert players == ("Ann", "Bob")
    assert (match.state.position.mine[5], match.state.position.theirs[14], match.state.cube_owner) == (2, 1, 0)
    assert (match.state.result, match.state.score) == (GameEnded(1, 2, How.RESIGNED), (1, 2))


@pytest.mark.parametrize(
    "text",
    [
        "Last night (our final)\n" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("hefe]", "hefe]A[0][hefe E ver 3 0.55]C[a \\] and a (;B[21\\]) in a remark]LU[0.1]"),
        CLEAN.replace(";B[64aggk])", "(;B[64aggk])(;B[64lrlp];W[21mkkj]))"),
        CLEAN.replace("aggk", "ak"),
        CLEAN.replace("B+2R", "B+Resign"),
        CLEAN.replace("PW[", "PlayerWhite ["),
    ],
    ids=["title", "crlf", "analysis", "variations", "merged", "resign", "long names"],
)
def test_what_else_a_file_holds_changes_nothing(text):
    assert read(text)._replace(comments=()) == read(CLEAN)


@pytest.mark.parametrize(("written", "winner"), [("1-0", 0), ("0-1", 1), ("0:2", 1), ("White", 0), ("Bob won", None)])
def test_the_winner_is_read_however_it_is_written(written, winner):
    result = read(CLEAN.replace("B+2R", written)).match.state.result
    assert (result and result.winner) == winner


def test_an_empty_turn_in_the_middle_of_a_game_passes():
    match = read(ROOT + ";W[31hefe];B[];W[42hdfd])").match
    assert (match.state.position.mine[4], match.state.turn) == (2, 1)


def test_comments_stay_with_what_they_are_about_and_come_back():
    text = CLEAN.replace("RE[", "EV[Spring: final]GC[A grudge match]RE[").replace("take]", "take]C[Brave \\]\nvery 🙂]")
    record = read(text.replace("hefe]", "hefe];C[Of course]"))
    about = [(record.match.events[event].type, words) for event, words in record.comments]
    assert about == [("game-started", "A grudge match"), ("moved", "Of course"), ("took", "Brave ]\nvery 🙂")]
    assert record.title == "Spring: final"
    assert read(write_sgf(record)) == read(write_record(record)) == record


def test_a_comment_on_not_doubling_is_written_with_the_play():
    record = read(CLEAN)
    roll = next(place for place, event in enumerate(record.match.events) if event.type == "rolled")
    assert "B[64aggk]C[Wait]" in write_sgf(record._replace(comments=(Comment(roll, "Wait"),)))


def test_a_game_may_start_from_a_position_that_was_set_up():
    state = read(ROOT + ";PL[B]DI[52];CP[b];CV[2];PL[B]AE[a:y]AW[f][y]AB[s][a])").match.state
    assert (state.phase, state.turn, state.roll, state.cube_value, state.cube_owner) == (
        Phase.MOVE,
        1,
        Roll(5, 2),
        2,
        1,
    )
    assert (state.position.mine[BAR], state.position.theirs[24], state.position.theirs[6]) == (1, 1, 1)


def test_dice_with_no_side_named_are_whites():
    state = read(ROOT + ";DI[33])").match.state
    assert (state.turn, state.roll) == (0, Roll(3, 3))


def test_a_game_whose_cube_was_edited_is_read_but_not_exported():
    record = read(ROOT + ";W[31hefe];CV[4];B[64aggk])")
    assert record.match.state.cube_value == 4
    with pytest.raises(FormatError, match="changed by hand"):
        write_sgf(record)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLEAN.replace("GM[6]", "GM[1]"), 1, "another game"),
        (CLEAN.replace("length:5", "length:five"), 1, "MI"),
        (ROOT[:30], 1, "ends in the middle"),
        (ROOT + "C" + "[]" * 600_000, 1, "at most"),
        (CLEAN + ";W[21mkkj])", 6, "outside any game"),
        (ROOT + "(;C[]" * 600, 1, "nested at most"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_file_that_cannot_be_read_gets_its_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as error:
        read(text)
    assert error.value.line == line


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLEAN.replace("31hefe", "31hef"), 2, "cannot read the play"),
        (CLEAN.replace("31hefe", "31iffe"), 2, "where there is none"),
        (CLEAN.replace("B[double]", "W[double]"), 3, "not your turn"),
        (CLEAN.replace("aggk])", "aggk]"), 5, "ends in the middle"),
        (CLEAN.replace("aggk])", "ag"), 5, "ends in the middle"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_damaged_game_keeps_its_result_and_gets_a_warning(text, line, cause):
    record, warnings, *_ = import_match(text.encode())
    assert warnings[0].startswith(f"line {line}: ")
    assert cause in warnings[0]
    assert record.match.state.score == (1, 2)


@pytest.mark.parametrize(("rules", "crawford"), [("Crawford", False), ("Crawford:CrawfordGame", True)])
def test_the_rules_say_whether_the_first_game_is_the_crawford_game(rules, crawford):
    text = ROOT.replace("ws:1", "ws:4").replace("Crawford", rules) + ";W[31hefe])"
    assert read(text).match.state.crawford == crawford


def test_the_code_page_that_the_file_names_comes_before_the_languages():
    data = CLEAN.replace("PW[Ann]", "CA[windows-1254]PW[Ayşe]").encode("cp1254")
    record, warnings, *_ = import_match(data, language="ru")
    assert record.players[0] == "Ayşe"
    assert "Windows-1254" in warnings[0]
