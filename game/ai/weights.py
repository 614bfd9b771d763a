"""A net's weights, what its inputs mean, and the file that holds them."""

import struct
from array import array
from collections.abc import Sequence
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

_SIGNATURE = b"SBNET\x02"


def ramp(total: float) -> float:
    """Flat up to 0, a parabola up to 1, then straight. Chances multiply, which a net of straight pieces fits badly."""
    bend = min(max(total, 0.0), 1.0)
    return bend * (total - bend / 2)


class Layer(NamedTuple):
    """`weights` holds, for each input in turn, its weight to every output."""

    weights: "array[float]"
    biases: "array[float]"


class Weights(NamedTuple):
    """A perceptron with `ramp` between its layers."""

    layers: tuple[Layer, ...]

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
            sums = list(biases)
            for index, value in enumerate(signal):
                if value:
                    own = weights[index * width : (index + 1) * width]
                    sums = [total + value * weight for total, weight in zip(sums, own, strict=True)]
            signal = list(map(ramp, sums))
        return sums

    def to_bytes(self) -> bytes:
        """The signature, the number of sizes, the sizes, then each layer's weights and biases as half floats."""
        numbers = [number for layer in self.layers for part in layer for number in part]
        sizes = self.sizes
        return _SIGNATURE + struct.pack(f"<H{len(sizes)}H{len(numbers)}e", len(sizes), *sizes, *numbers)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Weights":
        if not data.startswith(_SIGNATURE):
            raise ValueError("this is not a version 2 net file")
        offset = len(_SIGNATURE)

        def take(count: int, kind: str) -> tuple[int, ...]:
            nonlocal offset
            offset += 2 * count
            if offset > len(data):
                raise ValueError("the net file is cut short")
            return struct.unpack_from(f"<{count}{kind}", data, offset - 2 * count)

        sizes = take(take(1, "H")[0], "H")
        return cls(tuple(Layer(array("f", take(n * m, "e")), array("f", take(m, "e"))) for n, m in pairwise(sizes)))
