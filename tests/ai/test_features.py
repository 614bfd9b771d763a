import pytest

from game.ai.boards import board_of
from game.ai.features import confinement, features, shots, survey
from game.ai.one_way import one_way_features
from game.ai.plakoto import next_roll, plakoto_features, stock
from game.ai.weights import PINNED, Weights
from game.cli.kernel import read_data
from game.rules import side
from tests.ai.positions import random_game, terms_of


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3), (20, 1)])
def test_shots_on_an_open_board_are_those_that_players_learn(distance, rolls):
    assert shots(1 << 24, 0, 1 << 24 - distance, 0)[0] == rolls


def test_closed_points_stop_a_combination():
    assert shots(1 << 24, 0, 1 << 13, 1 << 18 | 1 << 19)[0] == 0


def test_two_on_the_bar_hit_only_with_a_single_die_or_a_double():
    assert shots(0, 2, 1 << 19, 0)[0] == 11 + 2  # Any six, 2-2 and 3-3.


def test_a_full_prime_stops_every_roll():
    stopped, _, _, prime = confinement(0b111111 << 17, 23)
    assert (stopped, prime) == (36, 6 * 8)


def pinned_on(point, counts):
    return side(counts)[:point] + bytes([PINNED]) + side(counts)[point + 1 :]


def test_the_last_checker_on_a_pin_is_not_in_hand():
    their_pinned = survey(pinned_on(15, {24: 14})).pinned
    alone, guarded = (stock(side({10: count, 2: 15 - count}), their_pinned) for count in (1, 2))
    assert (alone.pinning, alone.one) == (1 << 10, 1 << 2)
    assert (guarded.one, guarded.two) == (1 << 10 | 1 << 2, 1 << 2)


def test_a_shot_that_would_let_a_pin_go_is_told_from_a_free_one():
    own, enemy = side({10: 1, 1: 14}), pinned_on(15, {21: 1, 24: 13})
    facts = next_roll(stock(own, survey(enemy).pinned), survey(own), 1 << 4, 0, 24)
    by_any, by_loose = facts[-48:-24], facts[-24:]
    assert (by_any[4 - 1], by_loose[4 - 1]) == (16, 0)


def test_only_empty_points_that_the_enemy_has_yet_to_pass_are_worth_taking():
    facts = one_way_features(side({15: 15}), side({2: 15}))  # Their 2-point is my 14, and their 1-point my 13.
    assert facts[34:58] == [11 if point == 13 else 0 for point in range(1, 25)]


@pytest.mark.parametrize(
    ("name", "features_of"),
    [
        *((name, features) for name in ("standard", "longgammon", "snake", "hypergammon")),
        ("plakoto", plakoto_features),
        ("long-nardy", one_way_features),
        ("fevga", one_way_features),
    ],
)
def test_the_features_are_bytes_and_fill_the_nets_row(name, features_of):
    terms = terms_of(name)
    row_size = Weights.from_bytes(read_data(f"{terms.net}.net")).row_size
    for board in (board_of(now.position) for seed in range(5) for now in random_game(seed, terms)):
        assert len(board + bytes(features_of(board[:26], board[26:]))) == row_size
