"""The few SVG shapes that the board is made of, placed by percentages."""

from functools import cache, lru_cache

from markupsafe import Markup

from game.ui.board.geometry import CHECKER, HEIGHT, WIDTH, Box, Spot
from game.ui.shell.markup import tag


def across(x: float) -> str:
    return f"{100 * x / WIDTH:.4g}%"


def down(y: float) -> str:
    return f"{100 * y / HEIGHT:.4g}%"


def placed(box: Box) -> dict[str, str]:
    return {"x": across(box.x), "y": down(box.y), "width": across(box.width), "height": down(box.height)}


def rect(kind: str, box: Box) -> Markup:
    return tag(f"rect.{kind}", **placed(box))


def arrow(kind: str, start: Spot, end: Spot) -> Markup:
    ends = {"x1": across(start.x), "y1": down(start.y), "x2": across(end.x), "y2": down(end.y)}
    return tag(f"line.{kind}.edge", **ends) + tag(f"line.{kind}", marker_end=f"url(#{kind}-head)", **ends)


@lru_cache(1024)
def sprite(kind: str, middle: Spot, *content: Markup) -> Markup:
    """A checker-sized square that keeps its shape, with `content` drawn around its middle."""
    box = Box(middle.x - CHECKER / 2, middle.y - CHECKER / 2, CHECKER, CHECKER)
    return tag(f"svg.{kind}", *content, **placed(box), viewBox="-50 -50 100 100")


def square(side: int, corner: int) -> Markup:
    return tag("rect", x=-side // 2, y=-side // 2, width=side, height=side, rx=corner)


@cache
def use(shape: str) -> Markup:
    """One of the shapes in web/board/shapes.svg."""
    return tag("use", href=f"#{shape}")


def number(value: int) -> Markup:
    """An `upright` group stays readable however the board is turned."""
    return tag("g.upright", tag("text", value, dy=".35em"))
