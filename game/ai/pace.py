"""Fits the search's budget to the device, so that no decision keeps the player waiting."""

from game.ai.levels import FULL_BUDGET

_TARGET_SECONDS = 1.2  # Well under the limit of two, since a phone's speed wavers.
_FIRST_BUDGET = 4_000  # Enough to be timed, and quick on anything.
_FEWEST_TO_TIME = 1_000


class Pace:
    def __init__(self) -> None:
        self.budget = _FIRST_BUDGET
        self._speed = 0.0

    def record(self, positions: int, seconds: float) -> None:
        """Learns from one decision: at once if it was slow, and by steps if it was fast."""
        if positions < _FEWEST_TO_TIME or seconds <= 0:
            return
        speed = positions / seconds
        self._speed = min(speed, (self._speed + speed) / 2) if self._speed else speed
        self.budget = max(2 * _FEWEST_TO_TIME, min(int(self._speed * _TARGET_SECONDS), FULL_BUDGET))
