"""A rating by the formula of the FIBS server, for a club's ladder and for matches against the computer."""

from math import sqrt
from typing import NamedTuple


class Rating(NamedTuple):
    value: float = 1500.0
    experience: int = 0  # The lengths of all rated matches, added up.

    def after(self, opponent: float, length: int, *, won: bool, weight: float = 1.0) -> "Rating":
        experience = self.experience + length
        expected = 1 / (1 + 10 ** ((opponent - self.value) * sqrt(length) / 2000))
        newcomer = max(1, 5 - experience / 100)
        surprise = 1 - expected if won else -expected
        return Rating(self.value + 4 * weight * newcomer * sqrt(length) * surprise, experience)
