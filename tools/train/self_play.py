"""Many games at once, in which a net plays itself."""

from typing import NamedTuple

import torch
from torch import Tensor

from game.ai.stakes_net import OUTCOMES
from game.ai.weights import BOARD_INPUTS, SIDE_SIZE
from game.rules import BAR
from game.rules.position import HALF
from tools.train.boards import counts_of, packed
from tools.train.device import DEVICE, indexes
from tools.train.evaluator import Evaluator, money_equity
from tools.train.games import Game
from tools.train.lookahead import THROWS
from tools.train.starts import start_positions

_BREADTH, _ANY_MARGIN, _SCOUT_NOISE = 6, 9.0, 0.08
_EXPLORING, _NOISE = 0.25, 0.04  # In this share of the turns, so much noise may pick a worse play.
_AS_GOOD = 0.01
_LONGEST_GAME = 400
_DECIDED, _DULL_ENDING = 0.95, 0.07  # Races and decided games are easy, so each such turn may end the game early.
_MOST_STARTS = 400_000


class Turn(NamedTuple):
    """The plays that were weighed for the roll that came: [table, rank], the best first."""

    inputs: Tensor
    answers: Tensor
    is_real: Tensor
    ended: Tensor
    followed: Tensor  # [table]: the game goes on, by a play that is about the best.

    def for_scout(self) -> tuple[Tensor, Tensor, Tensor]:
        """The examples that `scout_loss` takes."""
        has_choice = self.is_real.sum(1) > 1
        inputs = self.inputs[has_choice, :, :BOARD_INPUTS]
        return inputs, money_equity(self.answers[has_choice]), self.is_real[has_choice]


class Tables:
    def __init__(self, game: Game, count: int, branching: float) -> None:
        """`branching` is the share of new games that branch off a running one, and don't start afresh."""
        self._game, self._count, self._branching = game, count, branching
        self._starts = packed(start_positions(game.starts, min(12 * count, _MOST_STARTS)))
        self._ages = torch.zeros(count, device=DEVICE)
        self.boards = self._fresh_boards()

    def spread_out(self, evaluator: Evaluator, turns: int) -> None:
        """Plays on, so that the first batch has games at all stages."""
        for _ in range(turns):
            self.play(evaluator, torch.ones(self._count, device=DEVICE))

    def play(self, evaluator: Evaluator, surprises: Tensor) -> Turn:
        """One turn at every table. The larger a table's surprise, the likelier it is that a new game branches off."""
        rolls = THROWS[torch.randint(len(THROWS), (self._count,), device=DEVICE)]
        boards, is_real, places, judged = evaluator.candidates(self.boards, rolls, _BREADTH, _ANY_MARGIN, _SCOUT_NOISE)
        equities, order = money_equity(judged.answers)[places].masked_fill(~is_real, -9).sort(descending=True)
        tables = indexes(self._count)
        boards, is_real, places = (each[tables[:, None], order] for each in (boards, is_real, places))

        gumbel_noise = -_NOISE * torch.empty_like(equities).exponential_().log()
        chosen = torch.where(self._happens(_EXPLORING)[:, None], equities + gumbel_noise, equities).argmax(1)
        after, place = boards[tables, chosen], places[tables, chosen]

        self._ages += 1
        is_dull = self._is_race(after) | (judged.answers[place, :OUTCOMES].amax(1) > _DECIDED)
        is_over = judged.ended[place] | (self._ages > _LONGEST_GAME) | is_dull & self._happens(_DULL_ENDING)
        branches = self.boards[torch.multinomial(surprises + 1e-6, self._count, replacement=True)]
        new_games = torch.where(self._happens(self._branching)[:, None], branches, self._fresh_boards())
        self.boards = torch.where(is_over[:, None], new_games, after)
        self._ages.masked_fill_(is_over, 0)

        followed = ~is_over & (equities[:, 0] - equities[tables, chosen] < _AS_GOOD)
        return Turn(judged.inputs[places], judged.answers[places], is_real, judged.ended[places], followed)

    def _happens(self, chance: float) -> Tensor:
        return torch.rand(self._count, device=DEVICE) < chance

    def _fresh_boards(self) -> Tensor:
        return self._starts[torch.randint(len(self._starts), (self._count,), device=DEVICE)]

    def _is_race(self, boards: Tensor) -> Tensor:
        points = torch.arange(SIDE_SIZE, dtype=torch.uint8, device=DEVICE)
        rears = torch.where(counts_of(boards).view(-1, 2, SIDE_SIZE) > 0, points, 0).amax(2)
        return rears.amax(1) <= HALF if self._game.terms.variant.one_way else rears.sum(1) <= BAR
