"""What the cube and the score add to a board, as a net has learnt it.

The main net gives a board its traits, and the stakes net gives the stakes a weight for each trait. Their dot product is
what the stakes add to the equity of rolling without doubling.
"""

from functools import cache
from math import asinh

from game.ai.answers import Chances
from game.ai.stakes import Stakes
from game.ai.weights import Weights

OUTCOMES, TRAITS = 6, 26  # A main net's outputs. A net that has no stakes net has no traits.
DESCRIPTION_SIZE = 24
_WINS = (Chances(1.0), Chances(1.0, 1.0), Chances(1.0, 1.0, 1.0))
# For the side on roll, in the order of the net's outputs, which are for the side that has just moved.
SURE_OUTCOMES = (*(win.flipped() for win in _WINS), *_WINS)
_POINTS = [-1, -2, -3, 1, 2, 3]


def describe(stakes: Stakes) -> tuple[float, ...]:
    """For this cube and the next two: each outcome's equity, and whether the cube gets further if I start, or they."""
    numbers: list[float] = []
    level, doublers, goes_on = stakes, (stakes, stakes.flipped), [True, True]
    for _ in range(3):
        numbers += [asinh(equity) if any(goes_on) else 0.0 for equity in _equities(stakes, level)]
        goes_on = [so_far and doubler.can_double for so_far, doubler in zip(goes_on, doublers, strict=True)]
        numbers += map(float, goes_on)
        level, doublers = level.taken, (doublers[0].taken.flipped, doublers[1].taken.flipped)
    return tuple(numbers)


def _equities(stakes: Stakes, level: Stakes) -> list[float]:
    """Of each outcome with the cube at `level`, on the scale of `stakes`."""
    return [stakes.equity(level.played_out(outcome)) for outcome in SURE_OUTCOMES]


class StakesNet:
    """It runs once for each score and cube, so plain Python is quick enough."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.trait_worths = cache(self._trait_worths)

    def _trait_worths(self, stakes: Stakes) -> list[float]:
        """What one of each trait is worth to the side on roll."""
        if not stakes.has_live_cube and _equities(stakes, stakes) == _POINTS:
            return []  # The chances themselves are learnt for these stakes, so there is nothing to add.
        half_swing = (stakes.win - stakes.loss) / 2  # The worth of an equity of 1.
        return [half_swing * weight for weight in self._weights.outputs(describe(stakes))[-TRAITS:]]
