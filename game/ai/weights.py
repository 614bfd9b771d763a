"""A net's weights, what its inputs mean, and the file that holds them."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

SIDE_SIZE = 26
BOARD_SIZE = 2 * SIDE_SIZE
PINNED = 16  # In place of a count: one checker, pinned.

# A row is a board's 52 counts, then the features if the net takes them. Each count turns on four inputs.
UNITS = (
    *((float(n == 1), float(n >= 2), float(n >= 3), max(n - 3, 0) / 4) for n in range(PINNED)),
    (0.0, -1.0, 1.0, 0.0),
)
BOARD_INPUTS = 4 * BOARD_SIZE

WEIGHT_SCALE = 4096  # A weight is a 16-bit number of 4,096ths,
LARGEST_WEIGHT = (2**15 - 1) / WEIGHT_SCALE  # so it is just under 8 at most.

_SIGNATURE = b"SBNET\x03"


def ramp(total: float) -> float:
    """Flat up to 0, a parabola up to 1, then straight. Chances multiply, which a net of straight pieces fits badly."""
    bend = min(max(total, 0.0), 1.0)
    return bend * (total - bend / 2)


class Layer(NamedTuple):
    """`weights` holds, for each input in turn, its weight to every output."""

    weights: "array[int]"
    biases: "array[int]"

    @classmethod
    def rounded(cls, weights: Iterable[float], biases: Iterable[float]) -> "Layer":
        return cls(*(array("h", [round(number * WEIGHT_SCALE) for number in part]) for part in (weights, biases)))


class Weights(NamedTuple):
    """A perceptron with `ramp` between its layers."""

    layers: tuple[Layer, ...]
    value_scale: int = 1024  # The kernel counts a unit in so many parts, in 16 bits. Finer parts leave less room.

    @property
    def sizes(self) -> tuple[int, ...]:
        first = self.layers[0]
        return (len(first.weights) // len(first.biases), *(len(layer.biases) for layer in self.layers))

    @property
    def row_size(self) -> int:
        return BOARD_SIZE + self.sizes[0] - BOARD_INPUTS

    def outputs(self, signal: Sequence[float]) -> list[float]:
        """What a net is. The kernel is tested against it."""
        for weights, biases in self.layers:
            width = len(biases)
            sums: list[float] = list(biases)
            for index, value in enumerate(signal):
                if value:
                    own = weights[index * width : (index + 1) * width]
                    sums = [total + value * weight for total, weight in zip(sums, own, strict=True)]
            sums = [total / WEIGHT_SCALE for total in sums]
            signal = list(map(ramp, sums))
        return sums

    def to_bytes(self) -> bytes:
        """The signature, then 16-bit numbers: the value scale, how many sizes, the sizes, and the layers."""
        head = array("h", [self.value_scale, len(self.sizes), *self.sizes])
        return b"".join([_SIGNATURE, head, *(part for layer in self.layers for part in layer)])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        if not data.startswith(_SIGNATURE):
            raise ValueError("this is not a version 3 net file")
        offset = len(_SIGNATURE)

        def take(count: int) -> "array[int]":
            nonlocal offset
            offset += 2 * count
            if offset > len(data):
                raise ValueError("the net file is cut short")
            return array("h", data[offset - 2 * count : offset])

        value_scale, count = take(2)
        sizes = take(count)
        return cls(tuple(Layer(take(n * m), take(m)) for n, m in pairwise(sizes)), value_scale)
