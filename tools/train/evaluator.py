"""What a net says of many boards, and which plays of many rolls are worth its time."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from game.ai.stakes_net import OUTCOMES
from game.ai.weights import SIDE_SIZE
from game.rules import OFF
from tools.train import endings
from tools.train.boards import rows_at
from tools.train.device import DEVICE
from tools.train.games import Game
from tools.train.inputs import net_inputs, scout_inputs
from tools.train.nets import ANSWERS, Net
from tools.train.plays import plays_of
from tools.train.scout import scout_scores
from tools.train.shortlist import ALWAYS_KEPT, shortlist

POINTS = torch.tensor([1.0, 2, 3, -1, -2, -3], device=DEVICE)  # Of each outcome, for money and without a cube.
_SCOUTED_AT_ONCE = 1 << 22
# Taken off the outputs for a mars or a koks that cannot happen any more.
_NO_MARS_WON, _NO_MARS_LOST = torch.tensor([[0.0, 30, 30, 0, 0, 0], [0, 0, 0, 0, 30, 30]], device=DEVICE)

# By outcome: the answers for a game that has ended, and what is added to the scout's score of a play that ends it.
_FINAL_ANSWERS = torch.eye(endings.GOING_ON + 1, ANSWERS, device=DEVICE)
_FINAL_ANSWERS[endings.DRAW] = (_FINAL_ANSWERS[endings.WIN] + _FINAL_ANSWERS[endings.LOSS]) / 2
_ENDING_BONUS = torch.tensor([9.0, 10, 11, -9, -10, -11, 0, 0], device=DEVICE)


def money_equity(answers: Tensor) -> Tensor:
    """Without a cube, for the side that has just moved."""
    return (answers[..., :OUTCOMES] * POINTS).sum(-1)


def log_chances(game: Game, outputs: Tensor, inputs: Tensor) -> Tensor:
    """As in the player, no mars is lost in a game that has none, or by a side that has borne off a checker."""
    odds = outputs[:, :OUTCOMES]
    if game.terms.mars_value == 1:
        return (odds - _NO_MARS_WON - _NO_MARS_LOST).log_softmax(1)
    # Of a count's first two inputs, one is 1 unless the count is 0.
    mine_off, theirs_off = (inputs[:, 4 * slot : 4 * slot + 2].sum(1, keepdim=True) for slot in (OFF, SIDE_SIZE + OFF))
    return (odds - theirs_off * _NO_MARS_WON - mine_off * _NO_MARS_LOST).log_softmax(1)


def answers_from(logs: Tensor, outputs: Tensor) -> Tensor:
    """The chances, then the traits."""
    return torch.cat((logs.exp(), outputs[:, OUTCOMES:]), 1)


class Judged(NamedTuple):
    answers: Tensor
    ended: Tensor
    inputs: Tensor


class Candidates(NamedTuple):
    """Where a roll has fewer plays than there are ranks, its first play fills the rest."""

    boards: Tensor  # [roll, rank]
    is_real: Tensor  # [roll, rank]: it is no such filling.
    places: Tensor  # [roll, rank]: its row in `judged`.
    judged: Judged


class Evaluator(NamedTuple):
    game: Game
    net: Callable[[Tensor], Tensor]  # From inputs to outputs.
    scout: Net

    def judge(self, boards: Tensor) -> Judged:
        """By the rules where the game has ended, and else by the net."""
        inputs = net_inputs(boards, self.game.features)
        answers = self.net(inputs)
        answers[:, :OUTCOMES] = log_chances(self.game, answers, inputs).exp()
        outcomes = endings.outcomes_of(boards, self.game.ending)
        ended = outcomes != endings.GOING_ON
        return Judged(torch.where(ended[:, None], rows_at(_FINAL_ANSWERS, outcomes), answers), ended, inputs)

    def candidates(self, boards: Tensor, rolls: Tensor, breadth: int, margin: float, noise: float = 0) -> Candidates:
        """The scout's favourite plays of each roll, judged."""
        plays, spans = plays_of(boards, rolls, self.game.rules)
        scores = torch.cat([scout_scores(self.scout, scout_inputs(part)) for part in plays.split(_SCOUTED_AT_ONCE)])
        if noise:
            scores += noise * torch.randn_like(scores) * torch.rand_like(scores) ** 2
        # A play that ends the game never depends on the scout.
        outcomes = endings.outcomes_of(plays, self.game.ending)
        scores = (scores + _ENDING_BONUS[outcomes]).masked_fill_(outcomes == endings.DRAW, ALWAYS_KEPT)
        kept = shortlist(scores, spans, breadth, margin)
        is_real = kept != kept[:, :1]
        is_real[:, 0] = True
        places = (is_real.flatten().cumsum(0) - 1).view_as(kept)
        places = torch.where(is_real, places, places[:, :1])
        return Candidates(rows_at(plays, kept), is_real, places, self.judge(rows_at(plays, kept[is_real])))
