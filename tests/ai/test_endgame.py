from functools import cache

import pytest

from game.ai.stakes import stakes_of
from game.cli.kernel import load_computer
from game.rules import MONEY, ROLLS, Cube, Owner, Terms, legal_plays
from tests.ai.positions import situation

MONEY_CUBE, MATCH = Terms(MONEY, cube=True, koks=True), Terms(7, cube=True, koks=True)


@cache
def rolling(position, stakes):
    """By brute force and the rule book."""
    results = ([play.result for play in legal_plays(position, roll)] for roll in ROLLS)
    bests = (max(-before_rolling(result.flipped(), stakes.flipped) for result in each) for each in results)
    return sum(roll.ways / 36 * best for roll, best in zip(ROLLS, bests, strict=True))


def before_rolling(position, stakes):
    if not position.their_pips:
        return stakes.loss
    no_double = rolling(position, stakes)
    return max(no_double, min(rolling(position, stakes.taken), stakes.win)) if stakes.can_double else no_double


@pytest.mark.parametrize(
    "now",
    [
        situation({4: 1, 2: 2}, {5: 1, 1: 2}, terms=MONEY_CUBE),
        situation({2: 2, 1: 3}, {2: 1, 1: 4}, terms=MONEY_CUBE, cube=Cube(2, Owner.MOVER)),
        situation({4: 1, 2: 2}, {5: 1, 1: 2}, terms=MATCH, my_score=5, their_score=1),
        situation({6: 1, 3: 1}, {4: 2}, terms=MATCH, my_score=2, their_score=4, cube=Cube(2, Owner.MOVER)),
    ],
)
def test_a_short_bear_off_gets_the_equities_of_brute_force(now):
    stakes = stakes_of(now)
    wanted = [stakes.equity(rolling(now.position, each)) for each in (stakes, stakes.taken)]
    assert load_computer().judge_cube(now)[:2] == pytest.approx(wanted, abs=1e-3)


def test_its_plays_get_them_too():
    now = situation({5: 1, 4: 1, 2: 1}, {5: 1, 1: 2}, (2, 1), MONEY_CUBE)
    for each in load_computer().rank_plays(now):
        wanted = -before_rolling(each.play.result.flipped(), stakes_of(now).flipped)
        assert each.equity == pytest.approx(wanted, abs=1e-3)


def test_it_finds_a_slower_play_that_suits_the_cube():
    now = situation({4: 2, 3: 2, 2: 1}, {3: 1, 1: 4}, terms=MONEY_CUBE)
    assert load_computer().judge_cube(now)[:2] == pytest.approx((0.4438, 0.4345), abs=1e-3)


def test_five_checkers_a_side_on_the_six_point_are_solved_without_a_search():
    computer = load_computer()
    before = computer.positions
    equities = computer.judge_cube(situation({6: 5}, {6: 5}, terms=MONEY_CUBE))
    assert (equities.no_double, equities.take) == pytest.approx((0.521, 0.519), abs=0.005)
    assert computer.positions == before
