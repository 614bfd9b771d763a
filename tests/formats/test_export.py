"""Our .mat and .sgf files: read back by us and by GNU Backgammon, and damaged at random."""

import random
import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.dice import SeededDice
from game.formats.errors import FormatError
from game.formats.files import read_match
from game.formats.gnu_id import write_gnu_id
from game.formats.ids import read_position
from game.formats.links.match import match_address
from game.formats.mat import write_mat
from game.formats.match_files.conventions import can_export, suffixes_for
from game.formats.record import Comment, Record, write_record
from game.formats.sgf import write_sgf
from game.formats.xgid import write_xgid
from game.rules import BAR, VARIANTS, Cube, Owner, Roll, Situation, Terms
from game.table import Double, GameEnded, Match, Moved, OpeningThrown, Pass, Phase, Rolled, SetUp, Take
from tests.playing import OFFERED, START, layout, play, random_command, random_record, set_up

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
WRITERS = {"mat": write_mat, "sgf": write_sgf}
LOADING = {"mat": "import mat", "sgf": "load match"}
EXPORTABLE = [terms for terms in OFFERED if can_export(terms)]
CUBE = Terms(5, cube=True, koks=True)
MISPLAYS = b""" 0 point match
 Game 1
 Ann : 0                         Bob : 0
  1) 31: 8/4 6/4                 42: 8/4 6/4
  2) 65: 24/13                   21: 13/7
  3)  Doubles => 2                Beavers => 4
  4) 31: 8/5 6/5                 42: 13/9 13/11
"""

both_formats = pytest.mark.parametrize("suffix", WRITERS)
needs_gnubg = pytest.mark.skipif(not GNUBG, reason="needs Debian's gnubg")


def story(match):
    """All that the formats hold: not opening ties, the order of two dice, or which die bore a checker off."""
    told = []
    for event in match.events:
        if isinstance(event, Moved):
            told.append((event.seat, [(step.start, step.end, step.hit) for step in event.steps]))
        elif isinstance(event, Rolled):
            told.append((event.seat, str(event.roll)))
        elif not (isinstance(event, OpeningThrown) and event.roll.is_double):
            told.append(event)
    return match.terms, told


def from_position(seat):
    position = layout({BAR: 1, 13: 5, 6: 5, 8: 4}, {24: 2, 13: 6, 6: 7})
    situation = Situation(position, Roll(2, 2), CUBE, Cube(2, Owner.MOVER), 1, 2)
    return Record(play(Match.new(CUBE).do(SetUp(situation, seat)), "bar/21 13/11(2)"), ("Ann", "Bob"))


@both_formats
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(EXPORTABLE), st.integers(), st.integers(1, 600), st.sampled_from([0, 0.02]))
def test_export_then_import_gives_the_same_match(suffix, terms, seed, commands, resigning):
    record = random_record(terms, seed, commands, resigning)
    again = read_match(WRITERS[suffix](record).encode())
    assert (again.players, story(again.match)) == (record.players, story(record.match))


@both_formats
@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_from_a_position_comes_back(suffix, seat):
    record = from_position(seat)
    again = read_match(WRITERS[suffix](record).encode())
    assert again.match.state._replace(starter=0) == record.match.state._replace(starter=0)


@both_formats
@pytest.mark.parametrize("crawford", [False, True])
def test_a_match_that_starts_at_match_point_comes_back(suffix, crawford):
    match = Match.new(CUBE).do(SetUp(Situation(START, Roll(3, 1), CUBE, Cube(), 4, 2, crawford), 0))
    assert read_match(WRITERS[suffix](Record(match)).encode()).match.state.crawford == crawford


@both_formats
@pytest.mark.parametrize("rule", ["jacoby", "beavers"])
def test_the_rules_of_money_play_come_back(suffix, rule):
    terms = CUBE._replace(length=0, **{rule: True})
    record = Record(play(set_up(layout({1: 1}, {6: 15}), Roll(2, 1), terms=terms), "1/off"))
    again = read_match(WRITERS[suffix](record).encode()).match
    assert (again.terms, again.state.score) == (terms, (1 if terms.jacoby else 2, 0))


@both_formats
def test_illegal_plays_and_beavers_come_back(suffix):
    record = read_match(MISPLAYS)
    assert read_match(WRITERS[suffix](record).encode()) == record


@both_formats
@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*':;#"[]\\()\n\r\0 1é\ud800\u2028', "Game 2", "31:", "(;B[", "1 point match"])).map(
        "".join
    )
)
def test_no_name_breaks_a_file(suffix, name):
    record = random_record(CUBE, seed=1, commands=10, players=(name, name))
    assert story(read_match(WRITERS[suffix](record).encode()).match) == story(record.match)


@pytest.mark.parametrize("name", ["Zoë 👩\u200d🔬", "علی\u200cرضا"])
def test_a_name_keeps_the_unseen_joiners_that_spell_it(name):
    record = random_record(CUBE, seed=1, commands=10, players=(name, "Bob"))
    assert read_match(write_mat(record).encode()).players == (name, "Bob")


@both_formats
@pytest.mark.parametrize(
    "terms",
    [
        *(Terms(3, VARIANTS[name]) for name in ("plakoto", "long-nardy", "fevga")),
        Terms(5, open_afresh=True, winner_starts=True),
        Terms(5, open_afresh=True, winner_starts=True, tavli=True),
    ],
)
def test_a_game_that_other_programs_do_not_know_is_saved_only_as_our_own(suffix, terms):
    record = random_record(terms, seed=1, commands=60, resigning=0.05)
    with pytest.raises(FormatError, match="cannot hold"):
        WRITERS[suffix](record)
    assert read_match(write_record(record).encode()) == record.public()


def test_a_turned_cube_in_the_middle_is_not_given_an_owner():
    record = Record(set_up(START, terms=CUBE, cube=Cube(2)))
    assert read_match(write_sgf(record).encode()).match.state.situation.cube == Cube(2)
    with pytest.raises(FormatError, match="cube in the middle"):
        write_mat(record)


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        place, source = chance.randrange(len(data)), chance.randrange(len(data))
        pieces = [b"", chance.randbytes(1), b"%d" % chance.randrange(30), data[source : source + chance.randrange(40)]]
        data[place : place + chance.choice([0, 1, 1, 8, 40])] = chance.choice(pieces)
    return bytes(data)


@pytest.mark.parametrize("rounds", [50, pytest.param(500, marks=pytest.mark.heavy)])
@pytest.mark.parametrize("write", [write_mat, write_sgf, write_record])
def test_a_damaged_file_is_a_sound_match_or_a_format_error(write, rounds):
    chance = random.Random(1)
    records = [random_record(CUBE, 3, 30, resigning=0.1), from_position(1), read_match(MISPLAYS)]
    for data in [write(record).encode() for record in records] * rounds:
        try:
            match = read_match(damaged(data, chance)).match
        except FormatError:
            continue
        assert Match.from_json(match.to_json()) == match


@pytest.mark.parametrize("write", [write_xgid, write_gnu_id])
def test_a_damaged_id_is_a_sound_position_or_a_format_error(write):
    chance, data = random.Random(1), write(from_position(0).match.state.situation).encode()
    for _ in range(3000):
        with suppress(FormatError):
            situation = read_position((damaged(data * 2, chance)).decode("latin-1")).situation
            assert read_position(write_xgid(situation)).situation.position == situation.position


def gnubg(folder, *commands):
    script = "\n".join(["set confirm new off", "set confirm save off", "set automatic game off", *commands, ""])
    run = subprocess.run(
        [GNUBG, "-t", "-q", "-r"], input=script, cwd=folder, env={"HOME": str(folder), "LANG": "C.UTF-8"},
        capture_output=True, encoding="utf-8", errors="replace", timeout=120, check=True,
    )  # fmt: skip
    assert not re.search(r"(?i)warning|invalid|illegal|unrecogni|error|not a valid|unknown", run.stdout + run.stderr)
    return run.stdout


def results_and_boards(match):
    """Without a game's last board, since a .mat file may keep the last play from other programs."""
    boards = [state.apply(event).position for state, event in match.history() if isinstance(event, Moved)]
    scores = [game[0][1].score for game in match.games()]
    return scores, match.state.winner, [board for board in boards if board.my_pips and board.their_pips]


@needs_gnubg
@both_formats
def test_gnu_backgammon_imports_our_files_without_complaint_and_has_the_same_match(suffix, tmp_path):
    records = [
        random_record(CUBE, seed=1, players=('Zoë "Z" [x]: 1,5', "#Bob\\")),
        random_record(CUBE._replace(length=7), seed=2, resigning=0.01),
        random_record(Terms(3), seed=3),
        random_record(Terms(3), seed=4, commands=31),
        *(
            random_record(Terms(1, VARIANTS[name]), seed=5)
            for name in ("nackgammon", "hypergammon", "snake", "shootout")
        ),
        from_position(0),
        from_position(1),
        read_match(MISPLAYS),
    ]
    commands = []
    for number, record in enumerate(records):
        (tmp_path / f"{number}.{suffix}").write_text(WRITERS[suffix](record), encoding="utf-8")
        commands += [f"{LOADING[suffix]} {number}.{suffix}", f"save match {number}.out"]
    gnubg(tmp_path, *commands)
    for number, record in enumerate(records):
        theirs = read_match((tmp_path / f"{number}.out").read_bytes())
        assert results_and_boards(theirs.match) == results_and_boards(record.match), number


def with_many_doubles(terms, seed):
    """Short games, which end in every way and with either side's pass."""
    chance, dice, match = random.Random(seed), SeededDice(str(seed)), Match.new(terms)
    while match.state.phase != Phase.MATCH_OVER:
        state = match.state
        if state.may_double and chance.random() < 0.2:
            match = match.do(Double(state.turn)).do(chance.choice([Take, Pass, Pass])(1 - state.turn))
        else:
            dice = SeededDice(str(chance.random())) if state.phase == Phase.GAME_OVER else dice
            match = match.do(random_command(state, dice, chance, 0.01))
    return Record(match, ("Ann", "Bob"))


@needs_gnubg
def test_gnu_backgammon_has_every_game_and_the_winner_in_the_format_that_is_offered_first(tmp_path):
    records = [with_many_doubles(CUBE, seed) for seed in range(40)]
    records += [with_many_doubles(CUBE._replace(variant=VARIANTS["snake"]), seed) for seed in range(8)]
    records += [random_record(Terms(3), seed=6, resigning=0.02)]
    commands = []
    for number, record in enumerate(records):
        suffix = suffixes_for(record.match)[0][1:]
        (tmp_path / f"{number}.{suffix}").write_text(WRITERS[suffix](record), encoding="utf-8")
        commands += [f"{LOADING[suffix]} {number}.{suffix}", f"save match {number}.out"]
    gnubg(tmp_path, *commands)
    for number, record in enumerate(records):
        theirs = read_match((tmp_path / f"{number}.out").read_bytes()).match
        results = [[end[:2] for end in each.events if isinstance(end, GameEnded)] for each in (theirs, record.match)]
        assert results[0] == results[1], number
        assert set(results_and_boards(theirs)[2]) >= set(results_and_boards(record.match)[2])  # It adds forced plays.
        assert theirs.terms.cube == record.match.terms.cube


@needs_gnubg
def test_gnu_backgammon_keeps_our_comments(tmp_path):
    record = random_record(CUBE, seed=1, commands=6)
    record = record._replace(comments=(Comment(len(record.match.events) - 1, "Так: [sic]\nagain"),), title="Final")
    (tmp_path / "ours.sgf").write_text(write_sgf(record), encoding="utf-8")
    gnubg(tmp_path, "load match ours.sgf", "save match theirs.sgf")
    theirs = read_match((tmp_path / "theirs.sgf").read_bytes())
    assert ([each.text for each in theirs.comments], theirs.title) == (["Так: [sic]\nagain"], "Final")


@needs_gnubg
def test_we_read_gnu_backgammons_snowie_text_fibs_board_and_saved_position(tmp_path):
    history = random_record(CUBE._replace(length=7), seed=2).match.history()
    situations = [state.situation for state, event in history if isinstance(event, Moved | Rolled)][::41]
    situations = [each._replace(roll=each.roll and Roll(each.roll.high, each.roll.low)) for each in situations]
    assert len({each.cube.owner for each in situations}) == 3
    commands = ["set player 0 human", "set automatic roll off", "set output rawboard on"]
    for number, situation in enumerate(situations):
        commands += [f"set gnubgid {write_gnu_id(situation)}", f"export position snowietxt {number}.txt"]
        commands += [f"save position {number}.sgf", "show board", "show pipcount"]
    boards = re.findall(r"(board:.*)\n.*pip counts", gnubg(tmp_path, *commands))
    for number, (situation, board) in enumerate(zip(situations, boards, strict=True)):
        for text in (board, *((tmp_path / f"{number}.{suffix}").read_text() for suffix in ("txt", "sgf"))):
            assert write_xgid(read_position(text).situation) == write_xgid(situation), text


@needs_gnubg
def test_gnu_backgammon_and_we_agree_on_ids(tmp_path):
    history = random_record(CUBE, seed=2).match.history()
    situations = [state.situation for state, event in history if isinstance(event, Moved) and event.steps][::10]
    assert any(situation.position.mine[BAR] for situation in situations)
    shown = gnubg(tmp_path, *(f"set xgid {write_xgid(situation)}" for situation in situations))
    ids = {":".join(pair) for pair in re.findall(r"Position ID: (\S+)\s+Match ID +: (\S+)", shown)}
    assert ids >= set(map(write_gnu_id, situations))


@needs_gnubg
@pytest.mark.parametrize("jacoby", [False, True])
def test_gnu_backgammon_and_we_agree_on_jacoby_and_a_pending_double(jacoby, tmp_path):
    situation = Situation(layout({6: 5, 5: 3}, {6: 9}), None, CUBE._replace(length=0, jacoby=jacoby))
    shown = gnubg(tmp_path, "set player 0 human", f"set xgid {write_xgid(situation)}", "double", "show board")
    diagram = read_position(shown[shown.rindex("Position ID") :])
    assert (diagram.situation, diagram.doubled) == (situation, True)


@pytest.mark.parametrize("write", [write_mat, write_sgf, write_record, lambda record: "#" + match_address(record)])
def test_the_date_of_a_match_goes_out_and_comes_back(write):
    record = random_record(CUBE, seed=1, commands=6)
    dates = [read_match(write(record._replace(date=date)).encode()).date for date in ("2024-10-24", "")]
    assert dates == ["2024-10-24", ""]
