"""One training run, and the checkpoint from which it resumes."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor

from game.ai.weights import BOARD_SIZE
from tools.train.games import POINTS_WON
from tools.train.model import Model
from tools.train.replay import Replay
from tools.train.scout import lesson_loss
from tools.train.selfplay import Round, log_chances

_BATCH, _LESSON_BATCH = 2048, 192
_USES_A_LABEL = 9
_SCOUT_STEPS = 10
_WIDEST_WINDOW = 2_000_000


def _loss(logits: Tensor, rows: ndarray, labels: ndarray) -> Tensor:
    """Cross-entropy, plus the squared error of the equity, since that is what plays are chosen by."""
    logs, wanted = log_chances(logits, rows), torch.from_numpy(labels)
    equity_error = (logs.exp() - wanted) @ torch.from_numpy(POINTS_WON)
    return equity_error.square().mean() - (wanted * logs).sum(1).mean()


class Run:
    def __init__(self, net: Model, scout: Model, *, is_fresh: bool) -> None:
        self.net, self.scout, self._is_fresh = net, scout, is_fresh
        self.seconds = 0.0
        self.crew_seconds = 0.0  # Spent on the other cores.
        self.labelled = 0
        self._examples, self._lessons = Replay(_WIDEST_WINDOW), Replay(200_000)

    @property
    def newness(self) -> float:
        """From 1 down to 0. A new net needs results carried far back; a good one needs quiet labels."""
        return max(0, 1 - self.labelled / 1e6) if self._is_fresh else 0

    def learn(self, played: Round, rate: float, rng: np.random.Generator) -> None:
        self.labelled += len(played.rows)
        self._examples.add(played.rows, played.labels)
        self._lessons.add(played.lesson_boards, played.lesson_equities)
        # Old labels go stale quickly at first, and slowly later.
        window = self.labelled // 7 + (20_000 if self._is_fresh else 1_000_000)
        for _ in range(len(played.rows) * _USES_A_LABEL // _BATCH):
            rows, labels = self._examples.sample(_BATCH, window, rng)
            self.net.learn(rows, partial(_loss, rows=rows, labels=labels), rate)
        for _ in range(_SCOUT_STEPS):
            boards, equities = self._lessons.sample(_LESSON_BATCH, window // 4, rng)
            loss = partial(lesson_loss, equities=torch.from_numpy(equities))
            self.scout.learn(boards.reshape(-1, BOARD_SIZE), loss, rate)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            pickle.dump(self, file, pickle.HIGHEST_PROTOCOL)
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Run":
        run: Run = pickle.loads(path.read_bytes())
        return run
