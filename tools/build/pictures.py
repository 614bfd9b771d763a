"""Draws the first screen's board into the markup, at `<!-- board -->`."""

from game.rules import STANDARD
from game.ui.board import drawing
from game.ui.board.scene import start_scene
from tools.build import ROOT


def fill(html: str) -> str:
    """A whole page also gets the shapes that boards are made of."""
    html = html.replace("</body>", (ROOT / "web/board/shapes.svg").read_text("utf-8") + "</body>")
    return html.replace("<!-- board -->", drawing.still(start_scene(STANDARD)))
