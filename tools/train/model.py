"""A perceptron in training. Each layer is one matrix, whose last row is the biases."""

from array import array
from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from numpy import ndarray
from torch import Tensor

from game.ai.weights import Layer, Weights
from tools.train.encoding import inputs_of
from tools.train.soap import PRECISION, Soap

_CHUNK = 512  # Rows at a time: their activations stay in the cache.
_WEIGHT_DECAY = 0.01
_AVERAGING = 0.01


def _forward(matrices: Sequence[Tensor], signal: Tensor) -> Tensor:
    """The last layer keeps full precision."""
    signal = signal.to(PRECISION)
    for matrix in matrices[:-1]:
        signal = torch.addmm(matrix[-1], signal, matrix[:-1]).relu_()
    return torch.addmm(matrices[-1][-1], signal.float(), matrices[-1][:-1])


def _for_speed(matrices: Sequence[Tensor]) -> list[Tensor]:
    return [*(matrix.to(PRECISION, copy=True) for matrix in matrices[:-1]), matrices[-1].clone()]


class Model:
    """Learns with one set of matrices, and answers with their running average, which is steadier."""

    def __init__(self, matrices: Sequence[Tensor]) -> None:
        self._matrices = [matrix.clone() for matrix in matrices]
        self._optimisers = [Soap(matrix) for matrix in self._matrices]
        self._steps = 0
        self.average = [matrix.clone() for matrix in matrices]

    @classmethod
    def fresh(cls, sizes: Sequence[int]) -> "Model":
        matrices = [torch.randn(inputs + 1, outputs) / inputs**0.5 for inputs, outputs in pairwise(sizes)]
        matrices[-1] *= 0.1
        return cls(matrices)

    @classmethod
    def from_weights(cls, weights: Weights) -> "Model":
        return cls([torch.tensor(layer.weights + layer.biases).view(-1, len(layer.biases)) for layer in weights.layers])

    def to_weights(self) -> Weights:
        return Weights(
            tuple(Layer(array("f", m[:-1].flatten().tolist()), array("f", m[-1].tolist())) for m in self.average)
        )

    def answer(self, rows: ndarray) -> Tensor:
        matrices = _for_speed(self.average)
        outputs = []
        for start in range(0, len(rows), _CHUNK):
            chunk = rows[start : start + _CHUNK]
            # Every new shape costs the matrix library a fresh plan, so the last chunk is filled up.
            padded = chunk if len(chunk) == _CHUNK else chunk.take(range(_CHUNK), axis=0, mode="clip")
            outputs.append(_forward(matrices, inputs_of(padded))[: len(chunk)])
        return torch.cat(outputs)

    def learn(self, rows: ndarray, loss_of: Callable[[Tensor], Tensor], rate: float) -> None:
        working = [matrix.requires_grad_() for matrix in _for_speed(self._matrices)]
        gradients = torch.autograd.grad(loss_of(_forward(working, inputs_of(rows))), working)
        self._steps += 1
        warmed_rate = rate * min(self._steps / 100, 1)
        for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
            optimiser.step(gradient.float(), warmed_rate, _WEIGHT_DECAY)
        for average, matrix in zip(self.average, self._matrices, strict=True):
            average.lerp_(matrix, max(_AVERAGING, 10 / (self._steps + 100)))
