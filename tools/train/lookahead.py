"""One roll of lookahead for many boards: the exact mean over the 21 rolls, each played as well as the net can."""

from typing import NamedTuple

import torch
from torch import Tensor

from game.ai.stakes_net import OUTCOMES
from game.rules import ROLLS
from tools.train.boards import WORDS, rows_at
from tools.train.device import DEVICE, full_precision, indexes
from tools.train.evaluator import Evaluator, money_equity
from tools.train.stakes_table import Pricing

THROWS = torch.tensor([index for index, roll in enumerate(ROLLS) for _ in range(roll.ways)], device=DEVICE)  # All 36.
_ROLL_CHANCES = torch.tensor([[roll.ways / 36] for roll in ROLLS], device=DEVICE)
_BREADTH, _MARGIN = 3, 0.05


def for_other_side(chances: Tensor) -> Tensor:
    return chances.roll(OUTCOMES // 2, -1)


class Lookahead(NamedTuple):
    chances: Tensor  # [table, outcome]: for the side that has moved, if the reply is the best for money without a cube.
    rolling: Tensor  # [table, column]: the equity of the side on roll, with the best reply at each of its stakes.
    replies: Tensor  # [table, roll, rank]
    equities: Tensor  # [table, roll, rank, column]: of each reply, if the other side then doubles where it should.


def look_ahead(evaluator: Evaluator, pricing: Pricing, boards: Tensor, stakes: Tensor) -> Lookahead:
    """The stakes are [table, column], and those of the side on roll."""
    rolls = indexes(len(ROLLS)).repeat_interleave(len(boards))
    found = evaluator.candidates(boards, rolls, _BREADTH, _MARGIN)
    places = found.places.view(len(ROLLS), -1, _BREADTH).transpose(0, 1)
    answers, ended = rows_at(found.judged.answers, places), found.judged.ended[places]

    best = money_equity(answers).argmax(2)
    chances = answers[..., :OUTCOMES].gather(2, best[..., None, None].expand(-1, -1, 1, OUTCOMES))[:, :, 0]

    with full_precision():
        rolling, taken = pricing.equities(answers.flatten(1, 2), ended.flatten(1), pricing.table.flipped[stakes])
    equities = -torch.maximum(rolling, taken.clamp_(max=1)).view(len(boards), len(ROLLS), _BREADTH, -1)

    return Lookahead(
        (for_other_side(chances) * _ROLL_CHANCES).sum(1),
        (equities.amax(2) * _ROLL_CHANCES).sum(1),
        found.boards.view(len(ROLLS), -1, _BREADTH, WORDS).transpose(0, 1),
        equities,
    )
