"""The few SVG shapes that the board is made of, placed by percentages."""

from game.ui.board.geometry import CHECKER, HEIGHT, WIDTH, Box, Spot


def across(x: float) -> str:
    return f"{100 * x / WIDTH:.4g}%"


def down(y: float) -> str:
    return f"{100 * y / HEIGHT:.4g}%"


def placed(box: Box) -> str:
    return f'x="{across(box.x)}" y="{down(box.y)}" width="{across(box.width)}" height="{down(box.height)}"'


def rect(kind: str, box: Box) -> str:
    return f'<rect class="{kind}" {placed(box)}/>'


def arrow(kind: str, start: Spot, end: Spot) -> str:
    ends = f'x1="{across(start.x)}" y1="{down(start.y)}" x2="{across(end.x)}" y2="{down(end.y)}"'
    return f'<line class="{kind} edge" {ends}/><line class="{kind}" {ends} marker-end="url(#{kind}-head)"/>'


def sprite(kind: str, middle: Spot, content: str) -> str:
    """A checker-sized square that keeps its shape, with `content` drawn around its middle."""
    box = Box(middle.x - CHECKER / 2, middle.y - CHECKER / 2, CHECKER, CHECKER)
    return f'<svg class="{kind}" {placed(box)} viewBox="-50 -50 100 100">{content}</svg>'


def use(shape: str) -> str:
    """One of the shapes that index.html defines."""
    return f'<use href="#{shape}"/>'


def upright(content: str) -> str:
    """Keeps `content` readable on a mirrored board."""
    return f'<g class="upright">{content}</g>'


def number(value: int) -> str:
    return upright(f'<text dy=".35em">{value}</text>')
