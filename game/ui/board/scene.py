"""All that a board shows, as a plain value seen from the side at the bottom."""

from typing import Literal, NamedTuple

from game.dice import faces, pick
from game.rules import BAR, OFF, STANDARD, Position, Variant

Side = Literal["mine", "theirs"]
SIDES: tuple[Side, Side] = ("mine", "theirs")


class Die(NamedTuple):
    value: int
    used: bool = False


class CubeFace(NamedTuple):
    value: int
    owner: Side | None = None
    offered: bool = False


class Dot(NamedTuple):
    """Where the selected checker may land; `combined` if that takes several dice."""

    point: int
    combined: bool = False


class Journey(NamedTuple):
    """One checker's journey, in its own side's numbering."""

    side: Side
    start: int
    end: int


class Scene(NamedTuple):
    position: Position
    my_dice: tuple[Die, ...] = ()
    their_dice: tuple[Die, ...] = ()
    turn: Side | None = None  # The other side's dice are drawn small, as its last roll.
    cube: CubeFace | None = None
    selected: int | None = None
    selected_side: Side = "mine"  # Whose checker it is. The place has the bottom side's number either way.
    movable: frozenset[int] = frozenset()
    swappable: bool = False  # A tap on my dice is no tap on the point under them.
    dots: tuple[Dot, ...] = ()
    marks: tuple[Journey, ...] = ()  # A play that led to this position.
    arrows: tuple[Journey, ...] = ()  # A play that could be made from it.
    rejected: tuple[Journey, ...] = ()  # A worse one, to compare with it.
    numbers: Side | None = None  # Whose numbering labels the points.
    dark: bool | None = None  # Whether the bottom side is dark. None gives it the colour that the player chose.
    variant: Variant = STANDARD
    guide: bool = False  # Marks the way, home and the checkers that can move.

    def on_board(self, side: Side, place: int) -> int:
        """A side's place in the bottom side's numbering, or the other way about."""
        return place if side == "mine" or place in (BAR, OFF) else self.variant.opposite(place)

    def checkers(self, side: Side) -> bytes:
        return self.position.mine if side == "mine" else self.position.theirs

    def pinned(self, side: Side) -> frozenset[int]:
        return self.position.my_pinned if side == "mine" else self.position.their_pinned

    def dice(self, side: Side) -> tuple[Die, ...]:
        return self.my_dice if side == "mine" else self.their_dice

    def colour(self, side: Side) -> str:
        if self.dark is None:
            return "own" if side == "mine" else "other"
        return "dark" if self.dark == (side == "mine") else "light"


def other(side: Side) -> Side:
    return "theirs" if side == "mine" else "mine"


def start_scene(variant: Variant) -> Scene:
    """A random layout is always the same example."""
    dice = faces(variant.id.encode())
    return Scene(variant.layout(1, lambda choices: pick(dice, choices)), variant=variant)
