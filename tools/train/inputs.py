"""What the nets are shown of many boards. Inputs are half floats, and the kernels write four of them as one word."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor

from game.ai.features import FEATURE_SCALE
from game.ai.weights import BOARD_INPUTS, BOARD_SIZE, SIDE_SIZE, UNITS
from tools.train.boards import counts_of, look_up_counts
from tools.train.compiler import Array, Kernel
from tools.train.device import DEVICE, FAST_FLOAT, empty
from tools.train.player_code import compiled_copy

Features = Callable[[bytes, bytes], Sequence[int]]


@cache
def _unit_words() -> Tensor:
    """For each count, its four inputs."""
    return torch.tensor(UNITS, dtype=torch.float16).view(torch.int64).flatten().to(DEVICE)


@cache
def _feature_bits() -> Tensor:
    """For each value of a feature, its input."""
    return (torch.arange(256) * FEATURE_SCALE).half().view(torch.int16).long().to(DEVICE)


def input_count(features: Features) -> int:
    return BOARD_INPUTS + len(features(bytes(SIDE_SIZE), bytes(SIDE_SIZE)))


@cache
def input_kernel(features: Features) -> Kernel:
    feature_words = (input_count(features) - BOARD_INPUTS) // 4
    features_of = compiled_copy(features)

    def encode(index: int, counts: Array, unit_words: Array, feature_bits: Array, out: Array) -> None:
        for slot in range(BOARD_SIZE):
            out[index, slot] = unit_words[counts[index, slot]]
        found = features_of(counts[index, :SIDE_SIZE], counts[index, SIDE_SIZE:])
        for word in range(feature_words):
            four = 0
            for part in range(4):
                four |= feature_bits[np.int64(found[4 * word + part])] << 16 * part
            out[index, BOARD_SIZE + word] = four

    return Kernel(encode)


def net_inputs(boards: Tensor, features: Features) -> Tensor:
    out = empty(len(boards), input_count(features) // 4)
    input_kernel(features)(len(boards), counts_of(boards), _unit_words(), _feature_bits(), out)
    return out.view(torch.float16).to(FAST_FLOAT)


def scout_inputs(boards: Tensor) -> Tensor:
    """The counts alone. A net's inputs start with these."""
    return look_up_counts(boards, _unit_words()).view(torch.float16).to(FAST_FLOAT)
