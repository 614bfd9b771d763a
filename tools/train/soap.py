"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of each matrix's gradient covariances.

Labels are dear and nearly free of noise here, so an optimiser that gets more from each batch is worth its cost.
"""

import torch
from torch import Tensor

# Twice as fast as float32 on a processor that has the instructions, and fifty times slower on one that has not.
PRECISION = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32

_MOMENTUM, _MEMORY = 0.9, 0.99
_STEPS_A_BASIS = 40


class Soap:
    """The optimiser of one matrix."""

    def __init__(self, matrix: Tensor) -> None:
        self._matrix = matrix
        self._steps = 0
        self._mean = torch.zeros_like(matrix)
        self._square = torch.zeros_like(matrix)
        self._covariances = [torch.zeros(size, size) for size in matrix.shape]
        self._bases = [torch.eye(size, dtype=PRECISION) for size in matrix.shape]

    def step(self, gradient: Tensor, rate: float, decay: float) -> None:
        if self._steps % 2 == 0:
            self._covariances[0].addmm_(gradient, gradient.T, beta=_MEMORY**2)
            self._covariances[1].addmm_(gradient.T, gradient, beta=_MEMORY**2)
        if self._steps % _STEPS_A_BASIS == 0:
            self._turn_bases()
        self._steps += 1
        left, right = self._bases
        rotated = (left.T @ gradient.to(PRECISION) @ right).float()
        self._mean.lerp_(rotated, 1 - _MOMENTUM)
        self._square.lerp_(rotated.square_(), 1 - _MEMORY)
        direction = self._mean / self._square.sqrt().add_(1e-9)
        correction = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._matrix.mul_(1 - rate * decay).sub_(left @ direction.to(PRECISION) @ right.T, alpha=rate * correction)

    def _turn_bases(self) -> None:
        """One power iteration on each side; the mean, which is kept rotated, turns along."""
        mean = self._bases[0].float() @ self._mean @ self._bases[1].float().T
        for side, covariance in enumerate(self._covariances):
            covariance = covariance / (covariance.trace() + 1e-30) + 1e-9 * torch.eye(len(covariance))
            if self._steps == 0:
                basis = torch.linalg.eigh(covariance.double()).eigenvectors.flip(1)
            else:
                basis = self._bases[side].float()
                stretched = covariance @ basis
                order = (basis * stretched).sum(0).argsort(descending=True)
                self._square = self._square.index_select(side, order)
                basis = torch.linalg.qr(stretched[:, order]).Q
            self._bases[side] = basis.to(PRECISION).contiguous()
        self._mean = self._bases[0].float().T @ mean @ self._bases[1].float()
