"""Draws boards into the markup: the first screen's at `<!-- board -->`, and a start at `<!-- picture: VARIANT -->`."""

import re

from game.rules import STANDARD, VARIANTS
from game.ui.board import drawing
from game.ui.board.scene import start_scene
from tools.build import ROOT


def fill(html: str) -> str:
    """A whole page also gets the shapes that boards are made of."""
    html = html.replace("</body>", (ROOT / "web/board/shapes.svg").read_text("utf-8") + "</body>")
    html = html.replace("<!-- board -->", drawing.still(start_scene(STANDARD)))
    return re.sub(r"<!-- picture: ([\w-]+) -->", lambda found: drawing.picture(start_scene(VARIANTS[found[1]])), html)
