from random import Random

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from game.ai.boards import board_of
from game.ai.evaluator import chances_of
from game.ai.features import features
from game.ai.net import PlainNet
from game.ai.one_way import one_way_features
from game.ai.plakoto import plakoto_features
from game.ai.weights import Weights
from game.rules import ROLLS, Terms, legal_plays
from tests.ai.positions import random_game, terms_of, varied_positions
from tools.train.games import GAMES, POINTS_WON, SHIPPED
from tools.train.model import Model
from tools.train.moves import all_plays
from tools.train.run import Run, slope
from tools.train.scout import SCOUT_SIZES
from tools.train.selfplay import SelfPlay, chances_from
from tools.train.sparse import sparse_product


def boards_of(positions):
    return np.array([list(board_of(position)) for position in positions], np.uint8)


@pytest.mark.parametrize("name", ["standard", "snake", "plakoto", "long-nardy", "fevga"])
def test_the_compiled_generator_finds_exactly_the_rule_books_plays(name):
    variant, positions = terms_of(name).variant, varied_positions(name)
    plays, starts = np.empty((1_000_000, 52), np.uint8), np.empty(21 * len(positions) + 1, np.int64)
    all_plays(boards_of(positions), GAMES[variant.net].rules, plays, starts)
    for index, (position, roll) in enumerate((position, roll) for position in positions for roll in ROLLS):
        wanted = [play.result for play in legal_plays(position, roll, variant)] or [position]
        assert set(map(bytes, plays[starts[index] : starts[index + 1]])) == set(map(board_of, wanted))


@pytest.mark.parametrize(
    ("name", "features_of"), [("standard", features), ("plakoto", plakoto_features), ("fevga", one_way_features)]
)
def test_the_trainer_and_the_player_see_the_same_features(name, features_of):
    positions = [now.position for now in random_game(1, terms_of(name))]
    wanted = [board + bytes(features_of(board[:26], board[26:])) for board in map(board_of, positions)]
    assert list(map(bytes, GAMES[name].rows_of(boards_of(positions)))) == wanted


@pytest.mark.parametrize("name", GAMES)
def test_games_end_as_the_rule_book_says(name):
    terms = Terms(giveaway=True) if name == "giveaway" else terms_of(name)._replace(koks=name == "standard")
    for seed in range(5):
        for now in list(random_game(seed, terms))[-3:]:
            for play in legal_plays(now.position, now.roll, terms.variant):
                ending = now.ending(play.result)
                points = (2 * chances_of(ending).win - 1) * terms.value(ending.how) if ending else 0
                assert GAMES[name].endings(boards_of([play.result]))[0] @ POINTS_WON == points


@pytest.mark.parametrize("name", GAMES)
def test_every_game_starts_with_as_many_checkers_on_either_side(name):
    rng = Random(1)
    assert all(board[:26].sum() == board[26:].sum() for board in (GAMES[name].start(rng) for _ in range(200)))


@pytest.mark.parametrize("share", [0, 0.15, 1])
def test_the_sparse_product_is_the_plain_one(share):
    rng = np.random.default_rng(1)
    sparse = (rng.normal(size=(9, 47)) * (rng.random((9, 47)) < share)).astype(np.float32)
    matrix = rng.normal(size=(47, 21)).astype(np.float32)
    assert sparse_product(sparse, matrix) == pytest.approx(sparse @ matrix, abs=1e-4)


def test_the_slope_is_the_gradient_of_the_loss():
    rng, rows, are_rivals = np.random.default_rng(1), np.zeros((4, 84), np.uint8), np.array([True, False])
    logits, labels = rng.normal(size=(4, 6)), rng.dirichlet(np.ones(6), 4)
    logits[1], labels[1] = 0.98 * logits[0], 0.98 * labels[0] + 0.02 * labels[1]  # Close rivals.

    def loss(logits):
        chances = chances_from(logits, rows)
        errors = (chances - labels) @ POINTS_WON
        gap, true_gap = (chances[0] - chances[1]) @ POINTS_WON, (labels[0] - labels[1]) @ POINTS_WON
        order = 0.015 * np.log(np.cosh(gap / 0.015)) - gap * np.tanh(true_gap / 0.015)
        return (-(labels * np.log(chances)).sum() + (errors**2).sum() + 5 * (gap - true_gap) ** 2 + order) / 4

    nudges = 1e-6 * np.eye(24).reshape(24, 4, 6)
    measured = [(loss(logits + nudge) - loss(logits - nudge)) / 2e-6 for nudge in nudges]
    assert slope(logits, rows, labels, are_rivals).ravel() == pytest.approx(measured, abs=1e-5)


def test_rivals_are_two_plays_from_one_board():
    net, scout = (Model.read(SHIPPED / f"long-nardy.{kind}") for kind in ("net", "scout"))
    played = SelfPlay(GAMES["long-nardy"], net, scout, np.random.default_rng(1)).round(0)
    one, other = played.rows[played.are_rivals].transpose(1, 0, 2)
    assert len(one) > len(played.rows) / 2
    assert (one[:, 26:52] == other[:, 26:52]).all()
    assert (one[:, :26] != other[:, :26]).any(axis=1).all()


def test_games_branch_off_where_lookahead_has_surprised_the_net():
    net, scout = (Model.read(SHIPPED / f"hypergammon.{kind}") for kind in ("net", "scout"))
    games = SelfPlay(GAMES["hypergammon"], net, scout, np.random.default_rng(1))
    before = boards_of([now.position for now in random_game(1)][10:12])
    games._restart_where_over(np.zeros((256, 6)), np.ones(256, bool), before, np.array([0, 0.1]))
    calm, surprising = ((games._boards == board).all(axis=1).mean() for board in before)
    assert (calm, surprising) == (0, pytest.approx(0.6, abs=0.1))


@pytest.mark.parametrize("name", GAMES)
def test_the_recipe_builds_the_shape_that_ships(name):
    assert Weights.from_bytes((SHIPPED / f"{name}.net").read_bytes()).sizes == GAMES[name].sizes


def test_a_tiny_net_learns_who_is_winning_and_goes_on_from_its_checkpoint(tmp_path):
    game, rng = GAMES["hypergammon"]._replace(hidden=(32,)), np.random.default_rng(1)
    run = Run(Model.fresh(game.sizes, rng), Model.fresh(SCOUT_SIZES, rng), is_fresh=True)
    games = SelfPlay(game, run.net, run.scout, rng)
    with threadpool_limits(1):
        for _ in range(8):
            played = games.round(run.newness)
            run.learn(played, 1e-2, rng)
    run.save(tmp_path / "run.checkpoint")
    Run.load(tmp_path / "run.checkpoint").net.write(tmp_path / "tiny.net")

    shipped = Model.read(SHIPPED / "hypergammon.net")
    rows = played.rows[:, 0]
    learnt, known = (chances_from(net.answer(rows), rows) @ POINTS_WON for net in (run.net, shipped))
    assert np.corrcoef(learnt, known)[0, 1] > 0.8
    as_played = PlainNet(Weights.from_bytes((tmp_path / "tiny.net").read_bytes())).answer(bytes(rows[0]))
    assert as_played == pytest.approx(run.net.answer(rows[:1])[0].tolist(), abs=0.02)
