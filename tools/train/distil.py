"""Fits the player's net to a teacher, on the rival plays of the teacher's own games."""

import math
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from game.ai.stakes_net import OUTCOMES, TRAITS
from tools.train.checkpoint import Checkpoint, apart
from tools.train.device import DEVICE
from tools.train.evaluator import POINTS, answers_from, log_chances, money_equity
from tools.train.inputs import input_count
from tools.train.learner import Learner
from tools.train.nets import ANSWERS, Net, for_playing, fresh_perceptron, perceptron, read_perceptron, write_perceptron
from tools.train.replay import Replay
from tools.train.rivals import gap_errors, order_loss
from tools.train.scout import scout_loss, with_one_output
from tools.train.self_play import Tables
from tools.train.stakes_table import StakesTable

_TURNS_A_ROUND, _STEPS_A_TURN, _RIVALS, _STAKES_PAIRS = 4, 24, 4, 12
_CLOSE = 0.01
_FOR_MONEY = functional.pad(POINTS, (0, TRAITS)).expand(8, -1)  # A quarter of the loss's columns have no stakes.
_GRADIENT_SCALE = 16  # Small gradients would vanish in half floats.


class Distilling:
    def __init__(self, teacher: Checkpoint, tables: int, earlier: Path | None = None) -> None:
        """`earlier` is a folder with the files to go on from."""
        self._game, self._batch = teacher.game, tables // 16
        self._teacher, self._stakes = teacher.evaluator(), StakesTable(teacher.game.terms)
        self._teachers_weights = self._stakes.weights(teacher.stakes_net)
        self._examples, self._rankings = Replay(600 * self._batch), Replay(300 * self._batch)
        if earlier:
            both = read_perceptron(self._file(earlier, "net")) + read_perceptron(self._file(earlier, "stakes"))
        else:
            both = (
                fresh_perceptron((input_count(self._game.features), *self._game.hidden, ANSWERS)) + teacher.stakes_net
            )
        self._learner = Learner(both, self._loss, decay=0.03)
        self._scout = Learner(teacher.scout, self._scout_loss, decay=0.01)
        self._unit_price = torch.full((), 2.5e-6, device=DEVICE)  # What the loss charges for a unit that is not zero.
        self._misses = torch.ones(tables, device=DEVICE)
        self._tables = Tables(self._game, tables, branching=0.25)
        self._tables.spread_out(self._teacher, turns=60)

    def round(self, rate: float) -> str:
        """Plays some turns at every table, and learns from them. Returns a line of figures."""
        student = for_playing(apart(self._learner.average)[0])
        evaluator = self._teacher._replace(scout=for_playing(self._scout.average))
        for _ in range(_TURNS_A_ROUND):
            turn = self._tables.play(evaluator, surprises=self._misses)
            best, goes_on = turn.inputs[:, 0].contiguous(), ~turn.ended[:, 0]
            units: list[Tensor] = []
            chances = log_chances(self._game, perceptron(student, best, units), best).exp()
            self._misses = money_equity(chances - turn.answers[:, 0, :OUTCOMES]).abs().masked_fill(~goes_on, 0)
            # The player never asks its net about a game that has ended.
            rivals = (turn.inputs, turn.answers, turn.is_real & ~turn.ended)
            self._examples.add(*(each[goes_on, :_RIVALS] for each in rivals), window=600 * self._batch)
        self._rankings.add(*turn.for_scout(), window=300 * self._batch)

        products = self._steer_unit_price([best, *units])
        self._learner.learn(_STEPS_A_TURN * _TURNS_A_ROUND, rate)
        self._scout.learn(6, rate)
        misses = 1000 * float(self._misses.mean())
        return f"{self._examples.added:,} turns, {misses:.2f} mEq from the teacher, {products:,.0f} products"

    def write(self, folder: Path) -> None:
        """The files that the player loads."""
        net, stakes_net = apart(self._learner.average)
        for suffix, each in (("net", net), ("stakes", stakes_net), ("scout", with_one_output(self._scout.average))):
            write_perceptron(each, self._file(folder, suffix))

    def _file(self, folder: Path, suffix: str) -> Path:
        return folder / f"{self._game.name}.{suffix}"

    def _steer_unit_price(self, signals: list[Tensor]) -> float:
        """Raises the price while a board takes the player too many products, else lowers it. Returns the products."""
        alive = [float((each != 0).sum(1).float().mean()) for each in signals]
        products = sum(count * width for count, width in zip(alive, (*self._game.hidden, ANSWERS), strict=True))
        excess = max(min(5 * (products / self._game.products - 1), 1), -1)
        self._unit_price.mul_(math.exp(0.015 * excess)).clamp_(1e-8, 3e-5)
        return products

    def _loss(self, both: Net) -> Tensor:
        net, stakes_net = apart(both)
        inputs, wanted, is_real = self._examples.batch(self._batch)
        inputs, is_real = inputs.flatten(0, 1), is_real[..., None]
        units: list[Tensor] = []
        outputs = perceptron(net, inputs, units)
        logs = log_chances(self._game, outputs, inputs)
        of_outcomes = -(wanted[..., :OUTCOMES] * logs.view(self._batch, -1, OUTCOMES)).masked_fill(~is_real, 0).sum()

        # Equities for the side that has moved: [turn, rival, column].
        stakes, answers = self._stakes.random_pairs(_STAKES_PAIRS), answers_from(logs, outputs).view_as(wanted)
        guesses = answers @ torch.cat((_FOR_MONEY, -self._stakes.weights(stakes_net).index_select(0, stakes))).T
        equities = wanted @ torch.cat((_FOR_MONEY, -self._teachers_weights[stakes])).T
        errors = (guesses - equities).masked_fill(~is_real, 0)
        squares = 2 * errors.square().sum() + 6 * gap_errors(errors, is_real).square().sum()
        of_equities = (squares + 2 * order_loss(guesses, equities, is_real, _CLOSE)) / guesses.shape[2]

        # A unit costs a product for each unit of the next layer. The last layer's are charged extra.
        widths = (*self._game.hidden[1:], 128)
        work = sum(layer.sum(dtype=torch.float32) * (width / 512) for layer, width in zip(units, widths, strict=True))
        return _GRADIENT_SCALE * (of_equities + of_outcomes + self._unit_price * work)

    def _scout_loss(self, scout: Net) -> Tensor:
        return scout_loss(scout, *self._rankings.batch(2 * self._batch))
