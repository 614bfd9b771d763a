"""The five levels, from weakest to strongest, and how much a device lets them search."""

from typing import NamedTuple

ENGINE = 2  # Stored with a review. It goes up when new nets or a new search would judge a match otherwise.
FULL_BUDGET = 50_000  # Positions that a search may look at for one decision.
GLANCE = 4_000  # A budget that looks one roll ahead.
ROLLED_OUT = 3  # The depth of a play that the deepest analysis has rolled out.


class Level(NamedTuple):
    noise: float = 0.0  # How far its opinion of a play strays from the truth: a standard deviation, in equity.
    timidity: float = 0.0  # What it wrongly charges for each lone checker that it leaves in contact.
    worst: float = 0.0  # It sees through any play that loses more than this.
    searches: bool = False


LEVELS = {
    "beginner": Level(noise=0.26, timidity=0.05, worst=0.32),
    "casual": Level(noise=0.11, timidity=0.025, worst=0.2),
    "club": Level(noise=0.05, timidity=0.01, worst=0.12),
    "expert": Level(),
    "master": Level(searches=True),
}


_TARGET_SECONDS = 1.2  # Well under the limit of two, since a phone's speed wavers.
_FIRST_BUDGET = 4_000  # Enough to be timed, and quick on anything.
_FEWEST_TO_TIME = 1_000


class Pace:
    """Fits the search's budget to the device, so that no decision keeps the player waiting."""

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
