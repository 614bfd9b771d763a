"""A scene as named layers of SVG, so that a page redraws only those that changed."""

from functools import cache

from game.rules import BAR, OFF
from game.ui.board import geometry, stacks, svg
from game.ui.board.geometry import CHECKER, HALF, HEIGHT, POINT_LENGTH, RIM, TRAY_LENGTH, WIDTH, Box, Spot
from game.ui.board.scene import SIDES, CubeFace, Dot, Journey, Scene, Side

WHOLE = Box(0, 0, WIDTH, HEIGHT)
ASIDE = 22  # Between arrows that would otherwise hide each other.
# A die's face as the cells of a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def layers(scene: Scene) -> dict[str, str]:
    """Bottom layer first; every scene has the same names."""
    return {
        "numbers": _numbers(scene.numbers),
        **stacks.layers(scene),
        "cube": _cube(scene.cube) if scene.cube else "",
        **{f"dice-{side}": _dice(scene, side) for side in SIDES},
        "dots": "".join(_dot(scene, dot) for dot in scene.dots),
        "arrows": _arrows(scene, scene.rejected, "rejected") + _arrows(scene, scene.arrows, "arrow"),
    }


def still(scene: Scene) -> str:
    return table() + "".join(layers(scene).values())


def picture(scene: Scene, crop: Box = WHOLE, overlay: str = "") -> str:
    """A decorative image of a scene, or of a part of it."""
    view = " ".join(f"{edge:g}" for edge in crop)
    board = f'<svg width="{WIDTH}" height="{HEIGHT}">{still(scene)}{overlay}</svg>'
    return f'<svg class="picture" viewBox="{view}" aria-hidden="true">{board}</svg>'


@cache
def table() -> str:
    """The empty board."""
    halves = [Box(left, RIM, HALF, HEIGHT - 2 * RIM) for left in (geometry.LEFT, geometry.RIGHT)]
    trays = [Box(geometry.TRAY_LEFT, top, CHECKER, TRAY_LENGTH) for top in (RIM, HEIGHT - RIM - TRAY_LENGTH)]
    return "".join(
        [svg.rect("felt", half) for half in halves]
        + [_point(point) for point in range(1, 25)]
        + [svg.rect("lip", half) for half in halves]
        + [svg.rect("tray", tray) for tray in trays]
    )


def _point(point: int) -> str:
    shape, top = ("down", RIM) if point > 12 else ("up", HEIGHT - RIM - POINT_LENGTH)
    box = Box(geometry.column(point) - CHECKER / 2, top, CHECKER, POINT_LENGTH)
    return f'<use class="{"odd" if point % 2 else "even"}" href="#point-{shape}" {svg.placed(box)}/>'


@cache
def _numbers(side: Side | None) -> str:
    if side is None:
        return ""
    spots = {point: geometry.spot(side, point, -0.5 - RIM / 2 / CHECKER) for point in range(1, 25)}
    return "".join(svg.sprite("number", where, svg.number(point)) for point, where in spots.items())


def _cube(cube: CubeFace) -> str:
    where = geometry.cube_spot(None if cube.offered else cube.owner)
    face = '<rect x="-42" y="-42" width="84" height="84" rx="14"/>' + svg.number(cube.value)
    return svg.sprite("cube offered" if cube.offered else "cube", where, face)


def _dice(scene: Scene, side: Side) -> str:
    dice, drawn = scene.dice(side), []
    for die, where in zip(dice, geometry.dice_spots(side, len(dice)), strict=True):
        state = "past" if scene.turn not in (None, side) else "used" if die.used else "fresh"
        pips = "".join(f'<circle cx="{c % 3 * 25 - 25}" cy="{c // 3 * 25 - 25}" r="9.5"/>' for c in PIPS[die.value])
        face = f'<g class="face"><rect x="-49" y="-49" width="98" height="98" rx="19"/>{pips}</g>'
        drawn.append(svg.sprite(f"die {scene.colour(side)} {state}", where, face))
    return "".join(drawn)


def _dot(scene: Scene, dot: Dot) -> str:
    return svg.sprite("dot pale" if dot.combined else "dot", _landing(scene, dot.point), '<circle r="22"/>')


def _landing(scene: Scene, place: int) -> Spot:
    if place == OFF:
        return Spot(geometry.TRAY_X, geometry.from_edge(TRAY_LENGTH - CHECKER / 2, top=False))
    count = scene.position.mine[place]
    if count >= stacks.rows_shown(place, stacks.first_row(scene, "mine", place)):
        return geometry.past_a_full_stack("mine", place)
    return stacks.checker_spot(scene, "mine", place, count)


def _arrows(scene: Scene, moves: tuple[Journey, ...], kind: str) -> str:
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
    return "".join(drawn)


def place_name(place: int) -> str:
    """What `data-point` calls a place."""
    return {BAR: "bar", OFF: "off"}.get(place, str(place))
