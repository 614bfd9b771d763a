"""Picks each roll's few most promising plays by their scores."""

import math

import torch
from torch import Tensor

from tools.train.compiler import Array, Kernel
from tools.train.device import DEVICE

ALWAYS_KEPT = 5.0  # A score that gets a place, and that pushes no other play out of the margin.


@Kernel
def _keep_best(index: int, scores: Array, spans: Array, margin: Array, kept: Array) -> None:
    floor, ceiling = -math.inf, math.inf
    for rank in range(kept.shape[1]):
        best, score = kept[index, 0], floor
        for play in range(spans[index, 0], spans[index, 1]):
            if score < scores[play] < ceiling:
                best, score = play, scores[play]
        kept[index, rank], ceiling = best, score
        if floor == -math.inf and score != ALWAYS_KEPT:
            floor = score - margin[0]


def shortlist(scores: Tensor, spans: Tensor, breadth: int, margin: float) -> Tensor:
    """[roll, rank]: plays within a margin of the best, which fills any room left. Equal scores count as one play."""
    kept = torch.zeros(len(spans), breadth, dtype=torch.int64, device=DEVICE)
    _keep_best(len(kept), scores, spans, torch.full((1,), margin, device=DEVICE), kept)
    return kept
