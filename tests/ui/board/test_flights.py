"""Which checkers travel between two scenes."""

from game.rules import BAR, STANDARD, Position, side
from game.ui.board.flights import flights
from game.ui.board.geometry import spot
from game.ui.board.scene import Scene, start_scene


def scene(mine, theirs):
    return Scene(Position(side(mine), side(theirs)))


BEFORE, AFTER = scene({8: 3}, {20: 1}), scene({8: 2, 5: 1}, {BAR: 1})


def test_the_top_checker_travels_and_the_one_it_hits_waits_for_it():
    hitter, hit = flights(BEFORE, AFTER)
    assert (hitter.start, hitter.end, hitter.hit) == (spot("mine", 8, 2), spot("mine", 5, 0), False)
    assert (hit.start, hit.end, hit.hit) == (hitter.end, spot("theirs", BAR, 0), True)


def test_undo_flies_both_back_at_once():
    assert [(flight.layer, flight.hit) for flight in flights(AFTER, BEFORE)] == [("point-8", False), ("point-5", False)]


def test_a_checker_that_lands_on_a_full_stack_hides_none_of_it():
    (flight,) = flights(scene({8: 1, 6: 5}, {6: 1}), scene({6: 6}, {6: 1}))
    assert flight.depth is None


def test_a_new_game_and_a_turned_board_simply_appear():
    assert flights(AFTER, start_scene(STANDARD)) == []
    assert flights(BEFORE, AFTER._replace(dark=True)) == []
