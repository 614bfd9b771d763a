"""The scout: a tiny net that ranks the plays of one roll, so that the big net need only look at the best few."""

import numpy as np
from numpy import ndarray

from game.ai.evaluator import SCOUT_MARGIN
from game.ai.weights import BOARD_INPUTS, BOARD_SIZE
from tools.train.compiled import compiled
from tools.train.encoding import UNIT_TABLE
from tools.train.model import Model, ramp, ramped, softmax
from tools.train.moves import ROLLS

_WIDE, _NARROW = 128, 32
SCOUT_SIZES = (BOARD_INPUTS, _WIDE, _NARROW, 1)
LESSON_SIZE = 12
_ABSENT = -9.0  # The equity of the padding in a lesson with fewer plays.
_TEMPERATURE = 0.03
_CHUNK = 512
_FIXED_POINT = 1024  # The first layer adds up in 16-bit integers, twice as many to an instruction.


@compiled
def _first_layer(
    boards: ndarray, bases: ndarray, table: ndarray, plays: ndarray, owners: ndarray, out: ndarray
) -> None:
    """A play differs from its board on a few points, so only those are looked up again."""
    listed, total = np.empty(BOARD_SIZE + 1, np.uint8), np.empty(_WIDE, np.int16)
    for play in range(len(plays)):
        board = owners[play]
        changed = np.uint64(0)  # An unsigned index needs no check for a minus sign.
        for slot in range(BOARD_SIZE):
            listed[changed] = slot
            changed += np.uint64(plays[play, slot] != boards[board, slot])
        for unit in range(_WIDE):
            total[unit] = bases[board, unit]
        for entry in range(changed):
            point = listed[entry]
            now, before = plays[play, point], boards[board, point]
            for unit in range(_WIDE):
                total[unit] += table[point, now, unit] - table[point, before, unit]
        for unit in range(_WIDE):
            out[play, unit] = ramp(np.float32(total[unit]) * np.float32(1 / _FIXED_POINT))


def scout_scores(scout: Model, boards: ndarray, plays: ndarray, starts: ndarray) -> ndarray:
    """What `scout.answer(plays)` gives, but for a constant, several times faster."""
    first, second, last = scout.average
    table = (_FIXED_POINT * UNIT_TABLE @ first[:-1].reshape(BOARD_SIZE, 4, _WIDE)).round().astype(np.int16)
    bases = (table[np.arange(BOARD_SIZE), boards].sum(axis=1) + _FIXED_POINT * first[-1]).astype(np.int16)
    owners = np.repeat(np.arange(len(boards), dtype=np.uint32), np.diff(starts[:: len(ROLLS)]))
    wide, scores = np.zeros((_CHUNK, _WIDE), np.float32), []
    for start in range(0, len(plays), _CHUNK):
        _first_layer(boards, bases, table, plays[start : start + _CHUNK], owners[start:], wide)
        scores.append(ramped(wide @ second[:-1], second[-1]) @ last[:-1, 0])
    return np.concatenate(scores)[: len(plays)]


@compiled
def shortlist(scores: ndarray, starts: ndarray, breadths: ndarray) -> tuple[ndarray, ndarray]:
    """Each roll's best plays by score, up to its breadth: their indexes, and new starts."""
    kept, kept_starts = np.empty(len(scores), np.int64), np.zeros(len(starts), np.int64)
    left = scores.copy()
    size = 0
    for roll in range(len(starts) - 1):
        begin, end = starts[roll], starts[roll + 1]
        for rank in range(min(breadths[roll], end - begin)):
            best = begin
            for play in range(begin, end):
                if left[play] > left[best]:
                    best = play
            if rank and left[best] < scores[kept[size - rank]] - SCOUT_MARGIN * (breadths[roll] - 1):
                break
            kept[size], left[best] = best, -1e9
            size += 1
        kept_starts[roll + 1] = size
    return kept[:size], kept_starts


@compiled
def lesson(plays: ndarray, equities: ndarray, scores: ndarray) -> tuple[ndarray, ndarray]:
    """Of one roll's plays, those that either net likes, with the big net's equities."""
    liking = np.maximum(equities - equities.max(), scores - scores.max())
    chosen = np.argsort(-liking)[:LESSON_SIZE]
    labels = np.full(LESSON_SIZE, _ABSENT, np.float32)
    labels[: len(chosen)] = equities[chosen]
    return plays[chosen[np.arange(LESSON_SIZE) % len(chosen)]], labels


def lesson_slope(outputs: ndarray, equities: ndarray) -> ndarray:
    """The gradient of the cross-entropy between the two nets' rankings."""
    scores = np.where(equities > _ABSENT, outputs.reshape(equities.shape), -1e4)
    slope = softmax(scores / _TEMPERATURE) - softmax(equities / _TEMPERATURE)
    return slope.reshape(outputs.shape) / (_TEMPERATURE * len(equities))
