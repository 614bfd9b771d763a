"""The scout: a small net on the counts alone, which ranks the plays of a roll so that the main net sees few."""

import torch
from torch import Tensor
from torch.cuda import jiterator

from game.ai.weights import BOARD_INPUTS
from tools.train.device import FAST_FLOAT, ON_GPU
from tools.train.nets import Net, fresh_perceptron, perceptron
from tools.train.rivals import gap_errors, order_loss

_SIZES = (BOARD_INPUTS, 128, 32, 8)  # Only the first output is used: a GPU multiplies by eight faster than by one.
_CLOSE = 0.03
_RAMP = "template <typename T> T ramp(T x) { return x < T(1) ? x * x / T(2) : x - T(0.5); }"
_ramp_on_gpu = jiterator._create_jit_fn(_RAMP) if ON_GPU else None


def fresh_scout() -> Net:
    return fresh_perceptron(_SIZES)


def with_one_output(scout: Net) -> Net:
    return [*scout[:-2], *(each[..., :1] for each in scout[-2:])]


def scout_scores(scout: Net, signal: Tensor) -> Tensor:
    """The first output of `perceptron`, but for its bias on a GPU, where this way moves less memory."""
    if _ramp_on_gpu is None:
        return perceptron(scout, signal)[:, 0]
    for matrix, biases in (scout[:2], scout[2:4]):
        signal = _ramp_on_gpu(torch._addmm_activation(biases.to(FAST_FLOAT), signal, matrix.to(FAST_FLOAT)))
    return torch.mm(signal, scout[4].to(FAST_FLOAT), out_dtype=torch.float32)[:, 0]


def scout_loss(scout: Net, inputs: Tensor, equities: Tensor, is_real: Tensor) -> Tensor:
    """Each argument but the scout is [roll, rival]."""
    scores = perceptron(scout, inputs.flatten(0, 1))[:, 0].view_as(equities)
    errors = (scores - equities).masked_fill(~is_real, 0)
    squares = gap_errors(errors, is_real).square().sum() + 0.01 * errors.square().sum()
    return order_loss(scores, equities, is_real, _CLOSE) + squares
