"""A scene as named layers of SVG, so that a page redraws only those that changed."""

from functools import cache

from markupsafe import Markup

from game.rules import BAR, HOME, OFF, Variant
from game.ui.board import geometry, stacks, svg
from game.ui.board.geometry import CHECKER, HALF, HEIGHT, MIDDLE, POINT_LENGTH, RIM, TRAY_LENGTH, Box, Spot
from game.ui.board.scene import SIDES, CubeFace, Dot, Journey, Scene, Side
from game.ui.shell.markup import joined, tag

BESIDE_DICE = 105  # From the middle line.
ASIDE = 22  # Between arrows that would otherwise hide each other.
# A die's face as the cells of a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def layers(scene: Scene) -> dict[str, Markup]:
    """Bottom layer first; every scene has the same names."""
    return {
        "numbers": _numbers(scene.numbers, scene.variant),
        "way": _way(scene),
        **stacks.layers(scene),
        "movable": _movable(scene),
        "cube": _cube(scene.cube) if scene.cube else Markup(),
        **{f"dice-{side}": _dice(scene, side) for side in SIDES},
        "dots": joined(_dot(scene, dot) for dot in scene.dots),
        "arrows": _arrows(scene, scene.rejected, "rejected") + _arrows(scene, scene.arrows, "arrow"),
    }


def still(scene: Scene) -> Markup:
    return tag("svg.surface", table(), *layers(scene).values(), aria_hidden="true")


def picture(scene: Scene) -> Markup:
    """A decorative image, as wide as its parent. Like any board, it follows the player's own."""
    return tag("span.picture", still(scene))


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
def _numbers(side: Side | None, variant: Variant) -> Markup:
    if side is None:
        return Markup()
    spots = {point: geometry.spot(side, point, -0.5 - RIM / 2 / CHECKER) for point in range(1, 25)}
    named = ((where, point if side == "mine" else variant.opposite(point)) for point, where in spots.items())
    return joined(svg.sprite("number", where, svg.number(number)) for where, number in named)


def _way(scene: Scene) -> Markup:
    """Where both sides go the same way, even an old hand needs to see whose home is where."""
    sides = SIDES if scene.variant.one_way else SIDES[:1] if scene.guide else ()
    homes = [_home(scene.on_board(side, 1), scene.on_board(side, HOME), scene.colour(side)) for side in sides]
    return joined([_chevrons(), *homes] if homes else [])


@cache
def _chevrons() -> Markup:
    """Between the points' tips: to the left along the top, down, and to the right along the bottom."""
    gaps = [geometry.column(point) + CHECKER / 2 for point in (11, 8, 5, 2)]
    marks = [(Spot(x, MIDDLE + away), angle) for x in gaps for away, angle in ((-BESIDE_DICE, 180), (BESIDE_DICE, 0))]
    marks.append((Spot(geometry.column(12), MIDDLE), 90))
    return joined(svg.sprite("way", at, tag("use", href="#chevron", transform=f"rotate({to})")) for at, to in marks)


@cache
def _home(first: int, last: int, colour: str) -> Markup:
    middle, top = (geometry.column(first) + geometry.column(last)) / 2, first > 12
    area = Box(middle - HALF / 2, RIM if top else MIDDLE + BESIDE_DICE / 2, HALF, MIDDLE - BESIDE_DICE / 2 - RIM)
    house = Spot(middle, geometry.from_edge(POINT_LENGTH - 15, top=top))
    return svg.rect(f"home {colour}", area) + svg.sprite(f"house {colour}", house, tag("g.upright", svg.use("house")))


def _movable(scene: Scene) -> Markup:
    places = sorted(scene.movable) if scene.guide and scene.selected is None else []
    tops = (stacks.checker_spot(scene, "mine", place, scene.position.mine[place] - 1) for place in places)
    return joined(svg.sprite("movable", top, svg.use("ready")) for top in tops)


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
        return geometry.past_a_full_stack(place)
    return stacks.checker_spot(scene, "mine", place, count)


def _arrows(scene: Scene, moves: tuple[Journey, ...], kind: str) -> Markup:
    counts = {side: list(scene.checkers(side)) for side in SIDES}
    lines: list[tuple[Spot, Spot]] = []
    drawn = []
    for side, start, end in moves:
        counts[side][start] -= 1
        tail, head = (stacks.checker_spot(scene, side, place, max(0, counts[side][place])) for place in (start, end))
        counts[side][end] += 1
        aside = ASIDE * (lines.count((tail, head)) + (1 if kind == "rejected" else 0))
        lines.append((tail, head))
        drawn.append(svg.arrow(kind, Spot(tail.x + aside, tail.y + aside), Spot(head.x + aside, head.y + aside)))
    return joined(drawn)


def place_name(place: int) -> str:
    """What `data-point` calls a place."""
    return {BAR: "bar", OFF: "off"}.get(place, str(place))
