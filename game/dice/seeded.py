"""One game's dice against the computer: all fixed by a seed, whose hash is shown before the first throw."""

import os
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from game.dice.faces import faces, next_roll
from game.rules import Roll

SEED_BYTES = 16


class SeededDice(NamedTuple):
    seed: str  # Hexadecimal. Secret until the game ends.

    @classmethod
    def new(cls) -> "SeededDice":
        return cls(os.urandom(SEED_BYTES).hex())

    @property
    def commitment(self) -> str:
        """The SHA-256 of the seed as text, so `printf SEED | sha256sum` checks it."""
        return sha256(self.seed.encode()).hexdigest()

    def deal(self) -> Iterator[int]:
        """The dice for the layout and the opening throws."""
        return self._draw(0)

    def roll(self, rolls_so_far: int) -> Roll:
        """The roll that follows so many others since the opening, whoever makes it and whatever was played."""
        return next_roll(self._draw(rolls_so_far + 1))

    def _draw(self, number: int) -> Iterator[int]:
        return faces(f"{self.seed}:{number}".encode())
