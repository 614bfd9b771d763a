"""A line over time, as SVG that stretches to its box. Coordinates run from 0 to 1, upwards."""

from collections.abc import Sequence

from markupsafe import Markup

from game.ui.shell.markup import joined, share, tag

Point = tuple[float, float]


def spread(index: int, count: int) -> float:
    """Where one of `count` evenly spaced things stands."""
    return index / (count - 1) if count > 1 else 0.5


def line(points: Sequence[Point]) -> Markup:
    """With the area under it shaded."""
    if not points:
        return Markup()
    path = " ".join(f"{x:.4f},{1 - y:.4f}" for x, y in points)
    area = f"{points[0][0]:.4f},1 {path} {points[-1][0]:.4f},1"
    shapes = tag("polygon.area", points=area), tag("polyline.line", points=path)
    return tag("svg", *shapes, viewBox="0 0 1 1", preserveAspectRatio="none")


def dot(kind: str, point: Point, radius: float) -> Markup:
    return tag(f"circle.{kind}", cx=share(point[0]), cy=share(1 - point[1]), r=radius)


def level(kind: str, y: float) -> Markup:
    return tag(f"line.{kind}", x1=0, x2="100%", y1=share(1 - y), y2=share(1 - y))


def trend(title: str, values: Sequence[float], step: int) -> Markup:
    """Values in order, between round bounds that are multiples of `step`."""
    low = int(min(values) // step) * step
    high = int(max(values) // step + 1) * step
    points = [(spread(index, len(values)), (value - low) / (high - low)) for index, value in enumerate(values)]
    dots = joined(dot("value", point, 3) for point in (points if len(points) <= 30 else points[-1:]))
    spoken = f"{title}: " + ", ".join(f"{value:.0f}" for value in values[-10:])
    return tag(
        "figure.trend",
        tag("figcaption", title),
        tag("div.scale", tag("span", high), tag("span", low), aria_hidden="true"),
        tag("svg.chart", *(level("grid", y) for y in (0, 0.5, 1)), line(points), dots, role="img", aria_label=spoken),
    )
