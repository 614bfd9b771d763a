"""The optimiser: SOAP (Vyas and others, 2024) for matrices, and Adam for biases.

SOAP is Adam in a turned frame: that of the main directions in which a matrix's rows and its columns have been changing.
"""

from collections.abc import Callable

import torch
from torch import Tensor

from tools.train.device import DEVICE, ON_GPU, full_precision
from tools.train.nets import Net

_IDLE_STEPS, _WARM_UP_STEPS = 10, 400
_LARGEST_HALF = 6e4


class _History:
    """What is remembered of one tensor's gradients. For a matrix, the mean and the square are kept turned."""

    def __init__(self, weights: Tensor) -> None:
        self._mean, self._square = torch.zeros_like(weights), torch.zeros_like(weights)
        self.is_matrix: bool = weights.dim() > 1
        shapes = [(*weights.shape[:-2], size, size) for size in weights.shape[-2:]] if self.is_matrix else []
        self._covariances = [torch.zeros(shape, device=DEVICE) for shape in shapes]
        self._bases = [torch.eye(shape[-1], device=DEVICE).expand(shape).clone() for shape in shapes]

    def direction(self, gradient: Tensor) -> Tensor:
        if not self.is_matrix:
            return self._adam(gradient)
        left, right = self._bases
        self._covariances[0].lerp_(gradient @ gradient.mT, 0.01)
        self._covariances[1].lerp_(gradient.mT @ gradient, 0.01)
        return left @ self._adam(left.mT @ gradient @ right) @ right.mT

    def turn_bases(self) -> None:
        """One power iteration on each side. The mean turns along, and the squares keep to their directions."""
        left, right = self._bases
        plain_mean, square = left @ self._mean @ right.mT, self._square
        for axis, covariance, basis in zip((-2, -1), self._covariances, self._bases, strict=True):
            trace = covariance.diagonal(dim1=-2, dim2=-1).sum(-1)[..., None, None]
            stretched = covariance / (trace + 1e-20) @ basis + 1e-8 * basis
            order = (basis * stretched).sum(-2).argsort(descending=True)
            square.copy_(square.gather(axis, order.unsqueeze(-3 - axis).expand_as(square)))
            basis.copy_(torch.linalg.qr(stretched.gather(-1, order.unsqueeze(-2).expand_as(stretched))).Q)
        self._mean.copy_(left.mT @ plain_mean @ right)

    def _adam(self, gradient: Tensor) -> Tensor:
        return self._mean.lerp_(gradient, 0.08) / self._square.lerp_(gradient.square(), 0.01).sqrt().add_(1e-7)


class Learner:
    """Learns with one copy of the weights, and offers their running `average`, which is steadier.

    `loss` draws its own batch, and all state changes in place, so that a GPU can replay a whole step as one graph.
    """

    def __init__(self, weights: Net, loss: Callable[[Net], Tensor], decay: float) -> None:
        self.average = [each.clone() for each in weights]
        self._weights = [each.clone().requires_grad_() for each in weights]
        self._histories = [_History(each) for each in weights]
        self._loss, self._decay = loss, decay
        self._rate = torch.zeros((), device=DEVICE)
        self._graph: torch.cuda.CUDAGraph | None = None
        self._steps, self._next_turning = 0, 5

    @torch.no_grad()
    def learn(self, steps: int, rate: float) -> None:
        for _ in range(steps):
            self._steps += 1
            self._rate.fill_(rate * min(max(self._steps - _IDLE_STEPS, 0) / _WARM_UP_STEPS, 1))
            if self._graph:
                self._graph.replay()
            elif ON_GPU and self._steps > 3:
                self._graph = torch.cuda.CUDAGraph()
                with torch.cuda.graph(self._graph):
                    self._step()
            else:
                self._step()
            if self._steps == self._next_turning:
                self._turn_bases()

    def _step(self) -> None:
        with torch.enable_grad():
            gradients = torch.autograd.grad(self._loss(self._weights), self._weights)
        shrinking = 1 - self._rate * self._decay
        for weights, gradient, history in zip(self._weights, gradients, self._histories, strict=True):
            direction = history.direction(gradient.nan_to_num(0, _LARGEST_HALF, -_LARGEST_HALF))
            if history.is_matrix:
                weights.mul_(shrinking)
            weights.addcmul_(direction, self._rate, value=-1)
        torch._foreach_lerp_(self.average, self._weights, 0.01)

    def _turn_bases(self) -> None:
        with full_precision():
            for history in self._histories:
                if history.is_matrix:
                    history.turn_bases()
        self._next_turning += min(self._steps // 4 + 5, 500)
