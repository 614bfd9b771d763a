"""What a tap, a drag and Undo do to a play in the making."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import BAR, OFF, ROLLS, VARIANTS, Roll, Turn, legal_plays
from game.ui.session.draft import Draft
from tests.ui.session.tables import START, position


def draft(mine, theirs, roll, variant="standard"):
    return Draft(Turn.begin(position(mine, theirs), Roll(*roll), VARIANTS[variant]))


def tapped(play, *points):
    """What the last tap said."""
    return [play.tap(point) for point in points][-1]


def path(play):
    return [(step.start, step.end) for step in play.steps]


def test_a_selected_checker_shows_each_die_and_their_sum():
    play = draft(START, START, (3, 1))
    play.tap(8)
    assert {end: len(route) for end, route in play.destinations.items()} == {7: 1, 5: 1, 4: 2}


def test_a_double_reaches_four_points():
    play = draft(START, START, (2, 2))
    play.tap(13)
    assert sorted(play.destinations) == [5, 7, 9, 11]


@pytest.mark.parametrize(
    ("blots", "stop"), [({}, 8), ({25 - 11: 1}, 11), ({25 - 8: 1}, 8), ({25 - 11: 1, 25 - 8: 1}, 8)]
)
def test_of_two_routes_the_one_that_hits_is_taken_or_else_the_higher_die_goes_first(blots, stop):
    play = draft({13: 2}, {1: 2} | blots, (2, 5))
    tapped(play, 13, 6)
    assert path(play) == [(13, stop), (stop, 6)]


def test_the_tray_uses_one_die_where_one_will_do():
    play = draft({4: 1, 2: 2}, None, (6, 1))
    tapped(play, 4, OFF)
    assert [step.die for step in play.steps] == [6]


def test_the_tray_keeps_the_higher_die_where_either_would_do():
    play = draft({3: 2}, None, (6, 4))
    tapped(play, 3, OFF)
    assert play.turn.dice_left == (6,)


def test_the_tray_uses_both_dice_where_it_must():
    play = draft({6: 2}, None, (4, 2))
    tapped(play, 6, OFF)
    assert path(play) == [(6, 2), (2, OFF)]


def test_a_second_tap_on_the_checker_puts_it_down_and_a_tap_on_another_picks_that_up():
    play = draft(START, START, (3, 1))
    tapped(play, 8, 8)
    assert play.selected is None
    tapped(play, 8, 24)
    assert (play.selected, play.steps) == (24, ())


def test_undo_takes_back_one_tap_however_many_dice_it_used():
    play = draft(START, START, (2, 2))
    tapped(play, 6, 4, 13, 7)
    play.undo()
    assert path(play) == [(6, 4)]
    play.undo()
    play.undo()
    assert play.turn.position == position(START, START)


def test_undo_of_a_hit_leaves_no_extra_checker():
    play = draft({13: 2}, {17: 1, 1: 14}, (5, 2))
    tapped(play, 13, 6)
    assert play.turn.position.theirs[BAR] == 1
    play.undo()
    assert play.turn.position == position({13: 2}, {17: 1, 1: 14})


def test_undo_brings_back_a_checker_from_the_tray():
    play = draft({2: 3}, None, (2, 1))
    tapped(play, 2, OFF)
    play.undo()
    assert play.turn.position.mine[2] == 3


def test_a_drag_moves_like_two_taps_and_a_bad_drop_puts_the_checker_back():
    play = draft(START, START, (3, 1))
    play.lift(13)
    assert play.drop(12) == "That point is closed."
    assert (play.selected, play.steps) == (None, ())
    play.lift(13)
    assert play.drop(None) == ""
    play.lift(8)
    play.drop(5)
    assert path(play) == [(8, 5)]


@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "taps", "reason"),
    [
        ({BAR: 1, 13: 2}, None, (3, 2), [13], "Enter from the bar first."),
        ({BAR: 1, 13: 2}, None, (3, 2), [BAR, 13], "Your dice do not take that checker there."),
        ({BAR: 2}, None, (3, 2), [BAR, 20], "Enter from the bar first."),
        (START, START, (3, 1), [12], "Those checkers are not yours."),
        (START, START, (3, 1), [10], "Tap one of your checkers first."),
        (START, START, (3, 1), [OFF], "Tap a checker first, then the tray."),
        (START, START, (3, 1), [13, 12], "That point is closed."),
        (START, START, (3, 1), [13, 14], "Checkers move only towards your home."),
        (START, START, (3, 1), [13, 2], "Your dice do not take that checker there."),
        (START, START, (6, 1), [6, OFF], "Bring all your checkers home before bearing off."),
        (START, START, (3, 1), [6, OFF], "Bring all your checkers home before bearing off."),
        (START, START, (5, 5), [24], "That checker is blocked."),
        (START, START, (3, 1), [8, 4, 6], "Nothing is left to play."),
        ({6: 1, 3: 1}, None, (5, 1), [3, OFF], "A checker on a higher point must move first."),
        ({24: 1}, {12: 2}, (6, 5), [24, 19], "Only one die can be played, so it must be the higher."),
        ({24: 1, 8: 1}, {7: 2, 12: 2}, (6, 5), [8, 3], "Both dice must be played"),
        ({13: 1, 8: 1}, {15: 2, 14: 2}, (3, 2), [13], "That checker is blocked."),
    ],
)
def test_a_tap_that_cannot_work_says_why(mine, theirs, roll, taps, reason):
    assert tapped(draft(mine, theirs, roll), *taps).startswith(reason)


def test_the_caucasian_ban_is_named():
    play = draft({6: 2, 3: 2, 13: 2}, {20: 1, 1: 14}, (2, 1), "caucasian")
    assert "hit at home" in tapped(play, 6, 5, 5)


def test_a_pinned_checker_says_so():
    pinned = position({10: 1, 24: 14}, {15: 1, 24: 14})._replace(my_pinned=frozenset({10}))
    assert Draft(Turn.begin(pinned, Roll(2, 1), VARIANTS["plakoto"])).tap(10) == "That checker is pinned."


def test_one_tap_moves_by_the_higher_die_unless_the_dice_were_swapped_or_it_is_blocked():
    play = draft(START, START, (5, 2))
    play.tap_to_move(13)
    assert path(play) == [(13, 8)]
    play.undo()
    play.tap_to_move(24)
    assert path(play) == [(24, 22)]
    play.undo()
    play.low_first = True
    play.tap_to_move(13)
    assert path(play) == [(13, 11)]


@settings(max_examples=150)
@given(st.sampled_from(list(VARIANTS.values())), st.randoms(use_true_random=True))
def test_any_taps_on_dots_lead_to_a_legal_play_and_any_other_tap_changes_nothing(variant, random):
    board = variant.layout(1, random.randrange)
    for _ in range(4):
        roll = random.choice(ROLLS)
        play = Draft(Turn.begin(board, roll, variant))
        while play.movable:
            play.lift(random.choice(sorted(play.movable)))
            before, stray = play.steps, random.choice([p for p in range(26) if p not in play.destinations])
            if stray not in play.movable:
                assert play.tap(stray) and play.steps == before
            play.tap(random.choice(sorted(play.destinations)))
        assert play.turn.position in ({each.result for each in legal_plays(board, roll, variant)} or {board})
        board = play.turn.position.flipped()


@pytest.mark.parametrize(
    ("variant", "mine", "theirs", "roll", "taps", "words"),
    [
        ("caucasian", {8: 1, 3: 2, 13: 1}, {20: 1, 19: 2}, (3, 2), (8, 3), "may not run to safety"),
        ("long-nardy", {24: 15}, {24: 15}, (6, 3), (24, 18, 24), "The head rule"),
        ("long-nardy", {24: 15}, {24: 15}, (6, 6), (24, 18, 24, 18, 24), "The head rule"),
        ("long-nardy", {24: 14, 10: 1}, {24: 14, 19: 1}, (3, 1), (10, 7), "one checker holds a point"),
        ("long-nardy", {24: 15}, {24: 15}, (3, 1), (12,), "not yours"),
        ("long-nardy", {13: 10, 10: 1, 9: 1, 8: 1, 7: 1, 6: 1}, {24: 15}, (3, 2), (13, 11), "The block rule"),
        ("fevga", {24: 14, 20: 1}, {24: 15}, (3, 1), (24,), "first checker must pass"),
        ("fevga", {24: 10, 23: 1, 22: 1, 21: 1, 20: 1, 5: 1}, {24: 15}, (5, 1), (24, 19, 5), "first quarter"),
        ("fevga", {13: 10, 10: 1, 9: 1, 8: 1, 7: 1, 6: 1}, {24: 15}, (6, 2), (13, 7, 13), "shut in"),
    ],
)
def test_a_refused_step_names_its_rule(variant, mine, theirs, roll, taps, words):
    assert words in tapped(draft(mine, theirs, roll, variant), *taps)
