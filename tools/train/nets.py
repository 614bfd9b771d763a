"""The nets, as functions of lists of tensors. A GPU multiplies in half floats, but never in a last layer."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

from game.ai.stakes_net import OUTCOMES, TRAITS
from game.ai.weights import LARGEST_WEIGHT, WEIGHT_SCALE, Layer, Weights
from tools.train.device import DEVICE, FAST_FLOAT, ON_GPU

Net: TypeAlias = list[Tensor]
ANSWERS = OUTCOMES + TRAITS

_ZERO = {kind: torch.zeros((), dtype=kind, device=DEVICE) for kind in (torch.float16, torch.float32)}


def _random_matrix(*shape: int, gain: float = 1.0) -> Tensor:
    return torch.randn(shape, device=DEVICE) * gain * shape[-2] ** -0.5


def fresh_perceptron(sizes: Sequence[int]) -> Net:
    """The player's kind of net: a matrix and its biases for each layer."""
    net = []
    for inputs, outputs in pairwise(sizes):
        net += [_random_matrix(inputs, outputs, gain=1.6), torch.zeros(outputs, device=DEVICE)]
    net[-2] *= 0.1
    return net


def perceptron(net: Net, signal: Tensor, units: list[Tensor] | None = None) -> Tensor:
    """`units` collects each hidden layer's sums, where they are above zero."""
    *hidden, last_matrix, last_biases = net
    for matrix, biases in zip(hidden[::2], hidden[1::2], strict=True):
        matrix, biases = matrix.to(signal.dtype), biases.to(signal.dtype)
        if torch.is_grad_enabled():
            signal = torch.addmm(biases, signal, matrix).relu_()
        else:  # The same in one pass, which has no gradient.
            signal = torch._addmm_activation(biases, signal, matrix)
        if units is not None:
            units.append(signal)
        # The player's `ramp` is Huber's function of a ReLU.
        signal = functional.huber_loss(signal, _ZERO[signal.dtype].expand_as(signal), reduction="none")
    return torch.addmm(last_biases, signal.float(), last_matrix)


def fresh_teacher(inputs: int, width: int, blocks: int) -> Net:
    inner = _random_matrix(2 * blocks, width, width)
    inner[1::2] *= 0.3
    inner_biases = torch.zeros(blocks * width, device=DEVICE)
    return [_random_matrix(inputs, width, gain=2), inner, inner_biases, *fresh_perceptron((width, 256, ANSWERS))]


def teacher(net: Net, inputs: Tensor) -> Tensor:
    """A residual perceptron, too large for a page."""
    *hidden, last_matrix, last_biases = net
    first, inner, inner_biases, narrow, narrow_biases = (each.to(FAST_FLOAT) for each in hidden)
    signal, matrices = inputs @ first, inner.unbind()
    add_product = torch.addmm if torch.is_grad_enabled() else torch.Tensor.addmm_
    for up, down, biases in zip(matrices[::2], matrices[1::2], inner_biases.split(signal.shape[1]), strict=True):
        signal = add_product(signal, _gelu_layer(biases, signal, up), down)
    return torch.addmm(last_biases, _gelu_layer(narrow_biases, signal, narrow).float(), last_matrix)


def _gelu_layer(biases: Tensor, signal: Tensor, matrix: Tensor) -> Tensor:
    if ON_GPU and not torch.is_grad_enabled():
        return torch._addmm_activation(biases, signal, matrix, use_gelu=True)
    return functional.gelu(torch.addmm(biases, signal, matrix), approximate="tanh")


def for_playing(net: Net) -> Net:
    """Converted once, and not in every product."""
    return [each.to(FAST_FLOAT) for each in net[:-2]] + net[-2:]


def read_perceptron(file: Path) -> Net:
    net = []
    for weights, biases in Weights.from_bytes(file.read_bytes()).layers:
        net += [torch.tensor(weights, device=DEVICE).view(-1, len(biases)), torch.tensor(biases, device=DEVICE)]
    return [each / WEIGHT_SCALE for each in net]


def write_perceptron(net: Net, file: Path) -> None:
    parts = [each.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT).flatten().tolist() for each in net]
    file.write_bytes(Weights(tuple(map(Layer.rounded, parts[::2], parts[1::2]))).to_bytes())
