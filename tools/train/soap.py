"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of each matrix's gradient covariances.

Labels are dear and nearly free of noise here, so an optimiser that gets more from each batch is worth its cost.
"""

import numpy as np
from numpy import ndarray

_MOMENTUM, _MEMORY = 0.9, 0.99
_STEPS_A_BASIS = 40


class Soap:
    """The optimiser of one matrix."""

    def __init__(self, matrix: ndarray) -> None:
        self._matrix = matrix
        self._steps = 0
        self._mean = np.zeros_like(matrix)
        self._square = np.zeros_like(matrix)
        self._covariances = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in matrix.shape]

    def step(self, gradient: ndarray, rate: float, decay: float) -> None:
        if self._steps % 2 == 0:
            for covariance, view in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= _MEMORY**2
                covariance += view @ view.T
        if self._steps % _STEPS_A_BASIS == 0:
            self._turn_bases()
        self._steps += 1
        left, right = self._bases
        rotated = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (rotated - self._mean)
        self._square += (1 - _MEMORY) * (rotated * rotated - self._square)
        direction = self._mean / (np.sqrt(self._square) + 1e-9)
        correction = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._matrix *= 1 - rate * decay
        self._matrix -= rate * correction * (left @ direction @ right.T)

    def _turn_bases(self) -> None:
        """One power iteration on each side; the mean, which is kept rotated, turns along."""
        mean = self._bases[0] @ self._mean @ self._bases[1].T
        for side, covariance in enumerate(self._covariances):
            covariance = covariance / (covariance.trace() + 1e-30) + 1e-9 * np.eye(len(covariance), dtype=np.float32)
            if self._steps == 0:
                basis = np.linalg.eigh(covariance).eigenvectors[:, ::-1]
            else:
                stretched = covariance @ self._bases[side]
                order = np.argsort(-(self._bases[side] * stretched).sum(0))
                self._square = self._square.take(order, axis=side)
                basis = np.linalg.qr(stretched[:, order]).Q
            self._bases[side] = np.ascontiguousarray(basis)
        self._mean = self._bases[0].T @ mean @ self._bases[1]
