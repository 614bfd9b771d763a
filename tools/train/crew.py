"""Self-play on further cores. They read the learner's nets through shared memory, and yield to any other work."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap
from multiprocessing.connection import Connection
from queue import Queue
from threading import Thread

import numpy as np

from tools.train.games import Game
from tools.train.run import Run
from tools.train.selfplay import Round, SelfPlay


def _shared(matrix: np.ndarray) -> np.ndarray:
    copy = np.frombuffer(mmap(-1, matrix.nbytes), matrix.dtype).reshape(matrix.shape)
    copy[:] = matrix
    return copy


class Crew:
    def __init__(self, size: int, game: Game, run: Run) -> None:
        self._run = run
        self._finished: Queue[tuple[Round, float]] = Queue(2)
        self._lines: list[Connection] = []
        for model in (run.net, run.scout):
            model.average = [_shared(matrix) for matrix in model.average]
        context = multiprocessing.get_context("fork")
        self._players = []
        for _ in range(size):
            ours, theirs = context.Pipe()
            self._lines.append(ours)
            self._players.append(context.Process(target=self._play, args=(game, theirs), daemon=True))
            self._players[-1].start()
            theirs.close()
        self._collectors = [Thread(target=self._collect, args=(line,), daemon=True) for line in self._lines]
        for collector in self._collectors:
            collector.start()

    def dismiss(self) -> None:
        """A thread that is still running as Python exits can abort the process."""
        for player, collector in zip(self._players, self._collectors, strict=True):
            player.terminate()
            while collector.is_alive():
                list(self.finished_rounds())
                collector.join(0.1)

    def finished_rounds(self) -> Iterator[tuple[Round, float]]:
        """Those that are ready now, each with the seconds that it took."""
        for _ in range(self._finished.qsize()):
            yield self._finished.get()

    def _collect(self, line: Connection) -> None:
        """In a thread, so that the learner never waits for a player that other work has pushed aside."""
        with suppress(EOFError, OSError):
            while True:
                line.send(self._run.newness)
                self._finished.put(line.recv())

    def _play(self, game: Game, line: Connection) -> None:
        for learners_end in self._lines:
            learners_end.close()
        os.nice(39)
        games = SelfPlay(game, self._run.net, self._run.scout, np.random.default_rng())
        with suppress(EOFError, ConnectionError, KeyboardInterrupt):
            while True:
                newness, began = line.recv(), time.process_time()
                line.send((games.round(newness), time.process_time() - began))
