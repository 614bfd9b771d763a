"""Slow work as values that can be sent to a worker. The page imports this, and not the computer itself."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from game.ai.answers import RankedPlay
from game.rules import Situation, Terms
from game.table import Double, Move, Pass, Take

if TYPE_CHECKING:
    from game.ai.computer import Computer

Answer = TypeVar("Answer", covariant=True)


class Job(Protocol[Answer]):
    @property
    def terms(self) -> Terms | None:
        """Whose nets it needs, if any."""

    def answers(self, computer: "Computer", budget: int) -> Iterator[Answer]:
        """Its progress, the last being its result. Between two it can be cancelled, and other jobs get their turn.

        `budget` is as much as this device can search in good time.
        """


class Unavailable(Exception):
    """The worker or its files could not be loaded. The message is for the player, and asking again tries again."""


class RunJob(Protocol):
    async def __call__(self, job: Job[Answer], /) -> Answer: ...


class ChoosePlay(NamedTuple):
    situation: Situation
    level: str
    budget: int | None = None

    @property
    def terms(self) -> Terms:
        return self.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[RankedPlay]:
        yield computer.choose_play(self.situation, self.level, budget if self.budget is None else self.budget)


class ComputerTurn(NamedTuple):
    """What the computer does at the table: a command, or None to roll without doubling."""

    situation: Situation
    level: str
    seat: int
    is_doubled: bool

    @property
    def terms(self) -> Terms:
        return self.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[Move | Double | Take | Pass | None]:
        situation, level, seat, is_doubled = self
        if situation.roll:
            yield Move(seat, computer.choose_play(situation, level, budget).play.steps)
        elif is_doubled:
            yield (Take if computer.choose_cube(situation, level, budget).take else Pass)(seat)
        else:
            yield Double(seat) if computer.choose_cube(situation, level, budget).double else None
