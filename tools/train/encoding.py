"""Boards to rows and rows to net inputs, compiled from the player's own features."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy import ndarray

from game.ai import features, one_way, plakoto, reach
from game.ai.weights import BOARD_INPUTS, BOARD_SIZE, SIDE_SIZE, UNITS
from tools.train.compiled import compile_calls_to, compiled

compile_calls_to(features.survey, features.shots, features.confinement, features.pips_to_pass)
compile_calls_to(features.stuck_dice, features.prospects, features.race_lead)
compile_calls_to(reach.rolls_onto, reach.landings, reach.steps_open, reach.awkward_rolls)
compile_calls_to(one_way.across, one_way.barrier, one_way.freedom, one_way.by_point, one_way.contest)
compile_calls_to(features.features, plakoto.stock, plakoto.holding_out, plakoto.next_roll)
UNIT_TABLE = np.array(UNITS, np.float32)

Encoder = Callable[[ndarray], ndarray]


def _encoder(features_of: Callable[[bytes, bytes], Sequence[int]]) -> Encoder:
    row_size = BOARD_SIZE + len(features_of(bytes(SIDE_SIZE), bytes(SIDE_SIZE)))
    features_of = compiled(features_of)

    @compiled
    def rows_of(boards: ndarray) -> ndarray:
        rows = np.empty((len(boards), row_size), np.uint8)
        for index in range(len(boards)):
            for slot in range(BOARD_SIZE):
                rows[index, slot] = boards[index, slot]
            for slot, value in enumerate(features_of(boards[index, :SIDE_SIZE], boards[index, SIDE_SIZE:])):
                rows[index, BOARD_SIZE + slot] = value
        return rows

    return rows_of


head_on_rows, one_way_rows = _encoder(features.features), _encoder(one_way.one_way_features)
plakoto_rows = _encoder(plakoto.plakoto_features)


@compiled
def inputs_of(rows: ndarray) -> ndarray:
    feature_count = rows.shape[1] - BOARD_SIZE
    inputs = np.empty((len(rows), BOARD_INPUTS + feature_count), np.float32)
    for index in range(len(rows)):
        for slot in range(BOARD_SIZE):
            for unit in range(4):
                inputs[index, 4 * slot + unit] = UNIT_TABLE[rows[index, slot], unit]
        for slot in range(feature_count):
            inputs[index, BOARD_INPUTS + slot] = rows[index, BOARD_SIZE + slot] * features.FEATURE_SCALE
    return inputs
