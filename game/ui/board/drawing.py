"""A scene as named layers of SVG, so that a page redraws only those that changed."""

from functools import cache

from markupsafe import Markup

from game.rules import BAR, OFF
from game.ui.board import geometry, stacks, svg
from game.ui.board.geometry import CHECKER, HALF, HEIGHT, POINT_LENGTH, RIM, TRAY_LENGTH, WIDTH, Box, Spot
from game.ui.board.scene import SIDES, CubeFace, Dot, Journey, Scene, Side
from game.ui.markup import joined, tag

WHOLE = Box(0, 0, WIDTH, HEIGHT)
ASIDE = 22  # Between arrows that would otherwise hide each other.
# A die's face as the cells of a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def layers(scene: Scene) -> dict[str, Markup]:
    """Bottom layer first; every scene has the same names."""
    return {
        "numbers": _numbers(scene.numbers),
        **stacks.layers(scene),
        "cube": _cube(scene.cube) if scene.cube else Markup(),
        **{f"dice-{side}": _dice(scene, side) for side in SIDES},
        "dots": joined(_dot(scene, dot) for dot in scene.dots),
        "arrows": _arrows(scene, scene.rejected, "rejected") + _arrows(scene, scene.arrows, "arrow"),
    }


def still(scene: Scene) -> Markup:
    return table() + joined(layers(scene).values())


def picture(scene: Scene, crop: Box = WHOLE, *overlay: Markup) -> Markup:
    """A decorative image of a scene, or of a part of it."""
    view = " ".join(f"{edge:g}" for edge in crop)
    board = tag("svg", still(scene), *overlay, width=WIDTH, height=HEIGHT)
    return tag("svg.picture", board, viewBox=view, aria_hidden="true")


@cache
def table() -> Markup:
    """The empty board."""
    halves = [Box(left, RIM, HALF, HEIGHT - 2 * RIM) for left in (geometry.LEFT, geometry.RIGHT)]
    trays = [Box(geometry.TRAY_LEFT, top, CHECKER, TRAY_LENGTH) for top in (RIM, HEIGHT - RIM - TRAY_LENGTH)]
    return joined(
        [svg.rect("felt", half) for half in halves]
        + [_point(point) for point in range(1, 25)]
        + [svg.rect("lip", half) for half in halves]
        + [svg.rect("tray", tray) for tray in trays]
    )


def _point(point: int) -> Markup:
    shape, top = ("down", RIM) if point > 12 else ("up", HEIGHT - RIM - POINT_LENGTH)
    box = Box(geometry.column(point) - CHECKER / 2, top, CHECKER, POINT_LENGTH)
    return tag("use.odd" if point % 2 else "use.even", href=f"#point-{shape}", **svg.placed(box))


@cache
def _numbers(side: Side | None) -> Markup:
    if side is None:
        return Markup()
    spots = {point: geometry.spot(side, point, -0.5 - RIM / 2 / CHECKER) for point in range(1, 25)}
    return joined(svg.sprite("number", where, svg.number(point)) for point, where in spots.items())


def _cube(cube: CubeFace) -> Markup:
    where = geometry.cube_spot(None if cube.offered else cube.owner)
    return svg.sprite("cube offered" if cube.offered else "cube", where, svg.square(84, 14), svg.number(cube.value))


def _dice(scene: Scene, side: Side) -> Markup:
    dice, drawn = scene.dice(side), []
    for die, where in zip(dice, geometry.dice_spots(side, len(dice)), strict=True):
        state = "past" if scene.turn not in (None, side) else "used" if die.used else "fresh"
        drawn.append(_die(f"die {scene.colour(side)} {state}", where, die.value))
    return joined(drawn)


@cache
def _die(kind: str, where: Spot, value: int) -> Markup:
    pips = (tag("circle", cx=cell % 3 * 25 - 25, cy=cell // 3 * 25 - 25, r=9.5) for cell in PIPS[value])
    return svg.sprite(kind, where, tag("g.face", svg.square(98, 19), *pips))


def _dot(scene: Scene, dot: Dot) -> Markup:
    return svg.sprite("dot pale" if dot.combined else "dot", _landing(scene, dot.point), tag("circle", r=22))


def _landing(scene: Scene, place: int) -> Spot:
    if place == OFF:
        return Spot(geometry.TRAY_X, geometry.from_edge(TRAY_LENGTH - CHECKER / 2, top=False))
    count = scene.position.mine[place]
    if count >= stacks.rows_shown(place, stacks.first_row(scene, "mine", place)):
        return geometry.past_a_full_stack("mine", place)
    return stacks.checker_spot(scene, "mine", place, count)


def _arrows(scene: Scene, moves: tuple[Journey, ...], kind: str) -> Markup:
    counts = {side: list(scene.checkers(side)) for side in SIDES}
    lines: list[tuple[Spot, Spot]] = []
    drawn = []
    for side, start, end in moves:
        counts[side][start] -= 1
        tail, head = (stacks.checker_spot(scene, side, place, max(0, counts[side][place])) for place in (start, end))
        counts[side][end] += 1
        aside = ASIDE * (lines.count((tail, head)) + (kind == "rejected"))
        lines.append((tail, head))
        drawn.append(svg.arrow(kind, Spot(tail.x + aside, tail.y + aside), Spot(head.x + aside, head.y + aside)))
    return joined(drawn)


def place_name(place: int) -> str:
    """What `data-point` calls a place."""
    return {BAR: "bar", OFF: "off"}.get(place, str(place))
