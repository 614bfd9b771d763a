from itertools import combinations_with_replacement

import pytest

from game.ai.bearoff import HOMES, Bearoff, index_of
from game.cli.kernel import read_data
from game.rules import side
from tools.bearoff import solved


@pytest.fixture(scope="module")
def table():
    return Bearoff(read_data("bearoff.table"))


@pytest.mark.parametrize(("home", "rolls"), [({6: 1}, 27), ({5: 1, 2: 1}, 19), ({6: 2}, 4), ({2: 2}, 26), ({1: 4}, 6)])
def test_last_roll_chances_are_those_counted_by_hand(table, home, rolls):
    assert table.done_within(side(home))[0] == pytest.approx(rolls / 36, abs=3e-4)


def test_the_side_on_roll_wins_a_two_roll_race_but_for_a_double(table):
    assert table.win_after_moving(side({1: 4}), side({1: 4})) == pytest.approx(5 / 36, abs=5e-4)


def test_the_table_is_what_its_generator_computes(table):
    home = side({6: 1, 5: 2, 3: 1, 1: 2})
    mean, chances = solved(b"\0" + home[1:7])
    assert table.done_within(home)[:8] == pytest.approx(chances[1:9], abs=3e-4)
    assert table.mean_rolls(home) == pytest.approx(mean, abs=2e-3)


def test_every_home_has_a_place_of_its_own():
    homes = (bytes(map(points.count, range(7))) for points in combinations_with_replacement(range(7), 15))
    assert sorted(map(index_of, homes)) == list(range(HOMES))
