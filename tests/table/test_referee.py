"""A match at the table: the opening, the score, the cube and the options."""

import pytest

from game.rules import BAR, VARIANTS, Cube, How, Owner, Roll, Step, Terms
from game.table import (
    Deal,
    Double,
    GameEnded,
    LayOut,
    Match,
    MatchEnded,
    Move,
    Moved,
    OpeningThrown,
    Pass,
    Phase,
    RefusedError,
    Resign,
    Rolled,
    Take,
    Throw,
)
from tests.playing import START, layout, play, set_up

CUBE = Terms(7, cube=True, koks=True)


def finish(theirs, terms=None, **situation):
    """Seat 0 bears off its last checker."""
    return play(set_up(layout({1: 1}, theirs), (2, 1), terms, **situation), "1/off")


def next_game(match):
    """The next game, with seat 1 on roll after an opening 3-1."""
    return play(match.do(Deal(iter([3, 1]))), "8/5 6/5")


def test_opening_ties_are_thrown_again_and_the_higher_side_plays_those_dice():
    match = Match.new(Terms()).do(Deal(iter([4, 4, 2, 5])))
    assert match.events[1:] == (OpeningThrown(Roll(4, 4)), OpeningThrown(Roll(2, 5)))
    assert (match.state.phase, match.state.turn, match.state.roll) == (Phase.MOVE, 1, Roll(2, 5))


def test_an_opening_can_be_thrown_by_hand():
    tied = Match.new(Terms()).do(LayOut(iter([]))).do(Throw(Roll(3, 3)))
    assert tied.state.phase == Phase.OPENING
    assert tied.do(Throw(Roll(6, 3))).state.actor == 0


def test_a_turn_with_no_move_passes_by_itself():
    match = set_up(layout({BAR: 1}, closed={19})).do(Throw(Roll(6, 6)))
    assert match.events[-2:] == (Rolled(0, Roll(6, 6)), Moved(0, ()))
    assert match.state.actor == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Move(1, (Step(8, 5, 3), Step(6, 5, 1))), "not your turn"),
        (Move(0, (Step(8, 5, 3),)), "a playable die remains"),
        (Move(0, (Step(8, 4, 3), Step(6, 5, 1))), "does not end where"),
        (Move(0, (Step(13, 12, 1), Step(8, 5, 3))), "closed"),
        (Throw(Roll(6, 6)), "not the time to roll"),
        (Double(0), "not the time to roll or double"),
        (Take(1), "not the time to take"),
        (Deal(iter([2, 1])), "still being played"),
    ],
)
def test_a_command_out_of_place_is_refused_with_its_reason(command, cause):
    with pytest.raises(RefusedError, match=cause):
        Match.new(CUBE).do(Deal(iter([3, 1]))).do(command)


def test_a_single_win_is_one_point():
    assert finish({6: 14}).state.result == GameEnded(0, 1, How.SINGLE)


def test_a_mars_is_paid_as_two_points():
    assert finish({6: 15}).state.score == (2, 0)


def test_by_default_there_is_no_triple_win():
    assert finish({BAR: 1, 6: 14}).state.result == GameEnded(0, 2, How.MARS)


@pytest.mark.parametrize(("point", "points"), [(BAR, 3), (19, 3), (18, 2)])
def test_koks_is_a_mars_with_a_checker_on_the_bar_or_in_the_winners_home(point, points):
    assert finish({point: 1, 6: 14}, Terms(7, koks=True)).state.score == (points, 0)


def test_the_match_goes_to_the_first_to_reach_its_length():
    match = finish({6: 15}, Terms(3), my_score=1)
    assert match.events[-1] == MatchEnded(0)
    with pytest.raises(RefusedError, match="match is over"):
        match.do(Deal(iter([2, 1])))


def test_a_resignation_is_counted_once():
    match = set_up(START).do(Resign(0))
    assert match.state.score == (0, 2)
    with pytest.raises(RefusedError):
        match.do(Resign(0))
    assert Match.from_json(match.to_json()).do(Deal(iter([2, 1]))).state.score == (0, 2)


def test_resigning_the_match_loses_it_at_the_present_score():
    state = set_up(START, my_score=5, their_score=1).do(Resign(0, whole_match=True)).state
    assert (state.phase, state.winner, state.score) == (Phase.MATCH_OVER, 1, (5, 1))


def test_a_finished_position_cannot_be_played_on():
    with pytest.raises(RefusedError, match="already over"):
        set_up(layout({}, {6: 15}))


def test_by_default_there_is_no_cube():
    with pytest.raises(RefusedError, match="may not double"):
        set_up(START).do(Double(0))


def test_passing_a_double_loses_the_present_stake():
    match = set_up(START, terms=CUBE, cube=Cube(2, Owner.MOVER)).do(Double(0)).do(Pass(1))
    assert match.state.result == GameEnded(0, 2, How.PASSED)


def test_the_taker_owns_the_cube_and_only_the_owner_may_redouble():
    match = set_up(START, terms=CUBE).do(Double(0)).do(Take(1))
    assert (match.state.cube_value, match.state.cube_owner, match.state.may_double) == (2, 1, False)
    assert play(match, "8/5 6/5", (3, 1)).state.may_double


def test_the_cube_goes_up_to_64():
    assert set_up(START, terms=CUBE, cube=Cube(32, Owner.MOVER)).state.may_double
    assert not set_up(START, terms=CUBE, cube=Cube(64, Owner.MOVER)).state.may_double


def test_the_stake_multiplies_mars_and_koks():
    assert finish({6: 15}, CUBE, cube=Cube(2, Owner.OTHER)).state.score == (4, 0)
    assert finish({BAR: 1, 6: 14}, CUBE, cube=Cube(2, Owner.OTHER)).state.score == (6, 0)


def test_a_cube_multiplies_a_game_of_always_one_point():
    terms = Terms(7, VARIANTS["sudden-death"], cube=True)
    assert finish({6: 15}, terms, cube=Cube(2, Owner.OTHER)).state.score == (2, 0)


def test_there_is_no_doubling_on_the_opening_roll():
    assert not Match.new(CUBE).do(LayOut(iter([]))).state.may_double
    assert not Match.new(CUBE).do(Deal(iter([3, 1]))).state.may_double


def test_there_is_no_doubling_in_a_match_to_one():
    assert not set_up(START, terms=Terms(1, cube=True)).state.may_double


def test_there_is_no_doubling_in_the_crawford_game_and_there_is_after_it():
    crawford = next_game(finish({6: 14}, CUBE, my_score=5))
    assert crawford.state.crawford
    assert not crawford.state.may_double
    after = next_game(crawford.do(Resign(0)))
    assert not after.state.crawford
    assert after.state.may_double


def test_the_cube_no_longer_matters_to_a_side_that_the_present_stake_would_win_the_match():
    situation = set_up(START, terms=CUBE, cube=Cube(2, Owner.MOVER), my_score=5).state.situation
    assert situation.may_double
    assert not situation.cube_matters


def test_with_draws_the_second_player_gets_one_more_turn_and_may_draw():
    match = finish({2: 2}, Terms(draws=True), started=True)
    assert match.state.actor == 1
    drawn = play(match, "2/off(2)", (4, 3)).state
    assert (drawn.result, drawn.phase, drawn.score) == (GameEnded(None, 0, How.DRAW), Phase.GAME_OVER, (0, 0))


def test_with_draws_mars_is_judged_after_the_last_turn():
    match = finish({6: 15}, Terms(draws=True), started=True)
    assert play(match, "6/off 6/5", (6, 1)).state.result == GameEnded(0, 1, How.SINGLE)
    assert play(match, "6/4 6/5", (2, 1)).state.result == GameEnded(0, 2, How.MARS)


def test_with_draws_the_starter_gets_no_extra_turn():
    assert finish({1: 1}, Terms(draws=True), started=False).state.result == GameEnded(0, 1, How.SINGLE)


def test_in_giveaway_the_side_that_bears_off_first_loses_one_point():
    assert finish({BAR: 1, 6: 14}, Terms(giveaway=True)).state.result == GameEnded(1, 1, How.GIVEAWAY)


def test_a_double_a_take_and_a_pass_are_not_equal():
    assert Double(0) == Double(0) != Take(0) != Pass(0) != Double(0) != Double(1)
    assert len({Double(0), Double(0), Take(0), Pass(0)}) == 3
