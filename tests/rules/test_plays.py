"""The standard game's moves, rule by rule."""

import random

import pytest

from game.rules import BAR, OFF, ROLLS, VARIANTS, IllegalStepError, Refusal, Roll, Step, Terms, Turn, legal_plays
from game.table import Moved
from tests.playing import START, layout, notations, random_record


def test_each_side_starts_with_fifteen_checkers_and_167_pips():
    assert (sum(START.mine), START.my_pips, START.their_pips) == (15, 167, 167)


def test_a_checker_on_the_bar_counts_25_pips():
    assert layout({BAR: 1, 3: 1}).my_pips == 28


def test_the_opening_rolls_have_the_known_numbers_of_plays():
    counts = {str(roll): len(legal_plays(START, roll)) for roll in ROLLS}
    assert counts == {
        "11": 42, "21": 15, "22": 75, "31": 16, "32": 17, "33": 73, "41": 14, "42": 18, "43": 17, "44": 52, "51": 8,
        "52": 8, "53": 9, "54": 9, "55": 4, "61": 10, "62": 14, "63": 14, "64": 14, "65": 7, "66": 11,
    }  # fmt: skip


def test_a_double_gives_four_steps():
    assert notations(layout({24: 1}), (3, 3)) == {"24/12"}


def test_a_step_may_not_end_on_two_enemy_checkers():
    assert notations(layout({13: 1, 20: 1}, closed={6, 7, 12}), (6, 1)) == {"20/13"}


def test_each_die_is_a_step_of_its_own_so_an_open_sum_is_not_enough():
    assert notations(layout({24: 1}, closed={18, 19}), (6, 5)) == set()


def test_only_the_higher_die_is_played_when_either_fits_but_not_both():
    position = layout({24: 1}, closed={13})
    assert notations(position, (6, 5)) == {"24/18"}
    assert Turn.begin(position, Roll(6, 5)).refusal(24, 5) == Refusal.HIGHER_DIE


def test_the_lower_die_is_played_when_only_it_fits():
    assert notations(layout({24: 1}, closed={18, 13}), (6, 5)) == {"24/19"}


def test_dice_are_judged_as_a_turn_and_not_one_at_a_time():
    position = layout({24: 1, 5: 1}, closed={18})
    assert notations(position, (6, 1)) == {"24/17"}
    assert Turn.begin(position, Roll(6, 1)).refusal(5, 1) == Refusal.BOTH_DICE


def test_the_second_die_is_not_dropped_after_a_forced_first():
    turn = Turn.begin(layout({BAR: 1, 13: 1}, closed={19}), Roll(6, 2))
    assert turn.next_steps() == [Step(BAR, 23, 2)]
    entered = turn.then(Step(BAR, 23, 2))
    assert not entered.is_complete
    assert entered.next_steps() == [Step(23, 17, 6), Step(13, 7, 6)]


def test_a_double_is_played_as_far_as_it_goes():
    assert notations(layout({24: 1}, closed={12}), (4, 4)) == {"24/16"}


def test_a_step_onto_a_lone_checker_sends_it_to_the_bar():
    turn = Turn.begin(layout({13: 1}, blots={7}), Roll(6, 1)).then(Step(13, 7, 6))
    assert turn.steps[0].hit
    assert (turn.position.theirs[BAR], turn.position.theirs[18]) == (1, 0)


def test_hitting_on_the_way_is_another_play_than_going_round():
    assert notations(layout({13: 1}, blots={7}), (6, 1)) == {"13/7*/6", "13/6"}


def test_a_side_with_a_checker_on_the_bar_moves_nothing_else():
    position = layout({BAR: 2, 13: 2}, closed={19})
    assert notations(position, (6, 2)) == {"bar/23"}
    assert Turn.begin(position, Roll(6, 2)).refusal(13, 6) == Refusal.ENTER_FIRST


def test_with_no_legal_step_the_turn_passes():
    position = layout({BAR: 1}, closed={19, 20})
    assert legal_plays(position, Roll(6, 5)) == []
    assert Turn.begin(position, Roll(6, 5)).is_complete


def test_bearing_off_needs_all_checkers_at_home():
    assert Turn.begin(layout({7: 1, 3: 1}), Roll(3, 1)).refusal(3, 3) == Refusal.NOT_ALL_HOME
    assert "7/6 3/off" in notations(layout({7: 1, 3: 1}), (3, 1))


def test_a_high_die_bears_off_from_the_highest_point():
    assert notations(layout({4: 1, 2: 2}), (6, 5)) == {"4/off 2/off"}


def test_a_die_whose_point_is_empty_does_not_bear_off_while_a_higher_checker_remains():
    position = layout({6: 2, 2: 2})
    assert notations(position, (5, 4)) == {"6/1 6/2"}
    assert Turn.begin(position, Roll(5, 4)).refusal(2, 4) == Refusal.HIGHER_CHECKER


def test_moving_inside_home_stays_allowed():
    assert "6/4 6/5" in notations(layout({6: 2, 2: 2, 1: 2}), (2, 1))


def test_the_last_checker_ends_the_turn_without_waiting_for_the_unused_die():
    turn = Turn.begin(layout({4: 1}), Roll(6, 1))
    assert turn.next_steps() == [Step(4, OFF, 6), Step(4, 3, 1)]
    assert turn.then(Step(4, OFF, 6)).is_complete


def test_the_last_checker_may_go_off_with_the_lower_die():
    assert Turn.begin(layout({1: 1}), Roll(6, 2)).refusal(1, 2) is None


def test_the_last_checker_may_hit_on_its_way_off_or_not():
    assert notations(layout({4: 1}, blots={3}), (6, 1)) == {"4/off", "4/3*/off"}


@pytest.mark.parametrize(
    ("step", "refusal"),
    [
        (Step(24, 20, 4), Refusal.NO_SUCH_DIE),
        (Step(23, 18, 5), Refusal.NO_CHECKER),
        (Step(24, 19, 5), Refusal.BLOCKED),
    ],
)
def test_a_refused_step_names_its_reason(step, refusal):
    with pytest.raises(IllegalStepError) as error:
        Turn.begin(START, Roll(5, 2)).then(step)
    assert error.value.refusal == refusal


def results_step_by_step(turn):
    if turn.is_complete:
        return {turn.position} if turn.steps else set()
    assert turn.next_steps()
    return set().union(*(results_step_by_step(turn.then(step)) for step in turn.next_steps()))


@pytest.mark.parametrize("variant", ["standard", "caucasian", "plakoto", "snake"])
def test_building_a_turn_step_by_step_reaches_exactly_the_legal_plays(variant):
    history = random_record(Terms(3, VARIANTS[variant]), seed=1).match.history()
    turns = [state.begin_turn() for state, event in history if isinstance(event, Moved)]
    for turn in random.Random(1).sample(turns, 80):
        plays = legal_plays(turn.before, turn.roll, turn.variant)
        assert {play.result for play in plays} == results_step_by_step(turn)
        assert all(turn.then(*play.steps).position == play.result for play in plays)
