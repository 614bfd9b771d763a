"""What a screen reader is told about the board."""

import pytest

from game.rules import BAR, OFF, VARIANTS, Position, side
from game.ui.board.scene import CubeFace, Die, Dot, Scene, start_scene
from game.ui.board.words import describe_place, describe_table

POSITION = Position(side({BAR: 1, 13: 5, 4: 1}), side({BAR: 2, 21: 2, 13: 11}), my_pinned=frozenset({4}))
SCENE = Scene(POSITION, selected=BAR, movable=frozenset({BAR, 13}), dots=(Dot(22),))


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (BAR, "Bar: 1 checker of yours, 2 opposing checkers, selected"),
        (22, "Point 22: empty, move here"),
        (13, "Point 13: 5 checkers of yours, can move"),
        (12, "Point 12: 11 opposing checkers"),
        (4, "Point 4: your checker is pinned, 2 opposing checkers"),
        (OFF, "Tray: 8 checkers of yours"),
    ],
)
def test_a_place_says_what_is_on_it_and_what_a_tap_would_do(place, words):
    assert describe_place(SCENE, place) == words


def test_the_dice_and_the_cube_can_be_read():
    scene = SCENE._replace(my_dice=(Die(3, used=True), Die(1)), their_dice=(Die(6), Die(5)), cube=CubeFace(2, "mine"))
    assert describe_table(scene) == "Your dice: 3 (used), 1. Opponent's dice: 6, 5. You own the cube, at 2."


def test_a_one_way_board_is_read_as_it_is_drawn():
    scene = start_scene(VARIANTS["fevga"])
    assert describe_place(scene, 12) == "Point 12: 15 opposing checkers"
    assert describe_place(scene, 1) == "Point 1: empty"
    assert describe_place(scene._replace(numbers="theirs"), 12) == "Point 24: 15 opposing checkers"
    assert "the same way round" in describe_table(scene)
