"""The pictures of How to play. They are drawn when it is first opened, so that they cost the start nothing."""

from game.rules import BAR, OFF, STANDARD, VARIANTS, Position, side
from game.ui.board.drawing import picture
from game.ui.board.scene import CubeFace, Die, Dot, Journey, Scene, start_scene
from web.shell.dom import element

START = start_scene(STANDARD)
DIAGRAMS = {
    "route": START._replace(guide=True, numbers="mine"),
    "turn": START._replace(my_dice=(Die(3), Die(1)), selected=8, dots=(Dot(7), Dot(5), Dot(4, combined=True))),
    "hit": Scene(
        Position(START.position.mine, side({BAR: 1, 20: 1, 13: 5, 8: 3, 6: 5})),
        (Die(3), Die(1)),
        arrows=(Journey("mine", 8, 5),),
    ),
    "bear-off": Scene(
        Position(side({4: 2, 3: 3, 2: 3, 1: 2}), side({6: 4, 5: 4, 4: 3, 3: 2})),
        (Die(6), Die(2)),
        arrows=(Journey("mine", 4, OFF),),
    ),
    "cube": START._replace(cube=CubeFace(2, "mine")),
    "pin": Scene(Position(side({24: 11, 18: 2, 9: 2}), side({24: 12, 19: 2, 16: 1}), their_pinned=frozenset({16}))),
}


def draw_pictures() -> None:
    """Each is named after a diagram, or after a variant for its start."""
    for gap in element("help").querySelectorAll("[data-picture]"):
        name = gap.dataset.picture
        gap.outerHTML = picture(DIAGRAMS.get(name) or start_scene(VARIANTS[name]))
