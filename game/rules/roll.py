"""Two dice."""

from typing import NamedTuple

from game.rules.json_fields import read_int, read_list

FACES = range(1, 7)


class Roll(NamedTuple):
    """The dice in the order thrown. In an opening throw the first is seat 0's and the second seat 1's."""

    first: int
    second: int

    @property
    def high(self) -> int:
        return max(self)

    @property
    def low(self) -> int:
        return min(self)

    @property
    def is_double(self) -> bool:
        return self.first == self.second

    @property
    def dice(self) -> tuple[int, ...]:
        """One die for each step, the higher first. A double gives four."""
        return (self.first,) * 4 if self.is_double else (self.high, self.low)

    @property
    def ways(self) -> int:
        """How many of the 36 throws give these two numbers."""
        return 1 if self.is_double else 2

    def __str__(self) -> str:
        return f"{self.high}{self.low}"

    @classmethod
    def from_json(cls, value: object) -> "Roll":
        return cls(*(read_int(die, "a die", 1, 6) for die in read_list(value, "a roll", 2, 2)))


# The 21 different rolls, from 1-1 and 2-1 up to 6-6.
ROLLS = tuple(Roll(high, low) for high in FACES for low in range(1, high + 1))
