"""The checkers of a scene: on the points, on the bar and in the trays."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from game.rules import BAR, OFF
from game.ui.board import svg
from game.ui.board.geometry import BAR_ROWS, CHECKER, POINT_ROWS, SLAB, Box, Spot, past_a_full_stack, spot
from game.ui.board.scene import SIDES, Scene, Side, other
from game.ui.shell.markup import joined, tag

PINNER_ROW = 0.8  # Pinners lie a little way over the checker that they hold.
DIAMOND = "M0-17 17 0 0 17-17 0z"  # Marks a checker that has just moved. Rings and dots are for the player's own move.


class Stack(NamedTuple):
    """One side's checkers on one place, which has the bottom side's number."""

    side: Side
    place: int
    size: int
    colour: str
    first_row: float
    pinned: bool
    selected: bool
    arrived: int  # By the marked play; negative where checkers left.


def layer_name(scene: Scene, side: Side, place: int) -> str:
    """Both sides' checkers on a point share a layer; each bar and tray has its own."""
    return f"{side}-{place}" if place in (BAR, OFF) else f"point-{scene.on_board(side, place)}"


def first_row(scene: Scene, side: Side, place: int) -> float:
    return PINNER_ROW if scene.variant.opposite(place) in scene.pinned(other(side)) else 0


def checker_spot(scene: Scene, side: Side, place: int, below: int) -> Spot:
    """Where a checker lies that has `below` of its own side under it."""
    return _spot(side, scene.on_board(side, place), first_row(scene, side, place), below)


def is_on_checker(scene: Scene, place: int, where: Spot) -> bool:
    """Of either side. `place` has the bottom side's number."""
    own = {side: scene.on_board(side, place) for side in SIDES}
    spots = (checker_spot(scene, side, at, row) for side, at in own.items() for row in range(scene.checkers(side)[at]))
    return any(abs(where.y - each.y) <= CHECKER * 0.6 for each in spots)


def rows_shown(place: int, first: float) -> int:
    return 15 if place == OFF else BAR_ROWS if place == BAR else POINT_ROWS - bool(first)


def layers(scene: Scene) -> dict[str, Markup]:
    arrived: dict[tuple[Side, int], int] = {}
    for side, start, end in scene.marks:
        arrived[side, start] = arrived.get((side, start), 0) - 1
        arrived[side, end] = arrived.get((side, end), 0) + 1
    drawn: dict[str, Markup] = {}
    nothing = Markup()
    for side in SIDES:
        colour, pinned, theirs = scene.colour(side), scene.pinned(side), scene.checkers(other(side))
        for place, count in enumerate(scene.checkers(side)):
            name, markup, marked = layer_name(scene, side, place), nothing, arrived.get((side, place), 0)
            if count or (marked < 0 and (place == BAR or not theirs[scene.variant.opposite(place)])):
                where, first = scene.on_board(side, place), first_row(scene, side, place)
                selected = (side, where) == (scene.selected_side, scene.selected)
                markup = _draw(Stack(side, where, count, colour, first, place in pinned, selected, marked))
            if other_side := drawn.get(name):
                markup = markup + other_side if place in pinned else other_side + markup
            drawn[name] = markup
    return drawn


def _spot(side: Side, place: int, first: float, below: int) -> Spot:
    return spot(side, place, first + min(below, rows_shown(place, first) - 1))


@lru_cache(maxsize=512)
def _draw(stack: Stack) -> Markup:
    if stack.place == OFF:
        return _tray(stack)
    room = rows_shown(stack.place, stack.first_row)
    shown = min(stack.size, room)
    parts = []
    for row in range(min(stack.size + max(0, -stack.arrived), room)):
        where = _spot(stack.side, stack.place, stack.first_row, row)
        if row < shown:
            parts.append(svg.sprite(f"piece {stack.colour}", where, _face(stack, row, shown)))
        else:
            parts.append(svg.sprite("vacated", where, tag("circle", r=40)))
    if stack.arrived < 0 and shown == room and stack.place != BAR:
        parts.append(svg.sprite("vacated", past_a_full_stack(stack.place), tag("circle", r=20)))
    return joined(parts)


def _face(stack: Stack, row: int, shown: int) -> Markup:
    face = svg.use("checker")
    on_top = row == shown - 1
    if stack.pinned:
        return face + tag("g.upright", svg.use("padlock"))
    if on_top and stack.size > shown:
        face = svg.use("pile") + svg.number(stack.size)
    if row >= shown - stack.arrived:
        face += tag("path.moved", d=DIAMOND, transform=on_top and stack.size > shown and "translate(-26 -24) scale(.6)")
    if on_top and stack.selected:
        face += svg.use("halo")
    return face


def _tray(stack: Stack) -> Markup:
    slabs = []
    for row in range(stack.size):
        x, y = spot(stack.side, OFF, row)
        kind = f"piece slab {stack.colour}" + (" moved" if row >= stack.size - stack.arrived else "")
        slabs.append(svg.rect(kind, Box(x - CHECKER * 0.42, y - SLAB * 0.43, CHECKER * 0.84, SLAB * 0.86)))
    total = svg.sprite("total", spot(stack.side, OFF, stack.size + 0.6), svg.number(stack.size))
    return joined(slabs) + total
