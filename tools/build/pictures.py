"""Draws boards into the markup: the first screen's at `<!-- board -->`, and diagrams at `<!-- picture: NAME -->`."""

import re
from itertools import pairwise

from game.rules import BAR, OFF, STANDARD, VARIANTS, Position, side
from game.ui.board import drawing, svg
from game.ui.board.geometry import BAR_LEFT, HEIGHT, WIDTH, Box, Spot
from game.ui.board.scene import CubeFace, Die, Dot, Journey, Scene, start_scene
from game.ui.markup import joined, tag

HOME = Box(BAR_LEFT, 545, WIDTH - BAR_LEFT, HEIGHT - 545)
START = start_scene(STANDARD)


def _position(mine: dict[int, int], theirs: dict[int, int]) -> Position:
    """Checkers that a diagram leaves out wait beyond its edge."""
    return Position(side({13: 15 - sum(mine.values())} | mine), side({13: 15 - sum(theirs.values())} | theirs))


def _diagrams() -> dict[str, str]:
    corners = (Spot(1276, 380), Spot(190, 380), Spot(190, 840), Spot(1410, 840))
    route = joined(svg.arrow("arrow", start, end) for start, end in pairwise(corners))
    turn = Scene(_position({6: 4, 4: 1}, {}), (Die(3), Die(1)), selected=6)
    pin = _position({6: 3, 4: 2, 2: 1}, {21: 1, 23: 1})._replace(my_pinned=frozenset({2}), their_pinned=frozenset({21}))
    at_home = {
        "turn": turn._replace(dots=(Dot(5), Dot(3), Dot(2, combined=True))),
        "hit": Scene(
            _position({6: 3, 5: 2}, {22: 1, 24: 2, BAR: 1}), (Die(3), Die(5)), arrows=(Journey("mine", 6, 3),)
        ),
        "bear-off": Scene(
            Position(side({4: 2, 3: 3, 2: 3, 1: 2}), side({1: 15})), (Die(6), Die(2)), arrows=(Journey("mine", 4, OFF),)
        ),
        "cube": Scene(_position({6: 4, 5: 2, 4: 2}, {24: 2}), cube=CubeFace(2, "mine")),
        "pin": Scene(pin),
    }
    return {
        "route": drawing.picture(START._replace(numbers="mine"), drawing.WHOLE, route),
        **{name: drawing.picture(scene._replace(numbers="mine"), HOME) for name, scene in at_home.items()},
    }


def _picture(name: str) -> str:
    return drawing.picture(start_scene(VARIANTS[name])) if name in VARIANTS else _diagrams()[name]


def fill(html: str) -> str:
    html = html.replace("<!-- board -->", tag("svg.surface", drawing.still(START), aria_hidden="true"))
    return re.sub(r"<!-- picture: ([\w-]+) -->", lambda found: _picture(found[1]), html)
