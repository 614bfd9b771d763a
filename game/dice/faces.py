"""From a key to dice, and from dice to any other choice, without bias."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from game.rules import Roll

FAIR_BYTES = 252  # The largest multiple of six in a byte. Higher bytes would favour 1 to 4, so they are skipped.


def faces(key: bytes) -> Iterator[int]:
    """Endless dice, from the bytes of SHA-256(key + block) for block 0, 1, 2, … as four bytes, high first."""
    for block in count():
        for byte in sha256(key + block.to_bytes(4)).digest():
            if byte < FAIR_BYTES:
                yield byte % 6 + 1


def next_roll(dice: Iterator[int]) -> Roll:
    return Roll(next(dice), next(dice))


def pick(dice: Iterator[int], choices: int) -> int:
    """A number below `choices`: dice are read as digits in base six, and thrown again if they fall in the remainder."""
    while True:
        number, span = 0, 1
        while span < choices:
            number, span = 6 * number + next(dice) - 1, 6 * span
        if number < span - span % choices:
            return number % choices
