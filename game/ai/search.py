"""Looks one or two rolls ahead: all 21 rolls, each answered by the reply that looks best."""

from collections.abc import Sequence
from operator import mul

from game.ai.answers import Chances
from game.ai.endgame import Endgame
from game.ai.evaluator import FULL_BREADTH, Evaluator
from game.ai.features import survey
from game.ai.stakes import CONTACT_EFFICIENCY, Stakes
from game.ai.weights import SIDE_SIZE
from game.rules import BAR, ROLLS

_ROLL_CHANCES = [roll.ways / 36 for roll in ROLLS]
_PLAIN_ROLL = ROLLS.index((4, 2))
_LEAST_ROLL = 3
LOOKAHEAD_COST = 450  # The positions in one roll's lookahead, typically.


class Node:
    """A board after a play, from the side that made it, and what the search has found beyond it."""

    def __init__(self, board: bytes, chances: Chances, is_over: bool) -> None:
        self.board, self._own_chances, self.is_over = board, chances, is_over
        self.replies: list[Node] = []  # One for each of ROLLS, once looked at.

    def deepen(self, evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH) -> None:
        """Looks one roll further along every line, weighing at most `breadth` replies to a roll."""
        if self.replies:
            for reply in self.replies:
                reply.deepen(evaluator, stakes.flipped, breadth)
        elif not self.is_over:
            shortlists = evaluator.likely_replies(self.board, breadth)
            judged = iter(evaluator.chances([board for boards in shortlists for board in boards]))
            played_out = stakes.flipped.for_plays.played_out
            for boards in shortlists:
                board, chances = boards[0], next(judged)
                for other in boards[1:]:
                    if played_out(its_chances := next(judged)) > played_out(chances):
                        board, chances = other, its_chances
                self.replies.append(Node(board, chances, evaluator.ending(board) is not None))

    def cost_of_deepening(self, evaluator: Evaluator, breadth: int) -> int:
        """In positions, roughly. One side can have ten times the other's plays, so a second roll is sampled."""
        if not self.replies:
            return LOOKAHEAD_COST
        before, sample = evaluator.positions, self.replies[_PLAIN_ROLL]
        if not sample.is_over:
            evaluator.likely_replies(sample.board, breadth)
        return len(ROLLS) * max(evaluator.positions - before, LOOKAHEAD_COST)

    @property
    def chances(self) -> Chances:
        if not self.replies:
            return self._own_chances
        columns = zip(*[reply.chances for reply in self.replies], strict=True)
        return Chances(*map(_mean_over_rolls, columns)).flipped()

    def worth(self, stakes: Stakes) -> float:
        """To the side that has moved, when the other may double first."""
        if self.is_over:
            return stakes.played_out(self._own_chances)
        theirs = stakes.flipped
        no_double = self.worth_of_rolling(theirs)
        if not theirs.can_double or no_double >= theirs.win:  # The second is being too good to double.
            return -no_double
        return -max(no_double, min(self.worth_of_rolling(theirs.taken), theirs.win))

    def worth_of_rolling(self, stakes: Stakes) -> float:
        """To the side on roll, with the cube as it stands."""
        if self.replies:
            return _mean_over_rolls([reply.worth(stakes) for reply in self.replies])
        if not (stakes.can_double or stakes.flipped.can_double):
            return -stakes.flipped.played_out(self._own_chances)
        return stakes.worth(self._own_chances.flipped(), _cube_efficiency(self.board))


class SolvedNode(Node):
    """A short bear-off, whose worth is known without a search."""

    def __init__(self, node: Node, endgame: Endgame) -> None:
        super().__init__(node.board, node.chances, node.is_over)
        self._endgame = endgame

    def deepen(self, evaluator: Evaluator, stakes: Stakes, breadth: int = FULL_BREADTH) -> None:
        pass

    def worth_of_rolling(self, stakes: Stakes) -> float:
        return self._endgame.worth_of_rolling(self.board, stakes)


def nodes_of(boards: Sequence[bytes], evaluator: Evaluator) -> list[Node]:
    judged = zip(boards, evaluator.chances(boards), strict=True)
    return [Node(board, chances, evaluator.ending(board) is not None) for board, chances in judged]


def solved_if_short(nodes: list[Node], evaluator: Evaluator, budget: int) -> list[Node]:
    """For the plays of one roll: all or none, so that they stay comparable."""
    endgame = budget >= LOOKAHEAD_COST and evaluator.endgame([node.board for node in nodes], budget)
    return [SolvedNode(node, endgame) for node in nodes] if endgame else nodes


def _mean_over_rolls(values: Sequence[float]) -> float:
    total: float = sum(map(mul, _ROLL_CHANCES, values))
    return total


def _cube_efficiency(board: bytes) -> float:
    """The shorter a race, the less often a double comes at the right moment. On the last roll the cube is dead."""
    me, them = survey(board[:SIDE_SIZE]), survey(board[SIDE_SIZE:])
    if me.rear + them.rear > BAR:
        return CONTACT_EFFICIENCY
    return min(max(me.pips - _LEAST_ROLL, 0) / 12, 0.55 + them.pips / 700, 0.7)
