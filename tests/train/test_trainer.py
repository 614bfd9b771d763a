"""Runs where the `train` extra is installed: `.venv-train/bin/python -m pytest --noconftest tests/train`."""

import pytest

pytest.importorskip("numba", reason="needs the train extra")

import numpy as np

from game.ai.boards import board_of
from game.ai.evaluator import chances_of
from game.ai.features import features
from game.rules import ROLLS, Terms, legal_plays
from tests.ai.positions import random_game, terms_of
from tools.train.encoding import rows_of
from tools.train.games import GAMES, POINTS_WON
from tools.train.moves import all_plays


def boards_of(positions):
    return np.array([list(board_of(position)) for position in positions], np.uint8)


@pytest.mark.parametrize("variant", ["standard", "snake", "hypergammon", "plakoto"])
def test_the_compiled_generator_finds_exactly_the_rule_books_plays(variant):
    terms = terms_of(variant)
    positions = [now.position for seed in range(2) for now in random_game(seed, terms)]
    plays, starts = np.empty((1_000_000, 52), np.uint8), np.empty(21 * len(positions) + 1, np.int64)
    all_plays(boards_of(positions), terms.variant.pins, plays, starts)
    for index, (position, roll) in enumerate((position, roll) for position in positions for roll in ROLLS):
        wanted = [play.result for play in legal_plays(position, roll, terms.variant)] or [position]
        assert sorted(map(bytes, plays[starts[index] : starts[index + 1]])) == sorted(map(board_of, wanted))


def test_the_trainer_and_the_player_see_the_same_features():
    positions = [now.position for name in ("standard", "plakoto") for now in random_game(1, terms_of(name))]
    rows = rows_of(boards_of(positions))
    assert list(map(bytes, rows)) == [b + bytes(features(b[:26], b[26:])) for b in map(board_of, positions)]


@pytest.mark.parametrize("name", GAMES)
def test_games_end_as_the_rule_book_says(name):
    terms = Terms(giveaway=True) if name == "giveaway" else terms_of(name)._replace(koks=name == "standard")
    for seed in range(10):
        for now in list(random_game(seed, terms))[-3:]:
            for play in legal_plays(now.position, now.roll, terms.variant):
                ending = now.ending(play.result)
                points = (2 * chances_of(ending).win - 1) * terms.value(ending.how) if ending else 0
                assert GAMES[name].endings(boards_of([play.result]))[0] @ POINTS_WON == points
