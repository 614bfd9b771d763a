"""One training run, and the checkpoint from which it resumes."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
from numpy import ndarray

from game.ai.weights import BOARD_SIZE
from tools.train.games import POINTS_WON
from tools.train.model import Model
from tools.train.scout import lesson_slope
from tools.train.selfplay import Round, chances_from

_BATCH, _LESSON_BATCH = 1280, 192  # In pairs, and in lessons.
_RIVALRY, _ORDER = 5, 0.5
_CLOSE = 0.015  # Rivals about this far apart are the ones that a small error swaps.
_USES_A_LABEL = 12
_SCOUT_STEPS = 14
_WIDEST_WINDOW = 1_500_000  # In pairs.
_WARM_UP = 400_000


def slope(logits: ndarray, rows: ndarray, labels: ndarray, are_rivals: ndarray) -> ndarray:
    """The loss's gradient: cross-entropy, the squared errors of the equity and of two rivals' gap, and their order.

    An error that both rivals share chooses no wrong play, so the gap counts most, and most of all where it is small.
    """
    chances = chances_from(logits, rows)
    misses = chances - labels.reshape(chances.shape)
    errors = (misses @ POINTS_WON).reshape(-1, 2)
    gaps, gap_errors = (each - each[:, ::-1] for each in ((labels @ POINTS_WON).reshape(-1, 2), errors))
    disorder = np.tanh((gaps + gap_errors) / _CLOSE) - np.tanh(gaps / _CLOSE)
    errors += (_RIVALRY * gap_errors + _ORDER * disorder) * are_rivals[:, None]
    equity_slopes = chances * (POINTS_WON - (chances @ POINTS_WON)[:, None])
    return (misses + 2 * errors.reshape(-1, 1) * equity_slopes) / len(rows)


class Replay:
    """A ring of rows and their labels."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._columns: list[ndarray] = []
        self._added = 0

    def add(self, *columns: ndarray) -> None:
        if not self._columns:
            self._columns = [np.zeros((self._capacity, *column.shape[1:]), column.dtype) for column in columns]
        places = (self._added + np.arange(len(columns[0]))) % self._capacity
        for stored, column in zip(self._columns, columns, strict=True):
            stored[places] = column
        self._added += len(places)

    def sample(self, count: int, window: int, rng: np.random.Generator) -> list[ndarray]:
        """From the latest `window` examples, the newer ones more often."""
        ages = rng.triangular(0, 0, min(window, self._added, self._capacity), count).astype(np.int64)
        return [column[(self._added - 1 - ages) % self._capacity] for column in self._columns]


class Run:
    def __init__(self, net: Model, scout: Model, *, is_fresh: bool) -> None:
        self.net, self.scout, self._is_fresh = net, scout, is_fresh
        self.seconds = 0.0
        self.crew_seconds = 0.0  # Spent on the other cores.
        self.labelled = 0
        self._examples, self._lessons = Replay(_WIDEST_WINDOW), Replay(400_000)

    @property
    def newness(self) -> float:
        """From 1 down to 0. A new net needs results carried far back; a good one needs quiet labels."""
        return max(0, 1 - self.labelled / 1e6) if self._is_fresh else 0

    def learn(self, played: Round, rate: float, rng: np.random.Generator) -> None:
        self.labelled += 2 * len(played.rows)
        self._examples.add(played.rows, played.labels, played.are_rivals)
        self._lessons.add(played.lesson_boards, played.lesson_equities)
        if not self._is_fresh:  # At the full rate, a good net would forget all but its first few labels.
            rate *= min(self.labelled / _WARM_UP, 1)
        # Old labels go stale quickly at first, and slowly later.
        window = self.labelled // 10 + (10_000 if self._is_fresh else 700_000)
        for _ in range(len(played.rows) * _USES_A_LABEL // _BATCH):
            pairs, labels, are_rivals = self._examples.sample(_BATCH, window, rng)
            rows = pairs.reshape(2 * _BATCH, -1)
            self.net.learn(rows, partial(slope, rows=rows, labels=labels, are_rivals=are_rivals), rate)
        for _ in range(_SCOUT_STEPS):
            boards, equities = self._lessons.sample(_LESSON_BATCH, window // 2, rng)
            self.scout.learn(boards.reshape(-1, BOARD_SIZE), partial(lesson_slope, equities=equities), rate)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            pickle.dump(self, file, pickle.HIGHEST_PROTOCOL)
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Run":
        run: Run = pickle.loads(path.read_bytes())
        return run
