import pytest

from game.ai.answers import Chances
from game.ai.stakes import match_equity, stakes_of
from game.rules import MONEY, VARIANTS, Cube, Owner, Terms
from game.rules.terms import LONGEST
from tests.ai.positions import START, situation

CUBE = Terms(7, cube=True, koks=True)


def chance(terms, mine, theirs, crawford_is_past=False):
    return (1 + match_equity(terms, mine, theirs, crawford_is_past)) / 2


def stakes(terms, mine=0, theirs=0, **rest):
    return stakes_of(situation(START, START, terms=terms, my_score=mine, their_score=theirs, **rest))


@pytest.mark.parametrize("terms", [Terms(7), CUBE])
def test_match_equity_is_zero_sum_and_rises_with_every_point(terms):
    for theirs in range(1, 8):
        row = [chance(terms, mine, theirs) for mine in range(1, 8)]
        assert row == sorted(set(row), reverse=True)
        assert row == pytest.approx([1 - chance(terms, theirs, mine) for mine in range(1, 8)])


def test_two_away_against_one_is_a_mars_or_two_wins():
    assert chance(Terms(3), 2, 1) == pytest.approx(0.14 + 0.36 / 2)


@pytest.mark.parametrize(
    ("mine", "theirs", "crawford_is_past", "published"),
    [
        (4, 2, False, 0.3313),
        (3, 2, False, 0.40053),
        (1, 3, False, 0.75076),
        (4, 1, True, 0.31002),
        (25, 24, False, 0.46914),
    ],
)
def test_the_standard_game_with_a_cube_has_the_kazaross_table(mine, theirs, crawford_is_past, published):
    assert chance(CUBE, mine, theirs, crawford_is_past) == pytest.approx(published)


@pytest.mark.parametrize(("mine", "theirs"), [(2, 3), (1, 3), (2, 4), (3, 7)])
def test_the_computed_table_is_near_the_published_one(mine, theirs):
    computed = chance(CUBE._replace(variant=VARIANTS["nackgammon"]), mine, theirs)
    assert 0 < abs(computed - chance(CUBE, mine, theirs)) < 0.015


def test_the_computed_table_carries_on_where_the_published_one_ends():
    assert chance(CUBE, 24, 20) > chance(CUBE, 25, 20) > chance(CUBE, 26, 20) > chance(CUBE, 25, 20) - 0.04


def test_under_the_jacoby_rule_a_mars_counts_only_once_the_cube_is_turned():
    centred = stakes(Terms(MONEY, cube=True, jacoby=True))
    assert (centred.played_out(Chances(1, mars=1)), centred.taken.played_out(Chances(1, mars=1))) == (1, 4)


def test_a_mars_is_worth_nothing_to_a_side_that_needs_one_point():
    leader = stakes(Terms(3), mine=2, theirs=1)
    assert leader.played_out(Chances(0.6, mars=0.3)) == leader.played_out(Chances(0.6))
    assert leader.played_out(Chances(0.6, lose_mars=0.1)) < leader.played_out(Chances(0.6))


def test_owning_the_cube_is_worth_something():
    money = Terms(MONEY, cube=True)
    worths = [stakes(money, cube=Cube(2, owner)).worth(Chances(0.5), 0.68) for owner in (Owner.MOVER, Owner.OTHER)]
    assert worths == pytest.approx([0.34, -0.34], abs=0.01)  # Janowski: the stake times a quarter of 0.68.


def test_the_longest_match_has_a_table():
    assert 0 < stakes(Terms(LONGEST, cube=True), mine=1).win < 0.2
