"""Boards to rows and rows to net inputs, compiled from the player's own features."""

from collections.abc import Callable
from inspect import unwrap

import numpy as np
import torch
from numba.extending import overload
from numpy import ndarray

from game.ai import features as shared
from game.ai.weights import BOARD_INPUTS, BOARD_SIZE, SIDE_SIZE, UNITS
from tools.train.compiled import compiled


def _compile_calls_to(helper: Callable[..., object]) -> None:
    """Compiled code calls the function itself, without its cache."""
    overload(helper, strict=False)(lambda *_: unwrap(helper))


for _helper in (shared.survey, shared.shots, shared.confinement, shared.prospects):
    _compile_calls_to(_helper)
_features = compiled(shared.features)


def _bfloat_bits(numbers: object) -> ndarray:
    return torch.tensor(numbers).bfloat16().view(torch.int16).numpy()


_UNIT_WORDS = _bfloat_bits(UNITS).view(np.int64).ravel()
_FEATURE_BITS = _bfloat_bits([byte * shared.FEATURE_SCALE for byte in range(256)])


@compiled
def rows_of(boards: ndarray) -> ndarray:
    rows = np.empty((len(boards), BOARD_SIZE + shared.FEATURE_COUNT), np.uint8)
    for index in range(len(boards)):
        for slot in range(BOARD_SIZE):
            rows[index, slot] = boards[index, slot]
        for slot, value in enumerate(_features(boards[index, :SIDE_SIZE], boards[index, SIDE_SIZE:])):
            rows[index, BOARD_SIZE + slot] = value
    return rows


@compiled
def _input_bits(rows: ndarray) -> ndarray:
    feature_count = rows.shape[1] - BOARD_SIZE
    bits = np.empty((len(rows), BOARD_INPUTS + feature_count), np.int16)
    words = bits.view(np.int64)
    for index in range(len(rows)):
        for slot in range(BOARD_SIZE):
            words[index, slot] = _UNIT_WORDS[rows[index, slot]]
        for slot in range(feature_count):
            bits[index, BOARD_INPUTS + slot] = _FEATURE_BITS[rows[index, BOARD_SIZE + slot]]
    return bits


def inputs_of(rows: ndarray) -> torch.Tensor:
    return torch.from_numpy(_input_bits(rows)).view(torch.bfloat16)
