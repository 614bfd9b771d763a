"""Each variant's row in the rule book."""

import random

import pytest

from game.rules import BAR, POINTS, VARIANTS, How, Refusal, Roll, Step, Terms, Turn, opposite, side
from game.rules.endings import is_deadlocked
from game.table import Deal, GameEnded, Match, Phase, Resign
from tests.playing import START, layout, notations, play, set_up

CAUCASIAN, PLAKOTO = VARIANTS["caucasian"], VARIANTS["plakoto"]


def start(variant, game=1, seed=0):
    return VARIANTS[variant].layout(game, random.Random(seed).randrange).checked(VARIANTS[variant].track)


def pinned(position, mine=(), theirs=()):
    return position._replace(my_pinned=frozenset(mine), their_pinned=frozenset(theirs)).checked()


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("standard", {24: 2, 13: 5, 8: 3, 6: 5}),
        ("caucasian", {24: 2, 13: 5, 8: 3, 6: 5}),
        ("sudden-death", {24: 2, 13: 5, 8: 3, 6: 5}),
        ("nackgammon", {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
        ("hypergammon", {24: 1, 23: 1, 22: 1}),
        ("longgammon", {24: 15}),
        ("plakoto", {24: 15}),
        ("shootout", {24: 4, 22: 1, 20: 1, 18: 1, 16: 1, 14: 1, 12: 1, 10: 1, 8: 1, 6: 1, 4: 1, 2: 1}),
    ],
)
def test_a_variant_starts_as_the_rule_book_says(variant, counts):
    position = start(variant)
    assert position.mine == position.theirs
    assert {point: count for point, count in enumerate(position.mine) if count} == counts


@pytest.mark.parametrize(("variant", "has_lone_checker"), [("randgammon-1", True), ("randgammon-2", False)])
def test_randgammon_draws_one_layout_for_both_sides_within_its_bounds(variant, has_lone_checker):
    starts = {start(variant, seed=seed) for seed in range(500)}
    assert len(starts) > 490
    for mine, theirs, _, _ in starts:
        assert mine == theirs
        assert sum(mine[1:BAR]) == 15
        assert not any(mine[point] and mine[opposite(point)] for point in POINTS)
        assert (1 in mine) == has_lone_checker
        assert "xxxxxx" not in "".join("x" if mine[point] else " " for point in POINTS)
        assert any(mine[13:BAR])


def test_in_snake_the_sides_swap_layouts_each_game():
    snake = side({BAR: 9, 24: 2, 23: 2, 22: 2})
    match = Match.new(Terms(7, VARIANTS["snake"])).do(Deal(iter([2, 1])))
    assert match.state.position[:2] == (START.mine, snake)
    assert match.do(Resign(0)).do(Deal(iter([2, 1]))).state.position[:2] == (snake, START.mine)


def test_hypergammon_is_always_one_point():
    match = set_up(layout({1: 1}, {23: 3}, checkers=3), (2, 1), Terms(7, VARIANTS["hypergammon"]))
    assert play(match, "1/off").state.result == GameEnded(0, 1, How.SINGLE)


def test_in_sudden_death_the_first_hit_wins_once_its_turn_is_confirmed():
    match = set_up(layout({13: 2}, {6: 14}, blots={7}), (6, 1), Terms(7, VARIANTS["sudden-death"]))
    assert not match.state.begin_turn().then(Step(13, 7, 6)).is_complete
    assert play(match, "13/7* 13/12").state.result == GameEnded(0, 1, How.HIT)


def test_in_sudden_death_without_a_hit_the_first_to_bear_off_wins_one_point():
    match = set_up(layout({1: 1}, {6: 15}), (2, 1), Terms(7, VARIANTS["sudden-death"]))
    assert play(match, "1/off").state.result == GameEnded(0, 1, How.SINGLE)


def test_a_caucasian_hitter_at_home_may_not_go_on_to_its_own_point():
    turn = Turn.begin(layout({8: 1, 3: 2, 13: 1}, blots={5}), Roll(3, 2), CAUCASIAN).then(Step(8, 5, 3))
    assert turn.refusal(5, 2) == Refusal.HIT_AND_RUN


def test_a_caucasian_hitter_may_not_bear_off():
    turn = Turn.begin(layout({6: 1, 5: 1}, blots={3}), Roll(3, 3), CAUCASIAN).then(Step(6, 3, 3))
    assert turn.refusal(3, 3) == Refusal.HIT_AND_RUN


def test_a_caucasian_hitter_may_go_on_to_an_empty_point_or_hit_again():
    assert "8/5*/3" in notations(layout({8: 1}, blots={5}), (3, 2), CAUCASIAN)
    assert "8/5*/3*" in notations(layout({8: 1}, blots={5, 3}), (3, 2), CAUCASIAN)


def test_the_caucasian_ban_follows_the_hitter():
    turn = Turn.begin(layout({8: 1, 2: 2, 20: 1}, blots={6}), Roll(2, 2), CAUCASIAN)
    assert turn.then(Step(8, 6, 2), Step(6, 4, 2)).refusal(4, 2) == Refusal.HIT_AND_RUN


def test_once_a_caucasian_hitter_is_covered_one_of_the_two_may_leave_freely():
    turn = Turn.begin(layout({8: 2, 4: 2, 20: 1}, blots={6}), Roll(2, 2), CAUCASIAN)
    one_left = turn.then(Step(8, 6, 2), Step(8, 6, 2), Step(6, 4, 2))
    assert one_left.refusal(6, 2) == Refusal.HIT_AND_RUN


def test_a_caucasian_hit_outside_home_is_free():
    assert "13/7*/6" in notations(layout({13: 1, 6: 2}, blots={7}), (6, 1), CAUCASIAN)


def test_the_caucasian_ban_comes_before_forced_use():
    position = layout({8: 1, 1: 2}, closed={5}, blots={4})
    assert notations(position, (4, 3)) == {"8/4*/1"}
    assert notations(position, (4, 3), CAUCASIAN) == {"8/4*"}


def test_in_plakoto_landing_on_a_lone_checker_pins_it():
    turn = Turn.begin(layout({13: 2}, blots={7}), Roll(6, 1), PLAKOTO).then(Step(13, 7, 6))
    assert (turn.position.their_pinned, turn.position.theirs[18], turn.position.theirs[BAR]) == ({18}, 1, 0)


def test_a_pinned_checker_cannot_move_and_its_point_is_closed_to_its_side():
    turn = Turn.begin(pinned(layout({18: 1, 24: 2}, blots={18}), mine={18}), Roll(6, 1), PLAKOTO)
    assert turn.refusal(18, 1) == Refusal.PINNED
    assert turn.refusal(24, 6) == Refusal.BLOCKED


def test_a_pin_lasts_until_all_the_pinners_leave():
    turn = Turn.begin(pinned(layout({7: 2}, blots={7}), theirs={18}), Roll(2, 1), PLAKOTO).then(Step(7, 5, 2))
    assert turn.position.their_pinned == {18}
    assert turn.then(Step(7, 6, 1)).position.their_pinned == set()


def test_a_side_with_a_pinned_checker_cannot_bear_off():
    position = pinned(layout({5: 1, 3: 1}, blots={5}), mine={5})
    assert Turn.begin(position, Roll(3, 1), PLAKOTO).refusal(3, 3) == Refusal.PINNED_AT_HOME


def test_pinning_the_mother_wins_two_points():
    match = set_up(layout({7: 1, 13: 14}, {24: 1, 6: 14}), (6, 1), Terms(7, PLAKOTO))
    assert play(match, "7/1* 13/12").state.result == GameEnded(0, 2, How.MOTHER)


def test_pinning_the_mother_wins_only_once_the_pinner_has_left_its_own_24():
    match = play(set_up(layout({24: 1, 7: 1, 13: 13}, {24: 1, 6: 14}), (6, 1), Terms(7, PLAKOTO)), "7/1* 13/12")
    match = play(match, "6/4 6/3", (3, 2))
    assert match.state.phase == Phase.ROLL
    assert play(match, "24/18 13/11", (6, 2)).state.result == GameEnded(0, 2, How.MOTHER)


def test_both_mothers_pinned_is_a_draw():
    match = play(set_up(layout({24: 1, 7: 1, 13: 13}, {24: 1, 6: 14}), (6, 1), Terms(7, PLAKOTO)), "7/1* 13/12")
    assert play(match, "6/1* 6/4", (5, 2)).state.result == GameEnded(None, 0, How.DRAW)


def test_neither_side_ever_able_to_move_is_a_draw():
    position = pinned(layout({24: 1, 1: 14}, {24: 1, 1: 14}), mine={24}, theirs={24})
    assert is_deadlocked(position, PLAKOTO.track)
    assert PLAKOTO.ending(position) == (None, How.DRAW)


def test_plakoto_has_a_mars_but_no_koks():
    match = set_up(layout({1: 1}, {23: 15}), (2, 1), Terms(7, PLAKOTO))
    assert play(match, "1/off").state.result == GameEnded(0, 2, How.MARS)


def test_ladders_keep_the_names_that_stored_clubs_have_whatever_net_plays():
    own = {"hypergammon", "sudden-death", "plakoto", "long-nardy", "fevga"}
    for name, variant in VARIANTS.items():
        assert Terms(variant=variant._replace(net="new")).ladder == (name if name in own else "standard")
    assert (Terms(giveaway=True).ladder, Terms(tavli=True).ladder) == ("giveaway", "tavli")
