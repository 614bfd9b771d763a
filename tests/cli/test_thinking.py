import json
import re
from statistics import fmean

import pytest

from game.ai.duel import play_game
from game.cli import COMMANDS, main
from game.cli.duel import player
from game.cli.kernel import load_computer
from game.rules import MONEY, Terms

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:{turn}:{dice}:0:0:0:3:0"


def answers(capsys, *arguments):
    status = main(arguments)
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_best_answers_the_same_way_up_as_the_question(capsys):
    status, (bottom, top) = answers(capsys, "best", *(OPENING.format(turn=turn, dice=31) for turn in (1, -1)))
    assert (status, bottom["notation"], bottom["result"]) == (0, "8/5 6/5", "-b---BD-B---eE---c-e----B-")
    assert (top["result"], top["equity"]) == (bottom["result"][::-1].swapcase(), bottom["equity"])


def test_best_needs_dice_and_still_answers_the_other_lines(capsys):
    status, (bad, good) = answers(capsys, "best", *(OPENING.format(turn=1, dice=dice) for dice in ("00", "61")))
    assert (status, bad, good["notation"]) == (1, {"error": "the position has no dice to play"}, "13/7 8/7")


def test_cube_gives_both_sides_actions(capsys):
    last_roll = "XGID=-----A------------------a-:0:0:1:00:0:0:0:7:6"
    assert answers(capsys, "cube", last_roll) == (0, [{"double": True, "take": False}])


@pytest.mark.heavy
def test_a_duel_shows_that_expert_beats_beginner(capsys):
    assert main(["duel", "expert", "beginner", "--games", "12"]) == 0
    _, (points, interval) = re.findall(r"([-+]\S+) ± (\S+)", capsys.readouterr().out)
    assert float(points) > float(interval) > 0


@pytest.mark.heavy
def test_between_equals_luck_accounts_for_nearly_all_of_a_result():
    expert, luck = player("expert"), load_computer().luck
    games = [play_game(expert, expert, Terms(MONEY, koks=True), seed, luck) for seed in range(6)]
    assert fmean(abs(game.points - game.luck) for game in games) < 0.25 * fmean(abs(game.points) for game in games)


def test_paired_dice_cancel_all_luck_between_equals(capsys):
    main(["duel", "expert", "expert", "--games", "4"])
    assert "+0.000 ± 0.000" in capsys.readouterr().out


def test_a_bad_budget_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["best", "--budget", "lots"])
    assert "must be a whole number" in capsys.readouterr().err


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_command_explains_itself(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command, "--help"])
    text = capsys.readouterr().out
    assert stop.value.code == 0
    assert text.startswith(" ".join(["usage: sheshbesh-engine", *command]))
    assert "%%" not in text
