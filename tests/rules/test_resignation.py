"""What giving up costs."""

from game.rules import VARIANTS, Cube, Owner, Roll, Situation, Terms, resignation_cost
from tests.playing import START, layout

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
