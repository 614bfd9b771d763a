"""What the reasons ask of the computer, beyond ranking plays and judging the cube."""

from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import Chances
from game.ai.boards import position_of
from game.ai.stakes import stakes_of
from game.rules import MONEY, ROLLS, Position, Roll, Situation

if TYPE_CHECKING:
    from game.ai.computer import Computer


class Outcome(NamedTuple):
    """A roll with its best play, from the side that rolled."""

    roll: Roll
    result: Position
    equity: float
    chances: Chances


def outcomes(computer: "Computer", situation: Situation) -> list[Outcome]:
    """One for each of ROLLS, in a game that is not over."""
    stakes, node = stakes_of(situation), computer.one_roll_ahead(situation)
    assert node
    return [
        Outcome(roll, position_of(reply.board), stakes.equity(reply.worth(stakes)), reply.chances)
        for roll, reply in zip(ROLLS, node.replies, strict=True)
    ]


def ranked_outcomes(computer: "Computer", situation: Situation) -> list[Outcome]:
    """The same with every legal play weighed, where the search weighs only the likely ones."""
    bests = {roll: computer.rank_plays(situation._replace(roll=roll), 0)[0] for roll in ROLLS}
    return [Outcome(roll, best.play.result, best.equity, best.chances) for roll, best in bests.items()]


def played_out(situation: Situation, chances: Chances) -> float:
    """The equity of these chances if the cube is never turned again."""
    stakes = stakes_of(situation)
    return stakes.equity(stakes.played_out(chances))


def played_out_doubled(situation: Situation, chances: Chances) -> float:
    """The same after a double and a take, on the scale of the stake before it."""
    stakes = stakes_of(situation)
    return stakes.equity(stakes.taken.played_out(chances))


def for_money(situation: Situation) -> Situation:
    terms = situation.terms._replace(length=MONEY, cube=situation.terms.has_cube, jacoby=False)
    return situation._replace(terms=terms, my_score=0, their_score=0, crawford=False)
