"""A perceptron in training. Each layer is one matrix, whose last row is the biases."""

from array import array
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy import ndarray

from game.ai.weights import Layer, Weights
from tools.train.compiled import compiled, inlined
from tools.train.encoding import inputs_of
from tools.train.soap import Soap
from tools.train.sparse import sparse_product

_CHUNK = 512  # Rows at a time: their activations stay in the cache.
_WEIGHT_DECAY = 0.03
_AVERAGING = 0.01


@inlined
def ramp(total: np.float32) -> np.float32:
    """The player's `ramp`, in 32 bits."""
    bend = min(max(total, np.float32(0)), np.float32(1))
    return bend * (total - bend * np.float32(0.5))


@compiled
def ramped(sums: ndarray, biases: ndarray) -> ndarray:
    """Adds the biases and applies the ramp, in place and in one pass."""
    for row in range(len(sums)):
        for unit in range(len(biases)):
            sums[row, unit] = ramp(sums[row, unit] + biases[unit])
    return sums


@compiled
def _before_ramp(slopes: ndarray, signals: ndarray) -> ndarray:
    """Multiplies by the ramp's own slope, which its result gives away."""
    for row in range(len(slopes)):
        for unit in range(slopes.shape[1]):
            slopes[row, unit] *= min(np.sqrt(np.float32(2) * signals[row, unit]), np.float32(1))
    return slopes


def softmax(logits: ndarray) -> ndarray:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _signals(matrices: Sequence[ndarray], rows: ndarray) -> list[ndarray]:
    """What goes into each layer, and last what comes out."""
    signals = [inputs_of(rows)]
    for layer, matrix in enumerate(matrices[:-1]):
        product = np.matmul if layer else sparse_product
        signals.append(ramped(product(signals[-1], matrix[:-1]), matrix[-1]))
    return [*signals, signals[-1] @ matrices[-1][:-1] + matrices[-1][-1]]


class Model:
    """Learns with one set of matrices, and answers with their running average, which is steadier."""

    def __init__(self, matrices: Sequence[ndarray]) -> None:
        self._matrices = [matrix.astype(np.float32) for matrix in matrices]
        self._optimisers = [Soap(matrix) for matrix in self._matrices]
        self._steps = 0
        self.average = [matrix.copy() for matrix in self._matrices]

    @classmethod
    def fresh(cls, sizes: Sequence[int], rng: np.random.Generator) -> "Model":
        matrices = [rng.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(sizes)]
        matrices[-1] *= 0.1
        return cls(matrices)

    @classmethod
    def read(cls, file: Path) -> "Model":
        layers = Weights.from_bytes(file.read_bytes()).layers
        return cls([np.array(layer.weights + layer.biases).reshape(-1, len(layer.biases)) for layer in layers])

    def write(self, file: Path) -> None:
        layers = (Layer(array("f", matrix[:-1].tobytes()), array("f", matrix[-1].tobytes())) for matrix in self.average)
        file.write_bytes(Weights(tuple(layers)).to_bytes())

    def answer(self, rows: ndarray) -> ndarray:
        starts = range(0, max(len(rows), 1), _CHUNK)
        return np.concatenate([_signals(self.average, rows[start : start + _CHUNK])[-1] for start in starts])

    def learn(self, rows: ndarray, slope_of: Callable[[ndarray], ndarray], rate: float) -> None:
        """`slope_of` gives the loss's gradient for the outputs."""
        *signals, outputs = _signals(self._matrices, rows)
        slope = slope_of(outputs)
        self._steps += 1
        for layer, signal in reversed(list(enumerate(signals))):
            gradient = np.vstack((signal.T @ slope, slope.sum(axis=0)))
            if layer:
                slope = _before_ramp(slope @ self._matrices[layer][:-1].T, signal)
            self._optimisers[layer].step(gradient, rate * min(self._steps / 100, 1), _WEIGHT_DECAY)
        for average, matrix in zip(self.average, self._matrices, strict=True):
            average += max(_AVERAGING, 10 / (self._steps + 100)) * (matrix - average)
