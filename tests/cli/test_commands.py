"""moves, start, replay, verify and review, as another program calls them."""

import doctest
import json
import os
import re
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from game.formats.ids import read_position
from game.formats.record import write_record
from game.rules import VARIANTS, Terms
from tests.playing import random_record

ROOT = Path(__file__).parent.parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
MANUAL = ROOT / "docs" / "cli.md"
LOVERS_LEAP = "XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:3:0"


def engine(*arguments, given=b"", stderr=True, **more):
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, cwd=ROOT, check=False, **more)
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr * stderr).decode()


def answers(*arguments, given=b"", status=0):
    code, output = engine(*arguments, given=given, stderr=False)
    assert code == status
    return [json.loads(line) for line in output.splitlines()]


def test_moves_lists_each_distinct_result():
    [answer] = answers("moves", LOVERS_LEAP)
    assert len(answer["plays"]) == 7
    assert {"notation": "24/13", "result": "-b----E-C---eF---c-e----A-"} in answer["plays"]


def test_a_result_is_the_same_way_up_as_the_question():
    [answer] = answers("moves", LOVERS_LEAP.replace(":1:65", ":-1:65"))
    assert {"notation": "24/13", "result": "-a----E-C---fE---c-e----B-"} in answer["plays"]


def test_a_plakoto_result_has_its_pins():
    [answer] = answers("moves", "--variant", "plakoto", "XGID=--a----------A------------:0:0:1:65:0:0:0:3:0")
    assert answer["plays"] == [{"notation": "13/2*", "result": "--A-----------------------", "pins": "2"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_gets_an_error_and_the_others_are_still_answered(encoding):
    lines = [LOVERS_LEAP, "nonsense", "", LOVERS_LEAP.replace(":65", ":00"), LOVERS_LEAP, ""]
    replies = answers("moves", given="\r\n".join(lines).encode(encoding), status=1)
    assert [next(iter(reply)) for reply in replies] == ["plays", "error", "error", "plays"]
    assert "no dice" in replies[2]["error"]


@pytest.mark.parametrize("junk", ["Позиция".encode("cp1251"), b"\x81\x8d\xff"])
def test_a_line_in_no_unicode_spoils_no_other(junk):
    given = junk + b"\n" + LOVERS_LEAP.encode()
    assert [next(iter(reply)) for reply in answers("moves", given=given, status=1)] == ["error", "plays"]


def test_a_match_id_line_gets_the_answer_for_the_position_id_before_it_which_is_answered_at_once():
    command = [sys.executable, "-m", "game", "moves"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        print(" GNU Backgammon  Position ID: 4HPwATDgc/ABMA", file=process.stdin, flush=True)
        assert "no dice" in process.stdout.readline()
        print("                 Match ID   : cImlAAAAAAAE", file=process.stdin, flush=True)
        assert "8/5 6/5" in process.stdout.readline()


def test_a_pending_double_is_answered_by_cube_and_has_no_play():
    pending = "XGID=-BBB-----------------ccc--:0:0:1:D:0:0:0:5:10"
    assert answers("cube", "--level", "expert", pending)[0]["take"] is False
    assert "a double is pending" in answers("moves", pending, status=1)[0]["error"]


def test_a_link_brings_its_game_along():
    [answer] = answers(
        "moves", "https://example.org/#position=------------o-----------O-:0:0:1:21:0:0:0:3:0&variant=fevga"
    )
    assert answer["plays"] == [{"notation": "24/21", "result": "------------o--------A--N-"}]


def test_the_computer_plays_within_a_gigabyte_of_address_space():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (1_024_000_000, 1_024_000_000))

    status, output = engine("best", "--level", "expert", LOVERS_LEAP, preexec_fn=limit)
    assert (status, json.loads(output)["notation"]) == (0, "24/13")


@pytest.mark.parametrize(("flags", "language"), [(["--encoding", "windows-1251"], "C"), ([], "ru_RU.UTF-8")])
def test_a_code_page_is_named_in_a_warning_and_its_letters_print_on_any_console(flags, language):
    env = os.environ | {"LC_ALL": language, "PYTHONIOENCODING": "cp1252"}
    status, output = engine("replay", FIXTURES / "inputs" / "windows-1251.mat", "--to", "mat", *flags, env=env)
    assert status == 0
    assert "Иван Петров : 0" in output
    assert "warning: the file is not in Unicode, so its letters were read as Windows-1251" in output


def test_start_prints_a_variants_layout():
    assert answers("start") == [{"xgid": LOVERS_LEAP.replace(":65", ":00")}]
    [drawn] = answers("start", "--variant", "randgammon-2", "--seed", "1")
    assert 1 not in read_position(drawn["xgid"], VARIANTS["randgammon-2"]).situation.position.mine


def test_replay_prints_each_games_winner_points_and_plays():
    games = [{"winner": 0, "points": 1, "plays": 4}, {"winner": 1, "points": 2, "plays": 6}]
    outline = [{"players": ["Zoë", "Bob"], "length": 5, "games": games}]
    assert answers("replay", FIXTURES / "club-night.mat") == outline
    _, converted = engine("replay", FIXTURES / "club-night.mat", "--to", "sgf", stderr=False)
    assert answers("replay", "-", given=converted.encode()) == outline


def test_a_file_that_cannot_be_read_gets_one_line_and_status_1(tmp_path):
    missing = tmp_path / "missing.mat"
    assert engine("replay", missing) == (1, f"error: cannot read {missing}: No such file or directory\n")
    assert engine("replay", "-", given=b"3 point match\nGame 1\n1) 31: 8/5")[1].startswith("error: line 3: ")


def test_verify_passes_a_fair_computer_match_and_names_the_first_bad_roll():
    saved = json.loads((FIXTURES / "match-1.json").read_text())
    status, output = engine("verify", FIXTURES / "match-1.json")
    assert status == 0
    assert "follow from the committed seeds" in output
    saved["events"].insert(1, {"type": "opening-thrown", "roll": [4, 4]})
    status, output = engine("verify", "-", given=json.dumps(saved).encode())
    assert status == 1
    assert "game 1, roll 1 is 4-4" in output


def test_verify_takes_a_friend_tables_log():
    status, output = engine("verify", FIXTURES / "friend-log-1.json")
    assert status == 0
    assert "follow from their shares" in output


def test_the_manuals_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert len(CONSOLE_EXAMPLES) == MANUAL.read_text("utf-8").count("\n$ ") > 0
    assert failed == 0


def test_review_prints_each_sides_figures_and_the_marked_decisions():
    [review] = answers("review", FIXTURES / "club-night.mat", "--budget", 0)
    assert [player["name"] for player in review["players"]] == ["Zoë", "Bob"]
    assert all(
        player["pr"] == pytest.approx(500 * player["loss"] / player["decisions"], abs=0.02)
        for player in review["players"]
    )
    double = next(error for error in review["errors"] if error["played"] == "double")
    assert (double["game"], double["player"], double["best"], double["mark"]) == (2, 1, "no double", "blunder")
    assert double["reasons"]


def test_a_rollout_gives_the_same_intervals_for_a_seed_on_any_number_of_cores():
    flags = ["--play", "24/13", "--play", "13/2", "--turns", 2, "--trials", 8, "--seed", 5]
    [alone], [shared] = (answers("rollout", LOVERS_LEAP, *flags, "--cores", cores) for cores in (1, 2))
    assert alone == shared
    best = alone["plays"][0]
    assert (best["notation"], alone["trials"]) == ("24/13", 8)
    assert best["interval"][0] < best["equity"] < best["interval"][1]


def test_a_rollout_of_the_cube_gives_its_three_equities():
    [answer] = answers("rollout", "XGID=-BBB-----------------ccc--:0:0:1:00:0:0:0:0:10", "--cores", 1, "--trials", 4)
    assert (answer["double"], answer["take"], answer["double_pass"]) == (True, False, 1)
    assert answer["double_take"]["equity"] > 1.5


CONSOLE_EXAMPLES = re.findall(r"^\$ python -m game (.*)\n((?:[^$`].*\n)*)", MANUAL.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), CONSOLE_EXAMPLES, ids=[each[0].split()[0] for each in CONSOLE_EXAMPLES])
def test_the_manuals_commands_print_what_it_shows(command, shown):
    status, output = engine(*shlex.split(command))
    assert status == 0
    assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


def test_replay_and_review_print_a_line_for_each_match():
    path, names = FIXTURES / "inputs" / "several-matches.sgf", ["Boris", "Ada", "Dimos"]
    assert [match["players"][1] for match in answers("replay", path)] == names
    assert [match["players"][1]["name"] for match in answers("review", path, "--budget", 0)] == names


def test_cube_takes_a_limit_of_0_for_no_limit():
    assert answers("cube", "XGID=-BBB-----------------ccc--:0:0:1:00:0:0:0:5:0") == [{"double": True, "take": False}]


@pytest.mark.heavy
def test_a_review_and_a_duel_are_the_same_on_any_number_of_cores():
    match = write_record(random_record(Terms(3), seed=1, commands=130)).encode()
    for command in (["review", "-", "--budget", 0], ["duel", "--games", 16, "--variant", "hypergammon"]):
        alone, shared = (engine(*command, "--cores", cores, given=match) for cores in (1, 2))
        assert alone == shared
        assert alone[0] == 0
