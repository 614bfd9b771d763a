"""The recent examples that a net learns from."""

import numpy as np
from numpy import ndarray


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
