"""Which checkers travel between one scene and the next, and along what line."""

from typing import NamedTuple

from game.rules import BAR
from game.ui.board import stacks
from game.ui.board.geometry import Spot
from game.ui.board.scene import SIDES, Scene, Side

MOST_IN_A_PLAY = 4  # More is a new position, which simply appears.


class Flight(NamedTuple):
    side: Side
    start: Spot
    end: Spot
    layer: str
    depth: int | None  # Where it lands, from the top of its stack; None under a count, where nothing new appears.
    hit: bool  # It waits for the checker that hits it.


def flights(before: Scene, after: Scene) -> list[Flight]:
    if before.position == after.position or (before.dark, before.variant) != (after.dark, after.variant):
        return []
    found = []
    for side in SIDES:
        old, new = before.checkers(side), after.checkers(side)
        left, came = _surplus(old, new), _surplus(new, old)
        if len(left) != len(came) or len(left) > MOST_IN_A_PLAY:
            return []
        for (origin, origin_row), (place, row) in zip(left, came, strict=True):
            room = stacks.rows_shown(place, stacks.first_row(after, side, place))
            depth = min(new[place], room) - 1 - row if row < room else None
            start = stacks.checker_spot(before, side, origin, origin_row)
            end = stacks.checker_spot(after, side, place, row)
            found.append(Flight(side, start, end, stacks.layer_name(after, side, place), depth, place == BAR))
    if all(flight.hit for flight in found):  # An entry taken back: nobody to wait for.
        return [flight._replace(hit=False) for flight in found]
    return found


def _surplus(counts: bytes, others: bytes) -> list[tuple[int, int]]:
    """The place and row of each checker that `others` lacks, rearmost first."""
    return [(place, row) for place in range(BAR, -1, -1) for row in range(others[place], counts[place])]
