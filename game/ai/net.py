"""Runs a net on a batch of rows: through the SIMD kernel, or in plain Python where there is none."""

import struct
from array import array
from collections.abc import Sequence
from typing import Protocol

from game.ai.features import FEATURE_SCALE
from game.ai.weights import BOARD_SIZE, UNITS, WEIGHT_SCALE, Layer, Weights

_PAGE = 1 << 16
_BLOCK = 32  # The kernel works on this many outputs at once.
_FLOAT_BITS = 23  # Of a float's fraction.
_MOST_ROWS = 2048  # In one call to the kernel.


class Kernel(Protocol):
    """An instance of kernel.wat."""

    def reserve(self, pages: int) -> int: ...
    def answer(self, net: int, rows: int, count: int, out: int) -> None: ...
    def write(self, address: int, data: bytes) -> None: ...
    def read(self, address: int, size: int) -> bytes: ...


class Net(Protocol):
    def answer(self, rows: bytes) -> Sequence[float]:
        """The outputs of each row, one after another."""


class PlainNet:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def answer(self, rows: bytes) -> Sequence[float]:
        size = self._weights.row_size
        return [output for start in range(0, len(rows), size) for output in self._outputs(rows[start : start + size])]

    def _outputs(self, row: bytes) -> list[float]:
        units = [unit for count in row[:BOARD_SIZE] for unit in UNITS[count]]
        return self._weights.outputs(units + [feature * FEATURE_SCALE for feature in row[BOARD_SIZE:]])


class KernelNet:
    def __init__(self, weights: Weights, kernel: Kernel) -> None:
        self._kernel = kernel
        self._row_size = weights.row_size
        self._outputs = weights.sizes[-1]
        scale, layers = weights.value_scale, [*weights.layers[:-1], _widened(weights.layers[-1])]
        units = self._store(array("h", [round(unit * scale) for units in UNITS for unit in units]).tobytes())
        features, feature_scale = self._row_size - BOARD_SIZE, round(FEATURE_SCALE * scale)
        head = struct.pack("<6i", units, BOARD_SIZE, features, feature_scale, self._outputs, len(layers))
        head += struct.pack("<2f", 1 / (scale * WEIGHT_SCALE), 2**_FLOAT_BITS / scale)
        for layer in layers:
            biases = array("i", [bias * scale for bias in layer.biases]).tobytes()
            address = self._store(biases + _by_blocks(layer))
            head += struct.pack("<3i", len(layer.biases), address, address + len(biases))
        self._net = self._store(head)
        self._rows = self._reserve(_MOST_ROWS * self._row_size)
        self._out = self._reserve(_MOST_ROWS * 4 * self._outputs + 16)

    def answer(self, rows: bytes) -> Sequence[float]:
        outputs = array("f")
        for start in range(0, len(rows), _MOST_ROWS * self._row_size):
            batch = rows[start : start + _MOST_ROWS * self._row_size]
            count = len(batch) // self._row_size
            self._kernel.write(self._rows, batch)
            self._kernel.answer(self._net, self._rows, count, self._out)
            outputs.frombytes(self._kernel.read(self._out, 4 * self._outputs * count))
        return outputs

    def _reserve(self, size: int) -> int:
        return self._kernel.reserve(size // _PAGE + 1)

    def _store(self, data: bytes) -> int:
        address = self._reserve(len(data))
        self._kernel.write(address, data)
        return address


def _by_blocks(layer: Layer) -> bytes:
    weights, width = layer.weights, len(layer.biases)
    starts = (start for block in range(0, width, _BLOCK) for start in range(block, len(weights), width))
    return b"".join([weights[start : start + _BLOCK] for start in starts])


def _widened(layer: Layer) -> Layer:
    """The same layer with zeros added to make a whole block of outputs."""
    width = len(layer.biases)
    padding = array("h", [0] * (-width % _BLOCK))
    weights = array("h")
    for start in range(0, len(layer.weights), width):
        weights += layer.weights[start : start + width] + padding
    return Layer(weights, layer.biases + padding)
