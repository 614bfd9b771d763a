"""Judges a set of positions by a teacher's rollouts.

Every choice gets one roll of lookahead. The close ones are rolled out, and those that are still too close to call get
twice as many trials again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from game.ai.stakes import Stakes, stakes_of
from game.formats.ids import read_position
from game.formats.xgid import Diagram, write_board, write_pins
from game.rules import Position, Roll, Terms, legal_plays
from game.rules.json_fields import Json, read_object
from tools.train.boards import packed
from tools.train.checkpoint import Checkpoint
from tools.train.device import DEVICE
from tools.train.rollouts import Rollouts
from tools.train.stakes_table import Pricing, StakesTable

_TURNS = 30
_MOST_PLAYS, _MARGIN, _ALL_ALIKE = 5, 0.035, 0.001
_SMALL_ERROR = 0.0007


@dataclass(eq=False)
class _Choice:
    """What a play or a cube action leads to. Its equities are those of the side that is then on roll."""

    board: Position  # As the other side has left it.
    stakes: Stakes
    may_double: bool
    looked_ahead: float = 0.0
    trials: Tensor = field(default_factory=lambda: torch.empty(0))


def _is_unclear(gaps: Tensor) -> bool:
    error = gaps.std() / len(gaps) ** 0.5
    return bool(gaps.mean().abs() < 2 * error and error > _SMALL_ERROR)


class _PlayQuestion:
    def __init__(self, row: Json, diagram: Diagram, roll: Roll) -> None:
        situation, variant = diagram.situation, diagram.situation.terms.variant
        self._row, self._named = row, {}
        results = [play.result for play in legal_plays(situation.position, roll, variant)] or [situation.position]
        for result in results:
            shown = result.flipped() if diagram.mover_on_top else result
            name = f"{write_board(shown, variant)}:{write_pins(shown)}".removesuffix(":")
            self._named[name] = _Choice(result, stakes_of(situation).flipped, may_double=True)
        self.choices = list(self._named.values())

    def close_choices(self) -> list[_Choice]:
        """A play that the row has called the best is among them, so that no mere glance overrules it."""
        ranked = sorted(self.choices, key=lambda choice: choice.looked_ahead)
        best = ranked[0].looked_ahead
        close = [choice for choice in ranked[:_MOST_PLAYS] if choice.looked_ahead < best + _MARGIN]
        favourites = [choice for name, choice in self._named.items() if self._row.get("loss", {}).get(name) == 0]
        close = list(dict.fromkeys(close + sorted(favourites, key=ranked.index)[:1]))
        return close if len(close) > 1 and ranked[-1].looked_ahead - best >= _ALL_ALIKE else []

    def unclear_choices(self) -> list[_Choice]:
        ranked = sorted((each for each in self.choices if len(each.trials)), key=lambda each: each.trials.mean())
        rivals = [each for each in ranked[1:] if _is_unclear(each.trials - ranked[0].trials)]
        return [ranked[0], *rivals] if rivals else []

    def answer(self) -> Json:
        """Plays that were not rolled out keep their distance from the one that looked best."""
        first = min(self.choices, key=lambda choice: choice.looked_ahead)
        shift = float(first.trials.mean()) - first.looked_ahead if len(first.trials) else 0.0
        equities = {
            name: float(choice.trials.mean()) if len(choice.trials) else choice.looked_ahead + shift
            for name, choice in self._named.items()
        }
        losses = {name: round(equity - min(equities.values()), 4) for name, equity in equities.items()}
        return self._row | {"loss": self._row.get("loss", {}) | losses}  # In the row's own order.


class _CubeQuestion:
    def __init__(self, row: Json, diagram: Diagram) -> None:
        self._row, self._stakes = row, stakes_of(diagram.situation)
        board = diagram.situation.position.flipped()
        self.choices = [_Choice(board, stakes, may_double=False) for stakes in (self._stakes, self._stakes.taken)]

    def close_choices(self) -> list[_Choice]:
        return self.choices

    def unclear_choices(self) -> list[_Choice]:
        no_double, take = self._equities()
        closest = min((take - no_double, take - 1, no_double - 1), key=lambda gaps: gaps.mean().abs())
        return self.choices if _is_unclear(closest) else []

    def answer(self) -> Json:
        no_double, take = (round(float(each.mean()), 4) for each in self._equities())
        return self._row | {"no_double": no_double, "take": take, "pass": 1.0}

    def _equities(self) -> tuple[Tensor, Tensor]:
        """Both on the scale of the stakes before the double."""
        rolling, doubled = self.choices
        win, loss = doubled.stakes.win, doubled.stakes.loss
        return rolling.trials, self._stakes.equity((doubled.trials * (win - loss) + win + loss) / 2)


def _question(row: Json, game: Terms) -> _PlayQuestion | _CubeQuestion:
    diagram = read_position(str(read_object(row, "a row").get("xgid", "")), game.variant)
    if game.giveaway:  # No ID can say so.
        terms = game._replace(length=diagram.situation.terms.length)
        diagram = diagram._replace(situation=diagram.situation._replace(terms=terms))
    roll = diagram.situation.roll
    return _PlayQuestion(row, diagram, roll) if roll else _CubeQuestion(row, diagram)


def judged_rows(teacher: Checkpoint, rows: Sequence[Json], trials: int) -> list[Json]:
    """A row with dice in its `xgid` gets the `loss` of each play, and any other `no_double`, `take` and `pass`."""
    questions = [_question(row, teacher.game.terms) for row in rows]
    everything = [choice for question in questions for choice in question.choices]
    table = StakesTable(teacher.game.terms, also=[choice.stakes for choice in everything])
    rollouts = Rollouts(teacher.evaluator(), Pricing(table, table.weights(teacher.stakes_net)))

    def roll_out(choices: list[_Choice], trials: int, turns: int, seed: int) -> list[tuple[_Choice, Tensor]]:
        if not choices:
            return []
        stakes = torch.tensor([table.number(choice.stakes) for choice in choices], device=DEVICE)
        may_double = torch.tensor([choice.may_double for choice in choices], device=DEVICE)
        found = rollouts.equities(packed(choice.board for choice in choices), stakes, may_double, trials, turns, seed)
        return list(zip(choices, found.cpu(), strict=True))

    for choice, found in roll_out(everything, trials=1, turns=1, seed=0):
        choice.looked_ahead = float(found)
    close = [choice for question in questions for choice in question.close_choices()]
    for choice, found in roll_out(close, trials, _TURNS, seed=1):
        choice.trials = found
    unclear = [choice for question in questions for choice in question.unclear_choices()]
    for choice, found in roll_out(unclear, 2 * trials, _TURNS, seed=2):
        choice.trials = torch.cat((choice.trials, found))
    return [question.answer() for question in questions]
