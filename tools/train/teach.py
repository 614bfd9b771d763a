"""Trains a large net, the teacher, and a scout by self-play.

A label is the exact mean over the next 21 rolls, plus what later turns' means add, fading: TD(λ) with the luck taken
out. Each board is labelled for the six outcomes, and for sixteen random stakes with the best plays and doubles at each.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from game.ai.stakes_net import OUTCOMES
from tools.train.checkpoint import Checkpoint, apart
from tools.train.evaluator import Evaluator, answers_from, log_chances, money_equity
from tools.train.games import Game
from tools.train.inputs import input_count
from tools.train.learner import Learner
from tools.train.lookahead import for_other_side, look_ahead
from tools.train.nets import Net, fresh_teacher, teacher
from tools.train.replay import Replay
from tools.train.scout import fresh_scout, scout_loss
from tools.train.self_play import Tables
from tools.train.stakes_table import Pricing, StakesTable, fresh_stakes_net

_TURNS_A_ROUND, _STAKES_PAIRS, _USES_A_LABEL = 16, 8, 5


def untaught(game: Game, width: int, blocks: int) -> Checkpoint:
    return Checkpoint(game, fresh_teacher(input_count(game.features), width, blocks), fresh_stakes_net(), fresh_scout())


class _Finding(NamedTuple):
    """What one roll of lookahead found at each table. Equities are [table, column], for the side on roll."""

    inputs: Tensor
    stakes: Tensor
    chances: Tensor
    rolling: Tensor
    chances_change: Tensor  # From what the net said.
    rolling_change: Tensor
    doubles: Tensor
    followed: Tensor


class Teaching:
    def __init__(self, start: Checkpoint, tables: int) -> None:
        self._game, self._earlier_labels, self._batch = start.game, start.labels, tables // 2
        self._stakes = StakesTable(start.game.terms)
        self._examples, self._rankings = Replay(1500 * self._batch), Replay(300 * self._batch)
        self._learner = Learner(start.net + start.stakes_net, self._loss, decay=0.06)
        self._scout = Learner(start.scout, self._scout_loss, decay=0.01)
        self._tables = Tables(start.game, tables, branching=0.4)
        if start.labels:
            self._tables.spread_out(start.evaluator(), turns=80)

    def checkpoint(self) -> Checkpoint:
        labels = self._earlier_labels + self._examples.added
        return Checkpoint(self._game, *apart(self._learner.average), self._scout.average, labels)

    def round(self, rate: float) -> str:
        """Plays some turns at every table, and learns from them. Returns a line of figures that should fall."""
        now = self.checkpoint()
        evaluator, pricing = now.evaluator(), Pricing(self._stakes, self._stakes.weights(now.stakes_net))
        # Old labels go stale quickly at first, and slowly later.
        labels_a_round = _TURNS_A_ROUND * len(self._tables.boards)
        window = self._examples.added // 20 + labels_a_round * (8 if self._earlier_labels else 1)
        stakes, findings = self._stakes.random_pairs(len(self._tables.boards), _STAKES_PAIRS), []
        for _ in range(_TURNS_A_ROUND):
            findings.append(self._play_turn(evaluator, pricing, stakes, window))
            stakes = self._stakes.flipped[stakes]
        # A new net needs results carried far back; a good one needs quiet labels.
        self._label(findings, max(self._game.trace, 1 - now.labels / self._batch / 6000), window)

        if self._earlier_labels:  # At the full rate, a good net would forget all but its first few examples.
            rate *= min(self._examples.added / self._batch / 250, 1)
        self._learner.learn(_USES_A_LABEL * labels_a_round // self._batch, rate)
        self._scout.learn(2 * _TURNS_A_ROUND, 2 * rate)

        plain = _size_in_meq([money_equity(each.chances_change) for each in findings])
        at_stakes = _size_in_meq([each.rolling_change for each in findings])
        return f"{self.checkpoint().labels:,} labels, lookahead changes {plain:.1f} mEq, and {at_stakes:.1f} at stakes"

    def _play_turn(self, evaluator: Evaluator, pricing: Pricing, stakes: Tensor, window: int) -> _Finding:
        guess = evaluator.judge(self._tables.boards)
        rolling, taken = (each[:, 0] for each in pricing.equities(guess.answers[:, None], guess.ended[:, None], stakes))
        found = look_ahead(evaluator, pricing, self._tables.boards, stakes)
        changes = (found.chances - guess.answers[:, :OUTCOMES], found.rolling - rolling)
        turn = self._tables.play(evaluator, surprises=money_equity(changes[0]).abs())
        self._rankings.add(*turn.for_scout(), window=window // 4)
        doubles = taken.clamp(max=1) > rolling
        return _Finding(guess.inputs, stakes, found.chances, found.rolling, *changes, doubles, turn.followed)

    def _label(self, findings: list[_Finding], trace: float, window: int) -> None:
        later_chances, later_rolling = torch.zeros_like(findings[0].chances), torch.zeros_like(findings[0].rolling)
        for found in reversed(findings):
            fading = torch.where(found.followed[:, None], trace, 0.0)
            later_chances, later_rolling = fading * later_chances, fading * later_rolling
            chances = (found.chances + later_chances).clamp(min=0)
            labels = (chances / chances.sum(1, keepdim=True), found.stakes.short(), found.rolling + later_rolling)
            self._examples.add(found.inputs, *labels, window=window)
            later_chances = for_other_side(found.chances_change + later_chances)
            # After a double, what later turns find belongs to other stakes.
            later_rolling = -(found.rolling_change + later_rolling).masked_fill(found.doubles, 0)

    def _loss(self, both: Net) -> Tensor:
        net, stakes_net = apart(both)
        inputs, chances, stakes, rolling = self._examples.batch(self._batch)
        outputs = teacher(net, inputs)
        logs = log_chances(self._game, outputs, inputs)
        answers = answers_from(logs, outputs)
        weights = self._stakes.weights(stakes_net).index_select(0, stakes.flatten().long())
        guesses = (weights.view(*stakes.shape, -1) * answers[:, None]).sum(2)
        at_stakes = functional.huber_loss(guesses, rolling, reduction="sum", delta=0.1) * 4 / stakes.shape[1]
        return -(chances * logs).sum() + money_equity(answers[:, :OUTCOMES] - chances).square().sum() + at_stakes

    def _scout_loss(self, scout: Net) -> Tensor:
        return scout_loss(scout, *self._rankings.batch(self._batch // 2))


def _size_in_meq(changes: list[Tensor]) -> float:
    """The root mean square."""
    return 1000 * float(torch.stack(changes).square().mean().sqrt())
