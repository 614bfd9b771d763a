"""A position as a PNG file, in the player's own colours, with its score and its ID beneath."""

import asyncio
from typing import Any
from urllib.parse import quote

import js
from markupsafe import Markup
from pyodide.ffi import JsException, create_once_callable

from game.ui.analysis.diagrams import diagram
from game.ui.analysis.figures import describe
from game.ui.board.drawing import still
from game.ui.board.geometry import HEIGHT, WIDTH
from game.ui.position.panel import question_text
from game.ui.position.setup import BOTTOM, Setup
from game.ui.shell.markup import tag
from web.shell import transfer

CAPTION = 190  # Its height, in the board's units, which are the picture's pixels.
# An image sees none of the page, so it is given the page's styles, and these to undo the board's place in the layout.
STYLES = f"""
.surface {{ transform: none; width: {WIDTH}px; height: {HEIGHT}px; }}
.frame {{ fill: var(--frame); }}
.caption text {{ fill: var(--label); font-family: system-ui, sans-serif; text-anchor: middle; }}
"""


async def save(setup: Setup, xgid: str) -> bool:
    """Whether the browser could."""
    image, canvas = js.Image.new(), js.document.createElement("canvas")
    image.src = "data:image/svg+xml," + quote(_drawing(setup, xgid))
    canvas.width, canvas.height = WIDTH, HEIGHT + CAPTION
    blob: asyncio.Future[Any] = asyncio.Future()
    try:
        await image.decode()
        canvas.getContext("2d").drawImage(image, 0, 0)
        canvas.toBlob(create_once_callable(blob.set_result), "image/png")
    except JsException:
        return False
    if png := await blob:
        transfer.save_file("sheshbesh-position.png", png)
    return bool(png)


def _drawing(setup: Setup, xgid: str) -> Markup:
    page = js.document.documentElement
    styles = "".join(rule.cssText for sheet in js.document.styleSheets for rule in sheet.cssRules)
    shapes = js.XMLSerializer.new().serializeToString(js.document.getElementById("checker").closest("defs"))
    lines = ((question_text(setup.question), 44), (describe(setup.bottom), 36), (xgid, 28))
    caption = (
        tag("text", text, x="50%", y=HEIGHT + 52 + 56 * row, font_size=min(size, 1.8 * WIDTH / len(text)))
        for row, (text, size) in enumerate(lines)
    )
    return tag(
        "svg",
        tag("style", styles + STYLES),
        Markup(shapes),
        tag("rect.frame", width="100%", height="100%"),
        tag("svg", still(diagram(setup.question, BOTTOM)), width=WIDTH, height=HEIGHT),
        tag("g.caption", *caption),
        xmlns="http://www.w3.org/2000/svg",
        width=WIDTH,
        height=HEIGHT + CAPTION,
        data_stance="flat",
        data_board=page.getAttribute("data-board") or None,
        data_checkers=page.getAttribute("data-checkers") or None,
    )
