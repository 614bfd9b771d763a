"""What giving up costs."""

import random
from collections import Counter

import pytest

from game.formats.xgid import read_xgid
from game.rules import MONEY, ROLLS, VARIANTS, Cube, Owner, Roll, Situation, Terms, resignation, resignation_cost
from tests.playing import START, layout
from tests.rules import released_resignation

KOKS = Terms(7, koks=True)


def cost(mine, theirs, on_roll=True, terms=KOKS, **rest):
    situation = Situation(layout(mine, theirs), terms=terms, **rest)
    return resignation_cost(situation if on_roll else situation.flipped(), on_roll=on_roll)


def test_resigning_costs_one_after_bearing_off_a_checker():
    assert cost({24: 1, 6: 13}, {6: 15}) == 1


def test_resigning_in_contact_costs_two_or_three_where_a_koks_counts():
    assert resignation_cost(Situation(START)) == 2
    assert resignation_cost(Situation(START, terms=KOKS)) == 3


def test_the_cube_multiplies_a_resignation():
    assert resignation_cost(Situation(START, terms=Terms(7, cube=True), cube=Cube(4, Owner.OTHER))) == 8


def test_resigning_a_game_of_always_one_point_costs_one():
    assert resignation_cost(Situation(START, terms=Terms(giveaway=True))) == 1
    assert resignation_cost(Situation(START, terms=Terms(7, VARIANTS["sudden-death"]))) == 1


def test_resigning_a_race_costs_one_if_the_worst_dice_get_a_checker_off_in_time():
    home = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}
    assert cost(home, {1: 4}) == 1
    assert cost(home, {1: 4}, on_roll=False) == 2
    assert cost(home, {1: 5}, on_roll=False) == 1


def test_the_worst_dice_are_not_always_the_smallest():
    assert cost({6: 13, 2: 1, 1: 1}, {1: 4}) == 2  # 5-4 misses.


def test_one_roll_can_miss_for_seven_turns():
    assert cost({6: 15}, {7: 14}) == 2  # The winner needs seven turns, and 5-4 plays 6/1 6/2 in each.
    assert cost({6: 15}, {7: 15}) == 1


def test_a_roll_already_made_counts_as_it_fell():
    assert cost({6: 13, 2: 1, 1: 1}, {1: 4}, roll=Roll(6, 3)) == 1
    winner_has_rolled = Situation(layout({1: 4}, {1: 15}), Roll(2, 1), KOKS)
    assert resignation_cost(winner_has_rolled, on_roll=False) == 1


def test_a_koks_is_charged_only_while_it_is_still_possible():
    assert cost({21: 1, 6: 14}, {1: 4}) == 2
    assert cost({22: 1, 6: 14}, {1: 4}) == 3


def test_with_draws_the_second_player_has_one_more_turn_to_save_the_mars():
    assert cost({1: 15}, {1: 4}, on_roll=False, terms=Terms(draws=True), started=False) == 1
    assert cost({1: 15}, {1: 4}, on_roll=False, terms=Terms(draws=True), started=True) == 2


def test_under_the_jacoby_rule_resigning_costs_one_until_the_cube_is_turned():
    terms = Terms(MONEY, cube=True, koks=True, jacoby=True)
    assert resignation_cost(Situation(START, terms=terms)) == 1
    assert resignation_cost(Situation(START, terms=terms, cube=Cube(2, Owner.MOVER))) == 6


@pytest.mark.parametrize("variant", ["long-nardy", "fevga"])
def test_resigning_a_one_way_game_costs_two_until_a_checker_is_off(variant):
    terms = Terms(7, VARIANTS[variant])
    assert cost({1: 15}, {12: 15}, terms=terms) == 2
    assert cost({1: 14}, {12: 15}, terms=terms) == 1


def close_race(chance, most_outside):
    """A race in which the loser has about as many turns as it needs."""
    rear = chance.choice([6, 7, 8, 9, 11, 14, 19, 20, 22])
    outside = [chance.randint(7, rear) for _ in range(chance.randint(0, most_outside) if rear > 6 else 0)]
    home = chance.choices(chance.sample([1, 2, 3, 4, 5, 6], chance.randint(1, 5)) + [6] * 3, k=15 - len(outside))
    goal = 18 if max(outside, default=0) > 18 else 6
    turns = sum(max(point - goal, 0) for point in outside) // 3 + chance.randint(0, 3 if goal == 6 else 0)
    furthest = min(24 - max(outside + home), 12)
    winner = [chance.randint(1, furthest) for _ in range(min(15, 1 + turns * (4 if furthest < 7 else 3)))]
    roll = chance.choice([None, chance.choice(ROLLS)])
    terms = KOKS._replace(draws=chance.random() < 0.2)
    situation = Situation(layout(Counter(outside + home), Counter(winner)), terms=terms, started=chance.random() < 0.5)
    on_roll = chance.random() < 0.6
    return (situation if on_roll else situation.flipped())._replace(roll=roll), on_roll


def test_a_resignation_costs_what_the_first_release_works_out():
    chance, costs = random.Random(1), Counter()
    for _ in range(300):
        situation, on_roll = close_race(chance, most_outside=2)
        released = released_resignation.resignation_cost(situation, on_roll=on_roll)
        assert resignation_cost(situation, on_roll=on_roll) == released, situation
        costs[released] += 1
    assert min(costs[1], costs[2], costs[3]) > 2


@pytest.mark.parametrize("board", ["---A--DEE-----a-bfae------", "----BA-DDDebbaa-aa--a-a---"])
def test_the_races_that_took_seconds_need_no_search(board, monkeypatch):
    monkeypatch.setattr(resignation, "moved", None)
    assert resignation_cost(read_xgid(f"XGID={board}:0:0:1:00:0:0:0:7:0").situation) == 1
