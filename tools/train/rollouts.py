"""Rollouts with the cube, on the same dice for every board, and with the luck taken out."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from tools.train.device import DEVICE, ON_GPU, full_precision, indexes
from tools.train.evaluator import Evaluator
from tools.train.lookahead import THROWS, look_ahead
from tools.train.stakes_table import Pricing

_TRIALS_AT_ONCE = 1 << 17 if ON_GPU else 1 << 10


class _AfterCube(NamedTuple):
    """Games in which the side on roll has doubled or not, as the net advises."""

    equity: Tensor  # Of the side on roll, by the net, on the scale of the stakes before.
    stakes: Tensor
    scale: Tensor  # What a unit of equity at the new stakes is at those before.
    rolling: Tensor  # The net's equity of rolling at the new stakes.
    goes_on: Tensor


class Rollouts(NamedTuple):
    evaluator: Evaluator
    pricing: Pricing

    def equities(
        self, boards: Tensor, stakes: Tensor, may_double: Tensor, trials: int, turns: int, seed: int
    ) -> Tensor:
        """[board, trial], for the side on roll, whose stakes these are. `may_double` is about the first turn only."""
        generator = torch.Generator().manual_seed(seed)
        # In each turn, every 36 trials share out the 36 throws.
        deals = [torch.rand(36, turns, generator=generator).argsort(0) for _ in range(math.ceil(trials / 36))]
        dice, results = THROWS[torch.cat(deals).to(DEVICE)], []
        for jobs in indexes(len(boards) * trials).split(_TRIALS_AT_ONCE):
            which = jobs // trials
            results.append(self._play_out(boards[which], stakes[which], may_double[which], dice[jobs % trials]))
        return torch.cat(results).view(-1, trials)

    def _play_out(self, boards: Tensor, stakes: Tensor, may_double: Tensor, dice: Tensor) -> Tensor:
        """A result is the net's equity plus what lookahead changes in each turn. What the dice change never enters."""
        now = self._after_cube(boards, stakes, may_double)
        totals, scale, trials = now.equity, now.scale, indexes(len(boards))
        for rolls in dice.T:
            boards, stakes, scale, rolling, trials = (
                each[now.goes_on] for each in (boards, now.stakes, scale, now.rolling, trials)
            )
            if not len(trials):
                break
            found = look_ahead(self.evaluator, self.pricing, boards, stakes[:, None])
            totals[trials] += scale * (found.rolling[:, 0] - rolling)
            thrown = (indexes(len(trials)), rolls[trials])
            boards = found.replies[*thrown, found.equities[*thrown, :, 0].argmax(1)]
            now = self._after_cube(boards, self.pricing.table.flipped[stakes], True)
            scale = -scale * now.scale
        return totals

    def _after_cube(self, boards: Tensor, stakes: Tensor, may_double: Tensor | bool) -> _AfterCube:
        table, (answers, ended, _) = self.pricing.table, self.evaluator.judge(boards)
        with full_precision():
            found = self.pricing.equities(answers[:, None], ended[:, None], stakes[:, None])
        rolling, taken = (each[:, 0, 0] for each in found)
        doubled = taken.clamp(max=1)
        doubles = may_double & (doubled > rolling)
        after = torch.where(doubles, table.taken[stakes], stakes)
        return _AfterCube(
            torch.where(doubles, doubled, rolling),
            after,
            torch.where(doubles, table.scale[stakes], 1),
            (answers * self.pricing.weights[after]).sum(1),
            ~ended & ~(doubles & (taken >= 1)),
        )
