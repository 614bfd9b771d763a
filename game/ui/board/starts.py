"""A variant's start, to look at."""

from game.dice import faces, pick
from game.rules import Variant
from game.ui.board.scene import Scene


def start_scene(variant: Variant) -> Scene:
    """A random layout is always the same example."""
    dice = faces(variant.id.encode())
    return Scene(variant.layout(1, lambda choices: pick(dice, choices)))
