"""The five levels, from weakest to strongest."""

from typing import NamedTuple

FULL_BUDGET = 50_000  # Positions that a search may look at for one decision.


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
