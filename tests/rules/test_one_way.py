"""Long nardy and Fevga, rule by rule and in random games."""

import random

import pytest

from game.rules import (
    BAR,
    OFF,
    VARIANTS,
    GameError,
    How,
    IllegalStepError,
    Position,
    Refusal,
    Roll,
    Situation,
    Step,
    Terms,
    Turn,
    legal_plays,
    side,
)
from game.table import GameEnded, Moved
from tests.playing import notations, play, set_up

NARDY, FEVGA = VARIANTS["long-nardy"], VARIANTS["fevga"]
HEAD = {24: 15}


def board(mine, theirs=HEAD):
    """Each side in its own numbering."""
    return Position(side(mine), side(theirs)).checked(NARDY.track)


def row(highest, lowest):
    return dict.fromkeys(range(lowest, highest + 1), 1)


def test_the_heads_are_in_opposite_corners_and_their_home_is_my_18_to_13():
    assert (NARDY.opposite(24), NARDY.opposite(12)) == (12, 24)
    assert [FEVGA.opposite(point) for point in range(6, 0, -1)] == [18, 17, 16, 15, 14, 13]


@pytest.mark.parametrize("variant", [NARDY, FEVGA])
def test_one_checker_holds_a_point(variant):
    turn = Turn.begin(board({24: 14, 10: 1}, {24: 14, 19: 1}), Roll(3, 1), variant)
    assert turn.refusal(10, 3) == Refusal.BLOCKED


def test_contact_lasts_until_both_sides_are_in_their_second_half():
    assert NARDY.in_contact(board({6: 15}, {13: 15}))
    assert not NARDY.in_contact(board({12: 15}, {12: 15}))


def test_a_one_way_game_has_no_bar_and_no_shared_point():
    for position, cause in [
        (Position(side({BAR: 1}), side(HEAD)), "no bar"),
        (Position(side({12: 1}), side(HEAD)), "both"),
    ]:
        with pytest.raises(GameError, match=cause):
            Situation(position, terms=Terms(3, FEVGA)).checked()


def test_a_side_that_never_left_its_head_loses_a_mars_and_no_koks():
    assert play(set_up(board({1: 1}), (2, 1), Terms(7, NARDY)), "1/off").state.result == GameEnded(0, 2, How.MARS)


def test_in_long_nardy_one_checker_a_turn_leaves_the_head():
    assert notations(board(HEAD), (6, 5), NARDY) == {"24/13"}
    assert notations(board(HEAD), (5, 5), NARDY) == {"24/4"}
    assert Turn.begin(board(HEAD), Roll(6, 3), NARDY).then(Step(24, 18, 6)).refusal(24, 3) == Refusal.HEAD


@pytest.mark.parametrize(("die", "plays"), [(6, {"24/18(2)"}), (4, {"24/16(2)"}), (3, {"24/18(2)", "24/21 24/15"})])
def test_three_doubles_let_two_leave_a_full_head(die, plays):
    assert {frozenset(play.split()) for play in notations(board(HEAD), (die, die), NARDY)} == {
        frozenset(play.split()) for play in plays
    }


def test_those_doubles_allow_only_one_once_a_checker_has_left():
    assert notations(board({24: 14, 1: 1}), (6, 6), NARDY) == {"24/18"}


def test_no_step_makes_six_in_a_row_ahead_of_all_their_checkers_even_in_passing():
    mine = {24: 9, 13: 1} | row(10, 6)
    turn = Turn.begin(board(mine), Roll(2, 2), NARDY)
    assert turn.refusal(13, 2) == Refusal.BLOCK
    for theirs in ({24: 14, 17: 1}, {24: 14}):  # One is beyond the row, or borne off.
        assert Turn.begin(board(mine, theirs), Roll(2, 2), NARDY).refusal(13, 2) is None


def test_a_row_is_counted_along_their_path():
    theirs = {20: 15}
    across_its_end = board({24: 9, 17: 1} | row(15, 11), theirs)
    assert Turn.begin(across_its_end, Roll(1, 1), NARDY).refusal(17, 1) is None
    round_my_head = board({24: 10, 23: 1, 22: 1, 4: 1, 2: 1, 1: 1}, theirs)
    assert Turn.begin(round_my_head, Roll(1, 1), NARDY).refusal(4, 1) == Refusal.BLOCK


def test_in_fevga_no_second_checker_leaves_until_the_first_has_passed_their_head():
    turn = Turn.begin(board({24: 14, 14: 1}), Roll(3, 1), FEVGA)
    assert turn.refusal(24, 1) == Refusal.FIRST_CHECKER
    assert turn.then(Step(14, 13, 1)).refusal(24, 3) == Refusal.FIRST_CHECKER
    assert turn.then(Step(14, 11, 3)).refusal(24, 1) is None


def test_a_turn_may_pass_through_the_whole_first_quarter_but_not_end_in_it():
    turn = Turn.begin(board({24: 10, 5: 1} | row(23, 20)), Roll(5, 1), FEVGA)
    held = turn.then(Step(24, 19, 5))
    assert (held.is_complete, held.refusal(5, 1), held.refusal(19, 1)) == (False, Refusal.FIRST_QUARTER, None)
    with pytest.raises(IllegalStepError, match="first quarter"):
        turn.then(Step(24, 19, 5), Step(5, 4, 1))


def test_a_turn_may_not_end_with_the_other_side_shut_in():
    turn = Turn.begin(board({24: 9, 13: 1} | row(10, 6)), Roll(6, 2), FEVGA).then(Step(24, 18, 6))
    assert turn.refusal(13, 2) == Refusal.SHUT_IN


def test_playing_fewer_dice_is_a_way_not_to_shut_them_in():
    position = board({13: 1, 11: 1, 6: 9} | row(4, 1), {19: 15})  # They stand on my 7, and 11/5 is the only 6.
    assert Turn.begin(position, Roll(6, 6), FEVGA).refusal(11, 6) == Refusal.SHUT_IN
    assert set_up(position, (6, 6), Terms(7, FEVGA)).events[-1] == Moved(0, ())


def test_a_side_that_has_them_shut_in_must_open_a_point_unless_it_has_no_way():
    position = board({24: 3} | dict.fromkeys(range(1, 7), 2), {19: 15})
    assert {0 in play.result.mine[1:7] for play in legal_plays(position, Roll(2, 1), FEVGA)} == {True}
    assert notations(position, (6, 5), FEVGA) == {"24/13", "24/18 24/19", "24/18 6/1"}


def longest_row_ahead_of_all(position):
    """On their path, counted as a player would."""
    foremost = next(point for point, count in enumerate(position.theirs) if count)
    held = "".join("x" if position.mine[NARDY.opposite(point)] else " " for point in range(1, foremost))
    return max(map(len, held.split()), default=0)


@pytest.mark.parametrize("variant", [NARDY, FEVGA], ids=lambda variant: variant.id)
def test_thousands_of_random_turns_obey_the_bans_and_every_game_ends(variant):
    chance, turns = random.Random(variant.id), 0
    while turns < 3000:
        position = variant.layout(1, None)
        for _ in range(400):
            roll, turns = Roll(chance.randint(1, 6), chance.randint(1, 6)), turns + 1
            turn = Turn.begin(position, roll, variant)
            while steps := turn.next_steps():
                assert not turn.is_complete
                # Taking empty points from the back builds the rows that the bans are about.
                turn = turn.then(max(steps, key=lambda step: chance.random() + (not turn.position.mine[step.end])))
                assert variant is FEVGA or longest_row_ahead_of_all(turn.position) < 6
            after = turn.position.checked(variant.track)
            assert turn.is_complete and after.theirs == position.theirs
            assert position.my_pips - after.my_pips == sum(step.start - step.end for step in turn.steps)
            if variant is NARDY:
                assert position.mine[24] - after.mine[24] <= 1 + (position.mine[24] == 15)
            else:
                assert not all(after.mine[19:25]) and (after.mine[24] >= 14 or any(after.mine[OFF:12]))
            if turns % 5 == 0:
                assert after in ([play.result for play in legal_plays(position, roll, variant)] or [position])
            if variant.ending(after):
                break
            position = after.flipped()
        else:
            pytest.fail("the game did not end")
