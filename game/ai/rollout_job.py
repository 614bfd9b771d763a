"""A rollout cut into jobs for workers. The page imports this, and not the computer itself."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from game.ai.rollout import Rollout, Trial
from game.rules import Terms

if TYPE_CHECKING:
    from game.ai.computer import Computer

BATCH = 4  # Trials that a core is given at a time.


class Trials(NamedTuple):
    rollout: Rollout
    numbers: range

    @property
    def terms(self) -> Terms:
        return self.rollout.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[dict[int, Trial]]:
        played: dict[int, Trial] = {}
        for number in self.numbers:
            played[number] = computer.play_trial(self.rollout, number)
            yield played


def batches_of(rollout: Rollout) -> Iterator[Trials]:
    return (Trials(rollout, range(first, min(first + BATCH, rollout.most))) for first in range(0, rollout.most, BATCH))
