"""The games that the README's claim rests on."""

import pytest

from tools.bench.cube_games import play_pair
from tools.bench.rivals import Ours


def test_equal_players_come_out_level_in_every_pair():
    assert play_pair(Ours("expert"), Ours("expert"), seed=1) == pytest.approx((0, 0))


def test_with_the_luck_out_a_few_games_show_who_is_worse():
    assert all(play_pair(Ours("expert"), Ours("beginner"), seed)[1] > 0 for seed in range(3))
