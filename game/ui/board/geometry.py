"""Where things are on the board, in units of a hundredth of a checker.

Markup states them as percentages, so the board stretches to its box while the checkers stay round.
All is drawn flat, with home at bottom right. The style sheet stands it on end or mirrors it, as the player likes.
"""

from typing import NamedTuple

from game.rules import BAR, OFF
from game.ui.board.scene import Side

CHECKER = 100
WIDTH, HEIGHT = 1470, 1220
RIM = 46
MIDDLE = HEIGHT / 2
HALF = 6 * CHECKER
LEFT, BAR_LEFT, RIGHT, TRAY_LEFT = 26, 626, 726, 1350
BAR_X, TRAY_X = BAR_LEFT + CHECKER / 2, TRAY_LEFT + CHECKER / 2
POINT_LENGTH = 480
TRAY_LENGTH = 540
DIE_PITCH = 122
SLAB = 31  # A borne-off checker, seen edge on.
POINT_ROWS, BAR_ROWS = 5, 3  # A taller stack shows its count instead.

# What a player can tap, as the two rows that arrow keys walk along.
ROWS = (
    (13, 14, 15, 16, 17, 18, BAR, 19, 20, 21, 22, 23, 24),
    (12, 11, 10, 9, 8, 7, BAR, 6, 5, 4, 3, 2, 1, OFF),
)
PLACES = (BAR, *range(24, 0, -1), OFF)


class Spot(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def column(point: int) -> float:
    """The middle of one of the bottom side's points, from the left."""
    index = point - 13 if point > 12 else 12 - point
    return (LEFT if index < 6 else RIGHT - HALF) + (index + 0.5) * CHECKER


def from_edge(distance: float, *, top: bool) -> float:
    return RIM + distance if top else HEIGHT - RIM - distance


def spot(side: Side, place: int, row: float) -> Spot:
    """The middle of a side's checker with `row` others under it. A point has the bottom side's number."""
    if place == OFF:
        return Spot(TRAY_X, from_edge(6 + (row + 0.5) * SLAB, top=side == "theirs"))
    if place == BAR:
        return Spot(BAR_X, from_edge((4 - min(row, BAR_ROWS - 1)) * CHECKER, top=side == "mine"))
    return Spot(column(place), from_edge((min(row, POINT_ROWS - 1) + 0.5) * CHECKER, top=place > 12))


def past_a_full_stack(point: int) -> Spot:
    """Room for a small mark that leaves the stack's count clear."""
    x, y = spot("mine", point, POINT_ROWS)
    return Spot(x, y + CHECKER * (0.55 if y < MIDDLE else -0.55))


def dice_spots(side: Side, count: int) -> list[Spot]:
    """Each side throws on its own right-hand half."""
    middle = (RIGHT if side == "mine" else LEFT) + HALF / 2
    return [Spot(middle + (index - (count - 1) / 2) * DIE_PITCH, MIDDLE) for index in range(count)]


def is_on_my_dice(where: Spot, count: int) -> bool:
    return any(max(abs(where.x - x), abs(where.y - y)) <= DIE_PITCH / 2 for x, y in dice_spots("mine", count))


def cube_spot(owner: Side | None) -> Spot:
    return Spot(BAR_X, from_edge(CHECKER / 2, top=owner == "theirs") if owner else MIDDLE)


def tap_area(place: int) -> Box:
    if place == BAR:
        return Box(BAR_LEFT, 0, CHECKER, HEIGHT)
    if place == OFF:
        return Box(RIGHT + HALF, MIDDLE, WIDTH - RIGHT - HALF, MIDDLE)
    return Box(column(place) - CHECKER / 2, 0 if place > 12 else MIDDLE, CHECKER, MIDDLE)


def place_at(where: Spot) -> int | None:
    for place in PLACES:
        area = tap_area(place)
        if area.x <= where.x < area.x + area.width and area.y <= where.y < area.y + area.height:
            return place
    return None


def neighbour(place: int, row: int, across: int, down: int) -> tuple[int, int]:
    """The place and row that an arrow key leads to. The bar is in both rows, so `row` says which one we came by."""
    if place not in ROWS[row]:
        row = 1 - row
    index = ROWS[row].index(place) + across
    if down:
        row = int(down > 0)
    return ROWS[row][max(0, min(index, len(ROWS[row]) - 1))], row
