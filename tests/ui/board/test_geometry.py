"""Where places are, and how arrow keys walk between them."""

from game.rules import BAR, OFF
from game.ui.board.geometry import HEIGHT, PLACES, WIDTH, Spot, neighbour, place_at, spot


def test_home_and_the_tray_are_at_the_bottom_right():
    for place in range(7):
        x, y = spot("mine", place, 0)
        assert x > WIDTH / 2 - 50
        assert y > HEIGHT / 2


def test_every_checker_lies_inside_its_own_tap_area():
    for place in PLACES:
        assert {place_at(spot("mine", place, row)) for row in range(15)} == {place}


def test_the_opponents_tray_and_what_lies_beyond_the_board_are_no_place():
    assert place_at(spot("theirs", OFF, 0)) is None
    assert place_at(Spot(-1, 100)) is None


def test_arrow_keys_reach_every_place():
    reached = {(24, 0)}
    for _ in PLACES:
        reached |= {neighbour(*at, *arrow) for at in reached for arrow in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    assert {place for place, _ in reached} == set(PLACES)


def test_crossing_the_bar_keeps_to_the_row():
    assert neighbour(7, 0, 1, 0) == (BAR, 1)
    assert neighbour(BAR, 1, 1, 0) == (6, 1)
    assert neighbour(BAR, 0, 1, 0) == (19, 0)
