"""The winning chances between which a double is right, and is taken."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from game.ai.answers import Chances, CubeEquities
from game.ai.boards import board_of
from game.ai.nodes import ByFormula
from game.ai.stakes import Stakes, stakes_of
from game.rules import Situation

STEPS = 1000  # A window's edges are found to a tenth of a percent.


class Window(NamedTuple):
    """Winning chances of the side that may double."""

    opens: float  # From here a double is right,
    closes: float  # from here it should be passed,
    too_good: float | None  # and from here, if anywhere, playing on is worth more than the pass.

    @property
    def take_point(self) -> float:
        """The least chance with which the other side takes."""
        return 1 - self.closes


def window(situation: Situation, cube: CubeEquities) -> Window:
    """A net knows this position's worth alone, so Janowski's curve stands in for those with other chances.

    The curve is bent to pass through the position's own equities. Gammons keep their share of each side's wins.
    """
    board, chances, now = board_of(situation.position.flipped()), cube.chances, stakes_of(situation)

    def curve(stakes: Stakes, win: float) -> float:
        won, lost = win / max(chances.win, 1e-9), (1 - win) / max(chances.lose, 1e-9)
        scaled = Chances(
            win, chances.mars * won, chances.koks * won, chances.lose_mars * lost, chances.lose_koks * lost
        )
        return ByFormula(board, scaled.flipped()).worth_of_rolling(stakes)

    known = {now: cube.no_double, now.taken: cube.take}
    misses = {stakes: now.worth_of_equity(equity) - curve(stakes, chances.win) for stakes, equity in known.items()}

    def worth(stakes: Stakes, win: float) -> float:
        nearness = min(win / max(chances.win, 1e-9), (1 - win) / max(chances.lose, 1e-9))
        return curve(stakes, win) + nearness * misses[stakes]

    return _window(now, worth)


def plain_window(situation: Situation) -> Window:
    return _window(stakes_of(situation), lambda stakes, win: stakes.played_out(Chances(win)))


def _window(stakes: Stakes, worth: Callable[[Stakes, float], float]) -> Window:
    def first(holds: Callable[[float], bool]) -> float:
        """The lowest chance at which it holds, or 1. Each is tried half a step up, which rounds the answer."""
        return bisect_left(range(STEPS), True, key=lambda step: holds((step + 0.5) / STEPS)) / STEPS

    closes = first(lambda win: worth(stakes.taken, win) >= stakes.win)
    opens = first(lambda win: worth(stakes.taken, win) > worth(stakes, win))
    too_good = first(lambda win: CubeEquities(stakes.equity(worth(stakes, win)), 1, 1, Chances(win)).is_too_good)
    return Window(min(opens, closes), closes, max(too_good, closes) if too_good < 1 else None)
