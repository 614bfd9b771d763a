"""The stakes net, against what the trainer itself made of the shipped weights."""

import json
from pathlib import Path

import pytest

from game.ai.stakes import stakes_of
from game.ai.stakes_net import describe
from game.cli.kernel import load_computer
from game.formats.xgid import read_xgid

ROWS = json.loads((Path(__file__).parent.parent / "fixtures/stakes-net.json").read_text("utf-8"))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["xgid"])
def test_the_player_values_a_position_as_the_trainer_does(row):
    now = read_xgid(row["xgid"]).situation
    stakes, node = stakes_of(now), load_computer().before_roll(now)
    assert describe(stakes) == pytest.approx(row["description"], abs=1e-4)
    assert node.chances.win == pytest.approx(sum(row["outcomes_of_the_waiting_side"][:3]), abs=0.001)
    assert stakes.equity(node.worth_of_rolling(stakes)) == pytest.approx(row["equity_of_rolling"], abs=0.003)
