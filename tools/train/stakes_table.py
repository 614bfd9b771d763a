"""Every score and cube that a net learns, as tensors.

A net gives 32 answers for a board: the chances of six outcomes, and 26 traits. Stakes have 32 weights: the equity of
each outcome, and what the stakes net makes of their description. The dot product is the equity of rolling.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from game.ai.stakes import Stakes, stakes_of
from game.ai.stakes_net import DESCRIPTION_SIZE, SURE_OUTCOMES, TRAITS, describe
from game.rules import MONEY, Cube, Owner, Position, Situation, Terms, side
from tools.train.device import DEVICE
from tools.train.nets import ANSWERS, Net, fresh_perceptron, perceptron

DRAWS = 60_000
NO_DOUBLE = -9  # In place of the equity of a take: so bad that nobody doubles.
_LONGEST = 25
_ANY_POSITION = Position(side({}), side({}))


def fresh_stakes_net() -> Net:
    return fresh_perceptron((DESCRIPTION_SIZE, 64, 64, ANSWERS))


def _random_stakes(game: Terms, rng: Random) -> Stakes:
    """Short matches most, as people play them."""
    [kind] = rng.choices(("money", "no cube", "match"), (20, 10, 70))
    has_cube = (kind == "match" or (kind == "money" and rng.random() < 0.85)) and not game.giveaway
    terms = game._replace(cube=has_cube, koks=game.koks and rng.random() < (0.3 if kind == "no cube" else 0.92))
    [value] = rng.choices((1, 2, 4, 8, 16), (46, 36, 13, 4, 1)) if has_cube else [1]
    if kind == "money":  # Here one turned cube is like any other.
        cube = Cube(2, Owner.MOVER) if value > 1 else Cube()
        return stakes_of(Situation(_ANY_POSITION, None, terms._replace(length=MONEY, jacoby=rng.random() < 0.5), cube))
    [longest] = rng.choices((3, 5, 7, 11, 17, _LONGEST), (15, 25, 30, 17, 8, 5))
    mine, theirs = rng.randint(1, longest), rng.randint(1, longest)
    crawford = has_cube and min(mine, theirs) == 1 < max(mine, theirs) and rng.random() < 0.5
    cube = Cube() if crawford or value == 1 else Cube(value, Owner.MOVER)
    scores = (_LONGEST - mine, _LONGEST - theirs)
    return stakes_of(Situation(_ANY_POSITION, None, terms._replace(length=_LONGEST), cube, *scores, crawford))


class StakesTable:
    """Stakes by number. Those with one description share a number, and each tensor has a row for each number."""

    def __init__(self, game: Terms, also: Iterable[Stakes] = ()) -> None:
        self._numbers: dict[tuple[float, ...], int] = {}
        self._all: list[Stakes] = []
        rng = Random(1)
        drawn = [_random_stakes(game, rng) for _ in range(DRAWS)]
        numbers = {stakes: self._enter(stakes) for stakes in dict.fromkeys([*drawn, *also])}
        self._drawn = torch.tensor([numbers[stakes] for stakes in drawn], device=DEVICE)
        rows = [self._row(stakes) for stakes in self._all]  # The list grows until it has all that a game can lead to.
        columns = (torch.tensor(column, device=DEVICE) for column in zip(*rows, strict=True))
        self.descriptions, self.outcomes, self.flipped, self.taken, self.scale, self.shift = columns

    def number(self, stakes: Stakes) -> int:
        return self._numbers[self._key(stakes)]

    def random_pairs(self, *shape: int) -> Tensor:
        """Random stakes, each beside its flipped self along the last axis."""
        some = self._drawn[torch.randint(len(self._drawn), shape, device=DEVICE)]
        return torch.stack((some, self.flipped[some]), -1).flatten(-2)

    def weights(self, stakes_net: Net) -> Tensor:
        """[stakes, answer]. The stakes net's first six outputs are not used."""
        return torch.cat((self.outcomes, perceptron(stakes_net, self.descriptions)[:, -TRAITS:]), 1)

    def _row(self, stakes: Stakes) -> tuple[object, ...]:
        """An equity at the doubled stakes, times `scale` and plus `shift`, is one at these."""
        taken = stakes.taken if stakes.can_double else stakes
        scale = (taken.win - taken.loss) / (stakes.win - stakes.loss)
        shift = stakes.equity((taken.win + taken.loss) / 2) if stakes.can_double else float(NO_DOUBLE)
        outcomes = [stakes.equity(stakes.played_out(each)) for each in SURE_OUTCOMES]
        return describe(stakes), outcomes, self._enter(stakes.flipped), self._enter(taken), scale, shift

    def _enter(self, stakes: Stakes) -> int:
        number = self._numbers.setdefault(self._key(stakes), len(self._all))
        if number == len(self._all):
            self._all.append(stakes)
        return number

    @staticmethod
    def _key(stakes: Stakes) -> tuple[float, ...]:
        return tuple(round(each, 5) for each in describe(stakes))


class Pricing(NamedTuple):
    """What answers are worth at any stakes, by one stakes net."""

    table: StakesTable
    weights: Tensor

    def equities(self, answers: Tensor, ended: Tensor, stakes: Tensor) -> tuple[Tensor, Tensor]:
        """For the side on roll, those of rolling and of a double that is taken: [table, board, column].

        The answers are [table, board, answer], and the stakes [table, column].
        """
        rolling = answers @ self.weights[stakes].mT
        taken = answers @ self.weights[self.table.taken[stakes]].mT
        taken = taken * self.table.scale[stakes][:, None] + self.table.shift[stakes][:, None]
        return rolling, taken.masked_fill_(ended[..., None], NO_DOUBLE)
