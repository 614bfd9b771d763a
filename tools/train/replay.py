"""The examples that a net learns from."""

import torch
from torch import Tensor

from tools.train.device import DEVICE, indexes


class Replay:
    """A ring of examples, a tensor to a column. Batches come from its latest `window`, the newer ones more often."""

    def __init__(self, capacity: int) -> None:
        self.added = 0
        self._capacity = capacity
        self._columns: list[Tensor] = []
        # The newest example's number and the greatest age. In a tensor, since a recorded graph must read them afresh.
        self._bounds = torch.zeros(2, dtype=torch.int64, device=DEVICE)

    def add(self, *columns: Tensor, window: int) -> None:
        if not self._columns:
            self._columns = [column.new_zeros((self._capacity, *column.shape[1:])) for column in columns]
        places = (self.added + indexes(len(columns[0]))) % self._capacity
        for stored, column in zip(self._columns, columns, strict=True):
            stored[places] = column
        self.added += len(places)
        self._bounds.copy_(torch.tensor([self.added - 1, min(window, self.added, self._capacity) - 1]))

    def batch(self, size: int) -> list[Tensor]:
        newest, greatest_age = self._bounds
        ages = ((1 - torch.rand(size, device=DEVICE).sqrt()) * greatest_age).long()
        return [column.index_select(0, (newest - ages) % self._capacity) for column in self._columns]
