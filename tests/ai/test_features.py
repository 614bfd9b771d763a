import pytest

from game.ai.features import FEATURE_COUNT, confinement, features, shots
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


@pytest.mark.parametrize("variant", ["standard", "longgammon", "snake", "hypergammon"])
def test_every_feature_fits_a_byte(variant):
    for now in random_game(1, terms_of(variant)):
        assert len(bytes(features(now.position.mine, now.position.theirs))) == FEATURE_COUNT
