"""Draws boards into the markup: the first screen's at `<!-- board -->`, and diagrams at `<!-- picture: NAME -->`."""

import re

from game.rules import BAR, OFF, STANDARD, VARIANTS, Position, side
from game.ui.board import drawing
from game.ui.board.scene import CubeFace, Die, Dot, Journey, Scene, start_scene
from tools.build import ROOT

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


def fill(html: str) -> str:
    """A NAME is a diagram's, or a variant's id for its start. A whole page also gets the shapes that boards use."""
    html = html.replace("</body>", (ROOT / "web/board/shapes.svg").read_text("utf-8") + "</body>")
    html = html.replace("<!-- board -->", drawing.still(START))
    return re.sub(r"<!-- picture: ([\w-]+) -->", lambda found: _picture(found[1]), html)


def _picture(name: str) -> str:
    return drawing.picture(DIAGRAMS.get(name) or start_scene(VARIANTS[name]))
